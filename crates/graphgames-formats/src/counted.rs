//! The numbers of vertices and edges and then the edges, as in programming exercises and nauty's `listg -e`.

use super::mirrored::Listing;
use super::sink::count;
use super::table::{Row, Table, is_number};
use super::{Fault, Format, ReadOptions, Setting, Sink, metis};
use graphgames_core::text::{counted, quoted};

/// The counts that a row would state: `n m`, or `n n m` as in a sparse matrix.
fn stated(row: &Row) -> Option<[u128; 2]> {
    match row.cells.iter().take(4).map(|cell| count(cell)).collect::<Option<Vec<_>>>()?[..] {
        [n, m] => Some([n, m]),
        [n, same, m] if n == same => Some([n, m]),
        _ => None,
    }
}

/// What follows the first row.
struct Rest {
    rows: u128,
    cells: u128,
    widest: u128,
    /// The largest number in the first two columns.
    largest: u128,
}

impl Rest {
    fn of(table: &Table) -> Result<Self, Fault> {
        let (mut rows, mut row, mut rest) =
            (table.rows()?, Row::default(), Self { rows: 0, cells: 0, widest: 0, largest: 0 });
        rows.next(&mut row)?;
        while rows.next(&mut row)? {
            (rest.rows, rest.cells) = (rest.rows + 1, rest.cells + row.cells.len() as u128);
            rest.widest = rest.widest.max(row.cells.len() as u128);
            rest.largest = (0..2).filter_map(|end| count(row.cell(end))).fold(rest.largest, u128::max);
        }
        Ok(rest)
    }

    /// Whether there is a row for each edge, or one for each of its ends.
    fn has_rows_for(&self, edges: u128) -> bool {
        self.cells == self.rows * self.widest && (self.rows == edges || (self.rows == 2 * edges && edges > 2))
    }

    /// The vertices and edges, if the counts fit in either order.
    fn fit(&self, [n, m]: [u128; 2]) -> Option<[u128; 2]> {
        let fits = |&[n, m]: &[u128; 2]| self.largest <= n && (self.has_rows_for(m) || self.cells == 2 * m);
        Some([n, m]).filter(fits).or(Some([m, n]).filter(|counts| fits(counts) && self.largest + 1 >= m))
    }
}

/// Refuses a table whose first row fits the rest as their counts.
pub(super) fn check(table: &Table, text: &str) -> Result<(), Fault> {
    let (first, below) = (&table.top[0], &table.top[1..]);
    let Some([n, m]) = stated(first) else { return Ok(()) };
    if below.iter().flat_map(|row| [row.cell(0), row.cell(1)]).any(|end| count(end) > Some(n.max(m))) {
        return Ok(());
    }
    let rest = Rest::of(table)?;
    let mut fault = Fault::at(first.line, format!("{} may count the vertices and edges, or be an edge", first.shown()));
    if metis::is_sound(text) {
        fault = fault.or(Setting::Format.to(Format::Metis), "reads each line below it as a vertex's neighbours");
    }
    match rest.fit([n, m]) {
        Some([n, m]) if m > 1 => {
            let size = format!("{} and {}", counted(n as usize, "vertex"), counted(m as usize, "edge"));
            fault = fault.or(Setting::Format.to(Format::Counted), format!("reads {size}"));
        }
        _ if rest.rows > 2 && m > n + 1 && m > rest.rows && (n.saturating_sub(1)..=n).contains(&rest.largest) => {
            fault.cause +=
                &format!(", and if it counts them the file is cut off after {}", counted(rest.rows as usize, "row"));
        }
        _ if fault.remedies.is_empty() => return Ok(()),
        _ => {}
    }
    let is_pairs = below.iter().all(|row| row.cells.len() <= 3);
    Err(if is_pairs { fault.or(Setting::Header.to("no"), "reads it as an edge") } else { fault })
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let options = ReadOptions { header: Some(false), separator: sink.options.separator, ..ReadOptions::default() };
    let table = Table::open(text, None, &options)?;
    let (first, rest) = (&table.top[0], Rest::of(&table)?);
    let counts = stated(first).ok_or_else(|| Fault::at(first.line, "expected the numbers of vertices and edges"))?;
    let [n, m] = rest.fit(counts).unwrap_or(counts);
    sink.builder.most.check(n, m).map_err(|cause| Fault::at(first.line, cause))?;
    let (is_run_on, mut rows, mut row) = (!rest.has_rows_for(m), table.rows()?, Row::default());
    if is_run_on && rest.cells != 2 * m {
        let (promised, found) = (counted(m as usize, "edge"), counted(rest.rows as usize, "row"));
        return Err(Fault::at(first.line, format!("this line promises {promised}, and the file has {found}")));
    }
    rows.next(&mut row)?;
    let mut from = None;
    while rows.next(&mut row)? {
        let (ends, weights) = row.cells.split_at(if is_run_on { row.cells.len() } else { row.cells.len().min(2) });
        let is_edge = row.has([0, 1]) && weights.iter().all(|cell| is_number(cell));
        if !is_run_on && !is_edge {
            return Err(Fault::at(row.line, format!("expected two vertices and any weights, found {}", row.shown())));
        }
        weights.first().inspect(|_| sink.ignore("weights"));
        for end in ends {
            let end = sink.vertex(end)?;
            match from.take() {
                Some(from) => sink.edge(from, end)?,
                None => from = Some(end),
            }
        }
    }
    sink.listing = if sink.builder.ends.len() as u128 == m { Listing::Edges } else { Listing::Lines };
    let start = u128::from(sink.existing("0").is_none());
    let stray = sink.ids().find(|id| count(id).is_none_or(|id| id >= start + n)).map(quoted);
    match stray {
        _ if sink.builder.vertex_count() as u128 == n => Ok(()),
        Some(stray) => Err(Fault::at(first.line, format!("this line counts {n} vertices, which {stray} does not fit"))),
        None => (start..start + n).try_for_each(|id| sink.vertex(&id.to_string()).map(drop)),
    }
}
