//! A rule as the search takes it. The search is compiled for each implementation, so none costs it a branch.

use super::board::Board;
use super::kernel::batch::Delete;
use super::kernel::compact::Compact;
use super::kernel::lanes::{Lanes, Row};
use super::kernel::moves::{Lot, MoveList};
use super::kernel::stencil::Stencil;
use super::shortcuts::leaves;
use super::subsets::SetGame;
use super::{Deletion, Position, RuleError, Shortcut};
use graphgames_core::VertexId;
use graphgames_core::budget::Meter;

/// [`Listed`](super::games::Listed) implements this for any [`Rule`](super::Rule). A game may do better by itself.
pub(crate) trait Tuned: Copy + Send + Sync {
    /// The first bit of every key. It parts the two games that may share a table.
    const KEY_BIT: u64 = 0;
    /// The order of a path that is `*2` in every misère sum, to stand in for any such component; or 0. Its first
    /// move leaves `*1`, and its second `*0`.
    const STAR_TWO: usize = 0;
    /// Whether it pays to order moves by their own options, in normal play.
    const LOOKS_AHEAD: bool = false;
    /// Whether the moves that cut a graph in two go before the others, wherever they are, in normal play.
    const CUTS_FIRST: bool = false;
    /// Which game it is on vertex sets, if it can be searched so.
    const SET_GAME: Option<SetGame> = None;

    fn uses(self, shortcut: Shortcut) -> bool;

    /// The components that hold a move, as [`Position::components`] gives them.
    fn components(self, position: &Position, meter: &Meter) -> Result<Vec<Vec<VertexId>>, RuleError>;

    /// Every move of a position, ascending.
    fn legal_moves(self, position: &Position, meter: &Meter) -> Result<Vec<Deletion>, RuleError>;

    /// The moves in what `board` has loaded into `graph`.
    fn moves_on(
        self,
        board: &Board,
        graph: &Compact,
        meter: &Meter,
    ) -> Result<impl Iterator<Item = Deletion>, RuleError>;

    /// Replaces `moves` with those of a graph that numbers its components one after another.
    fn list(self, graph: &Compact, moves: &mut MoveList, meter: &Meter) -> Result<(), RuleError>;

    /// Sets each vertex's row of `alive` to all ones, but to 0 in the lanes whose moves delete it.
    fn delete<V: Lanes, const WIDE: bool>(self, graph: Stencil<WIDE>, lot: &Lot, alive: &mut [Row], spare: &mut [Row]);

    /// The value of the next path in normal play, given those of the `shorter` from the empty one on.
    fn path_value(self, shorter: &[u16], meter: &Meter) -> Result<u16, RuleError>;

    /// About 16 log2 of the cost of solving a component, given the sum of its degrees. It is above 0.
    fn effort(self, order: u16, degrees: u16, leaves: u16) -> u16;
}

impl<R: Tuned> Delete for R {
    #[inline(always)]
    fn apply<V: Lanes, const WIDE: bool>(
        self,
        graph: Stencil<WIDE>,
        lot: &Lot,
        alive: &mut [Row],
        [first, second]: [&mut [Row]; 2],
    ) {
        self.delete::<V, WIDE>(graph, lot, alive, second);
        if self.uses(Shortcut::Leaves) {
            leaves::reduce::<V, WIDE>(graph, alive, first, second);
        }
    }
}
