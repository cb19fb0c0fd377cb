//! Sets, one a line: `a b c` or `a, b, c`. They may be in brackets instead, as in `[{1, 2}, {2, 3}]`.

use super::sink::lines;
use super::table::{Dialect, Row, Rows};
use super::{Fault, Separator, Setting, Sink};
use graphgames_core::VertexId;
use graphgames_core::graph::{is_set_id, set_id};
use graphgames_core::text::quoted;

const OPENERS: [char; 3] = ['{', '[', '('];
const CLOSERS: [char; 3] = ['}', ']', ')'];
const MARKS: [char; 4] = ['\t', ',', ';', '|'];

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).filter(|(_, line)| !line.starts_with('#') && !line.starts_with("% ") && !line.starts_with("// "))
}

/// Whether it is our own export of such sets: an edge from each set to each of its members.
pub(super) fn is_incidence_list(text: &str) -> bool {
    statements(text).take(3).any(|(_, line)| {
        let cells = Vec::from_iter(line.splitn(2, [' ', '\t', ',']).map(|cell| cell.trim().trim_matches('"')));
        matches!(cells[..], [a, b] | [b, a] if is_set_id(a) && !b.is_empty() && !b.starts_with(OPENERS))
    })
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut sets = Vec::new();
    match statements(text).next() {
        Some((_, line)) if line.starts_with(OPENERS) => bracketed(text, &mut sets, sink)?,
        _ => rows(text, &mut sets, sink)?,
    }
    sink.check_names(text)?;
    // The sets come after all the elements, which so keep the numbers that they have in a proof.
    for (number, mut members) in (1..).zip(sets) {
        let set = sink.declare(&set_id(number))?;
        members.sort_unstable();
        members.dedup();
        members.into_iter().try_for_each(|member| sink.edge(set, member))?;
    }
    Ok(())
}

fn element(name: &str, line: usize, sink: &mut Sink) -> Result<Option<VertexId>, Fault> {
    if name.starts_with(OPENERS) != name.ends_with(CLOSERS) || is_set_id(name) {
        return Err(Fault::at(line, format!("{} has a bracket, and the first set has none", quoted(name))));
    }
    (!name.is_empty() && !sink.options.is_missing(name)).then(|| sink.vertex(name)).transpose()
}

fn rows(text: &str, sets: &mut Vec<Vec<VertexId>>, sink: &mut Sink) -> Result<(), Fault> {
    let marks = [Separator::Tab, Separator::Comma, Separator::Semicolon, Separator::Bar];
    let is_used = |mark: &Separator| statements(text).any(|(_, line)| line.contains(char::from(mark.byte())));
    let given = sink.options.separator;
    let separator = given.or_else(|| marks.into_iter().find(is_used)).unwrap_or(Separator::Space);
    let (mut rows, mut row) = (Rows::new(text, Dialect { separator, hash_names: false }), Row::default());
    (sink.options.header == Some(true)).then(|| rows.next(&mut row)).transpose()?;
    let mut lines = Vec::new();
    while rows.next(&mut row)? {
        // A name and a colon may come first.
        let named = row.cell(0).split_once(": ").map(|(_, first)| first).or(row.cell(0).ends_with(':').then_some(""));
        let is_unsplit =
            row.cells.len() == 1 && named.unwrap_or(row.cell(0)).trim().contains(|c| c == ' ' || MARKS.contains(&c));
        if given.is_none() && is_unsplit {
            let fault = Fault::at(row.line, format!("{} is not split as the other lines are", row.shown()));
            return Err(fault.or(Setting::Separator.to(separator.name()), "reads it as a set of one element"));
        }
        let names = named.into_iter().chain(row.cells.iter().skip(named.iter().len()).map(|cell| &**cell));
        let names = names.take_while(|name| *name != "#" && !name.starts_with("# "));
        sets.push(names.filter_map(|name| element(name.trim(), row.line, sink).transpose()).collect::<Result<_, _>>()?);
        lines.push(row.line);
    }
    check_strays(sets, &lines, sink)
}

