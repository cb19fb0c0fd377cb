//! Paths in normal play, by their own recurrence: whatever a move deletes, it leaves shorter paths.

use crate::kernel::compact::MAX_ORDER;

/// The values so far, by number of vertices.
#[derive(Debug, Default)]
pub(crate) struct Paths(Vec<u16>);

impl Paths {
    #[inline]
    pub(crate) fn values(&self) -> &[u16] {
        &self.0
    }

    /// Tabulates as far as `order`. `next` finds a value from those before it.
    #[cold]
    pub(crate) fn extend<E>(&mut self, order: usize, next: impl Fn(&[u16]) -> Result<u16, E>) -> Result<(), E> {
        while self.0.len() <= order {
            self.0.push(next(&self.0)?);
        }
        Ok(())
    }
}

/// The values left by deleting `width` vertices in a row from the next path, given those of the `shorter`.
pub(crate) fn splits(shorter: &[u16], width: usize) -> impl Iterator<Item = u16> {
    let rests = &shorter[..(shorter.len() + 1).saturating_sub(width)];
    rests.iter().zip(rests.iter().rev()).take(rests.len().div_ceil(2)).map(|(left, right)| left ^ right)
}

/// The least number that is missing. No value exceeds the number of vertices, since each move deletes one.
pub(crate) fn mex(values: impl Iterator<Item = u16>) -> u16 {
    let mut seen = [false; MAX_ORDER + 1];
    values.for_each(|value| seen[usize::from(value)] = true);
    seen.iter().take_while(|&&is_seen| is_seen).count() as u16
}
