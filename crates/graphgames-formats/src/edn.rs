//! Adjacency maps in EDN (github.com/edn-format/edn), such as `{:a #{:b :c}, :b #{:a}}`.

use std::borrow::Cow;

use super::error::{MANY_GRAPHS, too_deep};
use super::mirrored::Listing;
use super::options::MAX_DEPTH;
use super::{Fault, Sink, maps};
use graphgames_core::VertexId;
use graphgames_core::text::quoted;

/// A vertex is named without its colon or quotes, so two values of different kinds could get one name.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Keyword,
    String,
    Plain,
    Collection,
}

struct Edn<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'a> Edn<'a> {
    fn fault(&self, cause: impl Into<Fault>) -> Fault {
        Fault::after(self.text[..self.text.len() - self.rest.len()].trim_end(), cause)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH { Err(self.fault(too_deep())) } else { inside(self) };
        self.depth -= 1;
        result
    }

    /// Passes over blanks, comments and discarded elements.
    fn skip_blanks(&mut self) -> Result<(), Fault> {
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            if self.eat(";") {
                self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
            } else if self.eat("#_") {
                self.nested(Self::element)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Enters a collection if one starts here, and gives its brackets.
    fn open(&mut self) -> Result<Option<[&'static str; 2]>, Fault> {
        self.skip_blanks()?;
        Ok([["[", "]"], ["(", ")"], ["{", "}"], ["#{", "}"]].into_iter().find(|[open, _]| self.eat(open)))
    }

    /// Whether the collection goes on. If not, its bracket is consumed.
    fn has_more(&mut self, close: &str) -> Result<bool, Fault> {
        self.skip_blanks()?;
        Ok(!self.eat(close))
    }

    /// Any element, by the name that it has as a vertex. Equal collections get equal names.
    fn element(&mut self) -> Result<(Kind, Cow<'a, str>), Fault> {
        if let Some([open, close]) = self.open()? {
            let mut parts = Vec::new();
            while self.has_more(close)? {
                parts.try_reserve(1)?;
                parts.push(self.nested(Self::spelling)?);
            }
            if open == "{" {
                if parts.len() % 2 == 1 {
                    return Err(self.fault("a key in this map has no value"));
                }
                parts = parts.chunks(2).map(|pair| pair.join(" ").into()).collect();
            }
            let [open, close] = if close == "}" { [open, close] } else { ["[", "]"] };
            if close == "}" {
                parts.sort_unstable();
            }
            return Ok((Kind::Collection, format!("{open}{}{close}", parts.join(" ")).into()));
        }
        if self.eat("\"") {
            return Ok((Kind::String, self.string()?.into()));
        }
        // A character literal may be a bracket or a comma.
        let start = if self.rest.starts_with('\\') { self.rest.chars().take(2).map(char::len_utf8).sum() } else { 0 };
        let end =
            self.rest[start..].find(|c| is_blank(c) || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '"' | ';'));
        let word;
        (word, self.rest) = self.rest.split_at(end.map_or(self.rest.len(), |end| start + end));
        match word.as_bytes() {
            [] if self.rest.is_empty() => Err(self.fault("the file ends inside the map; is it cut off?")),
            [] => {
                let bracket;
                (bracket, self.rest) = self.rest.split_at(1);
                Err(self.fault(format!("expected a value, found {bracket}")))
            }
            [b'#', b'#', ..] | [b'\\', _, ..] => Ok((Kind::Plain, word.into())),
            [b'#', tag, ..] if tag.is_ascii_alphabetic() => {
                Ok((Kind::Plain, format!("{word} {}", self.nested(Self::spelling)?).into()))
            }
            [b'#' | b'\'' | b'`' | b'^' | b'@' | b'~' | b'\\', ..] | [.., b':'] => {
                Err(self.fault(format!("{} is not EDN", quoted(word))))
            }
            [b':', ..] => Ok((Kind::Keyword, word[1..].into())),
            [b'+', b'0'..=b'9', ..] => Ok((Kind::Plain, word[1..].trim_end_matches('N').into())),
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => Ok((Kind::Plain, word.trim_end_matches('N').into())),
            _ => Ok((Kind::Plain, word.into())),
        }
    }

    /// An element as it is written inside a collection.
    fn spelling(&mut self) -> Result<Cow<'a, str>, Fault> {
        Ok(match self.element()? {
            (Kind::Keyword, name) => format!(":{name}").into(),
            (Kind::String, text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")).into(),
            (_, text) => text,
        })
    }

    fn string(&mut self) -> Result<String, Fault> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let body = &self.rest[..end.ok_or_else(|| self.fault("a string is not closed"))?];
        self.rest = &self.rest[body.len() + 1..];
        if !body.contains('\\') {
            return Ok(body.into());
        }
        // The escapes are JSON's, but an EDN string may also span lines.
        let json = format!("\"{}\"", body.replace('\n', "\\n").replace('\t', "\\t"));
        serde_json::from_str(&json).map_err(|_| self.fault("a string has a bad escape"))
    }
}

