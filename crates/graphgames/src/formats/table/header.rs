//! Telling a table's title and header from its edges, and finding the columns that hold the ends.

use super::ends::{Named, named};
use super::notes::is_tally;
use super::rows::Row;
use super::sample::{Sample, TITLE_ROWS, is_number};
use super::words::{PAIRS, is_attribute, pairs, plain};
use crate::formats::{Fault, ReadOptions, Separator};
use crate::text::{listed, quoted};

const STEMS: &[&str] = &["node", "vertex", "site", "end", "endpoint", "id", "name", "v", "n"];
const OTHER_WORDS: &[&str] = &["weight", "cost", "capacity", "length", "distance", "km", "id", "type", "label", "name"];

/// Where the edges are.
pub(super) struct Layout {
    /// The index in the sample of the first edge.
    pub(super) first: usize,
    /// Whether the row before it is a header. Any rows before that are a title.
    pub(super) headed: bool,
    pub(super) columns: [usize; 2],
    /// Whether the rows above the edges were judged by their looks, not by known column names.
    pub(super) guessed: bool,
    /// Whether the header or the caller says which columns are the ends.
    pub(super) explained: bool,
}

/// Columns such as `node1` and `node2`, or `Router A` and `Router B`, unless the rows below are named alike.
fn twin_columns(row: &Row, below: &[Row]) -> Option<[usize; 2]> {
    let cells: Vec<_> = row.cells.iter().take(200).map(|cell| plain(cell)).collect();
    (0..cells.len()).find_map(|a| {
        let (stem, last) = [('1', "2"), ('a', "b"), ('a', "z")]
            .into_iter()
            .filter_map(|(first, last)| Some((cells[a].strip_suffix(first)?, last)))
            .find(|(stem, last)| cells.contains(&format!("{stem}{last}")))?;
        let b = cells.iter().position(|cell| *cell == format!("{stem}{last}"))?;
        let wordy = STEMS.contains(&stem) || (stem.len() >= 4 && !stem.ends_with(|c: char| c.is_ascii_digit()));
        let alike = |row: &Row| [a, b].iter().any(|&end| plain(row.cell(end)).starts_with(stem) && stem.len() > 1);
        let recurs = recurs(row, [a, b], below);
        let series = ["3", "c"].iter().any(|third| cells.contains(&format!("{stem}{third}")));
        (wordy
            && !series
            && !is_attribute(row.cell(a), stem)
            && !below.is_empty()
            && !recurs
            && !below.iter().any(alike)
            && (stem.len() > 1 || !numbered(stem, below)))
        .then_some([a, b])
    })
}

fn is_end(name: &str, rows: &[Row]) -> bool {
    rows.iter().any(|row| row.cell(0) == name || row.cell(1) == name)
}

fn numbered(stem: &str, rows: &[Row]) -> bool {
    rows.iter().flat_map(|row| &row.cells).any(|cell| plain(cell).strip_prefix(stem).is_some_and(is_number))
}

/// Whether one of a row's would-be ends is an end further down, in a row that is not just the same again.
pub(super) fn recurs(row: &Row, columns: [usize; 2], below: &[Row]) -> bool {
    let ends = below.iter().filter(|other| other.cells != row.cells).flat_map(|other| columns.map(|c| other.cell(c)));
    ends.filter(|end| !end.is_empty()).any(|end| columns.iter().any(|&column| row.cell(column) == end))
}

