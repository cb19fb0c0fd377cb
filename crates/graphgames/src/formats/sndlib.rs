//! SNDlib's networks (Orlowski, Wessäly, Pióro and Tomaszewski), as native text or XML. Demands are not links.

use roxmltree::Node;

use super::sink::{Details, lines};
use super::xml::{at, child, children, content};
use super::{Coordinates, Fault, Sink};
use crate::text::quoted;

const BANNER: &str = "?SNDlib";

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with('#'))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let pieces = line.split_whitespace().take_while(|word| !word.starts_with('#'));
    let pieces = pieces.flat_map(|word| word.split_inclusive(['(', ')']));
    let apart = pieces.map(|piece| piece.split_at(piece.trim_end_matches(['(', ')']).len()));
    apart.flat_map(|(word, bracket)| [word, bracket]).filter(|word| !word.is_empty())
}

pub(super) fn recognises(text: &str) -> bool {
    statements(text).next().is_some_and(|(_, line)| line.starts_with(BANNER) || words(line).eq(["NODES", "("]))
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    // The format says longitude and latitude, but some of the library's networks have pixels there.
    sink.likely = Coordinates::Geographic;
    let (mut section, mut opened, mut depth, mut linked) = ("", 0, 0, false);
    for (number, line) in statements(text).filter(|(_, line)| !line.starts_with(BANNER)) {
        let fault = |cause: String| Fault::at(number, cause);
        let mut parts: Vec<_> = words(line).collect();
        if depth == 0 {
            let [name, "(", ..] = parts[..] else {
                return Err(fault(format!("expected a section such as NODES (, found {}", quoted(line))));
            };
            (section, opened, depth) = (name, number, 1);
            linked |= name == "LINKS";
            parts.drain(..2);
            if !matches!(name, "NODES" | "LINKS" | "META") {
                sink.ignore(&name.to_lowercase());
            }
        }
        depth += parts.iter().map(|&part| i64::from(part == "(") - i64::from(part == ")")).sum::<i64>();
        if depth == 0 {
            parts.pop();
        }
        match (section, &parts[..]) {
            _ if depth < 0 => return Err(fault("this bracket closes nothing".into())),
            (_, []) => {}
            ("NODES" | "LINKS", _) if depth > 1 => return Err(fault("a bracket on this line is not closed".into())),
            ("NODES", [id] | [id, "(", ")"]) => drop(sink.declare(id).map_err(fault)?),
            ("NODES", [id, "(", x, y, ")"]) => {
                let (vertex, mut details) = (sink.declare(id).map_err(fault)?, Details::default());
                details.on_page = [x, y].map(|value| value.parse().ok());
                sink.describe(vertex, details)?;
            }
            ("NODES", _) => return Err(fault("expected a node, as in: Oslo ( 10.7 59.9 )".into())),
            ("LINKS", [_, "(", a, b, ")", rest @ ..]) if rest.iter().filter(|&&part| part == "(").count() <= 1 => {
                let [a, b] = [a, b].map(|id| sink.declared(id).map_err(fault));
                sink.edge(a?, b?)?;
                if !rest.is_empty() {
                    sink.ignore("capacities and costs");
                }
            }
            ("LINKS", _) => return Err(fault("expected one link, as in: L1 ( Oslo Rome )".into())),
            _ => {}
        }
    }
    match (depth, linked) {
        (0, true) => Ok(()),
        (0, false) => Err(Fault::whole("there is no section LINKS; is the file cut off, or not a network?")),
        _ => Err(Fault::at(opened, format!("the section {} is not closed; is the file cut off?", quoted(section)))),
    }
}

pub(super) fn read_xml(root: Node, sink: &mut Sink) -> Result<(), Fault> {
    let part = |name| child(root, "networkStructure").and_then(|structure| child(structure, name));
    let (Some(nodes), Some(links)) = (part("nodes"), part("links")) else {
        return Err(at(root, "this <network> is not SNDlib's: it has no <networkStructure> of <nodes> and <links>"));
    };
    sink.likely = Coordinates::Geographic;
    if nodes.attribute("coordinatesType") == Some("pixel") {
        (sink.likely, sink.drawn) = (Coordinates::Plane, true);
    }
    for node in children(nodes, "node") {
        let node = node?;
        let id = node.attribute("id").ok_or_else(|| at(node, "this node has no id"))?;
        let (vertex, mut details) = (sink.declare(id.trim()).map_err(|cause| at(node, cause))?, Details::default());
        let value = |axis| content(child(child(node, "coordinates")?, axis)?).trim().parse().ok();
        details.on_page = ["x", "y"].map(value);
        sink.describe(vertex, details)?;
    }
    for link in children(links, "link") {
        let link = link?;
        let [a, b] = ["source", "target"].map(|end| {
            let id = child(link, end).ok_or_else(|| at(link, format!("this link has no {end}")))?;
            sink.declared(content(id).trim()).map_err(|cause| at(link, cause))
        });
        if link.children().filter(Node::is_element).count() > 2 {
            sink.ignore("capacities and costs");
        }
        sink.edge(a?, b?)?;
    }
    if child(root, "demands").is_some() {
        sink.ignore("demands");
    }
    Ok(())
}
