//! Odd vertex deletion, which is the model of a new rule.

use super::SHAPE_ALONE;
use crate::{Moves, Piece, Rule, RuleError, Shortcut};

pub(crate) struct OddDeletion;

impl Rule for OddDeletion {
    fn id(&self) -> &str {
        "odd-deletion"
    }

    fn about(&self) -> &str {
        "A move removes a vertex that has an odd number of neighbours."
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        piece.vertices().filter(|&vertex| piece.degree(vertex) % 2 == 1).try_for_each(|vertex| moves.add([vertex]))
    }

    fn allows(&self, shortcut: Shortcut) -> Option<&str> {
        match shortcut {
            Shortcut::Leaves => None,
            Shortcut::Pairing => Some("no vertex is next to its image, so the image keeps its odd degree"),
            Shortcut::Twins | Shortcut::Paths | Shortcut::Heaps => Some(SHAPE_ALONE),
        }
    }
}
