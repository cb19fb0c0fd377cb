//! New links that make a network safe.
//!
//! The sets that make it one region with no link to spare are the bases of a matroid: the union of two graphic
//! matroids, with the existing links contracted. So all have one size, and the greedy algorithm finds the cheapest.

use std::collections::HashSet;

use super::analyse::analyse_within;
use super::quotient::{Quotient, number_all};
use super::{Link, Network, nearby, pair};
use crate::budget::{Budget, Meter, Stop};
use crate::graph::{Builder, TooLarge};
use crate::sparsity::NONE;
use crate::sparsity::pebbles::Pebbles;
use crate::{Graph, VertexId};

/// Up to this many sites, avoiding parallel links tries every pair.
const ALL_PAIRS: usize = 1000;

/// Whether a new link may run beside another between the same two sites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parallel {
    /// Wherever that is shortest.
    #[default]
    Allow,
    /// Only in a network of two or three sites, which cannot be safe without.
    Avoid,
}

/// What was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    AnyLinks,
    Candidates,
    Pair([VertexId; 2]),
}

/// Links to add, and what they achieve.
#[derive(Clone, Debug)]
pub struct Reinforcement {
    pub(super) graph: Graph,
    pub(super) goal: Goal,
    links: Vec<Link>,
    missing: usize,
    /// A proved bound on the cost, unless the links are proved cheapest.
    at_least: Option<f64>,
    reached: Option<Network>,
}

impl Reinforcement {
    /// The links to add, cheapest first.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Their total [cost](Link::cost), if each one's is known.
    pub fn cost(&self) -> Option<f64> {
        self.links.iter().try_fold(0.0, |sum, link| Some(sum + link.cost?))
    }

    /// Whether the links make the network, or the pair, safe.
    pub fn is_complete(&self) -> bool {
        self.missing == 0
    }

    /// How many links beyond the candidates it would take to be complete.
    pub fn missing_links(&self) -> usize {
        self.missing
    }

    /// Whether it is proved that no set that achieves as much costs less, rounding error apart.
    pub fn is_proved_cheapest(&self) -> bool {
        self.at_least.is_none()
    }

    /// A cost that no set that achieves as much can go below.
    pub fn lower_bound(&self) -> f64 {
        self.at_least.or(self.cost()).unwrap_or(0.0)
    }

    /// The network with the links added, if the candidates could not make it one region.
    pub fn reached(&self) -> Option<&Network> {
        self.reached.as_ref()
    }

    /// `graph` with the links as its last edges. It must have the vertices of the graph that was reinforced.
    pub fn apply(&self, graph: &Graph) -> Result<Graph, TooLarge> {
        let mut builder = Builder::new();
        builder.geometry(graph.geometry());
        for vertex in graph.vertices() {
            builder.vertex(graph.id(vertex))?;
            graph.label(vertex).inspect(|label| builder.label(vertex, label));
            graph.point(vertex).inspect(|&point| builder.point(vertex, point));
        }
        for [a, b] in graph.edges().map(|edge| graph.ends(edge)).chain(self.links.iter().map(Link::ends)) {
            builder.edge(a, b)?;
        }
        Ok(builder.build())
    }
}

/// The matroid greedy algorithm, part way.
struct Greedy<'a> {
    quotient: &'a Quotient,
    pebbles: Pebbles,
    meter: &'a Meter,
    links: Vec<Link>,
}

impl<'a> Greedy<'a> {
    fn new(quotient: &'a Quotient, meter: &'a Meter) -> Self {
        Self { quotient, pebbles: quotient.pebbles(), meter, links: Vec::new() }
    }

    fn missing(&self) -> usize {
        self.quotient.missing() - self.links.len()
    }

