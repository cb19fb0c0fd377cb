//! Sets of cells, in `W` words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

pub(crate) type Cell = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const W: usize>(pub(crate) [u64; W]);

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const W: usize> Bits<W> {
    pub(crate) const NONE: Self = Self([0; W]);

    #[inline]
    pub(crate) fn one(cell: Cell) -> Self {
        Self::NONE.with(cell)
    }

    #[inline]
    pub(crate) fn with(mut self, cell: Cell) -> Self {
        self.0[usize::from(cell / 64) % W] |= 1 << (cell % 64);
        self
    }

    #[inline]
    pub(crate) fn without(self, cell: Cell) -> Self {
        self - Self::one(cell)
    }

    #[inline]
    pub(crate) fn has(self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64) % W] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Cell> {
        let place = self.0.iter().position(|&word| word != 0)?;
        Some(64 * place as Cell + self.0[place].trailing_zeros() as Cell)
    }

    /// Ascending.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            let word = &mut self.0[usize::from(cell / 64) % W];
            *word &= *word - 1;
            Some(cell)
        })
    }

    pub(crate) fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|place| words[place]))
    }
}

impl<const W: usize> FromIterator<Cell> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, Self::with)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $trait for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|place| {
                    let ($a, $b) = (self.0[place], other.0[place]);
                    $word
                }))
            }
        }

        impl<const W: usize> $assign_trait for Bits<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
