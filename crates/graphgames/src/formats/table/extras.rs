//! Where no header names the ends, they are the first two cells. These are the signs that the text is something else.

use std::collections::HashSet;

use super::header::{counts_up, which_columns};
use super::is_arrow;
use super::rows::Row;
use super::sample::{SAMPLE_ROWS, is_number, number};
use super::words::pairs;
use crate::formats::sink::count;
use crate::formats::{Fault, Separator};
use crate::text::quoted;

/// What SIF files and typed sentences put between two names.
const RELATIONS: &[&str] = &["pp", "pd", "link", "links", "linked", "edge", "to", "connects", "connected", "interacts"];
/// What other formats put before them.
const TAGS: &[&str] = &["e", "a", "l", "edge", "link", "arc", "connect", "add", "addlink"];

/// `bare` is for rows with no header at all, of which the caller has said nothing either. `sif` is for that extension.
pub(super) fn check(rows: &[Row], separator: Separator, bare: bool, sif: bool) -> Result<(), Fault> {
    let fault = (piece_of_syntax(rows, separator).or_else(|| relation(rows, sif)))
        .or_else(|| named_edges(rows))
        .or_else(|| values_for_ends(rows))
        .or_else(|| bare.then(|| one_long_row(rows).or_else(|| further_names(rows, separator)))?);
    fault.map_or(Ok(()), Err)
}

fn column<'a>(rows: &'a [Row], column: usize) -> HashSet<&'a str> {
    rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect()
}

fn is_attribute(cell: &str) -> bool {
    cell.is_empty() || cell.starts_with(['{', '[', '(', ':']) || cell.contains('=')
}

fn are_words(names: &HashSet<&str>) -> bool {
    !names.iter().any(|name| is_number(name))
}

fn are_among(names: &HashSet<&str>, words: &[&str]) -> bool {
    names.iter().all(|name| words.contains(&&*name.to_lowercase()))
}

/// What the names in one file tend to share. `red` after `a b` is an attribute, and `York` after `Boston New` is not.
fn style(name: &str) -> [bool; 3] {
    let coded = name.len() <= 2 || name.contains(char::is_numeric);
    [coded, name.starts_with(char::is_uppercase), name.starts_with(char::is_numeric)]
}

/// Ends with unmatched brackets, signs, or keys as in `from=a to=b`.
fn piece_of_syntax(rows: &[Row], separator: Separator) -> Option<Fault> {
    let blanks = separator == Separator::Space;
    let is_piece = |cell: &&str| {
        let count = |marks: [char; 3]| cell.matches(marks).count();
        let tag =
            cell.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_alphabetic) && !name.contains('>'));
        count(['(', '[', '{']) != count([')', ']', '}'])
            || (blanks && (tag || matches!(*cell, "=" | ":=" | "|" | "<-" | "<=>" | "==")))
    };
    fn key(cell: &str) -> Option<&str> {
        let (key, value) = cell.split_once('=')?;
        (!key.is_empty() && key.chars().all(char::is_alphabetic) && !value.trim_matches('=').is_empty()).then_some(key)
    }
    let mut faults = rows.iter().filter(|row| !row.text().contains('"') || row.cell(0).contains('"')).filter_map(|row| {
        let [a, b] = [0, 1 + usize::from(is_arrow(row.cell(1)))].map(|end| row.cell(end));
        let keyed = key(a).zip(key(b)).is_some_and(|(one, other)| one != other);
        let piece = [a, b].into_iter().find(is_piece).or(keyed.then_some(a))?;
        let cause = format!(
            "{} looks like a piece of a program or of a printed list, and not like a vertex; write two names a line, \
             and put double quotes around a name that really has such marks",
            quoted(piece)
        );
        Some(Fault::at(row.line, cause))
    });
    // A sheet may have a name that was cut short.
    faults.next().filter(|_| blanks || 2 * (faults.count() + 1) > rows.len())
}

/// The first row, if every row has a third cell that could be a name, and no name is in both of the first two columns.
fn first_of_triples<'r, 'a>(rows: &'r [Row<'a>]) -> Option<&'r Row<'a>> {
    let mut split = rows.iter().filter(|row| row.cells.len() >= 2);
    let triples = split.clone().all(|row| !is_attribute(row.cell(2)) && !is_arrow(row.cell(1)));
    split.next().filter(|_| triples && column(rows, 0).is_disjoint(&column(rows, 1)))
}

