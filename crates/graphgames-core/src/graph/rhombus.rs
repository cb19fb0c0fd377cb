//! The board of Hex.

use super::{Graph, VertexId};

/// Its vertices are the cells row by row, and then `s`, which touches the first row, and `t`, which touches the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rhombus {
    pub rows: u32,
    pub columns: u32,
}

impl Rhombus {
    /// The board that a graph is, with the same ids and the same edges in the same order.
    pub fn of(graph: &Graph) -> Option<Self> {
        let cells =
            graph.vertex_count().checked_sub(2).filter(|&cells| cells > 0 && graph.id(VertexId(0)) == "a1")? as u32;
        let columns = graph.neighbours(VertexId(cells)).len() as u32;
        let board = Self { rows: cells.checked_div(columns).filter(|rows| rows * columns == cells)?, columns };
        let has_edges = graph.edges().map(|edge| graph.ends(edge).map(|end| end.0)).eq(board.edges());
        (has_edges && graph.vertices().all(|vertex| graph.id(vertex) == board.id(vertex))).then_some(board)
    }

    pub fn terminals(self) -> [VertexId; 2] {
        [0, 1].map(|end| VertexId(self.rows * self.columns + end))
    }

    pub fn cell(self, row: u32, column: u32) -> VertexId {
        VertexId(row * self.columns + column)
    }

    /// `a` to `z`, and then `aa`, as in a spreadsheet.
    pub fn letters(column: u32) -> String {
        let before = if column < 26 { String::new() } else { Self::letters(column / 26 - 1) };
        format!("{before}{}", char::from(b'a' + (column % 26) as u8))
    }

    pub fn id(self, vertex: VertexId) -> String {
        match self.terminals().iter().position(|&end| end == vertex) {
            Some(end) => ["s", "t"][end].into(),
            None => format!("{}{}", Self::letters(vertex.0 % self.columns), vertex.0 / self.columns + 1),
        }
    }

    /// Where a vertex is drawn, if neighbouring cells are 1 apart.
    pub fn point(self, vertex: VertexId) -> [f64; 2] {
        let (middle, last) = (f64::from(self.columns - 1) / 2.0, f64::from(self.rows - 1));
        let [column, row] = match self.terminals().iter().position(|&end| end == vertex) {
            Some(end) => [[middle + 0.7, -1.4], [middle - 0.7, last + 1.4]][end],
            None => [vertex.0 % self.columns, vertex.0 / self.columns].map(f64::from),
        };
        [column + row / 2.0, row * 0.75f64.sqrt()]
    }

    /// Each cell in turn gives its edges to later cells. Those of the terminals come last.
    pub fn edges(self) -> impl Iterator<Item = [u32; 2]> {
        let (Self { rows, columns }, [s, t]) = (self, self.terminals().map(|end| end.0));
        let later = move |cell: u32| {
            let (has_next, has_below) = (cell % columns + 1 < columns, cell / columns + 1 < rows);
            let ends = [(has_next, 1), (has_below && !cell.is_multiple_of(columns), columns - 1), (has_below, columns)];
            ends.into_iter().filter(|&(is_there, _)| is_there).map(move |(_, step)| [cell, cell + step])
        };
        let sides = (0..columns).map(move |cell| [s, cell]).chain((s - columns..s).map(move |cell| [cell, t]));
        (0..s).flat_map(later).chain(sides)
    }
}