pub(super) fn layout(sample: &Sample, options: &ReadOptions) -> Result<Layout, Fault> {
    let rows = &sample.rows[..];
    let mut chosen = None;
    if let Some(wanted) = &options.columns {
        match wanted.each_ref().map(|column| column.trim().parse::<usize>()) {
            [Ok(0), _] | [_, Ok(0)] => return Err(Fault::whole("--columns counts from 1")),
            [Ok(a), Ok(b)] => chosen = Some([a - 1, b - 1]),
            _ => return by_names(rows, wanted),
        }
    }
    let explained = chosen.is_some();
    let found = |first, headed, columns, guessed| Layout {
        first,
        headed,
        columns: chosen.unwrap_or(columns),
        guessed,
        explained,
    };
    if options.header == Some(false) {
        return Ok(found(0, false, [0, 1], false));
    }
    if let Some(Named { place, columns, usual, rival }) = named(sample) {
        let (row, below) = (&rows[place], &rows[place + 1..]);
        let is_edge = |above: &Row| above.cells.len() >= 2 && recurs(above, columns, below);
        let doubtful =
            sample.separator() == Separator::Space && recurs(row, columns, below) && options.header.is_none();
        if !rows[..place].iter().any(|above| above.width == row.width && is_edge(above)) {
            let twice = |&end: &usize| row.cells.iter().filter(|cell| plain(cell) == plain(row.cell(end))).count() > 1;
            return match columns.into_iter().find(twice).filter(|_| chosen.is_none()) {
                Some(end) => Err(which_columns(row, &format!("two columns are called {}", quoted(row.cell(end))))),
                None if doubtful => Err(header_or_edge(row.line, row.cell(columns[0]), row.cell(columns[1]))),
                None if let Some(rival) = rival.filter(|_| !explained) => {
                    let [one, other] = [columns, rival].map(|pair| pair.map(|end| quoted(row.cell(end))).join(" and "));
                    let cause =
                        format!("the ends may be {one}, or {other}; say which with --columns A,B, by name or number");
                    Err(Fault::at(row.line, cause))
                }
                None => Ok(Layout { explained: true, ..found(place + 1, true, columns, !usual) }),
            };
        }
    }
    let title = title_rows(sample);
    let Some((row, below)) = rows[title..].split_first() else { return Ok(found(title, false, [0, 1], true)) };
    if let Some(columns) = twin_columns(row, below) {
        return Ok(Layout { explained: true, ..found(title + 1, true, columns, true) });
    }
    if options.header != Some(true) && !looks_like_header(row, below, sample.separator()) {
        return Ok(found(title, false, [0, 1], true));
    }
    if options.header == Some(true) && super::counts::stated(row).is_some() {
        return Ok(found(title + 1, true, [0, 1], false));
    }
    let role = |column| OTHER_WORDS.contains(&plain(row.cell(column)).as_str()) || plain(row.cell(column)).is_empty();
    let text_beyond = below.iter().any(|row| row.cells.iter().skip(2).any(|cell| !cell.is_empty() && !is_number(cell)));
    let roles_beyond = (2..row.cells.len()).all(role);
    // One of a pair, as `From Bus` is, cannot be an end without the other.
    let split = || {
        pairs(row.cells.iter().map(|cell| &**cell))
            .iter()
            .any(|pair| (pair.columns[0] < 2) != (pair.columns[1] < 2) && !pair.attribute)
    };
    if chosen.is_none() && (role(0) || role(1) || split() || (!roles_beyond && (text_beyond || counts_up(below)))) {
        return Err(which_columns(row, "the header does not say which columns hold the ends"));
    }
    Ok(found(title + 1, true, [0, 1], options.header.is_none()))
}

fn by_names(rows: &[Row], wanted: &[String; 2]) -> Result<Layout, Fault> {
    let find = |row: &Row, name: &str| {
        let exact = row.cells.iter().position(|cell| cell == name.trim());
        exact.or_else(|| row.cells.iter().position(|cell| !plain(name).is_empty() && plain(cell) == plain(name)))
    };
    let header = rows.iter().take(TITLE_ROWS).enumerate().find_map(|(place, row)| {
        let columns = [find(row, &wanted[0])?, find(row, &wanted[1])?];
        Some(Layout { first: place + 1, headed: true, columns, guessed: false, explained: true })
    });
    header.ok_or_else(|| {
        let row = rows.iter().find(|row| row.cells.len() >= 2).cloned().unwrap_or_default();
        let [a, b] = wanted.each_ref().map(|name| quoted(name));
        Fault::at(row.line.max(1), format!("no header has the columns {a} and {b}; this row has {}", cells_of(&row)))
    })
}

