//! `solve`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result};
use graphgames::budget::Budget;
use graphgames::rulesets::{Certificate, CertificateError, Feature, Options, Question, SolveError, Solver};

use super::game::Game;
use crate::budget::{BudgetArgs, duration};
use crate::input::GraphArgs;
use crate::output::{Exit, Output, notice, usage};
use crate::picture::DrawArgs;
use crate::position::{PositionArgs, is_about};
use crate::question::{ClusterArgs, Connect, MoveArgs, ValueArgs};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    moves: MoveArgs,
    /// Give the shortest argument for the answer that the solver has, and draw that
    #[arg(long)]
    why: bool,
    /// Also explain the steps of the argument, and theirs, to this depth [default: 1]
    #[arg(long, value_name = "N", requires = "why", value_parser = clap::value_parser!(u8).range(1..=32))]
    depth: Option<u8>,
    #[command(flatten)]
    value: ValueArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Resume from this file if it exists, and save to it at intervals, on Ctrl-C, SIGTERM or SIGHUP, and at the end
    #[arg(long, value_name = "FILE", conflicts_with = "scheduler")]
    checkpoint: Option<PathBuf>,
    /// The time between saves [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    checkpoint_interval: Option<Duration>,
    /// Let the checkpoint drop the facts that no longer fit in --memory, so that it stays within that size
    #[arg(long, requires = "checkpoint")]
    checkpoint_trim: bool,
    /// Search even a graph with long paths or strips, which tables would answer faster
    #[arg(long)]
    no_tables: bool,
    #[command(flatten)]
    cluster: ClusterArgs,
    /// Write a proof, which `graphgames verify` checks: JSON for the Shannon game, and a .ggproof for the others
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    graph: GraphArgs,
}

pub(super) fn run(Game(ruleset, args): &Game, connect: Connect, out: &mut Output) -> Result<Exit> {
    let plan = args.value.plan(ruleset, &args.moves, &args.position)?;
    let input = args.graph.open_for(ruleset)?;
    let position = args.position.on(ruleset, &input)?;
    ruleset.ignores(&input.graph).inspect(|what| notice(format_args!("{}: ignoring {what}", input.name)));
    let layout = args.draw.layout(&input.graph)?;
    let options = Options {
        threads: args.value.threads(0),
        starts_alone: args.value.threads.is_none(),
        checkpoint: args.checkpoint.clone(),
        checkpoint_interval: args.checkpoint_interval,
        checkpoint_trim: args.checkpoint_trim,
        certificate: args.certificate.is_some(),
        no_tables: args.no_tables,
        why: if args.why { args.depth.unwrap_or(1).into() } else { 0 },
        command: Some(out.command.clone()),
        ..plan.options()
    };
    let mut solver = Solver::new(position.ruleset).with_pool(args.cluster.pool(connect)?);

    // A solver that cannot be stopped leaves Ctrl-C to end the process.
    let meter = if ruleset.has(Feature::Search) { args.budget.start() } else { Budget::default() }.start();
    let answer = solver.answer(Question { position, options }, &meter.remainder()).map_err(|error| match error {
        SolveError::Unsupported(_) => usage(error).into(),
        SolveError::Resource(_) => Error::new(error),
        _ => Error::new(error).context(input.name.clone()),
    })?;
    let save = |path| Certificate { answer: &answer, solver: &mut solver, budget: &meter.remainder() }.save(path);
    let certified = args.certificate.as_deref().map(save);
    drop((meter, solver));

    // A search's answer is given even if a file fails, since it may have taken hours.
    let (mut failure, mut is_stopped) = (answer.unsaved().map(Error::new), answer.stopped().is_some());
    if let Some(path) = args.checkpoint.as_ref().filter(|_| is_stopped && failure.is_none()) {
        notice(format_args!("the same command will resume from {}", path.display()));
    }
    if let (Some(path), Some(Err(error))) = (args.certificate.as_ref().map(|path| path.display()), certified) {
        match error {
            CertificateError::Stopped(_) => {
                notice(format_args!("{path} was not written: {error}"));
                is_stopped = true;
            }
            CertificateError::Io(error) => failure = Some(Error::new(error).context(format!("cannot write {path}"))),
            _ => failure = Some(Error::new(error).context(format!("{path} was not written"))),
        }
    }
    if let Some(layout) = layout {
        failure = args.draw.write(out, || Ok(answer.scene(&layout))).err().or(failure);
    }
    if let Some(error) = failure.take_if(|_| answer.known().positions.is_none()) {
        return Err(error);
    }
    if out.is_json {
        out.json_text(&answer.to_json())?;
    } else {
        if let Some(shared) = input.shared.iter().find(|shared| is_about(shared, ruleset)) {
            out.line(format_args!("In this game {} is to move.", ruleset.side(shared.mover)))?;
        }
        answer.explain().iter().try_for_each(|line| out.line(line))?;
        input.report(out)?;
    }
    out.finish()?;
    failure.map_or(Ok(if is_stopped { Exit::Exhausted } else { Exit::Answered }), Err)
}
