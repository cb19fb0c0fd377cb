//! Impartial games in which a move deletes vertices, and the one engine that solves them all.
//!
//! A game is a [`Rule`]. [`rulesets::register`](crate::rulesets::register) checks it and hands it the engine: values,
//! misère play, threads, budgets, checkpoints, opponents, pictures and saved games.
//!
//! ```
//! use graphgames::budget::Budget;
//! use graphgames::impartial::{Moves, Piece, Rule, RuleError};
//! use graphgames::rulesets::{self, Options, Solver, Start};
//!
//! struct Pruning;
//!
//! impl Rule for Pruning {
//!     fn id(&self) -> &str {
//!         "pruning"
//!     }
//!
//!     fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
//!         piece.vertices().filter(|&vertex| piece.degree(vertex) == 1).try_for_each(|leaf| moves.add([leaf]))
//!     }
//! }
//!
//! let mut solver = Solver::new(rulesets::register(Pruning)?);
//! let board = graphgames::boards::build("spider:2,3,4")?;
//! let answer = solver.solve(&board, &Start::default(), &Options::default(), &Budget::default())?;
//! assert_eq!(answer.outcome(), "first");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod checkpoint;
pub(crate) mod cluster;
mod engine;
mod explain;
pub(crate) mod games;
mod kernel;
mod knowledge;
mod parallel;
mod position;
pub(crate) mod proof;
mod rule;
mod search;
mod shortcuts;
pub(crate) mod solution;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod thin;
mod tuned;
mod vetting;

// The table takes its words from here, so that `tests/loom.rs` can compile it with loom's instead.
use std::sync::atomic::AtomicU64;

pub(crate) use engine::Engine;
pub(crate) use games::AnyRule;
pub(crate) use position::{Deletion, Position};
pub(crate) use rule::Cause;
pub use rule::{Moves, Piece, Rule, RuleError, Shortcut};
pub(crate) use vetting::vet;
