//! Moves as users name them.

use crate::impartial::Deletion;
use crate::rulesets::fields::NamedMove;
use crate::text::printable;
use crate::{Graph, Move, VertexId};

/// What a player points at to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Edge,
    Vertex,
    Set,
}

impl Notation {
    /// The edge or the vertex that stands for a move, if one does.
    pub(super) fn plain(self, made: &Deletion) -> Option<Move> {
        match *made {
            Deletion::Edge(edge) if self == Self::Edge => Some(Move::Edge(edge)),
            Deletion::Star(vertex) => Some(Move::Vertex(vertex)),
            Deletion::Set(ref set) if set.len() == 1 => Some(Move::Vertex(set[0])),
            _ => None,
        }
    }

    /// For JSON and CSV.
    pub(super) fn field(self, made: &Deletion, graph: &Graph) -> NamedMove {
        match self.plain(made) {
            Some(plain) if self != Self::Set => NamedMove::new(plain, graph),
            _ => NamedMove::of_set(&made.named(graph), graph),
        }
    }

    /// For a person.
    pub(super) fn name(self, made: &Deletion, graph: &Graph) -> String {
        let name = |vertex: VertexId| printable(graph.name(vertex));
        let joined = || made.named(graph).into_iter().map(name).collect::<Vec<_>>().join("+");
        self.plain(made).map_or_else(joined, |plain| plain.name(graph))
    }
}
