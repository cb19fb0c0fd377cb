//! Edges as people type them: `a-b, b-c` or `a -> b -> c`.

use super::literal::unlabelled;
use super::mirrored::Listing;
use super::sink::{count, lines};
use super::table::{TOP_ROWS, is_arrow, is_number};
use super::{Fault, Sink};
use graphgames_core::text::quoted;

/// Longest first. A hyphen comes last, since it may belong to a name.
const JOINTS: [&str; 13] = ["<->", "-->", "->", "--", "↔", "→", " — ", " – ", " - ", "—", "–", "<-", "-"];

/// The lines of a dashed list, without any brackets around the whole.
fn dashed_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = unlabelled(text);
    // A list on one line may end like a sentence.
    let text =
        text.trim_end().strip_suffix('.').filter(|rest| rest.contains(',') && !rest.contains('.')).unwrap_or(text);
    let braced = text.trim_start().starts_with(['{', '[']) && text.trim_end().ends_with(['}', ']']);
    let bare = move |line| if braced { str::trim_matches(line, ['{', '[', '}', ']', ' ']) } else { line };
    lines(text)
        .map(move |(number, line)| (number, bare(line)))
        .filter(|(_, l)| !l.is_empty() && !l.starts_with(['#', '%']))
}

/// What stands between the commas of a line, or between its blanks if that leaves a joint inside each piece.
fn items(line: &str) -> impl Iterator<Item = &str> {
    let blanks = !line.contains([',', ';']) && line.split_whitespace().all(|word| chain(word).is_some());
    line.split(move |c: char| c == ',' || c == ';' || (blanks && c.is_whitespace()))
        .map(str::trim)
        .filter(|i| !i.is_empty())
}

/// The joint of `a-b` or `a -> b -> c`, and the names. With hyphens, only single letters and digits make a chain.
fn chain(item: &str) -> Option<(&'static str, Vec<&str>)> {
    let joint = JOINTS.into_iter().find(|joint| item.contains(joint))?;
    let names: Vec<_> = item.split(joint).map(str::trim).collect();
    let plain = |name: &&str| {
        name.starts_with(char::is_alphanumeric)
            && !name.contains(['\t', '|', '"', '=', '<', '>', '\\', '[', ']', '{', '}', '(', ')', '#', '→', '↔'])
            && !name.contains("--")
            && !name.contains(": ")
            && name.contains(':') == names[0].contains(':')
            && name.split_once(". ").is_none_or(|(number, _)| count(number).is_none())
            && !name.split(' ').any(is_arrow)
    };
    // In `a -1` the hyphen is a sign.
    let is_tight = joint != "-" || names.iter().map(|name| name.len() + 1).sum::<usize>() == item.len() + 1;
    (is_tight
        && names.iter().all(plain)
        && (joint != "-" || names.len() == 2 || names.iter().all(|name| name.len() == 1)))
    .then_some((joint, names))
}

#[derive(PartialEq)]
pub(super) enum Reading {
    /// The text can only be edges with dashes.
    Edges,
    /// It may be that, or a table: `a-b, b-c` may join `a-b` to `b-c`, and `a - b 3` may have a weight.
    Either,
    Table,
}

pub(super) fn reading(text: &str) -> Reading {
    let line = |(_, line)| items(line).take(TOP_ROWS).map(chain).collect::<Option<Vec<_>>>();
    let top: Option<Vec<_>> = dashed_lines(text).take(TOP_ROWS).map(line).collect();
    let Some(top) = top.filter(|top| top.iter().any(|line| !line.is_empty())) else { return Reading::Table };
    let all = || top.iter().flatten();
    let is_spaced = |name: &&str| name.contains(' ');
    let ends_in_number = |name: &&str| name.rsplit_once(' ').is_some_and(|(_, last)| is_number(last));
    if all().any(|(_, names)| ends_in_number(&names[1])) && !all().any(|(_, names)| is_spaced(&names[0])) {
        let is_weighted = all().all(|(_, names)| ends_in_number(&names[1]));
        return if is_weighted { Reading::Table } else { Reading::Either };
    }
    if all().any(|(joint, names)| *joint == "-" && names.iter().any(is_spaced))
        && top.iter().all(|line| line.len() == 1)
    {
        return Reading::Either;
    }
    let has_hyphens = all().any(|&(joint, _)| matches!(joint.trim(), "-" | "–" | "—"));
    let is_tabular =
        top[0].len() > 1 && top.iter().all(|line| line.len() == top[0].len()) && (top.len() > 1 || top[0].len() == 2);
    let is_tiny = all().flat_map(|(_, names)| names).all(|name| name.chars().count() == 1 || count(name).is_some());
    let is_chained = all().any(|(_, one)| all().take(TOP_ROWS).any(|(_, other)| one[1] == other[0]));
    match () {
        () if !has_hyphens || (!is_tabular && (is_tiny || is_chained || top.iter().all(|line| line.len() == 1))) => {
            Reading::Edges
        }
        () if is_tiny || is_chained || !is_tabular => Reading::Either,
        () => Reading::Table,
    }
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    sink.listing = Listing::Lines;
    for (number, line) in dashed_lines(text) {
        for item in items(line) {
            let fault = || Fault::at(number, format!("expected an edge such as a-b, found {}", quoted(item)));
            let words =
                || Some((" ", Vec::from_iter(item.split_whitespace()))).filter(|(_, words)| words.len() % 2 == 0);
            let (joint, names) = chain(item).or_else(words).ok_or_else(fault)?;
            sink.directed |= matches!(joint, "->" | "-->" | "→" | "<-");
            for pair in names.windows(2).step_by(if joint == " " { 2 } else { 1 }) {
                let (a, b) = (sink.vertex(pair[0])?, sink.vertex(pair[1])?);
                sink.edge(a, b)?;
            }
        }
    }
    sink.check_names(text)
}
