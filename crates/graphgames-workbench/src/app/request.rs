//! What the page may ask. Edges go by their numbers, from 1, and vertices by their places, from 0.

use serde::Deserialize;

use super::edit::Edit;
use super::export::Export;
use super::network::{Plan, Question, WhatIf};
use super::reading::Upload;
use graphgames::play::MoveNumber;
use graphgames_core::graph::StoredGraph;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub(super) enum Request {
    Catalogue,
    New(Box<NewGame>),
    Edit {
        code: String,
        edits: Vec<Edit>,
    },
    /// Opens the text of a saved game.
    Open {
        saved: String,
    },
    /// Tries to read a file, for the dialog of reading choices. With a game's code, it is a file of candidates.
    Preview {
        file: Upload,
        code: Option<String>,
        /// The game to be played on it, which may read plain text in a way of its own.
        game: Option<String>,
    },
    /// Checks a certificate.
    Verify {
        file: Upload,
    },
    /// Begins a game against a certificate, or with that game's code makes the proof's move.
    Challenge {
        file: Upload,
        code: Option<String>,
    },
    Game {
        code: String,
        action: Action,
    },
}

/// The board is the first of `board`, `graph`, `file` and `code` that is given.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NewGame {
    pub(super) game: String,
    pub(super) board: Option<String>,
    pub(super) graph: Option<StoredGraph>,
    pub(super) file: Option<Upload>,
    pub(super) code: Option<String>,
    #[serde(default)]
    pub(super) seats: [Option<String>; 2],
    #[serde(default)]
    pub(super) second_starts: bool,
    #[serde(default)]
    pub(super) seed: u64,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(super) enum Action {
    View,
    Play {
        number: MoveNumber,
    },
    Type {
        text: String,
    },
    GoTo {
        node: usize,
    },
    Reply,
    Hint,
    Analyse {
        overlay: Option<String>,
    },
    /// The argument, or that of a step. The path has the place of a step in each argument on the way.
    Why {
        path: Vec<usize>,
    },
    Review,
    /// The starting position, as the editor shows it.
    Board,
    /// The ids and names of all.
    Vertices,
    Report(Report),
    /// The ends of every edge.
    Edges,
    /// Looks a vertex up by its typed name.
    Find {
        text: String,
    },
    /// Checks a file of candidate links.
    Candidates {
        file: Upload,
    },
    Export(Export),
}

/// A picture of the graph itself.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Report {
    Plain,
    Shell {
        centre: u32,
        radius: usize,
    },
    Kernel {
        centre: u32,
        radius: usize,
    },
    Layers {
        centre: u32,
    },
    Network(WhatIf),
    Reinforce(Question),
    /// Links that were found before.
    Plan(Plan),
}
