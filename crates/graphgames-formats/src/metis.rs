//! METIS (Karypis and Kumar): a line `N M [FLAGS [WEIGHTS]]`, then a line of neighbours for each vertex in turn.

use std::collections::HashMap;

use super::mirrored::imbalance;
use super::sink::count;
use super::table::TOP_ROWS;
use super::{Fault, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{counted, grouped, quoted};

struct Header {
    line: usize,
    vertices: u128,
    edges: u128,
    /// How many sizes and weights stand before a vertex's neighbours.
    leading: usize,
    edge_weights: bool,
}

/// The header, and the lines after it. A blank one is a vertex with no neighbours.
fn split(text: &str) -> Result<(Header, impl Iterator<Item = (usize, &str)> + Clone), Fault> {
    let mut lines = (1..).zip(text.split('\n').map(str::trim_ascii)).filter(|(_, line)| !line.starts_with('%'));
    let (line, first) = lines.find(|(_, line)| !line.is_empty()).unwrap_or((1, ""));
    let numbers: Option<Vec<_>> = first.split_whitespace().take(5).map(count).collect();
    let (vertices, edges, flags, weights) = match numbers.as_deref() {
        Some(&[vertices, edges]) => (vertices, edges, 0, 1),
        Some(&[vertices, edges, flags]) => (vertices, edges, flags, 1),
        Some(&[vertices, edges, flags, weights]) => (vertices, edges, flags, weights.clamp(1, 1 << 20)),
        _ => return Err(Fault::at(line, "expected METIS's first line, with the numbers of vertices and edges")),
    };
    if ![0, 1, 10, 11, 100, 101, 110, 111].contains(&flags) {
        return Err(Fault::at(line, format!("METIS's weight flags are up to three digits 0 or 1, not {flags}")));
    }
    let leading = (flags / 100 + flags / 10 % 10 * weights) as usize;
    Ok((Header { line, vertices, edges, leading, edge_weights: flags % 10 == 1 }, lines))
}

impl Header {
    /// Calls `visit` with the line, the vertex and the neighbour for each entry, and counts the vertices' lines.
    fn entries<'a>(
        &self,
        lines: impl Iterator<Item = (usize, &'a str)>,
        mut visit: impl FnMut(usize, VertexId, VertexId) -> Result<(), Fault>,
    ) -> Result<usize, Fault> {
        let last = self.vertices.min(u32::MAX.into()) as u32;
        let mut seen = 0;
        for (vertex, (line, text)) in lines.enumerate().filter(|(_, (_, text))| !text.is_empty()) {
            seen = vertex + 1;
            if vertex >= last as usize {
                let promised = counted(last as usize, "vertex");
                return Err(Fault::at(line, format!("the first line promises {promised}, and this is one more")));
            }
            let weight = |word: Option<&str>| match word.map(str::parse::<f64>) {
                Some(Ok(_)) => Ok(()),
                _ => Err(Fault::at(line, "a weight that the first line promises is missing")),
            };
            let mut words = text.split_ascii_whitespace();
            (0..self.leading).try_for_each(|_| weight(words.next()))?;
            while let Some(word) = words.next() {
                let Some(other) = word.parse().ok().filter(|other| (1..=last).contains(other)) else {
                    let (word, last) = (quoted(word), grouped(last));
                    return Err(Fault::at(
                        line,
                        format!("there is no vertex {word}; they are numbered from 1 to {last}"),
                    ));
                };
                if self.edge_weights {
                    weight(words.next())?;
                }
                visit(line, VertexId(vertex as u32), VertexId(other - 1))?;
            }
        }
        Ok(seen)
    }

    /// Whether the lines have just the edges that were promised, each from both ends and none a loop.
    fn fits<'a>(&self, lines: impl Iterator<Item = (usize, &'a str)>) -> bool {
        let (mut listed, mut sum, mut last) = (0, 0u64, None);
        let simple = self.entries(lines, |line, a, b| {
            (listed, sum) = (listed + 1, sum.wrapping_add(imbalance(a, b)));
            if a == b || last.replace([a, b]) == Some([a, b]) {
                Err(Fault::at(line, "not a simple graph"))
            } else {
                Ok(())
            }
        });
        simple.is_ok() && sum == 0 && listed == 2 * self.edges
    }
}

/// Whether the text has METIS's first line, and no more lines than that promises. An edge list has more as a rule.
pub(super) fn may_be(text: &str) -> bool {
    split(text).is_ok_and(|(header, lines)| {
        let rows = lines.filter(|(_, line)| !line.is_empty()).take(header.vertices.min(1 << 30) as usize + 1);
        header.edges > 0 && rows.count() as u128 <= header.vertices
    })
}

/// Whether the text is METIS without a fault.
pub(super) fn is_sound(text: &str) -> bool {
    split(text).is_ok_and(|(header, lines)| header.edges > 0 && header.fits(lines))
}

/// Whether it is that, and cannot be an edge list as well.
pub(super) fn recognises(text: &str) -> bool {
    let is_pair = |line: &str| line.starts_with('%') || matches!(line.split_whitespace().count(), 0 | 2);
    !text.lines().take(TOP_ROWS).all(is_pair) && is_sound(text)
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let (header, lines) = split(text)?;
    sink.number_from_one(header.vertices, header.edges).map_err(|cause| Fault::at(header.line, cause))?;
    let mut sum = 0u64;
    let rows = header.entries(lines.clone(), |_, a, b| {
        sum = sum.wrapping_add(imbalance(a, b));
        if a <= b { sink.edge(a, b) } else { Ok(()) }
    })?;
    let found = sink.builder.ends.len();
    if (rows as u128) < header.vertices && (sum != 0 || found as u128 != header.edges) {
        let (promised, rows) = (counted(header.vertices as usize, "vertex"), grouped(rows));
        return Err(Fault::at(
            header.line,
            format!("this line promises {promised}, and {rows} follow; is it cut off?"),
        ));
    }
    if sum != 0 {
        let mut surplus = HashMap::new();
        let key = |a: VertexId, b: VertexId| [a.min(b), a.max(b)];
        header.entries(lines.clone(), |_, a, b| {
            *surplus.entry(key(a, b)).or_insert(0) += b.cmp(&a) as i64;
            Ok(())
        })?;
        header.entries(lines, |line, a, b| match surplus[&key(a, b)] * b.cmp(&a) as i64 {
            1.. => Err(Fault::at(line, format!("vertex {} lists {}, which does not list it back", a.0 + 1, b.0 + 1))),
            _ => Ok(()),
        })?;
    }
    if found as u128 != header.edges {
        let (promised, found) = (counted(header.edges as usize, "edge"), grouped(found));
        return Err(Fault::at(header.line, format!("this line promises {promised}, and the file has {found}")));
    }
    if header.leading > 0 || header.edge_weights {
        sink.ignore("weights");
    }
    Ok(())
}
