//! Finding the header row that names the two ends, and its columns.
//!
//! Two headers are a pair if one becomes the other when a word is changed for its partner: From Bus and To Bus, A End
//! and Z End, `bus0` and `bus1`. Any other two words are partners if the columns below them share their names. A sheet
//! may have several pairs, and the values say which are the ends.

use std::collections::{HashMap, HashSet};

use super::header::recurs;
use super::rows::Row;
use super::sample::{Sample, TITLE_ROWS, is_number};
use super::words::{Pair, known_columns, leading_columns, loose_pairs, pairs, plain};
use crate::formats::Separator;

pub(super) struct Named {
    /// The header's index in the sample.
    pub(super) place: usize,
    pub(super) columns: [usize; 2],
    /// Whether the names are the usual ones, so that nothing was guessed.
    pub(super) usual: bool,
    /// Another pair that could as well be the ends.
    pub(super) rival: Option<[usize; 2]>,
}

/// The first row that names the two ends and fits the row below it.
pub(super) fn named(sample: &Sample) -> Option<Named> {
    sample.rows.iter().take(TITLE_ROWS).enumerate().find_map(|(place, row)| {
        let (above, below) = (&sample.rows[..place], &sample.rows[place + 1..]);
        let known = known_columns(row);
        let usual = known.or_else(|| leading_columns(row));
        let found = if may_be_header(row, above, below) { by_rule(row, below) } else { Vec::new() };
        // `From` and `To` may be dates, and `from_port` and `to_port` may stand before the devices.
        let stands = |&columns: &[usize; 2]| {
            found.is_empty() || found.contains(&columns) || (known.is_some() && !holds_measures(columns, below))
        };
        let (columns, usual, rival) = match usual.filter(stands) {
            Some(columns) => (columns, true, None),
            None => (*found.first()?, false, found.get(1).copied()),
        };
        let fits = below.first().map_or(above.iter().all(|above| above.cells.len() < 2), |next| {
            sample.separator() != Separator::Space
                || (next.width > columns[0].max(columns[1]) && next.width + 1 >= row.width)
        });
        fits.then_some(Named { place, columns, usual, rival })
    })
}

/// Whether a row is the first to fill the table's width, and unlike those below it.
fn may_be_header(row: &Row, above: &[Row], below: &[Row]) -> bool {
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    filled(row) >= 2
        && !below.is_empty()
        && above.iter().all(|above| filled(above) < filled(row))
        && !recurs(row, [0, 1], below)
}

fn values<'a>(columns: [usize; 2], rows: &'a [Row]) -> impl Iterator<Item = [&'a str; 2]> + Clone {
    rows.iter().map(move |row| columns.map(|column| row.cell(column))).filter(|ends| !ends.contains(&""))
}

/// Whether the columns hold dates, times or decimals.
fn holds_measures(columns: [usize; 2], rows: &[Row]) -> bool {
    let is_measure = |cell: &str| {
        let parts: Vec<_> = cell.split(['-', '/', '.', ' ', 'T']).take(5).collect();
        let digits = parts.iter().take(3).all(|part| part.parse::<u16>().is_ok());
        let date = digits && parts.len() >= 3 && (parts[0].len() == 4 || parts[2].len() == 4);
        let time = cell.split(':').count() >= 2 && cell.split(':').all(|part| part.len() <= 2 && is_number(part));
        date || time || (is_number(cell) && cell.contains(['.', ',']) && !cell.ends_with(".0"))
    };
    2 * values(columns, rows).filter(|ends| ends.iter().any(|end| is_measure(end))).count() > rows.len()
}

/// Whether some name stands in both columns, as the vertices of most graphs do.
fn overlap(columns: [usize; 2], rows: &[Row]) -> bool {
    let firsts: HashSet<_> = values(columns, rows).map(|[a, _]| a).collect();
    values(columns, rows).any(|[_, b]| firsts.contains(b))
}

/// The edges with their vertices numbered as they come, so that ids and names of one graph compare equal.
fn pattern(columns: [usize; 2], rows: &[Row]) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |name| {
        let next = numbers.len();
        *numbers.entry(name).or_insert(next)
    };
    values(columns, rows).flatten().map(number).collect()
}

/// The headers that differ by any one word, above columns that look like a graph's ends as the first two do not.
fn by_values(row: &Row, below: &[Row]) -> Vec<Pair> {
    let firsts: HashSet<_> = below.iter().map(|row| plain(row.cell(0))).collect();
    // A matrix has its headers down the side too.
    let is_value = |cell: &str| is_number(cell) || firsts.contains(&plain(cell));
    if row.cells.iter().take(200).any(|cell| is_value(cell)) || overlap([0, 1], below) {
        return Vec::new();
    }
    let is_graph = |columns| {
        let edges: HashSet<_> = values(columns, below).collect();
        overlap(columns, below) && 2 * edges.len() > below.len() && edges.iter().all(|[a, b]| a != b)
    };
    let mut found = loose_pairs(row);
    found.retain(|pair| (pair.place || firsts.len() == below.len()) && is_graph(pair.columns));
    found
}

/// The pairs of columns that may be the ends, one for each different graph.
fn by_rule(row: &Row, below: &[Row]) -> Vec<[usize; 2]> {
    let is_header = |pair: &Pair| {
        let names = pair.columns.map(|column| row.cell(column));
        let alike = |end: &str| pair.lettered && plain(end).starts_with(&pair.stem);
        let echoes = |other: &Row| {
            other.cells.iter().take(200).any(|cell| names.contains(&&**cell))
                || pair.columns.iter().any(|&column| alike(other.cell(column)))
        };
        let numbered = pair.lettered && row.cells.iter().any(|cell| is_number(cell));
        !numbered && !below.iter().filter(|other| other.cells != row.cells).any(echoes)
    };
    let holds_ends = |pair: &Pair| {
        let (columns, edges) = (pair.columns, values(pair.columns, below));
        let loops = edges.clone().filter(|[a, b]| a == b).count();
        2 * edges.clone().count() >= below.len() && 2 * loops <= edges.count() && !holds_measures(columns, below)
    };
    let mut found = pairs(row.cells.iter().map(|cell| &**cell));
    found.retain(|pair| !pair.attribute && is_header(pair) && holds_ends(pair));
    if found.is_empty() && known_columns(row).or_else(|| leading_columns(row)).is_none() {
        found = by_values(row, below);
        found.retain(|pair| !pair.attribute && is_header(pair) && holds_ends(pair));
    }
    if found.iter().any(|pair| pair.place) {
        found.retain(|pair| pair.place || pair.columns == [0, 1]);
    } else if overlap([0, 1], below) && (0..2).all(|column| !below.iter().all(|row| is_number(row.cell(column)))) {
        // The first two columns are ends by their looks, and a pair beside them describes the link.
        found.retain(|pair| pair.columns.iter().any(|&column| column < 2));
    }
    let mut graphs = HashSet::new();
    found.into_iter().map(|pair| pair.columns).filter(|&columns| graphs.insert(pattern(columns, below))).collect()
}
