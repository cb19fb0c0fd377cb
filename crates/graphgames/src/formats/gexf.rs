//! GEXF, as Gephi and NetworkX write it. Nested nodes are flattened, and a dynamic graph has all its edges at once.

use std::collections::HashMap;

use roxmltree::Node;

use super::error::MANY_GRAPHS;
use super::sink::Details;
use super::xml::{at, child, children, is};
use super::{Fault, Sink};

/// The names of the attributes, by their class and id.
type Titles<'a> = HashMap<(&'a str, &'a str), &'a str>;

pub(super) fn read(root: Node, sink: &mut Sink) -> Result<(), Fault> {
    let mut graphs = root.children().filter(|&node| is(node, "graph"));
    let graph = graphs.next().ok_or_else(|| at(root, "there is no <graph>"))?;
    if let Some(second) = graphs.next() {
        return Err(at(second, MANY_GRAPHS));
    }
    let titles: Titles = (graph.children().filter(|&node| is(node, "attributes")))
        .flat_map(|list| list.children().map(move |one| (list.attribute("class").unwrap_or("node"), one)))
        .filter_map(|(class, one)| Some(((class, one.attribute("id")?), one.attribute("title")?)))
        .collect();
    read_nodes(graph, &titles, sink)?;
    let default = graph.attribute("defaultedgetype");
    for edge in root.descendants().filter(|&node| is(node, "edges")).flat_map(|list| children(list, "edge")) {
        let edge = edge?;
        let [a, b] = ["source", "target"].map(|end| {
            let id = edge.attribute(end).ok_or_else(|| at(edge, format!("this edge has no {end}")))?;
            sink.declared(id).map_err(|cause| at(edge, cause))
        });
        sink.directed |= edge.attribute("type").or(default) == Some("directed");
        ["weight", "label"].into_iter().filter(|&name| edge.has_attribute(name)).for_each(|name| sink.ignore(name));
        values(edge, "edge", &titles).for_each(|(name, _)| sink.ignore(name));
        sink.edge(a?, b?)?;
    }
    if graph.attribute("mode") == Some("dynamic") {
        sink.notices.push("the graph changes with time; every edge that it ever has was read".into());
    }
    Ok(())
}

fn read_nodes(parent: Node, titles: &Titles, sink: &mut Sink) -> Result<(), Fault> {
    if let Some(stray) = parent.children().find(|&node| is(node, "node") || is(node, "edge")) {
        return Err(at(stray, format!("this {0} is outside <{0}s>", stray.tag_name().name())));
    }
    for node in parent.children().filter(|&node| is(node, "nodes")).flat_map(|list| children(list, "node")) {
        let node = node?;
        let id = node.attribute("id").ok_or_else(|| at(node, "this node has no id"))?;
        let (vertex, mut details) = (sink.declare(id).map_err(|cause| at(node, cause))?, Details::default());
        if let Some(position) = child(node, "position") {
            sink.drawn = true;
            details.place_upwards(["x", "y"].map(|axis| position.attribute(axis)?.parse().ok()));
        }
        values(node, "node", titles).for_each(|(name, value)| details.set(name, value, sink));
        details.label = node.attribute("label").map(String::from).or(details.label.take());
        sink.describe(vertex, details)?;
        read_nodes(node, titles, sink)?;
    }
    Ok(())
}

fn values<'a>(node: Node<'a, '_>, class: &'a str, titles: &Titles<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    child(node, "attvalues").into_iter().flat_map(|list| list.children()).filter_map(move |one| {
        let id = one.attribute("for").or(one.attribute("id"))?;
        let name = titles.get(&(class, id)).map_or(id, |title| title);
        Some((&name[..name.floor_char_boundary(100)], one.attribute("value")?))
    })
}
