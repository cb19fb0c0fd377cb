//! The flags that say what to find out, and where.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Args;
use graphgames::rulesets::Ruleset;
use graphgames_core::pool::Pool;
use graphgames_workbench::service::Plan;

use crate::output::usage;
use crate::position::PositionArgs;

/// Reaches the cluster at an address.
pub type Connect<'a> = &'a dyn Fn(&str) -> Result<Arc<dyn Pool>, String>;

#[derive(Args)]
pub(crate) struct ValueArgs {
    /// Find who wins, and skip the work that only the exact value needs
    #[arg(long)]
    outcome_only: bool,
    /// Also find how many moves the winner needs, with each side to start
    #[arg(long)]
    pub(crate) moves_to_win: bool,
    /// How many threads search, or 0 for one a core [default: one a core for batch and for a long solve, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=256))]
    pub(crate) threads: Option<u16>,
}

impl ValueArgs {
    pub(crate) fn threads(&self, default: u16) -> usize {
        match self.threads.unwrap_or(default) {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.into(),
        }
    }

    /// The question, if the game can answer it.
    pub(crate) fn plan(&self, ruleset: &'static Ruleset, moves: &MoveArgs, position: &PositionArgs) -> Result<Plan> {
        let mut plan = position.plan(ruleset)?;
        (plan.outcome_only, plan.all_moves, plan.move_values) = (self.outcome_only, moves.all_moves, moves.move_values);
        plan.moves_to_win = self.moves_to_win;
        plan.ruleset().map_err(usage)?;
        Ok(plan)
    }
}

#[derive(Args, Default)]
pub(crate) struct MoveArgs {
    /// List every winning move instead of one
    #[arg(long)]
    all_moves: bool,
    /// Give the value after each legal move
    #[arg(long, conflicts_with = "outcome_only")]
    move_values: bool,
}

#[derive(Args)]
pub(crate) struct ClusterArgs {
    /// Work on the Dask cluster at this address, such as tcp://head:8786. --memory is then each worker's
    #[arg(long, value_name = "ADDRESS", conflicts_with = "threads")]
    scheduler: Option<String>,
}

impl ClusterArgs {
    pub(crate) fn pool(&self, connect: Connect) -> Result<Option<Arc<dyn Pool>>> {
        self.scheduler.as_deref().map(|address| connect(address).map_err(|why| anyhow!("{address}: {why}"))).transpose()
    }
}
