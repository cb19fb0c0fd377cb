//! The header: a row that names a known pair of ends, or that the user calls one.
//!
//! Two headers are a pair if one becomes the other when a word is changed for its partner: From Bus and To Bus, A End
//! and Z End, `bus0` and `bus1`.

use super::rows::Row;
use super::{Table, is_number};
use crate::sink::composed;
use crate::{Fault, ReadOptions, Separator, Setting};
use graphgames_core::text::{listed, quoted};

/// How far down a header is looked for.
const TITLE_ROWS: usize = 30;
/// The first two are so usual that a vertex with one of their words for its name raises no doubt.
const PARTNERS: &str = "source/target from/to src/dst src/dest src/tgt src/target source/destination source/dest \
    source/sink origin/destination origin/dest orig/dest tail/head parent/child sender/receiver start/end begin/end \
    start/finish local/remote near/far left/right upstream/downstream sending/receiving init/term first/second hv/lv \
    a/b a/z 0/1 1/2 f/t i/j u/v";
/// What a vertex is called, and then what its name is called. They decide between several pairs.
const PLACES: [&str; 2] =
    ["endpoint node vertex bus site side device router switch host station city point end id", "name label code"];

/// A header without its letter case, spaces and punctuation.
pub fn plain(cell: &str) -> String {
    composed(cell).chars().take(80).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) struct Pair {
    pub(crate) columns: [usize; 2],
    /// Its place in [`PARTNERS`].
    partners: usize,
    /// What the two headers share.
    stem: String,
    /// Whether they differ only by a letter or a digit, as the names of vertices do too.
    pub(crate) lettered: bool,
}

impl Pair {
    /// 0 for the bare words, 1 for a place, 2 for a place's name, and 3 for anything else, such as a port.
    pub(crate) fn rank(&self) -> usize {
        let (mut stem, mut words) = (self.stem.clone(), PLACES.iter());
        let mut rank = 0;
        while !stem.is_empty() && rank < 3 {
            stem = words.next().into_iter().flat_map(|w| w.split(' ')).fold(stem, |stem, w| stem.replacen(w, "", 1));
            rank += 1;
        }
        rank
    }

    pub(super) fn is_usual(&self) -> bool {
        self.partners < 2 && self.stem.is_empty()
    }
}

/// Every pair among some headers.
pub(crate) fn pairs<'a>(headers: impl Iterator<Item = &'a str>) -> Vec<Pair> {
    let cells: Vec<_> = headers.take(200).map(plain).collect();
    let mut found: Vec<Pair> = Vec::new();
    for (first, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.contains(char::is_alphabetic)) {
        for (partners, (word, partner)) in PARTNERS.split(' ').filter_map(|pair| pair.split_once('/')).enumerate() {
            for (at, _) in cell.match_indices(word) {
                let with = |other: &str| [&cell[..at], other, &cell[at + word.len()..]].concat();
                let (stem, lettered, wanted) = (with(""), word.len() == 1, with(partner));
                let is_series = lettered && ["c", "3", "k"].iter().any(|third| cells.contains(&with(third)));
                let is_letter = stem.is_empty() && lettered && !matches!(word, "i" | "u");
                for second in (0..cells.len()).filter(|&second| cells[second] == wanted && !is_series && !is_letter) {
                    if found.iter().all(|pair| pair.columns != [first, second]) {
                        found.push(Pair { columns: [first, second], partners, stem: stem.clone(), lettered });
                    }
                }
            }
        }
    }
    found
}

/// Whether a lettered pair heads the rows below, as `node1,node2` does unless they have `node3`.
fn heads(pair: &Pair, row: &Row, above: &[Row], below: &[Row]) -> bool {
    let is_alike = |name: &str| {
        if pair.stem.is_empty() { name.len() == 1 && !is_number(name) } else { plain(name).starts_with(&pair.stem) }
    };
    let names_columns = || {
        let is_name =
            |(column, cell): (usize, &str)| !is_number(cell) && below.iter().all(|row| row.cell(column) != cell);
        row.cells.len() > 2
            && row.cells.iter().map(|cell| &**cell).enumerate().take(200).all(|one| one.1.is_empty() || is_name(one))
    };
    !above.iter().any(|title| title.cells.len() >= row.cells.len() && title.has(pair.columns))
        && !below.is_empty()
        && !below
            .iter()
            .any(|other| other.cells != row.cells && pair.columns.iter().any(|&end| is_alike(other.cell(end))))
        && (pair.rank() < 3 || names_columns())
}

