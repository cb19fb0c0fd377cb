//! Literal game trees: the rules, a memo table and nothing else. They take exponential time.
//!
//! Vertices and edges are counted from 0, and an edge is a pair of vertices.

mod impartial;
mod kept;
mod positional;
mod shannon;

pub use impartial::{ImpartialTree, arc_kayles_by_rounds};
pub use kept::verify_and_keep;
pub use positional::PositionalTree;
pub use shannon::ShannonTree;

/// The members of a set held as bits.
fn members(set: u64) -> impl Iterator<Item = usize> {
    (set.trailing_zeros() as usize..64 - set.leading_zeros() as usize).filter(move |bit| set >> bit & 1 == 1)
}
