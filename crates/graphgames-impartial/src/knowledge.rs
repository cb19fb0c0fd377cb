//! What is known of a Grundy value: the value itself, or some small values that it is not.

/// A value is ruled out only by an option that has it. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Knowledge(pub(crate) u16);

const EXACT: u16 = 1 << 15;
/// Values from here on cannot be recorded as ruled out, so asking about one asks for the exact value.
pub(crate) const ANY: u16 = 15;

impl Knowledge {
    #[inline]
    pub(crate) fn exactly(value: u16) -> Self {
        Self(EXACT | value)
    }

    #[inline]
    pub(crate) fn value(self) -> Option<u16> {
        (self.0 >= EXACT).then_some(self.0 & !EXACT)
    }

    /// Whether it is known if the value is `value`.
    #[inline]
    pub(crate) fn decides(self, value: u16) -> bool {
        self.0 & (EXACT | 1 << value.min(ANY)) != 0
    }

    #[inline]
    pub(crate) fn is(self, value: u16) -> bool {
        self == Self::exactly(value)
    }

    #[inline]
    pub(crate) fn rules_out_below(self, value: u16) -> bool {
        self.0.trailing_ones() >= value.into()
    }

    /// Adds that an option has `value`.
    #[inline]
    pub(crate) fn without(self, value: u16) -> Self {
        self.and(Self(1 << value.min(ANY) & !EXACT))
    }

    /// Everything that either knows.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(if (self.0 | other.0) < EXACT { self.0 | other.0 } else { self.0.max(other.0) })
    }
}

/// Knowledge of a sum: one part, and the XOR of the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shifted {
    pub(crate) part: Knowledge,
    pub(crate) shift: u16,
}

impl Shifted {
    #[inline]
    pub(crate) fn value(self) -> Option<u16> {
        self.part.value().map(|value| value ^ self.shift)
    }

    #[inline]
    pub(crate) fn decides(self, value: u16) -> bool {
        self.part.decides(value ^ self.shift)
    }

    #[inline]
    pub(crate) fn is(self, value: u16) -> bool {
        self.part.is(value ^ self.shift)
    }

    /// What this says about a position of which it is an option.
    #[inline]
    pub(crate) fn as_option(self) -> Knowledge {
        Knowledge(self.part.0 >> 15 << ((self.part.0 ^ self.shift) & !EXACT).min(ANY) & !EXACT)
    }
}
