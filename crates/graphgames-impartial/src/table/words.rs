//! Zeroed atomic words. Large arrays come straight from the system, which backs only the pages in use.

use std::ops::Deref;

#[cfg(feature = "mmap")]
use memmap2::{MmapOptions, MmapRaw};

use super::AtomicU64;

/// Up to this many words, the heap is quicker than a mapping.
pub(super) const HEAP_WORDS: usize = 1 << 15;

#[derive(Debug)]
pub(crate) enum Words {
    Heap(Box<[AtomicU64]>),
    #[cfg(feature = "mmap")]
    Mapped(MmapRaw, usize),
}

impl Words {
    pub(super) fn small(count: usize) -> Self {
        Self::Heap((0..count).map(|_| AtomicU64::new(0)).collect())
    }

    /// `None` if the system refuses.
    pub(crate) fn new(count: usize) -> Option<Self> {
        if count <= HEAP_WORDS { Some(Self::small(count)) } else { Self::large(count) }
    }

    #[cfg(not(feature = "mmap"))]
    fn large(count: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(count).ok()?;
        words.resize_with(count, AtomicU64::default);
        Some(Self::Heap(words.into()))
    }

    #[cfg(feature = "mmap")]
    fn large(count: usize) -> Option<Self> {
        let map = MmapOptions::new().len(count.checked_mul(8)?).no_reserve_swap().map_anon().ok()?;
        // Huge pages spare most address translations. Without them the table is only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self::Mapped(map.into(), count))
    }

    /// Gives up the words from `most` on, which have never been used. The heap cannot take part of them back.
    pub(super) fn shorten(&mut self, most: usize) -> bool {
        #[cfg(feature = "mmap")]
        if let Self::Mapped(_, count) = self {
            *count = most.min(*count);
        }
        self.len() <= most
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[allow(unsafe_code)]
    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        match self {
            Self::Heap(words) => words,
            // SAFETY: the mapping is private, writable, zeroed, page-aligned and at least this long. It lives as long
            // as `self`, and its contents are reached only through these atomics.
            #[cfg(feature = "mmap")]
            Self::Mapped(map, count) => unsafe { std::slice::from_raw_parts(map.as_ptr().cast(), *count) },
        }
    }
}
