//! Playing a game.

use std::path::PathBuf;

use graphgames::Move;
use graphgames::budget::Budget;
use graphgames::play::{self, MoveNumber, Setup};
use graphgames::rulesets::{self as registry, Certainty};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use serde_json::{Value, json};

use crate::calls::{GRACE, Limits, Shared, bad_input, failed, interruptibly, parse, size_of_graph, sized};
use crate::graph::Graph;
use crate::solve::Position;

fn numbers(moves: &[Move]) -> Vec<MoveNumber> {
    moves.iter().map(MoveNumber::from).collect()
}

#[pyclass(frozen)]
pub(crate) struct Record(Shared<play::Record>);

impl Record {
    fn of(record: Result<play::Record, impl std::fmt::Display>) -> PyResult<Self> {
        let record = record.map_err(bad_input)?;
        let size = size_of_graph(record.graph());
        Ok(Self(Shared::new(record, size)))
    }

    fn think<T: Send + 'static>(
        &self,
        py: Python,
        limits: Limits,
        work: impl FnOnce(&mut play::Record, &Budget) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        self.0.think(py, GRACE, move |record, cancel| work(record, &limits.budget(cancel)))
    }
}

#[pymethods]
impl Record {
    #[new]
    fn new(
        py: Python,
        game: &str,
        graph: &Graph,
        name: String,
        position: Position,
        first: Option<&str>,
        seed: u64,
    ) -> PyResult<Self> {
        let mut setup = Setup::new(registry::find(game).map_err(bad_input)?, &graph.0);
        (setup.name, setup.position.start, setup.seed) = (name, position.on(setup.position.ruleset, &graph.0)?, seed);
        setup.position.mover =
            first.map_or(Ok(setup.position.mover), |side| setup.position.ruleset.player(side)).map_err(bad_input)?;
        sized(py, size_of_graph(&graph.0), move || Self::of(play::Record::new(setup)))
    }

    #[staticmethod]
    fn from_code(py: Python, code: PyBackedStr) -> PyResult<Self> {
        interruptibly(py, move |_| Self::of(play::Record::from_code(&code)))
    }

    #[staticmethod]
    fn from_json(py: Python, saved: PyBackedBytes) -> PyResult<Self> {
        interruptibly(py, move |_| Self::of(play::Record::open(&saved)))
    }

    fn setup(&self, py: Python) -> PyResult<(&'static str, Graph)> {
        self.0.with(py, |record| Ok((record.ruleset().name, Graph(record.graph().clone()))))
    }

    /// The mover, the winner and a phrase.
    fn status(&self, py: Python) -> PyResult<(usize, Option<usize>, String)> {
        self.0.with(py, |record| {
            Ok((record.mover().index(), record.winner().map(registry::Player::index), record.status()))
        })
    }

    /// This and the other moves are JSON.
    fn legal_moves(&self, py: Python) -> PyResult<String> {
        self.0.with(py, |record| Ok(json!(numbers(&record.legal_moves())).to_string()))
    }

    fn line(&self, py: Python) -> PyResult<String> {
        self.0.with(py, |record| Ok(json!(numbers(&record.line())).to_string()))
    }

    fn play(&self, py: Python, number: &str) -> PyResult<()> {
        let number: MoveNumber = parse(number)?;
        self.0.with(py, move |record| record.play_numbered(&number).map_err(bad_input))
    }

    fn undo(&self, py: Python) -> PyResult<bool> {
        self.0.with(py, |record| Ok(record.undo().is_some()))
    }

    fn redo(&self, py: Python) -> PyResult<bool> {
        self.0.with(py, |record| Ok(record.redo().is_some()))
    }

    fn to_code(&self, py: Python) -> PyResult<String> {
        self.0.with(py, |record| Ok(record.to_code()))
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        self.0.with(py, |record| Ok(record.to_json()))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.0.think(py, GRACE, |record, _| record.save(path).map_err(failed))
    }

    /// The move, the reason and whether it is proved best.
    fn choose(&self, py: Python, level: String, limits: Limits) -> PyResult<(String, String, bool)> {
        self.think(py, limits, move |record, budget| {
            let level = record.ruleset().level(&level).map_err(bad_input)?;
            let choice = record.choose(level, budget).ok_or_else(|| bad_input("the game is over"))?;
            Ok((
                json!(MoveNumber::from(&choice.chosen)).to_string(),
                choice.reason,
                choice.certainty == Certainty::Proved,
            ))
        })
    }

    fn analyse(&self, py: Python, limits: Limits) -> PyResult<String> {
        self.think(py, limits, |record, budget| {
            let found = record.analyse(budget).map_err(bad_input)?;
            let fields = json!({"certainty": found.certainty(), "winner": found.winner().map(registry::Player::index),
                "grundy": found.known().grundy, "winning_moves": numbers(&found.winning_moves()),
                "lines": found.explain_turn()});
            Ok(fields.to_string())
        })
    }

    fn review(&self, py: Python, limits: Limits) -> PyResult<String> {
        self.think(py, limits, |record, budget| {
            let review = record.review(budget);
            let mistakes = review.mistakes.into_iter().map(|mistake| {
                json!([
                    mistake.number,
                    mistake.player.index(),
                    MoveNumber::from(&mistake.played),
                    numbers(&mistake.better)
                ])
            });
            let mistakes = Value::from_iter(mistakes);
            Ok(json!({"mistakes": mistakes, "unjudged": review.unjudged, "lines": review.lines}).to_string())
        })
    }

    fn figure(
        &self,
        py: Python,
        drawing: crate::graph::Drawing,
        overlay: Option<String>,
        limits: Limits,
    ) -> PyResult<String> {
        self.think(py, limits, move |record, budget| match overlay {
            Some(overlay) => drawing.of(&record.scene_with(&overlay, budget).map_err(bad_input)?),
            None => drawing.of(&record.scene().map_err(bad_input)?),
        })
    }
}
