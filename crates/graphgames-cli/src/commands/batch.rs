//! `batch`: a row for each graph6 or sparse6 line, in input order.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use graphgames::rulesets::Ruleset;
use graphgames_core::text::{counted, grouped};
use graphgames_workbench::census::{Census, Settings, Shard};
use graphgames_workbench::service::batch::{Condition, Detail, Reported, Request, Row, Summary, Tally};

use crate::budget::BudgetArgs;
use crate::input::name_of;
use crate::output::{Exit, Output, usage};
use crate::position::{PositionArgs, game_parser};
use crate::question::{ClusterArgs, Connect, MoveArgs, ValueArgs};
use crate::signals::on_interrupt;
use crate::status::Status;

/// How soon Ctrl-C is noticed.
const PATIENCE: Duration = Duration::from_millis(50);
/// How many rows with no answer get a notice, so that a file that is wrong throughout is not repeated in full.
const MOST_NOTICES: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser())]
    game: &'static Ruleset,
    /// A graph on each line, or - for standard input. Vertices are numbered from 0
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print CSV instead of JSON Lines
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Count the graphs by size and value, with the first example of each. Bad lines and unknown answers are
    /// counted whatever --where says
    #[arg(long)]
    summary: bool,
    /// Pass on only the lines that meet a condition, such as grundy=7, edges>=12 or outcome=second.
    /// With --json or --csv, print their rows
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<Condition>,
    /// Take every Nth line, starting with line I + 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Keep the answers in this SQLite file, and solve nothing that it already holds
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    #[command(flatten)]
    moves: MoveArgs,
    #[command(flatten)]
    value: ValueArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: &Args, connect: Connect, out: &mut Output) -> Result<Exit> {
    let plan = args.value.plan(args.game, &args.moves, &args.position)?;
    let detail = match args {
        Args { summary: true, .. } => Detail::Summary,
        _ if args.csv || out.is_json || args.conditions.is_empty() => Detail::Answers,
        _ => Detail::Lines,
    };
    let request = Request::new(plan, args.conditions.clone(), detail).map_err(usage)?;
    let name = name_of(&args.file);
    let source: Box<dyn Read + Send> = match args.file == *"-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(&args.file).with_context(|| name.clone())?),
    };
    let settings = Settings {
        memory: args.budget.memory(),
        timeout: args.budget.timeout,
        threads: args.value.threads(0),
        shard: args.shard,
        pool: args.cluster.pool(connect)?,
        store: args.store.clone(),
        helper: None,
    };
    let mut census = Census::new(request, settings)?;
    census.read_from(source, &name)?;

    let (cancel, mut notices) = (on_interrupt(), 0);
    let status = Status::new(args.summary || !io::stdout().is_terminal());
    if args.csv && !args.summary {
        out.line(Row::csv_header(args.game, args.value.moves_to_win))?;
    }
    let ending = loop {
        let rows = match census.step(PATIENCE) {
            // A signal also ends whatever feeds the pipe, so an end of input that comes with it is no true end.
            Ok(_) if cancel.is_cancelled() => break census.interrupt(),
            Ok(Some(rows)) => rows,
            ending => break ending.map(drop),
        };
        census.take_warning().into_iter().for_each(|text| status.notice(text));
        for Reported { row, is_wanted } in rows {
            match (is_wanted, detail) {
                (true, Detail::Lines) => out.line(&row.graph)?,
                (true, _) if args.csv => out.line(row.to_csv(args.value.moves_to_win))?,
                (true, _) => out.json(&row)?,
                (false, _) if notices < MOST_NOTICES => {
                    notices += 1;
                    status.notice(format_args!("{name}, line {}: {}", row.line, row.failure().unwrap_or_default()));
                }
                (false, _) => {}
            }
        }
        out.finish()?;
        status.show(|| format!("{} done", counted(census.tally().rows, "graph")));
    };
    if census.recalled() > 0 {
        status.notice(format_args!("{} came from the store", counted(census.recalled() as usize, "answer")));
    }
    let tally = census.tally();
    let exit = if tally.summary.is_partial() {
        let resume = if args.store.is_some() { "; the same command will resume" } else { "" };
        status.notice(format_args!("interrupted after {}{resume}", counted(tally.rows, "graph")));
        drop(status);
        Exit::Exhausted
    } else {
        // A fault in the input gets no summary.
        ending.clone()?;
        conclude(tally, &name, status)
    };
    if args.summary {
        print_summary(&tally.summary, args.csv, out)?;
    }
    out.finish()?;
    Ok(ending.map(|()| exit)?)
}

fn print_summary(summary: &Summary, is_csv: bool, out: &mut Output) -> Result<()> {
    if out.is_json {
        return out.json_text(&summary.to_json());
    }
    if is_csv { summary.to_csv() } else { summary.explain() }.iter().try_for_each(|line| out.line(line))
}

fn conclude(&Tally { rows, bad, unknown, .. }: &Tally, name: &str, status: Status) -> Exit {
    if rows == 0 {
        status.notice(format_args!("{name}: there was no graph to solve"));
    }
    if bad + unknown > 0 {
        let (bad, unknown) = (counted(bad, "line"), grouped(unknown));
        status.notice(format_args!("{name}: {bad} could not be solved, and {unknown} ran out of budget"));
    }
    match (bad, unknown) {
        (0, 0) => Exit::Answered,
        (0, _) => Exit::Exhausted,
        _ => Exit::BadInput,
    }
}
