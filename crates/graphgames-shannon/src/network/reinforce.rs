//! New links that make a network safe.
//!
//! The sets that make it one region with no link to spare are the bases of a matroid: the union of two graphic
//! matroids, with the existing links contracted. So all have one size, and the greedy algorithm finds the cheapest.

use std::collections::HashSet;

use super::link::unordered;
use super::nearby::ALL_PAIRS;
use super::quotient::{Quotient, number_all};
use super::{Link, Network, fewest, nearby, pair, shortest, sites};
use crate::sparsity::NONE;
use crate::sparsity::pebbles::Pebbles;
use graphgames_core::budget::{Budget, Meter, Stop};
use graphgames_core::graph::{Adjacency, TooLarge};
use graphgames_core::{Graph, VertexId};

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

/// What the links were chosen to keep down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The candidates' costs.
    Cost,
    Length,
    Number,
}

/// Links to add, and what they achieve.
#[derive(Clone, Debug)]
pub struct Reinforcement {
    pub(super) graph: Graph,
    /// The sites to make safe, if not all.
    pub terminals: Option<Vec<VertexId>>,
    pub(super) measure: Measure,
    links: Vec<Link>,
    missing: usize,
    /// A proved bound on the cost, unless the links are proved cheapest.
    at_least: Option<f64>,
    is_stopped: bool,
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

    /// Whether the links make the network, or the terminals, safe.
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

    /// A cost that no set that achieves as much can go below. Links that were only counted cost 1 each.
    pub fn lower_bound(&self) -> f64 {
        self.at_least.unwrap_or_else(|| self.links.iter().fold(0.0, |sum, link| sum + link.weight()))
    }

    /// The network with the links added, if the candidates could not make it one region.
    pub fn reached(&self) -> Option<&Network> {
        self.reached.as_ref()
    }

    /// `graph` with the links as its last edges. It must have the vertices of the graph that was reinforced.
    pub fn apply(&self, graph: &Graph) -> Result<Graph, TooLarge> {
        graph.with_edges(self.links.iter().map(Link::ends))
    }

    /// Whether the search for a pair ran out of time, so that a longer one might do better.
    pub fn was_stopped(&self) -> bool {
        self.is_stopped
    }

    /// The sites whose loss alone would split the network, or part its terminals, before the links are built and after.
    pub fn cut_sites(&self) -> [Vec<VertexId>; 2] {
        let core = self.terminals.as_ref().map(HashSet::<&VertexId>::from_iter);
        [&[][..], &self.links].map(|links| {
            let ends = self.graph.edges().map(|link| self.graph.ends(link)).chain(links.iter().map(Link::ends));
            let adjacency =
                Adjacency::undirected(self.graph.vertex_count(), ends.map(|ends| (ends.map(|end| end.0), NONE)));
            sites::cut_sites(&adjacency, self.graph.vertex_count(), |site| {
                core.as_ref().is_none_or(|core| core.contains(&site))
            })
        })
    }

    /// For each link, whether it runs beside a link of the network or an earlier new one.
    pub fn doubles(&self) -> Vec<bool> {
        let mut built = HashSet::new();
        self.links.iter().map(|link| !built.insert(unordered(link.ends)) || self.graph.joins(link.ends)).collect()
    }

