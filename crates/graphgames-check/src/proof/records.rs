//! A file as records, and a record as bits.

use std::io::{BufRead, ErrorKind, Read};

use crate::Failure;
use crate::rejection::{Rejection, ensure};

/// Every step starts with its kind, in this many bits.
pub(super) const KIND_BITS: u32 = 3;

pub(super) fn cut_off() -> Failure {
    Rejection("the proof is cut off".into()).into()
}

/// The bytes that may still be allocated. Whatever grows with the file is paid for here first.
pub(super) struct Memory(usize);

impl Memory {
    pub(super) fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Failure> {
        self.0 = self.0.checked_sub(bytes).ok_or(Failure::Memory)?;
        Ok(())
    }

    /// An allowance for each of `count` short-lived things that may be alive together.
    pub(super) fn share(&self, count: usize) -> Self {
        Self(self.0 / count)
    }

    /// Pays for a buffer that is used again and again, and has had room for `paid` bytes so far.
    pub(super) fn widen(&mut self, paid: &mut usize, bytes: usize) -> Result<(), Failure> {
        self.spend(bytes.saturating_sub(*paid))?;
        *paid = bytes.max(*paid);
        Ok(())
    }
}

pub(super) struct Records<R> {
    file: R,
    record: Vec<u8>,
    paid: usize,
    bytes_read: u64,
}

impl<R: BufRead> Records<R> {
    pub(super) fn new(file: R) -> Self {
        Self { file, record: Vec::new(), paid: 0, bytes_read: 0 }
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Whether the last record was long enough to have taken a while.
    pub(super) fn is_long(&self) -> bool {
        self.record.len() > 1 << 10
    }

    /// `None` at the end of the file.
    pub(super) fn next(&mut self, memory: &mut Memory) -> Result<Option<&[u8]>, Failure> {
        let mut length = 0;
        for shift in (0..).step_by(7) {
            let mut byte = [0];
            match self.file.read_exact(&mut byte) {
                Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(Failure::Io(error)),
                Err(_) => return if shift == 0 { Ok(None) } else { Err(cut_off()) },
                Ok(()) => self.bytes_read += 1,
            }
            ensure!(shift < 35, "the proof is damaged: a record's length takes more than five bytes");
            length |= u64::from(byte[0] & 127) << shift;
            if byte[0] < 128 {
                break;
            }
        }
        self.record.clear();
        // The length is only a claim, so room is made as the bytes arrive.
        while let missing @ 1.. = length - self.record.len() as u64 {
            let next = missing.min(1 << 16);
            memory.widen(&mut self.paid, 2 * (self.record.len() + next as usize))?;
            if self.file.by_ref().take(next).read_to_end(&mut self.record).map_err(Failure::Io)? < next as usize {
                return Err(cut_off());
            }
        }
        self.bytes_read += length;
        Ok(Some(&self.record))
    }
}

/// Bits, from the low end of each byte.
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    /// The next `count` bits, taken from `bytes` in advance.
    ahead: u64,
    count: u32,
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, ahead: 0, count: 0 }
    }

    /// A number of up to 32 bits.
    #[inline]
    pub(super) fn take(&mut self, width: u32) -> Result<u32, Rejection> {
        if self.count < width {
            let (fresh, rest) = self.bytes.split_at(self.bytes.len().min(4));
            self.ahead |= fresh.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)) << self.count;
            (self.bytes, self.count) = (rest, self.count + 8 * fresh.len() as u32);
            ensure!(self.count >= width, "it ends too soon");
        }
        let number = self.ahead & ((1 << width) - 1);
        (self.ahead, self.count) = (self.ahead >> width, self.count - width);
        Ok(number as u32)
    }

    #[inline]
    pub(super) fn flag(&mut self) -> Result<bool, Rejection> {
        Ok(self.take(1)? == 1)
    }

    /// A number of any size, with its width first.
    #[inline]
    pub(super) fn number(&mut self) -> Result<u32, Rejection> {
        let width = self.take(5)?;
        Ok((1 << width | self.take(width)?) - 1)
    }

    /// A number below `bound`, in as few bits as that allows.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> Result<u32, Rejection> {
        let number = self.take(u32::BITS - (bound as u32).saturating_sub(1).leading_zeros())?;
        ensure!((number as usize) < bound, "it chooses number {number} of {bound}");
        Ok(number)
    }

    pub(super) fn finish(&self) -> Result<(), Rejection> {
        ensure!(self.bytes.is_empty() && self.count < 8 && self.ahead == 0, "it has bits left over");
        Ok(())
    }
}
