//! Reading and writing graph files. A file is read rightly, or refused whole with its name, line and cause.

mod adjlist;
mod counted;
mod dashed;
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
pub mod graph6;
mod graphml;
mod json;
mod line_set;
mod listg;
mod literal;
mod maps;
mod matrix_market;
mod metis;
mod mirrored;
mod options;
mod pairs;
mod pajek;
mod points;
mod python;
mod remedy;
mod sets;
mod sink;
mod sndlib;
mod spellings;
mod survey;
pub mod table;
mod unpack;
#[cfg(feature = "xlsx")]
mod workbook;
mod write;
mod xml;

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

pub use decode::Encoding;
pub use decode::decode;
use encoding_rs_io::DecodeReaderBytesBuilder;
pub use error::{Excess, Fault, ReadError, UnknownFormat};
pub use format::Format;
pub use line_set::Lines;
pub use mirrored::Mirrored;
pub use options::{Coordinates, Limits, ReadOptions, Separator, Spellings};
pub use points::may_be_degrees;
pub use remedy::{Choice, Notice, Remedy, Setting, Wording};
use sink::Sink;
pub use survey::{Survey, survey};
use table::Table;
use unpack::Content;
pub use write::csv_field;
pub use write::{WriteError, write};

use graphgames_core::Graph;
use graphgames_core::text::counted;

/// A graph, and how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The graph.
    pub graph: Graph,
    /// The format of its file, or `None` for a built-in board.
    pub format: Option<Format>,
    /// Choices made while reading that the user should hear of.
    pub notices: Vec<Notice>,
    /// The first few of the file's attributes and columns that a graph does not keep, such as weights.
    pub ignored: Vec<String>,
    /// For a table, the columns that held the ends: each by its header in quotes, or by its number.
    pub columns: Option<[String; 2]>,
}

impl Loaded {
    /// What was read, as in `5 vertices and 7 edges, from the columns "From" and "To"`.
    pub fn summary(&self) -> String {
        let sets = self.graph.vertices().filter(|&vertex| self.graph.is_set(vertex));
        if let sets @ 1.. = if matches!(self.format, Some(Format::Sets | Format::Xlsx)) { sets.count() } else { 0 } {
            return format!("{} of {}", counted(sets, "set"), counted(self.graph.vertex_count() - sets, "element"));
        }
        let (vertices, edges) =
            (counted(self.graph.vertex_count(), "vertex"), counted(self.graph.edge_count(), "edge"));
        let columns = self.columns.as_ref().map(|[a, b]| format!(", from the columns {a} and {b}"));
        format!("{vertices} and {edges}{}", columns.unwrap_or_default())
    }
}

/// Reads the graph in a file.
pub fn read_file(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let name = path.as_ref().to_string_lossy();
    let loaded = File::open(&path).map_err(Fault::whole).and_then(|file| {
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        load(Box::new(file), size, &name, options)
    });
    loaded.map_err(|fault| fault.in_file(&name))
}

/// Reads a graph from a stream such as standard input, and stops at the limit on bytes.
pub fn read_stream(stream: impl Read, name: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    load(Box::new(stream), 0, name, options).map_err(|fault| fault.in_file(name))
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
    load(Box::new(bytes), bytes.len() as u64, name, options).map_err(|fault| fault.in_file(name))
}

/// A file's text, with nothing on the lines that are not to be read.
struct Text<'a> {
    text: Cow<'a, str>,
    /// Whether it is a workbook's sheet, as CSV.
    is_sheet: bool,
    guessed: Option<Encoding>,
}

impl<'a> Text<'a> {
    fn of(bytes: &'a [u8], options: &ReadOptions, notices: &mut Vec<Notice>) -> Result<Self, Fault> {
        let is_sheet = bytes.starts_with(unpack::ZIP);
        let (mut text, guessed) = match is_sheet {
            false => decode(bytes, options.encoding)?,
            #[cfg(feature = "xlsx")]
            true => (workbook::sheet(bytes, options, notices)?.into(), None),
            #[cfg(not(feature = "xlsx"))]
            true => return Err("this build does not read workbooks; save the sheet as CSV".into()),
        };
        if let Some(guess) = guessed {
            let notice = Notice::new(format!("the file is not UTF-8, and was guessed to be {guess}"));
            let other = if guess.0 == encoding_rs::WINDOWS_1252 { "windows-1250" } else { "windows-1252" };
            notices.push(notice.or(Setting::Encoding.to(other), "is one way to mend names that look wrong"));
        }
        if text.trim_start().is_empty() {
            return Err(if is_sheet { "the sheet is empty" } else { "the file is empty" }.into());
        }
        if !options.unread().is_empty() {
            text = options.unread().blanked_in(&text)?.into();
        }
        if text.trim_start().is_empty() {
            Err("every line is left out".into())
        } else {
            Ok(Self { text, is_sheet, guessed })
        }
    }
}

