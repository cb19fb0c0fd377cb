//! A dict as Python and Sage print it, or as it stands in a program. It is respelled as JSON, line for line.

use super::error::too_deep;
use super::literal::{Cursor, OPENERS};
use super::options::MAX_DEPTH;
use super::{Fault, Sink, json};
use graphgames_core::text::quoted;

/// A cursor at the dict, and whether it is inside a call such as `defaultdict(<class 'list'>, {...})`.
fn start(text: &str) -> (Cursor<'_>, bool) {
    let mut cursor = Cursor { colons: true, ..Cursor::new(text) };
    let call = cursor
        .rest
        .split_once('(')
        .filter(|(name, _)| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '.'));
    let inside = call.and_then(|(_, rest)| rest.get(rest.bytes().take(40).position(|byte| byte == b'{')?..));
    cursor.rest = inside.unwrap_or(cursor.rest);
    (cursor, inside.is_some())
}

/// Whether a brace opens a dict and not a set, at a cursor just inside it.
fn is_dict(mut cursor: Cursor) -> bool {
    cursor.skip_gap();
    cursor.rest.starts_with('}') || (cursor.value(0).is_ok() && cursor.rest.trim_start_matches(' ').starts_with(':'))
}

pub(super) fn recognises(text: &str) -> bool {
    let (mut cursor, _) = start(text);
    cursor.open() == Some('}') && is_dict(cursor)
}

struct Respeller<'a> {
    cursor: Cursor<'a>,
    json: String,
    /// How much of the text has had its line breaks copied.
    copied: usize,
    /// Whether some key of the outer dict is a tuple, and a tuple among the neighbours.
    tuples: (bool, Option<String>),
}

impl Respeller<'_> {
    fn push(&mut self, text: &str) -> Result<(), Fault> {
        let read = self.cursor.text.len() - self.cursor.rest.len();
        let breaks = self.cursor.text[std::mem::replace(&mut self.copied, read)..read].matches('\n').count();
        self.json.try_reserve(breaks + text.len())?;
        self.json.extend(std::iter::repeat_n("\n", breaks).chain([text]));
        Ok(())
    }

    fn name(&mut self, is_key: bool, depth: usize) -> Result<(), Fault> {
        let (is_tuple, is_string) = (self.cursor.rest.starts_with('('), self.cursor.rest.starts_with(['"', '\'']));
        let name = self.cursor.value(depth)?;
        self.tuples.0 |= is_tuple && is_key && depth == 1;
        if is_tuple && !is_key && depth == 2 {
            self.tuples.1.get_or_insert_with(|| quoted(&name));
        }
        let is_number = || name.parse::<serde_json::Number>().is_ok();
        match &*name {
            name if is_key || is_string => self.push(&serde_json::Value::from(name).to_string()),
            "None" | "null" => self.push("null"),
            "nan" | "NaN" => self.push("NaN"),
            "True" | "False" | "true" | "false" => self.push(&name.to_lowercase()),
            "..." => Err(self.cursor.fault("the dict was printed with parts left out")),
            name if is_number() => self.push(name),
            name => self.push(&serde_json::Value::from(name).to_string()),
        }
    }

    /// A tuple is a list of neighbours under a key of the outer dict, and elsewhere a name.
    fn value(&mut self, depth: usize) -> Result<(), Fault> {
        if depth > MAX_DEPTH {
            return Err(self.cursor.fault(too_deep()));
        }
        self.cursor.skip_gap();
        if let Some(rest) = self.cursor.rest.strip_prefix("set()") {
            self.cursor.rest = rest;
            return self.push("[]");
        }
        let is_list = self.cursor.rest.starts_with(OPENERS) && (depth == 1 || !self.cursor.rest.starts_with('('));
        let Some(close) = is_list.then(|| self.cursor.open()).flatten() else { return self.name(false, depth) };
        let (is_dict, mut joint) = (close == '}' && is_dict(self.cursor), "");
        self.push(if is_dict { "{" } else { "[" })?;
        while self.cursor.has_more(close)? {
            self.push(std::mem::replace(&mut joint, ","))?;
            if is_dict {
                self.name(true, depth + 1)?;
                let after = self.cursor.rest.trim_start().strip_prefix(':');
                self.cursor.rest = after.ok_or_else(|| self.cursor.fault("expected a colon after this key"))?;
                self.push(":")?;
            }
            self.value(depth + 1)?;
        }
        self.push(if is_dict { "}" } else { "]" })
    }
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    json::read(&respell(text)?, sink)
}

fn respell(text: &str) -> Result<String, Fault> {
    let (cursor, is_call) = start(text);
    let mut respeller = Respeller { cursor, json: String::new(), copied: 0, tuples: (false, None) };
    respeller.value(0)?;
    let Respeller { mut cursor, json, tuples, .. } = respeller;
    let goes_on = is_call && cursor.has_more(')')?;
    cursor.skip_gap();
    if goes_on || !cursor.rest.is_empty() {
        return Err(Fault::after(&text[..text.len() - cursor.rest.len()], "the file goes on after the dict"));
    }
    let is_map = !json.contains("\"edges\":") && !json.contains("\"links\":");
    match tuples {
        (false, Some(stray)) if is_map => {
            Err(format!("the neighbour {stray} is no key; write weights as {{'a': {{'b': 3}}}}").into())
        }
        _ => Ok(json),
    }
}

/// Whether the text is a dict from start to end.
pub(super) fn is_whole(text: &str) -> bool {
    recognises(text) && respell(text).is_ok()
}