    fn for_pair(
        graph: &Graph,
        terminals: &[VertexId],
        measure: Measure,
        candidates: &[Link],
        answer: pair::Answer,
    ) -> Self {
        let pair::Answer { chosen, missing, at_least } = answer;
        let links = chosen.iter().map(|&place| candidates[place as usize]).collect();
        Self {
            graph: graph.clone(),
            terminals: Some(terminals.into()),
            measure,
            links,
            missing,
            at_least,
            is_stopped: at_least.is_some(),
            reached: None,
        }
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

    fn finish(self, graph: &Graph, measure: Measure) -> Reinforcement {
        let (missing, links) = (self.missing(), self.links);
        Reinforcement {
            graph: graph.clone(),
            terminals: None,
            measure,
            links,
            missing,
            at_least: None,
            is_stopped: false,
            reached: None,
        }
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
        return Ok(greedy.finish(graph, Measure::Length));
    }
    let placed = nearby::placed(graph);
    let all_pairs = parallel == Parallel::Avoid && placed.len() <= ALL_PAIRS;
    let pairs = if all_pairs { nearby::all_pairs(&placed) } else { nearby::neighbouring(graph, parallel, &meter)? };
    let useful = |&pair: &[VertexId; 2]| matches!(quotient.classes(pair), [a, b] if a != b);
    let measure = |[a, b]: [VertexId; 2]| nearby::measured(graph, a, b);
    let near = pairs.into_iter().filter(useful).map(measure).filter(|link| link.cost.is_some());
    let near = cheapest_first(near.collect());
    let twice = |link: &Link| [*link; 2];
    if parallel == Parallel::Allow {
        greedy.offer(near.iter().flat_map(twice))?;
    }
    if greedy.missing() > 0 {
        let existing = graph.edges().map(|edge| graph.ends(edge)).filter(useful).map(unordered);
        let mut linked: HashSet<_, foldhash::fast::RandomState> = existing.collect();
        let hops = nearby::few_hops_apart(&numbering).filter(useful).map(measure);
        greedy.offer(near.iter().copied().chain(hops).filter(|link| linked.insert(link.ends)))?;
    }
    // Only two or three sites can still be short of links.
    if greedy.missing() > 0 {
        let any = nearby::few_hops_apart(&numbering).map(measure);
        greedy.offer(cheapest_first(any.collect()).iter().flat_map(twice))?;
    }
    let mut plan = greedy.finish(graph, Measure::Length);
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
    let mut plan = greedy.finish(graph, Measure::Cost);
    if !plan.is_complete() {
        plan.reached = Some(super::analyse(&plan.apply(graph).map_err(|_| Stop::Memory)?, &meter.remainder())?);
    }
    Ok(plan)
}

/// Cheap candidates that put two or more sites in one safe region. If even all of them would not, it chooses none.
///
/// The search for the cheapest can take exponential time. If the budget ends it, the best set so far comes back, not
/// [proved cheapest](Reinforcement::is_proved_cheapest). It is an error only if no set has been found by then.
pub fn reinforce_pair(
    graph: &Graph,
    terminals: impl AsRef<[VertexId]>,
    candidates: &[Link],
    budget: &Budget,
) -> Result<Reinforcement, Stop> {
    let (meter, terminals) = (budget.start(), terminals.as_ref());
    let quotient = Quotient::new(&number_all(graph), &meter)?;
    let candidates = cheapest_first(candidates.to_vec());
    let answer = pair::cheapest(&quotient, terminals, &candidates, (0..candidates.len() as u32).collect(), &meter)?;
    Ok(Reinforcement::for_pair(graph, terminals, Measure::Cost, &candidates, answer))
}

/// New links between any sites that put some sites in one safe region: [`reinforce_pair`] with every pair a candidate.
///
/// If all the terminals have coordinates, it seeks the least total length. That is proved only if every site has
/// coordinates, there are at most 1,000 and the search ends within the budget. Otherwise it finds the fewest links,
/// and does not measure them.
pub fn reinforce_between(
    graph: &Graph,
    terminals: impl AsRef<[VertexId]>,
    parallel: Parallel,
    budget: &Budget,
) -> Result<Reinforcement, Stop> {
    let (meter, terminals) = (budget.start(), terminals.as_ref());
    let quotient = Quotient::new(&number_all(graph), &meter)?;
    let simple = (parallel == Parallel::Avoid).then(|| fewest::without_parallel(graph, &quotient, terminals, &meter));
    let (parallel, fewest) = match simple.transpose()?.flatten() {
        Some(answer) => (Parallel::Avoid, answer),
        None => (Parallel::Allow, fewest::direct(&quotient, terminals)),
    };
    let all = |measure, links: Vec<Link>, at_least| {
        let answer = pair::Answer { chosen: (0..links.len() as u32).collect(), missing: 0, at_least };
        Reinforcement::for_pair(graph, terminals, measure, &cheapest_first(links), answer)
    };
    let shorten = || -> Result<_, Stop> {
        let offered = shortest::candidates(graph, &quotient, &fewest.links, parallel, &meter)?;
        let answer = pair::cheapest(&quotient, terminals, &offered.links, offered.likely, &meter)?;
        let plan = Reinforcement::for_pair(graph, terminals, Measure::Length, &offered.links, answer);
        Ok(if offered.is_exhaustive { plan } else { Reinforcement { at_least: Some(0.0), ..plan } })
    };
    let is_placed = terminals.iter().all(|&site| graph.point(site).is_some());
    Ok(match (is_placed && !fewest.links.is_empty()).then(shorten) {
        Some(Ok(plan)) if plan.is_complete() => plan,
        Some(Err(_)) => {
            all(Measure::Length, fewest.links.iter().map(|&[a, b]| nearby::measured(graph, a, b)).collect(), Some(0.0))
        }
        _ => {
            let links = fewest.links.iter().map(|&ends| Link { ends, cost: None }).collect();
            all(Measure::Number, links, fewest.at_least.map(|count| count as f64))
        }
    })
}

/// The cheapest candidate between each two sites that have no link yet.
pub fn without_doubles(graph: &Graph, candidates: &[Link]) -> Vec<Link> {
    let mut linked: HashSet<_> = graph.edges().map(|edge| unordered(graph.ends(edge))).collect();
    cheapest_first(candidates.to_vec()).into_iter().filter(|link| linked.insert(unordered(link.ends))).collect()
}
