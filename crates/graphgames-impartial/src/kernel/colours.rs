//! Colour refinement (Weisfeiler and Leman): a number for each vertex that depends only on its place in its component.
//!
//! Colours give isomorphic components one hash, and nearly always one key. No answer depends on them: a poor colouring
//! only stores a graph twice. A change here is a new key scheme for checkpoints.

use super::lanes::{Lanes, Row};
use super::stencil::Stencil;

/// Components with more vertices than this are also coloured by distance, which sees down long corridors.
pub(crate) const NEAR: usize = 40;

#[inline(always)]
fn stir<V: Lanes>(colour: V) -> V {
    let colour = colour.mul(V::splat(0x9E3B));
    colour.xor(colour.high())
}

/// Refines `colours`, using `spare` as scratch space. Afterwards exactly the dead vertices have the colour 0.
#[inline(always)]
pub(crate) fn refine<V: Lanes, const WIDE: bool>(
    graph: Stencil<WIDE>,
    alive: &[Row],
    colours: &mut [Row],
    spare: &mut [Row],
) {
    for _ in 0..2 {
        round::<V, WIDE>(graph, alive, colours, spare);
        round::<V, WIDE>(graph, alive, spare, colours);
    }
}

#[inline(always)]
fn round<V: Lanes, const WIDE: bool>(graph: Stencil<WIDE>, alive: &[Row], old: &[Row], new: &mut [Row]) {
    for v in 1..graph.end() {
        let colour = stir(V::load(&old[v]).mul(V::splat(0x6D2B)).add(graph.sum(old, v)));
        new[v] = colour.max(V::splat(1)).and(V::load(&alive[v])).row();
    }
}

/// The first colour.
#[inline(always)]
pub(crate) fn of_degree<V: Lanes>(degree: V) -> V {
    stir(stir(degree))
}

/// Mixes in the distance to the nearest source, for the vertices `within`. `nearness` starts as all ones at sources.
#[inline(always)]
pub(crate) fn add_distance<V: Lanes, const WIDE: bool>(
    graph: Stencil<WIDE>,
    within: &[Row],
    nearness: &mut [Row],
    colours: &mut [Row],
) {
    spread::<V, WIDE>(graph, within, nearness, 1);
    for v in 1..graph.end() {
        let colour = V::load(&colours[v]);
        let change = stir(stir(colour.add(V::load(&nearness[v])))).and(V::load(&within[v]));
        colours[v] = colour.add(change).row();
    }
}

/// Raises each live vertex to its greatest neighbour less `loss`, until nothing changes.
///
/// Sweeps alternate in direction. Vertices are numbered breadth first, so a few are enough.
#[inline(always)]
pub(crate) fn spread<V: Lanes, const WIDE: bool>(graph: Stencil<WIDE>, alive: &[Row], rows: &mut [Row], loss: u16) {
    macro_rules! sweep {
        ($vertices:expr) => {
            let mut changed = V::splat(0);
            for v in $vertices {
                let (old, mut offer) = (V::load(&rows[v]), graph.max::<V>(rows, v));
                if loss > 0 {
                    offer = offer.saturating_sub(V::splat(loss));
                }
                let new = old.max(offer.and(V::load(&alive[v])));
                (rows[v], changed) = (new.row(), changed.or(old.xor(new)));
            }
            if changed.occupied() == 0 {
                return;
            }
        };
    }
    loop {
        sweep!(1..graph.end());
        sweep!((1..graph.end()).rev());
    }
}
