//! Playing a game.

use std::sync::{Arc, Mutex};

use graphgames::budget::Budget;
use graphgames::play::{self, Setup};
use graphgames::rulesets::{self as registry, Certainty};
use graphgames::{EdgeId, Move, VertexId};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::calls::{Limits, bad_input, interruptibly, lock};
use crate::graph::{Graph, vertex};
use crate::solve::Position;

/// An edge's number or a vertex's index, or the indices of a set's vertices.
#[derive(IntoPyObject, serde::Serialize)]
#[serde(untagged)]
enum Number {
    One(usize),
    Set(Vec<usize>),
}

fn number(record: &play::Record, made: Move) -> Number {
    match made {
        _ if record.setup().ruleset.plays_sets => {
            Number::Set(record.vertices_of(made).into_iter().map(VertexId::index).collect())
        }
        Move::Edge(edge) => Number::One(edge.number()),
        Move::Vertex(vertex) => Number::One(vertex.index()),
    }
}

fn numbers(record: &play::Record, moves: Vec<Move>) -> Vec<Number> {
    moves.into_iter().map(|made| number(record, made)).collect()
}

#[pyclass(frozen)]
pub(crate) struct Record(Arc<Mutex<play::Record>>);

impl Record {
    /// Another thread may be thinking about the same game, so the lock is never awaited under the GIL.
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut play::Record) -> T + Send) -> T {
        py.detach(|| work(&mut lock(&self.0)))
    }

    fn think<T: Send + 'static>(
        &self,
        py: Python,
        limits: Limits,
        work: impl FnOnce(&mut play::Record, &Budget) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let record = self.0.clone();
        interruptibly(py, move |cancel| work(&mut lock(&record), &limits.budget(cancel)))
    }
}

#[pymethods]
impl Record {
    #[new]
    fn new(
        game: &str,
        graph: &Graph,
        name: String,
        position: Position,
        first: Option<&str>,
        seed: u64,
    ) -> PyResult<Self> {
        let mut setup = Setup::new(registry::find(game).map_err(bad_input)?, &graph.0);
        (setup.name, setup.start, setup.seed) = (name, position.on(&graph.0)?, seed);
        setup.first = first.map_or(Ok(setup.first), |side| setup.ruleset.player(side)).map_err(bad_input)?;
        Ok(Self(Arc::new(play::Record::new(setup).map_err(bad_input)?.into())))
    }

    #[staticmethod]
    fn from_code(code: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(play::Record::from_code(code).map_err(bad_input)?.into())))
    }

    #[staticmethod]
    fn from_json(saved: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(play::Record::from_json(saved).map_err(bad_input)?.into())))
    }

    fn setup(&self, py: Python) -> (&'static str, Graph) {
        self.with(py, |record| (record.setup().ruleset.name, Graph(record.setup().graph.clone())))
    }

    /// The mover, the winner and a phrase.
    fn status(&self, py: Python) -> (usize, Option<usize>, String) {
        self.with(py, |record| (record.mover().index(), record.winner().map(registry::Player::index), record.status()))
    }

    fn legal_moves(&self, py: Python) -> Vec<Number> {
        self.with(py, |record| numbers(record, record.legal_moves()))
    }

    fn line(&self, py: Python) -> Vec<Number> {
        self.with(py, |record| numbers(record, record.line()))
    }

    fn play(&self, py: Python, number: usize) -> PyResult<()> {
        self.with(py, |record| {
            let made = match record.setup().ruleset.plays_edges {
                true => Move::Edge(number.to_string().parse::<EdgeId>().map_err(bad_input)?),
                false => Move::Vertex(vertex(&record.setup().graph, number)?),
            };
            record.play(made).map_err(bad_input)
        })
    }

    fn play_set(&self, py: Python, indices: Vec<usize>) -> PyResult<()> {
        self.with(py, |record| {
            let vertices = indices.into_iter().map(|index| vertex(&record.setup().graph, index));
            let made = record.move_of(&vertices.collect::<PyResult<Vec<_>>>()?);
            made.and_then(|made| record.play(made)).map_err(bad_input)
        })
    }

    fn undo(&self, py: Python) -> bool {
        self.with(py, |record| record.undo().is_some())
    }

    fn redo(&self, py: Python) -> bool {
        self.with(py, |record| record.redo().is_some())
    }

    fn to_code(&self, py: Python) -> String {
        self.with(py, |record| record.to_code())
    }

    fn to_json(&self, py: Python) -> String {
        self.with(py, |record| record.to_json())
    }

    /// The move, the reason and whether it is proved best.
    fn choose(&self, py: Python, level: String, limits: Limits) -> PyResult<(Number, String, bool)> {
        self.think(py, limits, move |record, budget| {
            let level = record.setup().ruleset.level(&level).map_err(bad_input)?;
            let choice = record.choose(level, budget).ok_or_else(|| bad_input("the game is over"))?;
            Ok((number(record, choice.chosen), choice.reason, choice.certainty == Certainty::Proved))
        })
    }

    fn analyse(&self, py: Python, limits: Limits) -> PyResult<String> {
        self.think(py, limits, |record, budget| {
            let found = record.analyse(budget);
            let fields = json!({"certainty": found.certainty, "winner": found.winner.map(registry::Player::index),
                "grundy": found.grundy, "winning_moves": numbers(record, found.winning_moves), "lines": found.lines});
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
                    number(record, mistake.played),
                    numbers(record, mistake.better)
                ])
            });
            let mistakes = Value::from_iter(mistakes);
            Ok(json!({"mistakes": mistakes, "unjudged": review.unjudged, "lines": review.lines}).to_string())
        })
    }

    fn svg(&self, py: Python, overlay: Option<String>, limits: Limits) -> PyResult<String> {
        self.think(py, limits, move |record, budget| match overlay {
            Some(overlay) => Ok(record.scene_with(&overlay, budget).map_err(bad_input)?.to_svg()),
            None => Ok(record.scene().map_err(bad_input)?.to_svg()),
        })
    }
}
