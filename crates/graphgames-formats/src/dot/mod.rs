//! Graphviz's DOT language (graphviz.org/doc/info/lang.html), with edges made as Graphviz makes them.

mod lexer;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use html_escape::decode_html_entities;
use lexer::{Lexer, Token};

use super::error::{MANY_GRAPHS, too_deep};
use super::options::MAX_DEPTH;
use super::sink::Details;
use super::{Fault, Sink};
use graphgames_core::VertexId;

type Attribute<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The vertices of a named subgraph: those sorted out so far, and stretches of the log to add.
#[derive(Default)]
struct Members {
    known: Vec<VertexId>,
    stretches: Vec<Range<usize>>,
}

/// One side of an edge operator.
enum Operand {
    /// A stretch of the log.
    Nodes(Range<usize>),
    Anonymous(Range<usize>),
    /// An index into `named`. A subgraph that is opened again keeps its earlier vertices.
    Named(usize),
}

struct Parser<'a, 'b, 'c> {
    lexer: Lexer<'a>,
    sink: &'b mut Sink<'c>,
    strict: bool,
    /// Every mention of a vertex in the current top-level statement, or in a named subgraph.
    log: Vec<VertexId>,
    /// How much of the log named subgraphs refer to.
    pinned: usize,
    /// A subgraph's name counts within its parent, given by its scope number.
    names: HashMap<(usize, Cow<'a, str>), usize>,
    named: Vec<(usize, Members)>,
    scopes: usize,
    /// A strict graph merges parallel edges, and any graph merges those that share a `key`.
    made: HashSet<([VertexId; 2], usize), foldhash::fast::RandomState>,
    keys: HashMap<Cow<'a, str>, usize>,
    /// How many more bytes of attributes lists such as `a, b [label=x]` may hand out, which keeps the work linear.
    copies_left: usize,
    /// Edges asked for so far. Past `allowance` they are only counted.
    asked: u128,
    allowance: u128,
}

/// Reads up to the opening brace, and says whether the graph is strict and whether it is directed.
fn header(lexer: &mut Lexer) -> Result<(bool, bool), Fault> {
    let strict = lexer.eat("strict")?;
    let directed = lexer.eat("digraph")?;
    if !directed && !lexer.eat("graph")? {
        return Err(lexer.expected("graph or digraph"));
    }
    lexer.id()?;
    if lexer.at("{") { Ok((strict, directed)) } else { Err(lexer.expected("{")) }
}

pub(super) fn recognises(text: &str) -> bool {
    Lexer::new(text).and_then(|mut lexer| header(&mut lexer)).is_ok()
}

/// Braces multiply edges. If there are far more edges than bytes, a first pass only counts them.
pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let allowance = text.len() as u128;
    let asked = pass(text, sink, allowance)?;
    if asked > allowance {
        sink.builder.most.check(0, asked)?;
        sink.builder.ends.clear();
        pass(text, sink, asked)?;
    }
    Ok(())
}

fn pass(text: &str, sink: &mut Sink, allowance: u128) -> Result<u128, Fault> {
    let mut lexer = Lexer::new(text)?;
    let strict;
    (strict, sink.directed) = header(&mut lexer)?;
    let (log, names, named, made, keys) = Default::default();
    let copies_left = text.len().saturating_mul(16).max(1 << 20);
    let mut parser = Parser {
        lexer,
        sink,
        strict,
        log,
        pinned: 0,
        names,
        named,
        scopes: 0,
        made,
        keys,
        copies_left,
        asked: 0,
        allowance,
    };
    parser.body(0, 0)?;
    parser.lexer.eat(";")?;
    match parser.lexer.token {
        Token::End => Ok(parser.asked),
        Token::Mark("graph" | "digraph" | "strict") => Err(parser.lexer.fault(MANY_GRAPHS)),
        _ => Err(parser.lexer.expected("the end of the file")),
    }
}

