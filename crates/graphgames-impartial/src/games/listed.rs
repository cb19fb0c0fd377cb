//! Any rule on the tuned engine: it lists its moves, and the kernel deletes them.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::board::Board;
use crate::kernel::compact::{Compact, MAX_ORDER};
use crate::kernel::lanes::{LANES, Lanes, Row};
use crate::kernel::moves::{Lot, MoveList};
use crate::kernel::stencil::Stencil;
use crate::rule::{Cause, MOST_MOVES};
use crate::shortcuts::paths;
use crate::tuned::Tuned;
use crate::{Deletion, Moves, Piece, Position, Rule, RuleError, Shortcut};
use graphgames_core::VertexId;
use graphgames_core::budget::Meter;

pub struct Listed {
    rule: Box<dyn Rule>,
    id: String,
    is_built_in: bool,
    /// In the order of [`Shortcut::ALL`].
    shortcuts: [bool; Shortcut::ALL.len()],
}

// A rule promises to keep nothing between calls, so a panic leaves nothing half done.
impl RefUnwindSafe for Listed {}
impl UnwindSafe for Listed {}

impl fmt::Debug for Listed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.id)
    }
}

impl Listed {
    /// A user's rule comes with a fingerprint of its moves on small graphs.
    pub(crate) fn new(rule: Box<dyn Rule>, fingerprint: Option<u64>) -> Self {
        let id = fingerprint.map_or_else(|| rule.id().into(), |bits| format!("{}#{bits:016x}", rule.id()));
        let shortcuts = Shortcut::ALL.map(|shortcut| rule.allows(shortcut).is_some());
        Self { rule, id, is_built_in: fingerprint.is_none(), shortcuts }
    }

    pub(crate) fn rule(&self) -> &dyn Rule {
        &*self.rule
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    fn list_up_to(&self, most: usize, graph: &Compact, moves: &mut MoveList, meter: &Meter) -> Result<(), RuleError> {
        moves.clear();
        for piece in Piece::all(graph) {
            // A user's code may be slow enough for one call to count.
            if !self.is_built_in {
                meter.check()?;
            }
            self.rule.moves(&piece, &mut Moves::new(moves, piece, most, meter))?;
        }
        Ok(())
    }
}

fn load(board: &mut Board, component: &[VertexId], graph: &mut Compact, meter: &Meter) -> Result<(), RuleError> {
    if component.len() > MAX_ORDER {
        return Err(RuleError(Cause::TooLarge(component.len())));
    }
    Ok(board.load(&component[..1], graph, meter)?)
}

impl Tuned for &Listed {
    #[inline]
    fn uses(self, shortcut: Shortcut) -> bool {
        self.shortcuts[shortcut as usize]
    }

    fn components(self, position: &Position, meter: &Meter) -> Result<Vec<Vec<VertexId>>, RuleError> {
        let (mut board, mut graph, mut moves) = (Board::new(position), Compact::default(), MoveList::default());
        let mut components = Vec::new();
        for component in position.components(1) {
            load(&mut board, &component, &mut graph, meter)?;
            match self.list_up_to(0, &graph, &mut moves, meter) {
                Err(RuleError(Cause::TooManyMoves)) => components.push(component),
                listed => listed?,
            }
        }
        Ok(components)
    }

    fn legal_moves(self, position: &Position, meter: &Meter) -> Result<Vec<Deletion>, RuleError> {
        let (mut board, mut graph, mut moves) = (Board::new(position), Compact::default(), Vec::new());
        for component in position.components(1) {
            load(&mut board, &component, &mut graph, meter)?;
            moves.extend(self.moves_on(&board, &graph, meter)?);
            if moves.len() > MOST_MOVES {
                return Err(RuleError(Cause::TooManyMoves));
            }
        }
        moves.sort_unstable();
        Ok(moves)
    }

    fn moves_on(
        self,
        board: &Board,
        graph: &Compact,
        meter: &Meter,
    ) -> Result<impl Iterator<Item = Deletion>, RuleError> {
        let mut listed = MoveList::default();
        self.list(graph, &mut listed, meter)?;
        let named = |set: &[u16]| {
            let mut set: Box<[_]> = set.iter().map(|&number| board.vertex(number)).collect();
            set.sort_unstable();
            Deletion::Set(set)
        };
        let mut moves: Vec<_> = listed.iter().map(named).collect();
        moves.sort_unstable();
        moves.dedup();
        Ok(moves.into_iter())
    }

    fn list(self, graph: &Compact, moves: &mut MoveList, meter: &Meter) -> Result<(), RuleError> {
        self.list_up_to(MOST_MOVES, graph, moves, meter)
    }

    #[inline(always)]
    fn delete<V: Lanes, const WIDE: bool>(self, _: Stencil<WIDE>, lot: &Lot, alive: &mut [Row], _: &mut [Row]) {
        alive[1..].fill(V::splat(u16::MAX).row());
        for (lane, set) in lot.sets().enumerate() {
            set.iter().for_each(|&vertex| alive[usize::from(vertex)].0[lane % LANES] = 0);
        }
    }

    fn path_value(self, shorter: &[u16], meter: &Meter) -> Result<u16, RuleError> {
        let (order, mut moves) = (shorter.len() as u16, MoveList::default());
        meter.check()?;
        self.list(&Compact::path(order), &mut moves, meter)?;
        let value = |set: &[u16]| {
            let gaps = [0].iter().chain(set).zip(set.iter().copied().chain([order + 1]));
            gaps.fold(0, |value, (before, after)| value ^ shorter[usize::from(after - before - 1)])
        };
        Ok(paths::mex(moves.iter().map(value)))
    }

    #[inline]
    fn effort(self, order: u16, degrees: u16, leaves: u16) -> u16 {
        8 * order + 3 * degrees.min(8192) - 3 * leaves.min(order)
    }
}
