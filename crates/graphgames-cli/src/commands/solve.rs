//! `solve`, which has a subcommand for each ruleset.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result};
use clap::error::ErrorKind;
use clap::{ArgMatches, Args as _, Command, FromArgMatches, Subcommand};
use graphgames::budget::Budget;
use graphgames::rulesets::{self, CertificateError, Ruleset, SolveError};
use graphgames::service::solve::{Destination, Reply, Request, stop_of};
use graphgames::text::counted;

use crate::budget::{BudgetArgs, duration};
use crate::input::GraphArgs;
use crate::output::{Exit, Output, notice, usage};
use crate::picture::DrawArgs;
use crate::position::PositionArgs;
use crate::question::{ClusterArgs, Connect, MoveArgs, ValueArgs};

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    moves: MoveArgs,
    #[command(flatten)]
    value: ValueArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Resume from this file if it exists, and save to it at intervals, on Ctrl-C and at the end
    #[arg(long, value_name = "FILE", conflicts_with = "scheduler")]
    checkpoint: Option<PathBuf>,
    /// The time between saves [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    checkpoint_interval: Option<Duration>,
    #[command(flatten)]
    cluster: ClusterArgs,
    /// Write a proof, which `graphgames verify` checks
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    graph: GraphArgs,
}

pub(crate) struct Game(&'static Ruleset, Box<Args>);

/// Whether help should show a flag for this game.
fn suits(ruleset: &Ruleset, flag: &str) -> bool {
    match flag {
        "terminals" | "secured" | "deleted" => ruleset.has_terminals,
        "removed" => !ruleset.has_terminals,
        "all_moves" | "memory" | "timeout" => ruleset.is_searched,
        "move_values" | "misere" | "outcome_only" | "threads" | "checkpoint" | "checkpoint_interval" | "scheduler" => {
            ruleset.has_search_options
        }
        _ => true,
    }
}

impl Subcommand for Game {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(rulesets::all().iter().map(|ruleset| {
            let hide = |flag: clap::Arg| if suits(ruleset, flag.get_id().as_str()) { flag } else { flag.hide(true) };
            let board = ruleset.boards[0].replace("SEED", "1");
            Args::augment_args(Command::new(ruleset.name))
                .mut_args(hide)
                .about(format!("{}. {}", ruleset.title, ruleset.rules.trim_end_matches('.')))
                .after_help(format!("Example:\n  graphgames solve {} {board}", ruleset.name))
        }))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        rulesets::find(name).is_ok()
    }
}

impl FromArgMatches for Game {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let found = matches.subcommand().and_then(|(name, flags)| Some((rulesets::find(name).ok()?, flags)));
        let (ruleset, flags) = found.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        Ok(Self(ruleset, Box::new(Args::from_arg_matches(flags)?)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|game| *self = game)
    }
}

pub(super) fn run(Game(ruleset, args): &Game, connect: Connect, out: &mut Output) -> Result<Exit> {
    let plan = args.value.plan(ruleset, &args.moves, &args.position)?;
    let input = args.graph.open()?;
    let start = args.position.start(&input, ruleset)?;
    if ruleset.is_searched && input.graph.loop_count() > 0 {
        notice(format_args!("{}: ignoring {}", input.name, counted(input.graph.loop_count(), "loop")));
    }
    let layout = args.draw.layout(&input.graph)?;
    let request = Request {
        timeout: args.budget.timeout,
        threads: args.value.threads(1),
        checkpoint: args.checkpoint.clone(),
        checkpoint_interval: args.checkpoint_interval,
        pool: args.cluster.pool(connect)?,
        certificate: args.certificate.clone().map(Destination::File),
        ..Request::new(plan, input.graph.clone(), start)
    };

    // A solver that cannot be stopped leaves Ctrl-C to end the process.
    let budget = if ruleset.is_searched { args.budget.start() } else { Budget::default() };
    let Reply { answer, is_resumable, certificate, .. } = request.run(&budget).map_err(|error| match error {
        SolveError::Unsupported(_) => usage(error).into(),
        SolveError::Resource(_) => Error::new(error),
        _ => Error::new(error).context(input.name.clone()),
    })?;
    drop(budget);

    // A search's answer is given even if a file fails, since it may have taken hours.
    let mut failure = answer.unsaved().map(Error::new);
    if let (Some(path), true) = (&args.checkpoint, is_resumable) {
        notice(format_args!("the same command will resume from {}", path.display()));
    }
    if let (Some(path), Some(Err(error))) = (args.certificate.as_ref().map(|path| path.display()), certificate) {
        match error {
            _ if stop_of(&error).is_some() => notice(format_args!("{path} was not written: {error}")),
            CertificateError::Io(error) => failure = Some(Error::new(error).context(format!("cannot write {path}"))),
            _ => failure = Some(Error::new(error).context(format!("{path} was not written"))),
        }
    }
    if let Some(layout) = layout {
        failure = args.draw.write(|| Ok(answer.scene(&layout))).err().or(failure);
    }
    if let Some(error) = failure.take_if(|_| !ruleset.is_searched) {
        return Err(error);
    }
    if out.is_json {
        out.json_text(&answer.to_json())?;
    } else {
        answer.explain().iter().try_for_each(|line| out.line(line))?;
    }
    out.finish()?;
    failure.map_or(Ok(if answer.stopped().is_some() { Exit::Exhausted } else { Exit::Answered }), Err)
}
