//! Edges as people type or print them: `[(0, 1), (1, 2)]`, `{{a, b}, {b, c}}`, a JSON array of pairs, or `a-b, b-c`.

use std::borrow::Cow;
use std::collections::HashSet;

use super::error::{MANY_GRAPHS, too_deep};
use super::mirrored::{Listing, may_be_symmetric};
use super::options::MAX_DEPTH;
use super::sink::{count, lines};
use super::table::{SAMPLE_ROWS, is_arrow, is_number};
use super::{Fault, Sink};
use crate::VertexId;
use crate::text::{counted, quoted};

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];
/// Longest first. A hyphen comes last, since it may belong to a name.
const JOINTS: [&str; 13] = ["<->", "-->", "->", "--", "↔", "→", " — ", " – ", " - ", "—", "–", "<-", "-"];

pub(super) fn recognises(text: &str) -> bool {
    is_bracketed(text) || is_dashed(text)
}

/// Whether a text whose first `line` opens a brace is a set of pairs, and not a map in EDN.
pub(super) fn is_set(line: &str, text: &str) -> bool {
    let inside = text[text.find(line).unwrap_or(0) + 1..].trim_start();
    let nested = inside.strip_prefix(['{', '(']);
    let (first, after) = nested.unwrap_or(inside).split_once(['}', ')']).unwrap_or_default();
    let listed = first.contains(',') && !first.contains(':') && !first.contains("nil");
    let flat = !first.contains(OPENERS) && (nested.is_none() || after.trim_start().starts_with([',', '}']));
    flat && (listed || is_dashed(text)) && recognises(text)
}

/// The text after an opening `Edges:`.
fn unlabelled(text: &str) -> &str {
    let is_label = |label: &str| ["edges", "links", "pairs"].iter().any(|word| word.eq_ignore_ascii_case(label.trim()));
    let colon = text.bytes().take(20).position(|byte| byte == b':');
    colon.filter(|&colon| is_label(&text[..colon])).map_or(text, |colon| &text[colon + 1..])
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    sink.listing = Listing::Lines;
    if is_dashed(text) { read_dashed(text, sink) } else { read_bracketed(text, sink) }
}

struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// Starts after any `edges =` or `EdgeView`.
    fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, rest: unlabelled(text) };
        cursor.skip_gap();
        let after = cursor.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let value =
            after.trim_start_matches(' ').strip_prefix('=').or(after.trim_start_matches(' ').strip_prefix(":="));
        cursor.rest = value.map_or(cursor.rest, str::trim_start);
        let after = cursor.rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        if after.starts_with("([") {
            cursor.rest = after;
        }
        cursor
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::after(self.text[..self.text.len() - self.rest.len()].trim_end(), cause)
    }

    fn skip_gap(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
            if !self.rest.starts_with("# ") {
                return;
            }
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }

    /// Enters a bracket, and gives the one that closes it.
    fn open(&mut self) -> Option<char> {
        let kind = OPENERS.iter().position(|&open| self.rest.starts_with(open))?;
        self.rest = &self.rest[1..];
        Some(CLOSERS[kind])
    }

    /// Whether the list goes on. If not, its bracket is consumed.
    fn has_more(&mut self, close: char) -> Result<bool, Fault> {
        self.skip_gap();
        match self.rest.strip_prefix(close) {
            Some(rest) => self.rest = rest,
            None if self.rest.is_empty() => return Err(self.fault("a bracket is not closed; is the file cut off?")),
            None => return Ok(true),
        }
        Ok(false)
    }

    fn items(&mut self, close: char, depth: usize) -> Result<Vec<Cow<'a, str>>, Fault> {
        let mut items = Vec::new();
        while self.has_more(close)? {
            items.try_reserve(1)?;
            items.push(self.value(depth + 1)?);
        }
        Ok(items)
    }

    /// A name. A tuple is spelled as Python prints it, and an array as node-link JSON names it.
    fn value(&mut self, depth: usize) -> Result<Cow<'a, str>, Fault> {
        if depth > MAX_DEPTH {
            return Err(self.fault(too_deep()));
        }
        if let Some(close) = self.open() {
            let items = self.items(close, depth)?;
            return Ok(match close {
                ')' => format!("({})", items.join(", ")),
                ']' => format!("[{}]", items.join(",")),
                _ => format!("{{{}}}", items.join(" ")),
            }
            .into());
        }
        if let Some(quote @ (b'"' | b'\'')) = self.rest.bytes().next() {
            return self.string(quote);
        }
        let ends = |c: char| c.is_whitespace() || ",;".contains(c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(self.fault("this bracket does not match the one that is open"));
        }
        // NumPy prints 3 as `np.int64(3)`.
        if word.starts_with("np.") && self.rest.starts_with('(') {
            self.open();
            return Ok(self.items(')', depth)?.concat().into());
        }
        Ok(word.into())
    }

    fn string(&mut self, quote: u8) -> Result<Cow<'a, str>, Fault> {
        let mut escaped = false;
        let end = self.rest.bytes().skip(1).take_while(|&byte| byte != b'\n').position(|byte| {
            let closes = byte == quote && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let body = &self.rest[1..1 + end.ok_or_else(|| self.fault("a string is not closed"))?];
        self.rest = &self.rest[body.len() + 2..];
        if !body.contains('\\') {
            return Ok(body.into());
        }
        let json = if quote == b'"' { body.into() } else { body.replace("\\'", "'").replace('"', "\\\"") };
        serde_json::from_str::<String>(&format!("\"{json}\""))
            .map(Cow::from)
            .map_err(|_| self.fault("a string has a bad escape"))
    }

    /// Enters the brackets around the whole list, if it has any, and gives their closers from the outside in.
    fn enter(&mut self) -> Vec<char> {
        let mut closers = Vec::new();
        if self.rest.starts_with("([") {
            closers.extend(self.open());
        }
        let mut inside = Self { ..*self };
        let close = inside.open();
        inside.skip_gap();
        let nested = inside.rest.starts_with(OPENERS);
        // `((0, 0), (0, 1)), ...` is a first edge between tuples, and not the whole list.
        let mut after = Self { ..*self };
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
fn is_bracketed(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let labelled = cursor.rest.len() < text.len() && !text.starts_with('#');
    if !cursor.rest.starts_with(OPENERS) {
        return false;
    }
    let pairs_on = |line: &str| {
        let mut cursor = Cursor { text: line, rest: line };
        let mut pairs = 0;
        while let Some(close) = cursor.open().filter(|&close| close != '}' || pairs == 0 || !line.contains(':')) {
            let items = cursor.items(close, 0).ok()?;
            pairs += usize::from(!items.is_empty());
            (items.len() != 1 && !items.iter().take(2).any(|item| item.contains(':'))).then_some(())?;
            cursor.skip_gap();
        }
        Some((pairs, cursor.rest.is_empty()))
    };
    let top: Vec<_> = lines(cursor.rest).take(SAMPLE_ROWS).map(|(_, line)| line).collect();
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

fn read_bracketed(text: &str, sink: &mut Sink) -> Result<(), Fault> {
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
    if rows.are_something_else() || thirds.iter().any(|third| !is_number(third) && sink.existing(third).is_some()) {
        return Err(Fault::whole(format!("these lists do not look like edges, but {NOT_PAIRS}")));
    }
    if !thirds.is_empty() {
        sink.notices.push("the third value of each edge was taken for a weight, and ignored".into());
    }
    Ok(())
}

const NOT_PAIRS: &str = "like a matrix, lists of neighbours or triples; write the edges as pairs";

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
    (names.iter().all(plain) && (joint != "-" || names.len() == 2 || names.iter().all(|name| name.len() == 1)))
        .then_some((joint, names))
}

/// Whether the text is edges with dashes, and not a table of hyphenated names such as `sw-1,sw-2`.
fn is_dashed(text: &str) -> bool {
    let line = |(_, line)| items(line).take(SAMPLE_ROWS).map(chain).collect::<Option<Vec<_>>>();
    let top: Option<Vec<_>> = dashed_lines(text).take(SAMPLE_ROWS).map(line).collect();
    let Some(top) = top.filter(|top| top.iter().any(|line| !line.is_empty())) else { return false };
    let all = || top.iter().flatten();
    let single = top.iter().all(|line| line.len() == 1);
    // `a -- b 3` is a row of a table, with a weight, and `a-b 3` is not an edge to `b 3`.
    let worded = |end: usize| all().any(|(_, names)| names[end].contains(' '));
    let weighted = all().any(|(_, names)| names[1].rsplit_once(' ').is_some_and(|(_, last)| is_number(last)));
    if !worded(0) && (weighted || (single && worded(1) && all().all(|(_, names)| names.len() == 2))) {
        return false;
    }
    if all().all(|&(joint, _)| !matches!(joint.trim(), "-" | "–" | "—")) {
        return true;
    }
    let numbered = all().all(|(_, names)| count(names[0]).is_none() && count(names[1]).is_some());
    let lefts: HashSet<_> = all().map(|(_, names)| names[0]).collect();
    let chained = all().any(|(_, names)| lefts.contains(names[1]));
    let tiny = all().flat_map(|(_, names)| names).all(|name| name.chars().count() == 1 || count(name).is_some());
    let recurs = all().map(|(_, names)| names).collect::<HashSet<_>>().len() < all().count();
    let widths = || top.iter().map(Vec::len);
    match top.len() {
        _ if numbered => false,
        _ if single || (top.len() == 1 && top[0].len() > 2) => true,
        1 => (chained || tiny) && all().all(|(_, names)| names[0] != names[1]),
        _ => (chained || tiny) && (!recurs || widths().min() != widths().max()),
    }
}

fn read_dashed(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    for (number, line) in dashed_lines(text) {
        for item in items(line) {
            let fault = || Fault::at(number, format!("expected an edge such as a-b, found {}", quoted(item)));
            let (joint, names) = chain(item).ok_or_else(fault)?;
            sink.directed |= matches!(joint, "->" | "-->" | "→" | "<-");
            for pair in names.windows(2) {
                let (a, b) = (sink.vertex(pair[0])?, sink.vertex(pair[1])?);
                sink.edge(a, b)?;
            }
        }
    }
    Ok(())
}
