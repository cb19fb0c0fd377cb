//! A first line that counts the vertices and edges, as in many programming exercises. It looks like any other edge.

use super::rows::Row;
use crate::VertexId;
use crate::formats::mirrored::may_be_symmetric;
use crate::formats::sink::count;
use crate::formats::{Fault, Sink};
use crate::text::counted;

/// The numbers of vertices and edges that a row would state: `n m`, or `n n m` as in a sparse matrix.
pub(super) fn stated(row: &Row) -> Option<[usize; 2]> {
    let number = |column| count(row.cell(column)).and_then(|number| usize::try_from(number).ok());
    let (vertices, second) = (number(0)?, number(1)?);
    Some([vertices, number(2).filter(|_| vertices == second).unwrap_or(second)])
}

/// Whether `edges` lines fit a stated count. Each edge may be listed from both ends.
pub(in crate::formats) fn is_count_of(stated: usize, edges: usize) -> bool {
    edges >= 2 && (stated == edges || (edges >= 6 && stated.checked_mul(2) == Some(edges)))
}

/// Refuses a table whose first row, read as its first edge, fits the rest as their counts.
///
/// `titled` says that other rows stand above it.
pub(super) fn check(first: &Row, titled: bool, sink: &mut Sink) -> Result<(), Fault> {
    let (Some([n, m]), Some((own, rest))) = (stated(first), sink.builder.ends.split_first()) else { return Ok(()) };
    let line = first.line + sink.lines_above;
    let unused = |end: VertexId| !rest.as_flattened().contains(&end);
    let [n_unused, m_unused] = own.map(unused);
    let vertices = sink.builder.vertex_count() - usize::from(n_unused) - usize::from(m_unused && own[0] != own[1]);
    let counted_edges = is_count_of(m, rest.len()) && (m == rest.len() || may_be_symmetric(rest.iter().copied()));
    let within = || {
        let ids = rest.as_flattened().iter().map(|&end| count(sink.builder.id(end)));
        ids.into_iter().all(|id| id.is_some_and(|id| id <= n as u128))
    };
    let spare = || n > vertices && rest.len() >= 3 && (n == vertices + 1 || m_unused || (n_unused && rest.len() >= 5));
    let skip = if titled { format!("--skip-lines {} ", line - 1) } else { String::new() };
    let advice = match () {
        () if counted_edges && n == vertices => format!("give --skip-lines {line}"),
        () if counted_edges && spare() && within() => format!("give {skip}--header yes"),
        () if n == rest.len() && m == vertices && n_unused && n >= 2 => format!("give --skip-lines {line}"),
        () if !m_unused || rest.len() < 3 || !(n..=n.saturating_add(1)).contains(&vertices) || !within() => {
            return Ok(());
        }
        () if n == vertices && m > rest.len().max(n + 1) => {
            format!("only {} follow, so the file may be cut off; mend it", counted(rest.len(), "edge"))
        }
        () if m == rest.len() - 1 && m > n => {
            "one more line follows than it says; delete the lines that are not edges".into()
        }
        () => return Ok(()),
    };
    let cause =
        format!("this line seems to count the vertices and edges; {advice} (if it is an edge, give {skip}--header no)");
    Err(Fault::at(first.line, cause))
}

/// Adds the vertices that such a line counts and no edge has, when it was given as the header.
pub(super) fn add_isolated(header: &Row, sink: &mut Sink) -> Result<(), Fault> {
    let Some([n, _]) = stated(header).filter(|&[_, m]| is_count_of(m, sink.builder.ends.len())) else { return Ok(()) };
    let first = usize::from(sink.existing("0").is_none());
    let ids = (0..sink.builder.vertex_count() as u32).map(|vertex| count(sink.builder.id(VertexId(vertex))));
    if ids.into_iter().all(|id| id.is_some_and(|id| id < n as u128 + first as u128)) {
        sink.builder.most.check(n as u128, 0)?;
        (first..first + n).try_for_each(|number| sink.vertex(&number.to_string()).map(drop))?;
    }
    Ok(())
}
