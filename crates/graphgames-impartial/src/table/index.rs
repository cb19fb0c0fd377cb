//! The index: buckets of one cache line, each with seven slots and a word that has a byte of each slot's hash.
//!
//! A slot is a record's place in the log, a hint of its knowledge, and 16 bits of its hash, from high to low. Slots are
//! read and written whole. If threads race on a bucket, a byte may not match its slot, and the record is not found.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{AtomicU64, Hash};
use crate::kernel::lanes::prefetch;
use crate::knowledge::Knowledge;

pub(super) const BUCKET_WORDS: usize = 8;
const WAYS: usize = 7;
/// A 1 in the byte of each slot. The top byte counts the slots in use.
const ONES: u64 = 0x0001_0101_0101_0101;

#[inline]
fn tag(hash: Hash) -> u16 {
    (hash.bits() >> 24) as u16
}

#[inline]
pub(super) fn slot(hash: Hash, place: usize, hint: Knowledge) -> u64 {
    (place as u64) << 32 | u64::from(hint.0) << 16 | u64::from(tag(hash))
}

#[derive(Clone, Copy)]
pub(super) struct Bucket<'a>(&'a [AtomicU64; BUCKET_WORDS]);

impl<'a> Bucket<'a> {
    /// The top bit of the byte of each slot that may have this hash.
    #[inline]
    fn matches(self, hash: Hash) -> u64 {
        let differences = self.0[WAYS].load(Relaxed) ^ (ONES * u64::from(tag(hash) as u8));
        differences.wrapping_sub(ONES) & !differences & ONES << 7
    }

    #[inline]
    pub(super) fn is_full(self) -> bool {
        (self.0[WAYS].load(Relaxed) >> 56) as usize >= WAYS
    }

    /// The slot and place of a record with this hash that passes `is_match`.
    #[inline]
    pub(super) fn find(self, hash: Hash, is_match: impl Fn(usize) -> bool) -> Option<(&'a AtomicU64, usize)> {
        let mut matches = self.matches(hash);
        while matches != 0 {
            let slot = &self.0[matches.trailing_zeros() as usize / 8 % BUCKET_WORDS];
            let bits = slot.load(Acquire);
            let place = (bits >> 32) as usize;
            if bits as u16 == tag(hash) && place != 0 && is_match(place) {
                return Some((slot, place));
            }
            matches &= matches - 1;
        }
        None
    }

    /// With no slot free, this displaces one that has no exact value if it can.
    #[inline]
    pub(super) fn insert(self, hash: Hash, place: usize, hint: Knowledge) {
        let mut bytes = self.0[WAYS].load(Relaxed);
        let mut way = (bytes >> 56) as usize;
        if way < WAYS {
            bytes += 1 << 56;
        } else {
            let is_cheap = |&way: &usize| Knowledge((self.0[way].load(Relaxed) >> 16) as u16).value().is_none();
            way = (place..place + WAYS).map(|way| way % WAYS).find(is_cheap).unwrap_or(place % WAYS);
        }
        self.0[way].store(slot(hash, place, hint), Release);
        self.0[WAYS].store(bytes & !(0xFF << (8 * way)) | u64::from(tag(hash) as u8) << (8 * way), Relaxed);
    }
}

/// The index alone.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a>(&'a [[AtomicU64; BUCKET_WORDS]]);

impl<'a> Hints<'a> {
    #[inline]
    pub(super) fn new(words: &'a [AtomicU64]) -> Self {
        Self(words.as_chunks().0)
    }

    #[inline]
    fn place(self, hash: Hash) -> usize {
        (((hash.bits() >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline]
    pub(super) fn bucket(self, hash: Hash) -> Bucket<'a> {
        Bucket(&self.0[self.place(hash)])
    }

    #[inline]
    pub(crate) fn prefetch(self, hash: Hash) {
        prefetch(self.0.as_ptr().wrapping_add(self.place(hash)));
    }

    /// The first slot whose byte matches, or else the last.
    #[inline]
    pub(super) fn likely_slot(self, hash: Hash) -> u64 {
        let bucket = self.bucket(hash);
        bucket.0[((bucket.matches(hash) | 1 << 55).trailing_zeros() / 8) as usize].load(Relaxed)
    }

    /// What is probably known about a graph with this hash.
    #[inline]
    pub(crate) fn get(self, hash: Hash) -> Knowledge {
        let slot = self.likely_slot(hash);
        Knowledge((slot >> 16) as u16 & u16::from(slot as u16 == tag(hash)).wrapping_neg())
    }
}