const NO_EDGE: &str = "this entry may say that there is no edge; list only the neighbours";

/// What is known of each vertex.
struct Seen {
    kind: Kind,
    is_key: bool,
    /// The last key that listed it in a set or map, where it may appear once.
    listed_by: Option<VertexId>,
}

fn vertex(edn: &mut Edn, seen: &mut Vec<Seen>, sink: &mut Sink) -> Result<VertexId, Fault> {
    let (kind, name) = edn.element()?;
    let vertex = sink.vertex(&name)?;
    if vertex.index() == seen.len() {
        seen.push(Seen { kind, is_key: false, listed_by: None });
    }
    if seen[vertex.index()].kind != kind {
        return Err(edn.fault(format!("{} is written in two ways, such as a keyword and a string", quoted(&name))));
    }
    Ok(vertex)
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    sink.listing = Listing::Neighbours;
    let mut edn = Edn { text, rest: text, depth: 0 };
    if edn.open()? != Some(["{", "}"]) {
        edn.rest = edn.rest.get(1..).unwrap_or(edn.rest);
        return Err(edn.fault("expected a plain map from each vertex to its neighbours, such as {:a [:b], :b [:a]}"));
    }
    let (mut seen, mut zero) = (Vec::new(), None);
    while edn.has_more("}")? {
        let from = vertex(&mut edn, &mut seen, sink)?;
        let key = |sink: &Sink| quoted(sink.builder.id(from));
        if std::mem::replace(&mut seen[from.index()].is_key, true) {
            return Err(edn.fault(format!("the key {} appears twice", key(sink))));
        }
        let Some([open, close]) = edn.open()? else {
            match edn.element()? {
                (Kind::Plain, word) if word == "nil" => continue,
                _ => return Err(edn.fault(format!("the neighbours of {} must be a set, vector or list", key(sink)))),
            }
        };
        while edn.has_more(close)? {
            let to = vertex(&mut edn, &mut seen, sink)?;
            let neighbour = &mut seen[to.index()];
            if close == "}" && neighbour.listed_by.replace(from) == Some(from) {
                return Err(edn.fault(format!("a set or map cannot hold {} twice", quoted(sink.builder.id(to)))));
            }
            if open == "{" {
                match edn.element()? {
                    (Kind::Plain, value) if value == "false" => return Err(edn.fault(NO_EDGE)),
                    (Kind::Plain, value) if value.parse() == Ok(0.0) => {
                        zero = zero.or_else(|| Some(edn.fault(NO_EDGE)))
                    }
                    _ => sink.ignore("weights"),
                }
            }
            sink.edge(from, to)?;
        }
    }
    edn.skip_blanks()?;
    if let Some(next) = edn.rest.chars().next() {
        edn.rest = &edn.rest[next.len_utf8()..];
        return Err(edn.fault(if next == '{' { MANY_GRAPHS } else { "the file goes on after the map" }));
    }
    let keys: Vec<_> = (0..).zip(&seen).filter(|(_, one)| one.is_key).map(|(key, _)| VertexId(key)).collect();
    maps::check_keys(&keys, true, sink)?;
    // Where every pair has an entry, the map is a matrix.
    match zero {
        Some(fault) if sink.builder.ends.len() >= (keys.len() * (seen.len() - 1)).max(3) => return Err(fault),
        Some(_) => sink.notices.push(maps::ZERO_WEIGHT.into()),
        None => {}
    }
    // In `{:a [[:b 3]]}` and `{:edges [[:a :b]]}` the inner vectors are not vertices.
    let collection = |is_key| seen.iter().position(|one| one.kind == Kind::Collection && one.is_key == is_key);
    if let (Some(stray), None) = (collection(false), collection(true)) {
        let name = quoted(sink.builder.id(VertexId(stray as u32)));
        return Err(Fault::whole(format!(
            "the neighbour {name} is no key of the map; write weights as {{:a {{:b 3}}}}"
        )));
    }
    Ok(())
}
