//! The one adapter that makes any impartial rule a ruleset.

mod answer;
mod game;
mod handles;
mod lookahead;
mod notation;
mod opponents;
mod picture;

pub(super) use answer::Solved;
pub(super) use game::start;
use notation::Notation;

use super::{Kind, Level, Ruleset, level};
use crate::impartial::games::{Octal, OddDeletion};
use crate::impartial::{AnyRule, Rule};

const RANDOM: Level = level("random", Some("easy"), "Any move");
const LOOKAHEAD: Level = level("lookahead", Some("medium"), "Looks a few moves ahead");
const ENDGAME: Level = level("endgame", Some("medium"), "Any move, until eight vertices are left");
const PERFECT: Level = level("perfect", Some("hard"), "Moves to the Grundy value 0, if it can solve the board in time");
const COMPONENTS: (&str, &str) = ("components", "Components");
const MOVES: (&str, &str) = ("moves", "Value after each move");
const SIDES: [&str; 2] = ["First", "Second"];

/// A rule, and how its moves are shown.
#[derive(Clone, Debug)]
pub(crate) struct Adapter {
    pub(crate) rule: AnyRule,
    /// The game's name, which for `octal:0.07` is not its rule's.
    name: String,
    notation: Notation,
    /// What a move does, as a sentence.
    about: String,
    /// Whether the one winning move of an answer is the lowest, and not the first found.
    gives_lowest_move: bool,
}

impl Adapter {
    fn new(rule: AnyRule, notation: Notation) -> Self {
        Self {
            name: rule.rule().id().into(),
            about: rule.rule().about().into(),
            rule,
            notation,
            gives_lowest_move: false,
        }
    }
}

fn ruleset(title: &str, adapter: Adapter) -> Ruleset {
    Ruleset {
        name: adapter.name.clone().leak(),
        title: title.to_owned().leak(),
        rules: format!("{} Whoever cannot move loses.", adapter.about).leak(),
        sides: SIDES,
        is_partisan: false,
        has_terminals: false,
        plays_edges: adapter.notation == Notation::Edge,
        plays_sets: adapter.notation == Notation::Set,
        levels: &[RANDOM, LOOKAHEAD, PERFECT],
        boards: &["grid:3x4", "path:12", "petersen", "spider:3,4,5", "grid:4x5"],
        overlays: &[COMPONENTS, MOVES],
        is_searched: true,
        has_search_options: true,
        kind: Kind::Impartial(adapter),
    }
}

/// The games that have a name of their own, in the order of the menu.
pub(super) fn named() -> [Ruleset; 3] {
    let odd = Adapter { gives_lowest_move: true, ..Adapter::new(AnyRule::built_in(OddDeletion), Notation::Vertex) };
    [
        Ruleset {
            boards: &["grid:4x5", "grid:3x4", "grid:5x6", "grid:5x7", "path:12", "petersen", "spider:3,4,5", "risk"],
            ..ruleset("Arc Kayles (Cram)", Adapter::new(AnyRule::Arc, Notation::Edge))
        },
        Ruleset {
            boards: &["grid:3x5", "petersen", "path:12", "petersen:9,2", "grid:5x6", "risk"],
            ..ruleset("Node Kayles", Adapter::new(AnyRule::Node, Notation::Vertex))
        },
        Ruleset {
            levels: &[RANDOM, ENDGAME, PERFECT],
            boards: &["petersen", "wheel:8", "petersen:7,2", "regular:16,3,SEED"],
            overlays: &[MOVES, COMPONENTS],
            ..ruleset("Odd vertex deletion", odd)
        },
    ]
}

pub(super) fn octal(code: &Octal) -> Ruleset {
    let adapter = Adapter {
        name: code.id().into(),
        about: code.about().into(),
        ..Adapter::new(AnyRule::octal(code.clone()), Notation::Set)
    };
    ruleset(&format!("Octal game {}", code.code()), adapter)
}

pub(super) fn of_user(rule: &AnyRule) -> Ruleset {
    ruleset(rule.rule().id(), Adapter::new(rule.clone(), Notation::Set))
}
