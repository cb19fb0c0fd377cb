//! Edges as programs print them: `[(0, 1), (1, 2)]`, `{{a, b}, {b, c}}`, or a JSON array of pairs.

use std::borrow::Cow;
use std::collections::HashSet;

use super::dashed::{self, Reading};
use super::error::MANY_GRAPHS;
use super::literal::{Cursor, OPENERS};
use super::mirrored::{Listing, may_be_symmetric};
use super::sink::lines;
use super::table::{TOP_ROWS, is_number};
use super::{Fault, Format, Setting, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{counted, quoted};

/// Whether a text whose first `line` opens a brace is a set of pairs, and not a map in EDN.
pub(super) fn is_set(line: &str, text: &str) -> bool {
    let inside = text[text.find(line).unwrap_or(0) + 1..].trim_start();
    let nested = inside.strip_prefix(['{', '(']);
    let (first, after) = nested.unwrap_or(inside).split_once(['}', ')']).unwrap_or_default();
    let listed = first.contains(',') && !first.contains(':') && !first.contains("nil");
    let flat = !first.contains(OPENERS) && (nested.is_none() || after.trim_start().starts_with([',', '}']));
    flat && ((listed && recognises(text)) || dashed::reading(text) == Reading::Edges)
}

impl Cursor<'_> {
    /// Enters the brackets around the whole list, if it has any, and gives their closers from the outside in.
    fn enter(&mut self) -> Vec<char> {
        let mut closers = Vec::new();
        if self.rest.starts_with("([") {
            closers.extend(self.open());
        }
        let mut inside = *self;
        let close = inside.open();
        inside.skip_gap();
        let nested = inside.rest.starts_with(OPENERS);
        // `((0, 0), (0, 1)), ...` is a first edge between tuples, and not the whole list.
        let mut after = *self;
        let more = close == Some(')') && after.value(0).is_ok() && {
            after.skip_gap();
            !after.rest.is_empty()
        };
        if (nested && !more) || close.is_some_and(|close| inside.rest.starts_with(close)) {
            closers.extend(self.open());
        }
        closers
    }
}