/// A header, a title or a note shares no element with any other row. But neither does a set that stands apart, so such
/// a row is asked about if it has one element among larger sets, or lies above or below sets that overlap.
fn check_strays(sets: &[Vec<VertexId>], lines: &[usize], sink: &Sink) -> Result<(), Fault> {
    let (options, mut uses) = (sink.options, vec![0; sink.builder.vertex_count()]);
    sets.iter().flatten().for_each(|member| uses[member.index()] += 1);
    let is_apart = |set: &Vec<VertexId>| set.iter().all(|member| uses[member.index()] == 1);
    let body = sets.iter().position(|set| !is_apart(set)).zip(sets.iter().rposition(|set| !is_apart(set)));
    let has_larger = sets.iter().any(|set| set.len() > 1);
    let is_stray = |&at: &usize| {
        let is_outside = body.is_some_and(|(first, last)| at < first || at > last);
        let is_kept = options.keep_lines.contains(lines[at]) || (at == 0 && options.header == Some(false));
        !is_kept && !sets[at].is_empty() && is_apart(&sets[at]) && (is_outside || (sets[at].len() == 1 && has_larger))
    };
    let strays = Vec::from_iter((0..sets.len()).filter(is_stray).map(|at| [lines[at]; 2]));
    let Some(&[line, _]) = strays.first() else { return Ok(()) };
    let fault = Fault::at(line, "this row shares no element with the others, and may be a header, a title or a note");
    let fault = fault.or(Setting::DropLines.to(options.drop_lines.and(strays.iter().copied())), "leaves out such rows");
    Err(fault.or(Setting::KeepLines.to(options.keep_lines.and(strays)), "reads them as sets"))
}

/// Each innermost pair of brackets holds a set.
fn bracketed(text: &str, sets: &mut Vec<Vec<VertexId>>, sink: &mut Sink) -> Result<(), Fault> {
    let (mut open, mut inner) = (Vec::new(), None::<String>);
    for (number, line) in statements(text) {
        let mut quote = None;
        for c in line.chars().chain([' ']) {
            let is_blank = inner.as_ref().is_none_or(|listed| listed.trim().is_empty());
            match (c, &mut inner) {
                _ if quote.is_some() || matches!(c, '"' | '\'') => {
                    let listed = inner.as_mut().ok_or_else(|| Fault::at(number, "a name stands outside the sets"))?;
                    quote = if quote == Some(c) { None } else { quote.or(Some(c)) };
                    listed.push(c);
                }
                _ if OPENERS.contains(&c) && is_blank => {
                    open.push((number, c));
                    inner = Some(String::new());
                }
                _ if let Some(kind) = CLOSERS.iter().position(|&closer| closer == c) => {
                    open.pop()
                        .filter(|&(_, opener)| opener == OPENERS[kind])
                        .ok_or_else(|| Fault::at(number, format!("this {c} closes nothing")))?;
                    sets.extend(inner.take().map(|listed| members(&listed, number, sink)).transpose()?);
                }
                (_, Some(listed)) if !OPENERS.contains(&c) => listed.push(c),
                (_, None) if c.is_whitespace() || MARKS.contains(&c) => {}
                _ => return Err(Fault::at(number, "a name stands outside the sets' brackets")),
            }
        }
    }
    open.pop()
        .map_or(Ok(()), |(number, c)| Err(Fault::at(number, format!("this {c} is never closed; is the file cut off?"))))
}

fn members(listed: &str, line: usize, sink: &mut Sink) -> Result<Vec<VertexId>, Fault> {
    let (has_marks, mut quote) = (listed.contains(MARKS), None);
    let names = listed.split(|c: char| {
        quote = if quote == Some(c) { None } else { quote.or(Some(c).filter(|c| matches!(c, '"' | '\''))) };
        quote.is_none() && if has_marks { MARKS.contains(&c) } else { c == ' ' }
    });
    names.filter_map(|name| element(name.trim().trim_matches(['"', '\'']), line, sink).transpose()).collect()
}
