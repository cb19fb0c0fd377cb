//! The table of what is known, shared by all threads without locks.
//!
//! The log holds the facts: records of a header and a whole key, appended and never moved while a search runs. The
//! index only finds them. Its slots repeat each record's knowledge beside 16 bits of its hash, which gives a hint for
//! one cache miss. Hints order the moves and prove nothing. A race may lose a slot, which costs only time.
//!
//! A slot is stored with `Release` and followed with `Acquire`, so whoever finds a record sees all of it. `tests/loom.rs`
//! model-checks that.

mod index;
mod shared;
mod upkeep;
mod words;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release};

use super::AtomicU64;
use super::kernel::lanes::prefetch;
use super::knowledge::Knowledge;
use graphgames_core::random::mix;
pub(crate) use index::Hints;
use index::{BUCKET_WORDS, Bucket};
pub(crate) use shared::Shared;
pub(crate) use words::Words;

/// The length in a header that sends the reader to the next word.
const LONG: usize = 255;

/// 40 bits that isomorphic graphs share, in the high end of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, std::hash::Hash)]
pub(crate) struct Hash(u64);

impl Hash {
    #[inline]
    pub(crate) fn of(invariants: u64) -> Self {
        let product = u128::from(invariants) * 0x9E37_79B9_7F4A_7C15;
        Self::from_header((product as u64 ^ (product >> 64) as u64).wrapping_mul(0xBF58_476D_1CE4_E5B9))
    }

    #[inline]
    pub(crate) fn from_header(header: u64) -> Self {
        Self(header & !0xFF_FFFF)
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

/// A stretch of the log that one thread writes in.
#[derive(Debug, Default)]
pub(crate) struct Cursor {
    epoch: u64,
    next: usize,
    end: usize,
    records: usize,
}

#[derive(Debug)]
pub(crate) struct Table {
    index: Words,
    /// A header is the hash, the record's length in 8 bits and the knowledge. One that knows nothing fills a gap.
    log: Words,
    /// The most words that each may grow to.
    index_ceiling: usize,
    log_ceiling: usize,
    /// The part of the log that a stop kept from being indexed.
    unindexed: std::ops::Range<usize>,
    /// Goes up whenever records may move, which voids every cursor.
    epoch: u64,
    counts: Counts,
}

/// These change often, so they have a cache line of their own.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Counts {
    words: AtomicUsize,
    records: AtomicUsize,
    losses: AtomicUsize,
}

impl Table {
    /// A table that starts at a few kilobytes and may grow to `bytes`.
    pub(crate) fn new(bytes: usize) -> Self {
        let words = (bytes / 8).clamp(256, u32::MAX as usize);
        let index_ceiling = words / 4 / BUCKET_WORDS * BUCKET_WORDS;
        let log_ceiling = words - index_ceiling;
        let (index, log) = (Words::small(index_ceiling.min(256)), Words::small(log_ceiling.min(512)));
        // Place 0 is never used, so that an empty slot is 0.
        let counts = Counts { words: 1.into(), ..Counts::default() };
        Self { index, log, index_ceiling, log_ceiling, unindexed: 0..0, epoch: 0, counts }
    }

    /// Takes a new limit, and says whether it has facts that fit within it. If they do not, it forgets them all.
    pub(crate) fn limit(&mut self, bytes: usize) -> bool {
        let fresh = Self { epoch: self.epoch + 1, ..Self::new(bytes) };
        let Self { index_ceiling, log_ceiling, epoch, .. } = fresh;
        let fits = self.index.len() <= index_ceiling && (2..log_ceiling).contains(&self.used());
        if fits && self.log.shorten(log_ceiling) {
            (self.index_ceiling, self.log_ceiling, self.epoch) = (index_ceiling, log_ceiling, epoch);
            return true;
        }
        let losses = self.losses() + 1;
        *self = fresh;
        self.counts.losses = losses.into();
        false
    }

    /// Goes up whenever a fact is forgotten or turned away.
    pub(crate) fn losses(&self) -> usize {
        self.counts.losses.load(Relaxed)
    }

    fn used(&self) -> usize {
        self.counts.words.load(Relaxed).min(self.log.len())
    }

    pub(crate) fn fill(&self) -> f64 {
        let slots = self.counts.records.load(Relaxed) as f64 / self.index_ceiling as f64;
        slots.max(self.used() as f64 / self.log_ceiling as f64).min(1.0)
    }

    #[cfg(test)]
    pub(crate) fn bytes(&self) -> usize {
        8 * (self.index.len() + self.used())
    }

    pub(crate) fn hints(&self) -> Hints<'_> {
        Hints::new(&self.index)
    }

