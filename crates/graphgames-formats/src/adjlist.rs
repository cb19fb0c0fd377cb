//! Adjacency lists: a line for each vertex, with its neighbours.
//!
//! NetworkX writes `a b c`, or in its multiline form `a 2` and then a line for each neighbour. The House of Graphs
//! writes `1: 2 3`, and people and sheets also put commas between the neighbours.

use std::collections::HashSet;

use super::error::MANY_GRAPHS;
use super::mirrored::Listing;
use super::sink::{count, lines};
use super::table::{Dialect, Row, Rows, TOP_ROWS, is_arrow};
use super::{Fault, Format, Separator, Setting, Sink};
use graphgames_core::text::quoted;

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).filter(|(_, line)| !line.starts_with('#') && !line.starts_with("% "))
}

/// The line that counts the lists with colons, if there is one, and those lists. Only comments stand above it.
fn counted_lists(text: &str) -> (Option<(usize, u128)>, impl Iterator<Item = (usize, &str)> + Clone) {
    let first = statements(text).find(|(_, line)| *line != "c" && !line.starts_with("c "));
    let stated = first.and_then(|(number, line)| Some((number, count(line)?)));
    (stated, statements(text).skip_while(move |&(number, _)| stated.is_some_and(|(line, _)| number <= line)))
}

/// The names in `b, c` or `['b', 'c']`, and with `blanks` in `b c`.
pub(super) fn split_list(list: &str, blanks: bool) -> impl Iterator<Item = &str> {
    let list = list.strip_prefix(['[', '{']).and_then(|list| list.strip_suffix([']', '}'])).unwrap_or(list);
    let blanks = blanks && !list.contains([',', ';', '|']);
    let parts = list.split(move |c: char| matches!(c, ',' | ';' | '|') || (blanks && c.is_whitespace()));
    parts.map(|name| name.trim().trim_matches(['"', '\''])).filter(|name| !name.is_empty())
}

/// The separator that follows the first name in most lines. A mark comes before blanks, which names may hold.
fn separator_of(text: &str) -> Separator {
    let top: Vec<_> = statements(text).take(TOP_ROWS).map(|(_, line)| line).collect();
    let has_arrows = top.iter().any(|line| line.split_whitespace().nth(1).is_some_and(is_arrow));
    let splits = |mark: &Separator| {
        let split = top.iter().filter(|line| !line.starts_with('(') && line.contains(char::from(mark.byte()))).count();
        split > 0 && 2 * split > top.iter().filter(|line| line.contains([' ', '\t', '|', ',', ';'])).count()
    };
    let marks = [Separator::Tab, Separator::Bar, Separator::Comma, Separator::Semicolon];
    marks.into_iter().filter(|_| !has_arrows).find(splits).unwrap_or(Separator::Space)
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
    let mut top = counted_lists(text).1.take(TOP_ROWS).peekable();
    top.peek().is_some() && top.all(|(_, line)| at_colon(line).is_some_and(|(_, list)| !list.contains(": ")))
}

