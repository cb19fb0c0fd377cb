//! Tables: edge lists, CSV, TSV, sheets and adjacency matrices.
//!
//! Only the options, the file's extension and a header choose how a table is read. `columns` and `outliers` hold the
//! suspicions, which can refuse a table but never change what is read from it.

mod columns;
mod edges;
mod header;
mod matrix;
mod numerals;
mod outliers;
mod rows;
mod separator;

pub(super) use header::pairs;
pub use header::{column, plain};
pub(super) use rows::{Dialect, trim};
pub use rows::{Row, Rows};

use super::mirrored::Listing;
use super::{Fault, Format, Mirrored, Notice, ReadOptions, Separator, Sink, counted};
use graphgames_core::text::quoted;

/// How many rows at the top of a file are looked at before it is read.
pub(super) const TOP_ROWS: usize = 200;
const TOP_CELLS: usize = 1_000_000;

/// First lines by which our writer says that every other row is an edge, as it is written.
pub(super) const AS_WRITTEN: [(&str, Separator); 3] = [
    ("# edge list, no header\n", Separator::Space),
    ("\"source\",target\n", Separator::Comma),
    ("\"source\"\ttarget\n", Separator::Tab),
];

/// What a workbook's cell holds if its formula has no stored value.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED!";

/// What the extension or the caller says that a table is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Unknown,
    /// CSV, TSV or a workbook's sheet.
    Sheet,
    /// An edge list.
    List,
}

pub struct Table<'a> {
    text: &'a str,
    pub dialect: Dialect,
    pub top: Vec<Row<'a>>,
    /// Whether `top` has all the rows.
    complete: bool,
    /// The header's index in `top`. Any rows above it are a title.
    pub header: Option<usize>,
    may_have_header: bool,
    /// The pairs of ends that the header names.
    pairs: Vec<header::Pair>,
    pub ends: [usize; 2],
    /// Whether the rows are like `a -> b`.
    has_arrows: bool,
}

/// A number as people write one, with a decimal point or comma.
fn number(cell: &str) -> Option<f64> {
    if !cell.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
        return None;
    }
    cell.parse().ok().or_else(|| cell.replacen(',', ".", 1).parse().ok())
}

#[inline]
pub fn is_number(cell: &str) -> bool {
    (!cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())) || number(cell).is_some()
}

/// A number, or the attributes that NetworkX writes after an edge.
#[inline]
fn is_weight(cell: &str) -> bool {
    is_number(cell) || cell.is_empty() || (cell.starts_with('{') && cell.ends_with('}'))
}

pub(super) fn is_arrow(cell: &str) -> bool {
    matches!(cell, "-" | "--" | "---" | "<->" | "<-->" | "↔" | "—" | "–" | "->" | "-->" | "=>" | "→")
}

/// Refuses what a spreadsheet shows for a formula that has no value.
pub fn check_cell(row: &Row, cell: &str) -> Result<(), Fault> {
    let cause: String = match cell {
        UNCALCULATED => "a formula here was never calculated; open the workbook in a spreadsheet, and save it".into(),
        "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!" | "#NULL!" if !row.text.contains("\"#") => {
            format!("{cell} is a spreadsheet's error")
        }
        _ => return Ok(()),
    };
    Err(Fault::at(row.line, cause))
}

impl<'a> Table<'a> {
    /// A fault ends the top rows. It is met again, and reported, when the table is read.
    fn split(text: &'a str, dialect: Dialect) -> Self {
        let (mut rows, mut row, mut top, mut cells) = (Rows::new(text, dialect), Row::default(), Vec::new(), 0);
        let mut outcome = Ok(true);
        while top.len() < TOP_ROWS && (cells < TOP_CELLS || top.len() < 3) && outcome == Ok(true) {
            outcome = rows.next(&mut row);
            top.extend((outcome == Ok(true)).then(|| row.clone()));
            cells += row.width;
        }
        // A sheet's table may start further right than the first column.
        let left = top.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min().unwrap_or(0);
        let (ends, complete) = ([left, left + 1], outcome == Ok(false));
        Self {
            text,
            dialect,
            top,
            complete,
            header: None,
            may_have_header: true,
            pairs: Vec::new(),
            ends,
            has_arrows: false,
        }
    }

