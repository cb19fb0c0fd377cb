//! `merge`.

use std::path::PathBuf;

use anyhow::Result;
use graphgames_core::text::{counted, grouped};
use graphgames_workbench::census;

use crate::output::{Exit, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The stores to take answers from. They are not changed
    #[arg(value_name = "STORE", required = true)]
    sources: Vec<PathBuf>,
    /// The store to add them to, which is made if need be
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let merged = census::merge(&args.output, &args.sources, None)?;
    if out.is_json {
        out.json(&merged)?;
    } else {
        let (added, total) = (counted(merged.added as usize, "answer"), grouped(merged.total));
        out.line(format_args!("Added {added} to {}, which now holds {total}.", args.output.display()))?;
    }
    Ok(Exit::Answered)
}
