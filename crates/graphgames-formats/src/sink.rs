//! What every reader fills: a builder, with the rules that hold for all formats.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::mirrored::{self, Listing};
use super::points::Points;
use super::{Coordinates, Fault, Format, Loaded, Notice, ReadOptions, Setting, Spellings, spellings};
use graphgames_core::VertexId;
use graphgames_core::graph::{Builder, TooLarge, check_room};
use graphgames_core::text::{grouped, quoted};

/// How many ignored attributes are remembered.
const IGNORED: usize = 8;

/// Accents are composed and no-break spaces made plain, so that names which look the same are one vertex.
#[inline]
pub(super) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || (is_nfc(name) && !name.contains('\u{a0}')) {
        return name.into();
    }
    name.nfc().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect::<String>().into()
}

/// What a file says of a vertex besides its id.
#[derive(Default)]
pub(super) struct Details {
    /// 0 for s, and 1 for t.
    terminal: Option<usize>,
    pub(super) label: Option<String>,
    name: Option<String>,
    pub(super) on_page: [Option<f64>; 2],
    /// Whether the y of `on_page` runs upwards.
    pub(super) upwards: bool,
    on_earth: [Option<f64>; 2],
}

impl Details {
    /// Takes an attribute, under any of the names in common use.
    pub(super) fn set(&mut self, key: &str, value: &str, sink: &mut Sink) {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let recased = key.bytes().any(|byte| byte.is_ascii_uppercase());
        match key.to_ascii_lowercase().as_str() {
            // `Label` beside `label` is another attribute.
            "label" if recased && self.label.is_some() => sink.ignore(key),
            "name" if recased && self.name.is_some() => sink.ignore(key),
            "label" => self.label = Some(value.into()),
            "name" => self.name = Some(value.into()),
            "x" => self.on_page[0] = number(value),
            "y" => (self.on_page[1], self.upwards) = (number(value), false),
            "longitude" | "lon" | "lng" | "long" => self.on_earth[0] = number(value),
            "latitude" | "lat" => self.on_earth[1] = number(value),
            "terminal" if matches!(value, "s" | "t") => self.terminal = Some(usize::from(value == "t")),
            // Graphviz and NetworkX draw `pos` with y upwards.
            "pos" => {
                let mut parts = value.split([',', ' ', '!', '[', ']', '(', ')']).filter(|part| !part.is_empty());
                self.place_upwards([parts.next().and_then(number), parts.next().and_then(number)]);
            }
            _ => sink.ignore(key),
        }
    }

    pub(super) fn place_upwards(&mut self, point: [Option<f64>; 2]) {
        (self.on_page, self.upwards) = (point, true);
    }
}

pub(super) struct Sink<'a> {
    pub(super) builder: Builder,
    pub(super) options: &'a ReadOptions,
    pub(super) notices: Vec<Notice>,
    pub(super) listing: Listing,
    pub(super) directed: bool,
    /// What the columns that held the ends are called, for a table.
    pub(super) columns: Option<[String; 2]>,
    /// Each vertex under the key of its name, where spellings are merged.
    merged: Option<HashMap<String, VertexId>>,
    /// The line and the ids of each edge from the first that came before one of its nodes.
    waiting: Vec<(usize, [Box<str>; 2])>,
    ignored: Vec<String>,
    pub(super) points: Points,
    /// What the format's points usually are.
    pub(super) likely: Coordinates,
    /// Whether the points are known to be places in a drawing.
    pub(super) drawn: bool,
    labels: usize,
    weighted: bool,
}

impl<'a> Sink<'a> {
    pub(super) fn new(bytes: usize, options: &'a ReadOptions) -> Self {
        let mut builder = Builder::for_text(bytes);
        builder.most = options.limits.size();
        Self {
            builder,
            options,
            notices: Vec::new(),
            listing: Listing::Declared,
            directed: false,
            columns: None,
            merged: (options.spellings == Some(Spellings::Merge)).then(HashMap::new),
            waiting: Vec::new(),
            ignored: Vec::new(),
            points: Points::default(),
            likely: Coordinates::Plane,
            drawn: false,
            labels: 0,
            weighted: false,
        }
    }

    /// The vertex with this id, which is added if it is new.
    #[inline]
    pub(super) fn vertex(&mut self, id: &str) -> Result<VertexId, Fault> {
        let Some(merged) = &mut self.merged else { return Ok(self.builder.vertex(&composed(id))?) };
        let key = spellings::key(id);
        if let Some(&vertex) = merged.get(&*key) {
            return Ok(vertex);
        }
        let vertex = self.builder.vertex(&composed(spellings::without_zero_fraction(id)))?;
        merged.try_reserve(1)?;
        merged.insert(key.into(), vertex);
        Ok(vertex)
    }

    #[inline]
    pub(super) fn existing(&self, id: &str) -> Option<VertexId> {
        let merged = || self.merged.as_ref()?.get(&*spellings::key(id)).copied();
        self.builder.existing(&composed(id)).or_else(merged)
    }

    /// Adds a vertex that must be new.
    pub(super) fn declare(&mut self, id: &str) -> Result<VertexId, Fault> {
        let before = self.builder.vertex_count();
        let vertex = self.builder.vertex(&composed(id))?;
        if vertex.index() < before { Err(format!("two nodes have the id {}", quoted(id)).into()) } else { Ok(vertex) }
    }

    pub(super) fn declared(&self, id: &str) -> Result<VertexId, Fault> {
        self.existing(id).ok_or_else(|| format!("no node has the id {}", quoted(id)).into())
    }

