//! Lists, tuples, sets and strings, as Python and other languages print them.

use std::borrow::Cow;

use super::Fault;
use super::error::too_deep;
use super::options::MAX_DEPTH;

pub(super) const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];

/// The text after an opening `Edges:`.
pub(super) fn unlabelled(text: &str) -> &str {
    let is_label = |label: &str| ["edges", "links", "pairs"].iter().any(|word| word.eq_ignore_ascii_case(label.trim()));
    let colon = text.bytes().take(20).position(|byte| byte == b':');
    colon.filter(|&colon| is_label(&text[..colon])).map_or(text, |colon| &text[colon + 1..])
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) rest: &'a str,
    /// Whether a colon ends a word, as it does after a dict's key.
    pub(super) colons: bool,
}

impl<'a> Cursor<'a> {
    /// Starts after any `edges =` or `EdgeView`.
    pub(super) fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, rest: unlabelled(text), colons: false };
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

    pub(super) fn fault(&self, cause: impl Into<Fault>) -> Fault {
        Fault::after(self.text[..self.text.len() - self.rest.len()].trim_end(), cause)
    }

    pub(super) fn skip_gap(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
            if !self.rest.starts_with("# ") {
                return;
            }
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }

    /// Enters a bracket, and gives the one that closes it.
    pub(super) fn open(&mut self) -> Option<char> {
        let kind = OPENERS.iter().position(|&open| self.rest.starts_with(open))?;
        self.rest = &self.rest[1..];
        Some(CLOSERS[kind])
    }

    /// Whether the list goes on. If not, its bracket is consumed.
    pub(super) fn has_more(&mut self, close: char) -> Result<bool, Fault> {
        self.skip_gap();
        match self.rest.strip_prefix(close) {
            Some(rest) => self.rest = rest,
            None if self.rest.is_empty() => return Err(self.fault("a bracket is not closed; is the file cut off?")),
            None => return Ok(true),
        }
        Ok(false)
    }

    pub(super) fn items(&mut self, close: char, depth: usize) -> Result<Vec<Cow<'a, str>>, Fault> {
        let mut items = Vec::new();
        while self.has_more(close)? {
            items.try_reserve(1)?;
            items.push(self.value(depth + 1)?);
        }
        Ok(items)
    }

    /// A name. A tuple is spelled as Python prints it, and an array as node-link JSON names it.
    pub(super) fn value(&mut self, depth: usize) -> Result<Cow<'a, str>, Fault> {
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
        let ends = |c: char| {
            c.is_whitespace()
                || ",;".contains(c)
                || (c == ':' && self.colons)
                || OPENERS.contains(&c)
                || CLOSERS.contains(&c)
        };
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

    pub(super) fn string(&mut self, quote: u8) -> Result<Cow<'a, str>, Fault> {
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
}
