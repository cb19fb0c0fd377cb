//! A link that could be built.

use graphgames_core::VertexId;

/// Costs up to this add up to a finite sum, however many there are.
const MOST: f64 = 1e100;

/// A pair in the one order under which it is looked up.
pub(super) fn unordered<T: Copy + Ord>([a, b]: [T; 2]) -> [T; 2] {
    [a.min(b), a.max(b)]
}

/// A new link between two sites, with its cost or length if that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub(super) ends: [VertexId; 2],
    pub(super) cost: Option<f64>,
}

/// A candidate that makes no sense.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The cost is negative, not a number, or too large to add up.
    #[error("a cost must be a number from 0 to 1e100")]
    Cost,
}

impl Link {
    /// A candidate that may be built once. List it twice to allow two parallel links.
    pub fn new(a: VertexId, b: VertexId, cost: f64) -> Result<Self, LinkError> {
        // `abs` turns -0 into 0, which sorts and prints as it should.
        (0.0..=MOST).contains(&cost).then_some(Self { ends: [a, b], cost: Some(cost.abs()) }).ok_or(LinkError::Cost)
    }

    /// The sites that it joins.
    pub fn ends(&self) -> [VertexId; 2] {
        self.ends
    }

    /// A candidate's cost. For a link that [`reinforce`](super::reinforce()) chose freely, its length if both ends have
    /// coordinates: kilometres along a great circle, or the coordinates' own unit.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// What is minimised. A link of unknown length counts as one.
    pub(super) fn weight(&self) -> f64 {
        self.cost.unwrap_or(1.0)
    }
}
