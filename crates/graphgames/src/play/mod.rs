//! One game record for every front end: the move tree, undo, opponents, review, saving and share codes.
//!
//! ```
//! use graphgames::budget::Budget;
//! use graphgames::play::{Record, Setup};
//!
//! let shannon = graphgames::rulesets::find("shannon")?;
//! let mut record = Record::new(Setup::new(shannon, &graphgames::boards::build("lesson")?))?;
//! while let Some(choice) = record.choose(shannon.strongest(), &Budget::default()) {
//!     record.play(choice.chosen)?;
//! }
//! assert_eq!(record.winner().map(|player| shannon.side(player)), Some("Short"));
//! assert_eq!(Record::from_code(&record.to_code())?.line(), record.line());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod notation;
mod record;
mod review;
mod saving;
mod sgf;
mod share;
mod stored;
mod terminals;

pub use record::{Node, Record, Setup};
pub use review::{Mistake, Review};
pub use saving::SaveError;
pub use sgf::is_sgf;
pub use share::is_code;
pub use stored::MoveNumber;

/// An impossible set-up or move, or a saved game that cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlayError(pub(crate) String);
