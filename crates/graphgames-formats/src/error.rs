//! Why a file was refused.

use std::collections::TryReserveError;
use std::fmt::{self, Display};

use super::Format;
use super::options::MAX_DEPTH;
use super::remedy::{Choice, Remedy, Wording, as_flags, worded};
use graphgames_core::graph::TooLarge;
use graphgames_core::text::{listed, printable, quoted};

/// The cause for every format's file of many graphs.
pub(super) const MANY_GRAPHS: &str =
    "the file holds more than one graph; give one at a time, or give graph6 or sparse6 lines to graphgames batch";

pub(super) const HYPERGRAPH: &str =
    "this is a hypergraph, whose edges may join more than two vertices, and these games are played on graphs";

pub(crate) fn too_deep() -> String {
    format!("the nesting is too deep: the limit is {MAX_DEPTH} levels")
}

/// A [`Fault`] in a named file. It displays with its remedies as flags.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    file: String,
    fault: Fault,
}

impl ReadError {
    /// What is wrong, without the file, the line and the remedies.
    pub fn cause(&self) -> &str {
        &self.fault.cause
    }

    /// The line at fault, from 1, unless the fault is with the whole file.
    pub fn line(&self) -> Option<usize> {
        self.fault.line
    }

    /// The fault, with its remedies.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The whole message, in a front end's words.
    pub fn worded(&self, wording: Wording) -> String {
        let line = self.line().map(|line| format!(", line {line}")).unwrap_or_default();
        format!("{}{line}: {}", printable(&self.file), worded(self.cause(), &self.fault.remedies, wording))
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(&as_flags))
    }
}

/// A name that is no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format {}; the formats are {}", quoted(.0), listed(Format::ALL, usize::MAX))]
pub struct UnknownFormat(pub(super) String);

/// Which of the [`Limits`](super::Limits) a file is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A whole word, since every `Result` of a reader is laid out around it, and odd bytes are slow to copy.
#[repr(usize)]
pub enum Excess {
    /// That on vertices or that on edges.
    Graph,
    /// That on bytes.
    Bytes,
}

/// What is wrong with an input, where, and what would mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The line, from 1, unless the fault is with the whole file.
    pub line: Option<usize>,
    /// What is wrong. It names no flag.
    pub cause: String,
    /// One for each way in which an ambiguous file can be read. A damaged file has none.
    pub remedies: Vec<Remedy>,
    /// The limit that the file is past, if that is the cause.
    pub excess: Option<Excess>,
}

impl Fault {
    pub fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string(), remedies: Vec::new(), excess: None }
    }

    pub fn at(line: usize, cause: impl Into<Self>) -> Self {
        Self { line: Some(line), ..cause.into() }
    }

    /// A fault on the line where `before`, the text up to it, ends.
    pub(crate) fn after(before: &str, cause: impl Into<Self>) -> Self {
        Self::at(memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1, cause)
    }

    /// Adds a way to read the file.
    pub fn or(self, choice: Choice, effect: impl Display) -> Self {
        self.or_any([Remedy::new([choice], effect)])
    }

    pub fn or_any(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        for remedy in remedies {
            if self.remedies.iter().all(|known| known.choices != remedy.choices) {
                self.remedies.push(remedy);
            }
        }
        self
    }

    pub fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.into(), fault: self }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::whole(cause)
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        Self::whole(cause)
    }
}

impl From<TooLarge> for Fault {
    fn from(error: TooLarge) -> Self {
        Self { excess: error.is_past_limit().then_some(Excess::Graph), ..Self::whole(error) }
    }
}

impl From<TryReserveError> for Fault {
    fn from(error: TryReserveError) -> Self {
        TooLarge::from(error).into()
    }
}
