//! Games by name, and rules written in Python.

use graphgames::MoveKind;
use graphgames::impartial::{Moves, Piece, Rule, RuleError};
use graphgames::rulesets::{self as registry, Feature, Ruleset};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::calls::{bad_input, interruptibly};

fn describe(ruleset: &Ruleset) -> String {
    json!({"name": ruleset.name, "title": ruleset.title, "rules": ruleset.rules,
        "sides": ruleset.sides.map(str::to_lowercase), "is_partisan": ruleset.has(Feature::Starter),
        "has_terminals": ruleset.has(Feature::Terminals), "plays_edges": ruleset.moves == MoveKind::Edge, "plays_sets": ruleset.moves == MoveKind::Set, "certificate": ruleset.certificate,
        "takes_sets": ruleset.text_format == Some("sets"),
        "levels": Value::from_iter(ruleset.levels.iter().map(|level| level.name)),
        "overlays": Value::from_iter(ruleset.overlays.iter().map(|overlay| overlay.name))})
    .to_string()
}

/// Describes every named game, as JSON.
#[pyfunction]
pub(crate) fn rulesets() -> Vec<String> {
    registry::all().iter().map(|ruleset| describe(ruleset)).collect()
}

#[pyfunction]
pub(crate) fn ruleset(name: &str) -> PyResult<String> {
    registry::find(name).map(describe).map_err(bad_input)
}

struct Function {
    id: String,
    /// Takes a number of vertices and a list of edges, and returns lists of vertices.
    list: Py<PyAny>,
}

impl Rule for Function {
    fn id(&self) -> &str {
        &self.id
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        let arguments = (piece.order(), piece.edges().collect::<Vec<_>>());
        let call =
            |py: Python| self.list.call1(py, arguments).and_then(|sets| sets.extract(py)).map_err(RuleError::new);
        let sets: Vec<Vec<usize>> =
            Python::try_attach(call).ok_or_else(|| RuleError::new("Python is shutting down"))??;
        sets.into_iter().try_for_each(|set| moves.add(set))
    }
}

/// Checks a rule and makes it a game, which it describes.
#[pyfunction]
pub(crate) fn register(py: Python, id: String, list: Py<PyAny>) -> PyResult<String> {
    interruptibly(py, move |_| registry::register(Function { id, list }).map(describe).map_err(bad_input))
}
