//! Noticing the end of a game without looking at the whole board after every move.

use super::paths::shortest_path;
use crate::shannon::{EdgeState, Position, Side};
use graphgames_core::EdgeId;
use graphgames_core::union_find::UnionFind;

#[derive(Clone, Debug)]
pub struct Referee {
    secured: UnionFind,
    /// A path that is still open. Cut cannot win without deleting one of its edges.
    witness: Vec<EdgeId>,
    winner: Option<Side>,
}

impl Referee {
    pub fn new(position: &Position) -> Self {
        let secured = position.contract(position.edges(EdgeState::Secured));
        Self { secured, witness: shortest_path(position).unwrap_or_default(), winner: position.winner() }
    }

    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Takes note of the move that led to `position`.
    pub fn follow(&mut self, position: &Position, edge: EdgeId) {
        if position.has_many_terminals() {
            self.winner = position.winner();
        } else if position.state(edge) == EdgeState::Secured {
            let ([a, b], [s, t]) = (position.graph().ends(edge), position.terminals());
            self.secured.union(a.0, b.0);
            self.winner = self.secured.same(s.0, t.0).then_some(Side::Short);
        } else if self.witness.contains(&edge) {
            self.witness = shortest_path(position).unwrap_or_default();
            self.winner = self.witness.is_empty().then_some(Side::Cut);
        }
    }
}
