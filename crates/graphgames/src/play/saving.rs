//! Saving a game without losing another.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{PlayError, Record, is_sgf};
use graphgames_core::files::{Kind, write_atomically};
use graphgames_core::text::{counted, printable};

/// The fields of a saved game that its moves depend on.
const SETUP: [&str; 12] = [
    "/game",
    "/graph/vertices",
    "/graph/labels",
    "/graph/points",
    "/graph/geometry",
    "/graph/edges",
    "/terminals",
    "/more_terminals",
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
    /// Opens a saved game, or a game of Hex in SGF.
    pub fn open(bytes: &[u8]) -> Result<Self, PlayError> {
        // What is read of SGF is ASCII, whatever the encoding of its comments.
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with('(') { Self::from_sgf(text) } else { Self::from_json(bytes) }
    }

    /// Writes the game to a file, as SGF if its name says so. It replaces only an empty file, or a saved game with no
    /// move that this one lacks.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let (failed, refused) =
            (|error| SaveError::Io(path.into(), error), |why: PlayError| SaveError::NotAGame(path.into(), why.0));
        let text =
            if is_sgf(path) { self.to_sgf().map_err(|why| failed(io::Error::other(why)))? } else { self.to_json() };
        let bytes = if path.is_file() { std::fs::read(path).map_err(failed)? } else { Vec::new() };
        if !bytes.is_empty() {
            let old = if is_sgf(path) { Self::open(&bytes) } else { Self::from_json(&bytes) }.map_err(refused)?;
            if is_sgf(path) && !old.to_sgf().is_ok_and(|ours| ours.as_bytes() == bytes) {
                return Err(refused(PlayError("its names and comments would be lost; save under another name".into())));
            }
            if old.nodes.len() > 1 && !self.continues(&old) {
                return Err(SaveError::AnotherGame(path.into(), old.nodes.len() - 1));
            }
        }
        write_atomically(path, Kind::Game, |file| file.write_all(text.as_bytes())).map_err(failed)
    }

    /// Whether it has the same start as an earlier game, and all its moves.
    fn continues(&self, old: &Self) -> bool {
        let [before, now] = [old, self].map(|game| serde_json::from_str::<Value>(&game.to_json()).unwrap_or_default());
        let mut same = vec![0];
        SETUP.iter().all(|field| before.pointer(field) == now.pointer(field))
            && old.nodes.iter().filter_map(|node| node.from.as_ref()).all(|(parent, made)| {
                let found =
                    self.nodes[same[*parent]].children.iter().find(|&&child| self.nodes[child].made() == Some(made));
                found.map(|&child| same.push(child)).is_some()
            })
    }
}
