//! `verify`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail};
use graphgames::Graph;
use graphgames_check::{Claim, Failure, Rejection};
use graphgames_core::text::quoted;
use graphgames_workbench::sequence::{Family, is_about};
use graphgames_workbench::service::Plan;
use serde::Serialize;
use serde_json::json;

use crate::budget::{for_work, size};
use crate::input::{Input, ReadArgs, name_of};
use crate::output::{Exit, Output, notice};
use crate::status::{Status, megabytes};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The certificate, as JSON or .ggproof, or - for standard input
    file: PathBuf,
    /// Also check that the certificate is about this graph, or the proof of a period about this family
    #[arg(long)]
    graph: Option<PathBuf>,
    /// The most memory to use for a .ggproof, such as 512M [default: 4G, or what fits within a container's limit]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<usize>,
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
    graph.map_or(Ok(()), |graph| compare(&claim, graph))?;
    Ok(claim)
}

fn compare(claim: &Claim, graph: &Graph) -> Result<(), Rejection> {
    let vertices = graph.vertices().map(|vertex| (graph.id(vertex), graph.name(vertex)));
    claim.check_graph(vertices, graph.edges().map(|edge| graph.ends(edge).map(|end| graph.id(end))))
}

/// What the certificate's graph was compared with. A file or a share code may be named like a board that it is not.
fn compared_with(input: &Input, claim: &Claim) -> String {
    let graph = match (&input.shared, input.format) {
        (Some(_), _) => "that of the share code".into(),
        (_, Some(_)) if !input.name.contains('.') || input.name.contains(':') => {
            format!("that of the file {}", quoted(&input.name))
        }
        _ => input.name.clone(),
    };
    let fields = json!(claim);
    let is_played = ["removed", "secured", "deleted"]
        .iter()
        .any(|field| fields[field].as_array().is_some_and(|list| !list.is_empty()));
    if is_played {
        format!("Its graph is {graph}, but the claim is only about the position above.")
    } else {
        format!("Its graph is {graph}.")
    }
}

/// Whether a name has a parameter in it. Braces are also letters of graph6.
fn is_family(name: &Path) -> bool {
    let text = name.to_string_lossy();
    !name.exists()
        && Family::new(&text, &["1".into()], &Plan::default()).is_ok()
        && graphgames::boards::build(&text).is_err()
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
    let input =
        args.graph.as_ref().filter(|_| family.is_none()).map(|graph| args.read.open(graph, None)).transpose()?;
    let status = Status::new(true);
    let report = move |done: u64| {
        let share = || (100 * done).checked_div(length).map(|share| format!(", {share}% of the proof"));
        status.show(|| format!("{} checked{}", megabytes(done), share().unwrap_or_default()));
        true
    };
    let checked = check(file, None, for_work(args.memory, 4 << 30), report);
    let about = |claim: Claim| match &input {
        // Under `--names id`, a certificate may have either kind of name.
        Some(input) => compare(&claim, &input.labelled).or_else(|_| compare(&claim, &input.graph)).map(|()| claim),
        None => Ok(claim),
    };
    if let (Ok(claim), Some(family)) = (&checked, &family) {
        let fields = json!(claim);
        if !is_about(&fields, family) {
            let reason = match fields["family"].as_str() {
                Some(own) => format!("it is about another family or another spelling, which it calls {}", quoted(own)),
                None => "it is about one graph, not a family".into(),
            };
            if out.is_json {
                out.json(&json!({"valid": false, "holds": true, "claim": claim.to_string(), "reason": reason}))?;
            }
            bail!("the proof in {name} holds, but {reason}");
        }
    }
    match checked.and_then(|claim| Ok(about(claim)?)) {
        Ok(claim) if out.is_json => out.json(&Valid { valid: true, claim: claim.to_string(), fields: claim })?,
        Ok(claim) => {
            out.line(format_args!("Valid. {claim}"))?;
            input.iter().try_for_each(|input| out.line(compared_with(input, &claim)))?;
            family
                .iter()
                .try_for_each(|family| out.line(format_args!("Its family is {family}, up to isomorphism.")))?;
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
