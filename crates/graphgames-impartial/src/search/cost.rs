//! The logarithmic scale by which moves are ordered.

/// 2 to the power of `sixteenths / 16`, roughly. Like [`log`], it is the same on every machine.
#[inline]
pub(crate) fn power(sixteenths: i32) -> f32 {
    f32::from_bits(((sixteenths.clamp(-1000, 1000) + 127 * 16) as u32) << 19)
}

/// 16 log2, roughly.
#[inline]
pub(crate) fn log(number: f32) -> i32 {
    (number.to_bits() >> 19) as i32 - 127 * 16
}
