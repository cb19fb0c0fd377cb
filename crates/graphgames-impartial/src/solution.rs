//! The engine's answer.

use super::games::with_tuned;
use super::kernel::compact::MAX_ORDER;
use super::rule::Cause;
use super::thin::Outline;
use super::tuned::Tuned;
use super::{AnyRule, Deletion, Position, RuleError};
use graphgames_core::VertexId;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::text::grouped;
pub(crate) use graphgames_model::SolveError;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    /// The player to move.
    First,
    /// The other player.
    Second,
}

/// A connected part of a position, which is played independently of the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Component {
    /// Its vertices, ascending.
    pub vertices: Vec<VertexId>,
    /// Its Grundy value, if that was found. Misère play finds none for a component that is not alone.
    pub grundy: Option<u32>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
}

/// What a search proved. Unless it was stopped, that is all it was asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    pub outcome: Option<Outcome>,
    pub grundy: Option<u32>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
    pub winning_moves: Vec<Deletion>,
    pub move_values: Vec<(Deletion, u32)>,
    /// Those that hold a move, in order of their first vertex.
    pub components: Vec<Component>,
    pub positions: u64,
    pub stopped: Option<Stop>,
    /// Why the checkpoint could not be saved at the end, or why a cluster broke off the search.
    pub unsaved: Option<SolveError>,
    /// The components that were looked up in tables, and not searched.
    pub tabled: Vec<Outline>,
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
            order => Err(SolveError::TooLarge(match [order, MAX_ORDER].map(grouped) {
                [order, most] if misere => {
                    format!("{order} vertices are in play, and the limit for misère play is {most}")
                }
                [order, most] => format!("a component has {order} vertices, and the limit is {most}"),
            })),
        }
    }
}

impl From<RuleError> for SolveError {
    fn from(error: RuleError) -> Self {
        if error.is_own() { Self::Rule(error.to_string()) } else { Self::TooLarge(error.to_string()) }
    }
}
