//! A move of any game on a graph.

use super::{EdgeId, Graph, VertexId};
use crate::text::printable;

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// In a game played on edges. In Arc Kayles parallel edges are one move, which lists give as the first of them.
    Edge(EdgeId),
    /// In a game played on vertices.
    Vertex(VertexId),
    /// In a game played on sets of vertices, such as an octal game. Lists give them ascending.
    Set(Box<[VertexId]>),
}

/// Which of the forms of [`Move`] a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// [`Move::Edge`].
    Edge,
    /// [`Move::Vertex`].
    Vertex,
    /// [`Move::Set`].
    Set,
}

impl MoveKind {
    /// The refusal of a move of another form.
    pub fn expected(self) -> &'static str {
        match self {
            Self::Edge => "a move is an edge in this game",
            Self::Vertex => "a move is one vertex in this game",
            Self::Set => "a move is a set of vertices in this game",
        }
    }
}

impl Move {
    /// The move for a person: an edge with its ends, a vertex's name, or several names joined by `+`.
    pub fn name(&self, graph: &Graph) -> String {
        match self {
            &Self::Edge(edge) => graph.edge_name(edge),
            _ => Vec::from_iter(self.vertices(graph).into_iter().map(|vertex| printable(graph.name(vertex)))).join("+"),
        }
    }

    /// An edge's ends, ascending, the vertex, or the set. Whatever the graph lacks is left out.
    pub fn vertices(&self, graph: &Graph) -> Vec<VertexId> {
        let known =
            |vertices: &[VertexId]| vertices.iter().filter_map(|vertex| graph.vertex_at(vertex.index())).collect();
        match self {
            Self::Edge(edge) => {
                let ends = graph.edge_at(edge.index()).map(|edge| graph.ends(edge));
                ends.into_iter().flat_map(|[a, b]| [a.min(b), a.max(b)]).collect()
            }
            &Self::Vertex(vertex) => known(&[vertex]),
            Self::Set(set) => known(set),
        }
    }
}
