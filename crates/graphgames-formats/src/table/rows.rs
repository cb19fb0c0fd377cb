//! Splitting text into rows of cells: at a mark with csv-core, or at blanks.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::{Fault, Separator};
use graphgames_core::text::quoted;

const MAX_COLUMNS: usize = 1_000_000;

/// Removes blanks, and the invisible characters that pasting and joining files leave behind.
#[inline]
pub(crate) fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')),
    }
}

#[derive(Clone, Default)]
pub struct Row<'a> {
    pub line: usize,
    /// Trimmed, and without the empty cells at the end.
    pub cells: Vec<Cow<'a, str>>,
    /// The number of cells, with those empty ones.
    pub(super) width: usize,
    /// As written.
    pub(super) text: &'a str,
    /// Whether a blank row stands above it.
    pub(super) set_off: bool,
}

impl Row<'_> {
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn has(&self, columns: [usize; 2]) -> bool {
        columns.iter().all(|&column| !self.cell(column).is_empty())
    }

    /// Its first and last lines.
    pub fn lines(&self) -> [usize; 2] {
        [self.line, self.line + self.text.trim_end().matches('\n').count()]
    }

    pub fn shown(&self) -> String {
        quoted(&self.text.trim().replace('\t', " "))
    }
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: Separator,
    /// Whether a row such as `#1,#2` holds names, as in a spreadsheet. `# text` is always a comment.
    pub(crate) hash_names: bool,
}

