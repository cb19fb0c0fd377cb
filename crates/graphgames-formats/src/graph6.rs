//! graph6 and sparse6, as specified in nauty's `formats.txt` (B. McKay). Each byte is 63 plus six bits.

use super::error::MANY_GRAPHS;
use super::{Fault, Format, Sink};
use graphgames_core::graph::{Builder, Size};
use graphgames_core::text::{counted, quoted};
use graphgames_core::{Graph, VertexId};

pub fn without_header(line: &str) -> &str {
    line.strip_prefix(">>graph6<<").or_else(|| line.strip_prefix(">>sparse6<<")).unwrap_or(line)
}

pub(super) fn kind(line: &str) -> Format {
    if line.starts_with(">>sparse6<<") || without_header(line).starts_with(':') {
        Format::Sparse6
    } else {
        Format::Graph6
    }
}

/// A one-word title is made of the same bytes, so the line after it must be of the kind too.
pub(super) fn recognises(text: &str) -> bool {
    let encoded = |line: &str| line.trim_start_matches([':', '&', ';']).bytes().all(|byte| (63..=126).contains(&byte));
    [">>graph6<<", ">>sparse6<<", ">>digraph6<<"].iter().any(|header| text.starts_with(header))
        || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(2).all(encoded) && !is_other(text)
}

/// Brackets and bars are graph6 bytes too.
fn is_other(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default().trim();
    let word = |piece: &str| !piece.is_empty() && piece.bytes().all(|byte| byte.is_ascii_alphabetic());
    let bracketed = ["{", "[", "```", "graph", "digraph"].iter().any(|start| line.starts_with(start));
    (bracketed || (line.contains('|') && line.split('|').all(word))) && parse(line).is_err()
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut lines =
        (1..).zip(text.lines()).map(|(n, line)| (n, without_header(line.trim()))).filter(|l| !l.1.is_empty());
    let (number, line) = lines.next().ok_or_else(|| Fault::whole("the file has a header and no graph"))?;
    fill(line, &mut sink.builder).map_err(|cause| Fault::at(number, cause))?;
    lines.next().map_or(Ok(()), |(number, _)| Err(Fault::at(number, MANY_GRAPHS)))
}

/// One graph in either format, with no header.
pub fn parse(line: &str) -> Result<Graph, String> {
    parse_within(line, Size::default())
}

pub fn parse_within(line: &str, most: Size) -> Result<Graph, String> {
    let mut builder = Builder::new();
    builder.most = most;
    fill(line, &mut builder).map(|()| builder.build())
}

fn fill(line: &str, builder: &mut Builder) -> Result<(), String> {
    if line.starts_with(['&', ';']) || line.starts_with(">>digraph6<<") {
        return Err(
            "digraph6 and incremental sparse6 are not supported; convert with nauty's underlyingg or copyg".into()
        );
    }
    let sparse = line.strip_prefix(':');
    let body = sparse.unwrap_or(line);
    if let Some(stray) = body.chars().find(|c| !('?'..='~').contains(c)) {
        return Err(format!("{} cannot appear in {}", quoted(&stray.to_string()), kind(line)));
    }
    let (size, data) = match body.as_bytes() {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        rest => rest.split_at_checked(1),
    }
    .ok_or("the line ends inside the number of vertices")?;
    let order = size.iter().fold(0, |sum, byte| sum << 6 | u128::from(byte - 63));
    builder.most.admits(order, 0).map_err(|error| error.to_string())?;
    let order = order as u32;
    if sparse.is_none() {
        check_length(order, data)?;
    }
    builder.number(0, order.into()).map_err(|error| error.to_string())?;
    let bits = data.iter().flat_map(|byte| (0..6).rev().map(move |place| (byte - 63) >> place & 1 == 1));
    let mut add = |a, b| builder.edge(VertexId(a), VertexId(b)).map(drop).map_err(|error| error.to_string());
    if sparse.is_some() {
        sparse_edges(order, bits, data, add)?;
    } else {
        let pairs = (1..order).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.zip(bits).filter(|&(_, present)| present).try_for_each(|((a, b), _)| add(a, b))?;
    }
    Ok(())
}

fn check_length(order: u32, data: &[u8]) -> Result<(), String> {
    let pairs = u64::from(order) * u64::from(order.saturating_sub(1)) / 2;
    let needed = pairs.div_ceil(6);
    if data.len() as u64 != needed {
        let (vertices, bytes) = (counted(order as usize, "vertex"), counted(needed as usize, "data byte"));
        return Err(format!("graph6 needs {bytes} for {vertices}, and this line has {}", data.len()));
    }
    let padding = (1 << (needed * 6 - pairs)) - 1;
    match data.last() {
        Some(last) if (last - 63) & padding != 0 => Err("the last byte has bits set past the last pair".into()),
        _ => Ok(()),
    }
}

fn sparse_edges(
    order: u32,
    mut bits: impl Iterator<Item = bool>,
    data: &[u8],
    mut add: impl FnMut(u32, u32) -> Result<(), String>,
) -> Result<(), String> {
    let width = (u32::BITS - order.saturating_sub(1).leading_zeros()) as usize;
    let (mut current, mut left, mut ended) = (0, data.len() * 6, false);
    while left > width {
        current += u32::from(bits.next() == Some(true));
        let other = bits.by_ref().take(width).fold(0, |sum, bit| sum << 1 | u32::from(bit));
        ended = current.max(other) >= order;
        if ended {
            break;
        }
        left -= width + 1;
        if other > current { current = other } else { add(other, current)? }
    }
    // Some writers pad with whole bytes of ones. Any other byte left over is a cut-off or damaged edge.
    let padded = (ended || current + 1 >= order) && data[data.len() - left / 6..].iter().all(|&byte| byte == b'~');
    if left >= 6 && !padded {
        return Err("the line ends inside an edge, or names a vertex past the last".into());
    }
    Ok(())
}
