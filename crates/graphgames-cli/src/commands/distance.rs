//! `shell`, `kernel` and `layers`.

use anyhow::Result;
use clap::Args;
use graphgames::scene::{Layout, Scene};
use graphgames::{Graph, VertexId, distance};
use graphgames_core::text::counted;
use serde_json::json;

use crate::input::{GraphArgs, Input};
use crate::output::{Exit, Output, names, vertex_list};
use crate::picture::DrawArgs;

/// Here the list is the answer, so plain output shows more of it than elsewhere.
const SHOWN: usize = 100;

#[derive(Args)]
pub(crate) struct CentreArgs {
    #[command(flatten)]
    graph: GraphArgs,
    /// The centre, by id or label
    #[arg(allow_negative_numbers = true)]
    vertex: String,
    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Args)]
pub(crate) struct RadiusArgs {
    #[command(flatten)]
    centre: CentreArgs,
    /// The distance, in edges
    #[arg(value_name = "N", allow_negative_numbers = true)]
    radius: usize,
}

impl CentreArgs {
    /// Opens the graph, and draws the picture if that was asked for.
    fn open(&self, out: &Output, scene: impl FnOnce(&Layout, VertexId) -> Scene) -> Result<(Input, VertexId)> {
        let input = self.graph.open()?;
        let centre = input.vertex(&self.vertex)?;
        self.draw.write(out, || Ok(scene(&Layout::new(&input.graph)?, centre)))?;
        Ok((input, centre))
    }
}

pub(super) fn shell(args: &RadiusArgs, out: &mut Output) -> Result<Exit> {
    around(args, "shell", Scene::shell, distance::shell, out)
}

pub(super) fn kernel(args: &RadiusArgs, out: &mut Output) -> Result<Exit> {
    around(args, "kernel", Scene::kernel, distance::kernel, out)
}

type Draw = fn(&Layout, VertexId, usize) -> Scene;
type Search = fn(&Graph, VertexId, usize) -> Vec<VertexId>;

fn around(args: &RadiusArgs, noun: &str, draw: Draw, search: Search, out: &mut Output) -> Result<Exit> {
    let (Input { graph, .. }, centre) = args.centre.open(out, |layout, centre| draw(layout, centre, args.radius))?;
    let vertices = search(&graph, centre, args.radius);
    let subject = format!("The {}-{noun} of {}", args.radius, graph.name(centre));
    if out.is_json {
        out.json(&json!({ "vertices": names(&graph, &vertices) }))?;
    } else if vertices.is_empty() {
        out.line(format_args!("{subject} is empty."))?;
    } else {
        let (count, list) = (counted(vertices.len(), "vertex"), vertex_list(&graph, &vertices, SHOWN));
        out.line(format_args!("{subject} has {count}: {list}"))?;
    }
    Ok(Exit::Answered)
}

pub(super) fn layers(args: &CentreArgs, out: &mut Output) -> Result<Exit> {
    let (Input { graph, .. }, centre) = args.open(out, Scene::layers)?;
    let layers = distance::layers(&graph, centre);
    if out.is_json {
        out.json(&json!({ "layers": layers.shells().map(|shell| names(&graph, shell)).collect::<Vec<_>>() }))?;
        return Ok(Exit::Answered);
    }
    let (count, reached) = (layers.shells().len(), layers.kernel(usize::MAX).len());
    out.line(format_args!(
        "{} has {}, which hold {} of {}.",
        graph.name(centre),
        counted(count, "shell"),
        graphgames_core::text::grouped(reached),
        counted(graph.vertex_count(), "vertex"),
    ))?;
    for (radius, shell) in layers.shells().enumerate().take(SHOWN) {
        out.line(format_args!("{radius:>3} ({}): {}", shell.len(), vertex_list(&graph, shell, SHOWN)))?;
    }
    if count > SHOWN {
        out.line(format_args!("{} follow; --json lists them all.", counted(count - SHOWN, "more shell")))?;
    }
    Ok(Exit::Answered)
}