    /// Takes each link that raises the rank.
    fn offer(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Stop> {
        for (step, link) in links.into_iter().enumerate() {
            if self.missing() == 0 {
                break;
            }
            if step % 16 == 0 {
                self.meter.check()?;
            }
            if self.pebbles.add(self.quotient.classes(link.ends), NONE) {
                self.links.push(link);
            }
        }
        Ok(())
    }

    fn finish(self, graph: &Graph, goal: Goal) -> Reinforcement {
        let missing = self.missing();
        Reinforcement { graph: graph.clone(), goal, links: self.links, missing, at_least: None, reached: None }
    }
}

fn cheapest_first(mut links: Vec<Link>) -> Vec<Link> {
    links.sort_by(|a, b| a.weight().total_cmp(&b.weight()));
    links
}

/// The fewest new links that make the whole network one safe region, and short ones where sites have coordinates.
///
/// Their total length is the least possible if every site has coordinates, except that [`Parallel::Avoid`] tries only
/// neighbouring sites once there are more than 1,000.
pub fn reinforce(graph: &Graph, parallel: Parallel, budget: &Budget) -> Result<Reinforcement, Stop> {
    let meter = budget.start();
    let numbering = number_all(graph);
    let quotient = Quotient::new(&numbering, &meter)?;
    let mut greedy = Greedy::new(&quotient, &meter);
    if greedy.missing() == 0 {
        return Ok(greedy.finish(graph, Goal::AnyLinks));
    }
    let placed: Vec<_> = graph.vertices().filter(|&vertex| graph.point(vertex).is_some()).collect();
    let all_pairs = parallel == Parallel::Avoid && placed.len() <= ALL_PAIRS;
    let pairs = if all_pairs {
        (0..placed.len()).flat_map(|b| (0..b).map(move |a| [a, b])).map(|pair| pair.map(|end| placed[end])).collect()
    } else {
        nearby::neighbouring(graph, parallel, &meter)?
    };
    let useful = |&pair: &[VertexId; 2]| matches!(quotient.classes(pair), [a, b] if a != b);
    let measure = |[a, b]: [VertexId; 2]| nearby::measured(graph, a, b);
    let near = pairs.into_iter().filter(useful).map(measure).filter(|link| link.cost.is_some());
    let near = cheapest_first(near.collect());
    let twice = |link: &Link| [*link; 2];
    if parallel == Parallel::Allow {
        greedy.offer(near.iter().flat_map(twice))?;
    }
    if greedy.missing() > 0 {
        let existing = graph.edges().map(|edge| graph.ends(edge)).filter(useful).map(|[a, b]| [a.min(b), a.max(b)]);
        let mut linked: HashSet<_, foldhash::fast::RandomState> = existing.collect();
        let hops = nearby::few_hops_apart(&numbering).filter(useful).map(measure);
        greedy.offer(near.iter().copied().chain(hops).filter(|link| linked.insert(link.ends)))?;
    }
    // Only two or three sites can still be short of links.
    if greedy.missing() > 0 {
        let any = nearby::few_hops_apart(&numbering).map(measure);
        greedy.offer(cheapest_first(any.collect()).iter().flat_map(twice))?;
    }
    let mut plan = greedy.finish(graph, Goal::AnyLinks);
    plan.links.sort_by(|a, b| a.cost.unwrap_or(f64::INFINITY).total_cmp(&b.cost.unwrap_or(f64::INFINITY)));
    let exact = placed.len() == graph.vertex_count() && (all_pairs || parallel == Parallel::Allow);
    plan.at_least = (!exact || plan.cost().is_none()).then_some(0.0);
    Ok(plan)
}

/// The cheapest candidates that make the whole network one safe region, or that bring it as near as they all would.
///
/// Among equal costs the earlier candidate wins.
pub fn reinforce_from(graph: &Graph, candidates: &[Link], budget: &Budget) -> Result<Reinforcement, Stop> {
    let meter = budget.start();
    let quotient = Quotient::new(&number_all(graph), &meter)?;
    let mut greedy = Greedy::new(&quotient, &meter);
    greedy.offer(cheapest_first(candidates.to_vec()))?;
    let mut plan = greedy.finish(graph, Goal::Candidates);
    if !plan.is_complete() {
        plan.reached = Some(analyse_within(&plan.apply(graph).map_err(|_| Stop::Memory)?, &meter)?);
    }
    Ok(plan)
}

/// Cheap candidates that put two sites in one safe region. If even all of them would not, it chooses none.
///
/// The search for the cheapest can take exponential time. If the budget ends it, the best set so far comes back, not
/// [proved cheapest](Reinforcement::is_proved_cheapest). It is an error only if no set has been found by then.
pub fn reinforce_pair(
    graph: &Graph,
    terminals: [VertexId; 2],
    candidates: &[Link],
    budget: &Budget,
) -> Result<Reinforcement, Stop> {
    let meter = budget.start();
    let quotient = Quotient::new(&number_all(graph), &meter)?;
    let candidates = cheapest_first(candidates.to_vec());
    let pair::Answer { chosen, missing, at_least } = pair::cheapest(&quotient, terminals, &candidates, &meter)?;
    let links = chosen.iter().map(|&place| candidates[place as usize]).collect();
    Ok(Reinforcement { graph: graph.clone(), goal: Goal::Pair(terminals), links, missing, at_least, reached: None })
}
