//! The table's own source on loom's atomics, which try every interleaving and every stale read that the memory model
//! allows. x86 orders its stores, and so would hide a missing `Acquire` or `Release`.

#![allow(dead_code, unused_imports, reason = "the table is compiled whole, and only its shared part is run")]

use std::sync::atomic::Ordering;

use knowledge::Knowledge;
use loom::sync::Arc;
use loom::thread::{self, JoinHandle};
use table::{Cursor, Hash, Table};

#[path = "../src/knowledge.rs"]
mod knowledge;
#[path = "../src/table/mod.rs"]
mod table;

mod kernel {
    pub(crate) mod compact {
        pub(crate) const MAX_ORDER: usize = 1;
    }

    pub(crate) mod key {
        pub(crate) fn order(_: u64) -> usize {
            1
        }
    }

    pub(crate) mod lanes {
        pub(crate) fn prefetch<T>(_: *const T) {}
    }
}

/// loom's word, with the one method that it lacks.
#[derive(Debug, Default)]
pub(crate) struct AtomicU64(loom::sync::atomic::AtomicU64);

impl AtomicU64 {
    fn new(bits: u64) -> Self {
        Self(bits.into())
    }

    fn update(&self, set: Ordering, fetch: Ordering, change: impl Fn(u64) -> u64) -> u64 {
        self.0.fetch_update(set, fetch, |bits| Some(change(bits))).unwrap()
    }
}

impl std::ops::Deref for AtomicU64 {
    type Target = loom::sync::atomic::AtomicU64;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

const NOTHING: Knowledge = Knowledge(0);
/// A record of the first key that is seen before its last word looks like one of the second.
const KEYS: [[u64; 2]; 2] = [[1, 2], [1, 0]];

/// Every key has this hash, so that all threads meet in one bucket.
fn hash() -> Hash {
    Hash::of(1)
}

fn put(table: &Arc<Table>, key: [u64; 2], known: Knowledge) -> JoinHandle<()> {
    let table = table.clone();
    thread::spawn(move || _ = table.put(&mut Cursor::default(), hash(), &key, known, known))
}

/// Reads on a thread of its own, and requires one of the `allowed` answers.
fn get(table: &Arc<Table>, key: [u64; 2], allowed: Vec<Knowledge>) -> JoinHandle<()> {
    let table = table.clone();
    thread::spawn(move || {
        let found = table.get(hash(), &key);
        assert!(allowed.contains(&found), "{found:?} for {key:?}");
    })
}

fn join<const N: usize>(threads: [JoinHandle<()>; N]) {
    threads.into_iter().for_each(|thread| thread.join().unwrap());
}

#[test]
fn a_record_is_found_whole_or_not_at_all() {
    let value = Knowledge::exactly(5);
    for (key, allowed) in KEYS.into_iter().zip([vec![NOTHING, value], vec![NOTHING]]) {
        loom::model(move || {
            let table = Arc::new(Table::new(0));
            join([put(&table, KEYS[0], value), get(&table, key, allowed.clone())]);
            assert_eq!(table.get(hash(), &KEYS[0]), value);
        });
    }
}

#[test]
fn a_slot_that_another_thread_rewrites_still_leads_to_a_whole_record() {
    // Three threads have too many interleavings to try them all. Stale reads need no preemption, and are all tried.
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(0);
    model.check(|| {
        let table = Arc::new(Table::new(0));
        let [first, second] = [0, 1].map(|value| put(&table, KEYS[0], NOTHING.without(value)));
        join([get(&table, KEYS[1], vec![NOTHING]), first, second]);
    });
}

#[test]
fn writers_that_race_for_a_slot_lose_at_most_one_and_confuse_nothing() {
    loom::model(|| {
        let (table, values) = (Arc::new(Table::new(0)), [3, 4].map(Knowledge::exactly));
        join([0, 1].map(|writer| put(&table, KEYS[writer], values[writer])));
        let found = KEYS.map(|key| table.get(hash(), &key));
        assert!([values, [values[0], NOTHING], [NOTHING, values[1]]].contains(&found), "{found:?}");
    });
}

#[test]
fn facts_that_are_added_to_one_record_at_once_are_all_kept() {
    loom::model(|| {
        let table = Arc::new(Table::new(0));
        join([put(&table, KEYS[0], NOTHING.without(0))]);
        join([1, 2].map(|value| put(&table, KEYS[0], NOTHING.without(value))));
        assert_eq!(table.get(hash(), &KEYS[0]), NOTHING.without(0).without(1).without(2));
    });
}
