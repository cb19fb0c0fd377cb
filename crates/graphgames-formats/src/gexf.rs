//! GEXF, as Gephi and NetworkX write it. Nested nodes are flattened, and a dynamic graph has all its edges at once.

use std::collections::HashMap;

use super::sink::Details;
use super::xml::{Element, Xml, only_graph};
use super::{Fault, Sink};

struct Reader<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// The names of the nodes' attributes and of the edges', by id.
    titles: [HashMap<String, String>; 2],
    is_directed: bool,
}

pub(super) fn read(xml: &mut Xml, root: &Element, sink: &mut Sink) -> Result<(), Fault> {
    only_graph(
        xml,
        root,
        &mut Reader { sink, titles: Default::default(), is_directed: false },
        Reader::graph,
        |_, _| Ok(()),
    )
}

impl Reader<'_, '_> {
    fn graph(&mut self, xml: &mut Xml, graph: &Element) -> Result<(), Fault> {
        let [kind, mode] = graph.attributes(["defaultedgetype", "mode"])?;
        self.is_directed = kind.as_deref() == Some("directed");
        if mode.as_deref() == Some("dynamic") {
            self.sink.notices.push("the graph changes with time; every edge that it ever has was read".into());
        }
        xml.children(graph, |xml, part| self.part(xml, part))
    }

    /// What a graph holds, and so a node with others nested in it.
    fn part(&mut self, xml: &mut Xml, part: &Element) -> Result<(), Fault> {
        match part.name() {
            "nodes" => xml.list(part, "node", |xml, node| self.node(xml, node)),
            "edges" => xml.list(part, "edge", |xml, edge| self.edge(xml, edge)),
            "attributes" => {
                let titles = &mut self.titles[usize::from(part.attribute("class")?.as_deref() == Some("edge"))];
                xml.children(part, |_, one| {
                    let [id, title] = one.attributes(["id", "title"])?;
                    titles.extend(id.zip(title).map(|(id, title)| (id.into(), title.into())));
                    Ok(())
                })
            }
            stray @ ("node" | "edge") => Err(part.fault(format!("this {stray} is outside <{stray}s>"))),
            _ => Ok(()),
        }
    }

    fn node(&mut self, xml: &mut Xml, node: &Element) -> Result<(), Fault> {
        let vertex = self.sink.declare(&node.required("id")?).map_err(|cause| node.fault(cause))?;
        let mut details = Details::default();
        xml.children(node, |xml, part| match part.name() {
            "position" => {
                self.sink.drawn = true;
                part.attributes(["x", "y"]).map(|point| details.place_upwards(point.map(|value| value?.parse().ok())))
            }
            "attvalues" => values(xml, part, &self.titles[0], |name, value| details.set(name, value, self.sink)),
            _ => self.part(xml, part),
        })?;
        details.label = node.attribute("label")?.map(String::from).or(details.label.take());
        Ok(self.sink.describe(vertex, details)?)
    }

    fn edge(&mut self, xml: &mut Xml, edge: &Element) -> Result<(), Fault> {
        let [a, b, kind, weight, label] = edge.attributes(["source", "target", "type", "weight", "label"])?;
        self.sink.directed |= kind.map_or(self.is_directed, |kind| kind == "directed");
        [weight.map(|_| "weight"), label.map(|_| "label")]
            .into_iter()
            .flatten()
            .for_each(|name| self.sink.ignore(name));
        self.sink
            .link(edge.line, [&a.ok_or_else(|| edge.lacks("source"))?, &b.ok_or_else(|| edge.lacks("target"))?])?;
        xml.children(edge, |xml, part| match part.name() {
            "attvalues" => values(xml, part, &self.titles[1], |name, _| self.sink.ignore(name)),
            _ => Ok(()),
        })
    }
}

fn values(
    xml: &mut Xml,
    list: &Element,
    titles: &HashMap<String, String>,
    mut take: impl FnMut(&str, &str),
) -> Result<(), Fault> {
    xml.children(list, |_, one| {
        let [key, id, value] = one.attributes(["for", "id", "value"])?;
        if let Some((id, value)) = key.or(id).zip(value) {
            let name = titles.get(&*id).map_or(&*id, String::as_str);
            take(&name[..name.floor_char_boundary(100)], &value);
        }
        Ok(())
    })
}
