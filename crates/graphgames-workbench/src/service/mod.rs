//! Typed requests and their replies, which the command, the page and Python share.
//!
//! A front end turns its input into a request and words the reply. Whatever decides an answer is decided here: the
//! defaults, what is refused, how a budget is shared, and which rows count. Nothing here needs threads or SQLite.

pub mod batch;
mod plan;
pub mod reinforce;
pub mod survey;

pub use plan::Plan;

/// A request that is wrong in itself, so that no work was done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRequest(String);
