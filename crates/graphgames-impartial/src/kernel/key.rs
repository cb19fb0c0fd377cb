//! Keys: a whole graph as a string of bits, numbered so that isomorphic graphs nearly always agree.
//!
//! The numbering is breadth first, from the vertex of greatest colour and taking neighbours in order of colour. Ties
//! fall as they may, so it is not quite canonical. But a key spells out every edge, so equal keys prove isomorphism.
//!
//! Bits run from the low end of each word. The first 15 hold the head, which is two bits of rules, and the
//! order. Then each vertex has a bit for
//! each later vertex numbered so far, a 1 for each neighbour that it is the first to reach, and a 0.

use super::batch::{self, Batch, RANK};
use super::compact::{Compact, MAX_ORDER};
use super::lanes::LANES;

pub(crate) const HEAD_BITS: usize = 15;
/// The size of the arrays in the fast case.
const SMALL: usize = 64;

/// The number of vertices in a key that starts with this word.
pub(crate) fn order(first_word: u64) -> usize {
    (first_word as usize & ((1 << HEAD_BITS) - 1)) >> 2
}

/// Makes `graph` what a key spells, unless the key is malformed.
pub(crate) fn decode(key: &[u64], graph: &mut Compact) -> Option<()> {
    let order = Some(order(*key.first()?)).filter(|order| (1..=MAX_ORDER).contains(order))?;
    let mut bits = (HEAD_BITS..64 * key.len()).map(|bit| key[bit / 64] >> (bit % 64) & 1 == 1);
    let (mut lists, mut numbered) = (vec![Vec::new(); order + 1], 0);
    graph.clear();
    for vertex in 1..=order {
        numbered = vertex.max(numbered);
        for other in vertex + 1.. {
            match (bits.next()?, other > numbered) {
                (false, true) => break,
                (false, false) => continue,
                (true, _) => numbered = numbered.max(other),
            }
            lists.get_mut(other)?.push(vertex as u16);
            lists[vertex].push(other as u16);
        }
        graph.push(&lists[vertex]);
    }
    Some(())
}

/// What one move of a batch leaves.
#[derive(Clone, Copy)]
pub(crate) struct Remains<'a> {
    pub(crate) graph: &'a Compact,
    pub(crate) batch: &'a Batch,
    pub(crate) lane: usize,
}

impl Remains<'_> {
    #[inline]
    pub(crate) fn colour(&self, vertex: usize) -> u16 {
        self.batch.colours[vertex].0[self.lane % LANES]
    }

    /// Sorts by colour, and has the vertex in its low half.
    #[inline]
    fn rank(&self, vertex: usize) -> u32 {
        u32::from(self.colour(vertex) & RANK) << 16 | vertex as u32
    }
}

/// A renumbered graph and its key.
#[derive(Debug, Default)]
pub(crate) struct Keyed {
    pub(crate) graph: Compact,
    pub(crate) key: Vec<u64>,
    /// The old number of each vertex.
    pub(crate) origins: Vec<u16>,
    numbers: Vec<u16>,
    ranks: Vec<u32>,
    around: Vec<u16>,
    bits: usize,
}

impl Keyed {
    /// Becomes the component of `root`.
    #[inline]
    pub(crate) fn set(&mut self, head: u64, from: Remains, root: u16) {
        if batch::is_small(from.graph) {
            return self.set_small(head, from, root);
        }
        self.begin();
        self.append(from, root);
        self.finish(head);
    }

    pub(crate) fn begin(&mut self) {
        self.graph.clear();
        self.key.clear();
        self.key.push(0);
        self.origins.clear();
        self.origins.push(0);
        self.bits = HEAD_BITS;
    }

