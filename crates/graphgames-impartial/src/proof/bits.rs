//! The records of a proof, bit by bit.

use std::io::{self, Write};

use crate::kernel::compact::Compact;
use crate::kernel::key::{HEAD_BITS, Keyed};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Graph,
    Option,
    Value,
    Pairing,
    Claim,
}

/// Bits, from the low end of each byte.
#[derive(Default)]
pub(super) struct Bits {
    words: Vec<u64>,
    /// The last `count` bits, which are fewer than a word.
    tail: u64,
    count: u32,
}

/// The graph in which pieces lie, as the checker numbers it.
#[derive(Clone, Copy)]
pub(super) struct Host<'a> {
    /// The checker's number of each vertex from 1 on. If it is empty, that is one less.
    pub(super) numbers: &'a [u32],
    /// How many vertices the checker has.
    pub(super) order: usize,
}

impl Host<'_> {
    #[inline]
    fn number(self, vertex: usize) -> u32 {
        if self.numbers.is_empty() { (vertex as u32).wrapping_sub(1) } else { self.numbers[vertex] }
    }
}

impl Bits {
    pub(super) fn clear(&mut self) {
        self.words.clear();
        (self.tail, self.count) = (0, 0);
    }

    /// Starts a record.
    pub(super) fn begin(&mut self, kind: Kind) {
        self.clear();
        self.push(kind as u64, 3);
    }

    /// The width is below 64.
    #[inline]
    fn push(&mut self, number: u64, width: u32) {
        self.tail |= number << self.count;
        self.count += width;
        if self.count >= 64 {
            self.words.push(self.tail);
            self.count -= 64;
            self.tail = number >> (width - self.count);
        }
    }

    #[inline]
    pub(super) fn flag(&mut self, is_set: bool) {
        self.push(is_set.into(), 1);
    }

    #[inline]
    pub(super) fn number(&mut self, number: u32) {
        let width = (number + 1).ilog2();
        self.push(u64::from(width) | u64::from((number + 1) ^ 1 << width) << 5, 5 + width);
    }

    #[inline]
    pub(super) fn below(&mut self, number: usize, bound: usize) {
        self.push(number as u64, usize::BITS - (bound - 1).leading_zeros());
    }

    /// Copies the bits of `words` that are in `range`.
    fn copy(&mut self, words: &[u64], mut range: std::ops::Range<usize>) {
        while !range.is_empty() {
            let width = range.len().min(32 - range.start % 32);
            self.push(words[range.start / 64] >> (range.start % 64) & ((1 << width) - 1), width as u32);
            range.start += width;
        }
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.copy(&other.words, 0..64 * other.words.len());
        self.push(other.tail, other.count);
    }

    /// The first `order` vertices of a graph, which are whole components. A key spells its edges just as a proof does.
    pub(super) fn graph(&mut self, keyed: &Keyed, order: usize) {
        let (mut length, mut reached) = (0, 0);
        for vertex in 1..=order {
            reached = keyed.graph.padded(vertex).fold(reached.max(vertex), usize::max);
            length += reached - vertex + 1;
        }
        self.number(order as u32);
        self.copy(&keyed.key, HEAD_BITS..HEAD_BITS + length);
    }

    /// Where the first `order` vertices of `piece` lie in `graph`, from which it was taken. `is_used` is scratch space.
    pub(super) fn placement(
        &mut self,
        piece: &Keyed,
        order: usize,
        graph: &Compact,
        host: Host,
        is_used: &mut Vec<bool>,
    ) {
        is_used.clear();
        is_used.resize(graph.order() + 1, false);
        is_used[0] = true;
        let (origins, mut next) = (&piece.origins, 1);
        for vertex in 1..=order {
            let here = usize::from(origins[vertex]);
            if next == vertex {
                self.below(host.number(here) as usize, host.order);
                (is_used[here], next) = (true, next + 1);
            }
            let last = piece.graph.padded(vertex).fold(0, usize::max);
            while next <= last {
                let there = usize::from(origins[next]);
                let (mut count, mut choice) = (0, 0);
                graph.padded(here).for_each(|other| {
                    count += usize::from(!is_used[other]);
                    choice += usize::from(!is_used[other] & (host.number(other) < host.number(there)));
                });
                self.below(choice, count);
                (is_used[there], next) = (true, next + 1);
            }
        }
    }

    /// Writes the record, and returns how many bytes that took.
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<u64> {
        let tail = &self.tail.to_le_bytes()[..self.count.div_ceil(8) as usize];
        let written = write_length(out, 8 * self.words.len() + tail.len())?;
        self.words.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))?;
        out.write_all(tail).map(|()| written)
    }
}

/// Starts a record of `length` bytes, and returns how many it will take in all.
pub(super) fn write_length(out: &mut impl Write, length: usize) -> io::Result<u64> {
    let (mut rest, mut total) = (length, length as u64 + 1);
    while rest >= 128 {
        out.write_all(&[rest as u8 | 128])?;
        (rest, total) = (rest >> 7, total + 1);
    }
    out.write_all(&[rest as u8]).map(|()| total)
}
