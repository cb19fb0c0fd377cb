//! The pairs that the first player wins: those in one *rigid component* of the quotient.
//!
//! A rigid component is a maximal set of k vertices with 2k - 3 edges, one short of tight. Each edge lies in exactly
//! one, and two of them share at most a vertex. With three pebbles held on an edge, its component is the set of
//! vertices that cannot get a fourth (Jacobs and Hendrickson, 1997).
//!
//! A finished component's edges are taken out. That leaves the other components as they are and frees pebbles, so the
//! searches shorten as the work goes on. The first edges are picked at random, which spreads those pebbles evenly and
//! removes a large component before many searches have had to cross it.

use super::quotient::Quotient;
use crate::sparsity::NONE;
use crate::sparsity::pebbles::{Pebbles, Search};
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::graph::Adjacency;
use graphgames_core::random::Random;

/// One edge in this many is picked at random, before the rest are taken in their cache-friendly order.
const SAMPLE: usize = 8;

struct Finder {
    pebbles: Pebbles,
    adjacency: Adjacency,
    /// By edge: whether its component has been found.
    done: Vec<bool>,
    /// By vertex: the edge whose component it last joined.
    joined: Vec<u32>,
    members: Vec<u32>,
}

/// Calls `visit` with the vertices of each rigid component.
pub(super) fn components(quotient: &Quotient, meter: &Meter, mut visit: impl FnMut(&[u32])) -> Result<(), Stop> {
    let Quotient { order, ends, .. } = quotient;
    let mut finder = Finder {
        pebbles: quotient.pebbles(),
        adjacency: Adjacency::undirected(*order, ends.iter().copied().zip(0..)),
        done: vec![false; ends.len()],
        joined: vec![NONE; *order],
        members: Vec::new(),
    };
    let mut random = Random::new(0);
    let sample = (0..ends.len() / SAMPLE).map(|_| random.below(ends.len()));
    for (step, edge) in sample.chain(0..ends.len()).enumerate() {
        if step % 64 == 0 {
            meter.check()?;
        }
        if !finder.done[edge] {
            finder.grow(edge as u32, ends[edge]);
            finder.take_out();
            visit(&finder.members);
        }
    }
    Ok(())
}

impl Finder {
    fn grow(&mut self, edge: u32, [a, b]: [u32; 2]) {
        let Self { pebbles, adjacency, done, joined, members } = self;
        let spanned = pebbles.spans([a, b]);
        assert!(!spanned, "the quotient has no tight set");
        (joined[a as usize], joined[b as usize]) = (edge, edge);
        members.clear();
        members.extend([a, b]);
        // A component has no cut vertex, so whatever is missing of it touches two members. One member therefore needs
        // no scan. That is the one of greatest degree, kept in front, lest a hub be scanned once for each of its edges.
        let mut next = 1;
        while next < members.len() {
            if adjacency.of(members[next]).len() > adjacency.of(members[0]).len() {
                members.swap(0, next);
            }
            for &(neighbour, link) in adjacency.of(members[next]) {
                let inside = |vertex: u32| joined[vertex as usize] == edge;
                if done[link as usize] || inside(neighbour) || pebbles.pebbles(neighbour) > 0 {
                    continue;
                }
                if pebbles.fetch_avoiding(neighbour, inside, usize::MAX) == Search::Exhausted {
                    pebbles.searched().iter().for_each(|&member| joined[member as usize] = edge);
                    members.extend(pebbles.searched());
                }
            }
            next += 1;
        }
    }

    /// With three pebbles inside, no edge points out of the component: its edges are those in its members' slots.
    fn take_out(&mut self) {
        for (member, slot) in self.members.iter().flat_map(|&member| [(member, 0), (member, 1)]) {
            if self.pebbles.edge(member, slot).is_some() {
                self.done[self.pebbles.take(member, slot).edge as usize] = true;
            }
        }
    }
}
