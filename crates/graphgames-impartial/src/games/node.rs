//! Node Kayles: a move deletes a vertex and its neighbours.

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
use graphgames_core::VertexId;
use graphgames_core::budget::Meter;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeKayles;

impl Rule for NodeKayles {
    fn id(&self) -> &str {
        "node-kayles"
    }

    fn about(&self) -> &str {
        "A move takes a vertex and removes it with all its neighbours."
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        piece.vertices().try_for_each(|vertex| moves.add(piece.neighbours(vertex).chain([vertex])))
    }

    #[inline(always)]
    fn allows(&self, shortcut: Shortcut) -> Option<&str> {
        match shortcut {
            Shortcut::Leaves => None,
            Shortcut::Pairing => Some("no vertex is next to its image, so the image outlives a move at the vertex"),
            Shortcut::Twins | Shortcut::Paths | Shortcut::Heaps => Some(SHAPE_ALONE),
        }
    }
}

impl Tuned for NodeKayles {
    const KEY_BIT: u64 = 1;
    const CUTS_FIRST: bool = true;
    const STAR_TWO: usize = 3;
    const SET_GAME: Option<SetGame> = Some(SetGame::Node);

    #[inline(always)]
    fn uses(self, shortcut: Shortcut) -> bool {
        self.allows(shortcut).is_some()
    }

    fn components(self, position: &Position, _: &Meter) -> Result<Vec<Vec<VertexId>>, RuleError> {
        Ok(position.components(1))
    }

    fn legal_moves(self, position: &Position, _: &Meter) -> Result<Vec<Deletion>, RuleError> {
        Ok(position.survivors().map(Deletion::Star).collect())
    }

    fn moves_on(self, board: &Board, _: &Compact, _: &Meter) -> Result<impl Iterator<Item = Deletion>, RuleError> {
        Ok(board.vertices().iter().copied().map(Deletion::Star))
    }

    #[inline]
    fn list(self, graph: &Compact, moves: &mut MoveList, _: &Meter) -> Result<(), RuleError> {
        moves.clear();
        moves.ends.extend((1..=graph.order() as u16).map(|vertex| [vertex, 0]));
        Ok(())
    }

    #[inline(always)]
    fn delete<V: Lanes, const WIDE: bool>(
        self,
        graph: Stencil<WIDE>,
        lot: &Lot,
        alive: &mut [Row],
        played: &mut [Row],
    ) {
        let (centres, all) = (V::load(&lot.ends[0]), V::splat(u16::MAX));
        for (v, played) in played.iter_mut().enumerate().skip(1) {
            *played = centres.equals(V::splat(v as u16)).row();
        }
        for v in 1..graph.end() {
            alive[v] = graph.max::<V>(played, v).or(V::load(&played[v])).xor(all).row();
        }
    }

    /// A move takes three vertices, or at an end as many of two as there are.
    fn path_value(self, shorter: &[u16], _: &Meter) -> Result<u16, RuleError> {
        let at_end = shorter.get(shorter.len().saturating_sub(2)).copied();
        Ok(paths::mex(paths::splits(shorter, 3).chain(at_end)))
    }

    #[inline]
    fn effort(self, order: u16, _: u16, leaves: u16) -> u16 {
        12 * order - 2 * leaves.min(order)
    }
}
