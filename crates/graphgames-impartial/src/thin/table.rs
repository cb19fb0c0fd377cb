//! Filling in the values of every type.

use std::ops::Range;

use super::choice::{Cell, LEFT, Part, RIGHT, Split, Sum};
use super::derive::Type;
use super::grid::{Grid, each_cell};
use super::period::Periods;
use super::{Recurrence, Repeat};
use crate::kernel::lanes::{Kernel, Lanes, Processor};
use graphgames_core::budget::Stop;

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) recurrence: Recurrence,
    pub(super) grids: Vec<Grid>,
    /// For each type, the backward view in which each split finds its right side.
    rights: Vec<Vec<usize>>,
    /// Types with the same arms and cycles. A class needs only earlier classes, and in its own only earlier cells, or
    /// the same cell of an earlier type: a move that costs no link leaves a smaller core.
    classes: Vec<Vec<usize>>,
    /// For each arm of the board, every part of it is known with fewer links than this, and has this much room.
    pub(super) extents: Vec<usize>,
    room: Vec<usize>,
    pub(super) periods: Periods,
    /// Every value has its bits within this mask, and so has every XOR of values.
    mask: u16,
    processor: Processor,
    seen: Vec<bool>,
}

/// The options of a split are the XORs of these two, pair by pair, with a shift.
type Line<'a> = ([&'a [u16]; 2], u16);

/// Whether some pair has this XOR. The inner loop has no branch, so that it vectorises.
#[inline(always)]
fn occurs(value: u16, [left, right]: [&[u16]; 2]) -> bool {
    const CHUNK: usize = 128;
    let hits =
        |left: &[u16], right: &[u16]| left.iter().zip(right).fold(0, |hits, (a, b)| hits | u16::from(a ^ b == value));
    let (Some(last), Some(other)) = (left.last_chunk::<CHUNK>(), right.last_chunk::<CHUNK>()) else {
        return hits(left, right) != 0;
    };
    if hits(last, other) != 0 {
        return true;
    }
    for (left, right) in left.as_chunks::<CHUNK>().0.iter().zip(right.as_chunks::<CHUNK>().0) {
        if hits(left, right) != 0 {
            return true;
        }
    }
    false
}

/// The least value that is neither seen nor in a line.
struct Mex<'a> {
    seen: &'a [bool; 1 << 16],
    lines: &'a [Line<'a>],
    found: &'a mut Option<u16>,
}

impl Kernel for Mex<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        'values: for value in (0..=u16::MAX).filter(|&value| !self.seen[usize::from(value)]) {
            for &(sides, shift) in self.lines {
                if occurs(value ^ shift, sides) {
                    continue 'values;
                }
            }
            *self.found = Some(value);
            return;
        }
    }
}

impl Table {
    pub fn new(recurrence: Recurrence) -> Self {
        let (types, arms) = (&recurrence.types, recurrence.gauges.len());
        let mut grids = Vec::from_iter(types.iter().map(|kind| Grid::new(kind.shape.arms.len())));
        let mut right = |split: &Split| {
            let part = split.sum.parts.get(1).filter(|_| split.is_apart());
            part.and_then(|part| Some(grids[part.kind].backwards(part.arm(RIGHT)?))).unwrap_or_default()
        };
        let rights = types.iter().map(|kind| kind.splits.iter().map(&mut right).collect()).collect();
        let key = |(at, Type { shape, .. }): (usize, &Type)| {
            let origins = Vec::from_iter(shape.arms.iter().map(|arm| arm.origin));
            ((shape.cycles(), origins.len(), origins), shape.core.order, at)
        };
        let mut keys = Vec::from_iter(types.iter().enumerate().map(key));
        keys.sort_unstable();
        let classes = keys.chunk_by(|a, b| a.0 == b.0).map(|class| class.iter().map(|key| key.2).collect()).collect();
        let sums = types.iter().flat_map(|kind| kind.trims.iter().chain(kind.splits.iter().map(|split| &split.sum)));
        let mask = sums.fold(0, |mask, sum| mask | sum.shift);
        let (extents, periods, seen) = (vec![0; arms], Periods::new(arms), vec![false; 1 << 16]);
        let processor = Processor::default();
        Self { recurrence, grids, rights, classes, room: extents.clone(), extents, periods, mask, processor, seen }
    }

