//! Answers go to standard output, and notices and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use graphgames::{Graph, VertexId};
use graphgames_core::files::{Kind, write_atomically};
use graphgames_core::text::{listed, printable, printable_json};
use serde::Serialize;

use crate::allocator::OWES_JSON;

/// How many items a list in plain output names.
pub(crate) const SHOWN: usize = 12;

/// How a command ends.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Answered = 0,
    BadInput = 1,
    BadUsage = 2,
    /// A budget or the system's memory ran out, or a signal stopped the work.
    Exhausted = 3,
}

pub(crate) struct Output {
    /// Whether `--json` was given.
    pub(crate) is_json: bool,
    /// The command line, for the files that say what made them.
    pub(crate) command: String,
    stdout: BufWriter<Stdout>,
}

impl Output {
    pub(crate) fn new(is_json: bool) -> Self {
        OWES_JSON.store(is_json, Relaxed);
        Self { is_json, command: String::new(), stdout: BufWriter::with_capacity(1 << 16, io::stdout()) }
    }

    /// Prints one line, with any control characters in it escaped.
    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(self.stdout, "{}", printable(&text.to_string()))?)
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<()> {
        self.json_text(&serde_json::to_string(value)?)
    }

    /// Prints text of our own making as it is.
    pub(crate) fn raw(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        Ok(self.stdout.write_all(text.as_ref())?)
    }

    /// Prints JSON text with any control characters in it escaped, and ends the line.
    pub(crate) fn json_text(&mut self, text: &str) -> Result<()> {
        let text = printable_json(text);
        OWES_JSON.store(false, Relaxed);
        Ok(writeln!(self.stdout, "{text}")?)
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
        Ok(self.stdout.flush()?)
    }
}

pub(crate) fn notice(text: impl Display) {
    to_stderr("note", text);
}

pub(crate) fn complain(error: &anyhow::Error) {
    to_stderr("error", format_args!("{error:#}"));
}

fn to_stderr(kind: &str, text: impl Display) {
    // With standard error closed there is nowhere left to report to.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&text.to_string()));
}

pub(crate) fn names<'a>(graph: &'a Graph, vertices: &[VertexId]) -> Vec<&'a str> {
    vertices.iter().map(|&vertex| graph.name(vertex)).collect()
}

/// The names of up to `most` vertices.
pub(crate) fn vertex_list(graph: &Graph, vertices: &[VertexId], most: usize) -> String {
    listed(vertices.iter().map(|&vertex| graph.name(vertex)), most)
}

/// Replaces a file atomically.
pub(crate) fn save(path: &Path, kind: Kind, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    write_atomically(path, kind, |file| write(file)).with_context(|| format!("cannot write {}", path.display()))
}

/// A mistake in the command line that could only be seen once the game was known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(String);

pub(crate) fn usage(error: impl Display) -> Usage {
    Usage(error.to_string())
}
