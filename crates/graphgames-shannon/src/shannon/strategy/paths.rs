//! Distances in which a secured edge costs 0 and a free edge 1, and the moves that end a game.

use std::collections::VecDeque;

use crate::shannon::{EdgeState, Position, Side};
use graphgames_core::{EdgeId, VertexId};

pub(super) const FAR: u32 = u32::MAX;

/// A search from one vertex. Its buffers can be used again.
#[derive(Default)]
pub(super) struct Distances {
    of: Vec<u32>,
    entry: Vec<EdgeId>,
    queue: VecDeque<VertexId>,
}

impl Distances {
    /// Searches the undeleted edges that `open` allows.
    pub(super) fn from(position: &Position, start: VertexId, open: impl Fn(EdgeId) -> bool) -> Self {
        let mut distances = Self::default();
        distances.search(position, start, open);
        distances
    }

    pub(super) fn search(&mut self, position: &Position, start: VertexId, open: impl Fn(EdgeId) -> bool) {
        let graph = position.graph();
        self.of.clear();
        self.of.resize(graph.vertex_count(), FAR);
        self.entry.resize(graph.vertex_count(), EdgeId(0));
        self.of[start.index()] = 0;
        self.queue.push_back(start);
        while let Some(vertex) = self.queue.pop_front() {
            let here = self.of[vertex.index()];
            for (next, edge) in graph.neighbours(vertex) {
                let state = position.state(edge);
                let there = here + u32::from(state == EdgeState::Free);
                if there < self.of[next.index()] && state != EdgeState::Deleted && open(edge) {
                    (self.of[next.index()], self.entry[next.index()]) = (there, edge);
                    if there == here { self.queue.push_front(next) } else { self.queue.push_back(next) }
                }
            }
        }
    }

    #[inline]
    pub(super) fn to(&self, vertex: VertexId) -> u32 {
        self.of[vertex.index()]
    }

    /// The sum of the distances to every vertex reached.
    pub(super) fn volume(&self) -> u64 {
        self.of.iter().filter(|&&distance| distance != FAR).map(|&distance| u64::from(distance)).sum()
    }
}

/// A path from t back to s with the fewest free edges, if any is left.
pub fn shortest_path(position: &Position) -> Option<Vec<EdgeId>> {
    let [s, mut at] = position.terminals();
    let distances = Distances::from(position, s, |_| true);
    if distances.to(at) == FAR {
        return None;
    }
    let mut path = Vec::new();
    while at != s {
        let edge = distances.entry[at.index()];
        at = across(position, edge, at);
        path.push(edge);
    }
    Some(path)
}

pub(super) fn across(position: &Position, edge: EdgeId, from: VertexId) -> VertexId {
    let [a, b] = position.graph().ends(edge);
    if a == from { b } else { a }
}

/// The deleted edges that part the terminals, once Cut has won. None of them is superfluous.
pub fn winning_cut(position: &Position) -> Vec<EdgeId> {
    let (graph, [s, t]) = (position.graph(), position.terminals());
    let near = Distances::from(position, s, |_| true);
    let is_near = |vertex| near.to(vertex) != FAR;
    let mut beyond = position.contract(graph.edges().filter(|&edge| !graph.ends(edge).into_iter().any(is_near)));
    let parts = |&edge: &EdgeId| {
        let [a, b] = graph.ends(edge);
        (is_near(a) && beyond.same(b.0, t.0)) || (is_near(b) && beyond.same(a.0, t.0))
    };
    position.edges(EdgeState::Deleted).filter(parts).collect()
}

/// The lowest edge with which `side` wins at once.
pub(super) fn finishing_move(position: &Position, side: Side) -> Option<EdgeId> {
    let (graph, [s, t]) = (position.graph(), position.terminals());
    if side == Side::Short {
        let mut joined = position.contract(position.edges(EdgeState::Secured));
        let ends = [joined.find(s.0), joined.find(t.0)];
        let joins = |&edge: &EdgeId| {
            let [a, b] = graph.ends(edge).map(|end| joined.find(end.0));
            [a, b] == ends || [b, a] == ends
        };
        return position.edges(EdgeState::Free).find(joins);
    }
    // An edge of a path is a bridge unless something off the path leads from before it to after it.
    let path = shortest_path(position)?;
    let mut on_path = vec![false; graph.edge_count()];
    path.iter().for_each(|edge| on_path[edge.index()] = true);
    let detours = graph.edges().filter(|&edge| !on_path[edge.index()] && position.state(edge) != EdgeState::Deleted);
    let (class, count) = position.contract(detours).into_classes();
    let mut stops = vec![t];
    path.iter().for_each(|&edge| stops.push(across(position, edge, stops[stops.len() - 1])));
    let mut last_stop = vec![0; count];
    stops.iter().enumerate().for_each(|(place, stop)| last_stop[class[stop.index()] as usize] = place);
    let mut reach = 0;
    let bridges = path.iter().enumerate().filter(|&(place, &edge)| {
        reach = reach.max(last_stop[class[stops[place].index()] as usize]);
        reach <= place && position.state(edge) == EdgeState::Free
    });
    bridges.map(|(_, &edge)| edge).min()
}
