//! `serve`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use graphgames::play::Record;
use graphgames::rulesets;
use serde_json::json;

use crate::budget::duration;
use crate::input::ReadArgs;
use crate::output::{Exit, Output, notice};
use crate::position::setup_at;
use crate::server;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file, a board name or a share code to open the page on
    graph: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 7464)]
    port: u16,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The longest that one analysis may take
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    timeout: Duration,
    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let start = args.graph.as_deref().map(|source| first_game(source, &args.read)).transpose()?;
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {} is in use; choose another with --port N, or any free one with --port 0", args.port)
        }
        bound => bound.with_context(|| format!("cannot listen on port {}", args.port))?,
    };
    let url = format!("http://{}/", listener.local_addr()?);
    if out.is_json {
        out.json(&json!({ "url": url }))?;
    } else {
        out.line(format_args!("Serving on {url} until Ctrl-C."))?;
    }
    out.finish()?;
    if !args.no_open && open::that_detached(&url).is_err() {
        notice("no browser could be opened; open the address yourself");
    }
    server::run(listener, start, args.timeout)?;
    Ok(Exit::Answered)
}

/// The share code of the first game on a graph: the first in the registry that it can be played on.
fn first_game(source: &std::path::Path, read: &ReadArgs) -> Result<String> {
    if let Some(code) = source.to_str().filter(|text| graphgames::play::is_code(text)) {
        return Ok(Record::from_code(code)?.to_code());
    }
    let input = read.open(source, None)?;
    let record = |ruleset: &&'static rulesets::Ruleset| {
        let mut setup = setup_at(rulesets::Position::new(ruleset, &input.graph), &input.name);
        setup.pick_terminals();
        setup.seats[1] = ruleset.level("medium").ok();
        Record::new(setup).ok()
    };
    Ok(rulesets::all().iter().find_map(record).context("no game can be played on it")?.to_code())
}
