//! Renumbering a graph breadth first, lesser degrees first (Cuthill and McKee, 1969).
//!
//! Whatever the file's order, neighbours then lie close in memory, and the pebble game meets each edge next to the
//! ones before it. A mesh is swept by one smooth front, which carries the spare pebbles along with it.
//!
//! A hub would scatter its neighbours in the file's order, so it admits one only when the search has nowhere else to go.

use std::cmp::Reverse;

use super::NONE;
use super::prefetch::prefetch;
use graphgames_core::EdgeId;
use graphgames_core::graph::Adjacency;

/// A vertex of greater degree is a hub.
const HUB: usize = 64;

pub(crate) struct Numbering {
    /// Each old vertex's new number, or `NONE` if no root reaches it.
    pub(crate) number: Vec<u32>,
    pub(crate) order: usize,
    /// Every edge but the loops, with its greater end first, and sorted by that end.
    /// Each vertex other than the first of its component is the greater end of some edge.
    pub(crate) ends: Vec<[u32; 2]>,
    pub(crate) original: Vec<EdgeId>,
}

impl Numbering {
    /// Numbers the components of `roots` in turn, each from its root.
    pub(crate) fn new(
        order: usize,
        edges: impl Iterator<Item = ([u32; 2], u32)> + Clone,
        roots: impl IntoIterator<Item = u32>,
    ) -> Self {
        let size = edges.size_hint().1.unwrap_or(0);
        let adjacency = Adjacency::undirected(order, edges);
        let degree = |&vertex: &u32| adjacency.of(vertex).len();
        let mut number = vec![NONE; order];
        let mut queue = Vec::with_capacity(order);
        let (mut ends, mut original) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let (mut roots, mut deferred, mut earlier) = (roots.into_iter(), Vec::new(), Vec::new());
        let mut here = 0;
        while let Some(root) = deferred.pop().or_else(|| roots.next()) {
            if number[root as usize] == NONE {
                number[root as usize] = here;
                queue.push(root);
            }
            while let Some(&vertex) = queue.get(here as usize) {
                queue.get(here as usize + 12).inspect(|&&later| prefetch(adjacency.of(later), 0));
                if let Some(&soon) = queue.get(here as usize + 4) {
                    adjacency.of(soon).iter().for_each(|&(neighbour, _)| prefetch(&number, neighbour));
                }
                let fresh = queue.len();
                for &(neighbour, edge) in adjacency.of(vertex) {
                    match number[neighbour as usize] {
                        NONE => {
                            // Any number past `here` keeps a parallel edge from queueing it again.
                            number[neighbour as usize] = fresh as u32;
                            queue.push(neighbour);
                        }
                        there if there < here => earlier.push((there, edge)),
                        _ => {}
                    }
                }
                queue[fresh..].sort_by_key(degree);
                if degree(&vertex) > HUB {
                    deferred.extend(queue.drain(fresh..).rev().inspect(|&old| number[old as usize] = NONE));
                }
                (fresh as u32..).zip(&queue[fresh..]).for_each(|(new, &old)| number[old as usize] = new);
                earlier.sort_unstable_by_key(|&link| Reverse(link));
                for (there, edge) in earlier.drain(..) {
                    ends.push([here, there]);
                    original.push(EdgeId(edge));
                }
                here += 1;
            }
        }
        Self { number, order: queue.len(), ends, original }
    }
}
