//! The first rows of a table, and the separator that they suggest.

use super::ends::named;
use super::rows::{PUNCTUATION, Row, Rows, stated_separator};
use crate::formats::{Fault, Format, Separator};
use crate::text::quoted;

/// How far down a header is looked for.
pub(super) const TITLE_ROWS: usize = 30;
pub(in crate::formats) const SAMPLE_ROWS: usize = 200;
const SAMPLE_CELLS: usize = 1_000_000;

#[derive(Clone)]
pub(crate) struct Sample<'a> {
    /// The whole table, from its top.
    pub(crate) table: Rows<'a>,
    pub(crate) rows: Vec<Row<'a>>,
    /// Whether these are all the rows.
    pub(super) complete: bool,
}

/// A number as people write one, with a decimal point or comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    if !cell.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
        return None;
    }
    cell.parse().ok().or_else(|| cell.replacen(',', ".", 1).parse().ok())
}

pub(crate) fn is_number(cell: &str) -> bool {
    number(cell).is_some()
}

impl<'a> Sample<'a> {
    /// A fault ends the sample. It is met again, and reported, if this separator is the one chosen.
    pub(crate) fn new(table: Rows<'a>) -> Self {
        let (mut reader, mut row, mut rows, mut cells) = (table.clone(), Row::default(), Vec::new(), 0);
        let mut complete = false;
        while rows.len() < SAMPLE_ROWS && (cells < SAMPLE_CELLS || rows.len() < 3) {
            match reader.next(&mut row) {
                Ok(true) => rows.push(row.clone()),
                end => {
                    complete = end.is_ok();
                    break;
                }
            }
            cells += row.width;
        }
        Self { table, rows, complete }
    }

    /// The same table without the empty columns to its left, as when it starts at a sheet's cell B2.
    pub(crate) fn without_margin(self) -> Self {
        match self.rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min() {
            Some(margin @ 1..) => Self::new(Rows { margin, ..self.table }),
            _ => self,
        }
    }

    /// The same without the rows at its end that may be notes.
    pub(crate) fn without_notes(mut self) -> Self {
        if self.complete {
            self.rows.truncate(super::notes::body_length(&self.rows));
        }
        self
    }

    pub(super) fn separator(&self) -> Separator {
        self.table.separator
    }

