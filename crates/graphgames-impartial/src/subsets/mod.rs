//! A second search, for dense graphs and bushy trees without symmetry. Few of their positions are isomorphic, so keys
//! are not worth making. A position is then a set of the vertices of one graph, the *anchor*, and a step costs a
//! twentieth as much.
//!
//! The main search hands over at any position that it knows to be such a set. So the answers, the threads and the
//! proofs are still its own. A larger dense graph has no anchor, and hands over its positions one by one: `endgame.rs`.

mod anchor;
mod branches;
mod endgame;
mod search;
mod table;

pub(crate) use anchor::{Anchor, Places, SetGame};
pub(crate) use endgame::Endgame;
pub(crate) use search::Pending;
use table::SetTable;

#[derive(Debug)]
pub(crate) struct Subsets {
    pub(crate) anchor: Anchor,
    pub(crate) table: SetTable,
}

impl Subsets {
    /// `None` if the smallest table does not fit in `bytes`.
    pub(crate) fn new(anchor: Anchor, bytes: usize) -> Option<Self> {
        Some(Self { anchor, table: SetTable::new(bytes)? })
    }
}

#[inline]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize % 64)?;
        set &= set - 1;
        Some(lowest)
    })
}
