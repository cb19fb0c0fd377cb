//! How each opponent chooses a move. Every function here expects a game that is still on.

pub mod analog;
pub mod minimax;
mod pace;
pub mod paths;
pub mod perfect;
mod plan;
pub mod referee;
pub mod simple;

use graphgames_core::EdgeId;

/// A move, and why.
#[derive(Clone, Debug)]
pub struct Pick {
    pub edge: EdgeId,
    pub reason: String,
}

impl Pick {
    fn new(edge: EdgeId, reason: impl Into<String>) -> Self {
        Self { edge, reason: reason.into() }
    }
}
