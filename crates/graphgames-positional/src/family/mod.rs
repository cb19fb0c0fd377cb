//! The Maker–Breaker games as rulesets.

mod answer;
mod cells;
mod game;
mod picture;
mod search;
mod swap;
mod why;

use std::sync::OnceLock;

use crate::board::{BREAKER, MAKER};
use graphgames_core::graph::{Rhombus, Size};
use graphgames_core::{Graph, Move, MoveKind};
use graphgames_model::family::{Family, Game, Search};
use graphgames_model::{Feature, Level, Overlay, Player, Position, Ruleset};
use graphgames_scene::{Layout, Scene};

const RANDOM: Level = Level::new("random", Some("easy"), "Any free vertex");
const GREEDY: Level =
    Level::new("greedy", Some("medium"), "Stops the threats that it sees, and else takes the busiest vertex");
const PERFECT: Level =
    Level::new("perfect", Some("hard"), "Never gives up a won game, if it can solve the board in time");
const CARRIER: Overlay = Overlay::new("carrier", "Carrier");
const MUST_PLAY: Overlay = Overlay::new("mustplay", "Must play");
const DEAD: Overlay = Overlay::new("dead", "Dead cells");
/// A game on sets lacks the first, and the swap rule the last.
const FEATURES: [Feature; 8] = {
    use Feature::*;
    [Terminals, Claims, Starter, Search, Checkpoints, Cluster, Certificates, MovesToWin]
};

/// How a game's winning sets come from its graph.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Positional {
    /// The paths between the terminals.
    Paths,
    /// The same on a Hex board, where the first stone may be swapped.
    Swap,
    /// Each vertex with its neighbours. The first side is Breaker.
    Domination,
    /// The neighbours of each vertex that stands for a set, and each other edge.
    Sets,
}

impl Positional {
    /// The game that is played in a position. Only a square Hex board has the mirror that a swap needs.
    fn at(self, Position { graph, start, .. }: &Position) -> Self {
        let has_mirror = || square(graph).is_some_and(|board| start.terminals == Some(board.terminals()));
        if self == Self::Swap && !has_mirror() { Self::Paths } else { self }
    }

    /// Whether a player is Maker or Breaker.
    fn role(self, player: Player) -> usize {
        if (player == Player::One) == (self == Self::Domination) { BREAKER } else { MAKER }
    }

    fn player(self, role: usize) -> Player {
        if self.role(Player::One) == role { Player::One } else { Player::Two }
    }
}

fn square(graph: &Graph) -> Option<Rhombus> {
    Rhombus::of(graph).filter(|board| board.rows == board.columns)
}

/// What tells one game from another.
struct About {
    name: &'static str,
    title: &'static str,
    rules: &'static str,
    sides: [&'static str; 2],
    outcomes: &'static [&'static str],
    boards: &'static [&'static str],
}

const fn ruleset(game: &'static Positional, About { name, title, rules, sides, outcomes, boards }: About) -> Ruleset {
    let features = match game {
        Positional::Paths => &FEATURES,
        Positional::Swap => FEATURES.split_at(FEATURES.len() - 1).0,
        _ => FEATURES.split_at(1).1,
    };
    Ruleset {
        name,
        title,
        rules,
        sides,
        outcomes,
        features,
        boards,
        moves: MoveKind::Vertex,
        is_misere: false,
        certificate: "ggproof",
        levels: &[RANDOM, GREEDY, PERFECT],
        overlays: &[CARRIER, MUST_PLAY, DEAD],
        largest: Some(Size::SEARCHED),
        text_format: if let Positional::Sets = game { Some("sets") } else { None },
        fingerprint: None,
        family: game,
        twin: OnceLock::new(),
    }
}

const ON_VERTICES: About = About {
    name: "vertex-shannon",
    title: "Vertex Shannon (Hex)",
    rules: "Short secures a vertex each turn, and wins by joining the two terminals. Cut deletes one, and wins when \
            no path is left.",
    sides: ["Short", "Cut"],
    outcomes: &["short", "cut", "first"],
    boards: &["hex:5", "hex:4", "hex:7", "hex:9", "hex:11", "petersen", "risk"],
};

const WITH_SWAP: About = About {
    name: "hex-swap",
    title: "Hex with the swap rule",
    rules: "Short joins the top to the bottom, and Cut the left to the right. If Short opens on a board hex:N, Cut \
            may answer by picking that stone, which is mirrored and becomes Cut's.",
    boards: &["hex:5", "hex:7", "hex:9", "hex:11", "hex:13"],
    ..ON_VERTICES
};

const DOMINATING: About = About {
    name: "domination",
    title: "Maker–Breaker domination",
    rules: "Each side claims a vertex in turn. Dominator wins once every vertex is his or beside one of his. Staller \
            wins by claiming a vertex and all its neighbours.",
    sides: ["Dominator", "Staller"],
    outcomes: &["dominator", "staller", "first"],
    boards: &["spider:2,3,4", "path:9", "grid:3x3", "grid:3x5", "petersen", "regular:16,3,SEED"],
};

const ON_SETS: About = About {
    name: "maker-breaker",
    title: "Maker–Breaker",
    rules: "Each side claims an element in turn. Maker wins by claiming all of one winning set, and Breaker by \
            claiming one of each.",
    sides: ["Maker", "Breaker"],
    outcomes: &["maker", "breaker", "first"],
    boards: &["lines:3x3,3", "lines:4x4,4", "lines:4x4,3", "lines:5x5,4"],
};

/// The Shannon game on vertices, of which Hex is the best-known board.
pub static VERTEX_SHANNON: Ruleset = ruleset(&Positional::Paths, ON_VERTICES);
/// Hex in which Cut may take over Short's first stone.
pub static HEX_SWAP: Ruleset = ruleset(&Positional::Swap, WITH_SWAP);
static DOMINATION: Ruleset = ruleset(&Positional::Domination, DOMINATING);
static MAKER_BREAKER: Ruleset = ruleset(&Positional::Sets, ON_SETS);

/// All of them, in the order of the menu.
pub static RULESETS: [&Ruleset; 4] = [&VERTEX_SHANNON, &HEX_SWAP, &DOMINATION, &MAKER_BREAKER];

impl Family for Positional {
    fn start(&'static self, position: &Position) -> Result<Box<dyn Game>, String> {
        Ok(Box::new(game::Playing::new(self.at(position), position)?))
    }

    fn search(&'static self) -> Box<dyn Search> {
        Box::new(search::Searcher { game: *self, engine: None })
    }

    fn picture(&self, position: &Position, _: &[Move], layout: &Layout) -> Scene {
        picture::of(*self, position, layout)
    }

    fn ignores(&self, graph: &Graph) -> Option<String> {
        (*self == Self::Swap && square(graph).is_none()).then(|| "the swap rule, which needs a board hex:N".into())
    }
}
