//! The pass over a table of edges. A row with both ends is an edge, and every other cell must be accounted for.

use super::outliers::edge_or_not;
use super::rows::Row;
use super::{Table, check_cell, is_arrow, is_weight, numerals};
use crate::write::needs_apostrophe;
use crate::{Fault, ReadOptions, Separator, Setting, Sink, foreign};
use graphgames_core::text::quoted;

/// How many lines one refusal lists.
const LISTED: usize = 30;

/// Rows of one doubtful kind, so that one remedy covers them all.
#[derive(Default)]
struct Doubtful<'a> {
    first: Option<Row<'a>>,
    lines: Vec<[usize; 2]>,
}

impl<'a> Doubtful<'a> {
    fn add(&mut self, row: &Row<'a>) {
        self.first.get_or_insert_with(|| row.clone());
        self.lines.extend((self.lines.len() <= LISTED).then(|| row.lines()));
    }

    fn or_drop(&self, fault: Fault, options: &ReadOptions) -> Fault {
        let effect = if self.lines.len() == 1 { "leaves it out" } else { "leaves out such rows" };
        let lines = options.drop_lines.and(self.lines.iter().copied());
        if self.lines.len() > LISTED { fault } else { fault.or(Setting::DropLines.to(lines), effect) }
    }
}