/// Rows such as `a pp b` and `a is joined to b`.
pub(super) fn relation(rows: &[Row], sif: bool) -> Option<Fault> {
    let first = first_of_triples(rows).or_else(|| rows.iter().find(|row| sif && row.cells.len() >= 3))?;
    let [firsts, seconds] = [0, 1].map(|place| column(rows, place));
    let one_word = seconds.len() == 1 && are_words(&seconds);
    let is_end = |&place: &usize| {
        let names = column(rows, place);
        let joined = !firsts.is_disjoint(&names) && (are_words(&names) || (one_word && place == 2));
        seconds.is_disjoint(&names)
            && (joined || (place == 2 && are_among(&seconds, RELATIONS) && are_words(&names) == are_words(&firsts)))
    };
    let last = if one_word && rows.len() >= 2 { first.cells.len().min(8) } else { 3 };
    let end = if sif { 2 } else { (2..last).rev().find(|&place| is_end(&place) && (place == 2 || !is_end(&2)))? };
    let single = |row: &Row| {
        row.cells.len() == end + 1
            || (row.cells.len() > end
                && !is_number(row.cell(end))
                && row.cells[end + 1..].iter().all(|cell| is_number(cell) || cell == "."))
    };
    let advice = match (rows.iter().all(single), rows.len() < SAMPLE_ROWS) {
        (true, true) => format!("give --columns 1,{}", end + 1),
        (true, false) => format!("if no line has a further name, give --columns 1,{}", end + 1),
        (false, _) => "write one edge a line".into(),
    };
    Some(Fault::at(
        first.line,
        format!("{} looks like a relation between two names, as in SIF; {advice}", quoted(first.cell(1))),
    ))
}

/// Rows such as `L1 a b`, `edge a b`, `1. a - b` and `1 1 2`.
fn named_edges(rows: &[Row]) -> Option<Fault> {
    let [firsts, seconds, thirds, fourths] = [0, 1, 2, 3].map(|place| column(rows, place));
    if rows.iter().all(|row| is_arrow(row.cell(2))) && !seconds.is_disjoint(&fourths) && firsts.is_disjoint(&seconds) {
        return Some(Fault::at(rows[0].line, "the first column seems to name the edges; give --columns 2,4"));
    }
    let shared = thirds.intersection(&seconds).count();
    let unique = firsts.len() == rows.len() && rows.len() >= 3 && 2 * shared >= thirds.len();
    let tagged = firsts.len() == 1
        && are_among(&firsts, TAGS)
        && (shared > 0 || firsts.iter().all(|tag| tag.len() > 1))
        && are_words(&seconds) == are_words(&thirds);
    let apart = first_of_triples(rows).is_some() && firsts.is_disjoint(&thirds);
    // A row's number may also be a vertex. Then the first two columns make loops, and the next two none.
    let loops = |a, b| rows.iter().any(|row| row.cell(a) == row.cell(b));
    let whole = thirds.len() >= 3 && thirds.iter().all(|third| count(third).is_some());
    let numbered =
        counts_up(rows) && rows.iter().all(|row| row.cells.len() >= 3) && whole && loops(0, 1) && !loops(1, 2);
    let first = rows.iter().find(|row| row.cells.len() >= 3)?;
    ((apart && (unique || tagged)) || numbered)
        .then(|| which_columns(first, "the first column may name the edges, and the next two their ends"))
}

/// Rows such as `Oslo 59.9 10.7`, which places a vertex, and `a-b 3`, which weighs an edge.
fn values_for_ends(rows: &[Row]) -> Option<Fault> {
    let is_fraction = |cell: &str| number(cell).is_some_and(|value| value.fract() != 0.0) && cell.contains('.');
    let top =
        rows.iter().take_while(|row| is_number(row.cell(1)) && !is_number(row.cell(0)) || row.cell(1).contains('.'));
    let top = &rows[..top.take_while(|row| !is_fraction(row.cell(0))).count()];
    let (names, first) = (column(top, 0), top.first()?);
    let halves: Option<Vec<_>> = names.iter().map(|name| name.split_once('-')).collect();
    let chained = |halves: Vec<(&str, &str)>| halves.iter().any(|(a, _)| halves.iter().any(|(_, b)| a == b));
    let cause = match top.iter().filter(|row| is_fraction(row.cell(1))).count() {
        _ if top.len() < 3 || names.len() < top.len() || !top.iter().all(|row| is_number(row.cell(1))) => return None,
        _ if halves.is_some_and(chained) => "the first cell looks like a whole edge; write its ends as two cells",
        fractions if 2 * fractions > top.len() => {
            "these rows look like vertices with their measures, and not like edges"
        }
        _ => return None,
    };
    Some(Fault::at(first.line, format!("{} looks like a value, and not like a vertex: {cause}", quoted(first.cell(1)))))
}

