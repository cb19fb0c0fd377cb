//! The reports as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Link, Network, Pairs, Reinforcement, sites};
use graphgames_core::{EdgeId, Graph, VertexId};

#[derive(Serialize)]
struct Regions<'a> {
    pairs: Pairs,
    regions: Vec<Vec<&'a str>>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    regions: Regions<'a>,
    bridges: &'a [EdgeId],
    critical_links: &'a [EdgeId],
    missing_links: usize,
    cut_sites: Vec<&'a str>,
    colocated: Vec<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    core: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Box<Report<'a>>>,
}

#[derive(Serialize)]
struct Plan<'a> {
    add: Vec<[&'a str; 2]>,
    costs: Vec<Option<f64>>,
    cost: Option<f64>,
    complete: bool,
    missing_links: usize,
    proved_cheapest: bool,
    lower_bound: f64,
    cut_sites_before: Vec<&'a str>,
    cut_sites: Vec<&'a str>,
    colocated: Vec<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<Regions<'a>>,
}

fn names<'a>(graph: &'a Graph, sites: &[VertexId]) -> Vec<&'a str> {
    sites.iter().map(|&site| graph.name(site)).collect()
}

fn colocated(graph: &Graph) -> Vec<Vec<&str>> {
    sites::colocated(graph).iter().map(|group| names(graph, group)).collect()
}

fn text(fields: impl Serialize) -> String {
    serde_json::to_string(&fields).expect("reports have only text for keys")
}

impl Network {
    fn named_regions(&self) -> Regions<'_> {
        let regions = self.regions().iter().map(|region| region.iter().map(|&site| self.graph.name(site)).collect());
        Regions { pairs: self.pairs(), regions: regions.collect() }
    }

    fn report(&self, core: Option<&[VertexId]>) -> Report<'_> {
        let (graph, core) = (&self.graph, core.map(|core| self.core(core)));
        Report {
            regions: self.named_regions(),
            bridges: self.bridges(),
            critical_links: self.critical_links(),
            missing_links: self.missing_links(),
            cut_sites: names(graph, self.cut_sites()),
            colocated: colocated(graph),
            core: core.map(|core| json!({"sites": names(graph, &core.sites), "outcome": core.outcome, "cut_sites": names(graph, &core.cut_sites)})),
            before: None,
        }
    }

    /// The object that `graphgames network --json` prints.
    pub fn to_json(&self) -> String {
        self.to_json_with(None, None)
    }

    /// The same with how a core of sites stands, and with the network as it was before a scenario.
    pub fn to_json_with(&self, core: Option<&[VertexId]>, before: Option<&Self>) -> String {
        text(Report { before: before.map(|before| before.report(core).into()), ..self.report(core) })
    }
}

impl Reinforcement {
    /// The object that `graphgames reinforce --json` prints.
    pub fn to_json(&self) -> String {
        let [cut_sites_before, cut_sites] = self.cut_sites().map(|sites| names(&self.graph, &sites));
        text(Plan {
            cut_sites_before,
            cut_sites,
            colocated: colocated(&self.graph),
            add: self.links().iter().map(|link| link.ends().map(|end| self.graph.name(end))).collect(),
            costs: self.links().iter().map(Link::cost).collect(),
            cost: self.cost(),
            complete: self.is_complete(),
            missing_links: self.missing_links(),
            proved_cheapest: self.is_proved_cheapest(),
            lower_bound: self.lower_bound(),
            reached: self.reached().map(Network::named_regions),
        })
    }
}
