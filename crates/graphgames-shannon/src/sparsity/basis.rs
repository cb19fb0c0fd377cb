//! A largest set of edges that two forests can hold.
//!
//! The plain pebble game is exact but slow on boards with no slack, such as Bridg-It, where each late edge searches
//! most of the graph. So it runs twice, around a bulk step:
//!
//! 1. With short searches only. That places most edges and contracts the small circuits.
//! 2. Push-relabel finds slots for the rest all at once, ignoring the third pebble. Edges that break the count are
//!    then taken out again, which restores the game's invariant.
//! 3. With full searches, for the few edges left.

use super::pebbles::{Loose, Pebbles};
use super::{arborescences, push_relabel};

/// How many vertices a short search may visit.
pub(crate) const SHORT_REACH: usize = 256;

/// How many they may visit for each edge, on average. On an expander they seldom succeed, and are cut short.
const SHORT_WORK: usize = 6;

pub(crate) fn basis(order: usize, ends: &[[u32; 2]]) -> Pebbles {
    basis_with(order, ends, None, SHORT_REACH)
}

/// With a `goal`, it may stop once the edges placed span that pair, and is then a basis of those alone.
pub(crate) fn basis_with(order: usize, ends: &[[u32; 2]], goal: Option<[u32; 2]>, reach: usize) -> Pebbles {
    let mut pebbles = Pebbles::new(order);
    let mut waiting = Vec::new();
    // A look may search all that is placed, so they come ever more seldom, and end early.
    let (mut next_look, last_look) = (reach.saturating_mul(16), (ends.len() / 16).max(SHORT_REACH));
    for (place, &pair) in ends.iter().enumerate() {
        if place == next_look && place <= last_look {
            if goal.is_some_and(|pair| pebbles.gain(pair) == 0) {
                return pebbles;
            }
            next_look = 2 * place + 1;
        }
        ends.get(place + 8).inspect(|ahead| pebbles.prefetch(ahead[1]));
        let allowed = if pebbles.work() <= SHORT_WORK * (place + 16 * SHORT_REACH) { reach } else { reach.min(1) };
        let edge = Loose { ends: pair, edge: place as u32 };
        if !pebbles.offer(edge, allowed) {
            waiting.push(edge);
        }
    }
    // The bulk step costs many passes over the graph, and a full search at most one.
    if waiting.len() > reach / 8 {
        waiting = push_relabel::place(&mut pebbles, waiting);
        arborescences::repair(&mut pebbles, &mut waiting);
    }
    for edge in waiting {
        pebbles.offer(edge, usize::MAX);
    }
    pebbles
}
