//! Packing edges into two forests: the count matroid in which k vertices hold at most 2k - 2 edges.
//!
//! The Shannon solver and the network reports both rest on it. It works on plain numbered vertices and edges, and knows
//! nothing of terminals, players or names.

pub(crate) mod arborescences;
pub(crate) mod basis;
pub(crate) mod numbering;
pub(crate) mod pebbles;
mod prefetch;
mod push_relabel;
pub(crate) mod tight_sets;

/// No vertex, or no edge.
pub(crate) const NONE: u32 = u32::MAX;
