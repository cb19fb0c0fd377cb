//! `classic`: the four numbers of the Lisp engine that this replaces.

use anyhow::Result;
use clap::value_parser;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::Player;
use graphgames::{boards, rulesets};

use crate::output::{Exit, Output};
use crate::picture::LivePicture;
use crate::seats::{OpponentArgs, seat};
use crate::session::Session;
use crate::terminal::lines;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// 1 w5, 2 resilient, 3 petersen
    #[arg(default_value_t = 1, value_parser = value_parser!(u8).range(1..=3))]
    graph: u8,
    /// 1 greedy, 2 tactical, 3 minimax
    #[arg(default_value_t = 3, value_parser = value_parser!(u8).range(1..=3))]
    difficulty: u8,
    /// Your side: 1 Short, 2 Cut
    #[arg(default_value_t = 1, value_parser = value_parser!(u8).range(1..=2))]
    human: u8,
    /// Who starts: 1 Short, 2 Cut
    #[arg(default_value_t = 1, value_parser = value_parser!(u8).range(1..=2))]
    first: u8,
    /// Open the picture, current_shannon_board.svg, in the system's viewer
    #[arg(long)]
    view: bool,
    #[command(flatten)]
    opponent: OpponentArgs,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let place = |number: u8| usize::from(number - 1);
    let (ruleset, board) = (rulesets::find("shannon")?, ["w5", "resilient", "petersen"][place(args.graph)]);
    let level = ruleset.level(["greedy", "tactical", "minimax"][place(args.difficulty)])?;
    let mut setup = Setup::new(ruleset, &boards::build(board)?);
    (setup.name, setup.seed) = (board.into(), args.opponent.seed());
    seat(&mut setup, Some(Player::BOTH[place(args.human)]), Some(args.human == args.first), [None, Some(level)]);
    let mut session = Session::new(Record::new(setup)?, args.opponent.budget());
    session.picture = LivePicture::new(Some("current_shannon_board.svg".into()), args.view)?;
    session.is_terse = true;
    lines::play(session, out)?;
    Ok(Exit::Answered)
}