    /// Adds an edge between nodes that may be declared later. Edges keep their order.
    #[inline]
    pub(super) fn link(&mut self, line: usize, ids: [&str; 2]) -> Result<(), Fault> {
        if let ([Some(a), Some(b)], []) = (ids.map(|id| self.existing(id)), &self.waiting[..]) {
            return self.edge(a, b);
        }
        self.builder.most.admits(0, self.waiting.len() as u128 + 1)?;
        self.waiting.try_reserve(1)?;
        self.waiting.push((line, ids.map(Box::from)));
        Ok(())
    }

    /// Makes the vertices 1 to `vertices`, as a header claims, after checking the claim.
    pub(super) fn number_from_one(&mut self, vertices: u128, edges: u128) -> Result<(), Fault> {
        let most = self.builder.most;
        Ok(most.admits(vertices, edges).and_then(|()| self.builder.number(1, vertices))?)
    }

    /// One of the vertices that [`Sink::number_from_one`] made.
    #[inline]
    pub(super) fn numbered(&self, word: Option<&str>) -> Result<VertexId, String> {
        let (word, last) = (word.ok_or("an edge needs two vertices")?, self.builder.vertex_count());
        match word.parse::<usize>() {
            Ok(number) if (1..=last).contains(&number) => Ok(VertexId(number as u32 - 1)),
            _ => Err(format!("there is no vertex {}; they are numbered from 1 to {}", quoted(word), grouped(last))),
        }
    }

    #[inline]
    pub(super) fn edge(&mut self, a: VertexId, b: VertexId) -> Result<(), Fault> {
        Ok(self.builder.edge(a, b).map(drop)?)
    }

    /// Takes a matrix entry: no edge for zero, and otherwise one, or as many as it says under `multiplicities`.
    pub(super) fn entry(&mut self, [a, b]: [VertexId; 2], value: f64) -> Result<(), Fault> {
        let copies = match self.options.multiplicities {
            _ if !value.is_finite() => return Err(format!("the entry {value} is not a finite number").into()),
            true if value < 0.0 || value.fract() != 0.0 => {
                return Err(format!("{value} is not a number of edges").into());
            }
            true => value as u64,
            false => u64::from(value != 0.0),
        };
        self.weighted |= value != copies as f64;
        let total = self.builder.ends.len() as u128 + u128::from(copies);
        let added = self.builder.most.admits(0, total);
        Ok(added.and_then(|()| (0..copies).try_for_each(|_| self.builder.edge(a, b).map(drop)))?)
    }

    pub(super) fn describe(&mut self, vertex: VertexId, details: Details) -> Result<(), TooLarge> {
        details.terminal.inspect(|&which| self.builder.marked[which].push(vertex));
        if details.label.is_some() && details.name.is_some() {
            self.ignore("name");
        }
        if let Some(label) = details.label.or(details.name).filter(|label| label != self.builder.id(vertex)) {
            let label = composed(label.trim());
            if label != self.builder.id(vertex) && !label.is_empty() {
                if self.labels == 0 {
                    check_room(64 * self.builder.vertex_count())?;
                }
                self.labels += 1;
                self.builder.label(vertex, &label);
            }
        }
        if let [Some(x), Some(y)] = details.on_page {
            self.points.on_page.try_reserve(1)?;
            self.points.on_page.push((vertex, [x, y], details.upwards));
        }
        if let [Some(x), Some(y)] = details.on_earth {
            self.points.on_earth.try_reserve(1)?;
            self.points.on_earth.push((vertex, [x, y]));
        }
        Ok(())
    }

    /// Notes an attribute that the graph will not keep.
    pub(super) fn ignore(&mut self, attribute: &str) {
        if self.ignored.len() < IGNORED && !self.ignored.iter().any(|known| known == attribute) {
            self.ignored.push(attribute.into());
        }
    }

    pub(super) fn finish(mut self, format: Format) -> Result<Loaded, Fault> {
        for (line, ids) in std::mem::take(&mut self.waiting) {
            let [a, b] = ids.map(|id| self.declared(&id).map_err(|cause| Fault::at(line, cause)));
            self.edge(a?, b?)?;
        }
        let vertices = self.builder.vertex_count();
        // The graph with no vertices has a graph6 code. In any other format it means that the data is missing.
        if vertices == 0 && !matches!(format, Format::Graph6 | Format::Sparse6) {
            return Err(Fault::whole("the graph has no vertices"));
        }
        let arcs = self.builder.ends.len();
        let folded = mirrored::fold(&mut self.builder, self.listing, self.options.mirrored)?;
        if self.directed && self.builder.ends.len() == arcs {
            self.notices.push("the graph is directed; each arc was read as one undirected edge".into());
        }
        self.notices.extend(folded);
        if self.weighted {
            self.ignore("matrix values");
            let notice = Notice::new("every entry other than 0 was read as one edge");
            self.notices.push(notice.or(Setting::Multiplicities.to("yes"), "reads 2 as two parallel edges"));
        }
        // Room for the unique names, the points, and the first pass that any caller makes over the graph.
        check_room(vertices * if self.labels > 0 { 160 } else { 32 })?;
        self.place()?;
        let Self { builder, notices, ignored, columns, .. } = self;
        Ok(Loaded { graph: builder.build(), format: Some(format), notices, ignored, columns })
    }
}

/// A count in a header. One too long for the type is still a count, and is refused as too large.
pub(super) fn count(word: &str) -> Option<u128> {
    let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| word.parse::<u64>().unwrap_or(u64::MAX).into())
}

/// The trimmed lines that are not blank, with their numbers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.split('\n').map(str::trim)).filter(|(_, line)| !line.is_empty())
}
