//! What the XML formats share: a walk over quick-xml's stream of events, and the choice of a reader by the root.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::error::too_deep;
use super::options::MAX_DEPTH;
use super::{Encoding, Fault, Format, Sink, gexf, graphml, sndlib, unpack};
use graphgames_core::text::{printable, quoted};

fn malformed(line: usize, error: impl std::fmt::Display) -> Fault {
    Fault::at(line, format!("this is not well-formed XML: {}", printable(&error.to_string())))
}

/// An element's start tag.
pub(super) struct Element {
    tag: BytesStart<'static>,
    pub(super) line: usize,
    /// How many elements are open inside it. An empty one is closed at once.
    depth: usize,
}

impl Element {
    /// Without its prefix.
    pub(super) fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub(super) fn prefix(&self) -> Option<&str> {
        self.tag.name().prefix().map(|prefix| prefix.into_inner())
    }

    pub(super) fn fault(&self, cause: impl Into<Fault>) -> Fault {
        Fault::at(self.line, cause)
    }

    /// Some of its attributes, in one pass over them all.
    pub(super) fn attributes<const N: usize>(&self, names: [&str; N]) -> Result<[Option<Cow<'_, str>>; N], Fault> {
        let mut values = [const { None }; N];
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| malformed(self.line, error))?;
            let Some(place) = names.iter().position(|&name| name == attribute.key.into_inner()) else { continue };
            let value =
                attribute.normalized_value(XmlVersion::Explicit1_0).map_err(|error| malformed(self.line, error))?;
            if values[place].replace(value).is_some() {
                return Err(self.fault(format!("{} is given twice", quoted(names[place]))));
            }
        }
        Ok(values)
    }

    pub(super) fn attribute(&self, name: &str) -> Result<Option<Cow<'_, str>>, Fault> {
        self.attributes([name]).map(|[value]| value)
    }

    pub(super) fn required(&self, name: &str) -> Result<Cow<'_, str>, Fault> {
        self.attribute(name)?.ok_or_else(|| self.lacks(name))
    }

    pub(super) fn lacks(&self, name: &str) -> Fault {
        self.fault(format!("this {} has no {name}", self.name()))
    }
}

pub(super) struct Xml<'a> {
    reader: Reader<&'a mut dyn BufRead>,
    buffer: Vec<u8>,
    line: usize,
    depth: usize,
}

