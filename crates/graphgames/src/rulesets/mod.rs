//! The games that can be played. Front ends learn all they need of a game from its [`Ruleset`].

mod answer;
mod by_analysis;
#[doc(hidden)]
pub mod fields;
mod game;
mod kayles;
mod odd_deletion;
mod shannon;
mod solver;

pub use answer::{Answer, CertificateError, SolveError};
pub use game::{Analysis, Certainty, Choice, Player, Start};
pub(crate) use game::{Game, mark_move};
pub use solver::Solver;

use crate::Graph;
pub use crate::kayles::Options;
use crate::text::{listed, quoted};

/// The registry. A new game is one file and one line here.
static RULESETS: &[&Ruleset] =
    &[&shannon::SHANNON, &kayles::ARC_KAYLES, &kayles::NODE_KAYLES, &odd_deletion::ODD_DELETION];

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
    /// Whether a move is an edge. If not, it is a vertex.
    pub plays_edges: bool,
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
    pub(crate) start: Starter,
    pub(crate) solve: answer::Method,
}

/// What a ruleset need not say: an impartial game on vertices, which is solved through [`Game::analyse`].
const PLAIN: Ruleset = Ruleset {
    name: "",
    title: "",
    rules: "",
    sides: ["First", "Second"],
    is_partisan: false,
    has_terminals: false,
    plays_edges: false,
    levels: &[],
    boards: &[],
    overlays: &[],
    is_searched: true,
    has_search_options: false,
    start: |_, _, _| Err("the game cannot be played".into()),
    solve: by_analysis::solve,
};

type Starter = fn(&Graph, &Start, Player) -> Result<Box<dyn Game>, String>;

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
#[error("there is no {kind} {}; choose from {choices}", quoted(.name))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    choices: String,
}

fn unknown(kind: &'static str, name: &str, choices: Vec<impl std::fmt::Display>) -> UnknownName {
    UnknownName { kind, name: name.into(), choices: listed(choices, usize::MAX) }
}

/// Every game.
pub fn all() -> &'static [&'static Ruleset] {
    RULESETS
}

/// The game with this name.
pub fn find(name: &str) -> Result<&'static Ruleset, UnknownName> {
    let found = RULESETS.iter().copied().find(|ruleset| ruleset.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("game", name, RULESETS.iter().map(|ruleset| ruleset.name).collect()))
}

impl Ruleset {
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
