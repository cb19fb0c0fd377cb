//! What the proof has said so far: the number of each listed graph, and the facts about it.
//!
//! When memory runs short it forgets. A graph is then listed and proved again, which costs only length.

use hashbrown::HashTable;

use super::Facts;
use crate::kernel::key;
use crate::knowledge::Knowledge;
use crate::table::Hash;

/// The least memory that it works in.
const LEAST_BYTES: usize = 1 << 18;
/// The most that the index takes for an entry, while it grows.
const INDEX_BYTES: usize = 32;

/// A listed graph.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) number: u32,
    pub(super) proved: Knowledge,
}

/// What the ledger has of a graph beside its key.
#[derive(Clone, Copy, Debug)]
struct Slot {
    /// 31 bits of its hash, and whether it is a whole misère position.
    tag: u32,
    /// Where its header is in `words`.
    place: u32,
}

#[derive(Debug)]
pub(super) struct Ledger {
    index: HashTable<Slot>,
    /// For each graph a header, which is its entry and its key's length, and then the key.
    words: Vec<u64>,
    most_bytes: usize,
    /// How many graphs have been listed.
    pub(super) count: u32,
    /// What the proof has taken from the table, if that is being collected.
    pub(super) consulted: Option<Facts>,
}

fn tag(hash: Hash, is_whole: bool) -> u32 {
    (hash.bits() >> 32) as u32 & !1 | u32::from(is_whole)
}

fn spread(tag: u32) -> u64 {
    u64::from(tag).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}

fn entry(header: u64) -> Entry {
    Entry { number: (header >> 32) as u32, proved: Knowledge(header as u16) }
}

impl Ledger {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            index: HashTable::new(),
            words: Vec::new(),
            count: 0,
            consulted: None,
            most_bytes: bytes.clamp(LEAST_BYTES, (u32::MAX as usize / 2).saturating_mul(8)),
        }
    }

    fn find(&self, tag: u32, key: &[u64]) -> Option<usize> {
        // No key begins another, so equal words are equal keys.
        let is_match = |slot: &Slot| slot.tag == tag && self.words[slot.place as usize + 2..].starts_with(key);
        self.index.find(spread(tag), is_match).map(|slot| slot.place as usize)
    }

    pub(super) fn get(&self, hash: Hash, is_whole: bool, key: &[u64]) -> Option<Entry> {
        self.find(tag(hash, is_whole), key).map(|place| entry(self.words[place]))
    }

    /// Whether a graph with this hash probably has its value proved.
    pub(super) fn seems_valued(&self, hash: Hash, is_whole: bool) -> bool {
        let tag = tag(hash, is_whole);
        let slot = self.index.find(spread(tag), |slot| slot.tag == tag);
        slot.is_some_and(|slot| entry(self.words[slot.place as usize]).proved.value().is_some())
    }

    pub(super) fn put(&mut self, hash: Hash, is_whole: bool, key: &[u64], Entry { number, proved }: Entry) {
        let (tag, header) = (tag(hash, is_whole), u64::from(number) << 32 | u64::from(proved.0));
        if let Some(place) = self.find(tag, key) {
            self.words[place] = header;
            return;
        }
        if 8 * (self.words.len() + key.len()) + INDEX_BYTES * self.index.len() > self.most_bytes {
            self.forget();
        }
        // The last doubling would need room for two copies, so a large ledger takes its addresses all at once.
        if self.words.len() + key.len() + 2 > self.words.capacity() && 32 * self.words.len() > self.most_bytes {
            let _ =
                graphgames_core::memory::optionally(|| self.words.try_reserve_exact(self.most_bytes / 8 + key.len()));
        }
        let slot = Slot { tag, place: self.words.len() as u32 };
        self.words.extend([header, u64::from(tag) << 32 | key.len() as u64].iter().chain(key));
        self.index.insert_unique(spread(tag), slot, |slot| spread(slot.tag));
    }

    /// The graphs, as their places and lengths in `words`, and what it would cost to prove each again.
    fn graphs(words: &[u64], place: usize) -> Option<(usize, usize)> {
        let &[header, sizes, first] = words.get(place..)?.first_chunk()?;
        let order = key::order(first);
        Some((
            2 + sizes as u32 as usize,
            order + if entry(header).proved.value().is_some() { 8 + order / 2 } else { 0 },
        ))
    }

    /// Keeps the better half, and of equals the newer.
    fn forget(&mut self) {
        let (mut counts, mut place) = (Vec::new(), 0);
        while let Some((length, worth)) = Self::graphs(&self.words, place) {
            counts.resize(counts.len().max(worth + 1), 0);
            (counts[worth], place) = (counts[worth] + length, place + length);
        }
        let (mut least, mut to_drop) = (0, self.words.len().div_ceil(2));
        while counts.get(least).is_some_and(|&words| words < to_drop) {
            (least, to_drop) = (least + 1, to_drop - counts[least]);
        }
        self.index.clear();
        let (mut kept, mut place) = (0, 0);
        while let Some((length, worth)) = Self::graphs(&self.words, place) {
            if worth == least && to_drop > 0 {
                to_drop = to_drop.saturating_sub(length);
            } else if worth >= least {
                let slot = Slot { tag: (self.words[place + 1] >> 32) as u32, place: kept as u32 };
                self.index.insert_unique(spread(slot.tag), slot, |slot| spread(slot.tag));
                self.words.copy_within(place..place + length, kept);
                kept += length;
            }
            place += length;
        }
        self.words.truncate(kept);
    }
}
