//! The Network view's reports, in words and tables for an engineer.

use std::fmt::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Refusal;
use super::reading::{self, Upload};
use super::table::{self, Cell, Table};
use crate::service::reinforce::{self, ReinforceError};
use crate::service::survey::Survey;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::text::{conjoined, counted, grouped};
use graphgames_core::{EdgeId, Graph, VertexId};
use graphgames_formats::csv_field;
use graphgames_scene::{Layout, Scene};
use graphgames_shannon::network::{self, MEANINGS, NO_SPARE, Network, Parallel, Reinforcement, Scenario};
use graphgames_shannon::shannon::{self, Outcome, Position, Side};

/// The list of every pair is quadratic.
const MOST_PAIRED: usize = 1500;
/// How many sites a sentence names.
const SHOWN: usize = 8;

/// What to make safe, and with which links.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Question {
    pair: Option<Vec<u32>>,
    candidates: Option<Upload>,
    #[serde(default)]
    no_parallel: bool,
    /// When to settle for the best links so far.
    seconds: Option<u64>,
}

/// A plan that the page holds. A search against the clock may not find it again, so exports start from this.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    links: Vec<[u32; 2]>,
    pair: Option<Vec<u32>>,
    complete: bool,
}

/// A report without its picture.
pub(super) struct Findings {
    pub(super) fields: Value,
    pub(super) network: Network,
    pub(super) plan: Option<Plan>,
}

/// Changes to try out. Links go by their numbers.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct WhatIf {
    #[serde(default)]
    without_sites: Vec<u32>,
    #[serde(default)]
    without_links: Vec<u32>,
    #[serde(default)]
    with_links: Vec<[u32; 2]>,
}

fn site_list(graph: &Graph, places: &[u32]) -> Result<Vec<VertexId>, Refusal> {
    Ok(places
        .iter()
        .map(|&place| graph.vertex_at(place as usize))
        .collect::<Option<_>>()
        .ok_or("there is no such site")?)
}

fn terminals(graph: &Graph, places: Option<&[u32]>) -> Result<Option<Vec<VertexId>>, Refusal> {
    places.filter(|places| places.len() > 1).map(|places| site_list(graph, places)).transpose()
}

fn sites(graph: &Graph, places: [u32; 2]) -> Result<[VertexId; 2], Refusal> {
    let [a, b] = places.map(|place| graph.vertex_at(place as usize));
    Ok(a.zip(b).ok_or("there is no such site")?.into())
}

impl Plan {
    fn links(&self, graph: &Graph) -> Result<Vec<[VertexId; 2]>, Refusal> {
        self.links.iter().map(|&ends| sites(graph, ends)).collect()
    }

    /// The graph with the new links last, and with the plan's pair for its terminals.
    pub(super) fn apply(&self, graph: &Graph) -> Result<Graph, Refusal> {
        let pair = terminals(graph, self.pair.as_deref())?.and_then(|sites| sites.try_into().ok());
        Ok(graph.with_edges(self.links(graph)?.into_iter())?.with_terminals(pair))
    }

    pub(super) fn scene(&self, layout: &Layout, network: &Network) -> Result<Scene, Refusal> {
        let graph = layout.graph();
        Ok(network.scene_with(
            layout,
            &self.links(graph)?,
            terminals(graph, self.pair.as_deref())?.as_deref(),
            self.complete,
        ))
    }
}

fn pair_lines(network: &Network, start: &str) -> Vec<String> {
    let pairs = network.pairs();
    let all = graphgames_core::text::counted_wide((pairs.short + pairs.first + pairs.cut).into(), "pair");
    let counts = [pairs.short, pairs.first, pairs.cut].into_iter().zip(MEANINGS);
    let counts = counts.map(|(count, meaning)| format!(" {} {meaning}.", grouped(count)));
    [format!("{start} {all} of sites:")].into_iter().chain(counts).collect()
}

fn region_table<'a>(graph: &'a Graph, network: &Network, name: &'static str, when: &str) -> Table<'a> {
    let row = |(number, region): (usize, &Vec<VertexId>)| {
        let names = region.iter().map(|&site| graph.name(site)).collect();
        vec![Cell::count(number), Cell::count(region.len()), Cell::Names(names)]
    };
    Table {
        name,
        title: counted(network.regions().len(), "safe region") + when,
        about: "Any two sites of one region can be kept connected.",
        columns: vec!["Region", "Size", "Sites"],
        rows: (1..).zip(network.regions()).map(row).collect(),
    }
}

