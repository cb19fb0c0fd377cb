//! DOT, GML, GraphML and node-link JSON: the formats that hold labels, coordinates and terminals.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::Writer;
use super::names::{Mend, without};
use graphgames_core::Graph;
use graphgames_core::graph::Geometry;

/// Replaces the characters that `escape` picks with numeric references.
fn with_references(text: &str, escape: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(|c| escape(c) || "&<>\"".contains(c)) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            _ if escape(c) => drop(write!(escaped, "&#{};", u32::from(c))),
            _ => escaped.push(c),
        }
    }
    escaped.into()
}

/// XML 1.0 has no way to spell most control characters.
fn mend_markup(text: &str) -> Cow<'_, str> {
    without(text, |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}'))
}

/// In a DOT id, an odd run of backslashes would escape a following quote or line break.
fn mend_dot(id: &str) -> Cow<'_, str> {
    let odd = |piece: &str| (piece.len() - piece.trim_end_matches('\\').len()) % 2 == 1;
    if id.split(['"', '\n']).any(odd) {
        return without(id, |c| matches!(c, '\\' | '\0' | '\r'));
    }
    without(id, |c| matches!(c, '\0' | '\r'))
}

fn dot_id(id: &str) -> Cow<'_, str> {
    if !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit()) {
        return id.into();
    }
    format!("\"{}\"", id.replace('"', "\\\"")).into()
}

fn json_string(text: &str) -> serde_json::Value {
    text.into()
}

