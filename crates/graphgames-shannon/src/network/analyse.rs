//! The outcome of every pair of sites, from the safe regions and the rigid components between them.

use std::cmp::Reverse;

use super::quotient::{Quotient, bridges, number_all};
use super::rigid;
use crate::shannon::Outcome;
use graphgames_core::budget::{Budget, Meter, Stop};
use graphgames_core::graph::Buckets;
use graphgames_core::{EdgeId, Graph, VertexId};

/// How many unordered pairs of sites have each [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Pairs {
    /// Short wins whoever starts.
    pub short: u64,
    /// Whoever starts wins.
    pub first: u64,
    /// Cut wins whoever starts.
    pub cut: u64,
}

/// What the Shannon game says about a whole network.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) graph: Graph,
    pairs: Pairs,
    regions: Vec<Vec<VertexId>>,
    bridges: Vec<EdgeId>,
    critical: Vec<EdgeId>,
    missing: usize,
    /// By vertex: its vertex of the quotient.
    class: Vec<u32>,
    /// By vertex of the quotient: its rigid components, ascending.
    components: Buckets<u32>,
}

impl Network {
    /// The number of pairs in each outcome class.
    pub fn pairs(&self) -> Pairs {
        self.pairs
    }

    /// The safe regions of two or more sites, largest first, each in vertex order. No two share a site.
    ///
    /// Short wins between two sites, whoever starts, exactly when one region holds both.
    pub fn regions(&self) -> &[Vec<VertexId>] {
        &self.regions
    }

    /// The links whose loss disconnects their ends, ascending.
    pub fn bridges(&self) -> &[EdgeId] {
        &self.bridges
    }

    /// The links whose loss would break up a safe region, ascending.
    pub fn critical_links(&self) -> &[EdgeId] {
        &self.critical
    }

    /// The fewest new links that make the whole network one safe region.
    pub fn missing_links(&self) -> usize {
        self.missing
    }

    /// Who wins with these terminals. It is looked up, not solved. A site is safe with itself.
    pub fn outcome(&self, a: VertexId, b: VertexId) -> Outcome {
        let [a, b] = [a, b].map(|site| self.class[site.index()]);
        if a == b {
            return Outcome::Short;
        }
        let (a, b) = (self.components.of(a), self.components.of(b));
        let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        if few.iter().any(|component| many.binary_search(component).is_ok()) { Outcome::First } else { Outcome::Cut }
    }
}

/// Finds the safe regions, the weak links and the outcome of every pair, without solving the pairs one by one.
///
/// Memory is linear, and the budget's limit on it is not used. Time is near linear on the networks that we have tried
/// and quadratic at worst.
pub fn analyse(graph: &Graph, budget: &Budget) -> Result<Network, Stop> {
    analyse_within(graph, &budget.start())
}

pub(super) fn analyse_within(graph: &Graph, meter: &Meter) -> Result<Network, Stop> {
    let numbering = number_all(graph);
    let (quotient, bridges) = (Quotient::new(&numbering, meter)?, bridges(&numbering));
    drop(numbering);
    let members = Buckets::new(quotient.order, quotient.class.iter().copied().zip(0..));
    let size = |class: u32| members.of(class).len() as u64;
    let among = |sites: u64| sites * sites.saturating_sub(1) / 2;

    let (mut first, mut count, mut memberships) = (0, 0, Vec::new());
    rigid::components(&quotient, meter, |component| {
        let sizes = component.iter().map(|&class| size(class));
        first += among(sizes.clone().sum()) - sizes.map(among).sum::<u64>();
        memberships.extend(component.iter().map(|&class| (class, count)));
        count += 1;
    })?;
    let classes = 0..quotient.order as u32;
    let short = classes.clone().map(size).map(among).sum();
    let regions = classes.filter(|&class| size(class) > 1);
    let mut regions: Vec<Vec<_>> =
        regions.map(|class| members.of(class).iter().copied().map(VertexId).collect()).collect();
    regions.sort_unstable_by_key(|region| (Reverse(region.len()), region[0]));
    Ok(Network {
        graph: graph.clone(),
        pairs: Pairs { short, first, cut: among(graph.vertex_count() as u64) - short - first },
        regions,
        bridges,
        missing: quotient.missing(),
        components: Buckets::new(quotient.order, memberships.iter().copied()),
        critical: quotient.critical,
        class: quotient.class,
    })
}
