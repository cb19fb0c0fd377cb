//! Splitting text into rows of cells.
//!
//! The csv crate cannot do this. It splits `a, "b, c"` and `(0, 1),(1, 1)` inside a name, and takes a quotation mark
//! that is never closed for one long cell, which would hide a cut-off file.

use std::borrow::Cow;

use crate::formats::{Fault, Separator};

const MAX_COLUMNS: usize = 1_000_000;
pub(crate) const PUNCTUATION: [Separator; 4] = [Separator::Tab, Separator::Comma, Separator::Semicolon, Separator::Bar];

/// The separator that a first line such as Excel's `sep=;` states.
pub(crate) fn stated_separator(text: &str) -> Option<Separator> {
    let stated = text.trim_start_matches(['"', ' ']).strip_prefix("sep=")?.bytes().next()?;
    PUNCTUATION.into_iter().find(|separator| separator.byte() == stated)
}

/// Removes blanks, and the invisible characters that pasting and joining files leave behind.
#[inline]
pub(in crate::formats) fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')),
    }
}

#[derive(Clone, Default)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    /// Trimmed, and without the empty cells at the end.
    pub(crate) cells: Vec<Cow<'a, str>>,
    /// The number of cells, with those empty ones.
    pub(super) width: usize,
    /// The text from the start of this row on.
    pub(super) onwards: &'a str,
    /// Whether a blank row stands above it.
    pub(crate) apart: bool,
}

impl Row<'_> {
    #[inline]
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// The row's first line, as written.
    pub(crate) fn text(&self) -> &str {
        self.onwards.split('\n').next().unwrap_or_default()
    }
}

#[derive(Clone)]
pub(crate) struct Rows<'a> {
    pub(super) rest: &'a str,
    /// The line on which `rest` starts.
    pub(super) line: usize,
    pub(crate) separator: Separator,
    /// Whether a row such as `#1,#2` holds names, as in a spreadsheet. `# text` is always a comment.
    pub(super) hash_names: bool,
    /// How many empty columns stand to the left of the table.
    pub(super) margin: usize,
}

impl<'a> Rows<'a> {
    /// The rows of a whole text, after any line that states the separator.
    pub(crate) fn new(text: &'a str, separator: Separator) -> Self {
        let after = stated_separator(text).map(|_| text.split_once('\n').map_or("", |(_, rest)| rest));
        Self {
            rest: after.unwrap_or(text),
            line: 1 + usize::from(after.is_some()),
            separator,
            hash_names: false,
            margin: 0,
        }
    }

    /// Whether what is left is short enough to be a footer, which spares most rows the test.
    #[inline]
    pub(super) fn is_near_end(&self) -> bool {
        self.rest.len() < 1 << 16
    }

    /// The same table from `row` on.
    pub(crate) fn resumed_at(&self, row: &Row<'a>) -> Self {
        Self { rest: row.onwards, line: row.line, ..*self }
    }

    /// Fills `row` with the next row that is neither blank nor a comment, and says whether there was one.
    pub(crate) fn next(&mut self, row: &mut Row<'a>) -> Result<bool, Fault> {
        row.apart = false;
        while !self.rest.is_empty() {
            (row.line, row.onwards) = (self.line, self.rest);
            row.cells.clear();
            let comment = self.at_comment();
            if !comment {
                self.split(&mut row.cells)?;
            }
            self.rest = self.rest.bytes().position(|byte| byte == b'\n').map_or("", |end| &self.rest[end + 1..]);
            self.line += 1;
            if row.cells.drain(..self.margin.min(row.cells.len())).any(|cell| !cell.is_empty()) {
                return Err(Fault::at(row.line, "this row starts further left than the rows above it"));
            }
            row.width = row.cells.len();
            while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !row.cells.is_empty() {
                return Ok(true);
            }
            row.apart |= !comment;
        }
        Ok(false)
    }

