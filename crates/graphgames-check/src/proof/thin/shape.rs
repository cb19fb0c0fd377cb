//! Cores and arms, and the graphs that they make. No reasoning.

use serde::{Deserialize, Serialize};

use crate::proof::simple::Simple;
use crate::rejection::{Rejection, ensure};

/// The most vertices in a type's sample.
pub(super) const LARGEST: usize = 1024;
pub(super) const MOST_ARMS: usize = 4;

/// Some vertices, with their edges. In a link, the numbering runs on into the links that follow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Block {
    pub(super) order: usize,
    /// Ascending, each with its lower end first.
    pub(super) edges: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Arm {
    pub(super) link: Block,
    /// Edges from the core to the arm, whose vertices count from its first and from its last.
    pub(super) head: Vec<[usize; 2]>,
    pub(super) tail: Vec<[usize; 2]>,
    pub(super) ring: bool,
    /// The arm of the whole board that it is a part of.
    #[serde(skip)]
    pub(super) origin: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Shape {
    pub(super) core: Block,
    pub(super) arms: Vec<Arm>,
}

impl Shape {
    /// A shape from a file, if it is well formed.
    pub(super) fn checked(mut self) -> Result<Self, Rejection> {
        ensure!((1..=MOST_ARMS).contains(&self.arms.len()), "a shape must have from 1 to {MOST_ARMS} arms");
        self.core.check(0)?;
        let is_alone = self.arms.len() == 1 && self.core.order == 0;
        for (origin, arm) in self.arms.iter_mut().enumerate() {
            arm.link.check(LARGEST)?;
            ensure!(arm.link.order > 0, "a link has no vertex");
            let is_near = |&[a, b]: &[usize; 2]| a < self.core.order && b < arm.link.span() * arm.link.order;
            ensure!(arm.head.iter().chain(&arm.tail).all(is_near), "an edge from the core reaches too far");
            ensure!(is_alone || !arm.ring, "a ring must be the whole shape");
            arm.origin = origin;
        }
        Ok(self)
    }

    /// Where each arm's vertices start, after those of the core, and where the last arm's end.
    pub(super) fn bounds(&self, counts: &[usize]) -> Vec<usize> {
        let mut bounds = vec![self.core.order];
        for (arm, count) in self.arms.iter().zip(counts) {
            bounds.push(bounds[bounds.len() - 1].saturating_add(count.saturating_mul(arm.link.order)));
        }
        bounds
    }

    /// The graph with this many links in each arm. An edge to a link that is not there is left out, or in a ring wraps.
    pub(super) fn build(&self, counts: &[usize]) -> Block {
        let (bounds, mut edges) = (self.bounds(counts), self.core.edges.clone());
        for (Arm { link, head, tail, ring, .. }, ends) in self.arms.iter().zip(bounds.windows(2)) {
            let (start, size) = (ends[0], ends[1] - ends[0]);
            let copies =
                (0..size).step_by(link.order).flat_map(|by| link.edges.iter().map(move |&[a, b]| [by + a, by + b]));
            edges.extend(copies.filter(|&[_, b]| *ring || b < size).map(|[a, b]| [start + a, start + b % size]));
            edges.extend(head.iter().filter(|&&[_, b]| b < size).map(|&[a, b]| [a, start + b]));
            edges.extend(tail.iter().filter(|&&[_, b]| b < size).map(|&[a, b]| [a, start + size - 1 - b]));
        }
        Block::new(bounds[self.arms.len()], edges.into_iter())
    }
}

impl Block {
    pub(super) fn new(order: usize, edges: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut edges: Vec<_> = edges.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { order, edges }
    }

    /// Its edges may go to the `ahead` vertices that follow it.
    pub(super) fn check(&self, ahead: usize) -> Result<(), Rejection> {
        ensure!(self.order <= LARGEST, "a link or a core has more than {LARGEST} vertices");
        let is_edge = |&[a, b]: &[usize; 2]| a < b && a < self.order && b < self.order + ahead;
        ensure!(self.edges.iter().all(is_edge), "a link or a core has an edge that is backwards or reaches too far");
        ensure!(self.edges.is_sorted_by(|a, b| a < b), "the edges of a link or a core are out of order");
        Ok(())
    }

    /// How many links ahead a link's edges go, and at least 1.
    pub(super) fn span(&self) -> usize {
        self.edges.iter().map(|&[_, b]| b / self.order).fold(1, usize::max)
    }

    /// The graph on these vertices, renumbered by their place.
    pub(super) fn part(&self, vertices: &[usize]) -> Self {
        let mut places = vec![None; self.order];
        vertices.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = Some(place));
        let edges = self.edges.iter().filter_map(|&[a, b]| Some([places[a]?, places[b]?]));
        Self::new(vertices.len(), edges)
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