impl Writer<'_> {
    fn axes(&self) -> [&'static str; 2] {
        if self.graph.geometry() == Geometry::Geographic { ["Longitude", "Latitude"] } else { ["x", "y"] }
    }

    /// The value of a vertex's attribute `terminal`.
    fn terminal(&self, vertex: graphgames_core::VertexId) -> Option<&'static str> {
        Some(["s", "t"][self.graph.terminals?.iter().position(|&end| end == vertex)?])
    }

    pub(super) fn dot(&mut self) -> io::Result<()> {
        let graph = self.graph;
        let ids = self.names(Graph::id, mend_dot);
        let mend_label: Mend = |label| without(label, |c| c == '\0');
        self.check_labels(mend_label);
        writeln!(self.out, "graph {{")?;
        for vertex in graph.vertices() {
            let mut attributes = Vec::new();
            // Graphviz would expand escapes and entities in an id that it shows, so such an id gets a label too.
            let id = Some(graph.id(vertex)).filter(|id| id.contains(['\\', '&']));
            if let Some(label) = graph.label(vertex).or(id) {
                let label = with_references(&mend_label(label), |c| c == '\r').replace('\\', "\\\\");
                attributes.push(format!("label=\"{}\"", label.replace('\n', "\\n")));
            }
            match (graph.point(vertex), graph.geometry()) {
                (Some([x, y]), Geometry::Geographic) => {
                    attributes.push(format!("pos=\"{x},{y}\", longitude={x}, latitude={y}"));
                }
                (Some([x, y]), _) => attributes.push(format!("pos=\"{x},{}\"", 0.0 - y)),
                (None, _) => {}
            }
            attributes.extend(self.terminal(vertex).map(|which| format!("terminal={which}")));
            match attributes.join(", ").as_str() {
                "" => writeln!(self.out, "  {};", dot_id(ids.of(vertex)))?,
                list => writeln!(self.out, "  {} [{list}];", dot_id(ids.of(vertex)))?,
            }
        }
        for edge in graph.edges() {
            let [a, b] = graph.ends(edge).map(|end| dot_id(ids.of(end)));
            writeln!(self.out, "  {a} -- {b};")?;
        }
        writeln!(self.out, "}}")
    }

    /// GML wants integer ids and 7-bit text, and NetworkX wants a distinct label on every node.
    pub(super) fn gml(&mut self) -> io::Result<()> {
        let graph = self.graph;
        let integer = |id: &str| id.parse::<i32>().is_ok_and(|number| itoa::Buffer::new().format(number) == id);
        let keeps_ids = graph.vertices().all(|vertex| integer(graph.id(vertex)));
        if !keeps_ids && self.has_labels() {
            self.cannot_hold("ids that are not integers", "the vertices were numbered from 0 and keep their labels");
        }
        if graph.vertices().any(|vertex| graph.label(vertex).is_some_and(|label| label != graph.name(vertex))) {
            self.notices.push("repeated labels were made unique as label#id, since other readers need that".into());
        }
        let labels = self.names(Graph::name, |name| match name.trim() {
            "" => "_".into(),
            name => mend_markup(name),
        });
        let id = |vertex: graphgames_core::VertexId| -> Cow<str> {
            if keeps_ids { graph.id(vertex).into() } else { vertex.0.to_string().into() }
        };
        let real = |value: f64| if value.fract() == 0.0 { format!("{value:.1}") } else { value.to_string() };
        writeln!(self.out, "graph [")?;
        if self.has_parallel_edges() {
            writeln!(self.out, "  multigraph 1")?;
        }
        for vertex in graph.vertices() {
            let label = with_references(labels.of(vertex), |c| !matches!(c, ' '..='~'));
            write!(self.out, "  node [ id {} label \"{label}\"", id(vertex))?;
            match (graph.point(vertex).map(|point| point.map(real)), graph.geometry()) {
                (Some([x, y]), Geometry::Geographic) => write!(self.out, " Longitude {x} Latitude {y}")?,
                (Some([x, y]), _) => write!(self.out, " graphics [ x {x} y {y} ]")?,
                (None, _) => {}
            }
            if let Some(which) = self.terminal(vertex) {
                write!(self.out, " terminal \"{which}\"")?;
            }
            writeln!(self.out, " ]")?;
        }
        for edge in graph.edges() {
            let [a, b] = graph.ends(edge).map(id);
            writeln!(self.out, "  edge [ source {a} target {b} ]")?;
        }
        writeln!(self.out, "]")
    }

    pub(super) fn graphml(&mut self) -> io::Result<()> {
        let graph = self.graph;
        let ids = self.names(Graph::id, mend_markup);
        self.check_labels(mend_markup);
        let id = |vertex| with_references(ids.of(vertex), char::is_control);
        writeln!(self.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(self.out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        if graph.vertices().any(|vertex| graph.label(vertex).is_some()) {
            writeln!(self.out, r#"  <key id="label" for="node" attr.name="label" attr.type="string"/>"#)?;
        }
        if graph.vertices().any(|vertex| graph.point(vertex).is_some()) {
            for (key, name) in ["x", "y"].into_iter().zip(self.axes()) {
                writeln!(self.out, r#"  <key id="{key}" for="node" attr.name="{name}" attr.type="double"/>"#)?;
            }
        }
        if graph.terminals.is_some() {
            writeln!(self.out, r#"  <key id="terminal" for="node" attr.name="terminal" attr.type="string"/>"#)?;
        }
        writeln!(self.out, r#"  <graph edgedefault="undirected">"#)?;
        for vertex in graph.vertices() {
            let mut data = String::new();
            if let Some(label) = graph.label(vertex) {
                data +=
                    &format!(r#"<data key="label">{}</data>"#, with_references(&mend_markup(label), char::is_control));
            }
            if let Some([x, y]) = graph.point(vertex) {
                data += &format!(r#"<data key="x">{x}</data><data key="y">{y}</data>"#);
            }
            data.extend(self.terminal(vertex).map(|which| format!(r#"<data key="terminal">{which}</data>"#)));
            match data.as_str() {
                "" => writeln!(self.out, r#"    <node id="{}"/>"#, id(vertex))?,
                data => writeln!(self.out, r#"    <node id="{}">{data}</node>"#, id(vertex))?,
            }
        }
        for edge in graph.edges() {
            let [a, b] = graph.ends(edge).map(id);
            writeln!(self.out, r#"    <edge source="{a}" target="{b}"/>"#)?;
        }
        writeln!(self.out, "  </graph>\n</graphml>")
    }

    pub(super) fn json(&mut self) -> io::Result<()> {
        let graph = self.graph;
        let ids = self.names(Graph::id, |id| id.into());
        self.check_labels(|label| label.into());
        let (multigraph, [across, down]) = (self.has_parallel_edges(), self.axes());
        write!(self.out, r#"{{"directed": false, "multigraph": {multigraph}, "graph": {{}}, "nodes": ["#)?;
        for vertex in graph.vertices() {
            let comma = if vertex.index() == 0 { "" } else { "," };
            write!(self.out, "{comma}\n  {{\"id\": {}", json_string(ids.of(vertex)))?;
            if let Some(label) = graph.label(vertex) {
                write!(self.out, r#", "label": {}"#, json_string(label))?;
            }
            if let Some([x, y]) = graph.point(vertex) {
                write!(self.out, r#", "{across}": {x:?}, "{down}": {y:?}"#)?;
            }
            if let Some(which) = self.terminal(vertex) {
                write!(self.out, r#", "terminal": "{which}""#)?;
            }
            write!(self.out, "}}")?;
        }
        write!(self.out, "\n], \"edges\": [")?;
        for edge in graph.edges() {
            let comma = if edge.index() == 0 { "" } else { "," };
            let [a, b] = graph.ends(edge).map(|end| json_string(ids.of(end)));
            write!(self.out, "{comma}\n  {{\"source\": {a}, \"target\": {b}}}")?;
        }
        writeln!(self.out, "\n]}}")
    }
}
