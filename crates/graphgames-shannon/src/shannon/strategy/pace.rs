//! Which edges bring the end of the game nearer. This orders moves and never decides whether one wins.

use super::paths::{Distances, FAR};
use crate::shannon::{EdgeState, Position, Side};
use graphgames_core::EdgeId;

/// For each edge, how many more moves `side` needs to finish by way of it, if unopposed. `FAR` if it is no help.
///
/// For Short that is the shortest path through the edge. For Cut it is the narrowest cut through it among those
/// between two consecutive distances from a terminal. Only edges that `open` allows count.
pub(super) fn moves_to_finish(position: &Position, side: Side, open: impl Fn(EdgeId) -> bool) -> Vec<u32> {
    let (graph, [s, t]) = (position.graph(), position.terminals());
    let [from_s, from_t] = [s, t].map(|terminal| Distances::from(position, terminal, &open));
    let span = from_s.to(t);
    let mut needed = vec![FAR; graph.edge_count()];
    let open = &open;
    let edges = position.edges(EdgeState::Free).filter(move |&edge| open(edge));
    if side == Side::Short {
        for edge in edges {
            let [a, b] = graph.ends(edge);
            let through = |a, b| from_s.to(a).saturating_add(from_t.to(b)).saturating_add(1);
            needed[edge.index()] = through(a, b).min(through(b, a));
        }
    } else if span != FAR {
        for distances in [from_s, from_t] {
            let level = |edge| {
                let [a, b] = graph.ends(edge).map(|end| distances.to(end));
                (a != b && a.min(b) < span).then_some((edge, a.min(b) as usize))
            };
            let mut width = vec![0; span as usize];
            edges.clone().filter_map(level).for_each(|(_, level)| width[level] += 1);
            for (edge, level) in edges.clone().filter_map(level) {
                needed[edge.index()] = needed[edge.index()].min(width[level]);
            }
        }
    }
    needed
}

/// The free edges, those nearest to a shortest path between the terminals first.
pub(super) fn by_relevance(position: &Position) -> Vec<EdgeId> {
    let [by_path, by_cut] = [Side::Short, Side::Cut].map(|side| moves_to_finish(position, side, |_| true));
    let mut edges: Vec<_> = position.edges(EdgeState::Free).collect();
    edges.sort_by_key(|edge| (by_path[edge.index()], by_cut[edge.index()]));
    edges
}
