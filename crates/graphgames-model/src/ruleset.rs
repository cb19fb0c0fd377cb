//! A game's description. Front ends learn all they need of a game from it.

use std::any::Any;
use std::sync::OnceLock;

use crate::Player;
use crate::family::Family;
use graphgames_core::graph::Size;
use graphgames_core::text::{listed, quoted};
use graphgames_core::{Graph, MoveKind};

/// What the name of a misère game starts with.
pub const MISERE: &str = "misere:";

/// Something that a game may be given or asked for. A front end offers those that the game [has](Ruleset::has).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Feature {
    /// Two terminals, which it then needs.
    Terminals,
    /// More than two.
    ManyTerminals,
    /// Edges or vertices that each side has claimed.
    Claims,
    /// Removed vertices.
    Removed,
    /// Either side may start, and each has its own winning moves. Without it, a side is named for when it moves.
    Starter,
    /// A [misère](Ruleset::misere) form.
    Misere,
    /// Grundy values, of positions and of moves.
    Values,
    /// How many moves the winner needs.
    MovesToWin,
    /// A search, which a budget can stop and threads can share. Without it, the solver runs to its end.
    Search,
    /// Saving a search, and going on with it.
    Checkpoints,
    /// Being solved on other machines.
    Cluster,
    /// Certificates.
    Certificates,
}

/// A game's description, and how to start it.
#[derive(Debug)]
pub struct Ruleset {
    /// The name in commands and saved games, such as `arc-kayles`, or `misere:arc-kayles` for its [misère](Self::misere) form.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// The rules, in a sentence or two.
    pub rules: &'static str,
    /// What the two players are called.
    pub sides: [&'static str; 2],
    /// What an answer's outcome can be, apart from `unknown`.
    pub outcomes: &'static [&'static str],
    /// What it may be given or asked for.
    pub features: &'static [Feature],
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
    /// The pictures that explain a position. The first is the default.
    pub overlays: &'static [Overlay],
    /// The largest board that is worth building for it.
    pub largest: Option<Size>,
    /// The format of a plain text file, if for this game it is no table of edges.
    pub text_format: Option<&'static str>,
    /// For a user's rule, a fingerprint of its moves, which guards what is stored under its name.
    pub fingerprint: Option<&'static str>,
    /// How it is played and solved.
    pub family: &'static dyn Family,
    /// Its misère form, once that has been asked for.
    pub twin: OnceLock<Option<&'static Ruleset>>,
}

/// A picture that explains a position.
#[derive(Debug, serde::Serialize)]
pub struct Overlay {
    /// Its name in commands.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// Whether it shows the value after each move, which the answer must then have.
    pub has_move_values: bool,
}

impl Overlay {
    /// One that needs only the winning moves.
    pub const fn new(name: &'static str, title: &'static str) -> Self {
        Self { name, title, has_move_values: false }
    }
}

/// An opponent.
#[derive(Debug, PartialEq, Eq)]
pub struct Level {
    /// Its name.
    pub name: &'static str,
    /// `easy`, `medium` or `hard`, if it is one of those.
    pub alias: Option<&'static str>,
    /// How it plays.
    pub about: &'static str,
}

impl Level {
    /// An opponent of this description.
    pub const fn new(name: &'static str, alias: Option<&'static str>, about: &'static str) -> Self {
        Self { name, alias, about }
    }
}

/// A name that is not among the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(pub String);

impl UnknownName {
    /// Says what kind of thing was named, and what there is to choose from.
    pub fn among(kind: &str, name: &str, choices: impl IntoIterator<Item: std::fmt::Display>) -> Self {
        Self(format!(
            "there is no {kind} {}; choose from {}",
            quoted(name),
            listed(Vec::from_iter(choices), usize::MAX)
        ))
    }
}

impl Ruleset {
    /// Whether it may be given this, or asked for it.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Refuses a feature that is asked for, if the game lacks it.
    pub fn allow(&self, is_asked: bool, feature: Feature) -> Result<(), String> {
        let lack = match feature {
            _ if !is_asked || self.has(feature) => return Ok(()),
            Feature::Terminals => "has no terminals",
            Feature::ManyTerminals => "takes only two terminals",
            Feature::Claims => "has nothing to secure or delete",
            Feature::Removed => "has no removed vertices",
            Feature::Starter => "is always started by the player called First",
            Feature::Misere => "has no misère play",
            Feature::Values => "has no Grundy values",
            Feature::MovesToWin => "has no count of the moves to win",
            Feature::Search => "takes no search, and cannot be split over a cluster",
            Feature::Checkpoints => "has no checkpoints",
            Feature::Cluster => "cannot run on a cluster, since its code is only here",
            Feature::Certificates => "is a rule from your own code, which the checker lacks, so it has no certificate",
        };
        Err(format!("{} {lack}", self.title))
    }

    /// What the game ignores of a graph, such as `2 loops`.
    pub fn ignores(&self, graph: &Graph) -> Option<String> {
        self.family.ignores(graph)
    }

    /// Its family, for the crate that made it.
    pub fn family<F: Family>(&self) -> Option<&'static F> {
        (self.family as &dyn Any).downcast_ref()
    }

    /// The same game in misère play, where whoever cannot move wins.
    pub fn misere(&'static self) -> Result<&'static Self, UnknownName> {
        self.allow(true, Feature::Misere).map_err(UnknownName)?;
        let twin = || self.family.misere(self).map(|twin| &*Box::leak(twin.into()));
        Ok(self.twin.get_or_init(twin).unwrap_or(self))
    }

    /// Its name in normal play.
    pub fn normal_name(&self) -> &'static str {
        self.name.strip_prefix(MISERE).unwrap_or(self.name)
    }

    /// The opponent with this name or alias.
    pub fn level(&self, name: &str) -> Result<&'static Level, UnknownName> {
        let names = |level: &Level| [level.name].into_iter().chain(level.alias);
        let found = self.levels.iter().find(|level| names(level).any(|known| known.eq_ignore_ascii_case(name)));
        found.ok_or_else(|| UnknownName::among("level", name, self.levels.iter().flat_map(names)))
    }

    /// The strongest opponent, which also gives hints.
    pub fn strongest(&self) -> &'static Level {
        &self.levels[self.levels.len() - 1]
    }

    /// The overlay with this name.
    pub fn overlay(&self, name: &str) -> Result<&'static Overlay, UnknownName> {
        let found = self.overlays.iter().find(|overlay| overlay.name == name);
        found.ok_or_else(|| UnknownName::among("overlay", name, self.overlays.iter().map(|overlay| overlay.name)))
    }

    /// The player with this name.
    pub fn player(&self, name: &str) -> Result<Player, UnknownName> {
        let found = Player::BOTH.into_iter().find(|&player| self.side(player).eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownName::among("side", name, self.sides.map(str::to_lowercase)))
    }

    /// What a player is called.
    pub fn side(&self, player: Player) -> &'static str {
        self.sides[player.index()]
    }
}
