//! Sets of cells. No reasoning.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cells<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Cells<W> {
    pub(super) const NONE: Self = Self([0; W]);

    pub(super) fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; W];
        cells.into_iter().for_each(|cell| words[cell / 64] |= 1 << (cell % 64));
        Self(words)
    }

    pub(super) fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    pub(super) fn within(self, other: Self) -> bool {
        self - other == Self::NONE
    }

    pub(super) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (place, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(64 * place + bit)
        })
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|place| join(self.0[place], other.0[place])))
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
