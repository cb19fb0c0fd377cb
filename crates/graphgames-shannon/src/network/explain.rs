//! The reports in words.

use super::nearby::ALL_PAIRS;
use super::reinforce::Measure;
use super::{Network, Reinforcement};
use graphgames_core::graph::Geometry;
use graphgames_core::text::{counted, grouped, listed, printable};
use graphgames_core::{EdgeId, VertexId};

/// What each outcome means for a pair of sites: `short`, `first` and `cut`.
pub const MEANINGS: [&str; 3] = [
    "can be kept connected, whichever links are cut",
    "can be kept connected only if a link is hardened before the first cut",
    "can be cut apart, whichever links are hardened",
];

impl Network {
    /// Lines for a person: the pairs, the regions and the weak links. A list names at most `most` items.
    ///
    /// The wording may change between releases.
    pub fn explain(&self, most: usize) -> Vec<String> {
        let graph = &self.graph;
        let size = format!("{} and {}", counted(graph.vertex_count(), "site"), counted(graph.edge_count(), "link"));
        if graph.vertex_count() < 2 {
            return vec![format!("{size}: there is no pair to keep connected.")];
        }
        let mut lines = vec![format!("{size}. Links are cut one by one, and after each cut you may harden one.")];
        self.explain_pairs(&mut lines);
        lines.push(String::new());
        self.explain_regions(most, &mut lines);
        let mut links = |noun: &str, meaning: &str, edges: &[EdgeId]| {
            let name = |&edge: &EdgeId| {
                let [a, b] = graph.ends(edge).map(|end| printable(graph.name(end)));
                format!("{a} – {b} ({edge})")
            };
            let list = listed(edges.iter().map(name), most);
            lines.push(match edges.len() {
                0 => format!("There is no {noun}."),
                count => format!("{}, {meaning}: {list}.", counted(count, noun)),
            });
        };
        if !self.regions().is_empty() {
            links("critical link", "whose loss would break a region", self.critical_links());
        }
        links("bridge", "whose loss would split the network", self.bridges());
        if self.missing_links() > 0 {
            let count = counted(self.missing_links(), "new link");
            lines.push(format!("{count} would make the whole network one safe region."));
        }
        lines
    }

    fn explain_pairs(&self, lines: &mut Vec<String>) {
        let pairs = self.pairs();
        let total = pairs.short + pairs.first + pairs.cut;
        let counts = [pairs.short, pairs.first, pairs.cut].map(grouped);
        let width = counts.iter().map(String::len).max().unwrap_or(0);
        lines.push(format!("Of {} {} of sites:", grouped(total), if total == 1 { "pair" } else { "pairs" }));
        lines.extend(counts.iter().zip(MEANINGS).map(|(count, meaning)| format!("  {count:>width$} {meaning}")));
    }

    fn explain_regions(&self, most: usize, lines: &mut Vec<String>) {
        let regions = self.regions();
        if self.missing_links() == 0 {
            return lines.push("The whole network is one safe region.".into());
        }
        if regions.is_empty() {
            return lines.push("There is no safe region.".into());
        }
        let inside = grouped(regions.iter().map(Vec::len).sum::<usize>());
        lines.push(format!("{}, with {inside} of the sites:", counted(regions.len(), "safe region")));
        for (number, region) in (1..).zip(regions).take(most) {
            let names = listed(region.iter().map(|&site| printable(self.graph.name(site))), most);
            lines.push(format!("  Region {number} ({}): {names}", counted(region.len(), "site")));
        }
        if regions.len() > most {
            lines.push(format!("  and {}", counted(regions.len() - most, "more region")));
        }
    }
}

/// A number to at most `decimals` places, with separated thousands.
pub fn amount(value: f64, decimals: usize) -> String {
    if value >= 1e15 || (value > 0.0 && value < 1e-3) {
        return format!("{value:.3e}");
    }
    let text = format!("{value:.decimals$}");
    match text.split_once('.').map(|(whole, part)| (whole, part.trim_end_matches('0'))) {
        Some((whole, "")) => grouped(whole),
        Some((whole, part)) => format!("{}.{part}", grouped(whole)),
        None => grouped(text),
    }
}

