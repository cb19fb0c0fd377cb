//! Guy and Smith's test for a period along an arm, and growing a table no further than its periods need.

use serde::Serialize;

use super::Table;
use super::grid::each_cell;
use graphgames_core::budget::Stop;

/// Every type repeats with this period along each part of an arm, from `start` links on.
///
/// That holds for ever, while each other arm is within the table or repeats too.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Repeat {
    pub period: usize,
    pub start: usize,
}

/// What the last look found.
#[derive(Clone, Debug)]
pub(super) struct Periods {
    repeats: Vec<Option<Repeat>>,
    /// The extent at which each arm last had none. More of the other arms cannot give it one.
    failed_at: Vec<usize>,
    /// Whether the table has not grown since.
    pub(super) is_fresh: bool,
    /// The cells at which to look again.
    next_look: usize,
}

impl Periods {
    pub(super) fn new(arms: usize) -> Self {
        Self { repeats: vec![None; arms], failed_at: vec![0; arms], is_fresh: true, next_look: 0 }
    }
}

impl Table {
    /// As of the last [`look`](Self::look), if the table has not grown since.
    pub fn repeat(&self, arm: usize) -> Option<Repeat> {
        self.periods.repeats[arm].filter(|_| self.periods.is_fresh)
    }

    fn cells(&self) -> usize {
        self.extents.iter().fold(1, |cells, &extent| cells.saturating_mul(extent))
    }

    /// Takes a step towards these lengths. Returns whether the table or its periods have reached them.
    pub fn advance(&mut self, wanted: &[u64], memory: usize) -> Result<bool, Stop> {
        let is_short = |table: &Self, arm: usize| table.extents[arm] as u64 <= wanted[arm];
        let next = |table: &Self| {
            let open = (0..wanted.len()).filter(|&arm| is_short(table, arm) && table.periods.repeats[arm].is_none());
            open.min_by_key(|&arm| table.extents[arm])
        };
        let rests_on_periods = || next(self).is_none() && (0..wanted.len()).any(|arm| is_short(self, arm));
        if self.cells() >= self.periods.next_look || rests_on_periods() {
            self.look();
        }
        next(self).map_or(Ok(true), |arm| self.grow(arm, wanted[arm], memory).map(|()| false))
    }

    /// Looks for a period along each arm.
    pub fn look(&mut self) {
        for arm in (0..self.extents.len()).filter(|_| !self.periods.is_fresh).collect::<Vec<_>>() {
            if self.periods.failed_at[arm] != self.extents[arm] {
                self.periods.repeats[arm] = self.least_repeat(arm);
                self.periods.failed_at[arm] = if self.periods.repeats[arm].is_none() { self.extents[arm] } else { 0 };
            }
        }
        self.periods.is_fresh = true;
        self.periods.next_look = self.cells().saturating_add(self.cells() / 16);
    }

    /// No move costs more links than a sample has. So past the bound below, every split has a side that can lose or
    /// gain a period and keep its value (Guy and Smith, 1956).
    fn least_repeat(&self, origin: usize) -> Option<Repeat> {
        let (terms, sample) = (self.extents[origin], self.recurrence.sample(origin));
        // More values can only multiply a period and delay its start.
        let earlier = self.periods.repeats[origin].unwrap_or(Repeat { period: 1, start: 0 });
        let longest = if self.cells() == 0 { 0 } else { terms.saturating_sub(3 * sample) / 2 };
        (earlier.period..=longest).step_by(earlier.period).find_map(|period| {
            let (latest, mut start) =
                ((terms - sample) / 2 - period, if period == earlier.period { earlier.start } else { 0 });
            for (kind, shape) in self.recurrence.shapes().enumerate() {
                for arm in (0..shape.arms.len()).filter(|&arm| shape.arms[arm].origin == origin) {
                    let mut bounds = Vec::from_iter(shape.arms.iter().map(|arm| 0..self.extents[arm.origin]));
                    let view = &self.grids[kind].views[arm];
                    bounds[arm] = 0..1;
                    let is_early = each_cell(&bounds, |cell| {
                        let line = &view.values[view.place(cell)..][..terms];
                        if line[start..terms - period] != line[start + period..] {
                            start =
                                (0..terms - period).rfind(|&at| line[at] != line[at + period]).map_or(0, |at| at + 1);
                        }
                        start <= latest
                    });
                    is_early.then_some(())?;
                }
            }
            Some(Repeat { period, start })
        })
    }
}
