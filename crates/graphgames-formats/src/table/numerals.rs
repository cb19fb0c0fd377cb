//! The fast lane for lines that hold two plain numerals and nothing else, as nearly every large edge list does.

use graphgames_core::graph::{Builder, TooLarge};

const BLOCK: usize = 1024;

/// How much of a text was consumed.
pub(super) struct Run {
    pub(super) bytes: usize,
    pub(super) lines: usize,
}

/// Adds an edge for each line at the start of `text` that is `numeral separator numeral`, and stops at any other.
pub(super) fn run(text: &str, separator: u8, builder: &mut Builder) -> Result<Run, TooLarge> {
    let text = text.as_bytes();
    let mut run = Run { bytes: 0, lines: 0 };
    let mut block = Vec::new();
    while let Some((pair, length)) = line(&text[run.bytes..], separator) {
        block.push(pair);
        run.bytes += length;
        run.lines += 1;
        if block.len() == BLOCK {
            builder.numeral_edges(&block)?;
            block.clear();
        }
    }
    if !block.is_empty() {
        builder.numeral_edges(&block)?;
    }
    Ok(run)
}

#[inline]
fn line(text: &[u8], separator: u8) -> Option<([u32; 2], usize)> {
    let text: &[u8; 18] = text.first_chunk()?;
    let (a, first) = numeral(text.first_chunk()?)?;
    if text[first] != separator && (separator, text[first]) != (b' ', b'\t') {
        return None;
    }
    let (b, second) = numeral(text[first + 1..].first_chunk()?)?;
    (text[first + 1 + second] == b'\n').then_some(([a, b], first + second + 2))
}

/// The value and length of the digits that these bytes start with, unless a leading zero makes them another name.
#[inline]
fn numeral(bytes: &[u8; 8]) -> Option<(u32, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH * 0x30);
    // Adding 0x76 sets the top bit of a byte above 9. A carry spoils only later bytes, which do not count.
    let length = ((digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80)).trailing_zeros() as usize / 8;
    if length == 0 || (bytes[0] == b'0' && length > 1) {
        return None;
    }
    // Neighbouring digits are joined into pairs, then fours, then all eight.
    let ones = digits << (64 - 8 * length);
    let pairs = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000) + (fours >> 32)) as u32, length))
}
