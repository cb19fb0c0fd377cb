//! `play`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use graphgames::play::{self, Record};
use graphgames::rulesets::{Feature, Player, Ruleset};

use crate::input::{ReadArgs, bytes_of};
use crate::output::{Exit, Output, usage};
use crate::picture::LivePicture;
use crate::position::{PositionArgs, game_parser};
use crate::seats::{OpponentArgs, seat};
use crate::session::Session;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser(), required_unless_present = "load")]
    game: Option<&'static Ruleset>,
    /// A file or a board name [default: a small board that suits the game]
    graph: Option<PathBuf>,
    /// Your side, such as short or cut, or random
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
    /// Who starts [default: human]
    #[arg(long, value_name = "WHO")]
    first: Option<First>,
    /// The opponent: a level, easy, medium or hard; or human for two people [default: medium]
    #[arg(long)]
    level: Option<String>,
    /// Let this level play your side, and watch
    #[arg(long, value_name = "LEVEL")]
    watch: Option<String>,
    /// Keep a picture of the board in this file, replaced after each move
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Open the picture in the system's viewer
    #[arg(long)]
    view: bool,
    /// Save the game to this file after each move. Hex is saved as SGF under the extension .sgf
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, a share code or a Hex game in SGF
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["game", "side", "first", "watch", "terminals", "secured", "deleted", "removed", "misere"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    #[value(alias = "me")]
    Human,
    Computer,
    Random,
}

pub(super) fn run(args: Args, out: &mut Output) -> Result<Exit> {
    let record = match (&args.load, args.game) {
        (Some(source), _) => resume(source, args.level.as_deref())?,
        (None, game) => begin(game.context("name a game")?, &args)?,
    };
    let mut session = Session::new(record, args.opponent.budget());
    session.picture = LivePicture::new(args.svg, args.view)?;
    session.saves_every_move = args.save.is_some();
    session.file = args.save.or(args.load.filter(|path| path.is_file()));
    terminal::play(session, out)?;
    Ok(Exit::Answered)
}

fn begin(ruleset: &'static Ruleset, args: &Args) -> Result<Record> {
    let input = args.read.open(args.graph.as_deref().unwrap_or(ruleset.boards[0].as_ref()), Some(ruleset))?;
    let mut setup = args.position.setup(ruleset, &input, None)?;
    setup.seed = args.opponent.seed();
    let side = match args.side.as_deref() {
        None => Some(Player::One),
        Some("random") => None,
        Some(name) => Some(ruleset.player(name).map_err(usage)?),
    };
    let i_start = match args.first {
        None if !ruleset.has(Feature::Starter) => side.map(|side| side == Player::One),
        Some(First::Random) => None,
        first => Some(first != Some(First::Computer)),
    };
    let level =
        |name: Option<&str>| name.filter(|&name| name != "human").map(|name| ruleset.level(name).map_err(usage));
    let levels =
        [level(args.watch.as_deref()).transpose()?, level(args.level.as_deref().or(Some("medium"))).transpose()?];
    seat(&mut setup, side, i_start, levels);
    Record::new(setup).context(input.name)
}

/// A new level takes over the computer's side, or the second side if two people were playing.
fn resume(source: &Path, level: Option<&str>) -> Result<Record> {
    let mut record = match source.to_str() {
        Some(code) if play::is_code(code) && !source.exists() => Record::from_code(code)?,
        _ => Record::open(&bytes_of(source)?).with_context(|| source.display().to_string())?,
    };
    if let Some(level) = level {
        let player = if matches!(record.setup().seats, [Some(_), None]) { Player::One } else { Player::Two };
        record.seat(player, Some(level).filter(|&name| name != "human")).map_err(usage)?;
    }
    Ok(record)
}
