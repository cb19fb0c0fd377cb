//! The rows of a sheet that are not links: units under the header, and totals and notes below the table.

use super::header::recurs;
use super::rows::{Row, Rows};
use super::sample::{is_number, number};
use super::words::plain;
use crate::formats::Separator;

/// The longest footer, in rows.
const FOOTER_ROWS: usize = 30;
const TOTALS: &[&str] = &["total", "totals", "subtotal", "sum", "count", "average", "mean", "summe", "gesamt"];
const REMARKS: &[&str] = &[
    "note",
    "notes",
    "source",
    "sources",
    "exported",
    "generated",
    "printed",
    "updated",
    "created",
    "last",
    "end",
    "copyright",
    "date",
    "author",
    "version",
    "page",
    "legend",
];
const COUNTED: &[&str] = &["nodes", "vertices", "edges", "links", "arcs", "rows"];
/// What stands for a number that is not known.
const UNKNOWN: &[&str] = &["", "na", "nan", "none", "null", "unknown", "tbd", "tbc", "inf", "infinity", "unlimited"];
const UNITS: &[&str] = &[
    "m", "km", "mi", "miles", "ft", "ms", "s", "h", "min", "v", "kv", "a", "ka", "kw", "mw", "mva", "ohm", "pu",
    "mbps", "gbps", "mbits", "gbits", "db", "eur", "usd", "gbp", "keur", "float", "int", "number",
];
/// What a row of units has under a column of names.
const KINDS: &[&str] = &[
    "", "site", "node", "bus", "vertex", "name", "id", "code", "no", "text", "string", "str", "int", "integer", "unit",
    "units",
];

fn first_cell<'r>(row: &'r Row) -> &'r str {
    row.cells.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell)
}

fn starts_with(cell: &str, words: &[&str]) -> bool {
    let first = cell.split([' ', ':']).next().unwrap_or_default();
    words.iter().any(|word| word.eq_ignore_ascii_case(first))
}

pub(crate) fn is_total(cell: &str) -> bool {
    starts_with(
        cell.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("grand")).map_or(cell, |(_, rest)| rest),
        TOTALS,
    )
}

/// Whether two ends are like `Total,5`.
pub(crate) fn is_count([a, b]: [&str; 2]) -> bool {
    is_total(a) && b.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether our own writer may have made this row, which is then a link whatever its names say.
pub(super) fn may_be_written(head: Option<&Row>, row: &Row) -> bool {
    let ends = [row.cell(0), row.cell(1)];
    head.is_some_and(|head| head.cells == ["source", "target"])
        && row.cells.len() == 2
        && !ends.contains(&"")
        && !is_count(ends)
}

/// Whether a row is like `4 nodes, 5 edges`.
pub(super) fn is_tally(row: &Row) -> bool {
    let is_counted = |word: &str| COUNTED.contains(&&*plain(word));
    row.cells.len() <= 4
        && row.cells.chunks(2).all(|pair| matches!(pair, [n, word] if is_number(n) && is_counted(word)))
}

/// Whether a cell has several words and ends in a small one, as names of places do not.
fn is_sentence(cell: &str) -> bool {
    words(cell) >= 3 && cell.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_lowercase))
}

fn is_remark(cell: &str) -> bool {
    starts_with(cell, REMARKS) || cell.starts_with(['*', '©']) || cell.ends_with(" by") || cell.ends_with(':')
}

fn words(cell: &str) -> usize {
    cell.split_whitespace().count()
}

/// Whether the row under a header gives units or types, as `site,site,km` does.
pub(crate) fn is_units(row: &Row, ends: [usize; 2], below: &[Row]) -> bool {
    let bracketed = |cell: &str| cell.starts_with(['[', '(', '<']) && cell.ends_with([']', ')', '>']);
    let over_numbers = |column| {
        let numbers = below.iter().filter(|row| is_number(row.cell(column))).count();
        2 * numbers > below.len() && !row.cell(column).is_empty() && !is_number(row.cell(column))
    };
    let is_kind = |column: usize| {
        KINDS.contains(&&*plain(row.cell(column))) || (bracketed(row.cell(column)) && !bracketed(below[0].cell(column)))
    };
    let is_unit =
        |cell: &str| bracketed(cell) || UNITS.contains(&&*plain(cell)) || ["%", "$", "€", "£"].contains(&cell);
    let mut measures = (0..row.cells.len().min(200)).filter(|column| !ends.contains(column) && over_numbers(*column));
    let [a, b] = ends.map(|column| row.cell(column));
    let worded = !row.cells.iter().any(|cell| is_number(cell));
    let kinds = ends.into_iter().all(|end| !below.is_empty() && is_kind(end)) && a.is_empty() == b.is_empty();
    let titles = ends.into_iter().all(over_numbers) && a == b;
    let names_a_measure = |column| {
        let always = below.len() >= 3 && below.iter().all(|row| is_number(row.cell(column)));
        let word = always
            && worded
            && !row.cell(column).contains(char::is_numeric)
            && !UNKNOWN.contains(&&*plain(row.cell(column)));
        word || is_unit(row.cell(column)) || a == b || ends.into_iter().all(over_numbers)
    };
    !below.is_empty() && !recurs(row, ends, below) && (((kinds || titles) && worded) || measures.any(names_a_measure))
}

