//! Which games equal a nim heap in every misère sum, by Conway's rules (On Numbers and Games, chapter 12):
//!
//! - `*h + *1 = *(h ^ 1)`. So `*1` shifts the value of anything by XOR 1, and `*3` is `*2` with that shift.
//! - A game is `*m` if `m` is the least heap missing from its options and each other option has the option `*m`.
//!   For `m = 0` it must also be a win for the mover, for which an option `*1` is enough, as is no option at all.

use std::collections::HashMap;

use crate::table::Hash;

/// A game: which heap it equals, if any, and the set of heaps among its options.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Class {
    pub(crate) heap: Option<u8>,
    options: u8,
}

/// Small components with their keys.
pub(crate) type Classes = HashMap<Hash, ([u64; 2], Class), foldhash::fast::FixedState>;

impl Class {
    pub(crate) fn heap(size: u8) -> Self {
        Self { heap: Some(size), options: (1 << size) - 1 }
    }

    pub(crate) fn has_option(self, size: u8) -> bool {
        self.options >> size & 1 == 1
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let sum = |a: u8, b: u8| (a < 2 || b < 2).then_some(a ^ b);
        if let Some(size) = self.heap.zip(other.heap).and_then(|(a, b)| sum(a, b)) {
            return Self::heap(size);
        }
        let after = |moved: Self, rest: Self| {
            let sizes = (0..4).filter(|&size| moved.has_option(size)).filter_map(|size| sum(size, rest.heap?));
            sizes.fold(0, |set, size| set | 1 << size)
        };
        Self { heap: None, options: after(self, other) | after(other, self) }
    }

    /// The game with these options.
    pub(crate) fn with_options(options: &[Self]) -> Self {
        let heaps = options.iter().filter_map(|option| option.heap).fold(0u8, |set, size| set | 1 << size);
        let least = heaps.trailing_ones() as u8;
        let reverses = options.iter().all(|option| option.heap.is_some() || option.has_option(least));
        if least < 4 && reverses && (heaps & 3 != 0 || options.is_empty()) {
            Self::heap(least)
        } else {
            Self { heap: None, options: heaps }
        }
    }
}
