//! Which positions the threads are searching.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::table::{Hash, Hints};

/// Smaller positions are solved too soon to be worth sharing.
const SHARED_ORDER: usize = 16;
const SLOTS: usize = 1 << 12;

/// The hashes of the positions being searched. It is empty with one thread.
pub(crate) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(crate) fn new(threads: usize) -> Self {
        Self((0..if threads > 1 { SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn slot(&self, hash: Hash) -> Option<&AtomicU64> {
        self.0.get((hash.bits() >> 32) as usize % SLOTS)
    }

    #[inline]
    pub(crate) fn is_shared(&self) -> bool {
        !self.0.is_empty()
    }

    /// Whether other threads may be at work on the options of a position of this order.
    #[inline]
    pub(crate) fn has_company(&self, order: usize) -> bool {
        self.is_shared() && order >= SHARED_ORDER + 8
    }

    /// Whether another thread seems to be searching this position.
    #[inline]
    pub(crate) fn has(&self, hash: Hash) -> bool {
        self.slot(hash).is_some_and(|slot| slot.load(Relaxed) == hash.bits())
    }
}

/// A position's place in a [`Line`], if it has one.
pub(crate) struct Visit(Option<usize>);

/// The shared positions that one thread is searching.
#[derive(Default)]
pub(crate) struct Line {
    /// Outermost first, with the value asked of each while hints are trusted.
    positions: Vec<(Hash, Option<u16>)>,
    /// The place to unwind to.
    overtaken: Option<usize>,
}

impl Line {
    #[inline]
    pub(crate) fn enter(&mut self, busy: &Busy, hints: Hints, hash: Hash, order: usize, value: u16) -> Visit {
        let Some(slot) = busy.slot(hash).filter(|_| order >= SHARED_ORDER) else { return Visit(None) };
        slot.store(hash.bits(), Relaxed);
        self.positions.push((hash, (!hints.get(hash).decides(value)).then_some(value)));
        Visit(Some(self.positions.len() - 1))
    }

    #[inline]
    pub(crate) fn leave(&mut self, busy: &Busy, visit: Visit) {
        if let Some((hash, _)) = visit.0.and_then(|_| self.positions.pop()) {
            busy.slot(hash).into_iter().for_each(|slot| slot.store(0, Relaxed));
        }
    }

    /// Whether to unwind: to a position that another thread seems to have solved, or right out if one has finished.
    pub(crate) fn must_unwind(&mut self, hints: Hints, is_finished: bool) -> bool {
        let is_solved =
            |&(hash, value): &(Hash, Option<u16>)| value.is_some_and(|value| hints.get(hash).decides(value));
        self.overtaken = self.positions.iter().position(is_solved).filter(|_| !is_finished);
        is_finished || self.overtaken.is_some()
    }

    pub(crate) fn is_overtaken(&self, visit: &Visit) -> bool {
        visit.0.is_some() && visit.0 == self.overtaken
    }

    /// The hint that unwound the search to here was about another graph.
    pub(crate) fn distrust(&mut self, visit: &Visit) {
        visit.0.into_iter().for_each(|place| self.positions[place].1 = None);
    }
}
