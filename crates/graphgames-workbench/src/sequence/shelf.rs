//! Where a run keeps what it has found, so that another can go on from there.

use super::SequenceError;

/// What an entry is about.
#[derive(Clone, Copy, Debug)]
pub enum Section {
    /// A board that was searched.
    Boards,
    /// A block of a recurrence's table.
    Fragments,
}

/// A row of a result store.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "store"), allow(dead_code))]
pub struct Entry {
    pub(crate) vertices: u32,
    pub(crate) edges: u32,
    pub(crate) outcome: String,
    pub(crate) grundy: Option<u32>,
    /// A JSON object.
    pub(crate) answer: String,
}

/// A result store, or `()` for none.
pub trait Shelf {
    /// Whether it keeps anything.
    fn is_real(&self) -> bool;

    /// What was kept under this key.
    fn recall(&mut self, section: Section, key: &str) -> Result<Option<Entry>, SequenceError>;

    /// Keeps an entry, unless there is one with this key.
    fn keep(&mut self, section: Section, key: &str, entry: Entry) -> Result<(), SequenceError>;
}

impl Shelf for () {
    fn is_real(&self) -> bool {
        false
    }

    fn recall(&mut self, _: Section, _: &str) -> Result<Option<Entry>, SequenceError> {
        Ok(None)
    }

    fn keep(&mut self, _: Section, _: &str, _: Entry) -> Result<(), SequenceError> {
        Ok(())
    }
}