/// Whether the text starts with pairs in brackets. Two on every line are an edge list whose vertices are tuples.
pub(super) fn recognises(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let labelled = cursor.rest.len() < text.len() && !text.starts_with('#');
    if !cursor.rest.starts_with(OPENERS) {
        return false;
    }
    let pairs_on = |line: &str| {
        let mut cursor = Cursor { text: line, rest: line, colons: false };
        let mut pairs = 0;
        while let Some(close) = cursor.open().filter(|&close| close != '}' || pairs == 0 || !line.contains(':')) {
            let items = cursor.items(close, 0).ok()?;
            pairs += usize::from(!items.is_empty());
            (items.len() != 1 && !items.iter().take(2).any(|item| item.contains(':'))).then_some(())?;
            cursor.skip_gap();
        }
        Some((pairs, cursor.rest.is_empty()))
    };
    let top: Vec<_> = lines(cursor.rest).take(TOP_ROWS).map(|(_, line)| line).collect();
    let wrapped = !cursor.enter().is_empty();
    let list_of_tuples = |line: &&str| match pairs_on(line) {
        Some((2, true)) => !line.ends_with(',') && (top.len() > 1 || line.contains(") (") || line.contains("] [")),
        Some((1 | 2, false)) => true,
        _ => false,
    };
    if wrapped {
        return top[0].starts_with('[') || !top.iter().all(list_of_tuples) || labelled;
    }
    pairs_on(top[0]).is_some_and(|(_, whole)| whole) && (labelled || !list_of_tuples(&top[0]))
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    sink.listing = Listing::Lines;
    let mut cursor = Cursor::new(text);
    let closers = cursor.enter();
    let (mut rows, mut thirds) = (Lists::default(), HashSet::new());
    loop {
        cursor.skip_gap();
        if !closers.last().map_or(Ok(!cursor.rest.is_empty()), |&close| cursor.has_more(close))? {
            break;
        }
        let Some(close) = cursor.open() else {
            let found = quoted(cursor.rest.lines().next().unwrap_or_default());
            return Err(Fault::after(
                &text[..text.len() - cursor.rest.len()],
                format!("expected a pair, found {found}"),
            ));
        };
        let items = cursor.items(close, closers.len())?;
        let (a, b, third) = match &items[..] {
            [a, b] => (a, b, None),
            [a, b, third] if close != '}' => (a, b, Some(third)),
            [a, b, key, data] if data.starts_with('{') => (a, b, Some(key)),
            _ => {
                let found = counted(items.len(), "value");
                return Err(cursor.fault(format!("expected a pair, and this has {found}, {NOT_PAIRS}")));
            }
        };
        if let Some(odd) =
            [a, b].into_iter().find(|end| ["", "null", "None", "..."].contains(&&***end) || end.starts_with('{'))
        {
            return Err(cursor.fault(format!("{} is not a vertex", quoted(odd))));
        }
        let (a, b) = (sink.vertex(a)?, sink.vertex(b)?);
        sink.edge(a, b)?;
        rows.push(&items);
        thirds.extend(third.filter(|third| !third.starts_with('{') && **third != "None").cloned());
        if third.is_some() {
            sink.ignore("weights");
        }
    }
    for &close in closers.iter().rev().skip(1) {
        if cursor.has_more(close)? {
            return Err(cursor.fault("the list of pairs is followed by something else"));
        }
    }
    cursor.skip_gap();
    if !cursor.rest.is_empty() {
        let cause = if cursor.rest.starts_with(OPENERS) { MANY_GRAPHS } else { "the file goes on after the list" };
        return Err(Fault::after(&text[..text.len() - cursor.rest.len()], cause));
    }
    let is_named = thirds.iter().any(|third| !is_number(third) && sink.existing(third).is_some());
    if sink.options.format != Some(Format::Pairs) && (rows.are_something_else() || is_named) {
        let fault = Fault::whole(format!("these lists may be edges, but they look {NOT_PAIRS}"));
        return Err(fault.or(Setting::Format.to(Format::Pairs), "reads the first two values of each as an edge"));
    }
    if !thirds.is_empty() {
        sink.notices.push("the third value of each edge was taken for a weight, and ignored".into());
    }
    Ok(())
}

const NOT_PAIRS: &str = "like a matrix, lists of neighbours or triples";

/// The bracketed rows, for as long as they hold only small whole numbers.
#[derive(Default)]
struct Lists {
    /// The row and the value of each entry.
    entries: Vec<[VertexId; 2]>,
    rows: u32,
    other: bool,
}

impl Lists {
    fn push(&mut self, items: &[Cow<str>]) {
        for item in items.iter().filter(|_| !self.other).collect::<Vec<_>>() {
            match item.parse() {
                Ok(value) if self.rows < 1 << 20 => self.entries.push([VertexId(self.rows), VertexId(value)]),
                _ => self.other = true,
            }
        }
        self.rows += 1;
    }

    /// Whether the rows are a 3 by 3 matrix, or each lists the neighbours of the vertex with its number.
    fn are_something_else(&self) -> bool {
        let value = |row: usize, column: usize| self.entries[3 * row + column][1].0;
        let matrix = (self.rows, self.entries.len()) == (3, 9)
            && (self.entries.iter().all(|[_, value]| value.0 <= 1)
                || (0..3).all(|a| value(a, a) == 0 && (0..a).all(|b| value(a, b) == value(b, a))));
        let counted_from = |first| {
            let arcs = self.entries.iter().map(move |&[row, value]| [VertexId(row.0 + first), value]);
            arcs.clone().all(|[a, b]| a != b) && may_be_symmetric(arcs)
        };
        !self.other && (matrix || (self.rows >= 4 && (counted_from(0) || counted_from(1))))
    }
}
