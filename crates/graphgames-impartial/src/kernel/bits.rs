//! Sets of vertices, as bits.

/// A set of numbers below `64 * WORDS`. It iterates in ascending order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub(crate) fn with(mut self, member: usize) -> Self {
        self.0[member / 64 % WORDS] |= 1 << (member % 64);
        self
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.0[member / 64 % WORDS] |= 1 << (member % 64));
        set
    }
}

impl<const WORDS: usize> IntoIterator for Bits<WORDS> {
    type Item = usize;
    type IntoIter = Members<WORDS>;

    #[inline]
    fn into_iter(self) -> Members<WORDS> {
        Members { rest: self.0, word: 0 }
    }
}

pub(crate) struct Members<const WORDS: usize> {
    rest: [u64; WORDS],
    word: usize,
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while *self.rest.get(self.word)? == 0 {
            self.word += 1;
        }
        let bits = self.rest[self.word];
        self.rest[self.word] = bits & (bits - 1);
        Some(64 * self.word + bits.trailing_zeros() as usize)
    }
}
