//! A move of any game on a graph.

use serde::{Serialize, Serializer};

use super::{EdgeId, Graph, VertexId};
use crate::text::printable;

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// In a game played on edges. In Arc Kayles parallel edges are one move, which lists give as the first of them.
    Edge(EdgeId),
    /// In a game played on vertices. Where a move is a set of several, this holds a handle instead, which is no vertex
    /// of the graph. Only its [`Record`](crate::play::Record) can [name](crate::play::Record::name_move) it.
    Vertex(VertexId),
}

impl Move {
    /// The move for a person: an edge with its ends, or a vertex's name.
    pub fn name(self, graph: &Graph) -> String {
        match self {
            Self::Edge(edge) => graph.edge_name(edge),
            Self::Vertex(vertex) => printable(vertex_name(vertex, graph)).into(),
        }
    }

    /// An edge's ends, ascending, or the vertex. There are none if the graph lacks it.
    pub(crate) fn vertices(self, graph: &Graph) -> Vec<VertexId> {
        match self {
            Self::Edge(edge) => {
                let ends = graph.edge_at(edge.index()).map(|edge| graph.ends(edge));
                ends.into_iter().flat_map(|[a, b]| [a.min(b), a.max(b)]).collect()
            }
            Self::Vertex(vertex) => graph.vertex_at(vertex.index()).into_iter().collect(),
        }
    }

    /// The move as JSON has it: an edge's number, or a vertex's name.
    pub fn on(self, graph: &Graph) -> impl Serialize {
        On(self, graph)
    }
}

fn vertex_name(vertex: VertexId, graph: &Graph) -> &str {
    graph.vertex_at(vertex.index()).map_or("several vertices", |vertex| graph.name(vertex))
}

struct On<'a>(Move, &'a Graph);

impl Serialize for On<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Move::Edge(edge) => edge.serialize(serializer),
            Move::Vertex(vertex) => vertex_name(vertex, self.1).serialize(serializer),
        }
    }
}