impl<'a> Parser<'a, '_, '_> {
    /// Statements in braces.
    fn body(&mut self, scope: usize, depth: usize) -> Result<(), Fault> {
        if depth > MAX_DEPTH {
            return Err(self.lexer.fault(too_deep()));
        }
        if !self.lexer.eat("{")? {
            return Err(self.lexer.expected("{"));
        }
        while !self.lexer.eat("}")? {
            if !self.lexer.eat(";")? {
                self.statement(scope, depth)?;
            }
            if depth == 0 {
                self.log.truncate(self.pinned);
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: usize, depth: usize) -> Result<(), Fault> {
        if self.lexer.eat("graph")? || self.lexer.eat("node")? || self.lexer.eat("edge")? {
            if !self.lexer.at("[") {
                return Err(self.lexer.expected("[ after graph, node or edge; as names these words need quotes"));
            }
            return self.attributes().map(|list| list.iter().for_each(|(key, _)| self.sink.ignore(key)));
        }
        let id = self.lexer.id()?;
        if let Some(key) = &id
            && self.lexer.eat("=")?
        {
            self.sink.ignore(key);
            return self.required_id("a value").map(drop);
        }
        let mut operands = vec![self.operand(id, scope, depth)?];
        while self.lexer.at("--") || self.lexer.at("->") {
            let (arrow, kind) = if self.sink.directed { ("->", "digraph") } else { ("--", "graph") };
            if !self.lexer.eat(arrow)? {
                return Err(self.lexer.expected(&format!("{arrow} in a {kind}")));
            }
            let id = self.lexer.id()?;
            operands.try_reserve(1)?;
            operands.push(self.operand(id, scope, depth)?);
        }
        let attributes = self.attributes()?;
        if let [Operand::Nodes(nodes)] = &operands[..] {
            let bytes: usize = attributes.iter().map(|(key, value)| 1 + key.len() + value.len()).sum();
            self.copies_left = (self.copies_left.checked_sub(bytes.saturating_mul(nodes.len())))
                .ok_or_else(|| self.lexer.fault("the graph is too large: too many vertices share these attributes"))?;
            return nodes.clone().try_for_each(|place| self.describe(self.log[place], &attributes));
        }
        let mut key = None;
        for (name, value) in attributes {
            if name == "key" { key = Some(value) } else { self.sink.ignore(&name) }
        }
        self.keys.try_reserve(1)?;
        let fresh = self.keys.len();
        let key = if self.strict { Some(0) } else { key.map(|key| *self.keys.entry(key).or_insert(fresh)) };
        operands.windows(2).try_for_each(|pair| self.join(&pair[0], &pair[1], key))
    }

    fn required_id(&mut self, what: &str) -> Result<Cow<'a, str>, Fault> {
        self.lexer.id()?.ok_or_else(|| self.lexer.expected(what))
    }

    /// Vertices that start with `id`, or else a subgraph.
    fn operand(&mut self, id: Option<Cow<'a, str>>, scope: usize, depth: usize) -> Result<Operand, Fault> {
        let start = self.log.len();
        if let Some(mut id) = id {
            loop {
                self.log.try_reserve(1)?;
                self.log.push(self.sink.vertex(&id)?);
                while self.lexer.eat(":")? {
                    self.required_id("a port")?;
                    self.sink.ignore("ports");
                }
                if !self.lexer.eat(",")? {
                    return Ok(Operand::Nodes(start..self.log.len()));
                }
                id = self.required_id("a vertex")?;
            }
        }
        let name = if self.lexer.eat("subgraph")? {
            self.lexer.id()?
        } else if self.lexer.at("{") {
            None
        } else {
            return Err(self.lexer.expected("a vertex or a closing brace"));
        };
        self.scopes += 1;
        let Some(name) = name else {
            self.body(self.scopes, depth + 1)?;
            return Ok(Operand::Anonymous(start..self.log.len()));
        };
        self.sink.ignore("subgraphs");
        self.names.try_reserve(1)?;
        self.named.try_reserve(1)?;
        let index = *self.names.entry((scope, name)).or_insert(self.named.len());
        if index == self.named.len() {
            self.named.push((self.scopes, Members::default()));
        }
        self.body(self.named[index].0, depth + 1)?;
        self.pinned = self.log.len();
        self.named[index].1.stretches.extend(Some(start..self.pinned).filter(|stretch| !stretch.is_empty()));
        Ok(Operand::Named(index))
    }

    /// Any number of lists `[key=value, ...]`.
    fn attributes(&mut self) -> Result<Vec<Attribute<'a>>, Fault> {
        let mut list = Vec::new();
        while self.lexer.eat("[")? {
            while !self.lexer.eat("]")? {
                let key = self.required_id("an attribute or ]")?;
                if !self.lexer.eat("=")? {
                    return Err(self.lexer.expected("= after an attribute's name"));
                }
                let markup = matches!(self.lexer.token, Token::Html(_));
                let value = self.required_id("a value")?;
                list.try_reserve(1)?;
                list.push((if markup && key == "label" { "HTML labels".into() } else { key }, value));
                let _ = self.lexer.eat(",")? || self.lexer.eat(";")?;
            }
        }
        Ok(list)
    }