/// Whether a row among the edges is another header, such as `Id,Label`. No name in one is `known` as a vertex.
pub(super) fn may_start_table(row: &Row, known: impl Fn(&str) -> bool) -> bool {
    let is_heading =
        |cell: &str| [OTHER_WORDS, &STEMS[..3], &["x", "y", "lat", "lon"]].concat().contains(&&*plain(cell));
    row.cells.len() >= 2
        && row.cells.iter().take(2).all(|cell| is_heading(cell) && !known(cell))
        && row.cell(0).len() > 1
}

fn cells_of(row: &Row) -> String {
    listed(row.cells.iter().map(|cell| quoted(cell)), 8)
}

pub(super) fn which_columns(row: &Row, cause: &str) -> Fault {
    Fault::at(row.line, format!("{cause}; choose two of {} with --columns A,B, by name or number", cells_of(row)))
}

pub(super) fn header_or_edge(line: usize, a: &str, b: &str) -> Fault {
    let (a, b) = (quoted(a), quoted(b));
    Fault::at(line, format!("{a} and {b} may be column names or an edge; say which with --header yes or --header no"))
}

/// Whether the first column runs 1, 2, 3 or the like, as a column of row numbers does.
pub(super) fn counts_up(rows: &[Row]) -> bool {
    let value = |row: &Row| row.cell(0).parse::<u32>().ok().map(u64::from);
    !rows.is_empty()
        && rows
            .iter()
            .zip(0..)
            .all(|(row, step)| value(row).is_some() && value(row) == value(&rows[0]).map(|first| first + step))
}

/// How many leading rows are prose: one cell that is not a number, or more words than the edges have.
fn title_rows(sample: &Sample) -> usize {
    let rows = &sample.rows[..];
    let Some(last) = rows.last().filter(|last| last.cells.len() >= 2) else { return 0 };
    let is_title = |(place, row): &(usize, &Row)| {
        let below = &rows[place + 1..];
        let words = row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let wordy = sample.separator() == Separator::Space
            && row.width > last.width
            && !is_number(row.cell(0))
            && !row.cell(2).starts_with('{')
            && (!is_number(row.cell(2)) || row.width > 3)
            && row.cells.iter().any(|word| word.len() >= 4)
            && !row.cells.iter().take(50).any(|word| word.len() >= 3 && !is_number(word) && is_end(word, below));
        let prose = (words == 1 && row.cell(1).is_empty() && !is_number(row.cell(0))) || wordy;
        !below.is_empty() && ((prose && !recurs(row, [0, 1], below)) || (is_tally(row) && !is_end(row.cell(1), below)))
    };
    rows.iter().take(TITLE_ROWS).enumerate().take_while(is_title).count()
}

/// Whether a row has words above columns of numbers, or a word that only a header would have.
fn looks_like_header(row: &Row, below: &[Row], separator: Separator) -> bool {
    if below.is_empty() || row.cells.iter().any(|cell| is_number(cell)) || recurs(row, [0, 1], below) {
        return false;
    }
    let numeric = |column| !row.cell(column).is_empty() && below.iter().all(|row| is_number(row.cell(column)));
    let known = row
        .cells
        .iter()
        .map(|cell| plain(cell))
        .any(|word| OTHER_WORDS.contains(&word.as_str()) || PAIRS[..8].as_flattened().contains(&word.as_str()));
    let ends = [plain(row.cell(0)), plain(row.cell(1))];
    // Between blanks, `a b` above `1 2` is more likely an edge than a header.
    let likely = match ends.each_ref().map(String::as_str) {
        ["s", "t"] | ["t", "s"] => false,
        ["u", "v"] | ["i", "j"] => true,
        _ => separator != Separator::Space || ends.iter().any(|end| end.len() >= 3),
    };
    let lettered = ends == ["u", "v"] && separator != Separator::Space;
    known
        || lettered
        || row.cell(0).is_empty()
        || (2..row.cells.len()).any(numeric)
        || (numeric(0) && numeric(1) && likely)
}
