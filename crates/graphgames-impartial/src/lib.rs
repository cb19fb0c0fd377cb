//! Impartial games in which a move deletes vertices, and the one engine that solves them all.

mod board;
mod checkpoint;
pub mod cluster;
mod engine;
mod explain;
pub mod games;
mod kernel;
mod knowledge;
mod parallel;
mod position;
pub mod proof;
mod rule;
mod search;
mod shortcuts;
pub mod solution;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
pub mod thin;
mod tuned;
mod vetting;

// The table takes its words from here, so that `tests/loom.rs` can compile it with loom's instead.
use std::sync::atomic::AtomicU64;

pub use engine::Engine;
pub use games::AnyRule;
pub use position::{Deletion, Position};
pub use rule::{Moves, Piece, Rule, RuleError, Shortcut};
pub use vetting::vet;
