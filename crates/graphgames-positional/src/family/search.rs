//! The engine as a solver of the model.

use super::answer::Solved;
use super::cells::Setting;
use super::{Positional, swap};
use crate::board::{BREAKER, MAKER};
use crate::cluster::{Reply, Task};
use crate::engine::{AnyEngine, Request, engine};
use crate::rules::Rules;
use graphgames_core::budget::Budget;
use graphgames_core::pool::Pool;
use graphgames_model::family::{Findings, Search};
use graphgames_model::{Options, Question, SolveError};

pub(super) struct Searcher {
    pub(super) game: Positional,
    /// That of the last game, whose table serves its other positions.
    pub(super) engine: Option<Box<dyn AnyEngine>>,
}

impl Searcher {
    pub(super) fn engine(&mut self, rules: &Rules) -> &mut dyn AnyEngine {
        self.engine.take_if(|engine| engine.rules() != rules);
        &mut **self.engine.get_or_insert_with(|| engine(rules.clone()))
    }
}

impl Search for Searcher {
    fn solve(
        &mut self,
        Question { position, options }: &Question,
        pool: Option<&dyn Pool>,
        budget: &Budget,
    ) -> Result<Box<dyn Findings>, SolveError> {
        let (game, setting) = (self.game.at(position), Setting::new(self.game, position)?);
        // The side that is behind goes first: if it loses, that settles both.
        let is_behind = setting.claims[BREAKER].len() < setting.claims[MAKER].len();
        let mut starters = match options.turn_only {
            true => vec![game.role(position.mover)],
            false if is_behind => vec![BREAKER, MAKER],
            false => vec![MAKER, BREAKER],
        };
        let is_opening =
            game == Positional::Swap && setting.rules.order > 3 && setting.claims.iter().all(Vec::is_empty);
        starters.retain(|&starter| !(is_opening && starter == MAKER));
        // An answer in a census must not depend on the graphs before it.
        self.engine.take_if(|_| options.census);
        let request = Request { claims: setting.claims.clone(), starters, all_moves: options.all_moves };
        let mut solution = self.engine(&setting.rules).solve(&request, options, pool, budget)?;
        if game == Positional::Swap {
            swap::adjust(&setting.claims, setting.rules.order, &mut solution);
        }
        Ok(Box::new(Solved { game, ruleset: position.ruleset, mover: position.mover, setting, request, solution }))
    }

    fn share(&self) -> Box<dyn Search> {
        Box::new(Self { game: self.game, engine: None })
    }

    fn serve(&mut self, task: &str, budget: &Budget) -> Result<String, String> {
        let Task { rules, claims, mover, memory } = serde_json::from_str(task).map_err(|error| error.to_string())?;
        let (request, budget) = (
            Request { claims, starters: vec![mover], all_moves: false },
            budget.clone().with_memory(memory.min(budget.memory())),
        );
        let found = self
            .engine(&rules)
            .solve(&request, &Options::default(), None, &budget)
            .map_err(|error| error.to_string())?;
        let reply: Reply = (found.sides[mover].clone(), found.positions);
        Ok(serde_json::json!(reply).to_string())
    }
}
