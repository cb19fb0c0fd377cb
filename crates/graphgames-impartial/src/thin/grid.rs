//! One type's values, in a copy for each direction in which they are read, so that every line is a slice.

use super::MOST_ARMS;
use super::choice::{Cell, Part};

#[derive(Clone, Debug, Default)]
pub(super) struct View {
    /// The arm whose length runs along its lines.
    arm: usize,
    is_backwards: bool,
    base: usize,
    /// They wrap, since one may be −1.
    strides: [usize; MOST_ARMS],
    pub(super) values: Vec<u16>,
}

impl View {
    #[inline(always)]
    pub(super) fn place(&self, cell: &Cell) -> usize {
        self.strides
            .iter()
            .zip(cell)
            .fold(self.base, |place, (stride, at)| place.wrapping_add(stride.wrapping_mul(*at)))
    }

    /// Where a part of an option of this cell is.
    #[inline(always)]
    pub(super) fn place_of(&self, part: &Part, cell: &Cell) -> usize {
        let steps = self.strides.iter().zip(&part.lengths);
        steps.fold(self.base, |place, (stride, length)| {
            place.wrapping_add(stride.wrapping_mul(cell[length.of] - length.cost))
        })
    }
}

/// The view forwards along each arm comes first, in the arms' order.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) views: Vec<View>,
}

/// Calls `visit` on every cell within these bounds, in lexicographic order, until it returns false.
pub(super) fn each_cell(bounds: &[std::ops::Range<usize>], mut visit: impl FnMut(&Cell) -> bool) -> bool {
    let mut cell = Cell::default();
    cell.iter_mut().zip(bounds).for_each(|(at, range)| *at = range.start);
    if bounds.iter().any(|range| range.is_empty()) {
        return true;
    }
    while visit(&cell) {
        let Some(arm) = (0..bounds.len()).rfind(|&arm| cell[arm] + 1 < bounds[arm].end) else { return true };
        cell[arm] += 1;
        (arm + 1..bounds.len()).for_each(|later| cell[later] = bounds[later].start);
    }
    false
}

impl Grid {
    pub(super) fn new(arms: usize) -> Self {
        Self { views: (0..arms).map(|arm| View { arm, ..View::default() }).collect() }
    }

    /// The number of its view backwards along an arm, which is added if it is new.
    pub(super) fn backwards(&mut self, arm: usize) -> usize {
        self.views.iter().position(|view| view.is_backwards && view.arm == arm).unwrap_or_else(|| {
            self.views.push(View { arm, is_backwards: true, ..View::default() });
            self.views.len() - 1
        })
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: &Cell, value: u16) {
        for view in &mut self.views {
            let place = view.place(cell);
            view.values[place] = value;
        }
    }

    /// Makes this much room along each arm, and keeps the values within `extents`.
    pub(super) fn widen(&mut self, extents: &[usize], room: &[usize]) {
        for view in &mut self.views {
            let (along, mut strides, mut size) = (view.arm, [0; MOST_ARMS], room[view.arm]);
            strides[along] = if view.is_backwards { usize::MAX } else { 1 };
            for arm in (0..room.len()).rev().filter(|&arm| arm != along) {
                (strides[arm], size) = (size, size * room[arm]);
            }
            let base = if view.is_backwards { room[along].saturating_sub(1) } else { 0 };
            let old = std::mem::replace(view, View { base, strides, values: vec![0; size], ..*view });
            let mut starts = Vec::from_iter(extents.iter().map(|&extent| 0..extent));
            let length = extents[along];
            starts[along] = if view.is_backwards { length.saturating_sub(1)..length } else { 0..length.min(1) };
            each_cell(&starts, |cell| {
                let place = view.place(cell);
                view.values[place..][..length].copy_from_slice(&old.values[old.place(cell)..][..length]);
                true
            });
        }
    }
}
