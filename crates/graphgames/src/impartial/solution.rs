//! The engine's answer.

use std::path::PathBuf;

use super::games::with_tuned;
use super::kernel::compact::MAX_ORDER;
use super::rule::Cause;
use super::tuned::Tuned;
use super::{AnyRule, Deletion, Position, RuleError};
use crate::VertexId;
use crate::budget::{Meter, Stop};
use crate::text::{grouped, printable};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The player to move.
    First,
    /// The other player.
    Second,
}

/// A connected part of a position, which is played independently of the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Component {
    /// Its vertices, ascending.
    pub vertices: Vec<VertexId>,
    /// Its Grundy value, if that was found. Misère play finds none for a component that is not alone.
    pub grundy: Option<u32>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
}

/// What a search proved. [`kayles::Solution`](crate::kayles::Solution) documents the fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) grundy: Option<u32>,
    pub(crate) at_least: u32,
    pub(crate) winning_moves: Vec<Deletion>,
    pub(crate) move_values: Vec<(Deletion, u32)>,
    pub(crate) components: Vec<Component>,
    pub(crate) positions: u64,
    pub(crate) stopped: Option<Stop>,
    pub(crate) unsaved: Option<SolveError>,
}

impl Solution {
    /// The components of a position, with nothing proved. If even finding them is stopped, there are none.
    pub(crate) fn blank(rule: &AnyRule, position: &Position, meter: &Meter) -> Result<Self, SolveError> {
        let components = match with_tuned!(rule, rule => rule.components(position, meter)) {
            Err(RuleError(Cause::Stopped(stop))) => return Ok(Self { stopped: Some(stop), ..Self::default() }),
            components => components?.into_iter(),
        };
        let components = components.map(|vertices| Component { vertices, grundy: None, at_least: 0 }).collect();
        Ok(Self { components, ..Self::default() })
    }

    /// The most vertices that are searched at once, if that is within the limit.
    pub(crate) fn order(&self, misere: bool) -> Result<usize, SolveError> {
        let orders = self.components.iter().map(|component| component.vertices.len());
        match if misere { orders.sum() } else { orders.max().unwrap_or(0) } {
            order @ ..=MAX_ORDER => Ok(order),
            order if misere => Err(SolveError::TooLargeForMisere(order)),
            order => Err(SolveError::TooLarge(order)),
        }
    }
}

/// A position that the solver cannot take on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A component has this many vertices.
    #[error("a component has {} vertices, and the limit is {}", grouped(.0), grouped(MAX_ORDER))]
    TooLarge(usize),
    /// The components have this many vertices in all, and misère play cannot take them apart.
    #[error("{} vertices are in play, and the limit for misère play is {}", grouped(.0), grouped(MAX_ORDER))]
    TooLargeForMisere(usize),
    /// A checkpoint was refused, or could not be written.
    #[error("{}: {cause}", printable(&.path.to_string_lossy()))]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// The machines that were to share the work failed, for this reason.
    #[error("the cluster failed: {0}")]
    #[doc(hidden)]
    Cluster(String),
    /// A rule could not list the moves of a position. Neither kind of Kayles ever fails so.
    #[error(transparent)]
    #[doc(hidden)]
    Rule(#[from] RuleError),
}
