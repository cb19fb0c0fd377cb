//! Solving a position of any game in the registry.

use std::io::Write;
use std::sync::Arc;

use super::answer::Question;
use super::{Answer, CertificateError, Options, Ruleset, SolveError, Start};
use graphgames_core::Graph;
use graphgames_core::budget::Budget;
use graphgames_core::pool::Pool;
use graphgames_impartial::Engine;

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
    /// Idle unless the game is impartial.
    engine: Engine,
    expects_proof: bool,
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
        Self::with_engine(ruleset, Engine::default())
    }

    /// A solver with an engine that may share another's table.
    pub fn with_engine(ruleset: &'static Ruleset, engine: Engine) -> Self {
        Self { ruleset, engine, expects_proof: false, pool: None }
    }

    /// Makes it ready for [`Solver::prove`]: it refuses a user's rule before any search, and leaves the proof half of
    /// the memory.
    pub fn expecting_proof(self) -> Self {
        Self { expects_proof: true, ..self }
    }

    /// Has `pool` do the searching.
    pub fn with_pool(self, pool: Option<Arc<dyn Pool>>) -> Self {
        Self { pool, ..self }
    }

    /// Finds who wins and with which moves, as far as the budget allows.
    pub fn solve(
        &mut self,
        graph: &Graph,
        start: &Start,
        options: &Options,
        budget: &Budget,
    ) -> Result<Answer, SolveError> {
        let (ruleset, expects_proof, pool) = (self.ruleset, self.expects_proof, self.pool.as_deref());
        ruleset.check(options)?;
        if pool.is_some() && (!ruleset.has_search_options || options.checkpoint.is_some()) {
            let what = if ruleset.has_search_options { "a search with a checkpoint" } else { ruleset.title };
            return Err(SolveError::Unsupported(format!("{what} cannot be split over a cluster")));
        }
        pool.map_or(Ok(()), |_| ruleset.check_portable())?;
        start.check(graph).map_err(SolveError::Position)?;
        let question = Question { graph, start, options, budget, expects_proof, pool };
        ruleset.family.solve(&question, &mut self.engine).map(Answer)
    }

    /// Writes a certificate of all that an answer says, which `graphgames-check` can verify.
    ///
    /// It is written as it is found, so after an error what `out` has is no proof. The position is searched again
    /// unless this solver was [expecting it](Solver::expecting_proof), and found the answer with the same memory.
    pub fn prove(
        &mut self,
        answer: &Answer,
        mut out: impl Write + Send,
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        answer.0.prove(&mut self.engine, &mut out, budget)
    }
}

impl Ruleset {
    /// Refuses a game that other machines would not know.
    pub fn check_portable(&self) -> Result<(), SolveError> {
        match self.rule() {
            Some(rule) if !rule.is_built_in() => Err(SolveError::Unsupported(format!(
                "a cluster cannot run {}, since its code is only here",
                self.title
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses the options that this game's solver lacks.
    pub fn check(&self, options: &Options) -> Result<(), SolveError> {
        let asked = [
            (options.misere, "misère play"),
            (options.move_values, "values of moves"),
            (options.checkpoint.is_some(), "checkpoints"),
        ];
        match asked.into_iter().find(|&(is_asked, _)| is_asked && !self.has_search_options) {
            Some((_, what)) => Err(SolveError::Unsupported(format!("{} has no {what}", self.title))),
            None => Ok(()),
        }
    }
}
