//! Solving a run of lines on one thread.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::service::Plan;
use crate::service::batch::Solved;
use graphgames::rulesets::fields::Fields;
use graphgames::rulesets::{Options, Question, SolveError, Solver};
use graphgames_core::budget::{Budget, Cancel, Instant, Stop};
use graphgames_core::graph::Size;
use graphgames_formats::graph6;

/// What stays the same from chunk to chunk.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct ChunkSettings {
    pub(super) plan: Plan,
    pub(super) is_brief: bool,
    pub(super) memory: usize,
    pub(super) timeout: Option<Duration>,
    /// No new graph is started after this long, so that hard ones are shared out and finished ones are saved.
    pub(super) slice: Duration,
}

/// The results of the first lines of a chunk. The others are still to do.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Solutions {
    pub(super) results: Vec<Result<Solved, String>>,
    pub(super) elapsed: Duration,
}

/// Why a line has no answer.
enum Unsolved {
    /// The line is at fault. It gets a row that says so, and the census goes on.
    BadLine(String),
    /// No other line would fare better, so the census ends.
    Fatal(String),
    Cancelled,
}

impl From<SolveError> for Unsolved {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Position(why) | SolveError::TooLarge(why) | SolveError::Unsupported(why) => Self::BadLine(why),
            SolveError::Resource(_) | SolveError::Rule(_) => Self::Fatal(error.to_string()),
        }
    }
}

pub(super) struct ChunkSolver {
    settings: ChunkSettings,
    options: Options,
    budget: Budget,
    solver: Solver,
}

impl ChunkSolver {
    pub(super) fn new(settings: ChunkSettings, solver: Solver, cancel: Cancel) -> Self {
        let options = match settings.plan.options() {
            options if settings.is_brief => {
                Options { no_moves: true, all_moves: false, move_values: false, moves_to_win: false, ..options }
            }
            options => options,
        };
        let budget = Budget::default().with_memory(settings.memory).with_cancel(cancel);
        let budget = settings.timeout.into_iter().fold(budget, Budget::with_time);
        Self { settings, options: Options { census: true, ..options }, budget, solver }
    }

    /// An error ends the census.
    pub(crate) fn solve<'a>(&mut self, graphs: impl ExactSizeIterator<Item = &'a str>) -> Result<Solutions, String> {
        let (began, mut results) = (Instant::now(), Vec::with_capacity(graphs.len()));
        for graph in graphs {
            results.push(match self.solve_one(graph) {
                Ok(solved) => Ok(solved),
                Err(Unsolved::BadLine(why)) => Err(why),
                Err(Unsolved::Fatal(why)) => return Err(why),
                Err(Unsolved::Cancelled) => break,
            });
            if began.elapsed() > self.settings.slice {
                break;
            }
        }
        Ok(Solutions { results, elapsed: began.elapsed() })
    }

    fn solve_one(&mut self, text: &str) -> Result<Solved, Unsolved> {
        // A few bytes of sparse6 can claim any number of vertices, and a census must keep to its memory.
        let graph = graph6::parse_within(text, Size::SEARCHED).map_err(Unsolved::BadLine)?;
        let position = self.settings.plan.position(self.solver.ruleset(), &graph).map_err(Unsolved::BadLine)?;
        let answer = self.solver.answer(Question { position, options: self.options.clone() }, &self.budget)?;
        if answer.stopped() == Some(Stop::Cancelled) {
            return Err(Unsolved::Cancelled);
        }
        Ok(Solved {
            vertices: graph.vertex_count() as u32,
            edges: graph.edge_count() as u32,
            outcome: answer.outcome().into(),
            grundy: answer.grundy(),
            answer: (!self.settings.is_brief).then(|| Fields::of(&answer).into()),
        })
    }
}
