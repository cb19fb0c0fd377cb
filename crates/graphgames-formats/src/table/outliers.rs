//! Doubts about single rows: a header, units, a total or a note may each look like an edge. They only word refusals.

use super::rows::Row;
use super::{Table, is_number};
use crate::{Fault, ReadOptions, Setting, Sink};

/// What the names in one table tend to share: their letters without their digits, or the case of a lone letter.
fn pattern(name: &str) -> String {
    match name.as_bytes() {
        [b'a'..=b'z'] => "a".into(),
        [b'A'..=b'Z'] => "A".into(),
        _ => name.replace(|c: char| c.is_ascii_digit(), "").replace(". ", "."),
    }
}

/// Whether an edge touches no other.
fn is_apart(edge: usize, sink: &Sink) -> bool {
    let all = &sink.builder.ends;
    let touches = |(other, ends): (usize, &[_; 2])| other != edge && ends.iter().any(|end| all[edge].contains(end));
    all.len() > 1 && edge < all.len() && !all.iter().enumerate().any(touches)
}

pub(super) fn edge_or_not(
    row: &Row,
    lines: impl IntoIterator<Item = [usize; 2]> + Clone,
    what: &str,
    options: &ReadOptions,
) -> Fault {
    let fault = Fault::at(row.line, format!("{} may be {what} or an edge", row.shown()));
    let fault = fault.or(Setting::DropLines.to(options.drop_lines.and(lines.clone())), "leaves it out");
    fault.or(Setting::KeepLines.to(options.keep_lines.and(lines)), "reads it as an edge")
}

impl Table<'_> {
    fn others<'t>(&'t self, row: &'t Row) -> impl Iterator<Item = &'t Row<'t>> + Clone {
        self.body().iter().filter(|other| other.line != row.line)
    }

    /// Whether a row has a word where the others have numbers, or the reverse in an end.
    fn breaks_a_column(&self, row: &Row, ends: [usize; 2]) -> bool {
        (0..row.cells.len().min(200)).filter(|&column| !row.cell(column).is_empty()).any(|column| {
            let mut cells = self.others(row).map(|other| other.cell(column)).filter(|cell| !cell.is_empty()).peekable();
            let own = is_number(row.cell(column));
            (!own || ends.contains(&column)) && cells.peek().is_some() && cells.all(|cell| is_number(cell) != own)
        })
    }

    /// Whether a row shares no name with the others at the top, and is not named as they are.
    pub(super) fn is_unlike(&self, row: &Row, ends: [usize; 2]) -> bool {
        let names = || self.others(row).flat_map(|other| ends.map(|end| other.cell(end)));
        let own = ends.map(|end| row.cell(end));
        let is_alike = own.iter().all(|name| names().any(|other| pattern(other) == pattern(name)));
        let is_pair = !super::pairs(own.into_iter()).is_empty() && own[0].len() == 1;
        names().next().is_some()
            && !names().any(|name| own.contains(&name))
            && (!is_alike || is_pair || self.breaks_a_column(row, ends))
    }

    /// Checks the top of the table against the whole graph.
    pub(super) fn check_top(&self, options: &ReadOptions, sink: &Sink) -> Result<(), Fault> {
        let is_vertex = |row: &Row, end: usize| sink.existing(row.cell(end)).is_some();
        let first = self.body().first().filter(|row| row.has(self.ends) && !options.keep_lines.contains(row.line));
        let Some((place, head)) = self.header.zip(self.head()) else {
            // pandas numbers the columns of a table that has no names for them.
            let is_numbering = |row: &Row| {
                let twice = self.others(row).any(|other| other.cells[..] == row.cells[..]);
                row.cells.iter().zip(0..).all(|(cell, n)| *cell == n.to_string())
                    && self.top.len() > 2
                    && (twice || row.cells.len() > 2)
            };
            let is_doubtful = |row: &&Row| (self.is_unlike(row, self.ends) && is_apart(0, sink)) || is_numbering(row);
            return first
                .filter(|_| self.may_have_header)
                .filter(is_doubtful)
                .map_or(Ok(()), |row| Err(self.header_or_edge(row)));
        };
        let is_edge = |title: &&Row| {
            title.has(self.ends)
                && title.cells.len() <= head.cells.len()
                && self.ends.iter().any(|&end| is_vertex(title, end))
        };
        if let Some(title) = self.top[..place].iter().find(is_edge).filter(|_| options.header.is_none()) {
            let fault = Fault::at(title.line, format!("{} may be a title or an edge", title.shown()));
            let fault =
                fault.or(Setting::SkipLines.to(head.line - 1), format!("starts at the header on line {}", head.line));
            return Err(fault.or(Setting::Header.to("no"), "reads every row as an edge"));
        }
        let vertices = self.ends.iter().filter(|&&end| is_vertex(head, end)).count();
        let has_names = head.cells.iter().filter(|cell| !cell.is_empty() && !is_number(cell)).count() > 2;
        let allowed = usize::from(self.pairs.first().is_some_and(|pair| pair.is_usual()) && !self.has_blanks());
        let has_number = head.cells.iter().any(|cell| is_number(cell));
        if options.header.is_none() && !self.pairs.is_empty() && !has_names && (vertices > allowed || has_number) {
            return Err(self.header_or_edge(head));
        }
        let is_units =
            |row: &&Row| row.cell(self.ends[0]) == row.cell(self.ends[1]) || self.breaks_a_column(row, self.ends);
        match first.filter(|row| self.is_unlike(row, self.ends) && is_units(row) && is_apart(0, sink)) {
            Some(row) => Err(edge_or_not(row, [row.lines()], "a row of units", options)),
            None => Ok(()),
        }
    }

    /// Checks the last row, and the last that a blank row sets off. Each comes with the number of its edge.
    pub(super) fn check_foot(
        &self,
        last: Option<&(usize, Row)>,
        set_off: Option<&(usize, Row)>,
        options: &ReadOptions,
        sink: &Sink,
    ) -> Result<(), Fault> {
        let Some((edge, row)) = last.filter(|(edge, row)| *edge > 1 && !options.keep_lines.contains(row.line)) else {
            return Ok(());
        };
        let is_note = |(first, note): &&(usize, Row)| {
            2 * first > *edge && self.is_unlike(note, self.ends) && is_apart(*first, sink)
        };
        if let Some((_, note)) = set_off.filter(is_note) {
            return Err(edge_or_not(note, [[note.line, row.lines()[1]]], "a note below the table", options));
        }
        let b = row.cell(self.ends[1]);
        let is_total = |cell: &str| super::plain(cell).contains("total") || super::plain(cell) == "sum";
        let is_first = |cell: &str| !self.others(row).any(|other| other.cells.iter().any(|earlier| earlier == cell));
        let sums = is_total(row.cell(0)) && is_first(row.cell(0)) && b.starts_with(char::is_numeric);
        if sums || (self.is_unlike(row, self.ends) && self.breaks_a_column(row, self.ends) && is_apart(*edge, sink)) {
            return Err(edge_or_not(row, [row.lines()], "a total or a note", options));
        }
        Ok(())
    }
}