    pub fn recurrence(&self) -> &Recurrence {
        &self.recurrence
    }

    /// For each arm, the fewest links that are not in the table.
    pub fn extents(&self) -> &[usize] {
        &self.extents
    }

    /// These numbers, for the arms of a type.
    pub(super) fn spread(&self, kind: usize, numbers: &[usize]) -> Vec<usize> {
        self.recurrence.types[kind].shape.arms.iter().map(|arm| numbers[arm.origin]).collect()
    }

    /// The memory that the table takes with these extents.
    pub(super) fn bytes(&self, extents: &[usize]) -> usize {
        let bytes = |(kind, grid): (usize, &Grid)| {
            self.spread(kind, extents).into_iter().fold(2 * grid.views.len(), usize::saturating_mul)
        };
        self.grids.iter().enumerate().map(bytes).fold(0, usize::saturating_add)
    }

    /// The value of the board, if the table or its periods reach these lengths.
    pub fn value(&self, lengths: &[u64]) -> Option<u16> {
        self.value_of(0, lengths.iter().copied())
    }

    pub(super) fn value_of(&self, kind: usize, lengths: impl Iterator<Item = u64>) -> Option<u16> {
        let (mut cell, view) = (Cell::default(), &self.grids[kind].views[0]);
        for ((at, length), arm) in cell.iter_mut().zip(lengths).zip(&self.recurrence.types[kind].shape.arms) {
            *at = match length < self.extents[arm.origin] as u64 {
                true => length as usize,
                false => self
                    .repeat(arm.origin)
                    .map(|Repeat { period, start }| start + ((length - start as u64) % period as u64) as usize)?,
            };
        }
        Some(view.values[view.place(&cell)])
    }

    /// Each type's values at these lengths, where all have one arm.
    pub fn slice(&self, links: Range<usize>) -> Vec<&[u16]> {
        self.grids.iter().map(|grid| &grid.views[0].values[links.clone()]).collect()
    }

    /// Takes the next values of each type as known, where all have one arm.
    pub fn extend(&mut self, known: &[&[u16]], memory: usize) -> Result<(), Stop> {
        let (start, count) = (self.extents[0], known[0].len());
        self.make_room(0, start + count, usize::MAX, memory)?;
        for (grid, values) in self.grids.iter_mut().zip(known) {
            for (links, &value) in (start..).zip(*values) {
                grid.set(&[links, 0, 0, 0, 0, 0], value);
                self.mask |= value;
            }
        }
        self.extents[0] += count;
        self.periods.is_fresh = false;
        Ok(())
    }

    fn make_room(&mut self, origin: usize, needed: usize, wanted: usize, memory: usize) -> Result<(), Stop> {
        if needed <= self.room[origin] {
            return Ok(());
        }
        let mut room = self.room.clone();
        // A view's old copy lives beside its new one for a moment.
        let fits = [needed + needed / 2 + 16, needed + needed / 16].into_iter().any(|more| {
            // One who asks for a link at a time will ask for more.
            room[origin] = if wanted > needed { more.min(wanted) } else { more };
            self.bytes(&room) <= memory - memory / 4
        });
        fits.then_some(()).ok_or(Stop::Memory)?;
        for kind in 0..self.grids.len() {
            let [extents, old, new] = [&self.extents, &self.room, &room].map(|numbers| self.spread(kind, numbers));
            if old != new {
                self.grids[kind].widen(&extents, &new);
            }
        }
        self.room = room;
        Ok(())
    }

