//! `match`.

use anyhow::{Context, Result};
use graphgames::play::Record;
use graphgames::rulesets::{Feature, Player, Ruleset};
use graphgames_core::text::counted;
use indicatif::ProgressBar;
use serde_json::{Map, json};

use crate::input::GraphArgs;
use crate::output::{Exit, Output, usage};
use crate::position::{PositionArgs, game_parser};
use crate::seats::{OpponentArgs, seat};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser())]
    game: &'static Ruleset,
    #[command(flatten)]
    graph: GraphArgs,
    /// The two levels
    #[arg(value_name = "LEVEL", num_args = 2, required = true, action = clap::ArgAction::Set)]
    levels: Vec<String>,
    /// How many games. The levels swap sides each game, and the sides swap the first move every two
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    position: PositionArgs,
}

/// One level's results on one side.
#[derive(Clone, Copy, Default, serde::Serialize)]
struct Tally {
    games: u32,
    wins: u32,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let ruleset = args.game;
    let levels = [ruleset.level(&args.levels[0]).map_err(usage)?, ruleset.level(&args.levels[1]).map_err(usage)?];
    let input = args.graph.open_for(args.game)?;
    let (mut setup, seed, budget) =
        (args.position.setup(ruleset, &input, None)?, args.opponent.seed(), args.opponent.budget());
    let (mut tallies, mut moves) = ([[Tally::default(); 2]; 2], 0);
    let progress = ProgressBar::new(args.games.into());
    for game in 0..args.games {
        let side = Player::BOTH[game as usize % 2];
        let starter = if ruleset.has(Feature::Starter) { Player::BOTH[game as usize / 2 % 2] } else { Player::One };
        setup.seed = seed.rotate_left(32) ^ u64::from(game);
        seat(&mut setup, Some(side), Some(side == starter), levels.map(Some));
        let mut record = Record::new(setup.clone()).with_context(|| input.name.clone())?;
        while let Some(choice) = record.choose(levels[usize::from(record.mover() != side)], &budget) {
            record.play(choice.chosen)?;
            moves += 1;
        }
        for (tally, side) in tallies.iter_mut().zip([side, side.other()]) {
            tally[side.index()].games += 1;
            tally[side.index()].wins += u32::from(record.winner() == Some(side));
        }
        progress.inc(1);
    }
    progress.finish_and_clear();

    let results = levels.iter().zip(tallies).map(|(level, tally)| (level.name, tally[0].wins + tally[1].wins, tally));
    if out.is_json {
        let results = results.map(|(level, wins, tally)| {
            let sides: Map<_, _> =
                ruleset.sides.iter().zip(tally).map(|(side, tally)| (side.to_lowercase(), json!(tally))).collect();
            json!({"level": level, "wins": wins, "sides": sides})
        });
        out.json(&json!({"games": args.games, "moves": moves, "seed": seed, "levels": results.collect::<Vec<_>>()}))?;
        return Ok(Exit::Answered);
    }
    let (games, length) = (counted(args.games as usize, "game"), moves as f64 / f64::from(args.games));
    out.line(format_args!("{games} on {}, of {length:.1} moves on average (seed {seed}).", input.name))?;
    for (level, wins, tally) in results {
        let sides =
            [0, 1].map(|side| format!("{} of {} as {}", tally[side].wins, tally[side].games, ruleset.sides[side]));
        out.line(format_args!("{level} won {wins}: {}.", sides.join(", and ")))?;
    }
    Ok(Exit::Answered)
}
