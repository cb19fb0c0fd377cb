//! Impartial games in which a move deletes vertices, and the one engine that solves them all.

mod board;
mod checkpoint;
mod cluster;
mod engine;
mod family;
mod games;
mod kernel;
mod knowledge;
mod parallel;
mod position;
mod proof;
mod rule;
mod search;
mod shortcuts;
mod solution;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
pub mod thin;
mod tuned;
mod vetting;

// The table takes its words from here, so that `tests/loom.rs` can compile it with loom's instead.
use std::sync::atomic::AtomicU64;

use engine::Engine;
pub use family::{named, octal, of_user, rule_of};
pub use games::AnyRule;
use position::{Deletion, Position};
pub use rule::{Moves, Piece, Rule, RuleError, Shortcut};