impl Reinforcement {
    /// Lines for a person: what to build, and what that achieves. A list names at most `most` items.
    ///
    /// The wording may change between releases.
    pub fn explain(&self, most: usize) -> Vec<String> {
        let links = self.links();
        let mut lines = vec![self.headline()];
        for (link, doubles) in links.iter().zip(self.doubles()).take(most) {
            let [a, b] = self.names(link.ends());
            let cost = link.cost().map(|cost| format!(" ({})", self.priced(cost))).unwrap_or_default();
            lines.push(format!("  {a} – {b}{cost}{}", if doubles { ", beside another link" } else { "" }));
        }
        if links.len() > most {
            lines.push(format!("  and {}", counted(links.len() - most, "more link")));
        }
        lines.extend((!links.is_empty()).then(|| self.verdict()));
        if let Some(reached) = self.reached() {
            lines.push(String::new());
            reached.explain_pairs(&mut lines);
            reached.explain_regions(most, &mut lines);
        }
        lines
    }

    fn names(&self, sites: [VertexId; 2]) -> [String; 2] {
        sites.map(|site| printable(self.graph.name(site)).into())
    }

    fn priced(&self, cost: f64) -> String {
        match (self.measure, self.graph.geometry()) {
            (Measure::Length, Geometry::Geographic) if cost < 0.05 => "0 km".into(),
            (Measure::Length, Geometry::Geographic) => format!("{} km", amount(cost, usize::from(cost < 100.0))),
            (Measure::Length, _) => format!("length {}", amount(cost, if cost < 1.0 { 4 } else { 2 })),
            _ => format!("cost {}", amount(cost, 6)),
        }
    }

    /// What the links achieve. It ends in a colon if there are any.
    pub fn headline(&self) -> String {
        let (count, missing) = (self.links().len(), counted(self.missing_links(), "more link"));
        let add = format!("Add {}", counted(count, "link"));
        if let Some(terminals) = self.terminals {
            let [s, t] = self.names(terminals);
            let lack = format!("The candidates cannot make {s} and {t} safe: that takes {missing}.");
            return match (self.missing_links(), count) {
                (0, 0) => format!("{s} and {t} are already in one safe region."),
                (0, _) => format!("{add} to put {s} and {t} in one safe region:"),
                (missing, _) => format!("{lack} With all of them built, the two {}.", MEANINGS[missing]),
            };
        }
        let lack = format!("The candidates cannot make the network one safe region: that takes {missing}.");
        match (self.missing_links(), count) {
            (0, 0) => "The whole network is already one safe region.".into(),
            (0, _) => format!("{add} to make the whole network one safe region:"),
            (_, 0) => format!("{lack} None of them helps."),
            _ => format!("{lack} {add} to get as far as they can:"),
        }
    }

    /// The total, and how far it is proved to be the least.
    pub fn verdict(&self) -> String {
        let total = self.cost().map(|cost| format!("In all, {}. ", self.priced(cost))).unwrap_or_default();
        let verdict = match (self.measure, self.terminals, self.is_proved_cheapest()) {
            (Measure::Length, None, true) => "No fewer links will do, and no shorter ones.".into(),
            (Measure::Length, None, false) | (Measure::Number, _, true) => "No fewer links will do.".into(),
            (Measure::Length, _, true) => "This is proved shortest.".into(),
            (Measure::Cost, _, true) => "This is proved cheapest.".into(),
            (.., false) => self.doubt(),
        };
        total + &verdict
    }

    /// Why one pair's links are not proved best.
    fn doubt(&self) -> String {
        let bound = self.lower_bound();
        let (best, least) = match self.measure {
            Measure::Cost => ("cheapest", format!("No set costs less than {}", amount(bound, 6))),
            Measure::Length => ("shortest", format!("No set is shorter than {}", self.priced(bound))),
            Measure::Number => ("fewest", format!("It takes at least {}", counted(bound as usize, "link"))),
        };
        let placed = self.graph.vertices().filter(|&site| self.graph.point(site).is_some()).count();
        let is_length = self.measure == Measure::Length;
        let causes = [
            (self.was_stopped(), "the search stopped early"),
            (is_length && placed < self.graph.vertex_count(), "sites without coordinates were given no new links"),
            (is_length && placed > ALL_PAIRS, "only near neighbours were tried"),
        ];
        let causes: Vec<_> = causes.into_iter().filter_map(|(holds, cause)| holds.then_some(cause)).collect();
        let why = if causes.is_empty() { String::new() } else { format!(": {}", causes.join(", and ")) };
        format!("This is not proved {best}{why}.{}", if bound > 0.0 { format!(" {least}.") } else { String::new() })
    }

    /// The heading of a column of the links' costs, and how many decimals of them to show.
    pub fn unit(&self) -> (&'static str, usize) {
        match (self.measure, self.graph.geometry()) {
            (Measure::Cost, _) => ("Cost", 6),
            (_, Geometry::Geographic) => ("Length (km)", 1),
            _ => ("Length", 4),
        }
    }
}