fn link_table<'a>(
    graph: &'a Graph,
    edges: &[EdgeId],
    name: &'static str,
    noun: &str,
    about: &'static str,
) -> Table<'a> {
    let row = |&edge: &EdgeId| {
        let [a, b] = graph.ends(edge).map(|end| Cell::Text(graph.name(end)));
        vec![a, b, Cell::Owned(edge.to_string())]
    };
    let (title, columns) = (counted(edges.len(), noun), vec!["From", "To", "Number"]);
    Table { name, title, about, columns, rows: edges.iter().map(row).collect() }
}

fn plan_table<'a>(graph: &'a Graph, plan: &Reinforcement) -> Table<'a> {
    let (unit, decimals) = plan.unit();
    let is_measured = plan.links().iter().any(|link| link.cost().is_some());
    let doubles = plan.doubles();
    let about = if doubles.contains(&true) {
        "A parallel link runs beside another between the same sites. It helps only if the two fail separately."
    } else {
        ""
    };
    let rows = plan.links().iter().zip(doubles).map(|(link, doubles)| {
        let ends = link.ends().map(|end| Cell::Text(graph.name(end)));
        let cost = is_measured.then_some(Cell::Number(link.cost(), decimals));
        ends.into_iter().chain(cost).chain([Cell::Text(if doubles { "yes" } else { "no" })]).collect()
    });
    let columns = ["From", "To"].into_iter().chain(is_measured.then_some(unit)).chain(["Parallel"]).collect();
    Table { name: "plan", title: counted(plan.links().len(), "new link"), about, columns, rows: rows.collect() }
}

/// Which sites are safe together, and the links and sites that this hangs on.
pub(super) fn regions(graph: &Graph, changes: &WhatIf, budget: &Budget) -> Result<Findings, Refusal> {
    let scenario = Scenario {
        without_sites: site_list(graph, &changes.without_sites)?,
        without_links: changes.without_links.iter().map(|number| EdgeId(number.wrapping_sub(1))).collect(),
        with_links: changes.with_links.iter().map(|&ends| sites(graph, ends)).collect::<Result<_, _>>()?,
    };
    let survey = Survey::new(graph, None, &scenario, budget)?;
    let (mut lines, network) = (survey.changes(SHOWN), survey.network);
    let size = format!("{} and {}", counted(graph.vertex_count(), "site"), counted(graph.edge_count(), "link"));
    lines.extend(scenario.is_empty().then(|| match network.missing_links() {
        0 => format!("The network has {size}, and all of it is safe."),
        count => format!("The network has {size}. It takes {} to make all of it safe.", counted(count, "new link")),
    }));
    lines.extend(pair_lines(&network, if scenario.is_empty() { "Of its" } else { "Then, of its" }));
    lines.extend(network.explain_sites(SHOWN));
    let graph = &graph.with_edges(scenario.with_links.iter().copied())?;
    let mut spareless = link_table(graph, network.critical_links(), "critical-links", "link", NO_SPARE);
    spareless.title += " with no spare";
    let cut_sites = Table {
        name: "cut-sites",
        title: counted(network.cut_sites().len(), "single point") + " of failure",
        about: "The loss of any one of these sites splits the network.",
        columns: vec!["Site"],
        rows: network.cut_sites().iter().map(|&site| vec![Cell::Text(graph.name(site))]).collect(),
    };
    let bridges = link_table(graph, network.bridges(), "bridges", "bridge", "One cut here splits the network.");
    let tables = [region_table(graph, &network, "regions", ""), bridges, cut_sites, spareless];
    let fields = json!({"lines": lines, "tables": table::to_json(&tables), "proved": true});
    Ok(Findings { fields, network, plan: None })
}

