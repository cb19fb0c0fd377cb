//! The reports as JSON.

use serde::Serialize;

use super::{Link, Network, Pairs, Reinforcement};
use graphgames_core::EdgeId;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<Regions<'a>>,
}

fn text(fields: impl Serialize) -> String {
    serde_json::to_string(&fields).expect("reports have only text for keys")
}

impl Network {
    fn named_regions(&self) -> Regions<'_> {
        let regions = self.regions().iter().map(|region| region.iter().map(|&site| self.graph.name(site)).collect());
        Regions { pairs: self.pairs(), regions: regions.collect() }
    }

    /// The object that `graphgames network --json` prints.
    pub fn to_json(&self) -> String {
        let (bridges, critical_links) = (self.bridges(), self.critical_links());
        text(Report { regions: self.named_regions(), bridges, critical_links, missing_links: self.missing_links() })
    }
}

impl Reinforcement {
    /// The object that `graphgames reinforce --json` prints.
    pub fn to_json(&self) -> String {
        text(Plan {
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
