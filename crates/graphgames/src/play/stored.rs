//! Saved games. `docs/playing.md` specifies the file.

use serde::{Deserialize, Serialize};

use super::{PlayError, Record, Setup};
use crate::rulesets::{self, Player, Position, Start};
use graphgames_boards as boards;
use graphgames_core::graph::StoredGraph;
use graphgames_core::{EdgeId, VertexId};
use graphgames_core::{Move, MoveKind};

const FORMAT: &str = "graphgames-game";
/// Version 1 lacks moves that are sets, and version 2 a graph's own terminals and drawing, and further terminals.
const VERSION: u64 = 3;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

/// Edges go by their numbers, from 1. Vertices go by their places in the graph's list, from 0.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u64,
    game: String,
    name: String,
    /// Left out of share codes when `name` is a built-in board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    graph: Option<StoredGraph>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    terminals: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_terminals: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    secured: Vec<MoveNumber>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    deleted: Vec<MoveNumber>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    removed: Vec<u32>,
    first: String,
    seats: [Option<String>; 2],
    seed: u64,
    /// Node `k + 1` of the tree is `[parent, move]`. Node 0 is the start.
    moves: Vec<(usize, MoveNumber)>,
    current: usize,
    /// The end of the line that redo follows.
    ahead: usize,
}

/// A move as saved games, the page and Python write it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a move must be a number or a list of vertices")]
pub enum MoveNumber {
    /// An edge's number, or a vertex's place.
    One(u32),
    /// The places of the vertices of a set.
    Set(Vec<u32>),
}

impl From<&Move> for MoveNumber {
    fn from(made: &Move) -> Self {
        match made {
            Move::Edge(edge) => Self::One(edge.0 + 1),
            Move::Vertex(vertex) => Self::One(vertex.0),
            Move::Set(set) => Self::Set(set.iter().map(|vertex| vertex.0).collect()),
        }
    }
}

impl MoveNumber {
    /// The move that it is in a game with such moves.
    pub fn of_kind(&self, kind: MoveKind) -> Result<Move, PlayError> {
        Ok(match (self, kind) {
            (Self::Set(places), _) => Move::Set(places.iter().copied().map(VertexId).collect()),
            (Self::One(0), MoveKind::Edge) => return Err(PlayError("edges are numbered from 1".into())),
            (Self::One(number), MoveKind::Edge) => Move::Edge(EdgeId(number - 1)),
            (&Self::One(place), _) => Move::Vertex(VertexId(place)),
        })
    }
}

impl Record {
    /// Makes the move with this number.
    pub fn play_numbered(&mut self, number: &MoveNumber) -> Result<(), PlayError> {
        self.play(number.of_kind(self.ruleset().moves)?)
    }

    /// The game as a saved file: its whole graph, every variation and the current position.
    pub fn to_json(&self) -> String {
        self.serialise(Some(StoredGraph::of(self.graph()))) + "\n"
    }

    /// Opens a saved game. Every move is replayed, so a damaged file is refused.
    pub fn from_json(json: &[u8]) -> Result<Self, PlayError> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let damaged = |cause: String| PlayError(format!("the saved game is damaged: {cause}"));
        match serde_json::from_slice(json).map_err(|error| damaged(error.to_string()))? {
            Header { format, .. } if format.as_deref() != Some(FORMAT) => {
                Err(PlayError("this is not a saved game".into()))
            }
            Header { version: Some(version), .. } if version > VERSION => {
                Err(PlayError(format!("the saved game has version {version}, and this release reads up to {VERSION}")))
            }
            _ => {
                serde_json::from_slice(json).map_err(|error| error.to_string()).and_then(Self::restore).map_err(damaged)
            }
        }
    }

    pub(super) fn serialise(&self, graph: Option<StoredGraph>) -> String {
        let Setup { position: Position { ruleset, start, mover: first, .. }, name, seats, seed } = self.setup();
        let numbers = |moves: &[Move]| moves.iter().map(MoveNumber::from).collect();
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            game: ruleset.name.into(),
            name: name.clone(),
            graph,
            terminals: start.terminals.map(|pair| pair.map(|vertex| vertex.0)),
            more_terminals: start.more_terminals.iter().map(|vertex| vertex.0).collect(),
            secured: numbers(&start.secured),
            deleted: numbers(&start.deleted),
            removed: start.removed.iter().map(|vertex| vertex.0).collect(),
            first: ruleset.side(*first).to_lowercase(),
            seats: seats.map(|seat| seat.map(|level| level.name.into())),
            seed: *seed,
            moves: self.nodes.iter().filter_map(|node| Some((node.parent()?, node.made()?.into()))).collect(),
            current: self.current,
            ahead: std::iter::successors(Some(self.current), |&node| self.nodes[node].ahead).last().unwrap_or(0),
        };
        serde_json::to_string(&stored).expect("plain data serialises")
    }

    fn restore(stored: Stored) -> Result<Self, String> {
        fn text(error: impl ToString) -> String {
            error.to_string()
        }
        if stored.version == 0 {
            return Err("there is no version 0".into());
        }
        let ruleset = rulesets::find(&stored.game).map_err(text)?;
        let graph = match &stored.graph {
            Some(graph) => graph.build()?,
            None => boards::build_contained(&stored.name).map_err(text)?,
        };
        let moves = |numbers: &[MoveNumber]| {
            numbers.iter().map(|number| number.of_kind(ruleset.moves)).collect::<Result<_, _>>()
        };
        let start = Start {
            terminals: stored.terminals.map(|pair| pair.map(VertexId)),
            more_terminals: stored.more_terminals.into_iter().map(VertexId).collect(),
            secured: moves(&stored.secured).map_err(text)?,
            deleted: moves(&stored.deleted).map_err(text)?,
            removed: stored.removed.into_iter().map(VertexId).collect(),
        };
        let mover = ruleset.player(&stored.first).map_err(text)?;
        let setup =
            Setup { name: stored.name, seed: stored.seed, ..Setup::at(Position { ruleset, graph, start, mover }) };
        let mut record = Self::new(setup).map_err(text)?;
        for (player, level) in Player::BOTH.into_iter().zip(&stored.seats) {
            record.seat(player, level.as_deref()).map_err(text)?;
        }
        for (node, (parent, number)) in (1..).zip(&stored.moves) {
            let played = record.go_to(*parent).and_then(|()| record.play_numbered(number));
            played.map_err(|error| format!("move {node}: {error}"))?;
            if record.current != node {
                return Err(format!("move {node} repeats move {}", record.current));
            }
        }
        record.go_to(stored.ahead).and_then(|()| record.go_to(stored.current)).map_err(text)?;
        Ok(record)
    }
}