/// What the pass leaves to be judged once the whole graph is known.
#[derive(Default)]
struct Findings<'a> {
    left_over: Doubtful<'a>,
    one_end: Doubtful<'a>,
    no_end: Doubtful<'a>,
    headers: Doubtful<'a>,
    /// Rows such as `#a,b`, which may be edges that were commented out.
    hashed: Vec<Row<'a>>,
    /// The last row, and the last below a blank one, each with the number of its edge.
    last: Option<(usize, Row<'a>)>,
    set_off: Option<(usize, Row<'a>)>,
    widest: usize,
}

impl<'a> Table<'a> {
    /// With `as_written`, nothing is refused for what it looks like.
    pub(super) fn read_edges(&self, options: &ReadOptions, as_written: bool, sink: &mut Sink) -> Result<(), Fault> {
        let found = self.pass(options, sink)?;
        if let Some(row) = &found.left_over.first {
            let cell = quoted(row.cell(self.left_over(row).unwrap_or_default()));
            let fault = match self.header {
                Some(_) => self.which_columns(row, format!("{cell} is in a column that the header does not name")),
                None => self.which_columns(row, format!("{cell} in {} is neither an end nor a number", row.shown())),
            };
            let is_rare = 2 * found.left_over.lines.len() < sink.builder.ends.len();
            return Err(if is_rare { found.left_over.or_drop(fault, options) } else { fault });
        }
        if let Some(row) = &found.no_end.first {
            return Err(found.no_end.or_drop(Fault::at(row.line, format!("{} has neither end", row.shown())), options));
        }
        if let Some(row) = &found.one_end.first {
            let fault = Fault::at(row.line, format!("an edge needs two vertices, and {} has one", row.shown()));
            if sink.builder.ends.is_empty() && !self.has_blanks() && row.cell(self.ends[0]).contains(' ') {
                return Err(fault.or(Setting::Separator.to("space"), "splits the rows at blanks"));
            }
            let fault = fault.or(Setting::Isolated.to("yes"), "reads such a row as an isolated vertex");
            return Err(found.one_end.or_drop(fault, options));
        }
        if sink.builder.vertex_count() == 0 {
            let fault = Fault::from("the file has no edges, only a header");
            return Err(fault.or(Setting::Header.to("no"), "reads every row as an edge"));
        }
        for column in (0..found.widest).filter(|&column| self.is_further(column)).take(100) {
            let is_used = self.body().iter().any(|row| !matches!(row.cell(column), "" | "{}"));
            match self.head().map(|head| head.cell(column)).filter(|name| !name.is_empty()) {
                Some(name) => sink.ignore(name),
                None if is_used || column > self.ends[1] + 1 => sink.ignore(&format!("column {}", column + 1)),
                None => {}
            }
        }
        if as_written {
            return Ok(());
        }
        if options.columns.is_none() && !self.names_its_ends() {
            foreign::check_names(self, self.text)?;
        }
        if let Some(row) = &found.headers.first {
            return Err(edge_or_not(row, found.headers.lines.clone(), "the header again", options));
        }
        self.check_top(options, sink)?;
        self.check_foot(found.last.as_ref(), found.set_off.as_ref(), options, sink)?;
        match found.hashed.iter().find(|row| sink.existing(&row.cell(0)[1..]).is_some()) {
            Some(row) => Err(edge_or_not(row, [row.lines()], "a comment", options)),
            None => sink.check_names(self.text),
        }
    }

    fn is_further(&self, column: usize) -> bool {
        !(self.ends.contains(&column) || (self.has_arrows && column == 1))
    }

    /// The first cell that is not an end, a number or in a column that the header names.
    #[inline]
    fn left_over(&self, row: &Row) -> Option<usize> {
        if self.has_arrows && !is_arrow(row.cell(1)) {
            return Some(1);
        }
        let further = (0..row.cells.len()).filter(|&column| self.is_further(column) && !row.cell(column).is_empty());
        match self.head() {
            Some(head) => further
                .skip_while(|&column| column < head.cells.len())
                .find(|&column| !row.cell(column).starts_with('{')),
            None => further.into_iter().find(|&column| !is_weight(row.cell(column))),
        }
    }

    fn pass(&self, options: &ReadOptions, sink: &mut Sink) -> Result<Findings<'a>, Fault> {
        let (mut rows, mut row, mut found) = (self.rows()?, Row::default(), Findings::default());
        let separator = self.dialect.separator;
        // Growing by doubling would touch twice the memory. This is only a hint, so a failure can wait.
        let lines = memchr::memchr_iter(b'\n', rows.rest.as_bytes()).count() + 1;
        let _ = sink.builder.ends.try_reserve_exact(lines.min(rows.rest.len() / 4 + 1).min(sink.builder.most.edges));
        let has_lane = self.ends == [0, 1] && options.missing.is_none() && options.spellings.is_none();
        let (mut was_set_off, mut before) = (false, Row::default());
        loop {
            if has_lane && rows.rest.starts_with(|c: char| c.is_ascii_digit()) {
                let run = numerals::run(rows.rest, separator.byte(), &mut sink.builder)?;
                (rows.rest, rows.line) = (&rows.rest[run.bytes..], rows.line + run.lines);
                was_set_off &= run.lines == 0;
            }
            std::mem::swap(&mut row, &mut before);
            if !rows.next(&mut row)? {
                found.last = sink.builder.ends.len().checked_sub(1).zip(Some(before).filter(|row| row.has(self.ends)));
                return Ok(found);
            }
            found.widest = found.widest.max(row.cells.len());
            if options.columns.is_none() && self.left_over(&row).is_some() {
                found.left_over.add(&row);
            }
            let cells = self.ends.map(|end| row.cell(end));
            let [a, b] = cells.map(|cell| match cell.strip_prefix('\'') {
                _ if options.is_missing(cell) => "",
                // The apostrophe that keeps a spreadsheet from running a name is not part of it.
                Some(name) if separator != Separator::Space && needs_apostrophe(cell) => name,
                _ => cell,
            });
            let is_free = || !options.keep_lines.contains(row.line);
            if (a.starts_with('#') || b.starts_with('#')) && self.dialect.hash_names && is_free() {
                [a, b].into_iter().try_for_each(|name| check_cell(&row, name))?;
                found.hashed.extend((row.text.starts_with('#') && found.hashed.len() < LISTED).then(|| row.clone()));
            }
            if a.is_empty() || b.is_empty() {
                match if a.is_empty() { b } else { a } {
                    "" if cells.contains(&"") => found.no_end.add(&row),
                    "" => {}
                    name if options.isolated || !cells.contains(&"") => drop(sink.vertex(name)?),
                    _ => found.one_end.add(&row),
                }
                continue;
            }
            if let Some(head) = self.head().filter(|head| head.cells == row.cells && self.names_its_ends() && is_free())
            {
                if head.cells.iter().filter(|cell| !cell.is_empty()).count() > 2 {
                    continue;
                }
                found.headers.add(&row);
            }
            // A blank row sets nothing off in a file that has one after every row.
            if row.set_off && !was_set_off {
                found.set_off = Some((sink.builder.ends.len(), row.clone()));
            }
            was_set_off = row.set_off;
            sink.directed |= self.has_arrows && row.cell(1).ends_with(['>', '→']) && !row.cell(1).starts_with('<');
            let (a, b) = (sink.vertex(a)?, sink.vertex(b)?);
            sink.edge(a, b)?;
        }
    }
}