    /// Finds the values with one more link in the parts of one arm, which is to reach `wanted` links.
    pub fn grow(&mut self, origin: usize, wanted: u64, memory: usize) -> Result<(), Stop> {
        let links = self.extents[origin];
        let wanted = usize::try_from(wanted).unwrap_or(usize::MAX).max(links).saturating_add(1);
        self.make_room(origin, links + 1, wanted, memory)?;
        let (classes, mut seen) = (std::mem::take(&mut self.classes), std::mem::take(&mut self.seen));
        let is_done = classes.iter().all(|class| {
            let arms = &self.recurrence.types[class[0]].shape.arms;
            let grown = Vec::from_iter((0..arms.len()).filter(|&arm| arms[arm].origin == origin));
            let mut bounds = Vec::from_iter(arms.iter().map(|arm| 0..self.extents[arm.origin]));
            let Some((&last, others)) = grown.split_last() else { return true };
            others.iter().for_each(|&arm| bounds[arm].end += 1);
            let mut fill = |cell: &Cell| {
                class.iter().all(|&kind| {
                    let value = seen.first_chunk_mut().and_then(|seen| self.mex(kind, *cell, seen));
                    value
                        .inspect(|&value| {
                            self.grids[kind].set(cell, value);
                            self.mask |= value;
                        })
                        .is_some()
                })
            };
            // A cell is new if one of the grown arms has the new length.
            each_cell(&bounds[..last], |outer| {
                let mut bounds = bounds.clone();
                (0..last).for_each(|arm| bounds[arm] = outer[arm]..outer[arm] + 1);
                bounds[last] = if others.iter().any(|&arm| outer[arm] == links) { 0 } else { links }..links + 1;
                each_cell(&bounds, &mut fill)
            })
        });
        (self.classes, self.seen) = (classes, seen);
        is_done.then_some(()).ok_or(Stop::Memory)?;
        self.extents[origin] += 1;
        self.periods.is_fresh = false;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn total(&self, parts: &[Part], shift: u16, cell: &Cell) -> u16 {
        parts.iter().fold(shift, |sum, part| {
            let view = &self.grids[part.kind].views[0];
            sum ^ view.values
                [if let [only] = part.lengths[..] { cell[only.of] - only.cost } else { view.place_of(part, cell) }]
        })
    }

    /// Most values turn up near the ends of the splits. Only the others are looked for all along them.
    fn mex(&self, kind: usize, mut cell: Cell, seen: &mut [bool; 1 << 16]) -> Option<u16> {
        let Type { trims, splits, shortened, .. } = &self.recurrence.types[kind];
        if let Some(Sum { parts, shift }) = shortened.iter().zip(cell).find_map(|(sums, links)| sums.get(links)) {
            return Some(self.total(parts, *shift, &cell));
        }
        let (mut mark, mut lines) = (|value: u16| seen[usize::from(value)] = true, Vec::with_capacity(splits.len()));
        trims.iter().for_each(|Sum { parts, shift }| mark(self.total(parts, *shift, &cell)));
        for (split, &view) in splits.iter().zip(&self.rights[kind]) {
            let (Split { sum: Sum { parts, shift }, least, .. }, links) = (split, cell[split.arm] - split.cost);
            if !split.is_apart() {
                for left in least[0]..=links - least[1] {
                    (cell[LEFT], cell[RIGHT]) = (left, links - left);
                    mark(self.total(parts, *shift, &cell));
                }
                continue;
            }
            (cell[LEFT], cell[RIGHT]) = (least[0], links - least[0]);
            let is_mirrored = parts[0].kind == parts[1].kind && parts[0].lengths.len() == 1 && least[0] == least[1];
            let count = (links + 1 - least[0] - least[1]).div_ceil(1 + usize::from(is_mirrored));
            let [left, right] = [(&parts[0], parts[0].arm(LEFT)?), (&parts[1], view)].map(|(part, view)| {
                let view = &self.grids[part.kind].views[view];
                &view.values[view.place_of(part, &cell)..][..count]
            });
            let (shift, few) = (self.total(&parts[2..], *shift, &cell), count.min(16 + count / 128));
            for first in [0, count - few] {
                left[first..][..few].iter().zip(&right[first..]).for_each(|(a, b)| mark(a ^ b ^ shift));
            }
            lines.push(([left, right], shift));
        }
        let mut found = None;
        self.processor.run(Mex { seen, lines: &lines, found: &mut found });
        seen[..=usize::from(self.mask)].fill(false);
        found
    }
}