    fn split_rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|row| row.width >= 2)
    }

    /// Whether the separator splits the last row, or at least half of all.
    fn is_viable(&self) -> bool {
        let split = self.split_rows().count();
        split > 0 && (2 * split >= self.rows.len() || self.rows.iter().rev().take(2).all(|row| row.width >= 2))
    }

    /// How many rows have ends that are free of the other separators.
    fn clean_rows(&self) -> usize {
        self.split_rows().filter(|row| row.cells.iter().take(2).all(|cell| !cell.contains([',', ';', '|']))).count()
    }

    /// Finds the separator, unless it is given or the file states it as Excel does.
    pub(super) fn of(text: &'a str, format: Option<Format>, given: Option<Separator>) -> Result<Self, Fault> {
        let sheet = matches!(format, Some(Format::Csv | Format::Tsv | Format::Xlsx));
        let with = |separator| {
            let hash_names = separator != Separator::Space && (sheet || separator != Separator::Tab);
            Self::new(Rows { hash_names, ..Rows::new(text, separator) })
        };
        if let Some(separator) = given.or(stated_separator(text)) {
            return Ok(with(separator));
        }
        let mut samples: Vec<_> = PUNCTUATION.into_iter().map(with).collect();
        let headed = samples.iter().enumerate().filter_map(|(place, sample)| Some((named(sample)?.place, place)));
        if let Some((_, place)) = headed.min() {
            return Ok(samples.swap_remove(place));
        }
        samples.retain(Self::is_viable);
        samples.sort_by_key(|sample| std::cmp::Reverse(sample.clean_rows()));
        let tabbed = samples.iter().position(|sample| sample.separator() == Separator::Tab);
        // A tab may also be padding after a comma.
        let padded = |sample: &Self| sample.split_rows().all(|row| row.cell(0).ends_with([',', ';', '|']));
        let best = match (tabbed.filter(|&place| !padded(&samples[place])), &samples[..]) {
            (Some(place), _) => samples.swap_remove(place),
            (None, []) => return Ok(with(Separator::Space)),
            (None, [one, other, ..]) if one.clean_rows() == other.clean_rows() => return Err(one.or(other)),
            (None, _) => samples.swap_remove(0),
        };
        if sheet { Ok(best) } else { best.or_blanks(with(Separator::Space)) }
    }

    /// Chooses between punctuation and blanks, where the extension does not.
    fn or_blanks(self, blanks: Self) -> Result<Self, Fault> {
        let same_line = |row: &Row| blanks.rows.iter().find(|other| other.line == row.line);
        let Some(rivals) = self.split_rows().map(same_line).collect::<Option<Vec<_>>>() else { return Ok(self) };
        if self.separator() == Separator::Tab {
            let numerals = |row: &&Row| row.cells.len() >= 2 && row.cells[..2].iter().all(|cell| is_number(cell));
            let spaced = self.split_rows().any(|row| row.cells.iter().take(2).any(|cell| cell.contains(' ')));
            let ragged = self.rows.iter().skip_while(|row| row.width < 2).any(|row| row.width < 2);
            // Tabs that line columns up leave empty cells between the names.
            let aligned = self.split_rows().any(|row| row.cell(1).is_empty() || row.cell(0).is_empty());
            let blanks_win =
                if spaced { rivals.iter().all(numerals) } else { ragged || (aligned && !self.has_corner()) };
            return Ok(if blanks_win { blanks } else { self });
        }
        let mark = char::from(self.separator().byte());
        let clean = |cell: &str| !cell.is_empty() && !cell.starts_with(mark) && !cell.ends_with(mark);
        let is_weight = |cell: &str| is_number(cell) || cell.starts_with('{');
        let tuple = |cell: &str| cell.starts_with('(') && cell.ends_with(')');
        let free =
            |row: &&Row| row.cells.len() >= 2 && row.cells[..2].iter().all(|cell| !cell.contains(mark) || tuple(cell));
        let in_weights = rivals.iter().all(|row| free(row) && (row.cells.len() == 2 || is_weight(row.cell(2))));
        let only_ends_lines = self.split_rows().all(|row| row.cells.len() < 2);
        if in_weights || only_ends_lines || named(&blanks).is_some() {
            Ok(blanks)
        } else if rivals.iter().all(|row| clean(row.cell(0)) && clean(row.cell(1))) && self.is_spaced() {
            Err(self.or(&blanks))
        } else {
            Ok(self)
        }
    }

    fn has_corner(&self) -> bool {
        self.split_rows().next().is_some_and(|row| row.cell(0).is_empty() && !row.cell(1).is_empty())
            && self.split_rows().count() > 1
            && self.split_rows().skip(1).all(|row| !row.cell(0).is_empty())
    }

    /// Whether every row has a space inside one of its ends.
    fn is_spaced(&self) -> bool {
        self.split_rows().all(|row| row.cell(0).contains(' ') || row.cell(1).contains(' '))
    }

    /// The refusal when two separators both fit.
    fn or(&self, other: &Self) -> Fault {
        let line = self.split_rows().next().map_or(1, |row| row.line);
        let reading = |sample: &Self| {
            let row = sample.rows.iter().find(|row| row.line >= line).cloned().unwrap_or_default();
            format!("{} and {} (--separator {})", quoted(row.cell(0)), quoted(row.cell(1)), sample.separator().name())
        };
        Fault::at(line, format!("the separator is unclear: this line may join {} or {}", reading(self), reading(other)))
    }
}
