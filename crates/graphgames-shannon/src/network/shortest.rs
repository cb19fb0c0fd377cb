//! The shortest links that make one pair safe, when any sites with coordinates may be linked.
//!
//! The candidates are all the pairs, less those that no best answer needs: a link longer than a whole known answer,
//! and all but the two shortest links between two regions, since two are enough to merge them.

use std::collections::{HashMap, HashSet};

use super::link::unordered;
use super::nearby::{self, ALL_PAIRS};
use super::quotient::Quotient;
use super::{Link, Parallel};
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::{Graph, VertexId};

pub(super) struct Candidates {
    /// Shortest first.
    pub(super) links: Vec<Link>,
    /// The places of the links between near neighbours, among which a good answer is found quickly.
    pub(super) likely: Vec<u32>,
    /// Whether no link that was left out could make a better answer.
    pub(super) is_exhaustive: bool,
}

/// `known` is some answer. It is among the candidates if its sites have coordinates.
pub(super) fn candidates(
    graph: &Graph,
    quotient: &Quotient,
    known: &[[VertexId; 2]],
    parallel: Parallel,
    meter: &Meter,
) -> Result<Candidates, Stop> {
    let measure = |[a, b]: [VertexId; 2]| nearby::measured(graph, a, b);
    let longest = known.iter().map(|&ends| measure(ends).cost.unwrap_or(f64::INFINITY)).sum::<f64>();
    let existing: HashSet<_> = graph.edges().map(|edge| unordered(graph.ends(edge))).collect();
    let near = nearby::neighbouring(graph, Parallel::Avoid, meter)?;
    let near: HashSet<_> = near.iter().chain(known).chain(&existing).copied().map(unordered).collect();

    let placed = nearby::placed(graph);
    let pairs = if placed.len() <= ALL_PAIRS { nearby::all_pairs(&placed) } else { near.iter().copied().collect() };
    let is_allowed = |ends: &[VertexId; 2]| parallel == Parallel::Allow || !existing.contains(ends);
    let mut links: Vec<_> = pairs.into_iter().filter(is_allowed).map(measure).collect();
    let is_exhaustive = placed.len() == graph.vertex_count()
        && placed.len() <= ALL_PAIRS
        && links.iter().all(|link| link.cost.is_some());
    links.retain(|link| link.cost.is_some_and(|length| length <= longest));
    links.sort_unstable_by(|a, b| a.weight().total_cmp(&b.weight()).then(a.ends.cmp(&b.ends)));
    meter.check()?;

    // A region's shortest link stands in for the longer ones, so it is likely if any of them is.
    let regions = |ends| Some(unordered(quotient.classes(ends))).filter(|[a, b]| a != b);
    let near: HashSet<_> = near.into_iter().filter_map(regions).collect();
    let copies = if parallel == Parallel::Allow { 2 } else { 1 };
    let (mut kept, mut likely, mut taken) = (Vec::new(), Vec::new(), HashMap::<_, u8>::new());
    for link in links.into_iter().flat_map(|link| std::iter::repeat_n(link, copies)) {
        let Some(between) = regions(link.ends) else { continue };
        let count = taken.entry(between).or_default();
        if *count < 2 {
            *count += 1;
            likely.extend(near.contains(&between).then_some(kept.len() as u32));
            kept.push(link);
        }
    }
    Ok(Candidates { links: kept, likely, is_exhaustive })
}
