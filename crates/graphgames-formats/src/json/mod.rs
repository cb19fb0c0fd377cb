//! JSON: NetworkX's node-link documents, old and new, arrays of edges, and adjacency maps.

mod cursor;
mod map;

use std::borrow::Cow;

use cursor::Json;

use super::error::MANY_GRAPHS;
use super::mirrored::Listing;
use super::sink::{Details, count};
use super::{Fault, Sink, pairs};
use graphgames_core::VertexId;
use graphgames_core::text::quoted;

pub(super) fn recognises(text: &str) -> bool {
    let mut json = Json::new(text);
    let mut keyed = false;
    match (json.peek(), json.peek_inside()) {
        (Some(b'['), Some(b'[' | b'{' | b']')) | (Some(b'{'), Some(b'}')) => true,
        (Some(b'{'), Some(b'"')) => {
            let _ = json.object(|json, _| {
                keyed = true;
                Err(json.fault("one key is enough"))
            });
            keyed
        }
        _ => false,
    }
}

pub(super) fn is_well_formed(text: &str) -> bool {
    Json::new(text).skip().is_ok()
}

/// The members of the outer object that a node-link document is made of.
#[derive(Default)]
struct Outline<'a> {
    nodes: Option<Json<'a>>,
    links: Option<Json<'a>>,
    /// Whether one of those two lists holds what cannot be a vertex's neighbours.
    structured: bool,
    directed: bool,
    /// NetworkX before 1.10 wrote the graph's attributes as a list.
    early: bool,
    /// What the document is, if a member gives it away as another program's.
    foreign: Option<&'static str>,
}

fn foreign(key: &str, json: &mut Json) -> Option<&'static str> {
    match (key, json.peek()?, json.peek_inside()) {
        ("type", b'"', _) => match &*json.clone().scalar().ok()? {
            "FeatureCollection" | "Feature" | "GeometryCollection" | "LineString" | "MultiLineString" => {
                Some("GeoJSON")
            }
            "Topology" => Some("TopoJSON"),
            _ => None,
        },
        ("elements", b'{', _) | ("elements", b'[', Some(b'{')) => Some("Cytoscape JSON"),
        ("adjacency", b'[', Some(b'[')) => Some("NetworkX's adjacency_data"),
        ("_class" | "_module", b'"', _) => Some("a pandapower network"),
        ("data", b'[', Some(b'[' | b'{')) => Some("a table from pandas"),
        _ => None,
    }
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut json = Json::new(text);
    let finish = |json: &mut Json| match json.peek() {
        None => Ok(()),
        Some(b'{' | b'[') => Err(json.fault(MANY_GRAPHS)),
        Some(_) => Err(json.expected("the end of the file")),
    };
    if json.peek() == Some(b'[') {
        let records = json.peek_inside() == Some(b'{') && text.contains(':');
        if !records {
            return pairs::read(text, sink);
        }
        json.skip().and_then(|()| finish(&mut json))?;
        sink.listing = Listing::Lines;
        return node_link(None, Json::new(text), false, sink);
    }
    let mut outline = Outline::default();
    json.object(|json, key| {
        let list = json.peek() == Some(b'[');
        let place = match key {
            "nodes" | "vertices" if list => Some(&mut outline.nodes),
            "links" | "edges" if list => Some(&mut outline.links),
            _ => None,
        };
        if let Some(place) = place {
            outline.structured |= matches!(json.peek_inside(), Some(b'{' | b'['));
            if place.replace(json.clone()).is_some() && outline.structured {
                return Err(json.fault(format!("{} is a second list of its kind", quoted(key))));
            }
        }
        outline.directed |= key == "directed" && json.peek() == Some(b't');
        outline.structured |= matches!(key, "directed" | "multigraph") && matches!(json.peek(), Some(b't' | b'f'));
        outline.early |= key == "graph" && list;
        outline.foreign = outline.foreign.or_else(|| foreign(key, json));
        json.skip()
    })?;
    finish(&mut json)?;
    let no_links = |links: &Json| links.clone().peek_inside() == Some(b']');
    let outcome = match (outline.nodes, outline.links) {
        (nodes, Some(links)) if outline.structured || (nodes.is_some() && no_links(&links)) => {
            sink.directed = outline.directed;
            return node_link(nodes, links, outline.early, sink);
        }
        (_, None) if outline.structured => Err(Fault::whole("there is no list of \"edges\" or \"links\"")),
        _ => map::read(Json::new(text), sink),
    };
    outcome.map_err(|fault| match outline.foreign {
        Some(name) => Fault::whole(format!(
            "this looks like {name}, and not node-link JSON or an adjacency map; save it as one of those, or as GraphML"
        )),
        None => fault,
    })
}

const NOT_AN_ID: &str = "an id must be a string, a number or an array of them";

fn id<'a>(json: &mut Json<'a>) -> Result<Cow<'a, str>, Fault> {
    let start = json.place();
    json.text()?.ok_or_else(|| json.fault_at(start, NOT_AN_ID))
}

/// Keeps the first value for a key, and refuses a second.
fn once<T>(place: &mut Option<T>, value: T, json: &Json, key: &str) -> Result<(), Fault> {
    place.replace(value).map_or(Ok(()), |_| Err(json.fault(format!("{} is given twice", quoted(key)))))
}

