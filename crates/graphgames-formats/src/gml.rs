//! GML (M. Himsolt, 1997): nested lists of keys and values. Unknown keys are skipped, at any depth.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use super::error::{MANY_GRAPHS, too_deep};
use super::options::MAX_DEPTH;
use super::sink::Details;
use super::{Fault, Sink};
use graphgames_core::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    Word(&'a str),
    Quoted(&'a str),
}

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn next(&mut self) -> Result<Option<Token<'a>>, Fault> {
        loop {
            let blanks = self.rest.len() - self.rest.trim_start().len();
            if blanks == self.rest.len() {
                return Ok(None);
            }
            self.advance(blanks);
            let (token, length) = match self.rest.as_bytes()[0] {
                b'#' => {
                    self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
                    continue;
                }
                b'[' => (Token::Open, 1),
                b']' => (Token::Close, 1),
                b'"' => {
                    let end = self.rest[1..].find('"').ok_or_else(|| Fault::at(self.line, "a string is not closed"))?;
                    (Token::Quoted(&self.rest[1..=end]), end + 2)
                }
                _ => {
                    let end = self.rest.find(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"'));
                    let word = &self.rest[..end.unwrap_or(self.rest.len())];
                    (Token::Word(word), word.len())
                }
            };
            self.advance(length);
            return Ok(Some(token));
        }
    }

    fn cut_off(&self, opened: usize) -> Fault {
        Fault::at(self.line, format!("the file ends inside the list opened on line {opened}; is it cut off?"))
    }

    /// The next key and its value in the list opened on line `opened`, or at the top level.
    fn entry(&mut self, opened: Option<usize>) -> Result<Option<(&'a str, Token<'a>)>, Fault> {
        let key = match (self.next()?, opened) {
            (None, None) | (Some(Token::Close), Some(_)) => return Ok(None),
            (None, Some(opened)) => return Err(self.cut_off(opened)),
            (Some(Token::Word(key)), _) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
            (Some(Token::Word(text) | Token::Quoted(text)), _) => {
                return Err(Fault::at(self.line, format!("expected a key, found {}", quoted(text))));
            }
            (Some(_), _) => return Err(Fault::at(self.line, "expected a key, found a bracket")),
        };
        match (self.next()?, opened) {
            (None, Some(opened)) => Err(self.cut_off(opened)),
            (None | Some(Token::Close), _) => Err(Fault::at(self.line, format!("{} has no value", quoted(key)))),
            (Some(value), _) => {
                // In another case these are attributes, unless they open a list.
                let lists = ["graph", "node", "edge", "graphics"].into_iter().filter(|_| value == Token::Open);
                Ok(Some((
                    lists.chain(["directed"]).find(|known| known.eq_ignore_ascii_case(key)).unwrap_or(key),
                    value,
                )))
            }
        }
    }

    /// Passes over a value that nothing reads. It checks nested lists too, lest a lost bracket swallow an edge.
    fn skip(&mut self, value: Token) -> Result<(), Fault> {
        let opened = self.line;
        let mut depth = usize::from(value == Token::Open);
        while depth > 0 {
            match self.entry(Some(opened))? {
                Some(_) if depth > MAX_DEPTH => return Err(Fault::at(self.line, too_deep())),
                Some((_, value)) => depth += usize::from(value == Token::Open),
                None => depth -= 1,
            }
        }
        Ok(())
    }

    /// Reads the rest of a node or edge. It returns the values of `keys`, and gives the other entries to `other`.
    ///
    /// `ID` serves for `id` where that is missing, and is an attribute beside it.
    fn record<const N: usize>(
        &mut self,
        keys: [&str; N],
        mut other: impl FnMut(&str, &str),
    ) -> Result<[Option<Cow<'a, str>>; N], Fault> {
        let opened = self.line;
        let mut values = [const { None }; N];
        let mut recased: [Option<(&str, Cow<str>)>; N] = [const { None }; N];
        let mut in_graphics = false;
        loop {
            let Some((key, value)) = self.entry(Some(opened))? else {
                if std::mem::take(&mut in_graphics) {
                    continue;
                }
                for (value, recased) in values.iter_mut().zip(recased) {
                    match (&value, recased) {
                        (Some(_), Some((key, text))) => other(key, &text),
                        (None, Some((_, text))) => *value = Some(text),
                        (_, None) => {}
                    }
                }
                return Ok(values);
            };
            match (value, key) {
                (Token::Open, "graphics") if !in_graphics => in_graphics = true,
                (Token::Open, "node" | "edge" | "graph") => {
                    return Err(Fault::at(self.line, format!("the list opened on line {opened} is not closed")));
                }
                (Token::Word(text) | Token::Quoted(text), _) => {
                    let text = decode_html_entities(text);
                    match keys.iter().position(|&wanted| wanted.eq_ignore_ascii_case(key) && !in_graphics) {
                        Some(place) if keys[place] != key && recased[place].as_ref().is_none_or(|old| old.0 != key) => {
                            recased[place].get_or_insert((key, text));
                        }
                        Some(place) if values[place].is_some() || keys[place] != key => {
                            return Err(Fault::at(self.line, format!("{} is given twice", quoted(key))));
                        }
                        Some(place) => values[place] = Some(text),
                        None if in_graphics && key != "x" && key != "y" => other("graphics", ""),
                        None => other(key, &text),
                    }
                }
                _ => {
                    other(key, "");
                    self.skip(value)?;
                }
            }
        }
    }
}

