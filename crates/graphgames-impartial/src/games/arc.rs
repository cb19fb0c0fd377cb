//! Arc Kayles: a move deletes both ends of an edge.

use std::collections::HashSet;

use super::SHAPE_ALONE;
use crate::board::Board;
use crate::kernel::compact::Compact;
use crate::kernel::lanes::{Lanes, Row};
use crate::kernel::moves::{Lot, MoveList};
use crate::kernel::stencil::Stencil;
use crate::shortcuts::paths;
use crate::subsets::SetGame;
use crate::tuned::Tuned;
use crate::{Deletion, Moves, Piece, Position, Rule, RuleError, Shortcut};
use graphgames_core::budget::Meter;
use graphgames_core::{EdgeId, VertexId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ArcKayles;

impl Rule for ArcKayles {
    fn id(&self) -> &str {
        "arc-kayles"
    }

    fn about(&self) -> &str {
        "A move takes an edge and removes both its ends; on a grid, it lays a domino."
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        piece.edges().try_for_each(|ends| moves.add(ends))
    }

    #[inline(always)]
    fn allows(&self, shortcut: Shortcut) -> Option<&str> {
        Some(match shortcut {
            Shortcut::Leaves => "a vertex goes only with a neighbour, and that neighbour's leaf offers the same move",
            Shortcut::Pairing => "no vertex is next to its image, so an edge and its image share no end",
            Shortcut::Twins | Shortcut::Paths | Shortcut::Heaps => SHAPE_ALONE,
        })
    }
}

impl Tuned for ArcKayles {
    const STAR_TWO: usize = 4;
    const LOOKS_AHEAD: bool = true;
    const SET_GAME: Option<SetGame> = Some(SetGame::Arc);

    #[inline(always)]
    fn uses(self, shortcut: Shortcut) -> bool {
        self.allows(shortcut).is_some()
    }

    fn components(self, position: &Position, _: &Meter) -> Result<Vec<Vec<VertexId>>, RuleError> {
        Ok(position.components(2))
    }

    /// Parallel edges are one move, which goes by the first of them.
    fn legal_moves(self, position: &Position, _: &Meter) -> Result<Vec<Deletion>, RuleError> {
        let mut seen: HashSet<_, foldhash::fast::RandomState> = HashSet::default();
        let fresh = |&(_, [a, b]): &(EdgeId, [VertexId; 2])| seen.insert([a.min(b), a.max(b)]);
        Ok(position.live_edges().filter(fresh).map(|(edge, _)| Deletion::Edge(edge)).collect())
    }

    fn moves_on(self, board: &Board, _: &Compact, _: &Meter) -> Result<impl Iterator<Item = Deletion>, RuleError> {
        Ok(board.edges().map(Deletion::Edge))
    }

    #[inline]
    fn list(self, graph: &Compact, moves: &mut MoveList, _: &Meter) -> Result<(), RuleError> {
        graph.edges(moves.only_ends());
        Ok(())
    }

    #[inline(always)]
    fn delete<V: Lanes, const WIDE: bool>(self, _: Stencil<WIDE>, lot: &Lot, alive: &mut [Row], _: &mut [Row]) {
        let (a, b, all) = (V::load(&lot.ends[0]), V::load(&lot.ends[1]), V::splat(u16::MAX));
        for (v, alive) in alive.iter_mut().enumerate().skip(1) {
            *alive = a.equals(V::splat(v as u16)).or(b.equals(V::splat(v as u16))).xor(all).row();
        }
    }

    fn path_value(self, shorter: &[u16], _: &Meter) -> Result<u16, RuleError> {
        Ok(paths::mex(paths::splits(shorter, 2)))
    }

    #[inline]
    fn effort(self, order: u16, degrees: u16, leaves: u16) -> u16 {
        8 * order + 3 * degrees.min(8192) - 3 * leaves.min(order)
    }
}