    fn describe(&mut self, vertex: VertexId, attributes: &[Attribute]) -> Result<(), Fault> {
        let mut details = Details::default();
        for (key, value) in attributes {
            match &**key {
                "label" => details.label = Some(shown(value, self.sink.builder.id(vertex))),
                _ => details.set(key, value, self.sink),
            }
        }
        Ok(self.sink.describe(vertex, details)?)
    }

    fn is_empty(&self, operand: &Operand) -> bool {
        match operand {
            Operand::Nodes(stretch) | Operand::Anonymous(stretch) => stretch.is_empty(),
            Operand::Named(index) => self.named[*index].1.known.is_empty() && self.named[*index].1.stretches.is_empty(),
        }
    }

    /// A subgraph's vertices come once each, in order of first appearance in the file.
    fn members(&mut self, operand: &Operand) -> Vec<VertexId> {
        let tidy = |vertices: &mut Vec<VertexId>| {
            vertices.sort();
            vertices.dedup();
        };
        match operand {
            Operand::Nodes(stretch) => self.log[stretch.clone()].to_vec(),
            Operand::Anonymous(stretch) => {
                let mut vertices = self.log[stretch.clone()].to_vec();
                tidy(&mut vertices);
                vertices
            }
            Operand::Named(index) => {
                let Members { known, stretches } = &mut self.named[*index].1;
                stretches.drain(..).for_each(|stretch| known.extend(&self.log[stretch]));
                tidy(known);
                known.clone()
            }
        }
    }

    fn join(&mut self, tails: &Operand, heads: &Operand, key: Option<usize>) -> Result<(), Fault> {
        if self.is_empty(tails) || self.is_empty(heads) {
            return Ok(());
        }
        let (tails, heads) = (self.members(tails), self.members(heads));
        self.asked += tails.len() as u128 * heads.len() as u128;
        self.sink.builder.most.admits(0, self.asked).map_err(|cause| self.lexer.fault(cause))?;
        if self.asked > self.allowance {
            return Ok(());
        }
        for (&a, &b) in tails.iter().flat_map(|a| heads.iter().map(move |b| (a, b))) {
            if let Some(key) = key {
                self.made.try_reserve(1)?;
                if !self.made.insert((if self.sink.directed { [a, b] } else { [a.min(b), a.max(b)] }, key)) {
                    continue;
                }
            }
            self.sink.edge(a, b)?;
        }
        Ok(())
    }
}

/// The text that Graphviz draws for a label.
fn shown(label: &str, id: &str) -> String {
    let mut text = String::new();
    let mut chars = label.chars();
    // Only the first `\N` is filled in, so that a label stays in proportion to the file.
    let mut id = Some(id);
    while let Some(c) = chars.next() {
        match if c == '\\' { chars.next() } else { None } {
            None => text.push(c),
            Some('n' | 'l' | 'r') => text.push('\n'),
            Some('N') => text += id.take().unwrap_or_default(),
            Some(other) => text.push(other),
        }
    }
    decode_html_entities(&text).into_owned()
}
