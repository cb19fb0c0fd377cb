//! Writing graph files. Whatever the format cannot hold is named in a notice.

mod attributed;
mod graph6;
mod names;
mod table;

use std::io::{self, BufWriter, Write};

pub use table::csv_field;
pub(super) use table::needs_apostrophe;

use super::Format;
use graphgames_core::Graph;
use graphgames_core::text::{grouped, listed, quoted};

/// Why a graph could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is read but not written. Nothing was written.
    #[error("{} cannot be written; the formats that can are {}", .0, listed(Format::WRITABLE, usize::MAX))]
    Unwritable(Format),
    /// graph6 takes a bit for every pair of vertices, and there are too many. Nothing was written.
    #[error(
        "graph6 is limited to {} vertices, since it takes a bit for every pair; use sparse6",
        grouped(graph6::MOST)
    )]
    TooLarge,
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) => error,
            other => Self::other(other),
        }
    }
}

/// Writes a graph, and returns a notice for each kind of thing that the format could not hold.
///
/// ```
/// use graphgames::formats::{Format, write};
///
/// let graph = graphgames::Graph::from_edges([("0", "1"), ("0", "1")])?;
/// let mut text = Vec::new();
/// let lost = write(&graph, Format::Graph6, &mut text)?;
/// assert_eq!(text, b"A_\n");
/// assert!(lost[0].starts_with("graph6 cannot hold parallel edges"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(graph: &Graph, format: Format, mut out: impl Write) -> Result<Vec<String>, WriteError> {
    write_to(graph, format, &mut out)
}

fn write_to(graph: &Graph, format: Format, out: &mut dyn Write) -> Result<Vec<String>, WriteError> {
    let mut writer = Writer { graph, format, out: BufWriter::with_capacity(1 << 16, out), notices: Vec::new() };
    match format {
        Format::EdgeList | Format::Csv | Format::Tsv => writer.table()?,
        Format::Graph6 if graph.vertex_count() > graph6::MOST => return Err(WriteError::TooLarge),
        Format::Graph6 => writer.graph6()?,
        Format::Sparse6 => writer.sparse6()?,
        Format::Dot => writer.dot()?,
        Format::Gml => writer.gml()?,
        Format::GraphMl => writer.graphml()?,
        Format::Json => writer.json()?,
        _ => return Err(WriteError::Unwritable(format)),
    }
    writer.check_terminals();
    writer.out.flush()?;
    Ok(writer.notices)
}

struct Writer<'a> {
    graph: &'a Graph,
    format: Format,
    out: BufWriter<&'a mut dyn Write>,
    notices: Vec<String>,
}

impl Writer<'_> {
    fn cannot_hold(&mut self, what: &str, consequence: impl std::fmt::Display) {
        self.notices.push(format!("{} cannot hold {what}, so {consequence}", self.format));
    }

    fn drop_points(&mut self) {
        if self.graph.vertices().any(|vertex| self.graph.point(vertex).is_some()) {
            self.cannot_hold("coordinates", "they were left out");
        }
    }

    /// A format without attributes keeps terminals only by their names.
    fn check_terminals(&mut self) {
        let Some(names) = self.graph.terminals.map(|pair| pair.map(|end| self.graph.name(end))) else { return };
        let is_kept = match self.format {
            Format::EdgeList | Format::Csv | Format::Tsv => names == ["s", "t"],
            format => !matches!(format, Format::Graph6 | Format::Sparse6),
        };
        if !is_kept {
            let [s, t] = names.map(quoted);
            self.cannot_hold("terminals", format!("the file does not say that they are {s} and {t}"));
        }
    }

    fn has_labels(&self) -> bool {
        self.graph.vertices().any(|vertex| self.graph.name(vertex) != self.graph.id(vertex))
    }

    /// Each edge as `[larger end, smaller end]`, in edge order.
    fn pairs(&self) -> Vec<[u32; 2]> {
        self.graph.edges().map(|edge| self.graph.ends(edge)).map(|[a, b]| [a.0.max(b.0), a.0.min(b.0)]).collect()
    }

    fn has_parallel_edges(&self) -> bool {
        let mut pairs = self.pairs();
        pairs.sort_unstable();
        pairs.windows(2).any(|two| two[0] == two[1])
    }
}
