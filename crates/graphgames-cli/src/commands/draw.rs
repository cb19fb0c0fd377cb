//! `draw`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use graphgames::play::Record;
use graphgames::rulesets::{self, Feature, Ruleset};
use graphgames::scene::{Layout, Scene};
use serde_json::json;

use crate::budget::BudgetArgs;
use crate::input::GraphArgs;
use crate::output::{Exit, Output};
use crate::picture::{self, LookArgs, picture_path};
use crate::position::{PositionArgs, game_parser};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    graph: GraphArgs,
    /// The picture to write: FILE.svg, FILE.png, or TikZ in FILE.tex
    #[arg(short, long, value_name = "FILE", value_parser = picture_path)]
    output: PathBuf,
    /// Draw a position of this game [default: the first game that the other flags suit]
    #[arg(long, value_parser = game_parser())]
    game: Option<&'static Ruleset>,
    /// Moves to make in turn from the position, such as 3,7,12 or a+b,c
    #[arg(long, value_name = "MOVES", value_delimiter = ',')]
    moves: Vec<String>,
    /// The side that makes the first of them: short or cut [default: short]
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
    /// Explain the position. Shannon: proof, trees, parts, currents. The others: components, moves
    #[arg(long, value_name = "NAME")]
    overlay: Option<String>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let input = args.graph.open()?;
    let begin = |ruleset: &'static Ruleset| -> Result<Scene> {
        let setup = args.position.setup(ruleset, &input, args.side.as_deref())?;
        let mut record = Record::new(setup).with_context(|| input.name.clone())?;
        for text in &args.moves {
            record.parse_move(text).and_then(|made| record.play(made)).with_context(|| format!("--moves {text}"))?;
        }
        Ok(match &args.overlay {
            Some(overlay) => record.scene_with(overlay, &args.budget.start())?,
            None => record.scene()?,
        })
    };
    let scene = match args.game.or(input.shared.as_ref().map(|shared| shared.ruleset)) {
        Some(ruleset) => begin(ruleset)?,
        None if args.position.is_given() || args.overlay.is_some() || !args.moves.is_empty() => {
            let has_overlay = |ruleset: &Ruleset| args.overlay.iter().all(|name| ruleset.overlay(name).is_ok());
            let has_terminals =
                args.position.names_edges() || (!args.position.is_given() && input.graph.default_terminals().is_some());
            let mut games = rulesets::all().iter().copied().filter(|ruleset| has_overlay(ruleset));
            let suited = games.clone().find(|ruleset| ruleset.has(Feature::Terminals) == has_terminals);
            begin(suited.or(games.next()).unwrap_or(rulesets::all()[0]))?
        }
        None => Scene::new(&Layout::new(&input.graph).with_context(|| input.name.clone())?),
    };
    picture::write(&scene, args.look.look(), Some(&out.command), &args.output)?;
    if out.is_json {
        out.json(&json!({"file": args.output.to_string_lossy()}))?;
    }
    Ok(Exit::Answered)
}
