//! Solving a position of any game.

use std::any::Any;
use std::io::Write;
use std::sync::Arc;

use crate::family::Search;
use crate::{Answer, CertificateError, Feature, Options, Position, Question, Ruleset, Start};
use graphgames_core::Graph;
use graphgames_core::budget::Budget;
use graphgames_core::pool::Pool;

/// A position that cannot be solved as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The game's solver lacks something that the options ask for.
    #[error("{0}")]
    Unsupported(String),
    /// The position is impossible.
    #[error("{0}")]
    Position(String),
    /// The position is past a limit of the solver.
    #[error("{0}")]
    TooLarge(String),
    /// A checkpoint or a cluster failed.
    #[error("{0}")]
    Resource(String),
    /// A user's rule failed. Nothing that rests on the failed call has been kept.
    #[error("the rule failed: {0}")]
    Rule(String),
}

/// Solves positions of one game, and keeps what it learns for the next.
///
/// ```
/// use graphgames::budget::Budget;
/// use graphgames::rulesets::{self, Options, Solver, Start};
///
/// let board = graphgames::boards::build("grid:4x5")?;
/// let mut solver = Solver::new(rulesets::find("arc-kayles")?);
/// let answer = solver.solve(&board, &Start::default(), &Options::default(), &Budget::default())?;
/// assert_eq!((answer.outcome(), answer.grundy()), ("first", Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    ruleset: &'static Ruleset,
    search: Box<dyn Search>,
    pool: Option<Arc<dyn Pool>>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Solver").field("game", &self.ruleset.name).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(ruleset: &'static Ruleset) -> Self {
        Self { ruleset, search: ruleset.family.search(), pool: None }
    }

    /// Another solver with the same table, for another thread. Give both the same memory.
    pub fn share(&self) -> Self {
        Self { ruleset: self.ruleset, search: self.search.share(), pool: None }
    }

    /// Has `pool` do the searching.
    pub fn with_pool(self, pool: Option<Arc<dyn Pool>>) -> Self {
        Self { pool, ..self }
    }

    /// The game that it solves.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.ruleset
    }

    /// Its search, for the family that made it.
    pub fn search<S: Search>(&mut self) -> &mut S {
        (&mut *self.search as &mut dyn Any).downcast_mut().expect("a family is given only its own solvers")
    }

    /// [Answers](Self::answer) the question that has these parts.
    pub fn solve(
        &mut self,
        graph: &Graph,
        start: &Start,
        options: &Options,
        budget: &Budget,
    ) -> Result<Answer, SolveError> {
        let position = Position { start: start.clone(), ..Position::new(self.ruleset, graph) };
        self.answer(Question { position, options: options.clone() }, budget)
    }

    /// Finds who wins and with which moves, as far as the budget allows.
    pub fn answer(&mut self, mut question: Question, budget: &Budget) -> Result<Answer, SolveError> {
        self.turn_to(question.position.ruleset);
        self.check(&question.options).map_err(SolveError::Unsupported)?;
        question.position.check().map_err(SolveError::Position)?;
        let meter = budget.start();
        let findings = self.search.solve(&question, self.pool.as_deref(), budget)?;
        let answer = Answer { question, known: findings.known(), findings, why: None };
        let is_wanted = answer.question.options.why > 0 && answer.stopped().is_none();
        Ok(Answer { why: is_wanted.then(|| self.argue(&answer, &meter.remainder())), ..answer })
    }

    /// Writes a certificate of all that an answer says, which `graphgames-check` can verify.
    ///
    /// It is written as it is found, so after an error what `out` has is no proof. The position is searched again only
    /// if this solver did not find the answer, or its table takes more than half of the budget's memory.
    pub fn prove(
        &mut self,
        answer: &Answer,
        mut out: impl Write + Send,
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        self.turn_to(answer.question.position.ruleset);
        self.ruleset.allow(true, Feature::Certificates).map_err(CertificateError::Limit)?;
        answer.stopped().map_or(Ok(()), |stop| Err(CertificateError::Stopped(stop)))?;
        answer.findings.prove(&answer.question, self, &mut out, budget)
    }

    /// Runs a task that a solver of this game gave to its pool, and returns the reply.
    pub fn serve(&mut self, task: &str, budget: &Budget) -> Result<String, String> {
        self.search.serve(task, budget)
    }

    fn turn_to(&mut self, ruleset: &'static Ruleset) {
        if !std::ptr::eq(self.ruleset, ruleset) {
            *self = Self::new(ruleset).with_pool(self.pool.take());
        }
    }

    fn check(&self, options: &Options) -> Result<(), String> {
        self.ruleset.allow(self.pool.is_some(), Feature::Search)?;
        self.ruleset.allow(self.pool.is_some(), Feature::Cluster)?;
        if self.pool.is_some() && options.checkpoint.is_some() {
            return Err("a search with a checkpoint cannot be split over a cluster".into());
        }
        options.check(self.ruleset)
    }
}
