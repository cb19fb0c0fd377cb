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

pub use graphgames_impartial::{Moves, Piece, Rule, RuleError, Shortcut};
