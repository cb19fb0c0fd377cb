//! Node Kayles on a tree, in normal play.
//!
//! A *branch* is what lies beyond one edge. Every component of an option is a branch, and is had by masking the set. A
//! set of n vertices has fewer than 2n branches, so each is looked up once for all the options.

use super::members;
use super::search::{Pending, Search};
use crate::knowledge::{ANY, Knowledge};
use crate::parallel::crew::Halt;
use crate::tuned::Tuned;

/// An anchor that is a tree, hung from vertex 0.
#[derive(Debug)]
pub(super) struct Tree {
    /// The root is its own parent.
    parent: [u8; 64],
    /// Each vertex with its descendants.
    below: [u64; 64],
}

impl Tree {
    /// `None` unless the graph with these sets of neighbours is a tree.
    pub(super) fn new(neighbours: &[u64]) -> Option<Self> {
        let (mut tree, mut queue, mut reached) = (Self { parent: [0; 64], below: [0; 64] }, vec![0], 1);
        for next in 0..neighbours.len() {
            let vertex = *queue.get(next)?;
            let children = neighbours[vertex] & !(1 << tree.parent[vertex]);
            if children & reached != 0 {
                return None;
            }
            reached |= children;
            queue.extend(members(children).inspect(|&child| tree.parent[child] = vertex as u8));
        }
        for &vertex in queue.iter().rev() {
            tree.below[vertex] |= 1 << vertex;
            tree.below[usize::from(tree.parent[vertex])] |= tree.below[vertex];
        }
        Some(tree)
    }

    /// The vertices beyond the edge from `near` to `far`.
    #[inline]
    fn beyond(&self, near: usize, far: usize) -> u64 {
        if usize::from(self.parent[far]) == near { self.below[far] } else { !self.below[near] }
    }

    /// Each branch of a connected set that some move leaves, with the two ends of its edge, the nearer first.
    #[inline]
    fn branches(&self, set: u64, inner: u64, mut visit: impl FnMut(u64, usize, usize)) {
        for child in members(set & !1) {
            let parent = usize::from(self.parent[child]) % 64;
            if inner >> parent & 1 == 1 {
                visit(set & self.below[child], parent, child);
            }
            if (inner >> child) & (set >> parent) & 1 == 1 {
                visit(set & !self.below[child], child, parent);
            }
        }
    }
}

impl<R: Tuned> Search<'_, '_, R> {
    /// Returns a bit for the value of each option that the table settles, and pushes the others. With `solves`, it
    /// solves every branch, and so pushes none.
    pub(super) fn open_branches(&mut self, tree: &Tree, set: u64, solves: bool) -> Result<u128, Halt> {
        let (neighbours, table) = (&self.subsets.anchor.neighbours, &self.subsets.table);
        let count = |(one, two): (u64, u64), v: usize| (one | neighbours[v], two | one & neighbours[v]);
        let inner = set & members(set).fold((0, 0), count).1;
        tree.branches(set, inner, |branch, _, _| table.prefetch(branch));
        // The XOR of the solved branches and the cost of the others: around each vertex, and after the move at it.
        let (mut around, mut after, mut halt) = ([(0, 0i16); 64], [(0, 0i16); 64], None);
        tree.branches(set, inner, |branch, near, far| {
            let mut known = table.get(branch);
            if solves && known.value().is_none() && halt.is_none() {
                known = self.ask(branch, known, ANY).map_err(|why| halt = Some(why)).unwrap_or_default();
            }
            let (value, cost) = known.value().map_or((0, branch.count_ones().pow(2) as i16), |value| (value, 0));
            around[near] = (around[near].0 ^ value, around[near].1 + cost);
            // The move at `far` leaves every branch around `near` but this one.
            after[far] = (after[far].0 ^ value, after[far].1.wrapping_sub(cost));
        });
        halt.map_or(Ok(()), Err)?;
        let mut seen = 0;
        for vertex in members(set) {
            let add =
                |(value, cost): (u16, i16), near: usize| (value ^ around[near].0, cost.wrapping_add(around[near].1));
            match members(neighbours[vertex] & inner).fold(after[vertex], add) {
                (value, 0) => seen |= 1 << value,
                (_, cost) => self.stack.push(Pending::new(set & !(neighbours[vertex] | 1 << vertex), cost as u16)),
            }
        }
        Ok(seen)
    }

    /// Proves whether `option`, which a move leaves of `set`, has `value`.
    pub(super) fn ask_branches(&mut self, tree: &Tree, set: u64, option: u64, value: u16) -> Result<Knowledge, Halt> {
        let (neighbours, table) = (&self.subsets.anchor.neighbours, &self.subsets.table);
        let (mut main, mut shift) = (0u64, 0);
        for near in members(set & !option) {
            for mut part in members(neighbours[near] & option).map(|far| set & tree.beyond(near, far)) {
                if let Some(known) = table.get(part).value() {
                    shift ^= known;
                    continue;
                }
                if part.count_ones() > main.count_ones() {
                    std::mem::swap(&mut part, &mut main);
                }
                if part != 0 {
                    shift ^= self.ask_part(part, ANY)?.value().unwrap_or_default();
                }
            }
        }
        if main == 0 { Ok(Knowledge::exactly(shift)) } else { self.ask_beside(main, shift, value) }
    }
}
