//! The Shannon switching game as a ruleset.

mod answer;
mod game;
mod picture;
mod why;

use std::sync::OnceLock;

use crate::shannon::{self, Side};
use graphgames_core::budget::Budget;
use graphgames_core::pool::Pool;
use graphgames_core::{EdgeId, Move, MoveKind};
use graphgames_model::family::{Family, Findings, Game, Search};
use graphgames_model::{Feature, Level, Overlay, Player, Position, Question, Ruleset, SolveError};
use graphgames_scene::{Layout, Scene};

pub static SHANNON: Ruleset = Ruleset {
    name: "shannon",
    title: "Shannon switching",
    rules: "Short secures an edge each turn, and wins by joining the terminals. Cut deletes one, and wins when no \
            path is left.",
    sides: ["Short", "Cut"],
    outcomes: &["short", "cut", "first"],
    features: &[
        Feature::Terminals,
        Feature::ManyTerminals,
        Feature::Claims,
        Feature::Starter,
        Feature::Cluster,
        Feature::Certificates,
    ],
    moves: MoveKind::Edge,
    is_misere: false,
    certificate: "json",
    levels: &[
        Level::new("random", Some("easy"), "Any free edge"),
        Level::new("greedy", None, "Stays near the terminals and its own edges"),
        Level::new("tactical", None, "Wins or blocks at once when it can"),
        Level::new("minimax", Some("medium"), "Looks two moves ahead"),
        Level::new("analog", None, "Shannon's machine: the edge with the most current"),
        Level::new("perfect", Some("hard"), "Lehman's strategy: never gives up a won game"),
    ],
    boards: &[
        "bridgit:4",
        "bridgit:6",
        "puzzle:14,SEED",
        "puzzle:24,SEED",
        "lesson",
        "k4",
        "w5",
        "resilient",
        "petersen",
        "risk",
    ],
    overlays: &[
        Overlay::new("proof", "Why"),
        Overlay::new("trees", "Trees"),
        Overlay::new("parts", "Parts"),
        Overlay::new("currents", "Currents"),
    ],
    largest: None,
    text_format: None,
    fingerprint: None,
    family: &Switching,
    twin: OnceLock::new(),
};

fn player(side: Side) -> Player {
    if side == Side::Short { Player::One } else { Player::Two }
}

fn side(player: Player) -> Side {
    if player == Player::One { Side::Short } else { Side::Cut }
}

fn edge(made: &Move) -> Result<EdgeId, String> {
    if let &Move::Edge(edge) = made { Ok(edge) } else { Err(MoveKind::Edge.expected().into()) }
}

fn edge_states(Position { graph, start, .. }: &Position) -> Result<shannon::Position, String> {
    let [s, t] = start.terminals.expect("a checked position has its terminals");
    let [secured, deleted] =
        [&start.secured, &start.deleted].map(|moves| moves.iter().map(edge).collect::<Result<Vec<_>, _>>());
    let (bare, secured, deleted) = (shannon::Position::new(graph, s, t), secured?, deleted?);
    bare.and_then(|bare| bare.with_terminals(&start.more_terminals)?.with_edges(&secured, &deleted))
        .map_err(|error| error.to_string())
}

#[derive(Debug)]
struct Switching;

impl Family for Switching {
    fn start(&self, position: &Position) -> Result<Box<dyn Game>, String> {
        let theirs = if position.mover == Player::One { &position.start.deleted } else { &position.start.secured };
        Ok(Box::new(game::Shannon::new(edge_states(position)?, theirs.last().map(edge).transpose()?)))
    }

    fn search(&self) -> Box<dyn Search> {
        Box::new(Self)
    }

    fn picture(&self, position: &Position, _: &[Move], layout: &Layout) -> Scene {
        edge_states(position).map_or_else(|_| Scene::blank(layout), |states| picture::of(&states, layout))
    }
}

impl Search for Switching {
    fn solve(
        &mut self,
        question: &Question,
        _: Option<&dyn Pool>,
        _: &Budget,
    ) -> Result<Box<dyn Findings>, SolveError> {
        Ok(Box::new(shannon::solve(&edge_states(&question.position).map_err(SolveError::Position)?)))
    }

    fn share(&self) -> Box<dyn Search> {
        Box::new(Self)
    }
}
