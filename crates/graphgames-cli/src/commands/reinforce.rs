//! `reinforce`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use graphgames::budget::Budget;
use graphgames::formats::{self, Format, WriteError};
use graphgames::network::Parallel;
use graphgames_core::files::Kind;
use graphgames_core::text::listed;
use graphgames_workbench::service::reinforce::{ReinforceError, Request, SHOWN};

use super::network::{TimeLimit, unknown};
use crate::in_place;
use crate::input::{GraphArgs, name_of};
use crate::output::{Exit, Output, notice, save};
use crate::picture::DrawArgs;
use crate::reading::CandidateFlags;
use crate::signals::on_interrupt;
use crate::terminals::Terminals;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    graph: GraphArgs,
    /// Choose the cheapest of these links: a table with two sites and a cost on each line
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    #[command(flatten)]
    terminals: Terminals,
    /// Never run a new link beside another between the same two sites
    #[arg(long)]
    no_parallel: bool,
    /// Write the graph with the new links as its last edges
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: from the file's extension]
    #[arg(long, value_name = "FORMAT", requires = "output")]
    to: Option<Format>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    reading: CandidateFlags,
}

fn format_of(path: &Path, asked: Option<Format>) -> Result<Format> {
    ensure!(path != "-", "standard output carries the report, so -o needs a file");
    let compressed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
    ensure!(!compressed, "{}: the output is not compressed, so it cannot be named .gz", path.display());
    let format = asked.or_else(|| Format::from_path(path));
    let format = format.with_context(|| format!("{}: the extension names no format, so give --to", path.display()))?;
    ensure!(Format::WRITABLE.contains(&format), WriteError::Unwritable(format));
    Ok(format)
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    // Checked first, so that a slip wastes no search.
    let output =
        args.output.as_deref().map(|path| format_of(path, args.to).map(|format| (path, format))).transpose()?;
    let input = args.graph.open()?;
    output.map_or(Ok(()), |(path, format)| in_place::check(&input, path, format))?;
    let layout = args.draw.layout(&input.graph)?;
    let read = |path| input.candidates(path, &args.reading, &args.graph).map(|found| (found, name_of(path)));
    let offers = args.candidates.as_deref().map(read).transpose()?;
    let request = Request {
        graph: input.graph.clone(),
        candidates: offers.as_ref().map(|(found, _)| found.links.clone()),
        terminals: args.terminals.on(&input)?,
        parallel: if args.no_parallel { Parallel::Avoid } else { Parallel::Allow },
        timeout: args.limit.timeout,
    };
    // With nothing to show for a stopped search, Ctrl-C is left to end the process.
    let cancel = request.answers_when_stopped().then(on_interrupt).unwrap_or_default();
    let reply = match request.run(&Budget::default().with_cancel(cancel)) {
        Err(ReinforceError::Stopped(stop)) => return unknown(stop, out),
        reply => reply?,
    };
    reply.notice.into_iter().for_each(notice);
    if let Some((path, format)) = output {
        let (reinforced, mut lost) = (reply.reinforcement.apply(&input.labelled)?, Vec::new());
        save(path, Kind::Other, |file| Ok(formats::write(&reinforced, format, file).map(|notices| lost = notices)?))?;
        if !input.ignored.is_empty() {
            lost.push(format!("the input's other data is left out: {}", listed(&input.ignored, SHOWN)));
        }
        lost.iter().for_each(|text| notice(format_args!("{}: {text}", path.display())));
    }
    if let Some(layout) = layout {
        args.draw.write(out, || Ok(reply.scene(&layout, &Budget::default())?))?;
    }
    if out.is_json {
        let mut fields: serde_json::Value = serde_json::from_str(&reply.reinforcement.to_json())?;
        offers.inspect(|(found, _)| fields["cost_column"] = found.cost_column.clone().into());
        out.json(&fields)?;
    } else {
        reply.explain().iter().try_for_each(|line| out.line(line))?;
        input.report(out)?;
        offers.iter().try_for_each(|(found, name)| out.line(found.summary(name)))?;
    }
    Ok(Exit::Answered)
}
