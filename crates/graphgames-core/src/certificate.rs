//! What every certificate starts with: its format, its game and the whole graph, so that it stands alone.
//!
//! `docs/certificates.md` specifies the file. Only `graphgames-check` reads it.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{EdgeId, Graph};

const VERSION: u32 = 1;
const BLOCK: usize = 256;

#[derive(Serialize)]
struct Certificate<'a, Body> {
    format: &'static str,
    version: u32,
    made_by: &'a str,
    game: &'a str,
    graph: WholeGraph<'a>,
    #[serde(flatten)]
    body: Body,
}

pub struct WholeGraph<'a>(pub &'a Graph);

/// A list that is written as it is produced.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Serialize for WholeGraph<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let graph = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("vertices", &Streamed(graph.vertices().map(|vertex| graph.id(vertex))))?;
        if graph.vertices().any(|vertex| graph.label(vertex).is_some()) {
            map.serialize_entry("names", &Streamed(graph.vertices().map(|vertex| graph.name(vertex))))?;
        }
        // Looking up a block of ids before writing any lets their cache misses overlap.
        let ids = |edge: usize| graph.ends(EdgeId(edge as u32)).map(|end| graph.id(end));
        let block = |start| (start..graph.edge_count().min(start + BLOCK)).map(ids);
        let edges = (0..graph.edge_count()).step_by(BLOCK).flat_map(|start| block(start).collect::<Vec<_>>());
        map.serialize_entry("edges", &Streamed(edges))?;
        map.end()
    }
}

/// Writes a certificate whose other fields are those of `body`.
pub fn write(out: impl Write, made_by: &str, game: &str, graph: &Graph, body: impl Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    let format = "graphgames-certificate";
    serde_json::to_writer(
        &mut out,
        &Certificate { format, version: VERSION, made_by, game, body, graph: WholeGraph(graph) },
    )?;
    writeln!(out)?;
    out.flush()
}
