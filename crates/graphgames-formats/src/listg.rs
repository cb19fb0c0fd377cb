//! What nauty's `listg` and `showg` print: `Graph 1, order 5.`, and then lists of neighbours, edges or a matrix.

use super::error::MANY_GRAPHS;
use super::mirrored::Listing;
use super::sink::{count, lines};
use super::{Fault, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{counted, quoted};

/// The order that a banner states. With `-q` the banner is the order alone.
fn order(line: &str) -> Option<u128> {
    let stated = || line.strip_prefix("Graph ")?.split_once(", order ")?.1.strip_suffix('.');
    count(stated().unwrap_or(line))
}

pub(super) fn recognises(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| line.starts_with("Graph ") && order(line).is_some())
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut lines = lines(text).peekable();
    let banner = lines.next_if(|(_, line)| order(line).is_some());
    let (top, line) = lines.peek().copied().unwrap_or((1, ""));
    let counts: Option<Vec<_>> = line.split_whitespace().take(3).map(count).collect();
    let stated = banner.and_then(|(_, line)| order(line));
    let counts = counts
        .and_then(|counts| <[u128; 2]>::try_from(counts).ok())
        .filter(|&[n, _]| stated.is_none_or(|order| order == n));
    let n = stated
        .or(counts.map(|[n, _]| n))
        .ok_or_else(|| Fault::at(top, "expected a line such as: Graph 1, order 5."))?;
    sink.builder.number(0, n).map_err(|cause| Fault::at(top, cause))?;
    if let Some((second, _)) = lines.clone().find(|(_, line)| line.starts_with("Graph ")) {
        return Err(Fault::at(second, MANY_GRAPHS));
    }
    let vertex = |line, word: &str| {
        let found = count(word).filter(|&number| number < n).map(|number| VertexId(number as u32));
        found.ok_or_else(|| Fault::at(line, format!("there is no vertex {}; the order is {n}", quoted(word))))
    };
    let (promised, found, noun) = if let Some([_, m]) = counts {
        let mut ends =
            lines.skip(1).flat_map(|(line, text)| text.split_whitespace().map(move |word| vertex(line, word)));
        while let Some(a) = ends.next() {
            sink.edge(a?, ends.next().ok_or("the last edge has one end; is the file cut off?")??)?;
        }
        (m, sink.builder.ends.len(), "edge")
    } else if line.contains(':') {
        sink.listing = Listing::Neighbours;
        // A long list runs on to the next line, up to its semicolon.
        let (mut from, mut lists) = (None, 0);
        for (line, text) in lines {
            let (head, list) = text.split_once(':').map_or((None, text), |(head, list)| (Some(head.trim()), list));
            let owner = head.map(|head| vertex(line, head)).transpose()?.or(from);
            let owner = owner.ok_or_else(|| Fault::at(line, "expected a vertex and a colon"))?;
            list.trim_end_matches(';').split_whitespace().try_for_each(|word| sink.edge(owner, vertex(line, word)?))?;
            (from, lists) = if list.ends_with(';') { (None, lists + 1) } else { (Some(owner), lists) };
        }
        (n, lists, "list")
    } else {
        sink.listing = Listing::Arcs;
        let mut rows = 0;
        for (line, text) in lines {
            let bits = || text.bytes().filter(|&byte| byte != b' ');
            if bits().count() as u128 != n || bits().any(|bit| bit != b'0' && bit != b'1') || rows as u128 == n {
                return Err(Fault::at(line, format!("expected one of {n} rows of {n} digits 0 or 1")));
            }
            bits()
                .zip(0..)
                .filter(|&(bit, _)| bit == b'1')
                .try_for_each(|(_, to)| sink.edge(VertexId(rows), VertexId(to)))?;
            rows += 1;
        }
        (n, rows as usize, "row")
    };
    if found as u128 == promised {
        return Ok(());
    }
    Err(Fault::at(top, format!("expected {} from here on, and the file has {found}", counted(promised as usize, noun))))
}
