//! DOT's tokens.

use std::borrow::Cow;

use crate::Fault;
use graphgames_core::text::quoted;

const KEYWORDS: [&str; 6] = ["graph", "digraph", "subgraph", "strict", "node", "edge"];
const MARKS: [&str; 10] = ["--", "->", ";", "[", "]", "=", ",", "{", "}", ":"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Id(Cow<'a, str>),
    Html(&'a str),
    /// Punctuation, or a keyword in lower case.
    Mark(&'static str),
    End,
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where `token` starts.
    start: usize,
    pub(super) token: Token<'a>,
}

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Fault> {
        let mut lexer = Self { text, rest: text, start: 0, token: Token::End };
        lexer.advance().map(|_| lexer)
    }

    pub(super) fn fault(&self, cause: impl Into<Fault>) -> Fault {
        Fault::after(&self.text[..self.start], cause)
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let found: &str = match &self.token {
            Token::End => return self.fault(format!("expected {what}, but the file ends; is it cut off?")),
            Token::Id(text) => text,
            Token::Html(text) | Token::Mark(text) => text,
        };
        self.fault(format!("expected {what}, found {}", quoted(found)))
    }

    #[inline]
    pub(super) fn at(&self, mark: &str) -> bool {
        matches!(self.token, Token::Mark(found) if found == mark)
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: &str) -> Result<bool, Fault> {
        if self.at(mark) { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn id(&mut self) -> Result<Option<Cow<'a, str>>, Fault> {
        if matches!(self.token, Token::Mark(_) | Token::End) {
            return Ok(None);
        }
        Ok(match self.advance()? {
            Token::Id(id) => Some(id),
            Token::Html(id) => Some(id.into()),
            _ => None,
        })
    }

    /// Moves on, and returns the token that was current.
    fn advance(&mut self) -> Result<Token<'a>, Fault> {
        self.skip_blanks()?;
        let next = match self.rest.as_bytes() {
            [] => Token::End,
            [b'"', ..] => Token::Id(self.joined_strings()?),
            [b'<', ..] => self.html()?,
            [first, ..] if in_name(*first) || *first == b'.' => self.word()?,
            _ => match MARKS.into_iter().find(|mark| self.rest.starts_with(mark)) {
                Some(mark) => {
                    self.take(mark.len());
                    Token::Mark(mark)
                }
                None => self.word()?,
            },
        };
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn skip_blanks(&mut self) -> Result<(), Fault> {
        loop {
            let rest = self.rest.trim_ascii_start();
            if rest.is_empty() {
                self.rest = rest;
                return Ok(());
            }
            self.start = self.text.len() - rest.len();
            self.rest = match rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => rest.split_once('\n').map_or("", |(_, after)| after),
                [b'/', b'*', ..] => rest[2..].split_once("*/").ok_or_else(|| self.fault("a comment is not closed"))?.1,

                _ => {
                    self.rest = rest;
                    return Ok(());
                }
            };
        }
    }

    /// A name or a numeral. Graphviz splits `1a`, `r-1` and `10.0.0.1` into several vertices, which nobody means.
    fn word(&mut self) -> Result<Token<'a>, Fault> {
        let sign = usize::from(self.rest.starts_with('-'));
        let length = sign + self.rest[sign..].bytes().take_while(|&byte| in_name(byte) || byte == b'.').count();
        let word = self.take(length.max(1));

        let digits = word[sign..].bytes().filter(u8::is_ascii_digit).count();
        let numeral = digits > 0 && word.len() == sign + digits + usize::from(word.contains('.'));
        let name = word.bytes().all(in_name) && !word.starts_with(|c: char| c.is_ascii_digit());
        let after_name = self.text[..self.start].bytes().next_back().is_some_and(in_name);
        if !(name || numeral) || (after_name && sign == 1) {
            return Err(self.fault(format!("{} is not a DOT name; put the whole name in double quotes", quoted(word))));
        }
        Ok(KEYWORDS.into_iter().find(|key| key.eq_ignore_ascii_case(word)).map_or(Token::Id(word.into()), Token::Mark))
    }

    fn html(&mut self) -> Result<Token<'a>, Fault> {
        let mut depth = 0usize;
        let end = self.rest.bytes().position(|byte| {
            depth = depth + usize::from(byte == b'<') - usize::from(byte == b'>');
            depth == 0
        });
        let end = end.ok_or_else(|| self.fault("an HTML string is not closed"))?;
        Ok(Token::Html(&self.take(end + 1)[1..end]))
    }

    /// `"lo" + "ng"` is one name.
    fn joined_strings(&mut self) -> Result<Cow<'a, str>, Fault> {
        let start = self.start;
        let mut joined = self.string()?;
        loop {
            self.skip_blanks()?;
            if !self.rest.starts_with('+') {
                self.start = start;
                return Ok(joined);
            }
            self.take(1);
            self.skip_blanks()?;
            if !self.rest.starts_with('"') {
                return Err(self.fault("+ joins quoted strings only"));
            }
            joined.to_mut().push_str(&self.string()?);
        }
    }

    /// Only `\"` and a backslash before a line break are escapes. `\\` stays as it is.
    fn string(&mut self) -> Result<Cow<'a, str>, Fault> {
        let (mut content, mut from, mut at) = (Cow::Borrowed(""), 1, 1);
        loop {
            match self.rest.as_bytes()[at..] {
                [] => return Err(self.fault("a string is not closed")),
                [b'"', ..] => break,
                [b'\\', b'\\', ..] => at += 2,
                [b'\\', next @ (b'"' | b'\n'), ..] => {
                    content += &self.rest[from..at];
                    from = at + 1 + usize::from(next == b'\n');
                    at += 2;
                }
                _ => at += 1,
            }
        }
        content += &self.take(at + 1)[from..at];
        Ok(content)
    }
}