    /// Where a key goes when its own bucket is full, as it is when many graphs share a hash.
    fn overflow(&self, key: impl Iterator<Item = u64>) -> Bucket<'_> {
        self.hints().bucket(Hash(key.fold(0, |hash, word| mix(hash ^ word))))
    }

    /// The words of the record at `place` that hold its key.
    #[inline]
    fn key_at(&self, place: usize) -> std::ops::Range<usize> {
        match (self.log[place].load(Relaxed) >> 16) as usize & LONG {
            LONG => place + 2..place + self.log[place + 1].load(Relaxed) as usize,
            length => place + 1..place + length,
        }
    }

    #[inline]
    fn find(&self, hash: Hash, key: &[u64]) -> Option<(&AtomicU64, usize)> {
        let home = self.hints().bucket(hash);
        let is_match =
            |place| self.log[self.key_at(place)].iter().map(|word| word.load(Relaxed)).eq(key.iter().copied());
        match home.find(hash, is_match) {
            None if home.is_full() => self.overflow(key.iter().copied()).find(hash, is_match),
            found => found,
        }
    }

    /// Starts to fetch what [`Table::get`] will read, while the key is being made.
    #[inline]
    pub(crate) fn prefetch_record(&self, hash: Hash) {
        prefetch(self.log.as_ptr().wrapping_add((self.hints().likely_slot(hash) >> 32) as usize));
    }

    /// What has been proved about the graph with this key.
    #[inline]
    pub(crate) fn get(&self, hash: Hash, key: &[u64]) -> Knowledge {
        Knowledge(self.find(hash, key).map_or(0, |(_, place)| self.log[place].load(Relaxed) as u16))
    }

    /// Records a proved fact and a hint that includes it, if there is room. Returns whether that has left the table crowded.
    pub(crate) fn put(&self, cursor: &mut Cursor, hash: Hash, key: &[u64], known: Knowledge, hint: Knowledge) -> bool {
        if let Some((slot, place)) = self.find(hash, key) {
            let merged = |header: u64| header & !0xFFFF | u64::from(known.and(Knowledge(header as u16)).0);
            let old = self.log[place].update(Relaxed, Relaxed, merged);
            slot.store(index::slot(hash, place, hint.and(Knowledge(old as u16))), Release);
            return false;
        }
        let length = key.len() + if key.len() + 1 < LONG { 1 } else { 2 };
        if cursor.epoch != self.epoch {
            *cursor = Cursor { epoch: self.epoch, ..Cursor::default() };
        }
        let is_dry = cursor.next + length > cursor.end;
        if is_dry && !self.refill(cursor, length) {
            self.counts.losses.fetch_add(1, Relaxed);
            return self.is_crowded();
        }
        let place = cursor.next;
        (cursor.next, cursor.records) = (place + length, cursor.records + 1);
        self.write_header(place..cursor.next, hash, known);
        self.write_header(cursor.next..cursor.end, Hash(0), Knowledge(0));
        self.log[cursor.next - key.len()..].iter().zip(key).for_each(|(word, &bits)| word.store(bits, Relaxed));
        self.enter(place, hash, hint);
        is_dry && self.is_crowded()
    }

    #[inline]
    fn write_header(&self, record: std::ops::Range<usize>, hash: Hash, known: Knowledge) {
        if !record.is_empty() {
            self.log[record.start].store(hash.0 | (record.len().min(LONG) as u64) << 16 | u64::from(known.0), Relaxed);
        }
        if record.len() >= LONG {
            self.log[record.start + 1].store(record.len() as u64, Relaxed);
        }
    }

    #[cold]
    fn refill(&self, cursor: &mut Cursor, length: usize) -> bool {
        if length > self.log_ceiling / 2 {
            return false;
        }
        let length = length.max((self.log.len() / 16).min(LONG - 1));
        self.counts.records.fetch_add(std::mem::take(&mut cursor.records), Relaxed);
        let start = self.counts.words.fetch_add(length, Relaxed);
        (cursor.next, cursor.end) = (start.min(self.log.len()), (start + length).min(self.log.len()));
        self.write_header(cursor.next..cursor.end, Hash(0), Knowledge(0));
        cursor.end == start + length
    }

    /// Gives a record a slot.
    #[inline]
    fn enter(&self, place: usize, hash: Hash, hint: Knowledge) {
        let mut bucket = self.hints().bucket(hash);
        if bucket.is_full() {
            bucket = self.overflow(self.log[self.key_at(place)].iter().map(|word| word.load(Relaxed)));
        }
        bucket.insert(hash, place, hint);
    }
}
