//! The one adapter that makes any impartial rule a ruleset.

mod answer;
mod explain;
mod game;
mod lookahead;
mod mirror;
mod names;
mod opponents;
mod picture;
mod search;
mod why;

use std::sync::OnceLock;

use crate::games::{Octal, OddDeletion};
use crate::vetting::vet;
use crate::{AnyRule, Deletion, Position, Rule, RuleError};
use graphgames_core::graph::Size;
use graphgames_core::text::counted;
use graphgames_core::{Graph, Move, MoveKind};
use graphgames_model::family::{Family, Game, Search};
use graphgames_model::{self as model, Feature, Level, MISERE, Overlay, Ruleset};
use graphgames_scene::{Layout, Scene};

const RANDOM: Level = Level::new("random", Some("easy"), "Any move");
const LOOKAHEAD: Level = Level::new("lookahead", Some("medium"), "Looks a few moves ahead");
const ENDGAME: Level = Level::new("endgame", Some("medium"), "Any move, until eight vertices are left");
const PERFECT: Level =
    Level::new("perfect", Some("hard"), "Moves to the Grundy value 0, if it can solve the board in time");
const COMPONENTS: Overlay = Overlay::new("components", "Components");
const MOVES: Overlay = Overlay { has_move_values: true, ..Overlay::new("moves", "Value after each move") };
/// A user's rule has all but the last two, since its code is only here.
const FEATURES: [Feature; 7] = {
    use Feature::*;
    [Removed, Misere, Values, Search, Checkpoints, Cluster, Certificates]
};

/// A rule, and how its moves are shown.
#[derive(Clone, Debug)]
struct Adapter {
    rule: AnyRule,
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

    /// The position as the engine takes it.
    fn inner(&self, position: &model::Position) -> Position {
        Position::new(&position.graph).without(position.start.removed.iter().copied()).in_misere(self.is_misere)
    }
}

impl Family for Adapter {
    fn start(&'static self, position: &model::Position) -> Result<Box<dyn Game>, String> {
        game::start(self, self.inner(position))
    }

    fn search(&'static self) -> Box<dyn Search> {
        Box::new(search::Searcher { adapter: self, engine: Default::default() })
    }

    fn picture(&self, position: &model::Position, played: &[Move], layout: &Layout) -> Scene {
        picture::of(&self.inner(position), self.moves, played, layout)
    }

    fn misere(&self, normal: &Ruleset) -> Option<Ruleset> {
        let twin = || ruleset(&format!("{}, misère", normal.title), Self { is_misere: true, ..self.clone() });
        (!self.is_misere).then(|| Ruleset {
            levels: normal.levels,
            boards: normal.boards,
            overlays: &[MOVES],
            ..twin()
        })
    }

    fn ignores(&self, graph: &Graph) -> Option<String> {
        (graph.loop_count() > 0).then(|| counted(graph.loop_count(), "loop"))
    }
}

fn ruleset(title: &str, adapter: Adapter) -> Ruleset {
    let (prefix, fate) = if adapter.is_misere { (MISERE, "wins") } else { ("", "loses") };
    Ruleset {
        name: format!("{prefix}{}", adapter.name).leak(),
        title: title.to_owned().leak(),
        rules: format!("{} Whoever cannot move {fate}.", adapter.about).leak(),
        sides: ["First", "Second"],
        outcomes: &["first", "second"],
        features: if adapter.rule.is_built_in() { &FEATURES } else { &FEATURES[..5] },
        moves: adapter.moves,
        is_misere: adapter.is_misere,
        certificate: "ggproof",
        levels: &[RANDOM, LOOKAHEAD, PERFECT],
        boards: &["grid:3x4", "path:12", "petersen", "spider:3,4,5", "grid:4x5"],
        overlays: &[COMPONENTS, MOVES],
        largest: Some(Size::SEARCHED),
        text_format: None,
        fingerprint: adapter.rule.fingerprint().map(|text| &*text.to_owned().leak()),
        family: Box::leak(Box::new(adapter)),
        twin: OnceLock::new(),
    }
}

/// The games that have a name of their own, in the order of the menu.
pub fn named() -> [Ruleset; 3] {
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

/// The octal game that a name is meant for, if any: its proper name and how to make it, or why the code is wrong.
pub fn octal(name: &str) -> Option<Result<(String, impl FnOnce() -> Ruleset), String>> {
    let make = |code: Octal| {
        let rule = AnyRule::octal(code.clone());
        let adapter =
            Adapter { name: code.id().into(), about: code.about().into(), ..Adapter::new(rule, MoveKind::Set) };
        ruleset(&format!("Octal game {}", code.code()), adapter)
    };
    Octal::is_meant(name).then(|| name.parse().map(|code: Octal| (code.id().into(), move || make(code))))
}

/// The game of a user's rule, after checking on small graphs that it keeps the promises of [`Rule`].
pub fn of_user(rule: Box<dyn Rule>) -> Result<Ruleset, RuleError> {
    let rule = vet(rule)?;
    Ok(ruleset(rule.rule().id(), Adapter::new(rule.clone(), MoveKind::Set)))
}

/// The rule of a built-in impartial game in normal play, from which a recurrence can be derived.
pub fn rule_of(ruleset: &Ruleset) -> Option<&'static AnyRule> {
    let adapter = ruleset.family::<Adapter>().filter(|adapter| !adapter.is_misere)?;
    adapter.rule.is_built_in().then_some(&adapter.rule)
}
