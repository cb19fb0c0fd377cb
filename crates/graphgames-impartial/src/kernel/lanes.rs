//! Vectors of 32 numbers: one lane for each of 32 options of a position, so that all are worked on at once.
//!
//! Every implementation gives the same bits, so keys, checkpoints and node counts do not depend on the processor.

pub(crate) const LANES: usize = 32;

/// A vector in memory. It is also the portable implementation, which the compiler vectorises as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [u16; LANES]);

/// Lane-wise arithmetic, which wraps unless it says otherwise. A truth value is all ones or all zeros.
pub(crate) trait Lanes: Copy {
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    fn splat(value: u16) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Shifts right by 7.
    fn high(self) -> Self;
    /// A bit for each lane that is not 0.
    fn occupied(self) -> u32;

    /// The bits of a word at the places of a mask, packed together. Processors with wide vectors do this in one step.
    #[inline(always)]
    fn gather(word: u64, mut mask: u64) -> u64 {
        let (mut packed, mut place) = (0, 0);
        while mask != 0 {
            (packed, place, mask) =
                (packed | (word >> mask.trailing_zeros() & 1) << place, place + 1, mask & (mask - 1));
        }
        packed
    }
}

macro_rules! portable {
    ($($name:ident: $combine:expr),*) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            for lane in 0..LANES {
                self.0[lane] = $combine(self.0[lane], other.0[lane]);
            }
            self
        }
    )*};
}

impl Lanes for Row {
    portable!(and: |a, b| a & b, or: |a, b| a | b, xor: |a, b| a ^ b, add: u16::wrapping_add, sub: u16::wrapping_sub,
        saturating_add: u16::saturating_add, saturating_sub: u16::saturating_sub, mul: u16::wrapping_mul,
        max: u16::max, min: u16::min, equals: |a, b| u16::from(a == b).wrapping_neg());

    #[inline(always)]
    fn load(row: &Row) -> Self {
        *row
    }

    #[inline(always)]
    fn row(self) -> Row {
        self
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn high(self) -> Self {
        Self(self.0.map(|lane| lane >> 7))
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(self.0[lane] != 0) << lane)
    }
}

/// The instructions to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Processor(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Work that can be done with any kind of vector. `run` must be `#[inline(always)]` to get the fast instructions.
pub(crate) trait Kernel {
    fn run<V: Lanes>(self);
}

impl Processor {
    /// What this machine can run, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let has_bits =
            is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, has_bits && is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, has_bits && is_x86_feature_detected!("avx512bw")),
        ];
        levels.into_iter().filter(|&(_, present)| present).map(|(level, _)| Self(level))
    }

    #[allow(unsafe_code)]
    #[inline]
    pub(crate) fn run(self, kernel: impl Kernel) {
        match self.0 {
            Level::Portable => portable(kernel),
            // SAFETY: `available` makes a level only after detecting its feature.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::avx512(kernel) },
        }
    }
}

impl Default for Processor {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }
}

#[inline(never)]
fn portable(kernel: impl Kernel) {
    // A WebAssembly module cannot choose at run time: it has its instructions throughout.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    kernel.run::<wasm::Simd128>();
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    kernel.run::<Row>();
}

/// Starts to fetch the memory at `place`.
#[allow(unsafe_code, unused_variables)]
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address has no visible effect.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
}

