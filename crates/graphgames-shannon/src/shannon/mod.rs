//! The Shannon switching game, solved by matroid union (Lehman, 1964).
//!
//! Short secures edges to join two terminals, and Cut deletes edges to part them.
//!
//! ```
//! use graphgames::shannon::{self, Outcome, Position, Side};
//!
//! let board = graphgames::boards::build("lesson")?;
//! let mut position = Position::new(&board, board.find("s")?, board.find("t")?)?;
//! assert_eq!(shannon::solve(&position).outcome(), Outcome::Short);
//!
//! position.play(Side::Cut, "e1".parse()?)?;
//! position.play(Side::Cut, "e2".parse()?)?;
//! assert_eq!(shannon::solve(&position).outcome(), Outcome::Cut);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod explain;
mod many;
mod minor;
mod position;
mod proof;
mod solve;
pub mod strategy;
#[cfg(test)]
mod tests;

pub use position::{EdgeState, Position, PositionError, Side, check_terminals};
pub use proof::{Forests, Trees};
pub use solve::{Outcome, Solution, solve};
