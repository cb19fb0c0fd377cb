//! CSV and b-files, a line at a time.

use super::{Sequence, SequenceError, Term};
use graphgames_formats::csv_field;

/// Gives the lines of a table as its terms are found.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    is_b_file: bool,
    /// The first term that has not been given.
    next: usize,
    /// Whether a b-file's comments are out.
    is_signed: bool,
    /// Whether CSV has the column `error`, once its header is out.
    has_errors: Option<bool>,
}

impl Stream {
    /// A record for each member: its parameters, and its value or nothing.
    pub fn csv() -> Self {
        Self::default()
    }

    /// A line `n a(n)` for each of the first run of known terms, since a b-file may have no gap.
    pub fn b_file() -> Self {
        Self { is_b_file: true, ..Self::default() }
    }

    /// The lines that are new. Until the table `is_final` they wait for a term that is possible.
    pub fn more(&mut self, table: &Sequence, is_final: bool) -> String {
        let (end, along, mut text) =
            (if is_final { table.terms.len() } else { table.done }, table.along(), String::new());
        if !is_final && table.errors.len() == end {
            return text;
        }
        if !self.is_b_file && self.has_errors.is_none() {
            text.extend(table.family.axes.iter().map(|axis| format!("{},", axis.name)));
            text += if table.counts_moves {
                "moves_to_win"
            } else if table.is_numeric {
                "grundy"
            } else {
                "outcome"
            };
            text += if *self.has_errors.insert(!table.errors.is_empty()) { ",error\n" } else { "\n" };
        }
        if self.is_b_file && self.next == 0 {
            if !std::mem::replace(&mut self.is_signed, true) {
                text += &format!("# {}\n# Made by {}\n", table.title(), table.family.made_by);
            }
            self.next = table.terms.iter().take_while(|&&term| term == Term::Impossible).count();
        }
        while let Some(term) = table.terms[..end].get(self.next).filter(|term| term.is_known() || !self.is_b_file) {
            let number = along.at(self.next % along.len());
            if self.is_b_file {
                text += &format!("{number} {term}\n");
            } else {
                text.extend(table.down().map(|_| table.row_label(self.next / along.len()) + ","));
                let value = if term.is_known() { term.to_string() } else { String::new() };
                let why = || format!(",{}", csv_field(table.errors.get(&self.next).map_or("", String::as_str)));
                text +=
                    &format!("{number},{value}{}\n", if self.has_errors == Some(true) { why() } else { String::new() });
            }
            self.next += 1;
        }
        text
    }
}

impl Sequence {
    /// The whole of [`Stream::csv`]. If any member is impossible, a last column says why.
    pub fn to_csv(&self) -> String {
        Stream::csv().more(self, true)
    }

    /// The whole of [`Stream::b_file`].
    pub fn to_b_file(&self) -> Result<String, SequenceError> {
        if !self.family.is_list() || !self.is_numeric {
            return Err(SequenceError("a b-file needs Grundy values and one parameter, with a step of 1".into()));
        }
        Ok(Stream::b_file().more(self, true))
    }
}