// SAFETY, for the whole module: the two vector types are private, and are used only inside the functions that require
// their features. The transmutes are between plain arrays of 64 bytes.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Kernel, Lanes, Row};

    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
    pub(super) fn avx2(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }

    #[target_feature(enable = "avx512bw,popcnt,bmi1,bmi2")]
    pub(super) fn avx512(kernel: impl Kernel) {
        kernel.run::<Avx512>();
    }

    #[derive(Clone, Copy)]
    struct Avx2([__m256i; 2]);

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    macro_rules! methods {
        ($($name:ident($($argument:tt)*) -> $result:ty $body:block)*) => {$(
            #[inline(always)]
            fn $name($($argument)*) -> $result {
                unsafe { $body }
            }
        )*};
    }

    macro_rules! halves {
        ($($name:ident: $op:ident),*) => {
            methods!($($name(self, other: Self) -> Self {
                Self([$op(self.0[0], other.0[0]), $op(self.0[1], other.0[1])])
            })*);
        };
    }

    macro_rules! whole {
        ($($name:ident: $op:ident),*) => {
            methods!($($name(self, other: Self) -> Self { Self($op(self.0, other.0)) })*);
        };
    }

    impl Lanes for Avx2 {
        halves!(and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256, add: _mm256_add_epi16,
            sub: _mm256_sub_epi16, saturating_add: _mm256_adds_epu16, saturating_sub: _mm256_subs_epu16,
            mul: _mm256_mullo_epi16, max: _mm256_max_epu16, min: _mm256_min_epu16, equals: _mm256_cmpeq_epi16);
        methods! {
            load(row: &Row) -> Self { transmute::<Row, Self>(*row) }
            row(self) -> Row { transmute::<Self, Row>(self) }
            gather(word: u64, mask: u64) -> u64 { _pext_u64(word, mask) }
            splat(value: u16) -> Self { Self([_mm256_set1_epi16(value as i16); 2]) }
            high(self) -> Self { Self([_mm256_srli_epi16::<7>(self.0[0]), _mm256_srli_epi16::<7>(self.0[1])]) }
            occupied(self) -> u32 {
                let Self([low, high]) = self.equals(Self::splat(0));
                !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high))) as u32
            }
        }
    }

    impl Lanes for Avx512 {
        whole!(and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512, add: _mm512_add_epi16,
            sub: _mm512_sub_epi16, saturating_add: _mm512_adds_epu16, saturating_sub: _mm512_subs_epu16,
            mul: _mm512_mullo_epi16, max: _mm512_max_epu16, min: _mm512_min_epu16);
        methods! {
            load(row: &Row) -> Self { transmute::<Row, Self>(*row) }
            row(self) -> Row { transmute::<Self, Row>(self) }
            gather(word: u64, mask: u64) -> u64 { _pext_u64(word, mask) }
            splat(value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
            equals(self, other: Self) -> Self { Self(_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0))) }
            high(self) -> Self { Self(_mm512_srli_epi16::<7>(self.0)) }
            occupied(self) -> u32 { _mm512_test_epi16_mask(self.0, self.0) }
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    use super::{Lanes, Row};

    #[derive(Clone, Copy)]
    pub(super) struct Simd128([v128; 4]);

    macro_rules! quarters {
        ($($name:ident: $op:ident),*) => {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                let (a, b) = (self.0, other.0);
                Self([$op(a[0], b[0]), $op(a[1], b[1]), $op(a[2], b[2]), $op(a[3], b[3])])
            }
        )*};
    }

    // SAFETY: the transmutes are between plain arrays of 64 bytes.
    #[allow(unsafe_code)]
    impl Lanes for Simd128 {
        quarters!(and: v128_and, or: v128_or, xor: v128_xor, add: u16x8_add, sub: u16x8_sub,
            saturating_add: u16x8_add_sat, saturating_sub: u16x8_sub_sat, mul: u16x8_mul, max: u16x8_max,
            min: u16x8_min, equals: u16x8_eq);

        #[inline(always)]
        fn load(row: &Row) -> Self {
            unsafe { transmute::<Row, Self>(*row) }
        }

        #[inline(always)]
        fn row(self) -> Row {
            unsafe { transmute::<Self, Row>(self) }
        }

        #[inline(always)]
        fn splat(value: u16) -> Self {
            Self([u16x8_splat(value); 4])
        }

        #[inline(always)]
        fn high(self) -> Self {
            let [a, b, c, d] = self.0;
            Self([u16x8_shr(a, 7), u16x8_shr(b, 7), u16x8_shr(c, 7), u16x8_shr(d, 7)])
        }

        #[inline(always)]
        fn occupied(self) -> u32 {
            let [a, b, c, d] = self.equals(Self::splat(0)).0;
            let [low, high] = [i8x16_bitmask(i8x16_narrow_i16x8(a, b)), i8x16_bitmask(i8x16_narrow_i16x8(c, d))];
            !(u32::from(low) | u32::from(high) << 16)
        }
    }
}
