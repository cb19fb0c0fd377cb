//! What is known of each position, shared by all threads. Keys are compared whole.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;

use crate::board::State;

const SHARDS: usize = 8;

/// What may be forgotten when memory is short.
pub(crate) trait Fact {
    /// About how many positions it took to find.
    fn work(&self) -> u32;
}

type Shard<const W: usize, F> = HashMap<State<W>, F, FixedState>;

pub(crate) struct Table<const W: usize, F> {
    shards: [Mutex<Shard<W, F>>; SHARDS],
    most_in_shard: usize,
}

impl<const W: usize, F: Fact> Table<W, F> {
    pub(crate) fn new() -> Self {
        Self { shards: Default::default(), most_in_shard: 0 }
    }

    /// Keeps within `bytes` from now on, if each fact has about `extra` more on the heap.
    pub(crate) fn limit(&mut self, bytes: usize, extra: usize) {
        // A map doubles, and is at most seven eighths full.
        let slots = (bytes / SHARDS / (size_of::<(State<W>, F)>() * 9 / 8 + extra)).max(64);
        self.most_in_shard = (1 << slots.ilog2()) / 8 * 7;
    }

    pub(crate) fn capacity(&self) -> usize {
        SHARDS * self.most_in_shard
    }

    pub(crate) fn len(&self) -> usize {
        self.shards().map(|shard| shard.len()).sum()
    }

    fn shard(&self, state: &State<W>) -> MutexGuard<'_, Shard<W, F>> {
        let place = (FixedState::default().hash_one(state) >> 32) as usize % SHARDS;
        self.shards[place].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn shards(&self) -> impl Iterator<Item = MutexGuard<'_, Shard<W, F>>> {
        self.shards.iter().map(|shard| shard.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn read<T>(&self, state: &State<W>, read: impl FnOnce(&mut F) -> T) -> Option<T> {
        self.shard(state).get_mut(state).map(read)
    }

    /// Stores what `update` makes of the fact that is there, if any.
    pub(crate) fn write(&self, state: State<W>, update: impl FnOnce(Option<F>) -> F) {
        let mut shard = self.shard(&state);
        let fact = update(shard.remove(&state));
        if shard.len() >= self.most_in_shard {
            // The half that took least work goes.
            let mut works = Vec::from_iter(shard.values().map(F::work));
            let half = works.len() / 2;
            let (middle, mut dropped) = (*works.select_nth_unstable(half).1, 0);
            let equals = half + 1 - works.iter().filter(|&&work| work < middle).count();
            shard.retain(|_, fact| {
                let goes = fact.work() < middle || (fact.work() == middle && dropped < equals);
                dropped += usize::from(goes && fact.work() == middle);
                !goes
            });
            shard.shrink_to_fit();
        }
        shard.insert(state, fact);
    }
}
