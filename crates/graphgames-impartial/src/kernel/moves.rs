//! The moves of one position.

use std::ops::Range;

use super::compact::Ends;
use super::lanes::{LANES, Row};

/// A move is one or two numbers. Where those do not say what it deletes, it has a set of vertices too.
#[derive(Debug, Default)]
pub(crate) struct MoveList {
    /// With a set, its first and last vertex.
    pub(crate) ends: Vec<Ends>,
    vertices: Vec<u16>,
    /// Where each set ends in `vertices`. It is empty if the moves have no sets.
    bounds: Vec<u32>,
}

impl MoveList {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.ends.clear();
        self.vertices.clear();
        self.bounds.clear();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The list, for a caller that will overwrite it with moves that have no sets.
    #[inline]
    pub(crate) fn only_ends(&mut self) -> &mut Vec<Ends> {
        self.bounds.clear();
        &mut self.ends
    }

    /// Adds a move that deletes these vertices, which ascend. With none it passes.
    #[inline]
    pub(crate) fn push_set(&mut self, set: &[u16]) {
        self.ends.push([set.first(), set.last()].map(|end| end.copied().unwrap_or(0)));
        self.vertices.extend_from_slice(set);
        self.bounds.push(self.vertices.len() as u32);
    }

    /// The vertices that name a move, ascending.
    #[inline]
    pub(crate) fn get(&self, place: usize) -> &[u16] {
        match (self.bounds.get(place), &self.ends[place]) {
            (Some(&end), _) => {
                &self.vertices[place.checked_sub(1).map_or(0, |last| self.bounds[last]) as usize..end as usize]
            }
            (None, ends) => &ends[..1 + usize::from(ends[1] != 0)],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u16]> {
        (0..self.len()).map(|place| self.get(place))
    }

    /// Keeps the moves at these places, in this order.
    pub(crate) fn select(&mut self, places: impl IntoIterator<Item = usize>) {
        let mut chosen = Self::default();
        for place in places {
            if self.bounds.is_empty() { chosen.ends.push(self.ends[place]) } else { chosen.push_set(self.get(place)) }
        }
        *self = chosen;
    }

    /// Puts the moves in lexicographic order.
    pub(crate) fn sort(&mut self) {
        if self.bounds.is_empty() {
            return self.ends.sort_unstable_by_key(|&[a, b]| u32::from(a) << 16 | u32::from(b));
        }
        let mut places: Vec<_> = (0..self.len()).collect();
        places.sort_unstable_by_key(|&place| self.get(place));
        self.select(places);
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&[u16]) -> bool) {
        if self.bounds.is_empty() {
            return self.ends.retain(|ends| is_kept(&ends[..1 + usize::from(ends[1] != 0)]));
        }
        let places: Vec<_> = (0..self.len()).filter(|&place| is_kept(self.get(place))).collect();
        self.select(places);
    }

    /// The moves of the batch with this number.
    #[inline]
    pub(crate) fn lot(&self, number: usize) -> Lot<'_> {
        let (places, mut ends) = (number * LANES..self.len().min((number + 1) * LANES), [Row::default(); 2]);
        for (lane, &[a, b]) in self.ends[places.clone()].iter().enumerate().take(LANES) {
            (ends[0].0[lane], ends[1].0[lane]) = (a, b);
        }
        Lot { ends, list: self, places }
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * self.ends.capacity() + 2 * self.vertices.capacity() + 4 * self.bounds.capacity()
    }
}

/// From 1 to 32 moves, one in each lane.
pub(crate) struct Lot<'a> {
    pub(crate) ends: [Row; 2],
    list: &'a MoveList,
    places: Range<usize>,
}

impl Lot<'_> {
    /// A bit for each lane in use.
    #[inline]
    pub(crate) fn lanes(&self) -> u32 {
        u32::MAX >> (LANES - self.places.len())
    }

    #[inline]
    pub(crate) fn sets(&self) -> impl Iterator<Item = &[u16]> {
        self.places.clone().map(|place| self.list.get(place))
    }
}