/// The first row that names the ends, and the best pairs in it. More than one leaves a doubt.
pub(super) fn find(table: &Table) -> Option<(usize, Vec<Pair>)> {
    table.top.iter().enumerate().take(TITLE_ROWS).find_map(|(place, row)| {
        let (above, below) = (&table.top[..place], &table.top[place + 1..]);
        // Between blanks, a sentence may have the words "from" and "to".
        let is_prose =
            table.dialect.separator == Separator::Space && below.first().is_some_and(|next| next.width + 1 < row.width);
        let mut found = pairs(row.cells.iter().map(|cell| &**cell));
        found.retain(|pair| !is_prose && (!pair.lettered || heads(pair, row, above, below)));
        found.sort_by_key(Pair::rank);
        let (best, partners) = found.first().map(|best| (best.rank(), best.partners))?;
        // `From` and `To` beside `Site A` and `Site B` may be dates.
        found.retain(|pair| pair.rank() == best || (best == 0 && pair.rank() < 3 && pair.partners != partners));
        Some((place, found))
    })
}

/// The column that a name or a number from 1 means.
pub fn column(header: Option<&Row>, wanted: &str) -> Option<usize> {
    let place = |same: &dyn Fn(&str) -> bool| header?.cells.iter().position(|cell| same(cell));
    let by_name = || {
        place(&|cell| cell == wanted.trim())
            .or_else(|| place(&|cell| !plain(cell).is_empty() && plain(cell) == plain(wanted)))
    };
    wanted.trim().parse::<usize>().map_or_else(|_| by_name(), |number| number.checked_sub(1))
}

impl Table<'_> {
    /// Settles the header and the ends, as far as the options and the known pairs do.
    pub(super) fn place_header(&mut self, options: &ReadOptions) -> Result<(), Fault> {
        if let Some((place, pairs)) = find(self).filter(|_| options.header != Some(false)) {
            let recurs =
                |row: &Row| pairs[0].columns.iter().any(|&end| self.is_end(row.cell(end), pairs[0].columns, row));
            // Among other edges, `source target` is one more.
            let is_edge = self.top[..place].iter().any(|row| row.has(pairs[0].columns)) && recurs(&self.top[place]);
            if !is_edge {
                (self.header, self.ends, self.pairs) = (Some(place), pairs[0].columns, pairs);
            }
        }
        if options.header == Some(true) && self.header.is_none() {
            self.header = self.top.iter().position(|row| row.cells.len() > self.ends[1]).or(Some(0));
        }
        let Some(wanted) = &options.columns else { return Ok(()) };
        let ends = |row| Some([column(row, &wanted[0])?, column(row, &wanted[1])?]).filter(|[a, b]| a != b);
        let named =
            || self.top.iter().take(TITLE_ROWS).enumerate().find_map(|(at, row)| Some((Some(at), ends(Some(row))?)));
        (self.header, self.ends) = ends(None).map(|ends| (self.header, ends)).or_else(named).ok_or_else(|| {
            let row = self.head().or_else(|| self.top.iter().find(|row| row.cells.len() >= 2)).unwrap_or(&self.top[0]);
            let ([a, b], cells) =
                (wanted.each_ref().map(|name| quoted(name)), row.cells.iter().map(|cell| quoted(cell)));
            Fault::at(
                row.line,
                format!("there are no columns {a} and {b}, counting from 1; this row has {}", listed(cells, 8)),
            )
        })?;
        Ok(())
    }

    /// Whether a name is in these columns of some row at the top, other than `own` and a title wider than it.
    pub(super) fn is_end(&self, name: &str, columns: [usize; 2], own: &Row) -> bool {
        let mut others =
            self.top.iter().filter(|row| row.line > own.line || (row.line < own.line && row.width <= own.width));
        others.any(|row| columns.iter().any(|&end| row.cell(end) == name))
    }

    pub fn header_or_edge(&self, row: &Row) -> Fault {
        let fault = Fault::at(row.line, format!("{} may be column names or an edge", row.shown()));
        fault.or(Setting::Header.to("yes"), "reads it as a header").or(Setting::Header.to("no"), "reads it as an edge")
    }
}
