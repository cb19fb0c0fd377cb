//! The outcome of every pair of sites, from the safe regions and the rigid components between them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::OnceLock;

use super::quotient::{Quotient, bridges, number_some};
use super::{Scenario, rigid, sites};
use crate::shannon::Outcome;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::graph::{Adjacency, Buckets};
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
    /// With the scenario's new links.
    pub(super) graph: Graph,
    pub(super) scenario: Scenario,
    /// By link, if any is lost.
    is_lost: Vec<bool>,
    cut_sites: OnceLock<Vec<VertexId>>,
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

/// How some sites stand that must all stay joined.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Core {
    /// The sites.
    pub sites: Vec<VertexId>,
    /// That of the Shannon game with them for terminals.
    pub outcome: Outcome,
    /// The sites whose loss alone would part two others of the core, ascending.
    pub cut_sites: Vec<VertexId>,
}

impl Network {
    pub(super) fn has_link(&self, link: EdgeId) -> bool {
        self.is_lost.get(link.index()) != Some(&true)
    }

    /// The sites whose loss alone would part two others, ascending.
    pub fn cut_sites(&self) -> &[VertexId] {
        self.cut_sites.get_or_init(|| sites::cut_sites(&self.adjacency(), self.graph.vertex_count(), |_| true))
    }

    fn adjacency(&self) -> Adjacency {
        let links = self.graph.edges().filter(|&link| self.has_link(link));
        Adjacency::undirected(
            self.graph.vertex_count(),
            links.map(|link| (self.graph.ends(link).map(|end| end.0), link.0)),
        )
    }

    /// The groups of sites that have the same coordinates, so that a link between them has no length.
    pub fn colocated(&self) -> Vec<Vec<VertexId>> {
        sites::colocated(&self.graph)
    }

    /// How some sites stand together. Their outcome is that of the worst pair of them.
    pub fn core(&self, core: &[VertexId]) -> Core {
        let worst_with = |a| {
            [Outcome::Cut, Outcome::First]
                .into_iter()
                .find_map(|bad| Some((bad, *core.iter().find(|&&b| self.outcome(a, b) == bad)?)))
        };
        // Any pair that can be cut apart shows among those with one of two sites in different regions.
        let outcome = match core.first().and_then(|&first| worst_with(first)) {
            Some((Outcome::First, other)) => worst_with(other),
            found => found,
        };
        let members = HashSet::<_>::from_iter(core.iter().copied());
        let cut_sites = sites::cut_sites(&self.adjacency(), self.graph.vertex_count(), |site| members.contains(&site));
        Core { sites: core.into(), outcome: outcome.map_or(Outcome::Short, |(outcome, _)| outcome), cut_sites }
    }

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
    analyse_if(graph, &Scenario::default(), budget)
}

/// The same for a network as a scenario would leave it. A site that is lost is in no pair.
pub fn analyse_if(graph: &Graph, scenario: &Scenario, budget: &Budget) -> Result<Network, Stop> {
    let (meter, lost_sites) = (&budget.start(), HashSet::<_>::from_iter(scenario.without_sites.iter().copied()));
    let graph = &match &scenario.with_links[..] {
        [] => graph.clone(),
        links => graph.with_edges(links.iter().copied()).map_err(|_| Stop::Memory)?,
    };
    let mut is_lost = vec![false; if scenario.is_empty() { 0 } else { graph.edge_count() }];
    let at_sites = lost_sites.iter().flat_map(|&site| graph.neighbours(site)).map(|(_, link)| link);
    at_sites.chain(scenario.without_links.iter().copied()).for_each(|link| is_lost[link.index()] = true);
    let numbering = number_some(graph, |link| is_lost.get(link.index()) != Some(&true));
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
        pairs: Pairs { short, first, cut: among((graph.vertex_count() - lost_sites.len()) as u64) - short - first },
        regions,
        bridges,
        missing: quotient.missing().saturating_sub(2 * lost_sites.len()),
        scenario: scenario.clone(),
        is_lost,
        cut_sites: OnceLock::new(),
        components: Buckets::new(quotient.order, memberships.iter().copied()),
        critical: quotient.critical,
        class: quotient.class,
    })
}
