//! Node Kayles on a small dense position, which has a few moves left in it.
//!
//! The position becomes the anchor of a search of its own, whose table stays in the processor's cache. Nothing is split
//! or keyed, and the smallest sets are looked up by their whole matrix. Only the answer goes to the shared table.

use super::members;
use crate::kernel::compact::Compact;
use crate::kernel::lanes::{Kernel, Lanes, Processor};
use crate::knowledge::{ANY, Knowledge};

/// The most vertices in a set that is looked up by its matrix.
const TINY: u32 = 7;
const SLOT_BITS: u32 = 17;
/// The fewest and the most sets that one position may take.
const PATIENCE: [u32; 2] = [1 << 10, 1 << 20];
/// How many options are tried for the value asked, before the lower values are settled.
const TRIES_BEFORE_LOWER: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Endgame {
    processor: Processor,
    /// What the move at each vertex deletes.
    stars: Vec<u64>,
    /// One more than the value of each tiny graph, or 0, by its matrix after a leading 1.
    tiny: Vec<u8>,
    misere: bool,
    /// A set, the number of its position, and what is known of it.
    slots: Vec<(u64, u32, Knowledge)>,
    number: u32,
    /// The sets that may still be searched. A position that needs more is left to the main search, which splits it.
    steps: u32,
    /// What the next position may take. Successes earn it and failures spend it, so little work is ever lost.
    credit: u32,
}

struct Ask<'a> {
    endgame: &'a mut Endgame,
    set: u64,
    value: u16,
    known: &'a mut Option<Knowledge>,
}

impl Kernel for Ask<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        *self.known = self.known.and_then(|known| self.endgame.decide::<V>(self.set, known, self.value));
    }
}

impl Endgame {
    /// In a sparser graph, splitting into components pays.
    #[inline]
    pub(crate) fn suits(graph: &Compact) -> bool {
        let order = graph.order();
        let degrees = || (1..=order).map(|vertex| graph.neighbours(vertex).count()).sum::<usize>();
        order <= 64 && graph.is_wide() && 5 * degrees() >= order * order
    }

    /// What the search shows of whether a graph that [suits](Self::suits) has `value`, and how many sets it took.
    pub(crate) fn solve(&mut self, graph: &Compact, misere: bool, value: u16) -> (Option<Knowledge>, u32) {
        if self.tiny.is_empty() || self.misere != misere || self.number == u32::MAX {
            (self.tiny, self.misere) = (vec![0; 2 << (TINY * (TINY - 1) / 2)], misere);
            (self.slots, self.number) = (vec![Default::default(); 1 << SLOT_BITS], 0);
        }
        let star = |vertex: usize| graph.neighbours(vertex + 1).fold(1 << vertex, |set, other| set | 1 << (other - 1));
        self.stars.resize(64, 0);
        (0..graph.order()).for_each(|vertex| self.stars[vertex] = star(vertex));
        let allowed = self.credit.clamp(PATIENCE[0], PATIENCE[1]);
        (self.number, self.steps) = (self.number + 1, allowed);
        let known = self.search(u64::MAX >> (64 - graph.order()), Knowledge::default(), value);
        let taken = allowed - self.steps;
        self.credit = if known.is_some() { allowed + taken } else { allowed / 2 };
        (known, taken)
    }

    #[inline(always)]
    fn search(&mut self, set: u64, known: Knowledge, value: u16) -> Option<Knowledge> {
        self.steps = self.steps.checked_sub(1)?;
        let mut known = Some(known);
        self.processor.run(Ask { endgame: self, set, value, known: &mut known });
        known
    }

    #[inline(always)]
    fn star(&self, vertex: usize) -> u64 {
        self.stars[..64][vertex % 64]
    }

    #[inline(always)]
    fn tiny<V: Lanes>(&mut self, set: u64) -> u16 {
        let (mut matrix, mut rest) = (1, set & set.wrapping_sub(1));
        let mut vertex = set.trailing_zeros();
        while rest != 0 {
            matrix = matrix << rest.count_ones() | V::gather(self.star(vertex as usize), rest);
            (vertex, rest) = (rest.trailing_zeros(), rest & (rest - 1));
        }
        let matrix = if set == 0 { 0 } else { matrix as usize };
        match self.tiny[matrix] {
            0 => self.solve_tiny::<V>(set, matrix),
            known => u16::from(known) - 1,
        }
    }

    #[cold]
    #[inline(never)]
    fn solve_tiny<V: Lanes>(&mut self, set: u64, matrix: usize) -> u16 {
        let seen = members(set).fold(0u16, |seen, vertex| seen | 1 << self.tiny::<V>(set & !self.star(vertex)));
        let value = if set == 0 { self.misere.into() } else { seen.trailing_ones() as u16 };
        self.tiny[matrix] = value as u8 + 1;
        value
    }

    #[inline(always)]
    fn ask(&mut self, set: u64, value: u16) -> Option<Knowledge> {
        let place = (set.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
        let (held, number, known) = self.slots[place];
        let known = if (held, number) == (set, self.number) { known } else { Knowledge::default() };
        if known.decides(value) {
            return Some(known);
        }
        let known = self.search(set, known, value)?;
        self.slots[place] = (set, self.number, known);
        Some(known)
    }

    /// The same steps as in `search.rs`. The set is not empty.
    #[inline(always)]
    fn decide<V: Lanes>(&mut self, set: u64, known: Knowledge, value: u16) -> Option<Knowledge> {
        let refuted =
            |seen: u64| (value < ANY && seen >> value & 1 == 1).then_some(Knowledge(seen as u16 & !(1 << ANY)));
        // For each size of option, the vertices that leave it.
        let (mut by_size, mut sizes, mut seen) = ([0u64; 64], 0u64, u64::from(known.0));
        for vertex in members(set) {
            let size = (set & !self.star(vertex)).count_ones() as usize % 64;
            (by_size[size], sizes) = (by_size[size] | 1 << vertex, sizes | 1 << size);
        }
        let tiny_sizes = (2 << TINY) - 1;
        for size in members(sizes & tiny_sizes) {
            for vertex in members(by_size[size]) {
                seen |= 1 << self.tiny::<V>(set & !self.star(vertex));
                if let Some(known) = refuted(seen) {
                    return Some(known);
                }
            }
        }
        let least = |seen: u64| seen.trailing_ones() as u16;
        let mut sought = if value < ANY { value } else { least(seen) };
        let mut tries = if least(seen) < sought { TRIES_BEFORE_LOWER } else { usize::MAX };
        loop {
            'options: for size in members(sizes & !tiny_sizes) {
                for vertex in members(by_size[size]) {
                    if tries == 0 || seen >> sought & 1 == 1 {
                        break 'options;
                    }
                    seen |= self.ask(set & !self.star(vertex), sought)?.value().map_or(0, |found| 1 << found);
                    tries -= 1;
                }
            }
            if let Some(known) = refuted(seen) {
                return Some(known);
            }
            if tries > 0 && least(seen) == sought {
                return Some(Knowledge::exactly(sought));
            }
            (sought, tries) = (least(seen), usize::MAX);
        }
    }
}
