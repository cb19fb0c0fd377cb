//! The games that can be played. Front ends learn all they need of a game from its [`Ruleset`].

mod answer;
#[doc(hidden)]
pub mod fields;
mod game;
mod impartial;
mod registry;
mod shannon;
mod solver;

pub use answer::{Answer, CertificateError, SolveError};
pub use game::{Analysis, Certainty, Choice, Player, Start};
pub(crate) use game::{Game, mark_move};
pub use registry::{all, find, register};
pub use solver::Solver;

use crate::Graph;
use crate::impartial::AnyRule;
pub use crate::kayles::Options;
use crate::text::{listed, quoted};

/// A game's description, and how to start it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ruleset {
    /// The name in commands and saved games, such as `arc-kayles`.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// The rules, in a sentence or two.
    pub rules: &'static str,
    /// What the two players are called.
    pub sides: [&'static str; 2],
    /// Whether the players differ in more than who starts. If not, [`Player::One`] always starts.
    pub is_partisan: bool,
    /// Whether the game needs two terminals.
    pub has_terminals: bool,
    /// Whether a move is an edge. If not, it is a vertex or a set of them.
    pub plays_edges: bool,
    /// Whether a move is a set of vertices, as in an octal game. See [`Record::move_of`](crate::play::Record::move_of).
    pub plays_sets: bool,
    /// The opponents, weakest first.
    pub levels: &'static [Level],
    /// Boards that make a good game. The first is the default. `SEED` stands for any number.
    pub boards: &'static [&'static str],
    /// The name and title of each picture that explains a position. The first is the default.
    pub overlays: &'static [(&'static str, &'static str)],
    /// Whether solving it is a search, which a budget can stop. If not, it takes polynomial time and runs to its end.
    pub is_searched: bool,
    /// Whether its solver has misère play, the values of moves, threads and checkpoints.
    pub has_search_options: bool,
    kind: Kind,
}

/// Which adapter plays and solves a game.
#[derive(Debug)]
enum Kind {
    Shannon,
    Impartial(impartial::Adapter),
}

/// An opponent.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Its name.
    pub name: &'static str,
    /// `easy`, `medium` or `hard`, if it is one of those.
    pub alias: Option<&'static str>,
    /// How it plays.
    pub about: &'static str,
}

const fn level(name: &'static str, alias: Option<&'static str>, about: &'static str) -> Level {
    Level { name, alias, about }
}

/// A name that is not among the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

fn unknown(kind: &str, name: &str, choices: Vec<impl std::fmt::Display>) -> UnknownName {
    UnknownName(format!("there is no {kind} {}; choose from {}", quoted(name), listed(choices, usize::MAX)))
}

impl Ruleset {
    pub(crate) fn start(&'static self, graph: &Graph, start: &Start, first: Player) -> Result<Box<dyn Game>, String> {
        match &self.kind {
            Kind::Shannon => shannon::start(graph, start, first),
            Kind::Impartial(adapter) => impartial::start(adapter, graph, start),
        }
    }

    /// The rule of an impartial game.
    pub(crate) fn rule(&self) -> Option<&AnyRule> {
        if let Kind::Impartial(adapter) = &self.kind { Some(&adapter.rule) } else { None }
    }

    /// The opponent with this name or alias.
    pub fn level(&self, name: &str) -> Result<&'static Level, UnknownName> {
        let names = |level: &Level| [level.name].into_iter().chain(level.alias);
        let found = self.levels.iter().find(|level| names(level).any(|known| known.eq_ignore_ascii_case(name)));
        found.ok_or_else(|| unknown("level", name, self.levels.iter().flat_map(names).collect()))
    }

    /// The strongest opponent, which also gives hints.
    pub fn strongest(&self) -> &'static Level {
        &self.levels[self.levels.len() - 1]
    }

    /// The player with this name.
    pub fn player(&self, name: &str) -> Result<Player, UnknownName> {
        let found = Player::BOTH.into_iter().find(|&player| self.side(player).eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("side", name, self.sides.iter().map(|side| side.to_lowercase()).collect()))
    }

    /// What a player is called.
    pub fn side(&self, player: Player) -> &'static str {
        self.sides[player.index()]
    }
}
