//! `verify`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use graphgames::Graph;
use graphgames::sequence::{Family, strip_of};
use graphgames_check::{Claim, Failure};
use serde::Serialize;
use serde_json::json;

use crate::budget::{size, without_process};
use crate::input::{ReadArgs, name_of};
use crate::output::{Exit, Output, notice};
use crate::status::{Status, megabytes};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The certificate, as JSON or .ggproof, or - for standard input
    file: PathBuf,
    /// Also check that the certificate is about this graph, or the proof of a period about this family
    #[arg(long)]
    graph: Option<PathBuf>,
    /// The most memory to use for a .ggproof, such as 512M
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size)]
    memory: usize,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Serialize)]
struct Valid {
    valid: bool,
    claim: String,
    #[serde(flatten)]
    fields: Claim,
}

/// Checks a certificate as [`graphgames_check::verify_stream`] does, and that it is about `graph` if one is given.
pub fn check(
    certificate: impl Read,
    graph: Option<&Graph>,
    memory: usize,
    go_on: impl FnMut(u64) -> bool,
) -> Result<Claim, Failure> {
    let claim = graphgames_check::verify_stream(certificate, memory, go_on)?;
    if let Some(graph) = graph {
        let vertices = graph.vertices().map(|vertex| (graph.id(vertex), graph.name(vertex)));
        claim.check_graph(vertices, graph.edges().map(|edge| graph.ends(edge).map(|end| graph.id(end))))?;
    }
    Ok(claim)
}

/// Whether a name has a parameter in it. Braces are also letters of graph6.
fn is_family(name: &Path) -> bool {
    let text = name.to_string_lossy();
    !name.exists() && Family::new(&text, &["1".into()]).is_ok() && graphgames::boards::build(&text).is_err()
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let name = name_of(&args.file);
    let (file, length): (Box<dyn Read>, _) = if args.file == *"-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(&args.file).with_context(|| name.clone())?;
        let length = file.metadata().map_or(0, |about| about.len());
        (Box::new(file), length)
    };
    let family = args.graph.as_ref().filter(|graph| is_family(graph)).map(|family| family.to_string_lossy());
    let input = args.graph.as_ref().filter(|_| family.is_none()).map(|graph| args.read.open(graph)).transpose()?;
    let status = Status::new(true);
    let report = move |done: u64| {
        let share = || (100 * done).checked_div(length).map(|share| format!(", {share}% of the proof"));
        status.show(|| format!("{} checked{}", megabytes(done), share().unwrap_or_default()));
        true
    };
    let checked = check(file, input.as_ref().map(|input| &input.labelled), without_process(args.memory), report);
    let about = |claim: Claim| match &family {
        Some(family) => claim.check_family(&strip_of(family).unwrap_or_default().to_string()).map(|()| claim),
        None => Ok(claim),
    };
    match checked.and_then(|claim| Ok(about(claim)?)) {
        Ok(claim) if out.is_json => out.json(&Valid { valid: true, claim: claim.to_string(), fields: claim })?,
        Ok(claim) => {
            out.line(format_args!("Valid. {claim}"))?;
            input.iter().try_for_each(|input| out.line(format_args!("Its graph is {}.", input.name)))?;
            family.iter().try_for_each(|family| out.line(format_args!("Its family is {family}.")))?;
        }
        Err(Failure::Rejected(rejection)) => {
            if out.is_json {
                out.json(&json!({"valid": false, "reason": rejection.to_string()}))?;
            }
            return Err(Error::new(rejection).context(format!("{name} is not valid")));
        }
        Err(failure @ Failure::Memory) => {
            if out.is_json {
                out.json(&json!({"valid": null, "reason": failure.to_string(), "stopped": "memory"}))?;
            }
            notice(format_args!("whether {name} is valid is unknown: {failure}; give a larger --memory"));
            return Ok(Exit::Exhausted);
        }
        Err(failure) => return Err(Error::new(failure).context(name)),
    }
    Ok(Exit::Answered)
}