/// How many of a table's rows are left without those at its end that may be notes, which would upset the guesses.
pub(super) fn body_length(rows: &[Row]) -> usize {
    let Some(usual) = rows.get(rows.len() / 2) else { return 0 };
    let gap = rows.iter().skip(rows.len() / 2 + 1).position(|row| row.apart).map(|gap| gap + rows.len() / 2 + 1);
    let may_be_note = |&(place, row): &(usize, &Row)| {
        let first = first_cell(row);
        let numbers = |row: &Row| row.cells.iter().any(|cell| is_number(cell));
        let prose = words(first) >= 3 || is_sentence(row.cell(1)) || (numbers(usual) && !numbers(row));
        let odd = gap.is_some_and(|gap| place >= gap) && (row.cells.len() != usual.cells.len() || prose);
        let gaps = row.cell(1).is_empty() && !usual.cell(1).is_empty();
        (odd || gaps || is_total(first) || is_remark(first)) && !recurs(row, [0, 0], &rows[..place])
    };
    let most = FOOTER_ROWS.min(rows.len().saturating_sub(1) / 2);
    rows.len() - rows.iter().enumerate().rev().take(most).take_while(may_be_note).count()
}

/// What a table's links look like, by which a footer is told from them.
pub(crate) struct Habits {
    ends: [usize; 2],
    /// The most words in a name.
    words: usize,
    /// The most cells in a row.
    widest: usize,
    /// A column that has a number in every row.
    measure: Option<usize>,
    /// The sums of the ends' columns and of that one. They mark a total in any language.
    sums: [f64; 3],
    /// Whether every name is a word, and whether every name is a number.
    only: [bool; 2],
}

impl Habits {
    pub(crate) fn of(links: &[Row], ends: [usize; 2]) -> Self {
        let widest = links.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let numbers = |&column: &usize| links.len() >= 2 && links.iter().all(|row| is_number(row.cell(column)));
        let measure = (0..widest.min(200)).filter(|column| !ends.contains(column)).rfind(numbers);
        let names = || links.iter().flat_map(|row| ends.map(|end| row.cell(end)));
        Self {
            ends,
            words: names().map(words).max().unwrap_or(0),
            widest,
            measure,
            sums: [Some(ends[0]), Some(ends[1]), measure]
                .map(|column| links.iter().filter_map(|row| number(row.cell(column?))).sum()),
            only: [false, true].map(|numeric| names().all(|name| is_number(name) == numeric)),
        }
    }

    /// The notice for the footer that starts with `row`, if one does. No end in a footer is `known` as a vertex.
    ///
    /// `apart` says that a blank row sets it off, and `rest` is the table after it.
    pub(crate) fn footer(
        &self,
        row: &Row,
        apart: bool,
        rest: &Rows,
        known: impl Fn(&str) -> bool,
        above: usize,
    ) -> Option<String> {
        let blanks = rest.separator == Separator::Space;
        if !self.is_note(row, apart, blanks, &known) {
            return None;
        }
        let (mut rest, mut next, mut last) = (rest.clone(), Row::default(), row.line);
        for _ in 0..FOOTER_ROWS {
            if !rest.next(&mut next).ok()? {
                let (first, last) = (row.line + above, last + above);
                return Some(match first == last {
                    true => format!("line {first} was skipped as a note or total below the table"),
                    false => format!("lines {first} to {last} were skipped as notes or totals below the table"),
                });
            }
            last = Some(next.line).filter(|_| self.is_note(&next, true, blanks, &known))?;
        }
        None
    }

    fn is_note(&self, row: &Row, apart: bool, blanks: bool, known: impl Fn(&str) -> bool) -> bool {
        let ([a, b], first) = (self.ends.map(|end| row.cell(end)), first_cell(row));
        let (total, remark) = (is_total(first), is_remark(first));
        // `Total,5` may have a vertex's number for its count.
        let counts = first == a && is_count([a, b]) && is_number(b.split(' ').next().unwrap_or(b));
        let prose = blanks && row.cells.len() > self.widest && !is_number(row.cell(2)) && !row.cell(2).starts_with('{');
        if blanks && !known(b) && (is_tally(row) || (self.only[1] && row.cells == ["-1", "-1"])) {
            return true;
        }
        // A sheet may add up every column of numbers, the ends' too.
        let is_sum = |cell: &str, sum: f64| number(cell).is_some_and(|value| (value - sum).abs() < 1e-9 * sum);
        if total
            && self.only[1]
            && first != a
            && ((is_sum(a, self.sums[0]) && is_sum(b, self.sums[1])) || !(known(a) || known(b)))
        {
            return true;
        }
        if known(a) || (known(b) && !counts) {
            return false;
        }
        if a.is_empty() || b.is_empty() {
            let sums = (a == b && is_number(first) && row.width >= self.widest && row.cell(0).is_empty())
                || self.measure.is_some_and(|column| is_sum(row.cell(column), self.sums[2]));
            let sentence = words(first) > self.words.max(2) || (remark && (words(first) > 1 || first.ends_with(':')));
            return total
                || sums
                || sentence
                || first.ends_with(" rows)")
                || first == "```"
                || (apart && (remark || !blanks));
        }
        let longest = words(a).max(words(b));
        let unlike = longest > self.words || [a, b].iter().any(|end| self.only[usize::from(!is_number(end))]);
        let unmeasured = !blanks && unlike && self.measure.is_some_and(|column| !is_number(row.cell(column)));
        let wordy = longest > self.words
            && (remark || total || (apart && self.measure.is_none() && [a, b].into_iter().any(is_sentence)));
        counts || wordy || (prose && (apart || remark || total)) || (apart && (total || remark || unmeasured))
    }
}
