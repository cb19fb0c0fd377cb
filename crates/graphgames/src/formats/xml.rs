//! What the XML formats share: a guarded parser, and the choice of a reader by the root element.

use roxmltree::{Document, Node, ParsingOptions};

use super::error::too_deep;
use super::options::MAX_DEPTH;
use super::{Fault, Format, Sink, gexf, graphml, sndlib};
use crate::graph::check_room;
use crate::text::{printable, quoted};

/// The XML parser's time is quadratic in the attributes of one element.
const MAX_ATTRIBUTES: usize = 1000;

/// Refuses what would make the XML parser overflow its stack, expand entities or run out of memory.
fn check_markup(text: &str) -> Result<(), Fault> {
    let (mut at, mut depth, mut items) = (0, 0usize, 0);
    while let Some(gap) = memchr::memchr(b'<', &text.as_bytes()[at..]) {
        at += gap;
        let rest = &text[at..];
        let fault = |cause: &str| Err(Fault::after(&text[..at], cause));
        let opaque = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((open, close)) = opaque.iter().find(|(open, _)| rest.starts_with(open)) {
            at += rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end);
            items += 2;
            continue;
        }
        if rest.starts_with("<!ENTITY") {
            return fault("entity declarations are not supported");
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = rest.bytes().skip(1).position(|byte| {
            match quote {
                None if byte == b'"' || byte == b'\'' => (quote, attributes) = (Some(byte), attributes + 1),
                Some(open) if byte == open => quote = None,
                _ => {}
            }
            quote.is_none() && (byte == b'>' || byte == b'<')
        });
        let tag = &rest[..end.map_or(rest.len(), |end| end + 1)];
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') && !tag.starts_with("<!") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return fault(&too_deep());
        }
        if attributes > MAX_ATTRIBUTES {
            return fault(&format!("an element may have at most {MAX_ATTRIBUTES} attributes"));
        }
        at += tag.len();
        items += 2 + attributes;
    }
    // The parser reserves a node for each `<` and an attribute for each `=`, and doubles as it goes.
    let reserved = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).count();
    Ok(check_room(128 * items.max(reserved))?)
}

pub(super) fn is(node: Node, name: &str) -> bool {
    node.is_element() && node.tag_name().name() == name
}

pub(super) fn content(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

pub(super) fn child<'a, 'b>(node: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    node.children().find(|&child| is(child, name))
}

/// The elements of a list that may hold only one kind, so that a misspelt one is not lost.
pub(super) fn children<'a, 'b>(list: Node<'a, 'b>, name: &str) -> impl Iterator<Item = Result<Node<'a, 'b>, Fault>> {
    list.children().filter(Node::is_element).map(move |child| match child.tag_name().name() {
        found if found == name => Ok(child),
        found => Err(at(child, format!("expected <{name}>, found {}", quoted(found)))),
    })
}

pub(super) fn at(node: Node, cause: impl std::fmt::Display) -> Fault {
    Fault::after(&node.document().input_text()[..node.range().start], cause)
}

/// Whether the text starts with markup, and not with a name in angle brackets.
pub(super) fn recognises(text: &str) -> bool {
    let starts = |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    ["<?xml", "<graph", "<!", "<gexf", "<network"].into_iter().any(starts)
}

/// Reads any of the XML formats, and says which it was. They share the extension `.xml`.
pub(super) fn read(text: &str, sink: &mut Sink) -> Result<Format, Fault> {
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let body = text.trim_start();
    let above = text[..text.len() - body.len()].matches('\n').count();
    read_document(body, sink).map_err(|fault| fault.below(above))
}

fn read_document(text: &str, sink: &mut Sink) -> Result<Format, Fault> {
    check_markup(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Fault::after(text.trim_end(), "the file ends inside an element; is it cut off?")
        }
        _ => Fault::at(
            error.pos().row as usize,
            format!("this is not well-formed XML: {}", printable(&error.to_string())),
        ),
    })?;
    let root = document.root_element();
    match root.tag_name().name() {
        "graphml" => graphml::read(root, sink).map(|()| Format::GraphMl),
        "gexf" => gexf::read(root, sink).map(|()| Format::Gexf),
        "network" => sndlib::read_xml(root, sink).map(|()| Format::Sndlib),
        other => Err(at(root, format!("expected <graphml>, <gexf> or SNDlib's <network>, found {}", quoted(other)))),
    }
}
