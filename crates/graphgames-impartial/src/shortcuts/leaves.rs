//! Leaf reductions, and why they hold in Arc Kayles.
//!
//! A move at `v` removes `v` and strands its other leaves, so which leaf it takes cannot matter. One leaf per vertex
//! is enough.
//!
//! If every neighbour of a non-leaf `w` carries a leaf, then `w` only ever goes together with such a neighbour, whose
//! leaf offers the same move with `w` left in place. By induction `w` makes no difference, and it is deleted.
//!
//! Isolated vertices allow no move and go too. All three leave the game tree as it is, so they hold in misère play.
//! Only carriers lose neighbours, so one round finds everything.

use crate::kernel::lanes::{Lanes, Row};
use crate::kernel::stencil::Stencil;

/// Clears the needless vertices from `alive`. The other rows are scratch space.
#[inline(always)]
pub(crate) fn reduce<V: Lanes, const WIDE: bool>(
    graph: Stencil<WIDE>,
    alive: &mut [Row],
    leaves: &mut [Row],
    kept: &mut [Row],
) {
    let (none, all) = (V::splat(0), V::splat(u16::MAX));
    for v in 1..graph.end() {
        // A live neighbour counts as -1.
        leaves[v] = graph.sum::<V>(alive, v).equals(all).and(V::load(&alive[v])).and(V::splat(v as u16)).row();
    }
    for v in 1..graph.end() {
        // The leaf that `v` keeps, or all ones if it has none and so keeps every neighbour.
        let leaf = graph.max::<V>(leaves, v);
        kept[v] = leaf.or(leaf.equals(none)).and(V::load(&alive[v])).row();
    }
    for (v, alive) in alive.iter_mut().enumerate().skip(1) {
        let wanted = graph.max::<V>(kept, v);
        *alive = wanted.equals(all).or(wanted.equals(V::splat(v as u16))).and(V::load(alive)).row();
    }
}
