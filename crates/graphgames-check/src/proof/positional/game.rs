//! The winning sets of a game, and what can be seen of them at once.

use super::cells::Cells;
use crate::rejection::{Rejection, ensure};

pub(super) const MAKER: usize = 0;
pub(super) const BREAKER: usize = 1;

pub(super) struct Game<const W: usize> {
    /// Those that can be claimed.
    pub(super) cells: Cells<W>,
    pub(super) goal: Goal<W>,
}

pub(super) enum Goal<const W: usize> {
    Sets(Vec<Cells<W>>),
    /// For each side, the neighbours in the graph where it must join the terminals. Breaker may have no such graph.
    Paths {
        terminals: [usize; 2],
        around: [Vec<Cells<W>>; 2],
    },
}

/// All that a walk from `from` reaches, if every vertex inside it is one of `through`.
pub(super) fn reach<const W: usize>(around: &[Cells<W>], from: Cells<W>, through: Cells<W>) -> Cells<W> {
    let (mut reached, mut fresh) = (from, from);
    while fresh != Cells::NONE {
        let beside = fresh.members().fold(Cells::NONE, |all, cell| all | around[cell]);
        (fresh, reached) = ((beside - reached) & through, reached | beside);
    }
    reached
}

impl<const W: usize> Game<W> {
    /// Whether a side that owns these cells has won.
    pub(super) fn has_won(&self, side: usize, owned: Cells<W>) -> bool {
        match &self.goal {
            _ if side == BREAKER => !self.has_won(MAKER, self.cells - owned),
            Goal::Sets(sets) => sets.iter().any(|set| set.within(owned)),
            Goal::Paths { terminals: [s, t], around } => reach(&around[MAKER], Cells::of([*s]), owned).has(*t),
        }
    }

    /// The listed sets that hold none of Breaker's cells.
    pub(super) fn open_sets(&self, breaker: Cells<W>) -> Result<impl Iterator<Item = Cells<W>> + Clone, Rejection> {
        let Goal::Sets(sets) = &self.goal else { return Err(Rejection::because("this game's sets are not listed")) };
        Ok(sets.iter().copied().filter(move |set| !set.meets(breaker)))
    }

    /// Checks that `dead` makes no difference to who wins, where `side` has `owned`, the cells `free` may go to either
    /// side, and the opponent has the rest.
    pub(super) fn check_dead(
        &self,
        side: usize,
        owned: Cells<W>,
        free: Cells<W>,
        dead: Cells<W>,
    ) -> Result<(), Rejection> {
        let rest = self.cells - owned - free - dead;
        let [maker, breaker] = if side == MAKER { [owned - dead, rest] } else { [rest, owned - dead] };
        let is_dead = if let Goal::Paths { terminals, around: [around, _] } = &self.goal {
            // A path through the cell can go straight from the one before it to the one after.
            let ends = Cells::of(*terminals);
            let near = |cell| reach(around, Cells::of([cell]), maker | ends) & (free | ends);
            let neighbours = dead.members().next().map_or(Cells::NONE, near) - dead;
            dead.count() == 1 && neighbours.members().all(|cell| neighbours.within(near(cell)))
        } else {
            // Whenever Maker completes a set with such a cell, she completes one without.
            let open = self.open_sets(breaker)?;
            let is_needless = |set: Cells<W>| open.clone().any(|other| !other.meets(dead) && other.within(set | maker));
            open.clone().filter(|set| set.meets(dead)).all(is_needless)
        };
        ensure!(is_dead, "its cells are not dead");
        Ok(())
    }

    /// Whether Maker needs more than so many further cells, none of them Breaker's.
    pub(super) fn is_far(&self, maker: Cells<W>, breaker: Cells<W>, moves: usize) -> bool {
        match &self.goal {
            Goal::Sets(sets) => sets.iter().all(|&set| set.meets(breaker) || (set - maker).count() > moves),
            Goal::Paths { terminals: [s, t], around: [around, _] } => {
                let step = |seen: Cells<W>| reach(around, (seen & (self.cells - breaker)) | Cells::of([*s]), maker);
                !(0..=moves.min(around.len())).fold(Cells::NONE, |seen, _| step(seen)).has(*t)
            }
        }
    }
}
