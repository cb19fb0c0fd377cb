//! `move`.

use anyhow::{Context, Result};
use graphgames::play::Record;
use graphgames::rulesets::fields::NamedMove;
use graphgames::rulesets::{Certainty, Ruleset};
use serde_json::json;

use crate::input::GraphArgs;
use crate::output::{Exit, Output, usage};
use crate::position::{PositionArgs, game_parser};
use crate::seats::OpponentArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser())]
    game: &'static Ruleset,
    #[command(flatten)]
    graph: GraphArgs,
    /// The side to move: short or cut [default: short]
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
    /// A level, or easy, medium or hard
    #[arg(long, default_value = "hard")]
    level: String,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let level = args.game.level(&args.level).map_err(usage)?;
    let input = args.graph.open_for(args.game)?;
    let mut setup = args.position.setup(args.game, &input, args.side.as_deref())?;
    setup.seed = args.opponent.seed();
    let mut record = Record::new(setup).with_context(|| input.name.clone())?;
    let choice = record.choose(level, &args.opponent.budget());
    let choice = choice.with_context(|| format!("{}: there is no move, because the game is over", input.name))?;
    if out.is_json {
        let chosen = NamedMove::new(&choice.chosen, record.graph());
        out.json(&json!({"move": chosen, "reason": choice.reason, "proved": choice.certainty == Certainty::Proved}))?;
    } else {
        out.line(format_args!("{} plays {}: {}.", level.name, record.name_move(&choice.chosen), choice.reason))?;
    }
    Ok(Exit::Answered)
}
