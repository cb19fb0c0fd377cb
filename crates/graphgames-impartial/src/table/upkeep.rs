//! Growing the table, and forgetting when it can grow no more. Both need it alone, and both can be stopped.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::words::{HEAP_WORDS, Words};
use super::{BUCKET_WORDS, Hash, Table};
use crate::kernel::compact::MAX_ORDER;
use crate::kernel::key;
use crate::knowledge::Knowledge;
use graphgames_core::budget::{Meter, Stop};

/// How many records go by between looks at the clock.
const STRIDE: usize = 1 << 14;

/// A record that is not a gap.
struct Record {
    words: Range<usize>,
    key: Range<usize>,
    hash: Hash,
    known: Knowledge,
}

impl Table {
    /// Whether [`Table::tidy`] is due.
    #[inline]
    pub(crate) fn is_crowded(&self) -> bool {
        self.log_is_crowded() || self.index_is_crowded() || !self.unindexed.is_empty()
    }

    #[inline]
    fn log_is_crowded(&self) -> bool {
        self.used() > self.log.len() - (self.log.len() / 4).min(1 << 16)
    }

    #[inline]
    fn index_is_crowded(&self) -> bool {
        let eighths = if self.index.len() < self.index_ceiling { 3 } else { 5 };
        self.counts.records.load(Relaxed) > self.index.len() / 8 * eighths
    }

    /// Makes room. After a stop the table is still sound, and still crowded.
    pub(crate) fn tidy(&mut self, meter: &Meter) -> Result<(), Stop> {
        self.epoch += 1;
        let was_crowded = self.log_is_crowded();
        *self.counts.words.get_mut() = self.used();
        if was_crowded && self.log.len() < self.log_ceiling {
            self.grow_log();
        }
        if self.index_is_crowded() && self.index.len() < self.index_ceiling {
            let factor = if self.index.len() < 1 << 20 { 4 } else { 2 };
            self.empty_index((factor * self.index.len()).min(self.index_ceiling));
        } else if self.log_is_crowded() || self.index_is_crowded() {
            self.forget(meter)?;
        }
        self.reindex(meter)
    }

    fn grow_log(&mut self) {
        while self.log_ceiling > self.log.len() {
            // Only a mapping costs nothing until it is used.
            let most = if cfg!(feature = "mmap") { HEAP_WORDS } else { usize::MAX };
            let small = self.log.len().checked_mul(4).filter(|&words| words <= most.min(self.log_ceiling / 8));
            if let Some(log) = Words::new(small.unwrap_or(self.log_ceiling)) {
                log.iter().zip(&self.log[..self.used()]).for_each(|(new, old)| new.store(old.load(Relaxed), Relaxed));
                self.log = log;
                return;
            }
            // The system has less to give than the budget allows. The index will need its share.
            self.log_ceiling = (self.log_ceiling / 4).max(self.log.len());
            self.index_ceiling = (self.log_ceiling / 3 / BUCKET_WORDS * BUCKET_WORDS).max(self.index.len());
        }
    }

    fn empty_index(&mut self, mut words: usize) {
        // The old index goes first, so that the two never count against the budget together.
        self.index = Words::small(BUCKET_WORDS);
        self.index = loop {
            match Words::new(words) {
                Some(index) => break index,
                None => words = words / 2 / BUCKET_WORDS * BUCKET_WORDS,
            }
            self.index_ceiling = words;
        };
        self.unindexed = 1..self.used();
        *self.counts.records.get_mut() = 0;
    }

    fn records(&self, mut within: Range<usize>) -> impl Iterator<Item = Record> {
        let all = std::iter::from_fn(move || {
            let place = (!within.is_empty()).then_some(within.start)?;
            let (header, key) = (self.log[place].load(Relaxed), self.key_at(place));
            within.start = key.end;
            let (hash, known) = (Hash::from_header(header), Knowledge(header as u16));
            Some(Record { words: place..key.end, key, hash, known })
        });
        all.filter(|record| record.known != Knowledge(0))
    }

    fn reindex(&mut self, meter: &Meter) -> Result<(), Stop> {
        let mut group = Vec::new();
        while !self.unindexed.is_empty() {
            group.clear();
            group.extend(self.records(self.unindexed.clone()).take(64));
            group.iter().for_each(|record| self.hints().prefetch(record.hash));
            group.iter().for_each(|record| self.enter(record.words.start, record.hash, record.known));
            self.unindexed.start = group.last().map_or(self.unindexed.end, |record| record.words.end);
            *self.counts.records.get_mut() += group.len();
            if *self.counts.records.get_mut() % STRIDE < group.len() {
                meter.check()?;
            }
        }
        Ok(())
    }

    /// An exact value took a whole proof, and a value ruled out took one option. Larger graphs took longer.
    fn worth(&self, record: &Record) -> usize {
        let order = key::order(self.log[record.key.start].load(Relaxed));
        (order + if record.known.value().is_some() { 8 + order / 2 } else { 0 }).min(MAX_ORDER)
    }

    /// Keeps the better half, and of equals the newer.
    fn forget(&mut self, meter: &Meter) -> Result<(), Stop> {
        let used = self.used();
        let mut words = Vec::new();
        for (count, record) in (1usize..).zip(self.records(1..used)) {
            let worth = self.worth(&record);
            words.resize(words.len().max(worth + 1), 0);
            words[worth] += record.words.len();
            if count.is_multiple_of(STRIDE) {
                meter.check()?;
            }
        }
        let (mut least, mut to_drop) = (0, words.iter().sum::<usize>().div_ceil(2));
        while words.get(least).is_some_and(|&words| words < to_drop) {
            (least, to_drop) = (least + 1, to_drop - words[least]);
        }
        *self.counts.losses.get_mut() += 1;
        let (mut kept, mut seen, mut result) = (1, used, Ok(()));
        for (count, record) in (1usize..).zip(self.records(1..used)) {
            if count.is_multiple_of(STRIDE) {
                result = meter.check();
                if result.is_err() {
                    seen = record.words.start;
                    break;
                }
            }
            match self.worth(&record) {
                worth if worth < least => {}
                worth if worth == least && to_drop > 0 => to_drop = to_drop.saturating_sub(record.words.len()),
                _ => {
                    for word in record.words {
                        self.log[kept].store(self.log[word].load(Relaxed), Relaxed);
                        kept += 1;
                    }
                }
            }
        }
        if seen == used {
            *self.counts.words.get_mut() = kept;
        } else {
            self.write_header(kept..seen, Hash(0), Knowledge(0));
        }
        self.empty_index(self.index.len());
        result
    }

    /// Calls `visit` with every fact.
    pub(crate) fn try_for_each<E>(
        &mut self,
        mut visit: impl FnMut(Hash, &[u64], Knowledge) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut key = Vec::new();
        self.records(1..self.used()).try_for_each(|record| {
            key.clear();
            key.extend(self.log[record.key].iter().map(|word| word.load(Relaxed)));
            visit(record.hash, &key, record.known)
        })
    }
}
