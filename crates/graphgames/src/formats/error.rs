//! Why a file was refused.

use std::collections::TryReserveError;
use std::fmt::Display;

use super::Format;
use super::options::MAX_DEPTH;
use crate::graph::TooLarge;
use crate::text::{listed, printable, quoted};

/// The cause for every format's file of many graphs.
pub(super) const MANY_GRAPHS: &str =
    "the file holds more than one graph; give one at a time, or give graph6 or sparse6 lines to graphgames batch";

pub(super) const HYPERGRAPH: &str =
    "this is a hypergraph, whose edges may join more than two vertices, and these games are played on graphs";

pub(crate) fn too_deep() -> String {
    format!("the nesting is too deep: the limit is {MAX_DEPTH} levels")
}

/// A file that could not be read, with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", printable(.file), .line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct ReadError {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    /// What is wrong, without the file and the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line at fault, from 1, unless the fault is with the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// A name that is no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format {}; the formats are {}", quoted(.0), listed(Format::ALL, usize::MAX))]
pub struct UnknownFormat(pub(super) String);

/// A [`ReadError`] from a reader, which does not know its file's name.
#[derive(Debug)]
pub(crate) struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    pub(crate) fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub(crate) fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// A fault on the line where `before`, the text up to it, ends.
    pub(crate) fn after(before: &str, cause: impl Display) -> Self {
        Self::at(memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1, cause)
    }

    pub(crate) fn and(self, more: impl Display) -> Self {
        let joint = if self.cause.ends_with('?') { " Note:" } else { ";" };
        Self { cause: format!("{}{joint} {more}", self.cause), ..self }
    }

    /// The same fault in a text that had `lines` more lines at its top.
    pub(crate) fn below(self, lines: usize) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    pub(crate) fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.into(), line: self.line, cause: self.cause }
    }
}

impl From<TooLarge> for Fault {
    fn from(error: TooLarge) -> Self {
        Self::whole(error)
    }
}

impl From<TryReserveError> for Fault {
    fn from(error: TryReserveError) -> Self {
        TooLarge::from(error).into()
    }
}