impl Xml<'_> {
    /// The next element directly inside the one at `depth`, or `None` at its end. Its own text is added to `text`.
    fn next(&mut self, depth: usize, mut text: Option<&mut String>) -> Result<Option<Element>, Fault> {
        while self.depth >= depth {
            self.buffer.clear();
            let line = self.line;
            let event = self.reader.read_event_into(&mut self.buffer).map_err(|error| match error {
                Error::Io(error) => unpack::failed(&error),
                Error::Syntax(error) => malformed(line, format!("{error}; is the file cut off?")),
                error => malformed(line, error),
            })?;
            self.line += event.bytes().filter(|&byte| byte == b'\n').count();
            let (is_direct, opens) = (self.depth == depth, matches!(event, Event::Start(_)));
            let text = text.as_deref_mut().filter(|_| is_direct);
            self.depth += usize::from(opens);
            match (event, text) {
                _ if self.depth > MAX_DEPTH => return Err(Fault::at(line, too_deep())),
                (Event::Start(tag) | Event::Empty(tag), _) if is_direct => {
                    return Ok(Some(Element { tag: tag.into_owned(), line, depth: depth + 1 }));
                }
                (Event::End(_), _) => self.depth -= 1,
                (Event::Text(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::CData(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::GeneralRef(name), Some(text)) => {
                    let reference = format!("&{};", &*name);
                    text.push_str(&quick_xml::escape::unescape(&reference).map_err(|error| malformed(line, error))?);
                }
                (Event::DocType(declarations), _) if declarations.contains("<!ENTITY") => {
                    return Err(Fault::at(line, "entity declarations are not supported"));
                }
                (Event::Eof, _) if self.depth == 0 => break,
                (Event::Eof, _) => return Err(Fault::at(line, "the file ends inside an element; is it cut off?")),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Visits the children of the element that was read last. Whatever `visit` leaves unread of one is passed over.
    pub(super) fn children(
        &mut self,
        parent: &Element,
        mut visit: impl FnMut(&mut Self, &Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        while let Some(child) = self.next(parent.depth, None)? {
            visit(self, &child)?;
        }
        Ok(())
    }

    /// The same for a list that may hold only one kind, so that a misspelt one is not lost.
    pub(super) fn list(
        &mut self,
        list: &Element,
        name: &str,
        mut visit: impl FnMut(&mut Self, &Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.children(list, |xml, child| match child.name() {
            found if found == name => visit(xml, child),
            found => Err(child.fault(format!("expected <{name}>, found {}", quoted(found)))),
        })
    }

    /// An element's own text, while its children are visited.
    pub(super) fn text_around(
        &mut self,
        parent: &Element,
        visit: &mut dyn FnMut(&mut Self, &Element) -> Result<(), Fault>,
    ) -> Result<String, Fault> {
        let mut text = String::new();
        while let Some(child) = self.next(parent.depth, Some(&mut text))? {
            visit(self, &child)?;
        }
        Ok(text)
    }

    pub(super) fn text(&mut self, element: &Element) -> Result<String, Fault> {
        self.text_around(element, &mut |_, _| Ok(()))
    }
}

/// Whether the text starts with markup, and not with a name in angle brackets.
pub(super) fn recognises(text: &str) -> bool {
    let starts = |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    ["<?xml", "<graph", "<!", "<gexf", "<network"].into_iter().any(starts)
}

/// The encoding other than UTF-8 that an XML declaration names.
pub(super) fn declared(bytes: &[u8]) -> Option<Encoding> {
    let mut buffer = Vec::new();
    let start = Some(bytes.trim_ascii_start()).filter(|start| start.starts_with(b"<?xml"))?;
    let Ok(Event::Decl(declaration)) = Reader::from_reader(start).read_event_into(&mut buffer) else { return None };
    declaration.encoder().filter(|named| named.output_encoding() != encoding_rs::UTF_8).map(Encoding)
}

/// Reads any of the XML formats from UTF-8, and says which it was. They share the extension `.xml`.
pub(super) fn read(text: &mut dyn BufRead, sink: &mut Sink) -> Result<Format, Fault> {
    let mut xml = Xml { reader: Reader::from_reader(text), buffer: Vec::new(), line: 1, depth: 0 };
    let root = xml.next(0, None)?.ok_or_else(|| malformed(xml.line, "there is no element"))?;
    let format = match root.name() {
        "graphml" => graphml::read(&mut xml, &root, sink).map(|()| Format::GraphMl),
        "gexf" => gexf::read(&mut xml, &root, sink).map(|()| Format::Gexf),
        "network" => sndlib::read_xml(&mut xml, &root, sink).map(|()| Format::Sndlib),
        other => Err(root.fault(format!("expected <graphml>, <gexf> or SNDlib's <network>, found {}", quoted(other)))),
    }?;
    xml.next(0, None)?.map_or(Ok(format), |second| Err(second.fault(super::error::MANY_GRAPHS)))
}

/// Calls `read` at the one `<graph>` among the root's children, and `other` at the rest.
pub(super) fn only_graph<T>(
    xml: &mut Xml,
    root: &Element,
    state: &mut T,
    read: impl Fn(&mut T, &mut Xml, &Element) -> Result<(), Fault>,
    other: impl Fn(&mut T, &Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut found = false;
    xml.children(root, |xml, child| match child.name() {
        "graph" if std::mem::replace(&mut found, true) => Err(child.fault(super::error::MANY_GRAPHS)),
        "graph" => read(state, xml, child),
        stray @ ("node" | "edge" | "nodes" | "edges") => {
            Err(child.fault(format!("this <{stray}> is outside the graph")))
        }
        _ => other(state, child),
    })?;
    if found { Ok(()) } else { Err(root.fault("there is no <graph>")) }
}
