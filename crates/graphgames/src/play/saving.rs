//! Saving a game without losing another.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Record;
use graphgames_core::files::{Kind, write_atomically};
use graphgames_core::text::{counted, printable};

/// The fields of a saved game that its moves depend on.
const SETUP: [&str; 11] = [
    "/game",
    "/graph/vertices",
    "/graph/labels",
    "/graph/points",
    "/graph/geometry",
    "/graph/edges",
    "/terminals",
    "/secured",
    "/deleted",
    "/removed",
    "/first",
];

/// Why a game was not saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file holds a game with this many moves, and this one lacks some of them.
    #[error("{} holds a game of {}, and was left as it is; save under another name", shown(.0), counted(*.1, "move"))]
    AnotherGame(PathBuf, usize),
    /// The file holds something else, or a game that is damaged.
    #[error("{} was left as it is: {}", shown(.0), .1)]
    NotAGame(PathBuf, String),
    /// The file could not be read or written.
    #[error("cannot write {}: {}", shown(.0), .1)]
    Io(PathBuf, io::Error),
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into()
}

impl Record {
    /// Writes the game to a file. It replaces only an empty file, or a saved game with no move that this one lacks.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let (path, text) = (path.as_ref(), self.to_json());
        let failed = |error| SaveError::Io(path.into(), error);
        let old = if path.is_file() { std::fs::read(path).map_err(failed)? } else { Vec::new() };
        if !old.is_empty() {
            let old = Self::from_json(&old).map_err(|why| SaveError::NotAGame(path.into(), why.to_string()))?;
            let [old, new] =
                [&old.to_json(), &text].map(|game| serde_json::from_str::<Value>(game).unwrap_or_default());
            // The move tree only grows, and at its end.
            let [before, now] = [&old, &new].map(|game| game["moves"].as_array().map_or(&[][..], Vec::as_slice));
            let is_same = |field: &&str| old.pointer(field) == new.pointer(field);
            let is_continued = now.starts_with(before) && SETUP.iter().all(is_same);
            if !before.is_empty() && !is_continued {
                return Err(SaveError::AnotherGame(path.into(), before.len()));
            }
        }
        write_atomically(path, Kind::Game, |file| file.write_all(text.as_bytes())).map_err(failed)
    }
}
