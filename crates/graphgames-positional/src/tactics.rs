//! Wins that a person can see at a glance. Each is checked against the winning sets themselves.

use crate::bits::{Bits, Cell};
use crate::board::{Assessment, BREAKER, Board, MAKER, Owned, Scratch, State, Step};

/// The most cells among which every pairing is tried.
const MOST_CELLS: usize = 12;

/// Why a side wins though the other moves first.
pub(crate) enum Tactic {
    Won,
    /// Each of two cells wins at once.
    DoubleThreat([Cell; 2]),
    /// Any cells that hold one of each pair have won.
    Pairing(Vec<[Cell; 2]>),
}

struct Seer<'a, const W: usize> {
    board: &'a dyn Board<W>,
    side: usize,
}

impl<const W: usize> Seer<'_, W> {
    fn wins(&self, owned: Bits<W>) -> bool {
        if self.side == MAKER { self.board.wins(owned) } else { !self.board.wins(self.board.cells() - owned) }
    }

    fn always_wins(&self, owned: Bits<W>, pairs: &[[Cell; 2]]) -> bool {
        let Some((pair, rest)) = pairs.split_first() else { return self.wins(owned) };
        self.wins(owned) || pair.iter().all(|&cell| self.always_wins(owned.with(cell), rest))
    }

    /// Pairs off some of `left`. It stops early where even having all of those would not do.
    fn extend(&self, owned: Bits<W>, left: Bits<W>, pairs: &mut Vec<[Cell; 2]>) -> bool {
        if self.always_wins(owned, pairs) {
            return true;
        }
        let Some(cell) = left.first().filter(|_| self.always_wins(owned | left, pairs)) else { return false };
        let left = left.without(cell);
        let mut with = |other| {
            pairs.push([cell, other]);
            self.extend(owned, left.without(other), pairs) || pairs.pop().is_none()
        };
        left.iter().any(&mut with) || self.extend(owned, left, pairs)
    }
}

/// The side is known to win inside `carrier`.
pub(crate) fn find<const W: usize>(
    board: &dyn Board<W>,
    owned: Owned<W>,
    side: usize,
    carrier: Bits<W>,
    scratch: &mut Scratch<W>,
) -> Option<Tactic> {
    let (seer, free, mut pairs) = (Seer { board, side }, board.free(owned), Vec::new());
    if seer.wins(owned[side]) {
        return Some(Tactic::Won);
    }
    let mut threats = free.iter().filter(|&cell| seer.wins(owned[side].with(cell)));
    if let (Some(one), Some(other)) = (threats.next(), threats.next()) {
        return Some(Tactic::DoubleThreat([one, other]));
    }
    // The pairings that the search finds among listed sets, which its proofs give too.
    if side == BREAKER
        && let Assessment::Decided(BREAKER, threat) = board.assess(State { owned, mover: MAKER }, scratch)
        && let Step::Pairing(_, pairs) = &scratch.steps[threat.step as usize]
    {
        return Some(Tactic::Pairing(pairs.clone()));
    }
    let near = Some(free).filter(|free| free.len() <= MOST_CELLS).unwrap_or(carrier & free);
    (near.len() <= MOST_CELLS && seer.extend(owned[side], near, &mut pairs)).then_some(Tactic::Pairing(pairs))
}
