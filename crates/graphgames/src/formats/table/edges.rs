//! The pass over a table of edges, once its layout is known.

use super::notes::{Habits, may_be_written};
use super::rows::{Row, Rows};
use super::sample::is_number;
use super::{SPREADSHEET_ERRORS, header, is_arrow, is_one_way, numerals};
use crate::VertexId;
use crate::formats::write::needs_apostrophe;
use crate::formats::{Fault, Separator, Sink};
use crate::text::{counted, quoted};

pub(super) struct Edges<'a> {
    pub(super) columns: [usize; 2],
    pub(super) head: Option<&'a Row<'a>>,
    /// How many columns the rows have before those of the header.
    pub(super) shift: usize,
    /// `None` where no row is a note.
    pub(super) habits: Option<Habits>,
}

impl Edges<'_> {
    /// Adds an edge for each row. It returns the first line that repeats the header, as in files joined end to end, and
    /// the most cells in a row.
    pub(super) fn read(&self, mut rows: Rows, sink: &mut Sink) -> Result<(Option<usize>, usize), Fault> {
        let blanks = rows.separator == Separator::Space;
        let (mut row, mut repeated, mut widest) = (Row::default(), None, 2);
        let (mut decimals, mut spaced) = (false, false);
        loop {
            if self.columns == [0, 1] && rows.margin == 0 {
                let run = numerals::run(rows.rest, rows.separator.byte(), &mut sink.builder)?;
                (rows.rest, rows.line) = (&rows.rest[run.bytes..], rows.line + run.lines);
                spaced &= run.lines == 0;
            }
            if !rows.next(&mut row)? {
                break;
            }
            if self.head.is_some_and(|head| head.cells == row.cells) {
                repeated = repeated.or(Some(row.line));
                continue;
            }
            if blanks && row.cells.len() >= 3 && is_arrow(row.cell(1)) && self.head.is_none() {
                sink.directed |= is_one_way(row.cell(1));
                row.cells.remove(1);
            }
            // A blank row sets nothing apart in a file that has one after every row.
            let apart = row.apart && !spaced;
            spaced = row.apart;
            if apart && self.head.is_some() && header::may_start_table(&row, |name| sink.existing(name).is_some()) {
                return Err(Fault::at(row.line, "a second table seems to start here; give the table of links alone"));
            }
            if let Some(habits) = self.habits.as_ref().filter(|_| rows.is_near_end() && !sink.builder.ends.is_empty()) {
                let known = |name: &str| sink.existing(name).is_some();
                let footer = habits.footer(&row, apart, &rows, known, sink.lines_above);
                let is_doubtful = apart || footer.is_some();
                if let Some(notice) = footer.filter(|_| apart || !may_be_written(self.head, &row)) {
                    sink.notices.push(notice);
                    break;
                }
                let alone = is_doubtful && !self.columns.iter().any(|&end| known(row.cell(end))) && !blanks;
                if alone && rows.clone().next(&mut Row::default()).is_ok_and(|more| !more) {
                    let line = row.line + sink.lines_above;
                    sink.notices.push(format!(
                        "line {line} was read as an edge that touches no other; if it is a note, delete it"
                    ));
                }
            }
            let [a, b] = self.ends(&row, blanks).map_err(|cause| Fault::at(row.line, cause))?;
            decimals |= a.ends_with(".0") || b.ends_with(".0");
            let (a, b) = (sink.vertex(a)?, sink.vertex(b)?);
            sink.edge(a, b)?;
            widest = widest.max(row.cells.len());
        }
        for column in (self.shift..widest).filter(|column| !self.columns.contains(column)).take(100) {
            match self.head.map(|head| head.cell(column - self.shift)).filter(|name| !name.is_empty()) {
                Some(name) => sink.ignore(name),
                None => sink.ignore(&format!("column {}", column + 1)),
            }
        }
        if decimals {
            note_twin_numbers(sink);
        }
        Ok((repeated, widest))
    }

    fn ends<'r>(&self, row: &'r Row, blanks: bool) -> Result<[&'r str; 2], String> {
        let [a, b] = self.columns.map(|column| row.cell(column));
        if a.is_empty() || b.is_empty() {
            let only = if a.is_empty() && b.is_empty() {
                "neither".into()
            } else {
                format!("only {}", quoted(&[a, b].concat()))
            };
            return Err(format!("an edge needs two vertices, and this line has {only}"));
        }
        if let Some(head) = self.head
            && row.cells.len() > head.width + self.shift
            && !row.cell(2).starts_with('{')
        {
            let (cells, header) = (counted(row.cells.len(), "cell"), head.width);
            return Err(format!("this row has {cells} and the header {header}; quote names that hold the separator"));
        }
        if !blanks {
            let is_error = |name: &&str| name.starts_with('#') && SPREADSHEET_ERRORS.contains(name);
            if let Some(error) = [a, b].into_iter().find(is_error).filter(|_| !row.text().contains("\"#")) {
                return Err(format!("{error} is a spreadsheet's error, not a vertex"));
            }
            // The apostrophe that keeps a spreadsheet from running a name is not part of it.
            return Ok([a, b].map(|name| name.strip_prefix('\'').filter(|_| needs_apostrophe(name)).unwrap_or(name)));
        }
        if !a.ends_with([',', ';', ':']) && !b.ends_with([',', ';', ':']) && !b.starts_with([',', ';']) {
            return Ok([a, b]);
        }
        let line = row.text();
        let trimmed = b.trim_end_matches([',', ';']);
        match () {
            () if line.contains('"') => Ok([a, b]),
            () if a.ends_with([',', ';'])
                || (a.ends_with(':') && !a.ends_with("::"))
                || b.starts_with([',', ';'])
                || b == ":" =>
            {
                Err("expected two vertices separated by blanks alone, as in: a b".into())
            }
            () => Ok([a, trimmed]),
        }
    }
}

/// pandas writes 2 as `2.0` in a column that had a gap, which makes two vertices of one.
fn note_twin_numbers(sink: &mut Sink) {
    let ids = (0..sink.builder.vertex_count() as u32).map(|vertex| sink.builder.id(VertexId(vertex)));
    let mut wholes = ids.filter_map(|id| id.strip_suffix(".0"));
    if let Some(whole) = wholes.find(|whole| is_number(whole) && sink.existing(whole).is_some()) {
        let notice = format!("numbers are names here, so {whole} and {whole}.0 are two vertices");
        sink.notices.push(notice);
    }
}
