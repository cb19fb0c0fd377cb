//! `worksheet`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use graphgames::play::Setup;
use graphgames::rulesets::Ruleset;
use graphgames::source;
use graphgames_core::files::Kind;
use graphgames_core::text::counted;
use graphgames_workbench::worksheet::{Difficulty, Worksheet, WorksheetError};

use crate::budget::BudgetArgs;
use crate::output::{Exit, Output, notice, save, usage};
use crate::picture::{LookArgs, has_extension};
use crate::position::game_parser;

/// The most vertices and edges on one of a game's own boards that still prints well.
const LARGEST: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser())]
    game: &'static Ruleset,
    /// A board or a file that the puzzles come from [default: the game's small boards]
    graph: Option<PathBuf>,
    /// The page to print, as FILE.html. The answers follow on pages of their own, unless --key is given
    #[arg(short, long, value_name = "FILE", required_unless_present = "json")]
    output: Option<PathBuf>,
    /// Write the answers and their reasons to this FILE.html instead
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=200))]
    count: u16,
    /// Hard: no opponent up to medium finds the move. Easy: one does, and a sixth of the moves win
    #[arg(long, default_value = "medium", value_parser = PossibleValuesParser::new(["easy", "medium", "hard"]).map(difficulty))]
    difficulty: Difficulty,
    /// The same number gives the same sheet
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Misère play: whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// The address of the page that the links open
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:7464/")]
    site: String,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

fn difficulty(name: String) -> Difficulty {
    match &*name {
        "easy" => Difficulty::Easy,
        "medium" => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    ensure!(
        args.output.iter().chain(&args.key).all(|path| has_extension(path, "html")),
        usage("the name of a sheet must end in .html")
    );
    let is_address =
        ["http://", "https://"].iter().any(|scheme| args.site.starts_with(scheme)) && !args.site.contains('#');
    ensure!(is_address, usage("--site must start with http:// or https://, and have no #"));
    let ruleset = if args.misere { args.game.misere().map_err(usage)? } else { args.game };
    let start = |graph: &_, name: String| {
        let mut setup = Setup { name, ..Setup::new(ruleset, graph) };
        setup.pick_terminals();
        setup
    };
    let starts = match &args.graph {
        Some(path) => {
            let graph = source::open_for(ruleset, path, &Default::default())?.graph;
            ensure!(
                graph.vertex_count() + graph.edge_count() <= 20 * LARGEST,
                "{}: it is too large to print",
                path.display()
            );
            vec![start(&graph, path.file_name().unwrap_or_default().to_string_lossy().into())]
        }
        None => {
            let names = ruleset.boards.iter().map(|name| name.replace("SEED", &args.seed.to_string()));
            let boards = names.filter_map(|name| Some((graphgames::boards::build(&name).ok()?, name)));
            let small = boards.filter(|(graph, _)| graph.vertex_count() + graph.edge_count() <= LARGEST);
            small.map(|(graph, name)| start(&graph, name)).collect()
        }
    };
    let sheet = match Worksheet::new(&starts, args.count.into(), args.difficulty, args.seed, &args.budget.silent()) {
        Err(error @ WorksheetError::Stopped(_)) => {
            notice(error);
            return Ok(Exit::Exhausted);
        }
        found => found.context("no sheet was written")?,
    };
    for (path, parts) in [(&args.output, [true, args.key.is_none()]), (&args.key, [false, true])] {
        let Some(path) = path else { continue };
        let page = sheet.to_html(parts, args.look.look(), &args.site, Some(&out.command));
        save(path, Kind::Other, |file| file.write_all(page.as_bytes()))?;
        if !out.is_json {
            let what = if parts[0] { counted(args.count.into(), "puzzle") } else { "The answers".into() };
            out.line(format_args!(
                "{what}{}: {}",
                if parts == [true; 2] { ", and then the answers" } else { "" },
                path.display()
            ))?;
        }
    }
    if out.is_json {
        out.json(&sheet.to_json(&args.site))?;
    }
    Ok(Exit::Answered)
}