    /// Finds the separator, the header and the ends. The table has at least one row.
    pub(crate) fn open(text: &'a str, format: Option<Format>, options: &ReadOptions) -> Result<Self, Fault> {
        let kind = match format {
            Some(Format::EdgeList) => Kind::List,
            Some(Format::Csv | Format::Tsv | Format::Xlsx) => Kind::Sheet,
            _ => Kind::Unknown,
        };
        let given = if format == Some(Format::Xlsx) { Some(Separator::Comma) } else { options.separator };
        let mut table = separator::split(text, kind, given)?;
        if table.top.is_empty() {
            table.rows()?.next(&mut Row::default())?;
            return Err("the file has no edges, only comments".into());
        }
        table.may_have_header = options.header.is_none();
        table.place_header(options)?;
        let is_bare = |head: &Row| {
            table.top.len() == 1
                || table.header > Some(0)
                || table.pairs[0].lettered
                || table.ends.iter().any(|&end| table.is_end(head.cell(end), table.ends, head))
        };
        // An edge list has no header as a rule, so there a row is one only if it can hardly be an edge.
        if kind == Kind::List
            && options.header.is_none()
            && options.columns.is_none()
            && table.head().is_some_and(|head| head.cells.len() == 2 && is_bare(head))
        {
            (table.header, table.ends, table.pairs) = (None, [0, 1], Vec::new());
        }
        let is_arc = |row: &Row| row.cells.len() > 2 && is_arrow(row.cell(1));
        if table.has_blanks() && table.header.is_none() && options.columns.is_none() && table.top.iter().all(is_arc) {
            (table.has_arrows, table.ends) = (true, [0, 2]);
        }
        Ok(table)
    }

    pub(crate) fn has_blanks(&self) -> bool {
        self.dialect.separator == Separator::Space
    }

    pub fn head(&self) -> Option<&Row<'a>> {
        self.header.map(|place| &self.top[place])
    }

    /// Whether the header names a pair of ends.
    pub(crate) fn names_its_ends(&self) -> bool {
        !self.pairs.is_empty()
    }

    /// The index of the first row below the header, and below the rule that Markdown draws there.
    fn start(&self) -> usize {
        let is_rule = |row: &Row| {
            row.text.contains("--") && row.text.chars().all(|c| c.is_whitespace() || "-:=+|,;\"".contains(c))
        };
        self.header.map_or(0, |place| place + 1 + usize::from(self.top.get(place + 1).is_some_and(is_rule)))
    }

    /// The top rows below the header.
    pub fn body(&self) -> &[Row<'a>] {
        &self.top[self.start()..]
    }

    /// All the rows below the header.
    pub fn rows(&self) -> Result<Rows<'a>, Fault> {
        self.rows_after(self.start())
    }

    fn rows_after(&self, count: usize) -> Result<Rows<'a>, Fault> {
        let mut rows = Rows::new(self.text, self.dialect);
        (0..count).try_for_each(|_| rows.next(&mut Row::default()).map(drop))?;
        Ok(rows)
    }

    /// What a message calls a column: its header in quotes, or its number.
    pub fn column_name(&self, column: usize) -> String {
        let name = self.head().map(|head| head.cell(column)).filter(|name| !name.is_empty());
        name.map_or_else(|| (column + 1).to_string(), quoted)
    }

    pub fn titles(&self) -> impl Iterator<Item = Notice> {
        self.top[..self.header.unwrap_or(0)]
            .iter()
            .map(|row| Notice::new(format!("line {} was skipped as a title", row.line)))
    }
}

/// Reads a table, and says what its format proved to be.
pub(super) fn read(text: &str, format: Option<Format>, sink: &mut Sink) -> Result<Format, Fault> {
    let mut options = sink.options.clone();
    let marked = AS_WRITTEN.iter().find(|(mark, _)| text.starts_with(mark));
    if let Some(&(_, separator)) = marked {
        options.separator.get_or_insert(separator);
        options.header.get_or_insert(separator != Separator::Space);
        options.columns.get_or_insert_with(|| ["1", "2"].map(String::from));
    }
    let is_matrix = format == Some(Format::Matrix) || options.format == Some(Format::Matrix);
    options.header = options.header.or(is_matrix.then_some(false));
    let table = Table::open(text, format, &options)?;
    let as_written = marked.is_some() || format == Some(Format::EdgeList);
    let is_open = options.columns.is_none() && !as_written && !table.has_arrows;
    let may_be_other = is_open && !table.names_its_ends() && options.format.is_none_or(|named| named == Format::Xlsx);
    let matrix =
        if is_matrix { Some(table.matrix_shape()) } else { may_be_other.then(|| table.labelled_matrix()).flatten() };
    if let Some(shape) = matrix {
        return table.read_matrix(shape, sink).map(|()| Format::Matrix);
    }
    if may_be_other {
        table.check_square()?;
    }
    if !as_written && options.header.is_none() && table.header.is_none() {
        counted::check(&table, text)?;
    }
    match table.head() {
        Some(head) if options.columns.is_none() => table.check_header(head)?,
        None if is_open => table.check_numbers()?,
        _ => {}
    }
    if is_open {
        table.check_lists()?;
    }
    table.read_edges(&options, as_written, sink)?;
    sink.notices.extend(table.titles());
    sink.columns = Some(table.ends.map(|end| table.column_name(end)));
    sink.listing = match marked {
        Some(_) if options.mirrored == Mirrored::Auto => Listing::Declared,
        _ if as_written => Listing::Edges,
        _ => Listing::Lines,
    };
    let is_list = matches!(table.dialect.separator, Separator::Space | Separator::Tab);
    Ok(format.unwrap_or(if is_list { Format::EdgeList } else { Format::Csv }))
}