/// Declares the nodes, and says whether any has a whole number for its id.
fn read_nodes(mut nodes: Json, sink: &mut Sink) -> Result<bool, Fault> {
    let mut numbered = false;
    nodes.array(|json| {
        let start = json.place();
        let (mut given, mut name, mut details) = (None, None, Details::default());
        if json.peek() == Some(b'{') {
            json.object(|json, key| {
                if key == "id" {
                    return once(&mut given, id(json)?, json, key);
                }
                let value = json.text()?;
                details.set(key, value.as_deref().unwrap_or_default(), sink);
                name = if key == "name" { value } else { name.take() };
                Ok(())
            })?;
        } else {
            given = Some(id(json)?);
        }
        // D3's nodes have a name, or nothing but their place in the list.
        let id = given.or(name).unwrap_or_else(|| sink.builder.vertex_count().to_string().into());
        numbered |= count(id.strip_suffix(".0").unwrap_or(&id)).is_some();
        let vertex = sink.declare(&id).map_err(|cause| json.fault_at(start, cause))?;
        Ok(sink.describe(vertex, details)?)
    })?;
    Ok(numbered)
}

/// One end of a link: 1 if it is a number, and its text unless it cannot be an id. A `bool` would be slower to copy.
type End<'a> = (usize, Option<Cow<'a, str>>);

fn read_ends<'a>(json: &mut Json<'a>, sink: &mut Sink) -> Result<[Option<End<'a>>; 2], Fault> {
    let end = |json: &mut Json<'a>| {
        Ok::<_, Fault>((json.peek().is_some_and(|byte| byte.is_ascii_digit() || byte == b'-').into(), json.text()?))
    };
    let (mut ends, mut others) = ([None, None], [None, None]);
    if json.peek() == Some(b'[') {
        json.array(|json| match ends.iter_mut().find(|end| end.is_none()) {
            Some(place) => end(json).map(|end| *place = Some(end)),
            None if json.peek() == Some(b'"') => Err(json.fault("an edge has two ends, and this is a third")),
            None => json.skip().map(|()| sink.ignore("weights")),
        })?;
        return Ok(ends);
    }
    json.object(|json, key| match key {
        "source" => once(&mut ends[0], end(json)?, json, key),
        "target" => once(&mut ends[1], end(json)?, json, key),
        "from" => once(&mut others[0], end(json)?, json, key),
        "to" => once(&mut others[1], end(json)?, json, key),
        "key" => json.skip(),
        _ => json.skip().map(|()| sink.ignore(key)),
    })?;
    // `from` and `to` are the ends only where `source` and `target` are not.
    if ends.iter().any(Option::is_none) && others.iter().all(Option::is_some) {
        ["source", "target"].iter().zip(&ends).filter(|(_, end)| end.is_some()).for_each(|(key, _)| sink.ignore(key));
        return Ok(others);
    }
    for ((end, other), key) in ends.iter_mut().zip(others).zip(["from", "to"]) {
        match end {
            None => *end = other,
            Some(_) => other.iter().for_each(|_| sink.ignore(key)),
        }
    }
    Ok(ends)
}

fn node_link(nodes: Option<Json>, mut links: Json, early: bool, sink: &mut Sink) -> Result<(), Fault> {
    let numbered = nodes.map(|nodes| read_nodes(nodes, sink)).transpose()?;
    // NetworkX 1 and D3 give an end as its place in the list of nodes. The first link shows which way a file goes.
    let mut by_place = None;
    links.array(|json| {
        let start = json.place();
        let [a, b] = &read_ends(json, sink)?;
        let mut vertex = |end: &Option<End>| {
            let fault = |cause: &str| json.fault_at(start, cause);
            let (is_number, id) = end.as_ref().ok_or_else(|| fault("this link needs a source and a target"))?;
            let (is_number, id) = (*is_number == 1, id.as_deref().ok_or_else(|| fault(NOT_AN_ID))?);
            // To Python, 1 and 1.0 are one vertex.
            let twin = || id.strip_suffix(".0").map_or_else(|| format!("{id}.0"), String::from);
            let known = |sink: &Sink| sink.existing(id).or_else(|| is_number.then(|| sink.existing(&twin()))?);
            let Some(numbered) = numbered else { return known(sink).map_or_else(|| sink.vertex(id), Ok) };
            if !*by_place.get_or_insert(is_number && count(id).is_some() && (early || !numbered)) {
                return known(sink).map_or_else(|| sink.declared(id).map_err(|cause| json.fault_at(start, cause)), Ok);
            }
            let place = count(id).filter(|&place| is_number && place < sink.builder.vertex_count() as u128);
            let missing = || fault(&format!("no node has the place {} in the list, counting from 0", quoted(id)));
            place.map(|place| VertexId(place as u32)).ok_or_else(missing)
        };
        let (a, b) = (vertex(a)?, vertex(b)?);
        sink.edge(a, b)
    })?;
    if by_place == Some(true) {
        sink.notices.push("the links give their ends as places in the list of nodes, counting from 0".into());
    }
    Ok(())
}
