//! The game that an edit leaves: the same players, and the same moves if they still mean the same.

use serde::Deserialize;

use super::{Refusal, check_size};
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Feature, Position};
use graphgames_core::graph::StoredGraph;
use graphgames_core::{Graph, VertexId};

#[derive(Deserialize)]
pub(super) struct Revision {
    /// The game before the edit.
    code: String,
    game: String,
    terminals: Option<[u32; 2]>,
    board: Board,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Board {
    Graph(StoredGraph),
    /// The graph of a share code, with its name and its true coordinates.
    Original(String),
}

fn has_same_edges(a: &Graph, b: &Graph) -> bool {
    a.vertex_count() == b.vertex_count() && a.edges().map(|edge| a.ends(edge)).eq(b.edges().map(|edge| b.ends(edge)))
}

impl Revision {
    pub(super) fn apply(self) -> Result<Record, Refusal> {
        let (before, ruleset) = (Record::from_code(&self.code)?, rulesets::find(&self.game)?);
        let old = before.setup();
        let (graph, name) = match self.board {
            Board::Graph(graph) => (graph.build()?, None),
            Board::Original(code) => {
                let Setup { position: Position { graph, .. }, name, .. } = Record::from_code(&code)?.setup().clone();
                (graph, Some(name))
            }
        };
        check_size(&graph)?;
        let is_same_graph = has_same_edges(&graph, &old.position.graph);
        let name = name.unwrap_or_else(|| if is_same_graph { old.name.clone() } else { "your graph".into() });
        let terminals = self.terminals.filter(|_| ruleset.has(Feature::Terminals)).map(|pair| pair.map(VertexId));

        let is_same_game = ruleset.name == old.position.ruleset.name;
        if is_same_game && is_same_graph && terminals == before.position().start.terminals {
            return Ok(before.replayed(Setup {
                position: Position { graph, ..old.position.clone() },
                name,
                ..old.clone()
            })?);
        }
        let mut setup = Setup { name, seed: old.seed, ..Setup::new(ruleset, &graph) };
        setup.position.start.terminals = terminals;
        setup.pick_terminals();
        if is_same_game {
            (setup.position.mover, setup.seats) = (old.position.mover, old.seats);
        } else {
            setup.seats = old.seats.map(|seat| seat.and_then(|_| ruleset.level("medium").ok()));
        }
        Ok(Record::new(setup)?)
    }
}
