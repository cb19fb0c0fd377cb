//! Adjacency maps in JSON: lists of neighbours, NetworkX's dicts of dicts, and pandas's adjacency frames.

use super::cursor::Json;
use crate::mirrored::Listing;
use crate::sink::count;
use crate::{Fault, Sink, maps};
use graphgames_core::VertexId;
use graphgames_core::random::mix;
use graphgames_core::text::quoted;

/// What the inner objects have in common, which decides what their values mean.
#[derive(Default)]
struct Shape {
    /// For each object, how many keys it has and a checksum of them.
    rows: Vec<(usize, u64)>,
    /// Whether a value is a number other than 0 or `true`; 0 or `false`; `null` or `NaN`.
    ones: bool,
    zeros: bool,
    blanks: bool,
    /// Whether a value is a number other than 0 and 1.
    weights: bool,
    /// Whether a value is an object of objects, as a multigraph has; and whether one is any other object.
    keyed: bool,
    plain: bool,
    /// Whether some object's keys do not count up from 0, as a table's row numbers do.
    named: bool,
    /// The first few keys of the first object.
    fields: Vec<String>,
}

fn checksum(name: &str) -> u64 {
    name.bytes().fold(1, |sum, byte| mix(sum ^ u64::from(byte)))
}

/// The value of an entry, which is `NaN` for a blank.
fn entry(json: &mut Json) -> Result<f64, Fault> {
    Ok(match &*json.scalar()? {
        "true" => 1.0,
        "false" => 0.0,
        number => number.parse().unwrap_or(f64::NAN),
    })
}

impl Shape {
    fn note(&mut self, json: &mut Json) -> Result<(), Fault> {
        let (mut keys, mut sum) = (0, 0u64);
        json.object(|json, key| {
            if self.rows.is_empty() && keys < 50 {
                self.fields.push(key.into());
            }
            self.named |= count(key) != Some(keys as u128);
            (keys, sum) = (keys + 1, sum.wrapping_add(checksum(key)));
            match json.peek() {
                Some(b'{') => {
                    let (mut objects, mut others) = (false, false);
                    json.object(|json, _| {
                        *(if json.peek() == Some(b'{') { &mut objects } else { &mut others }) = true;
                        json.skip()
                    })?;
                    *(if objects && !others { &mut self.keyed } else { &mut self.plain }) = true;
                }
                Some(b'[' | b'"') => json.skip()?,
                _ => match entry(json)? {
                    0.0 => self.zeros = true,
                    value if value.is_nan() => self.blanks = true,
                    value => (self.ones, self.weights) = (true, self.weights || value != 1.0),
                },
            }
            Ok(())
        })?;
        self.rows.try_reserve(1)?;
        self.rows.push((keys, sum));
        Ok(())
    }
}

pub(super) fn read(mut json: Json, sink: &mut Sink) -> Result<(), Fault> {
    sink.listing = Listing::Neighbours;
    let (mut shape, mut sums) = (Shape::default(), Vec::new());
    // Keys first, so that the vertices keep the order of the file.
    json.clone().object(|json, key| {
        if sink.existing(key).is_some() {
            return Err(json.fault(format!("the key {} appears twice", quoted(key))));
        }
        sink.vertex(key)?;
        if json.peek() != Some(b'{') {
            return json.skip();
        }
        sums.push(checksum(key));
        shape.note(json)
    })?;
    let keys: Vec<_> = (0..sink.builder.vertex_count() as u32).map(VertexId).collect();
    let all = sums.iter().fold(0u64, |all, &sum| all.wrapping_add(sum));
    let scalars = sums.len() == keys.len() && !keys.is_empty() && !shape.keyed && !shape.plain;
    let square = scalars && shape.rows.iter().all(|&row| row == (keys.len(), all));
    let alike = scalars && keys.len() >= 2 && shape.rows.iter().all(|&row| row == shape.rows[0]);
    let fields: Vec<_> =
        shape.fields.iter().map(String::as_str).filter(|field| sink.existing(field).is_none()).collect();
    let columns = !shape.named
        && (fields.len() == shape.fields.len() || shape.rows.first().is_some_and(|row| row.0 > keys.len()));

    if alike && !square && !fields.is_empty() && (columns || maps::paired_words(&fields, false).is_some()) {
        maps::doubt("this looks like a table, as pandas writes one, and not an adjacency map; save it as CSV", sink)?;
    }
    // Where every pair has an entry, it says whether there is an edge. A complete graph has weights and no diagonal.
    let others = scalars && shape.rows.iter().zip(&sums).all(|(&(_, row), &own)| row.wrapping_add(own) == all);
    let full = square || alike || (others && keys.len() >= 3 && !shape.weights);
    let frame = full && (shape.zeros || (shape.blanks && (shape.ones || square)));
    if frame && square {
        sink.listing = Listing::Entries;
    } else if shape.zeros && !frame {
        sink.notices.push(maps::ZERO_WEIGHT.into());
    }
    let mut text_keys = false;
    json.object(|json, key| {
        let from = sink.vertex(key)?;
        match json.peek() {
            Some(b'[') => json.array(|json| {
                if json.peek() == Some(b'n') {
                    return Err(json.expected("a neighbour"));
                }
                let to = sink.vertex(&json.scalar()?)?;
                sink.edge(from, to)
            }),
            Some(b'{') => json.object(|json, neighbour| {
                let to = sink.vertex(neighbour)?;
                match json.peek() {
                    Some(b'{') => {
                        let copies = copies(json, !shape.plain, &mut text_keys, sink)?;
                        (0..copies).try_for_each(|_| sink.edge(from, to))
                    }
                    Some(b'[' | b'"') => Err(json.expected(WEIGHT)),
                    _ if frame => match entry(json)? {
                        value if value.is_nan() => Ok(()),
                        value => sink.entry([from, to], value).map_err(|cause| json.fault(cause)),
                    },
                    Some(b'f') => Err(json.expected(WEIGHT)),
                    _ => {
                        sink.ignore("weights");
                        json.skip().and_then(|()| sink.edge(from, to))
                    }
                }
            }),
            Some(b'n') => json.skip(),
            _ => Err(json.expected(&format!("the neighbours of {}, as in an adjacency map", quoted(key)))),
        }
    })?;
    if text_keys {
        sink.notices.push("the objects under each neighbour were read as a multigraph's parallel edges".into());
    }
    maps::check_keys(&keys, sums.is_empty(), sink)
}

const WEIGHT: &str = "a weight or the edge's attributes, as in an adjacency map";

/// How many edges a neighbour's object stands for: one, unless it is a multigraph's `{"0": {}, "1": {}}`.
///
/// Keys that are not numbers count only in a `multigraph`, where every neighbour has nothing but such objects.
fn copies(json: &mut Json, multigraph: bool, text_keys: &mut bool, sink: &mut Sink) -> Result<usize, Fault> {
    let mut keys = 0;
    json.object(|json, key| {
        if json.peek() != Some(b'{') || !(multigraph || count(key).is_some()) {
            sink.ignore(key);
            return json.skip();
        }
        keys += 1;
        *text_keys |= keys > 1 && count(key).is_none();
        json.object(|json, key| json.skip().map(|()| sink.ignore(key)))
    })?;
    Ok(keys.max(1))
}