    fn at_comment(&self) -> bool {
        match self.rest.trim_start_matches([' ', '\u{feff}']).as_bytes() {
            [b'#' | b'%', after @ ..] | [b'/', b'/', after @ ..] => {
                let mut line = after.iter().take_while(|&&byte| byte != b'\n');
                !self.hash_names || after.starts_with(b" ") || !line.any(|&byte| byte == self.separator.byte())
            }
            _ => false,
        }
    }

    /// Reads cells up to the end of the line, or to where only a remark is left on it.
    fn split(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<(), Fault> {
        let separator = self.separator.byte();
        let blanks = self.separator == Separator::Space;
        let is_padding = |byte: u8| byte == b' ' || (byte == b'\t' && separator != b'\t');
        let ends_cell = |byte: u8| byte == separator || byte == b'\n' || (blanks && byte == b'\t');
        let unpadded = |text: &'a str| &text[text.bytes().take_while(|&byte| is_padding(byte)).count()..];
        loop {
            self.rest = unpadded(self.rest);
            match self.rest.as_bytes() {
                [] | [b'\n', ..] if blanks => return Ok(()),
                [b'#' | b'%', ..] if blanks && cells.is_empty() => return Ok(()),
                [b'#', b' ', ..] if blanks => return Ok(()),
                [b'#', ..] if blanks && cells.len() >= 2 => return Ok(()),
                // NetworkX ends each line with a Python dict.
                [b'{', ..] if cells.len() == 2 => {
                    let line = self.rest.split('\n').next().unwrap_or_default().trim_end();
                    if line.ends_with('}') {
                        cells.extend(Some(line.into()).filter(|_| line != "{}"));
                        return Ok(());
                    }
                    self.bare(cells, ends_cell);
                }
                [b'"', ..] => {
                    cells.push(self.quoted()?);
                    let next = if blanks { self.rest } else { unpadded(self.rest) };
                    if next.bytes().next().is_some_and(|byte| !ends_cell(byte)) {
                        return Err(Fault::at(self.line, "text follows a closing quotation mark; is one missing?"));
                    }
                    self.rest = next;
                }
                _ => self.bare(cells, ends_cell),
            }
            if cells.len() > MAX_COLUMNS {
                return Err(Fault::at(self.line, "the row is too long: the limit is a million columns"));
            }
            match self.rest.as_bytes() {
                [] | [b'\n', ..] => return Ok(()),
                _ => self.rest = &self.rest[1..],
            }
        }
    }

    /// An unquoted cell. A tuple such as `(0, 1)`, as NetworkX writes a grid's vertices, is one cell.
    #[inline]
    fn bare(&mut self, cells: &mut Vec<Cow<'a, str>>, ends_cell: impl Fn(u8) -> bool) {
        let bytes = self.rest.as_bytes();
        let mut start = 0;
        if bytes.first() == Some(&b'(') {
            let mut depth = 0;
            let close = bytes.iter().take(200).take_while(|&&byte| byte != b'\n').position(|&byte| {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                depth == 0
            });
            start = close.unwrap_or(0);
        }
        let end = bytes[start..].iter().position(|&byte| ends_cell(byte)).map_or(bytes.len(), |end| start + end);
        let cell = trim(&self.rest[..end]);
        self.rest = &self.rest[end..];
        if self.separator != Separator::Space || !cell.is_empty() {
            cells.push(cell.into());
        }
    }

    /// A cell in quotation marks, in which `""` is one mark and lines may break.
    fn quoted(&mut self) -> Result<Cow<'a, str>, Fault> {
        let mut end = 0;
        loop {
            let gap = self.rest[end + 1..].find('"');
            end += 1 + gap.ok_or_else(|| Fault::at(self.line, "a quoted name is not closed"))?;
            if !self.rest[end + 1..].starts_with('"') {
                break;
            }
            end += 1;
        }
        let inside = &self.rest[1..end];
        self.line += inside.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = &self.rest[end + 1..];
        Ok(if inside.contains('"') { trim(inside).replace("\"\"", "\"").into() } else { trim(inside).into() })
    }
}
