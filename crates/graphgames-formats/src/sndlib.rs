//! SNDlib's networks (Orlowski, Wessäly, Pióro and Tomaszewski), as native text or XML. Demands are not links.

use super::sink::{Details, lines};
use super::xml::{Element, Xml};
use super::{Coordinates, Fault, Sink};
use graphgames_core::text::quoted;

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
        let here = |cause: Fault| Fault::at(number, cause);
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
            ("NODES", [id] | [id, "(", ")"]) => drop(sink.declare(id).map_err(here)?),
            ("NODES", [id, "(", x, y, ")"]) => {
                let (vertex, mut details) = (sink.declare(id).map_err(here)?, Details::default());
                details.on_page = [x, y].map(|value| value.parse().ok());
                sink.describe(vertex, details)?;
            }
            ("NODES", _) => return Err(fault("expected a node, as in: Oslo ( 10.7 59.9 )".into())),
            ("LINKS", [_, "(", a, b, ")", rest @ ..]) if rest.iter().filter(|&&part| part == "(").count() <= 1 => {
                let [a, b] = [a, b].map(|id| sink.declared(id).map_err(here));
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

pub(super) fn read_xml(xml: &mut Xml, root: &Element, sink: &mut Sink) -> Result<(), Fault> {
    sink.likely = Coordinates::Geographic;
    let mut parts = 0;
    xml.children(root, |xml, section| match section.name() {
        "networkStructure" => xml.children(section, |xml, list| {
            parts += usize::from(matches!(list.name(), "nodes" | "links"));
            match list.name() {
                "nodes" => {
                    if list.attribute("coordinatesType")?.as_deref() == Some("pixel") {
                        (sink.likely, sink.drawn) = (Coordinates::Plane, true);
                    }
                    xml.list(list, "node", |xml, node| read_node(xml, node, sink))
                }
                "links" => xml.list(list, "link", |xml, link| read_link(xml, link, sink)),
                _ => Ok(()),
            }
        }),
        "demands" => {
            sink.ignore("demands");
            Ok(())
        }
        _ => Ok(()),
    })?;
    let cause = "this <network> is not SNDlib's: it has no <networkStructure> of <nodes> and <links>";
    if parts < 2 { Err(root.fault(cause)) } else { Ok(()) }
}

/// The text of two of an element's children, and whether it has others.
fn two_texts(xml: &mut Xml, parent: &Element, names: [&str; 2]) -> Result<([Option<String>; 2], bool), Fault> {
    let (mut texts, mut others) = ([None, None], false);
    xml.children(parent, |xml, child| match names.iter().position(|&name| name == child.name()) {
        Some(place) => xml.text(child).map(|text| texts[place] = Some(text.trim().into())),
        None => {
            others = true;
            Ok(())
        }
    })?;
    Ok((texts, others))
}

fn read_node(xml: &mut Xml, node: &Element, sink: &mut Sink) -> Result<(), Fault> {
    let vertex = sink.declare(node.required("id")?.trim()).map_err(|cause| node.fault(cause))?;
    let mut details = Details::default();
    xml.children(node, |xml, part| {
        if part.name() == "coordinates" {
            details.on_page = two_texts(xml, part, ["x", "y"])?.0.map(|value| value?.parse().ok());
        }
        Ok(())
    })?;
    Ok(sink.describe(vertex, details)?)
}

fn read_link(xml: &mut Xml, link: &Element, sink: &mut Sink) -> Result<(), Fault> {
    let ([Some(a), Some(b)], has_more) = two_texts(xml, link, ["source", "target"])? else {
        return Err(link.fault("this link needs a source and a target"));
    };
    if has_more {
        sink.ignore("capacities and costs");
    }
    sink.link(link.line, [&a, &b])
}
