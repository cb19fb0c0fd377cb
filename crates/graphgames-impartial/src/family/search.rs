//! The engine as a solver of the model.

use super::Adapter;
use super::answer::Solved;
use crate::cluster::{self, SubQuestion};
use crate::proof::table_share;
use crate::solution::Solution;
use crate::{Engine, Position};
use graphgames_core::budget::Budget;
use graphgames_core::pool::Pool;
use graphgames_model::family::{Findings, Search};
use graphgames_model::{Options, Question, SolveError};

pub(super) struct Searcher {
    pub(super) adapter: &'static Adapter,
    pub(super) engine: Engine,
}

impl Searcher {
    pub(super) fn run(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let options = Options { lowest_move: self.adapter.gives_lowest_move, ..options.clone() };
        self.engine.solve(&self.adapter.rule, position, &options, budget)
    }

    /// A value can take far longer than the winner and one move, which are the first part of its work anyway.
    fn winner_first(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let least = Options { outcome_only: true, all_moves: false, move_values: false, ..options.clone() };
        let (meter, first) = (budget.start(), self.run(position, &least, budget)?);
        let mut whole = self.run(position, options, &meter.remainder())?;
        (whole.outcome, whole.grundy) = (whole.outcome.or(first.outcome), whole.grundy.or(first.grundy));
        (whole.at_least, whole.positions) = (whole.at_least.max(first.at_least), whole.positions + first.positions);
        if whole.winning_moves.is_empty() {
            whole.winning_moves = first.winning_moves;
        }
        Ok(whole)
    }
}

impl Search for Searcher {
    fn solve(
        &mut self,
        Question { position, options }: &Question,
        pool: Option<&dyn Pool>,
        budget: &Budget,
    ) -> Result<Box<dyn Findings>, SolveError> {
        let (adapter, share) = (self.adapter, options.certificate.then(|| table_share(budget)));
        let (position, budget) = (adapter.inner(position), share.as_ref().unwrap_or(budget));
        let may_stop_short = budget.time().is_some() && options.checkpoint.is_none() && !options.census;
        let solution = match pool {
            Some(pool) => cluster::solve(&mut self.engine, &adapter.rule, &position, options, pool, budget),
            None if may_stop_short && options.all_moves => self.winner_first(&position, options, budget),
            None => self.run(&position, options, budget),
        };
        Ok(Box::new(Solved { adapter, solution: solution?, position }))
    }

    fn share(&self) -> Box<dyn Search> {
        Box::new(Self { adapter: self.adapter, engine: self.engine.share() })
    }

    fn serve(&mut self, task: &str, budget: &Budget) -> Result<String, String> {
        let question: SubQuestion = serde_json::from_str(task).map_err(|error| error.to_string())?;
        serde_json::to_string(&question.answer(&self.adapter.rule, &mut self.engine, budget)?)
            .map_err(|error| error.to_string())
    }
}
