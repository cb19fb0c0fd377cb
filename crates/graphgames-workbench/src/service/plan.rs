//! What is asked of a graph, or of every graph in a census or a sequence.

use serde::{Deserialize, Serialize};

use graphgames::rulesets::{self, Options, Ruleset, SolveError, Start};
use graphgames_core::{EdgeId, Graph, VertexId};

/// Its JSON names the question in a store. Fields at their defaults are left out, so a new one changes no old name.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The ruleset's name.
    #[serde(skip_serializing_if = "is_default")]
    pub game: String,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub misere: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub outcome_only: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub all_moves: bool,
    /// As in [`Options`].
    #[serde(skip_serializing_if = "is_default")]
    pub move_values: bool,
    /// Without them, a game that needs terminals takes `s` and `t`, or else the first two vertices.
    #[serde(skip_serializing_if = "is_default")]
    pub terminals: Option<[String; 2]>,
    /// Edge numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub secured: Vec<u32>,
    /// Edge numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub deleted: Vec<u32>,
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
        Self::default().about(ruleset)
    }

    /// The same question about this game. A store files misère play under the game's normal name.
    pub fn about(self, ruleset: &Ruleset) -> Self {
        Self { game: ruleset.normal_name().into(), misere: self.misere || ruleset.is_misere, ..self }
    }

    /// The ruleset, if it can answer the question for any graph at all.
    pub fn ruleset(&self) -> Result<&'static Ruleset, SolveError> {
        let ruleset = rulesets::find(&self.game).map_err(|error| SolveError::Unsupported(error.to_string()))?;
        if ruleset.is_misere {
            return Err(SolveError::Unsupported(
                "a plan names a game in normal play, and has a field for misère".into(),
            ));
        }
        ruleset.check(&self.options())?;
        let names_edges = self.terminals.is_some() || !self.secured.is_empty() || !self.deleted.is_empty();
        let lacks = match ruleset.has_terminals {
            true if !self.removed.is_empty() => "removed vertices",
            false if names_edges => "terminals, secured edges or deleted edges",
            _ => return Ok(ruleset),
        };
        Err(SolveError::Unsupported(format!("{} has no {lacks}", ruleset.title)))
    }

    /// The search options that it sets.
    pub fn options(&self) -> Options {
        let Self { misere, outcome_only, all_moves, move_values, .. } = *self;
        Options { misere, outcome_only, all_moves, move_values, ..Options::default() }
    }

    pub(crate) fn start(&self, ruleset: &Ruleset, graph: &Graph) -> Result<Start, String> {
        let find = |name: &String| graph.find(name).map_err(|error| error.to_string());
        let edges = |numbers: &[u32]| {
            let edge = |&number: &u32| number.checked_sub(1).map(EdgeId).ok_or("edges are numbered from 1");
            numbers.iter().map(edge).collect::<Result<_, _>>()
        };
        let terminals = match &self.terminals {
            Some([s, t]) => Some([find(s)?, find(t)?]),
            None if !ruleset.has_terminals => None,
            None => graph.default_terminals().or((graph.vertex_count() > 1).then_some([VertexId(0), VertexId(1)])),
        };
        let removed = self.removed.iter().map(find).collect::<Result<_, _>>()?;
        Ok(Start { terminals, secured: edges(&self.secured)?, deleted: edges(&self.deleted)?, removed })
    }
}
