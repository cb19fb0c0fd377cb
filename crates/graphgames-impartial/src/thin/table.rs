//! Filling in the values of every type, and Guy and Smith's test for a period.

use super::Recurrence;
use super::derive::{Split, Type};
use graphgames_core::budget::Stop;

/// Every type repeats with this period from `start` links on, for ever.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub period: usize,
    pub start: usize,
}

/// One type's values. They are kept backwards too, so that a split reads both its sides forwards.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub(super) values: Vec<u16>,
    /// Filled from its end.
    backwards: Vec<u16>,
}

impl Column {
    fn push(&mut self, value: u16) {
        if self.backwards.len() == self.values.len() {
            self.backwards.splice(..0, vec![0; self.values.len() + 1]);
        }
        self.values.push(value);
        let place = self.backwards.len() - self.values.len();
        self.backwards[place] = value;
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) recurrence: Recurrence,
    pub(super) columns: Vec<Column>,
    /// The types by the size of their ends, since a move that costs no link leaves a smaller end.
    order: Vec<usize>,
    /// Every value has its bits within this mask, and so has every XOR of values.
    mask: u16,
    seen: Vec<bool>,
}

/// Whether some pair has this XOR. The inner loop has no branch, so that it vectorises.
fn occurs(value: u16, [left, right]: [&[u16]; 2]) -> bool {
    let mut chunks = left.chunks(256).zip(right.chunks(256));
    chunks.any(|(left, right)| left.iter().zip(right).fold(0u16, |hits, (a, b)| hits | u16::from(a ^ b == value)) != 0)
}

/// The values of the two sides of a split, pair by pair.
pub(super) fn sides<'a>(columns: &'a [Column], split: &Split, links: usize) -> [&'a [u16]; 2] {
    let Split { cost, fragments, least, .. } = *split;
    let (count, [left, right]) =
        ((links + 1).saturating_sub(cost + least[0] + least[1]), fragments.map(|at| &columns[at]));
    let (end, is_mirrored) = (right.backwards.len() - least[1], fragments[0] == fragments[1] && least[0] == least[1]);
    let needed = if is_mirrored { count.div_ceil(2) } else { count };
    [&left.values[least[0]..][..needed], &right.backwards[end - count..][..needed]]
}

impl Table {
    pub fn new(recurrence: Recurrence) -> Self {
        let types = &recurrence.types;
        let mut order: Vec<_> = (0..types.len()).collect();
        order.sort_by_key(|&at| types[at].ends.as_ref().map(|[left, right]| left.order + right.order));
        let shifts = types.iter().flat_map(|kind| {
            kind.trims.iter().map(|trim| trim.shift).chain(kind.splits.iter().map(|split| split.shift))
        });
        let (mask, columns) = (shifts.fold(0, |mask, shift| mask | shift), vec![Column::default(); types.len()]);
        let initial: Vec<_> = types.iter().map(|kind| kind.initial.clone()).collect();
        let mut table = Self { recurrence, columns, order, mask, seen: vec![false; 1 << 16] };
        table.extend(&initial);
        table
    }

    pub fn recurrence(&self) -> &Recurrence {
        &self.recurrence
    }

    /// The values of the family itself, by their number of links.
    pub fn values(&self) -> &[u16] {
        &self.columns[0].values
    }

    /// Each type's values at these lengths.
    pub fn slice(&self, links: std::ops::Range<usize>) -> Vec<&[u16]> {
        self.columns.iter().map(|column| &column.values[links.clone()]).collect()
    }

    /// Takes the next values of each type as known.
    pub fn extend(&mut self, known: &[Vec<u16>]) {
        for (column, values) in self.columns.iter_mut().zip(known) {
            values.iter().for_each(|&value| column.push(value));
            self.mask = values.iter().fold(self.mask, |mask, value| mask | value);
        }
    }

    /// Finds the values with one more link.
    pub fn grow(&mut self, memory: usize) -> Result<(), Stop> {
        let links = self.values().len();
        // Two copies of two bytes, each with as much room again.
        if links.saturating_mul(8 * self.columns.len()) > memory {
            return Err(Stop::Memory);
        }
        for place in 0..self.order.len() {
            let at = self.order[place];
            let Some(value) = self.mex(at, links) else {
                self.columns.iter_mut().for_each(|column| column.values.truncate(links));
                return Err(Stop::Memory);
            };
            self.columns[at].push(value);
            self.mask |= value;
        }
        Ok(())
    }

    /// Most values turn up among a few of the splits. Only the others are looked for in all of them.
    fn mex(&mut self, at: usize, links: usize) -> Option<u16> {
        let (Type { trims, splits, .. }, columns) = (&self.recurrence.types[at], &self.columns);
        let seen: &mut [bool; 1 << 16] = self.seen.as_mut_slice().try_into().ok()?;
        let mut mark = |value: u16| seen[usize::from(value)] = true;
        trims.iter().for_each(|trim| mark(columns[trim.fragment].values[links - trim.cost] ^ trim.shift));
        for split in splits {
            let [left, right] = sides(columns, split, links);
            let few = left.len().min(32 + left.len() / 128);
            for first in [0, left.len() - few] {
                left[first..][..few].iter().zip(&right[first..]).for_each(|(a, b)| mark(a ^ b ^ split.shift));
            }
        }
        let is_option =
            |value: u16| splits.iter().any(|split| occurs(value ^ split.shift, sides(columns, split, links)));
        let mex = (0..=u16::MAX).find(|&value| !seen[usize::from(value)] && !is_option(value));
        seen[..=usize::from(self.mask)].fill(false);
        mex
    }

    /// The least period that the values so far prove.
    ///
    /// No move costs more links than a sample has. So past the bound below, every split has a side that can lose or
    /// gain a period and keep its value (Guy and Smith, 1956).
    pub fn repeat(&self) -> Option<Repeat> {
        let (terms, sample) = (self.values().len(), self.recurrence.sample);
        (1..=terms.saturating_sub(3 * sample) / 2).find_map(|period| {
            let latest = (terms - sample) / 2 - period;
            let start = |Column { values, .. }: &Column| {
                let start = (0..terms - period).rfind(|&at| values[at] != values[at + period]).map_or(0, |at| at + 1);
                (start <= latest).then_some(start)
            };
            let start = self.columns.iter().try_fold(0, |most, column| Some(start(column)?.max(most)))?;
            Some(Repeat { period, start })
        })
    }
}
