//! Reading and writing graph files. A file is read rightly, or refused whole with its name, line and cause.

mod adjlist;
mod decode;
mod detect;
mod dimacs;
mod dot;
mod edn;
mod error;
mod foreign;
mod format;
mod gexf;
mod gml;
pub(crate) mod graph6;
mod graphml;
mod json;
mod maps;
mod matrix_market;
mod metis;
mod mirrored;
mod options;
mod pairs;
mod pajek;
mod points;
mod sink;
mod sndlib;
pub(crate) mod table;
mod unpack;
#[cfg(feature = "xlsx")]
mod workbook;
mod write;
mod xml;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use decode::decode;
pub(crate) use error::Fault;
pub use error::{ReadError, UnknownFormat};
pub use format::Format;
pub use mirrored::Mirrored;
pub use options::{Coordinates, Limits, ReadOptions, Separator};
#[doc(hidden)]
pub use points::may_be_degrees;
use sink::Sink;
#[doc(hidden)]
pub use write::csv_field;
pub use write::{WriteError, write};

use crate::Graph;

/// A graph, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The graph.
    pub graph: Graph,
    /// The format of its file, or `None` for a built-in board.
    pub format: Option<Format>,
    /// Choices made while reading that the user should hear of.
    pub notices: Vec<String>,
    /// The first few of the file's attributes and columns that a graph does not keep, such as weights.
    pub ignored: Vec<String>,
}

/// Reads the graph in a file.
pub fn read_file(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let name = path.as_ref().to_string_lossy();
    let slurp = || {
        let file = File::open(&path).map_err(Fault::whole)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        unpack::slurp(file, size, options.limits.bytes)
    };
    read(&slurp().map_err(|fault| fault.in_file(&name))?, &name, options)
}

/// Reads a graph from a stream such as standard input, and stops at the limit on bytes.
pub fn read_stream(stream: impl Read, name: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(&unpack::slurp(stream, 0, options.limits.bytes).map_err(|fault| fault.in_file(name))?, name, options)
}

/// Reads a graph from memory. `name` appears in errors, and its extension suggests the format.
///
/// ```
/// use graphgames::formats::{ReadOptions, read};
///
/// let options = ReadOptions::default();
/// assert_eq!(read(b"s a\na t\n", "net.txt", &options).unwrap().graph.edge_count(), 2);
/// assert_eq!(read(b"s a\na", "net.txt", &options).unwrap_err().line(), Some(2));
/// ```
pub fn read(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    parse(bytes, name, options).map_err(|fault| fault.in_file(name))
}

/// The text of unpacked bytes, and whether it is a workbook's sheet, as CSV.
fn text_of<'a>(
    bytes: &'a [u8],
    options: &ReadOptions,
    advice: &str,
    notices: &mut Vec<String>,
) -> Result<(Cow<'a, str>, bool), Fault> {
    if !bytes.starts_with(unpack::ZIP) {
        return Ok((decode(bytes, notices)?, false));
    }
    #[cfg(feature = "xlsx")]
    return Ok((workbook::sheet(bytes, options, advice, notices)?.into(), true));
    #[cfg(not(feature = "xlsx"))]
    {
        let _ = (options, advice);
        Err(Fault::whole("this build does not read workbooks; save the sheet as CSV"))
    }
}

/// Calls `read` with the text of a table that is not a graph, and the separator if the file fixes it.
pub(crate) fn with_table<T>(
    bytes: &[u8],
    notices: &mut Vec<String>,
    read: impl FnOnce(&str, Option<Separator>, &mut Vec<String>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let options = ReadOptions::default();
    let bytes = unpack::unpack(bytes, options.limits.bytes)?;
    let (text, workbook) = text_of(&bytes, &options, "save the one that is meant as CSV", notices)?;
    read(&text, workbook.then_some(Separator::Comma), notices)
}

fn parse(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Loaded, Fault> {
    let bytes = unpack::unpack(bytes, options.limits.bytes)?;
    let mut sink = Sink::new(bytes.len(), options);
    let (text, workbook) = text_of(&bytes, options, "choose one with --sheet NAME", &mut sink.notices)?;
    if text.trim_start().is_empty() {
        return Err(Fault::whole(if workbook { "the sheet is empty" } else { "the file is empty" }));
    }
    let body = text.splitn(options.skip_lines.saturating_add(1), '\n').nth(options.skip_lines).unwrap_or_default();
    if body.trim_start().is_empty() {
        return Err(Fault::whole("nothing is left after the lines that --skip-lines skips"));
    }
    sink.lines_above = options.skip_lines;
    let extension = format::extension_of(Path::new(name));
    let format = match options.format {
        Some(Format::AdjacencyList) if workbook => adjlist::read(body, &mut sink).map(|()| Format::Xlsx),
        _ if workbook => table::read(body, Some(Format::Xlsx), &extension, &mut sink).map(|_| Format::Xlsx),
        _ => {
            let chosen = detect::choose(body, &extension, options);
            fill(body, chosen, &extension, &mut sink).map_err(|fault| detect::with_hint(fault, chosen, body))
        }
    };
    let format = format.map_err(|fault| fault.below(options.skip_lines))?;
    drop(text);
    drop(bytes);
    sink.finish(format)
}

/// Runs a reader, and says what the format proved to be. Without a format the text is typed pairs or a table.
fn fill(text: &str, format: Option<Format>, extension: &str, sink: &mut Sink) -> Result<Format, Fault> {
    let (format, reader): (_, fn(&str, &mut Sink) -> _) = match format {
        None | Some(Format::EdgeList | Format::Csv | Format::Tsv) if detect::is_typed(text, sink.options) => {
            (Format::EdgeList, pairs::read)
        }
        None | Some(Format::EdgeList | Format::Csv | Format::Tsv | Format::Matrix | Format::Xlsx) => {
            return table::read(text, format, extension, sink);
        }
        Some(Format::Sndlib) if !text.trim_start().starts_with('<') => (Format::Sndlib, sndlib::read),
        Some(Format::GraphMl | Format::Gexf | Format::Sndlib) => return xml::read(text, sink),
        // nauty's tools write either of their formats under either extension.
        Some(Format::Graph6 | Format::Sparse6) => (graph6::kind(text.trim_start()), graph6::read),
        Some(format @ Format::Dot) => (format, dot::read),
        Some(format @ Format::Gml) => (format, gml::read),
        Some(format @ Format::Json) => (format, json::read),
        Some(format @ Format::Edn) => (format, edn::read),
        Some(format @ Format::Dimacs) => (format, dimacs::read),
        Some(format @ Format::Pajek) => (format, pajek::read),
        Some(format @ Format::MatrixMarket) => (format, matrix_market::read),
        Some(format @ Format::Metis) => (format, metis::read),
        Some(format @ Format::AdjacencyList) => (format, adjlist::read),
    };
    reader(text, sink).map(|()| format)
}