/// What to build. For some sites, also how they stand today.
pub(super) fn reinforce(graph: &Graph, question: &Question, budget: &Budget) -> Result<Findings, Refusal> {
    let offers =
        question.candidates.as_ref().map(|file| file.candidates(graph).map(|found| (found, file))).transpose()?;
    let mut notices = offers.as_ref().map(|(found, _)| reading::worded(&found.notices)).unwrap_or_default();
    let request = reinforce::Request {
        graph: graph.clone(),
        candidates: offers.as_ref().map(|(found, _)| found.links.clone()),
        terminals: terminals(graph, question.pair.as_deref())?,
        parallel: if question.no_parallel { Parallel::Avoid } else { Parallel::Allow },
        timeout: budget.time(),
    };
    let brief = question.seconds.map(Duration::from_secs).filter(|&time| budget.time().is_none_or(|most| time < most));
    let reply = match brief.map(|time| reinforce::Request { timeout: Some(time), ..request.clone() }.run(budget)) {
        // With no links yet there is nothing to settle for.
        None | Some(Err(ReinforceError::Stopped(Stop::Timeout))) => request.run(budget),
        Some(reply) => reply,
    };
    let reinforce::Reply { reinforcement: plan, notice, .. } = reply?;
    notices.extend(notice.map(String::from));

    let (mut lines, mut tables) = (Vec::new(), vec![plan_table(graph, &plan)]);
    if let Some(all @ &[s, t, ref more @ ..]) = plan.terminals.as_deref() {
        let solution = shannon::solve(&Position::new(graph, s, t)?.with_terminals(more)?);
        let class = [Outcome::Short, Outcome::First].iter().position(|&class| class == solution.outcome());
        lines.push(format!(
            "Today {} {}.",
            conjoined(all.iter().map(|&site| graph.name(site)), SHOWN),
            MEANINGS[class.unwrap_or(2)]
        ));
        if solution.outcome() == Outcome::First {
            let about = "Instead of building, you can harden any one of these before the first cut.";
            let mut table = link_table(graph, solution.winning_moves(Side::Short), "links-to-harden", "link", about);
            table.title += " worth hardening";
            tables.push(table);
        }
    }
    let headline = plan.headline();
    lines.push(headline.strip_suffix(':').map_or(headline.clone(), |start| format!("{start}.")));
    lines.extend((!plan.links().is_empty()).then(|| plan.verdict()));
    lines.extend(plan.explain_sites(SHOWN));
    lines.extend(offers.map(|(found, file)| found.summary(&file.name)));
    if let Some(reached) = plan.reached() {
        lines.extend(pair_lines(reached, "Then, of its"));
        tables.push(region_table(graph, reached, "regions-reached", " once they are built"));
    }
    // The whole network's count is always proved, and its lengths are claimed only in words.
    let proved = plan.is_proved_cheapest() || plan.terminals.is_none();
    let fields = json!({"lines": lines, "tables": table::to_json(&tables), "proved": proved, "notices": notices,
        "cost": plan.cost().unwrap_or(plan.links().len() as f64), "stopped": plan.was_stopped(),
        "longest": brief.is_none()});
    let links = plan.links().iter().map(|link| link.ends().map(|end| end.0)).collect();
    let plan = Plan { links, pair: question.pair.clone(), complete: plan.is_complete() };
    Ok(Findings { fields, network: network::analyse(graph, budget)?, plan: Some(plan) })
}

/// Every pair of sites with its outcome, as CSV.
pub(super) fn pairs(graph: &Graph, budget: &Budget) -> Result<String, Refusal> {
    if graph.vertex_count() > MOST_PAIRED {
        let most = grouped(MOST_PAIRED);
        return Err(Refusal::from(format!(
            "the page lists the pairs of up to {most} sites; the command line takes more"
        )));
    }
    let network = network::analyse(graph, budget)?;
    let names: Vec<_> = graph.vertices().map(|site| csv_field(graph.name(site))).collect();
    let mut csv = "From,To,Outcome\n".to_owned();
    for (a, b) in graph.vertices().flat_map(|a| graph.vertices().skip(a.index() + 1).map(move |b| (a, b))) {
        let outcome = match network.outcome(a, b) {
            Outcome::Short => "safe",
            Outcome::First => "safe if hardened first",
            Outcome::Cut => "can be cut apart",
        };
        writeln!(csv, "{},{},{outcome}", names[a.index()], names[b.index()])?;
    }
    Ok(csv)
}