/// Whether the text is in NetworkX's multiline form, in which every neighbour has its attributes in braces.
fn is_multiline(text: &str) -> bool {
    let (mut owed, mut neighbours) = (0, 0);
    for (_, line) in statements(text).take(TOP_ROWS) {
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
    } else if counted_lists(text).1.next().is_some_and(|(_, line)| at_colon(line).is_some()) {
        with_colons(text, sink)
    } else {
        plain(text, Format::AdjacencyList, sink)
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
    let (stated, lists) = counted_lists(text);
    let sides = |number, line| at_colon(line).ok_or_else(|| Fault::at(number, "expected a vertex and a colon"));
    let (mut commas, mut spaced, mut zeros) = (false, false, true);
    for (number, line) in lists.clone() {
        let (name, list) = sides(number, line)?;
        if sink.existing(name).is_some() {
            return Err(Fault::at(number, format!("{} has a second list, as if {MANY_GRAPHS}", quoted(name))));
        }
        sink.vertex(name)?;
        (commas, spaced) = (commas || list.contains([',', ';']), spaced || name.contains(' '));
        zeros &= list.rsplit(' ').next() == Some("0");
    }
    let heads = sink.builder.vertex_count();
    if let Some((line, stated)) = stated.filter(|&(_, stated)| stated != heads as u128) {
        return Err(Fault::at(line, format!("this line promises {stated} lists, and the file has {heads}")));
    }
    // With all the vertices counted, a 0 that is none of them can only end the lists.
    let terminated = zeros && stated.is_some() && sink.existing("0").is_none();
    // Each vertex has a line in the House of Graphs, and `key: value` is not a graph at all.
    let open = sink.options.format.is_some() && stated.is_none();
    for (number, line) in lists {
        let (name, list) = sides(number, line)?;
        let (from, list) = (sink.vertex(name)?, if terminated { &list[..list.len() - 1] } else { list });
        let whole = (commas && spaced) || list.contains([',', ';']) || sink.existing(list).is_some();
        for name in split_list(list, !whole).filter(|name| !sink.options.is_missing(name)) {
            let to = match sink.existing(name) {
                Some(to) => to,
                None if open && (whole || !spaced) && !name.contains([':', '(', ')', '{', '}']) => sink.vertex(name)?,
                None => {
                    let cause = format!("{} has no line of its own, so the file may be cut off", quoted(name));
                    let marks = (zeros || super::spellings::is_mark(name)).then(|| Setting::Missing.to(name));
                    let fault = marks
                        .into_iter()
                        .fold(Fault::at(number, cause), |fault, marks| fault.or(marks, "reads no edge there"));
                    let as_vertex = Setting::Format.to(Format::AdjacencyList);
                    return Err(if open || stated.is_some() {
                        fault
                    } else {
                        fault.or(as_vertex, "reads it as a vertex")
                    });
                }
            };
            sink.edge(from, to)?;
        }
    }
    sink.check_names(text)
}

/// In SIF a relation stands between a vertex and its neighbours.
pub(super) fn read_sif(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    sink.ignore("relations");
    plain(text, Format::Sif, sink)
}

fn plain(text: &str, format: Format, sink: &mut Sink) -> Result<(), Fault> {
    let options = sink.options;
    let separator = options.separator.unwrap_or_else(|| separator_of(text));
    let body = || {
        let mut rows = Rows::new(text, Dialect { separator, hash_names: false });
        (options.header == Some(true)).then(|| rows.next(&mut Row::default())).transpose().map(|_| rows)
    };
    // Where a sheet has all the neighbours in one cell, blanks part them unless they belong to a vertex's name.
    let (mut rows, mut row, mut spaced) = (body()?, Row::default(), HashSet::new());
    while separator != Separator::Space && rows.next(&mut row)? {
        spaced.extend(row.cells.first().filter(|name| name.contains([' ', ',', ';', '|'])).cloned());
    }
    let mut rows = body()?;
    while rows.next(&mut row)? {
        if row.cell(0).is_empty() {
            return Err(Fault::at(row.line, "this row does not start with a vertex"));
        }
        let from = sink.vertex(row.cell(0))?;
        let start = 1 + usize::from(format == Format::Sif || is_arrow(row.cell(1)));
        for cell in row.cells.iter().skip(start).filter(|cell| !cell.is_empty()) {
            if cell.starts_with('{') && (cell.contains(':') || cell == "{}") {
                let fault = Fault::at(row.line, "this line has attributes, as in an edge list");
                return Err(fault.or(Setting::Format.to(Format::EdgeList), "reads it so"));
            }
            let mut add = |name| {
                if options.is_missing(name) { Ok(()) } else { sink.vertex(name).and_then(|to| sink.edge(from, to)) }
            };
            match separator {
                _ if format == Format::Sif || cell.starts_with('(') || spaced.contains(cell) => add(cell)?,
                Separator::Space if cell.contains(' ') => add(cell)?,
                _ => split_list(cell, spaced.is_empty() && row.cells.len() == 2).try_for_each(add)?,
            }
        }
    }
    // Between blanks, this is NetworkX's own format. A sheet has marks and slips like any table.
    if separator == Separator::Space { Ok(()) } else { sink.check_names(text) }
}
