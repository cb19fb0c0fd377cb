//! GraphML, with yEd's labels and geometry. Nested graphs are flattened, and a group stays as a vertex.

use std::collections::HashMap;

use super::sink::Details;
use super::xml::{Element, Xml, only_graph};
use super::{Fault, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::quoted;

/// What a node's `<data>` elements hold.
#[derive(Default)]
struct Data {
    /// Each one's key and text.
    values: Vec<[String; 2]>,
    /// The first label that yEd shows, and the centre of the node's box.
    label: Option<String>,
    centre: Option<[Option<f64>; 2]>,
}

struct Reader<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// The name of each key.
    keys: HashMap<String, String>,
    /// The nodes that use a key before it is declared.
    early: Vec<(VertexId, Data)>,
}

pub(super) fn read(xml: &mut Xml, root: &Element, sink: &mut Sink) -> Result<(), Fault> {
    let mut reader = Reader { sink, keys: HashMap::new(), early: Vec::new() };
    only_graph(xml, root, &mut reader, Reader::graph, Reader::key)?;
    std::mem::take(&mut reader.early).into_iter().try_for_each(|(vertex, data)| reader.describe(vertex, data))
}

fn name_of<'a>(keys: &'a HashMap<String, String>, key: &'a str) -> &'a str {
    let name = keys.get(key).map_or(key, String::as_str);
    &name[..name.floor_char_boundary(100)]
}

impl Reader<'_, '_> {
    fn key(&mut self, key: &Element) -> Result<(), Fault> {
        if let (true, [Some(id), name, kind]) =
            (key.name() == "key", key.attributes(["id", "attr.name", "yfiles.type"])?)
        {
            self.keys.insert(id.to_string(), name.or(kind).unwrap_or(id).into());
        }
        Ok(())
    }

    fn graph(&mut self, xml: &mut Xml, graph: &Element) -> Result<(), Fault> {
        let is_directed = graph.attribute("edgedefault")?.as_deref() == Some("directed");
        xml.children(graph, |xml, child| match child.name() {
            "node" => self.node(xml, child),
            "edge" => {
                let [a, b, directed] = child.attributes(["source", "target", "directed"])?;
                self.sink.directed |= directed.map_or(is_directed, |value| value == "true" || value == "1");
                self.sink.link(
                    child.line,
                    [&a.ok_or_else(|| child.lacks("source"))?, &b.ok_or_else(|| child.lacks("target"))?],
                )?;
                xml.children(child, |xml, part| self.part(xml, part))
            }
            "key" => self.key(child),
            "hyperedge" => {
                Err(child.fault("a hyperedge may join more than two nodes, and these games are played on graphs"))
            }
            "data" | "desc" | "locator" => self.part(xml, child),
            // Elements of another namespace are some program's extensions.
            _ if child.prefix() != graph.prefix() || child.attribute("xmlns")?.is_some() => Ok(()),
            other => Err(child.fault(format!("a graph cannot hold the element {}", quoted(other)))),
        })
    }

    /// What a node, an edge or a graph holds, other than a node's data.
    fn part(&mut self, xml: &mut Xml, part: &Element) -> Result<(), Fault> {
        match part.name() {
            "graph" => self.graph(xml, part),
            "data" => part.attribute("key").map(|key| self.sink.ignore(name_of(&self.keys, &key.unwrap_or_default()))),
            "locator" => Err(part.fault("the graph is stored in another file; give that one")),
            stray @ ("node" | "edge") => Err(part.fault(format!("a <{stray}> cannot be read here"))),
            _ => Ok(()),
        }
    }

    fn node(&mut self, xml: &mut Xml, node: &Element) -> Result<(), Fault> {
        let vertex = self.sink.declare(&node.required("id")?).map_err(|cause| node.fault(cause))?;
        let mut data = Data::default();
        xml.children(node, |xml, part| {
            if part.name() != "data" {
                return self.part(xml, part);
            }
            let text = xml.text_around(part, &mut |xml, inner| data.add_drawing(xml, inner))?;
            data.values.try_reserve(1)?;
            data.values.push([part.attribute("key")?.unwrap_or_default().into(), text]);
            Ok(())
        })?;
        if data.values.iter().all(|[key, _]| self.keys.contains_key(key)) {
            return self.describe(vertex, data);
        }
        self.early.try_reserve(1)?;
        self.early.push((vertex, data));
        Ok(())
    }

    fn describe(&mut self, vertex: VertexId, data: Data) -> Result<(), Fault> {
        let mut details = Details::default();
        data.values.iter().for_each(|[key, value]| details.set(name_of(&self.keys, key), value, self.sink));
        details.label = details.label.take().or(data.label);
        if let Some(centre) = data.centre {
            (details.on_page, details.upwards, self.sink.drawn) = (centre, false, true);
        }
        Ok(self.sink.describe(vertex, details)?)
    }
}

impl Data {
    fn add_drawing(&mut self, xml: &mut Xml, element: &Element) -> Result<(), Fault> {
        if element.name() == "Geometry" && self.centre.is_none() {
            let [x, y, width, height] =
                element.attributes(["x", "y", "width", "height"])?.map(|value| value?.parse::<f64>().ok());
            self.centre = Some([(x, width), (y, height)].map(|(start, size)| Some(start? + size.unwrap_or(0.0) / 2.0)));
        }
        let text = xml.text_around(element, &mut |xml, inner| self.add_drawing(xml, inner))?;
        if matches!(element.name(), "NodeLabel" | "Label.Text") && !text.trim().is_empty() {
            self.label.get_or_insert(text);
        }
        Ok(())
    }
}
