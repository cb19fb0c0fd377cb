//! GraphML, with yEd's labels and geometry. Nested graphs are flattened, and a group stays as a vertex.

use std::collections::HashMap;

use roxmltree::Node;

use super::error::MANY_GRAPHS;
use super::sink::Details;
use super::xml::{at, content, is};
use super::{Fault, Sink};
use crate::text::quoted;

/// Visits the children of a graph and of the graphs nested in it, in file order. Data is not entered.
fn walk(graph: Node, visit: &mut dyn FnMut(Node) -> Result<(), Fault>) -> Result<(), Fault> {
    for child in graph.children().filter(Node::is_element) {
        visit(child)?;
        if is(child, "node") || is(child, "edge") {
            for part in child.children() {
                if is(part, "graph") {
                    walk(part, visit)?;
                } else if is(part, "node") || is(part, "edge") || is(part, "locator") {
                    return Err(at(part, format!("a <{}> cannot be read here", part.tag_name().name())));
                }
            }
        }
    }
    Ok(())
}

pub(super) fn read(root: Node, sink: &mut Sink) -> Result<(), Fault> {
    if let Some(stray) = root.children().find(|&child| is(child, "node") || is(child, "edge")) {
        return Err(at(stray, format!("this {} is outside the graph", stray.tag_name().name())));
    }
    let mut graphs = root.children().filter(|&child| is(child, "graph"));
    let graph = graphs.next().ok_or_else(|| at(root, "there is no <graph>"))?;
    if let Some(second) = graphs.next() {
        return Err(at(second, MANY_GRAPHS));
    }
    let keys: HashMap<&str, &str> = (root.children().chain(graph.children()).filter(|&child| is(child, "key")))
        .filter_map(|key| Some((key.attribute("id")?, key.attribute("attr.name").or(key.attribute("yfiles.type"))?)))
        .collect();
    let name_of = |data: Node| {
        let key = data.attribute("key").unwrap_or_default();
        let name = keys.get(key).map_or(key, |name| name);
        name[..name.floor_char_boundary(100)].to_owned()
    };
    walk(graph, &mut |node| match node.tag_name().name() {
        "node" => {
            let id = node.attribute("id").ok_or_else(|| at(node, "this node has no id"))?;
            let vertex = sink.declare(id).map_err(|cause| at(node, cause))?;
            let mut details = Details::default();
            for data in node.children().filter(|&child| is(child, "data")) {
                details.set(&name_of(data), &content(data), sink);
                sink.drawn |= add_drawing(data, &mut details);
            }
            Ok(sink.describe(vertex, details)?)
        }
        "hyperedge" => Err(at(node, "a hyperedge may join more than two nodes, and these games are played on graphs")),
        "locator" => Err(at(node, "the graph is stored in another file; give that one")),
        "edge" | "data" | "desc" | "key" => Ok(()),
        other if node.tag_name().namespace() == root.tag_name().namespace() => {
            Err(at(node, format!("a graph cannot hold the element {}", quoted(other))))
        }
        _ => Ok(()),
    })?;
    walk(graph, &mut |edge| {
        if is(edge, "data") {
            sink.ignore(&name_of(edge));
        }
        if !is(edge, "edge") {
            return Ok(());
        }
        let [a, b] = ["source", "target"].map(|end| {
            let id = edge.attribute(end).ok_or_else(|| at(edge, format!("this edge has no {end}")))?;
            sink.declared(id).map_err(|cause| at(edge, cause))
        });
        let default = || edge.parent().and_then(|graph| graph.attribute("edgedefault")) == Some("directed");
        sink.directed |= edge.attribute("directed").map_or_else(default, |value| value == "true" || value == "1");
        edge.children().filter(|&child| is(child, "data")).for_each(|data| sink.ignore(&name_of(data)));
        sink.edge(a?, b?)
    })
}

/// Takes the first label that yEd shows, and the centre of the node's box. Says whether it had a box.
fn add_drawing(data: Node, details: &mut Details) -> bool {
    if details.label.is_none() {
        let labels = data.descendants().filter(|&node| is(node, "NodeLabel") || is(node, "Label.Text")).map(content);
        details.label = labels.into_iter().find(|label| !label.trim().is_empty());
    }
    let Some(geometry) = data.descendants().find(|&node| is(node, "Geometry")) else { return false };
    let number = |name| geometry.attribute(name).and_then(|value| value.parse::<f64>().ok());
    let centre = |(start, size)| Some(number(start)? + number(size).unwrap_or(0.0) / 2.0);
    (details.on_page, details.upwards) = ([("x", "width"), ("y", "height")].map(centre), false);
    true
}
