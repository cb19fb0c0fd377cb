//! `info`.

use anyhow::Result;
use graphgames_core::text::{counted, listed};
use serde::Serialize;

use crate::input::GraphArgs;
use crate::output::{Exit, Output, SHOWN};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    graph: GraphArgs,
}

#[derive(Serialize)]
struct Info {
    vertices: usize,
    edges: usize,
    loops: usize,
    components: usize,
    format: &'static str,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let input = args.graph.open()?;
    let graph = &input.graph;
    let info = Info {
        vertices: graph.vertex_count(),
        edges: graph.edge_count(),
        loops: graph.loop_count(),
        components: graph.component_count(),
        format: input.format.map_or("board", |format| format.name()),
    };
    if out.is_json {
        out.json(&info)?;
        return Ok(Exit::Answered);
    }
    out.line(format_args!(
        "{} ({}) has {}, {}, {} and {}.",
        input.name,
        info.format,
        counted(info.vertices, "vertex"),
        counted(info.edges, "edge"),
        counted(info.loops, "loop"),
        counted(info.components, "component"),
    ))?;
    input.columns.iter().try_for_each(|[a, b]| out.line(format_args!("The ends are from the columns {a} and {b}.")))?;
    out.line(format_args!("Vertices: {}", listed(graph.vertices().map(|vertex| graph.name(vertex)), SHOWN)))?;
    Ok(Exit::Answered)
}