pub struct Rows<'a> {
    pub(super) rest: &'a str,
    /// The line on which `rest` starts.
    pub(super) line: usize,
    dialect: Dialect,
    csv: Reader,
    unquoted: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(text: &'a str, dialect: Dialect) -> Self {
        let csv = ReaderBuilder::new().delimiter(dialect.separator.byte()).terminator(Terminator::Any(b'\n')).build();
        Self { rest: text, line: 1, dialect, csv, unquoted: vec![0; 256] }
    }

    /// Fills `row` with the next row that is neither blank nor a comment, and says whether there was one.
    pub fn next(&mut self, row: &mut Row<'a>) -> Result<bool, Fault> {
        row.set_off = false;
        while !self.rest.is_empty() {
            let (start, comment) = (self.rest, self.at_comment());
            row.line = self.line;
            row.cells.clear();
            while !comment && self.cell(&mut row.cells)? {
                if row.cells.len() > MAX_COLUMNS {
                    return Err(Fault::at(self.line, "the row is too long: the limit is a million columns"));
                }
            }
            self.rest = self.rest.bytes().position(|byte| byte == b'\n').map_or("", |end| &self.rest[end + 1..]);
            self.line += 1;
            (row.text, row.width) = (&start[..start.len() - self.rest.len()], row.cells.len());
            while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !row.cells.is_empty() {
                return Ok(true);
            }
            row.set_off |= !comment;
        }
        Ok(false)
    }

    #[inline]
    fn at_comment(&self) -> bool {
        if self.line > 1 && self.rest.as_bytes()[0].is_ascii_alphanumeric() {
            return false;
        }
        let line = self.rest.trim_start_matches([' ', '\u{feff}']).split('\n').next().unwrap_or_default();
        let has_cells = line.bytes().skip(1).any(|byte| byte == self.dialect.separator.byte());
        match line.as_bytes() {
            [b'#' | b'%', b' ', ..] | [b'/', b'/', b' ', ..] => true,
            [b'#', ..] | [b'%', b'%' | b'\t', ..] => !(self.dialect.hash_names && has_cells),
            [b'%', ..] | [b'/', b'/', ..] => !has_cells && !line.contains('\t'),
            // Excel's note of the separator.
            _ => self.line == 1 && line.trim_start_matches('"').starts_with("sep="),
        }
    }

    /// Reads one cell, and says whether the row goes on.
    #[inline]
    fn cell(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<bool, Fault> {
        let separator = self.dialect.separator.byte();
        let blanks = separator == b' ';
        let is_padding = |&byte: &u8| byte == b' ' || (byte == b'\t' && separator != b'\t');
        let ends_cell = |byte: u8| byte == separator || byte == b'\n' || (blanks && byte == b'\t');
        self.rest = &self.rest[self.rest.bytes().take_while(is_padding).count()..];
        let whole = match self.rest.as_bytes() {
            [] | [b'\n', ..] if blanks => return Ok(false),
            [b'#', next, ..] if blanks && (*next == b' ' || cells.len() != 1) => return Ok(false),
            [b'"', ..] => return self.quoted(cells, ends_cell),
            [b'(' | b'{', ..] => python_value(self.rest, cells.len()),
            _ => 0,
        };
        let end = self.rest.bytes().skip(whole).position(ends_cell).map_or(self.rest.len(), |end| whole + end);
        let (mut cell, rest) = self.rest.split_at(end);
        let goes_on = !rest.is_empty() && !rest.starts_with('\n');
        if blanks
            && cell.ends_with([';', ','])
            && rest.trim_start_matches([' ', '\t']).bytes().next().is_none_or(|b| b == b'\n')
        {
            cell = &cell[..end - 1];
        }
        cells.push(trim(cell).into());
        self.rest = &rest[usize::from(goes_on)..];
        Ok(goes_on)
    }

    /// A cell in quotation marks. csv-core accepts one that is never closed, which would hide a cut-off file.
    fn quoted(&mut self, cells: &mut Vec<Cow<'a, str>>, ends_cell: impl Fn(u8) -> bool) -> Result<bool, Fault> {
        // Most have nothing to undo, and are borrowed as they stand.
        let length =
            self.rest.bytes().skip(1).position(|byte| byte == b'"' || byte == b'\n').unwrap_or(self.rest.len());
        if let Some(&[b'"', next]) = self.rest.as_bytes().get(1 + length..3 + length)
            && (next == b'\n' || next == self.dialect.separator.byte())
        {
            cells.push(trim(&self.rest[1..1 + length]).into());
            self.rest = &self.rest[2 + length + usize::from(next != b'\n')..];
            return Ok(next != b'\n');
        }
        let (mut read, mut written, mut outcome) = (0, 0, ReadFieldResult::InputEmpty);
        self.csv.reset();
        while !matches!(outcome, ReadFieldResult::Field { .. } | ReadFieldResult::End) {
            if outcome == ReadFieldResult::OutputFull {
                self.unquoted.try_reserve(written)?;
                self.unquoted.resize(2 * written, 0);
            }
            let step = self.csv.read_field(&self.rest.as_bytes()[read..], &mut self.unquoted[written..]);
            (outcome, read, written) = (step.0, read + step.1, written + step.2);
        }
        let raw = &self.rest[..read];
        let body = raw.trim_end_matches(|c: char| c.is_ascii() && (ends_cell(c as u8) || c.is_whitespace()));
        if !body.ends_with('"') || body.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
            return Err(Fault::at(self.line, "a quoted name is not closed, or text follows its closing mark"));
        }
        let inside = &body[1..body.len() - 1];
        let unquoted = || trim(&String::from_utf8_lossy(&self.unquoted[..written])).to_owned();
        cells.push(if inside.contains('"') { unquoted().into() } else { trim(inside).into() });
        let goes_on = outcome == ReadFieldResult::Field { record_end: false };
        self.line += inside.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = &self.rest[if goes_on { read } else { body.len() }..];
        Ok(goes_on)
    }
}

/// The length of what NetworkX writes unquoted with separators inside: a tuple for a name, or a dict after the ends.
fn python_value(text: &str, column: usize) -> usize {
    if text.starts_with('{') {
        let line = if column == 2 { text.split('\n').next().unwrap_or_default().trim_end() } else { "" };
        return if line.ends_with('}') { line.len() } else { 0 };
    }
    let mut depth = 0;
    let close = text.bytes().take(200).take_while(|&byte| byte != b'\n').position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    close.filter(|&close| text[..close].contains(',')).unwrap_or(0)
}
