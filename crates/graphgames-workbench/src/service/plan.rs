//! What is asked of a graph, or of every graph in a census or a sequence.

use serde::{Deserialize, Serialize};

use graphgames::rulesets::fields::NamedMove;
use graphgames::rulesets::{self, Feature, Options, Position, Ruleset, SolveError, Start};
use graphgames_core::{Graph, VertexId};

/// Its JSON names the question in a store. Fields at their defaults are left out, so a new one changes no old name.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The game's name in normal play, and its convention, as a store files them.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) game: String,
    #[serde(skip_serializing_if = "is_default")]
    misere: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub outcome_only: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub all_moves: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub move_values: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub moves_to_win: bool,
    /// Without them, a game that needs terminals takes `s` and `t`, or else the first two vertices.
    #[serde(skip_serializing_if = "is_default")]
    pub terminals: Option<Vec<String>>,
    /// As in [`Start`].
    #[serde(skip_serializing_if = "is_default")]
    pub secured: Vec<NamedMove>,
    /// As in [`Start`].
    #[serde(skip_serializing_if = "is_default")]
    pub deleted: Vec<NamedMove>,
    /// Vertices.
    #[serde(skip_serializing_if = "is_default")]
    pub removed: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Plan {
    /// The plain question: who wins this game, and with which move.
    pub fn new(ruleset: &Ruleset) -> Self {
        Self { game: ruleset.normal_name().into(), misere: ruleset.is_misere, ..Self::default() }
    }

    /// The same question about this game.
    pub fn about(self, ruleset: &Ruleset) -> Self {
        let Self { game, misere, .. } = Self::new(ruleset);
        Self { game, misere, ..self }
    }

    /// What a store files the answers under, beside the game's name.
    #[cfg(feature = "store")]
    pub(crate) fn filed(&self) -> serde_json::Value {
        serde_json::json!(Self { game: String::new(), ..self.clone() })
    }

    /// The ruleset, if it can answer the question for any graph at all.
    pub fn ruleset(&self) -> Result<&'static Ruleset, SolveError> {
        let found = rulesets::find(&self.game).and_then(|game| if self.misere { game.misere() } else { Ok(game) });
        let checked = found.map_err(|error| error.0).and_then(|ruleset| {
            ruleset.allow(self.terminals.is_some(), Feature::Terminals)?;
            ruleset.allow(self.terminals.iter().any(|all| all.len() > 2), Feature::ManyTerminals)?;
            ruleset.allow(!(self.secured.is_empty() && self.deleted.is_empty()), Feature::Claims)?;
            ruleset.allow(!self.removed.is_empty(), Feature::Removed)?;
            self.options().check(ruleset).map(|()| ruleset)
        });
        checked.map_err(SolveError::Unsupported)
    }

    /// The search options that it sets.
    pub fn options(&self) -> Options {
        let Self { outcome_only, all_moves, move_values, moves_to_win, .. } = *self;
        Options { outcome_only, all_moves, move_values, moves_to_win, ..Options::default() }
    }

    /// Every name of a vertex in it.
    pub(crate) fn vertices(&mut self) -> impl Iterator<Item = &mut String> {
        let claimed = self.secured.iter_mut().chain(&mut self.deleted);
        let claimed = claimed.filter_map(|made| if let NamedMove::Vertex(name) = made { Some(name) } else { None });
        self.terminals.iter_mut().flatten().chain(&mut self.removed).chain(claimed)
    }

    /// Its position on one graph.
    pub(crate) fn position(&self, ruleset: &'static Ruleset, graph: &Graph) -> Result<Position, String> {
        let find = |name: &String| graph.find(name).map_err(|error| error.to_string());
        let moves = |named: &[NamedMove]| named.iter().map(|made| made.on(graph)).collect::<Result<_, _>>();
        let removed = self.removed.iter().map(find).collect::<Result<_, _>>()?;
        let mut start =
            Start { secured: moves(&self.secured)?, deleted: moves(&self.deleted)?, removed, ..Start::default() };
        if let Some(names) = &self.terminals {
            start.set_terminals(&names.iter().map(find).collect::<Result<Vec<_>, _>>()?)?;
        } else if ruleset.has(Feature::Terminals) {
            start.terminals =
                graph.default_terminals().or((graph.vertex_count() > 1).then_some([VertexId(0), VertexId(1)]));
        }
        Ok(Position { start, ..Position::new(ruleset, graph) })
    }
}
