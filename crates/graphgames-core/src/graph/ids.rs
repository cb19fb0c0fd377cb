//! Typed vertex and edge ids.

use std::fmt;
use std::str::FromStr;

use crate::text::quoted;

/// A vertex of one graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexId(pub u32);

impl VertexId {
    /// The vertex's place in [`Graph::vertices`](super::Graph::vertices), from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An edge of one graph. It is shown as `e7`, parsed from `7`, `e7` or `E7`, and serialised as `7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(pub u32);

impl EdgeId {
    /// The edge's place in [`Graph::edges`](super::Graph::edges), from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The number that people use, from 1.
    #[inline]
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for EdgeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "e{}", self.number())
    }
}

impl serde::Serialize for EdgeId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0 + 1)
    }
}

/// Text that is not an edge number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not an edge number; edges are numbered from 1 and written like 7 or e7", quoted(.0))]
pub struct ParseEdgeError(String);

impl FromStr for EdgeId {
    type Err = ParseEdgeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let digits = text.strip_prefix(['e', 'E']).unwrap_or(text);
        match digits.parse::<u32>() {
            Ok(number @ 1..) if !digits.starts_with('+') => Ok(Self(number - 1)),
            _ => Err(ParseEdgeError(text.into())),
        }
    }
}
