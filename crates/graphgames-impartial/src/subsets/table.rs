//! What is known of each set, shared by all threads without locks.
//!
//! A set is scrambled one to one. At least 16 high bits of that choose a bucket, and a slot holds the 48 low bits with
//! the knowledge. So a match compares the whole set, and a slot is one word that is read and written whole.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::kernel::lanes::prefetch;
use crate::knowledge::Knowledge;
use crate::table::Words;

const WAYS: usize = 4;
const FEWEST_BITS: u32 = 16;
const BUCKET_BYTES: usize = 8 * WAYS;

#[derive(Debug)]
pub(crate) struct SetTable {
    words: Words,
    /// The logarithm of the number of buckets, and the most that it may grow to.
    bits: u32,
    most_bits: u32,
}

/// Each step can be undone.
#[inline]
fn scramble(set: u64) -> u64 {
    (set ^ set >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl SetTable {
    /// A table that may grow to `bytes`.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let most_bits = (bytes / BUCKET_BYTES).checked_ilog2().filter(|&bits| bits >= FEWEST_BITS)?;
        Some(Self { words: Words::new(WAYS << FEWEST_BITS)?, bits: FEWEST_BITS, most_bits })
    }

    /// Grows no larger than `bytes` from now on, and says whether it is within that.
    pub(crate) fn limit(&mut self, bytes: usize) -> bool {
        self.most_bits = self.most_bits.min((bytes / BUCKET_BYTES).checked_ilog2().unwrap_or(0));
        self.bits <= self.most_bits
    }

    /// After how many positions it should grow, if it can.
    pub(crate) fn room(&self) -> Option<u64> {
        (self.bits < self.most_bits).then_some(2 << self.bits)
    }

    /// While this runs, the old table is held too. If the system refuses, it stays as it is for good.
    pub(crate) fn grow(&mut self) {
        let bits = self.most_bits.min(self.bits + 2);
        let Some(words) = Words::new(WAYS << bits) else { return self.most_bits = self.bits };
        let old = std::mem::replace(self, Self { words, bits, ..*self });
        for (place, slot) in old.words.iter().enumerate().map(|(place, slot)| (place, slot.load(Relaxed))) {
            if slot != 0 {
                self.store(((place / WAYS) as u64) << (64 - old.bits) | slot >> 16, Knowledge(slot as u16));
            }
        }
    }

    #[inline]
    fn bucket(&self, scrambled: u64) -> &[AtomicU64; WAYS] {
        &self.words.as_chunks().0[(scrambled >> (64 - self.bits)) as usize]
    }

    #[inline]
    pub(super) fn prefetch(&self, set: u64) {
        prefetch(self.words.as_ptr().wrapping_add(WAYS * (scramble(set) >> (64 - self.bits)) as usize));
    }

    /// A race may leave a set in two slots. Both are true, and an exact value is the greater.
    #[inline]
    pub(super) fn get(&self, set: u64) -> Knowledge {
        let scrambled = scramble(set);
        let known = |slot: &AtomicU64| Some(slot.load(Relaxed) ^ scrambled << 16).filter(|&rest| rest < 1 << 16);
        Knowledge(self.bucket(scrambled).iter().fold(0, |best, slot| best.max(known(slot).unwrap_or(0))) as u16)
    }

    #[inline]
    pub(super) fn put(&self, set: u64, known: Knowledge) {
        self.store(scramble(set), known);
    }

    /// With no slot free, this displaces one that has no exact value if it can.
    #[inline]
    fn store(&self, scrambled: u64, known: Knowledge) {
        let (bucket, key) = (self.bucket(scrambled), scrambled << 16);
        let slots = bucket.each_ref().map(|slot| slot.load(Relaxed));
        if let Some(way) = slots.iter().position(|&slot| slot == 0 || slot ^ key < 1 << 16) {
            return bucket[way].store(key | u64::from(known.and(Knowledge(slots[way] as u16)).0), Relaxed);
        }
        let first = (scrambled >> 24) as usize % WAYS;
        let cheap =
            (first..first + WAYS).map(|way| way % WAYS).find(|&way| Knowledge(slots[way] as u16).value().is_none());
        bucket[cheap.unwrap_or(first)].store(key | u64::from(known.0), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_gets_its_own_fact_or_none() {
        let mut table = SetTable::new(64 << 20).unwrap();
        let set = |number: u64| number.reverse_bits() | number << 20;
        let fact = |number: u64| Knowledge::exactly((number % 1000) as u16);
        (0..400_000).for_each(|number| table.put(set(number), fact(number)));
        let kept = |table: &SetTable| {
            assert!((400_000..800_000).all(|number| table.get(set(number)) == Knowledge::default()));
            let found = (0..400_000).filter(|&number| table.get(set(number)) != Knowledge::default());
            found.inspect(|&number| assert_eq!(table.get(set(number)), fact(number))).count()
        };
        let before = kept(&table);
        table.grow();
        assert!(before > 200_000 && kept(&table) == before);
    }
}
