//! Adjacency lists: a line for each vertex, with its neighbours.
//!
//! NetworkX writes `a b c`, or in its multiline form `a 2` and then a line for each neighbour. The House of Graphs
//! writes `1: 2 3`, and people and sheets also put commas between the neighbours.

use std::collections::HashSet;

use super::error::MANY_GRAPHS;
use super::mirrored::Listing;
use super::sink::{count, lines};
use super::table::{Row, Rows, SAMPLE_ROWS, separator_of_lists, split_list};
use super::{Fault, Separator, Sink};
use crate::text::quoted;

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).filter(|(_, line)| !line.starts_with(['#', '%']))
}

/// The two sides of `a: b c` or `1:2 3`. A colon inside a name, as in `fe80::1`, has no blank after it.
fn at_colon(line: &str) -> Option<(&str, &str)> {
    let numbers = || line.matches(':').count() == 1 && line.bytes().all(|byte| b"0123456789:, \t".contains(&byte));
    let ends_name = |&(place, _): &(usize, &str)| line[place + 1..].chars().next().is_none_or(char::is_whitespace);
    let (place, _) = line.match_indices(':').find(ends_name).or_else(|| line.match_indices(':').find(|_| numbers()))?;
    let (name, list) = (line[..place].trim_end(), line[place + 1..].trim().trim_end_matches(';'));
    (!name.is_empty() && !name.ends_with(':') && !name.contains(['{', '[', ',', '\t']))
        .then(|| (name.trim_matches(['"', '\'']), list))
}

fn has_colons(text: &str) -> bool {
    let mut top = statements(text).take(SAMPLE_ROWS).peekable();
    top.peek().is_some() && top.all(|(_, line)| at_colon(line).is_some_and(|(_, list)| !list.contains(": ")))
}

/// Whether the text is in NetworkX's multiline form, in which every neighbour has its attributes in braces.
fn is_multiline(text: &str) -> bool {
    let (mut owed, mut neighbours) = (0, 0);
    for (_, line) in statements(text).take(SAMPLE_ROWS) {
        match (owed, heading(line), neighbour(line)) {
            (0, Some((_, degree)), _) => owed = degree,
            (1.., _, Some((name, _))) if name.starts_with('(') || !name.contains([' ', '\t']) => {
                (owed, neighbours) = (owed - 1, neighbours + 1)
            }
            _ => return false,
        }
    }
    neighbours > 0
}

fn heading(line: &str) -> Option<(&str, u128)> {
    let (name, degree) = line.rsplit_once([' ', '\t'])?;
    Some((name.trim_end(), count(degree)?))
}

fn neighbour(line: &str) -> Option<(&str, &str)> {
    let (name, attributes) = line.split_once('{')?;
    (line.ends_with('}') && name.ends_with([' ', '\t'])).then(|| (name.trim_end(), attributes))
}

pub(super) fn recognises(text: &str) -> bool {
    // NetworkX opens an adjacency list, and never an edge list, with the command and the time.
    let stamped = text.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "));
    stamped || has_colons(text) || is_multiline(text)
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    sink.listing = Listing::Lists;
    if is_multiline(text) {
        multiline(text, sink)
    } else if statements(text).next().is_some_and(|(_, line)| at_colon(line).is_some()) {
        with_colons(text, sink)
    } else {
        plain(text, sink)
    }
}

fn multiline(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut lines = statements(text);
    while let Some((top, line)) = lines.next() {
        let (name, degree) = heading(line).ok_or_else(|| Fault::at(top, "expected a vertex and its degree"))?;
        let from = sink.vertex(name)?;
        for _ in 0..degree {
            let (number, line) =
                lines.next().ok_or_else(|| Fault::at(top, "some of these neighbours are missing; is it cut off?"))?;
            let (name, attributes) = neighbour(line)
                .ok_or_else(|| Fault::at(number, "expected a neighbour and its attributes in braces"))?;
            if attributes != "}" {
                sink.ignore("edge attributes");
            }
            let to = sink.vertex(name)?;
            sink.edge(from, to)?;
        }
    }
    Ok(())
}

fn with_colons(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let sides = |number, line| at_colon(line).ok_or_else(|| Fault::at(number, "expected a vertex and a colon"));
    let (mut commas, mut spaced) = (false, false);
    for (number, line) in statements(text) {
        let (name, list) = sides(number, line)?;
        if sink.existing(name).is_some() {
            return Err(Fault::at(number, format!("{} has a second list, as if {MANY_GRAPHS}", quoted(name))));
        }
        sink.vertex(name)?;
        (commas, spaced) = (commas || list.contains([',', ';']), spaced || name.contains(' '));
    }
    // Each vertex has a line in the House of Graphs, and `key: value` is not a graph at all.
    let open = sink.options.format.is_some();
    for (number, line) in statements(text) {
        let (name, list) = sides(number, line)?;
        let from = sink.vertex(name)?;
        let whole = (commas && spaced) || list.contains([',', ';']) || sink.existing(list).is_some();
        for name in split_list(list, !whole) {
            let to = match sink.existing(name) {
                Some(to) => to,
                None if open && (whole || !spaced) && !name.contains([':', '(', ')', '{', '}']) => sink.vertex(name)?,
                None => {
                    let lists = statements(text).filter_map(|(_, line)| at_colon(line));
                    if !open
                        && !lists.flat_map(|(_, list)| split_list(list, true)).any(|to| sink.existing(to).is_some())
                    {
                        return Err(Fault::at(
                            number,
                            "these lines look like keys with values, as in YAML; write one edge a line",
                        ));
                    }
                    let advice = if open { "" } else { "; if it is a whole list of neighbours, give --format adjlist" };
                    let cause = format!("{} has no line of its own, so the file may be cut off{advice}", quoted(name));
                    return Err(Fault::at(number, cause));
                }
            };
            sink.edge(from, to)?;
        }
    }
    Ok(())
}

fn plain(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let separator = sink.options.separator.unwrap_or_else(|| separator_of_lists(text));
    let (mut table, mut row) = (Rows::new(text, separator), Row::default());
    if sink.options.header == Some(true) {
        table.next(&mut row)?;
    }
    // Where a sheet has all the neighbours in one cell, blanks part them unless they belong to a vertex's name.
    let (mut rows, mut spaced) = (table.clone(), HashSet::new());
    while separator != Separator::Space && rows.next(&mut row)? {
        spaced.extend(row.cells.first().filter(|name| name.contains([' ', ',', ';', '|'])).cloned());
    }
    while table.next(&mut row)? {
        if row.cell(0).is_empty() {
            return Err(Fault::at(row.line, "this row does not start with a vertex"));
        }
        let from = sink.vertex(row.cell(0))?;
        let start = 1 + usize::from(super::table::is_arrow(row.cell(1)));
        for cell in row.cells.iter().skip(start).filter(|cell| !cell.is_empty()) {
            if cell.starts_with('{') && (cell.contains(':') || cell == "{}") {
                return Err(Fault::at(row.line, "this line has attributes, as in an edge list (--format edgelist)"));
            }
            let mut add = |name| sink.vertex(name).and_then(|to| sink.edge(from, to));
            match separator {
                _ if cell.starts_with('(') || spaced.contains(cell) => add(cell)?,
                Separator::Space if cell.contains(' ') => add(cell)?,
                _ => split_list(cell, spaced.is_empty() && row.cells.len() == 2).try_for_each(add)?,
            }
        }
    }
    Ok(())
}
