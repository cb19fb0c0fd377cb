//! `convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use graphgames::formats::{self, Format, WriteError};
use graphgames_core::files::{Kind, is_standard_output};
use graphgames_core::text::{counted, listed, quoted};
use serde::Serialize;

use crate::in_place;
use crate::input::GraphArgs;
use crate::output::{Exit, Output, notice, save, usage};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// edgelist, csv, tsv, graph6, sparse6, dot, gml, graphml or json [default: from the output's extension]
    #[arg(long, value_name = "FORMAT", value_parser = writable, required_unless_present = "output")]
    to: Option<Format>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    graph: GraphArgs,
}

fn writable(text: &str) -> Result<Format, String> {
    let format = text.parse().ok().filter(|format| Format::WRITABLE.contains(format));
    format.ok_or_else(|| format!("the formats that can be written are {}", listed(Format::WRITABLE, usize::MAX)))
}

#[derive(Serialize)]
struct Converted {
    format: &'static str,
    /// What the format could not hold.
    lost: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let path = args.output.as_deref().filter(|&path| path != "-");
    let Some(format) = args.to.or(path.and_then(Format::from_path)).filter(|format| Format::WRITABLE.contains(format))
    else {
        let formats = listed(Format::WRITABLE, usize::MAX);
        bail!(usage(format_args!(
            "the output's extension names no format that can be written; give --to with one of {formats}"
        )));
    };
    if let Some(path) = path.filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"))) {
        bail!("{}: the output is not compressed; write to standard output and pipe it through gzip", path.display());
    }
    let input = args.graph.open()?;
    let graph = &input.graph;
    let mut converted = Converted { format: format.name(), lost: Vec::new(), file: None, text: None };
    // An I/O error is passed on bare, so that a closed pipe is recognised.
    let bare = |error| match error {
        WriteError::Io(error) => anyhow::Error::from(error),
        other => other.into(),
    };
    if let Some(path) = path {
        in_place::check(&input, path, format)?;
        save(path, Kind::Other, |file| Ok(formats::write(graph, format, file).map(|lost| converted.lost = lost)?))?;
        converted.file = Some(path.display().to_string());
    } else if out.is_json || io::stdout().is_terminal() {
        let mut text = Vec::new();
        converted.lost = formats::write(graph, format, &mut text)?;
        converted.text = Some(String::from_utf8(text)?);
    } else {
        converted.lost = formats::write(graph, format, io::stdout().lock()).map_err(bare)?;
    }
    if !input.ignored.is_empty() {
        let names = listed(input.ignored.iter().map(|name| quoted(name)), usize::MAX);
        converted
            .lost
            .push(format!("only names, coordinates and edges are carried over, and not such data as {names}"));
    }
    converted.lost.iter().for_each(notice);
    if out.is_json {
        out.json(&converted)?;
    } else if let Some(file) = converted.file.filter(|_| !path.is_some_and(is_standard_output)) {
        out.line(format_args!(
            "Wrote {file} ({format}) from a graph of {} and {}.",
            counted(graph.vertex_count(), "vertex"),
            counted(graph.edge_count(), "edge")
        ))?;
    } else if let Some(text) = converted.text {
        // A terminal is sent no control characters from names.
        text.lines().try_for_each(|line| out.line(line.replace('\t', "    ")))?;
    }
    Ok(Exit::Answered)
}
