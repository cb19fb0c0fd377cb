//! The games that can be played. Front ends learn all they need of a game from its [`Ruleset`].

mod answer;
pub mod fields;
mod game;
mod impartial;
mod registry;
mod shannon;
mod solver;

use std::sync::OnceLock;

pub use answer::{Answer, CertificateError};
pub(crate) use game::Game;
pub use game::{Analysis, Certainty, Choice, Player, Start};
pub use registry::{all, find, register};
pub use solver::Solver;

use answer::{GameAnswer, Question};
pub use graphgames_core::options::Options;
use graphgames_core::text::{listed, quoted};
use graphgames_core::{Graph, MoveKind};
pub use graphgames_impartial::solution::SolveError;
use graphgames_impartial::{AnyRule, Engine};

/// What the name of a misère game starts with.
const MISERE: &str = "misere:";

/// A game's description, and how to start it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ruleset {
    /// The name in commands and saved games, such as `arc-kayles`, or `misere:arc-kayles` for its [misère](Self::misere) form.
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
    /// What a player picks to make a move.
    pub moves: MoveKind,
    /// Whether whoever cannot move wins.
    pub is_misere: bool,
    /// The usual extension of its certificates.
    pub certificate: &'static str,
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
    family: &'static dyn Family,
    misere: OnceLock<Option<&'static Ruleset>>,
}

/// How the games of one family are played and solved.
trait Family: std::fmt::Debug + Sync {
    fn start(&'static self, graph: &Graph, start: &Start, first: Player) -> Result<Box<dyn Game>, String>;

    fn solve(&'static self, question: &Question, engine: &mut Engine) -> Result<Box<dyn GameAnswer>, SolveError>;

    /// The same game in misère play, if it has that.
    fn misere(&self, _: &Ruleset) -> Option<Ruleset> {
        None
    }

    /// The rule that the impartial engine plays for it.
    fn rule(&self) -> Option<&AnyRule> {
        None
    }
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
        self.family.start(graph, start, first)
    }

    /// The rule of an impartial game.
    pub fn rule(&self) -> Option<&AnyRule> {
        self.family.rule()
    }

    /// The same game in misère play, where whoever cannot move wins.
    pub fn misere(&'static self) -> Result<&'static Self, UnknownName> {
        let twin = || *self.misere.get_or_init(|| self.family.misere(self).map(|twin| &*Box::leak(twin.into())));
        if self.is_misere {
            Ok(self)
        } else {
            twin().ok_or_else(|| UnknownName(format!("{} has no misère play", self.title)))
        }
    }

    /// Its name in normal play.
    pub fn normal_name(&self) -> &'static str {
        self.name.strip_prefix(MISERE).unwrap_or(self.name)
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