pub(super) fn recognises(text: &str) -> bool {
    let mut lexer = Lexer { rest: text, line: 1 };
    let entries = std::iter::from_fn(|| lexer.entry(None).ok().flatten());
    // A table's header `source target` parses as an entry too.
    entries
        .take(8)
        .take_while(|(key, _)| !key.eq_ignore_ascii_case("source"))
        .any(|(key, value)| key == "graph" && value == Token::Open)
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut lexer = Lexer { rest: text, line: 1 };
    let mut found = false;
    while let Some((key, value)) = lexer.entry(None)? {
        match (key, value) {
            ("graph", Token::Open) if found => return Err(Fault::at(lexer.line, MANY_GRAPHS)),
            ("graph", Token::Open) => {
                read_graph(&mut lexer, sink)?;
                found = true;
            }
            ("node" | "edge", _) => return Err(Fault::at(lexer.line, format!("this {key} is outside the graph"))),
            _ => lexer.skip(value)?,
        }
    }
    if found { Ok(()) } else { Err(Fault::whole("there is no graph [ ... ] list")) }
}

fn read_graph(lexer: &mut Lexer, sink: &mut Sink) -> Result<(), Fault> {
    let opened = lexer.line;
    while let Some((key, value)) = lexer.entry(Some(opened))? {
        let line = lexer.line;
        match (key, value) {
            ("node", Token::Open) => {
                let mut details = Details::default();
                let [id] = lexer.record(["id"], |key, value| details.set(key, value, sink))?;
                let id = id.ok_or_else(|| Fault::at(line, "this node has no id"))?;
                let vertex = sink.declare(&id).map_err(|cause| Fault::at(line, cause))?;
                sink.describe(vertex, details)?;
            }
            ("edge", Token::Open) => {
                let [Some(source), Some(target)] = lexer.record(["source", "target"], |key, _| sink.ignore(key))?
                else {
                    return Err(Fault::at(line, "this edge needs a source and a target"));
                };
                sink.link(line, [&source, &target])?;
            }
            ("node" | "edge", _) => return Err(Fault::at(line, format!("this {key} is not a list in brackets"))),
            ("graph", Token::Open) => {
                return Err(Fault::at(line, format!("the list opened on line {opened} is not closed")));
            }
            ("directed", Token::Word(value) | Token::Quoted(value)) => sink.directed = value == "1",
            ("multigraph", Token::Word(_)) => {}
            _ => {
                sink.ignore(key);
                lexer.skip(value)?;
            }
        }
    }
    Ok(())
}