    /// Adds the component of `root`.
    pub(crate) fn append(&mut self, from: Remains, root: u16) {
        self.numbers.clear();
        self.numbers.resize(from.graph.order() + 1, 0);
        let mut next = self.origins.len();
        self.number(root);
        while let Some(&vertex) = self.origins.get(next) {
            self.ranks.clear();
            self.around.clear();
            from.graph.neighbours(vertex.into()).for_each(|other| match self.numbers[other] {
                0 if from.colour(other) == 0 => {}
                0 => self.ranks.push(from.rank(other)),
                number => self.around.push(number),
            });
            self.ranks.sort_unstable();
            for place in (0..self.ranks.len()).rev() {
                self.around.push(self.origins.len() as u16);
                self.number(self.ranks[place] as u16);
            }
            self.write_vertex(next);
            next += 1;
        }
    }

    /// Adds a path.
    pub(crate) fn append_path(&mut self, order: usize) {
        let first = self.origins.len();
        self.origins.push(0);
        for vertex in first..first + order {
            self.around.clear();
            self.around.extend((vertex > first).then_some(vertex as u16 - 1));
            if vertex + 1 < first + order {
                self.around.push(vertex as u16 + 1);
                self.origins.push(0);
            }
            self.write_vertex(vertex);
        }
    }

    pub(crate) fn finish(&mut self, head: u64) {
        self.key[0] |= head | (self.graph.order() as u64) << 2;
    }

    fn number(&mut self, vertex: u16) {
        self.numbers[usize::from(vertex)] = self.origins.len() as u16;
        self.origins.push(vertex);
    }

    fn write_vertex(&mut self, vertex: usize) {
        let start = self.bits;
        self.bits += self.origins.len() - vertex;
        self.key.resize(self.bits.div_ceil(64), 0);
        for offset in self.around.iter().filter_map(|&other| usize::from(other).checked_sub(vertex + 1)) {
            self.key[(start + offset) / 64] |= 1 << ((start + offset) % 64);
        }
        self.graph.push(&self.around);
    }

    /// The same key without branches, for small graphs with no degree above 4.
    fn set_small(&mut self, head: u64, from: Remains, root: u16) {
        let (mut origins, mut numbers) = ([0u8; 2 * SMALL], [0u8; SMALL]);
        let (mut lists, mut ends) = ([[0u8; 4]; SMALL], [0u8; SMALL]);
        let (mut next, mut end, mut unseen) = (1, 2, !(1u64 << (root % 64) | 1));
        origins[1] = root as u8;
        // Two loops run faster than one, because the second does not wait on its own stores.
        while next < end {
            let vertex = usize::from(origins[next % SMALL]);
            numbers[vertex % SMALL] = next as u8;
            let [low, high] = &from.batch.sorted[vertex];
            let list = u32::from(low.0[from.lane % LANES]) | u32::from(high.0[from.lane % LANES]) << 16;
            lists[next % SMALL] = list.to_le_bytes();
            for shift in [0, 8, 16, 24] {
                let other = list >> shift;
                origins[end % (2 * SMALL)] = other as u8;
                end += (unseen >> (other % 64) & 1) as usize;
                unseen &= !(1 << (other % 64));
            }
            ends[next % SMALL] = end as u8;
            next += 1;
        }
        let new_lists = self.graph.set_narrow(end);
        self.key.clear();
        let (mut bits, mut word) = (HEAD_BITS, head | (end as u64 - 1) << 2);
        for (vertex, list) in new_lists.iter_mut().enumerate().skip(1) {
            let vertex = vertex % SMALL;
            *list = lists[vertex].map(|other| numbers[usize::from(other) % SMALL].into());
            let row = list.iter().fold(0u64, |row, number| row | 1 << (number % 64)) >> 1 >> vertex;
            word |= row << bits;
            let start = bits;
            bits += usize::from(ends[vertex]) - vertex;
            if bits >= 64 {
                self.key.push(word);
                (bits, word) = (bits - 64, row >> 1 >> (63 - start));
            }
        }
        if bits > 0 {
            self.key.push(word);
        }
        self.origins.clear();
        self.origins.extend(origins[..end].iter().map(|&origin| u16::from(origin)));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.graph.bytes() + 8 * self.key.capacity() + 10 * self.numbers.capacity()
    }
}