/// Calls `read` with a table that is not a graph.
pub fn with_table<T>(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    read: impl FnOnce(Table, Vec<Notice>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let (limit, mut notices) = (options.limits.bytes, Vec::new());
    let bytes = Content::new(Box::new(bytes), limit)?.whole(0, limit)?;
    let Text { text, is_sheet, .. } = Text::of(&bytes, options, &mut notices)?;
    let named = Format::from_path(name).filter(|format| matches!(format, Format::Csv | Format::Tsv));
    read(Table::open(&text, if is_sheet { Some(Format::Xlsx) } else { named }, options)?, notices)
}

/// `size` is how many bytes to expect, or 0.
fn load<'a>(stream: Box<dyn Read + 'a>, size: u64, name: &str, options: &ReadOptions) -> Result<Loaded, Fault> {
    let (limit, extension) = (options.limits.bytes, format::extension_of(Path::new(name)));
    if size > limit {
        return Err(unpack::too_long(limit));
    }
    let mut content = Content::new(stream, limit)?;
    // XML may be many times the size of its graph, so a long file is never held whole.
    let named = detect::named(&extension, options);
    if let Some(rest) = content.rest.as_mut().filter(|_| options.unread().is_empty())
        && named.is_none_or(|format| matches!(format, Format::GraphMl | Format::Gexf | Format::Sndlib))
        && let start = &content.head[..content.head.iter().rposition(|&byte| byte == b'>').unwrap_or(0)]
        && xml::recognises(
            String::from_utf8_lossy(&start[..start.len().min(1024)]).trim_start_matches('\u{feff}').trim_start(),
        )
    {
        let (encoding, _) = decode::encoding_of(start, options.encoding.or_else(|| xml::declared(start)));
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding(Some(encoding.0).filter(|&named| named != encoding_rs::UTF_8))
            .utf8_passthru(true)
            .strip_bom(true);
        let mut sink = Sink::new(size as usize / 16, options);
        let format =
            xml::read(&mut BufReader::with_capacity(1 << 16, decoder.build(content.head.chain(&mut *rest))), &mut sink);
        return if rest.limit() == 0 { Err(unpack::too_long(limit)) } else { sink.finish(format?) };
    }
    let bytes = content.whole(size, limit)?;
    let mut sink = Sink::new(bytes.len(), options);
    let Text { text, is_sheet, guessed } = Text::of(&bytes, options, &mut sink.notices)?;
    let format = match options.format {
        Some(format @ (Format::AdjacencyList | Format::Counted | Format::Sif | Format::Sets)) if is_sheet => {
            fill(&text, Some(format), &mut sink).map(|_| Format::Xlsx)
        }
        _ if is_sheet => table::read(&text, Some(Format::Xlsx), &mut sink).map(|_| Format::Xlsx),
        _ => {
            let chosen = detect::choose(&text, &extension, options)?;
            fill(&text, chosen, &mut sink).map_err(|fault| detect::with_hint(fault, chosen, &text))
        }
    }?;
    guessed.map_or(Ok(()), |encoding| sink.check_mixed(&text, encoding))?;
    drop(text);
    drop(bytes);
    sink.finish(format)
}

/// Runs a reader, and says what the format proved to be. Without a format the text is a table.
fn fill(text: &str, format: Option<Format>, sink: &mut Sink) -> Result<Format, Fault> {
    let Some(named) = format else { return table::read(text, None, sink) };
    let reader: fn(&str, &mut Sink) -> _ = match named {
        Format::EdgeList | Format::Csv | Format::Tsv | Format::Matrix | Format::Xlsx => {
            return table::read(text, format, sink);
        }
        Format::Sets if sets::is_incidence_list(text) => return table::read(text, None, sink),
        Format::Sndlib if !text.trim_start().starts_with('<') => sndlib::read,
        Format::GraphMl | Format::Gexf | Format::Sndlib => return xml::read(&mut text.as_bytes(), sink),
        // nauty's tools write either of their formats under either extension.
        Format::Graph6 | Format::Sparse6 => return graph6::read(text, sink).map(|()| graph6::kind(text.trim_start())),
        Format::Pairs
            if dashed::reading(text.trim_start()) == dashed::Reading::Table && text.contains(literal::OPENERS) =>
        {
            pairs::read
        }
        Format::Pairs => dashed::read,
        Format::Dot => dot::read,
        Format::Gml => gml::read,
        Format::Json => json::read,
        Format::Python => python::read,
        Format::Edn => edn::read,
        Format::Dimacs => dimacs::read,
        Format::Pajek => pajek::read,
        Format::MatrixMarket => matrix_market::read,
        Format::Metis => metis::read,
        Format::AdjacencyList => adjlist::read,
        Format::Sif => adjlist::read_sif,
        Format::Sets => sets::read,
        Format::Counted => counted::read,
        Format::Listg => listg::read,
    };
    reader(text, sink).map(|()| named)
}
