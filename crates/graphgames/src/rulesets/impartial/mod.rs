//! The one adapter that makes any impartial rule a ruleset.

mod answer;
mod game;
mod lookahead;
mod opponents;
mod picture;

use std::sync::OnceLock;

use super::answer::{GameAnswer, Question};
use super::{Family, Game, Level, MISERE, Options, Player, Ruleset, SolveError, Start, level};
use graphgames_core::{Graph, Move, MoveKind};
use graphgames_impartial::games::{Octal, OddDeletion};
use graphgames_impartial::{AnyRule, Deletion, Engine, Rule};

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
    moves: MoveKind,
    is_misere: bool,
    /// What a move does, as a sentence.
    about: String,
    /// Whether the one winning move of an answer is the lowest, and not the first found.
    gives_lowest_move: bool,
}

impl Adapter {
    fn new(rule: AnyRule, moves: MoveKind) -> Self {
        Self {
            name: rule.rule().id().into(),
            about: rule.rule().about().into(),
            rule,
            moves,
            is_misere: false,
            gives_lowest_move: false,
        }
    }

    /// The move that makes a deletion.
    fn outer(&self, made: &Deletion, graph: &Graph) -> Move {
        match (self.moves, made) {
            (MoveKind::Edge, &Deletion::Edge(edge)) => Move::Edge(edge),
            (MoveKind::Vertex, _) => Move::Vertex(made.named(graph)[0]),
            _ => Move::Set(made.named(graph).into()),
        }
    }

    /// The options for the plain question in this game's convention.
    fn options(&self) -> Options {
        Options { misere: self.is_misere, ..Options::default() }
    }
}

impl Family for Adapter {
    fn start(&'static self, graph: &Graph, start: &Start, _: Player) -> Result<Box<dyn Game>, String> {
        game::start(self, graph, start)
    }

    fn solve(&'static self, question: &Question, engine: &mut Engine) -> Result<Box<dyn GameAnswer>, SolveError> {
        Ok(Box::new(answer::Solved::new(self, question, engine)?))
    }

    fn misere(&self, normal: &Ruleset) -> Option<Ruleset> {
        let twin = ruleset(&format!("{}, misère", normal.title), Self { is_misere: true, ..self.clone() });
        Some(Ruleset { levels: normal.levels, boards: normal.boards, overlays: &[MOVES], ..twin })
    }

    fn rule(&self) -> Option<&AnyRule> {
        Some(&self.rule)
    }
}

fn ruleset(title: &str, adapter: Adapter) -> Ruleset {
    let (prefix, fate) = if adapter.is_misere { (MISERE, "wins") } else { ("", "loses") };
    Ruleset {
        name: format!("{prefix}{}", adapter.name).leak(),
        title: title.to_owned().leak(),
        rules: format!("{} Whoever cannot move {fate}.", adapter.about).leak(),
        sides: SIDES,
        is_partisan: false,
        has_terminals: false,
        moves: adapter.moves,
        is_misere: adapter.is_misere,
        certificate: "ggproof",
        levels: &[RANDOM, LOOKAHEAD, PERFECT],
        boards: &["grid:3x4", "path:12", "petersen", "spider:3,4,5", "grid:4x5"],
        overlays: &[COMPONENTS, MOVES],
        is_searched: true,
        has_search_options: true,
        family: Box::leak(Box::new(adapter)),
        misere: OnceLock::new(),
    }
}

/// The games that have a name of their own, in the order of the menu.
pub(super) fn named() -> [Ruleset; 3] {
    let odd = Adapter { gives_lowest_move: true, ..Adapter::new(AnyRule::built_in(OddDeletion), MoveKind::Vertex) };
    [
        Ruleset {
            boards: &["grid:4x5", "grid:3x4", "grid:5x6", "grid:5x7", "path:12", "petersen", "spider:3,4,5", "risk"],
            ..ruleset("Arc Kayles (Cram)", Adapter::new(AnyRule::Arc, MoveKind::Edge))
        },
        Ruleset {
            boards: &["grid:3x5", "petersen", "path:12", "petersen:9,2", "grid:5x6", "risk"],
            ..ruleset("Node Kayles", Adapter::new(AnyRule::Node, MoveKind::Vertex))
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
        ..Adapter::new(AnyRule::octal(code.clone()), MoveKind::Set)
    };
    ruleset(&format!("Octal game {}", code.code()), adapter)
}

pub(super) fn of_user(rule: &AnyRule) -> Ruleset {
    ruleset(rule.rule().id(), Adapter::new(rule.clone(), MoveKind::Set))
}
