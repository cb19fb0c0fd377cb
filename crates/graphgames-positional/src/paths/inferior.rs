//! Dead, captured and dominated cells (Björnsson, Hayward, Johanson and van Rijswijck, 2007).
//!
//! In the minor, Breaker's cells are gone and the neighbours of each of Maker's groups are all joined. A cell whose
//! neighbours are all joined is on no minimal path, so it is dead. Another cell kills it if Breaker's taking that leaves
//! the rest joined, or if Maker's taking that joins them all.

use super::Web;
use crate::bits::{Bits, Cell};
use crate::board::{BREAKER, Dominated, Fill, MAKER, Owned};

pub(super) struct Minor<'a, const W: usize> {
    /// For each free cell and terminal, itself and those that it is joined to. Cells that have gone may linger.
    around: &'a mut [Bits<W>],
    free: Bits<W>,
    ends: Bits<W>,
}

impl<'a, const W: usize> Minor<'a, W> {
    pub(super) fn new(web: &Web<W>, owned: Owned<W>, free: Bits<W>, rows: &'a mut Vec<Bits<W>>) -> Self {
        rows.clear();
        rows.extend((0..).zip(&web.around).map(|(cell, around)| around.with(cell)));
        let mut minor = Self { around: rows, free, ends: web.ends() };
        let all = owned[MAKER] | minor.ends;
        let mut left = all;
        while let Some(cell) = left.first() {
            let [group, beside] = web.group(Bits::one(cell), all);
            minor.join(beside | group);
            left -= group;
        }
        minor
    }

    fn near(&self, cell: Cell) -> Bits<W> {
        self.around[usize::from(cell)] & (self.free | self.ends)
    }

    pub(super) fn degree(&self, cell: Cell) -> usize {
        self.near(cell).len()
    }

    fn join(&mut self, cells: Bits<W>) {
        (cells & (self.free | self.ends)).iter().for_each(|cell| self.around[usize::from(cell)] |= cells);
    }

    fn is_clique(&self, cells: Bits<W>) -> bool {
        cells.iter().all(|cell| cells.is_within(self.around[usize::from(cell)]))
    }

    /// The cells among `others` that kill a cell, if Maker takes them and if Breaker does. `None` if it is dead.
    fn killers(&self, cell: Cell, others: Bits<W>) -> Option<Owned<W>> {
        let near = self.near(cell);
        let (mut joining, mut parted) = (near, None);
        for other in near.iter() {
            let around = self.around[usize::from(other)];
            joining &= around;
            parted = parted.or_else(|| (near - around).first().map(|far| [other, far]));
        }
        let parting = parted?.into_iter().filter(|&other| others.has(other) && self.is_clique(near.without(other)));
        Some([joining & others, parting.collect()])
    }

    pub(super) fn dominate(&self, cell: Cell, others: Bits<W>) -> Option<Dominated> {
        let killers = self.killers(cell, others)?;
        [MAKER, BREAKER].into_iter().find_map(|side| Some(Dominated { cell, by: killers[side].first()?, side }))
    }

    pub(super) fn fill(&mut self, owned: &mut Owned<W>, fills: &mut Vec<Fill<W>>) {
        let mut unseen = self.free;
        while let Some(cell) = (unseen & self.free).first() {
            unseen = unseen.without(cell);
            let partner = |killers: Owned<W>, side: usize| {
                let is_mutual =
                    |&other: &Cell| self.killers(other, Bits::one(cell)).is_some_and(|back| !back[side].is_empty());
                Some((side, [cell, killers[side].iter().find(is_mutual)?]))
            };
            let (fill, side, cells) = match self.killers(cell, self.free.without(cell)) {
                None => (Fill::Dead(Bits::one(cell)), BREAKER, Bits::one(cell)),
                Some(killers) => match partner(killers, MAKER).or_else(|| partner(killers, BREAKER)) {
                    Some((side, pair)) => (Fill::Captured(side, pair), side, Bits::from_iter(pair)),
                    None => continue,
                },
            };
            let near = cells.iter().fold(Bits::NONE, |all, cell| all | self.near(cell));
            fills.push(fill);
            (owned[side], self.free, unseen) = (owned[side] | cells, self.free - cells, unseen | near);
            if side == MAKER {
                self.join(near);
                // The neighbours of a terminal are joined through it.
                (near & self.ends).iter().for_each(|end| self.join(self.near(end)));
                unseen = self.free;
            }
        }
    }
}
