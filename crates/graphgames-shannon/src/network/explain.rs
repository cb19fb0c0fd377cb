//! The reports in words.

use super::nearby::ALL_PAIRS;
use super::reinforce::Measure;
use super::{Core, Network, Reinforcement, sites};
use crate::shannon::Outcome;
use graphgames_core::graph::Geometry;
use graphgames_core::text::{conjoined, counted, grouped, listed, printable};
use graphgames_core::{EdgeId, Graph, VertexId};

/// What each outcome means for a pair of sites: `short`, `first` and `cut`.
pub const MEANINGS: [&str; 3] = [
    "can be kept connected, whichever links are cut",
    "can be kept connected only if a link is hardened before the first cut",
    "can be cut apart, whichever links are hardened",
];

/// What it means that a link has no spare.
pub const NO_SPARE: &str = "A cut at any of them is survived, by hardening another link at once. But take one out of \
    service beforehand, and some sites are no longer safe.";

fn site_list(graph: &Graph, sites: &[VertexId], most: usize) -> String {
    conjoined(sites.iter().map(|&site| printable(graph.name(site))), most)
}

/// A sentence on the sites whose loss would split something.
fn splitting(graph: &Graph, sites: &[VertexId], what: &str, most: usize) -> String {
    match sites {
        [] => format!("the loss of no one site would split {what}."),
        [_] => format!("the loss of one site would split {what}: {}.", site_list(graph, sites, most)),
        _ => format!(
            "the loss of any one of {} would split {what}: {}.",
            counted(sites.len(), "site"),
            site_list(graph, sites, most)
        ),
    }
}

fn colocation(graph: &Graph, most: usize) -> Option<String> {
    let groups = sites::colocated(graph);
    let list = Vec::from_iter(groups.iter().take(most).map(|group| site_list(graph, group, most))).join("; ");
    let more = if groups.len() > most { "; and more" } else { "" };
    (!groups.is_empty())
        .then(|| format!("Some sites have the same coordinates, so a link between them has no length: {list}{more}."))
}

impl Core {
    pub(super) fn meaning(&self) -> &'static str {
        MEANINGS[[Outcome::Short, Outcome::First].iter().position(|&class| class == self.outcome).unwrap_or(2)]
    }
}

impl Network {
    pub(super) fn link_name(&self, link: EdgeId) -> String {
        let [a, b] = self.graph.ends(link).map(|end| printable(self.graph.name(end)));
        format!("{a} – {b} ({link})")
    }

    /// Lines on how a core of sites stands.
    pub fn explain_core(&self, core: &[VertexId], most: usize) -> Vec<String> {
        let (core, graph) = (self.core(core), &self.graph);
        let what = if core.sites.len() == 2 { "the two" } else { "the core" };
        vec![
            format!("{} {}.", site_list(graph, &core.sites, most), core.meaning()),
            format!("If sites can fail too, {}", splitting(graph, &core.cut_sites, what, most)),
        ]
    }

    /// Lines on what the game on links cannot see: sites that fail, and sites at one place.
    pub fn explain_sites(&self, most: usize) -> Vec<String> {
        let failing =
            format!("If sites can fail too, {}", splitting(&self.graph, self.cut_sites(), "the network", most));
        [failing].into_iter().chain(colocation(&self.graph, most)).collect()
    }

    /// Lines for a person: the pairs, the regions and the weak links. A list names at most `most` items.
    ///
    /// The wording may change between releases.
    pub fn explain(&self, most: usize) -> Vec<String> {
        let graph = &self.graph;
        let sites = graph.vertices().filter(|site| !self.scenario.without_sites.contains(site)).count();
        let size = format!(
            "{} and {}",
            counted(sites, "site"),
            counted(graph.edges().filter(|&link| self.has_link(link)).count(), "link")
        );
        if sites < 2 {
            return vec![format!("{size}: there is no pair to keep connected.")];
        }
        let mut lines = vec![format!("{size}. Links are cut one by one, and after each cut you may harden one.")];
        self.explain_pairs(&mut lines);
        lines.push(String::new());
        self.explain_regions(most, &mut lines);
        let list = |links: &[EdgeId]| listed(links.iter().map(|&link| self.link_name(link)), most);
        match self.critical_links() {
            [] => lines.extend((!self.regions().is_empty()).then(|| "Every link within a region has a spare.".into())),
            links => lines.extend([
                format!("{} with no spare: {}.", counted(links.len(), "link"), list(links)),
                format!("  {NO_SPARE}"),
            ]),
        }
        lines.push(match self.bridges() {
            [] => "There is no bridge.".into(),
            links => {
                format!("{}, whose loss would split the network: {}.", counted(links.len(), "bridge"), list(links))
            }
        });
        if self.missing_links() > 0 {
            let count = counted(self.missing_links(), "new link");
            lines.push(format!("{count} would make the whole network one safe region."));
        }
        lines.extend(self.explain_sites(most));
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
            return lines.push("The whole network is one safe region, as far as links go.".into());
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
        lines.extend(self.explain_sites(most));
        if let Some(reached) = self.reached() {
            lines.push(String::new());
            reached.explain_pairs(&mut lines);
            reached.explain_regions(most, &mut lines);
        }
        lines
    }

    /// Lines on the sites whose loss would still split it, and on sites at one place.
    pub fn explain_sites(&self, most: usize) -> Vec<String> {
        let (graph, [before, after]) = (&self.graph, self.cut_sites());
        let what = self
            .terminals
            .as_ref()
            .map_or("the network", |sites| if sites.len() == 2 { "the two" } else { "the core" });
        let mut lines = vec![format!("If sites can fail too, today {}", splitting(graph, &before, what, most))];
        if !self.links().is_empty() {
            lines.push(if before == after {
                "The new links do not change that.".into()
            } else {
                format!("With the new links, {}", splitting(graph, &after, what, most))
            });
        }
        lines.extend(colocation(graph, most).filter(|_| self.measure == Measure::Length));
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
        if let Some(terminals) = &self.terminals {
            let sites = site_list(&self.graph, terminals, 8);
            let lack = format!("The candidates cannot make {sites} safe: that takes {missing}.");
            return match (self.missing_links(), count) {
                (0, 0) => format!("{sites} are already in one safe region."),
                (0, _) => format!("{add} to put {sites} in one safe region:"),
                _ if terminals.len() > 2 => lack,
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
        let verdict = match (self.measure, &self.terminals, self.is_proved_cheapest()) {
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
