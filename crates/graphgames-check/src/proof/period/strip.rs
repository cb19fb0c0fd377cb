//! Links and ends, and the graphs that they make. No reasoning.

use serde::{Deserialize, Serialize};

use crate::proof::simple::Simple;
use crate::rejection::{Rejection, ensure};

/// The most vertices in any graph that is looked at.
pub(super) const LARGEST: usize = 1024;

/// Some vertices, with their edges. In a link or an end, the numbering runs on into the links that follow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Block {
    pub(super) order: usize,
    /// Ascending, each with its lower end first.
    pub(super) edges: Vec<[usize; 2]>,
}

/// The left end, and the right one, which counts from the last vertex backwards. A ring has none.
pub(super) type Ends = Option<[Block; 2]>;

impl Block {
    fn new(order: usize, edges: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut edges: Vec<_> = edges.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { order, edges }
    }

    /// Its edges may go to the `ahead` vertices that follow it.
    pub(super) fn check(&self, ahead: usize) -> Result<(), Rejection> {
        ensure!(self.order <= LARGEST, "a link or an end has more than {LARGEST} vertices");
        let is_edge = |&[a, b]: &[usize; 2]| a < b && a < self.order && b < self.order + ahead;
        ensure!(self.edges.iter().all(is_edge), "a link or an end has an edge that is backwards or reaches too far");
        ensure!(self.edges.is_sorted_by(|a, b| a < b), "the edges of a link or an end are out of order");
        Ok(())
    }

    /// The graph with `count` copies of this link. An edge to a link that is not there is left out.
    pub(super) fn between(&self, ends: &Ends, count: usize) -> Self {
        let run = count * self.order;
        let copies = (0..count).flat_map(|link| self.edges.iter().map(move |edge| edge.map(|v| v + link * self.order)));
        let Some([left, right]) = ends else { return Self::new(run, copies.map(|[a, b]| [a, b % run])) };
        let order = left.order + run + right.order;
        let first = left.edges.iter().copied().filter(|&[_, b]| b < left.order + run);
        let middle = copies.filter(|&[_, b]| b < run).map(|edge| edge.map(|v| left.order + v));
        let last = right.edges.iter().filter(|&&[_, b]| b < right.order + run).map(|edge| edge.map(|v| order - 1 - v));
        Self::new(order, first.chain(middle).chain(last))
    }

    /// The first `order` of these vertices, renumbered by their place, with their edges to any of them.
    pub(super) fn part(&self, vertices: impl Iterator<Item = usize>, order: usize) -> Self {
        let mut places = vec![None; self.order];
        vertices.enumerate().for_each(|(place, vertex)| places[vertex] = Some(place));
        let edges = self.edges.iter().filter_map(|&[a, b]| Some([places[a]?, places[b]?]));
        Self::new(order, edges.filter(|&[a, b]| a.min(b) < order))
    }

    pub(super) fn simple(&self) -> Simple {
        let mut graph = Simple::default();
        graph.set(self.order, &Vec::from_iter(self.edges.iter().map(|edge| edge.map(|v| v as u32))));
        graph
    }
}

/// The vertices of each component that is left without `deleted`, ascending.
pub(super) fn components(graph: &Simple, deleted: &[usize]) -> Vec<Vec<usize>> {
    let (mut is_taken, mut all) = (vec![false; graph.order()], Vec::new());
    deleted.iter().for_each(|&vertex| is_taken[vertex] = true);
    for seed in 0..graph.order() {
        let (mut found, mut stack) = (Vec::new(), Vec::from_iter((!is_taken[seed]).then_some(seed)));
        while let Some(vertex) = stack.pop() {
            if !std::mem::replace(&mut is_taken[vertex], true) {
                found.push(vertex);
                stack.extend(graph.neighbours(vertex as u32).iter().map(|&other| other as usize));
            }
        }
        found.sort_unstable();
        all.extend((!found.is_empty()).then_some(found));
    }
    all
}
