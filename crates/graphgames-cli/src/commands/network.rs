//! `network`.

use std::time::Duration;

use anyhow::Result;
use graphgames::Graph;
use graphgames::budget::{Budget, Stop};
use graphgames::formats::csv_field;
use graphgames::network::{self, Network};
use graphgames::scene::Layout;
use serde_json::json;

use crate::budget::duration;
use crate::input::GraphArgs;
use crate::output::{Exit, Output, SHOWN};
use crate::picture::DrawArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    graph: GraphArgs,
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

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let input = args.graph.open()?;
    let graph = &input.graph;
    let network = match network::analyse(graph, &args.limit.budget()) {
        Ok(network) => network,
        Err(stop) => return unknown(stop, out),
    };
    args.draw.write(|| Ok(network.scene(&Layout::new(graph)?)))?;
    if args.pairs {
        list_pairs(graph, &network, out)?;
    } else if out.is_json {
        out.json_text(&network.to_json())?;
    } else {
        network.explain(SHOWN).iter().try_for_each(|line| out.line(line))?;
        input.report(out)?;
    }
    Ok(Exit::Answered)
}

fn list_pairs(graph: &Graph, network: &Network, out: &mut Output) -> Result<()> {
    let sites: Vec<_> = graph.vertices().map(|site| (site, csv_field(graph.name(site)))).collect();
    out.line("source,target,outcome")?;
    for (place, (a, source)) in sites.iter().enumerate() {
        for (b, target) in &sites[place + 1..] {
            out.line(format_args!("{source},{target},{}", network.outcome(*a, *b).name()))?;
        }
    }
    Ok(())
}
