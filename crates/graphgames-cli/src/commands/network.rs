//! `network`.

use std::time::Duration;

use anyhow::{Context, Result};
use graphgames::budget::{Budget, Stop};
use graphgames::formats::csv_field;
use graphgames::network::{Network, Scenario};
use graphgames::scene::Layout;
use graphgames::{Graph, VertexId};
use graphgames_core::text::quoted;
use graphgames_workbench::service::reinforce::ReinforceError;
use graphgames_workbench::service::survey::Survey;
use serde_json::json;

use crate::budget::duration;
use crate::input::{GraphArgs, Input};
use crate::output::{Exit, Output, SHOWN};
use crate::picture::DrawArgs;
use crate::terminals::Terminals;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    graph: GraphArgs,
    #[command(flatten)]
    terminals: Terminals,
    /// What if this site is lost, with its links. Give it again for each
    #[arg(long, value_name = "SITE", allow_negative_numbers = true)]
    without_site: Vec<String>,
    /// What if this link is lost: its number, or its two sites as A,B
    #[arg(long, value_name = "LINK")]
    without_link: Vec<String>,
    /// What if this link is built
    #[arg(long, value_name = "A,B")]
    with_link: Vec<String>,
    /// List every pair of sites with its outcome, as CSV
    #[arg(long, conflicts_with = "json")]
    pairs: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(clap::Args)]
pub(super) struct TimeLimit {
    /// Give up after this long, such as 90s or 10m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) timeout: Option<Duration>,
}

impl TimeLimit {
    pub(super) fn budget(&self) -> Budget {
        self.timeout.into_iter().fold(Budget::default(), Budget::with_time)
    }
}

/// Reports a budget that ran out before there was any answer.
pub(super) fn unknown(stop: Stop, out: &mut Output) -> Result<Exit> {
    if out.is_json {
        out.json(&json!({ "outcome": "unknown", "stopped": stop }))?;
    } else {
        out.line(format_args!("Unknown: {stop}."))?;
    }
    Ok(Exit::Exhausted)
}

/// Names may hold commas themselves, so every place to split is tried.
fn two_sites(input: &Input, text: &str, flag: &str) -> Result<[VertexId; 2]> {
    let mut tried = text
        .match_indices(',')
        .map(|(place, _)| Ok([input.vertex(text[..place].trim())?, input.vertex(text[place + 1..].trim())?]));
    let first =
        tried.next().with_context(|| format!("{flag}: {} is not two sites with a comma between them", quoted(text)))?;
    tried.fold(first, Result::or)
}

fn scenario(args: &Args, input: &Input) -> Result<Scenario> {
    let mut scenario = Scenario { without_sites: input.vertices(&args.without_site)?, ..Scenario::default() };
    for text in &args.without_link {
        // Each mention of two sites takes the next of their parallel links.
        let by_sites = || {
            let [a, b] = two_sites(input, text, "--without-link")?;
            let found =
                input.graph.neighbours(a).find(|(end, link)| *end == b && !scenario.without_links.contains(link));
            found
                .map(|(_, link)| link)
                .with_context(|| format!("--without-link: no link is left between {}", quoted(text)))
        };
        scenario.without_links.push(text.parse().or_else(|_| by_sites())?);
    }
    scenario.with_links =
        args.with_link.iter().map(|text| two_sites(input, text, "--with-link")).collect::<Result<_>>()?;
    Ok(scenario)
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let input = args.graph.open()?;
    let (graph, scenario) = (&input.graph, scenario(args, &input)?);
    let survey = match Survey::new(graph, args.terminals.on(&input)?, &scenario, &args.limit.budget()) {
        Err(ReinforceError::Stopped(stop)) => return unknown(stop, out),
        survey => survey?,
    };
    args.draw.write(out, || Ok(survey.scene(&Layout::new(graph)?)))?;
    if args.pairs {
        list_pairs(graph, &survey.network, &scenario.without_sites, out)?;
    } else if out.is_json {
        out.json_text(&survey.to_json())?;
    } else {
        survey.explain(SHOWN).iter().try_for_each(|line| out.line(line))?;
        if survey.core.is_some_and(|core| core.len() == 2) {
            out.line("For the game in which sites are lost and hardened, give the same graph and terminals to `graphgames solve vertex-shannon`.")?;
        }
        input.report(out)?;
    }
    Ok(Exit::Answered)
}

fn list_pairs(graph: &Graph, network: &Network, lost: &[VertexId], out: &mut Output) -> Result<()> {
    let sites: Vec<_> =
        graph.vertices().filter(|site| !lost.contains(site)).map(|site| (site, csv_field(graph.name(site)))).collect();
    out.line("source,target,outcome")?;
    for (place, (a, source)) in sites.iter().enumerate() {
        for (b, target) in &sites[place + 1..] {
            out.line(format_args!("{source},{target},{}", network.outcome(*a, *b).name()))?;
        }
    }
    Ok(())
}