/// A whole graph typed on a line or two, in a way that has no reader.
fn one_long_row(rows: &[Row]) -> Option<Fault> {
    let first = rows.first().filter(|_| rows.len() <= 2)?;
    if rows.len() == 1
        && first.cells.len() > 2
        && pairs(first.cells.iter().map(|cell| &**cell))
            .iter()
            .any(|pair| !pair.lettered || first.cells.iter().all(|cell| !cell.contains(char::is_numeric)))
    {
        return Some(Fault::whole("the file has no edges, only a header"));
    }
    let least = match first.cell(0) {
        name if is_number(name) || rows.len() == 2 => 5,
        name if first.cells.iter().all(|cell| cell.contains([' ', '-', ',', ';'])) && name.len() <= 8 => 3,
        _ => 4,
    };
    let kind = |cell: &str| (style(cell), count(cell).is_some(), is_number(cell), cell.starts_with('{'));
    let like = |cell: &str| kind(cell) == kind(first.cell(0));
    let ends: HashSet<_> = rows.iter().flat_map(|row| row.cells.iter().take(200)).collect();
    let repeats = rows.len() == 1 || 2 * ends.len() <= rows.iter().map(|row| row.cells.len()).sum();
    let long = |row: &Row| row.cells.len() >= least && row.cells.iter().all(|cell| like(cell));
    (repeats && rows.iter().all(long)).then(|| {
        Fault::at(
            first.line,
            "this line seems to hold more than one edge; write one edge a line, or pairs as in a-b, b-c",
        )
    })
}

/// Further cells that may be more of the names, or more vertices.
fn further_names(rows: &[Row], separator: Separator) -> Option<Fault> {
    let named = |row: &Row| row.cells.len() >= 3 && !is_number(row.cell(1)) && !is_number(row.cell(2));
    if rows.len() >= 2 && counts_up(rows) && rows.iter().all(named) && !rows[0].cell(2).starts_with('{') {
        return Some(which_columns(&rows[0], "the first column may number the edges, and there is no header"));
    }
    let start = |row: &Row| 2 + usize::from(separator == Separator::Space && is_arrow(row.cell(1)));
    let ends: HashSet<_> = rows.iter().flat_map(|row| [row.cell(0), row.cell(start(row) - 1)]).collect();
    let plain = rows.iter().filter(|row| row.cells.len() <= start(row) || !is_attribute(row.cell(start(row))));
    let widths: HashSet<_> = plain.map(|row| row.cells.len() + 2 - start(row)).collect();
    let wide = || rows.iter().filter(|row| !is_attribute(row.cell(start(row))));
    let further = || wide().flat_map(|row| &row.cells[start(row)..]);
    let vertices = further().filter(|cell| ends.contains(&***cell)).count();
    let are_vertices = match widths.len() {
        _ if wide().all(|row| !is_number(row.cell(start(row)))) => {
            wide().all(|row| ends.contains(row.cell(start(row))))
        }
        3.. => 2 * vertices > further().count(),
        2 => !widths.contains(&2) && rows.len() >= 4 && vertices == further().count(),
        _ => false,
    };
    // `1 2,5 3,1` gives each neighbour with a weight.
    let is_arc =
        |cell: &str| cell.split_once([',', ':']).is_some_and(|(to, weight)| ends.contains(to) && is_number(weight));
    let is_name = |row: &&Row| {
        let (cell, alone) = (row.cell(start(row)), rows.len() == 1 && row.cells.len() > start(row) + 1);
        let part = separator == Separator::Space
            && (widths.len() > 1 || alone)
            && !is_number(cell)
            && (ends.contains(cell)
                || style(cell) == style(row.cell(start(row) - 1))
                || row.cells.len() > start(row) + 1);
        part || (!is_arc(row.cell(0)) && is_arc(row.cell(1)) && is_arc(cell))
    };
    let row = wide().next().filter(|_| are_vertices).or_else(|| wide().find(is_name))?;
    let cause = format!(
        "{} may be a third vertex or part of a name; write one edge a line, and put double quotes around names and \
         attributes that hold spaces, or add a header that names each column",
        quoted(row.cell(start(row)))
    );
    Some(Fault::at(row.line, cause))
}
