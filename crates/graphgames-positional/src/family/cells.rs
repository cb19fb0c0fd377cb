//! A position as the engine takes it: cells, winning sets, and who owns what.

use super::Positional;
use crate::bits::Cell;
use crate::rules::{Claims, MOST_CELLS, Rules};
use graphgames_core::text::{grouped, printable};
use graphgames_core::{Graph, Move, MoveKind, VertexId};
use graphgames_model::{Player, Position, SolveError};

/// Which vertex each cell is.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    /// Ascending. It is empty if every vertex is a cell.
    vertices: Vec<VertexId>,
    pub(super) count: usize,
    terminals: Option<[VertexId; 2]>,
}

impl Cells {
    pub(super) fn vertex(&self, cell: Cell) -> VertexId {
        self.vertices.get(usize::from(cell)).copied().unwrap_or(VertexId(cell.into()))
    }

    fn cell(&self, vertex: VertexId) -> Option<Cell> {
        let place =
            if self.vertices.is_empty() { Some(vertex.index()) } else { self.vertices.binary_search(&vertex).ok() };
        place.filter(|&place| place < self.count).map(|place| place as Cell)
    }

    /// The cell that a move claims, if it is one that can be claimed.
    pub(super) fn claimed_by(&self, made: &Move, graph: &Graph) -> Result<Cell, String> {
        let &Move::Vertex(vertex) = made else { return Err(MoveKind::Vertex.expected().into()) };
        let name = || printable(graph.name(vertex));
        match self.cell(vertex) {
            _ if vertex.index() >= graph.vertex_count() => Err("the graph has no such vertex".into()),
            _ if self.terminals.is_some_and(|pair| pair.contains(&vertex)) => Err(format!("{} is a terminal", name())),
            cell => cell.ok_or_else(|| format!("{} is a winning set, and not an element", name())),
        }
    }

    /// Those that nobody owns, ascending.
    pub(super) fn free(&self, claims: &Claims) -> impl Iterator<Item = Cell> {
        let is_terminal = |&cell: &Cell| self.terminals.is_some_and(|pair| pair.contains(&self.vertex(cell)));
        (0..self.count as Cell)
            .filter(move |cell| !is_terminal(cell) && !claims.iter().any(|owned| owned.contains(cell)))
    }
}

pub(super) struct Setting {
    pub(super) rules: Rules,
    pub(super) cells: Cells,
    pub(super) claims: Claims,
}

impl Setting {
    pub(super) fn new(game: Positional, Position { ruleset, graph, start, .. }: &Position) -> Result<Self, SolveError> {
        let is_set = |vertex: &VertexId| game == Positional::Sets && graph.is_set(*vertex);
        let vertices = Vec::from_iter(graph.vertices().filter(|vertex| game == Positional::Sets && !is_set(vertex)));
        let count = if game == Positional::Sets { vertices.len() } else { graph.vertex_count() };
        if count > MOST_CELLS {
            let (count, noun) = (grouped(count), if game == Positional::Sets { "elements" } else { "vertices" });
            return Err(SolveError::TooLarge(format!("there are {count} {noun}, and the limit is {MOST_CELLS}")));
        }
        let (cells, wrong) = (Cells { vertices, count, terminals: start.terminals }, SolveError::Position);
        if let Some([s, _]) = start.terminals.filter(|[s, t]| s == t) {
            return Err(wrong(format!(
                "the terminals must be two different vertices, and both are {}",
                printable(graph.name(s))
            )));
        }
        let mut claims = Claims::default();
        for (player, moves) in Player::BOTH.into_iter().zip([&start.secured, &start.deleted]) {
            for made in moves {
                let (cell, role) = (cells.claimed_by(made, graph).map_err(wrong)?, game.role(player));
                if claims[1 - role].contains(&cell) {
                    let [one, two] = ruleset.sides;
                    return Err(wrong(format!("{} cannot be both {one}'s and {two}'s", made.name(graph))));
                }
                let fresh = Some(cell).filter(|cell| !claims[role].contains(cell));
                claims[role].extend(fresh);
            }
        }
        Ok(Self {
            rules: if game == Positional::Sets { listed(graph, &cells)? } else { around(graph, &cells) },
            cells,
            claims,
        })
    }
}

/// Each vertex's neighbours, with the vertex itself where they are the winning sets.
fn around(graph: &Graph, cells: &Cells) -> Rules {
    let terminals = cells.terminals.map(|pair| pair.map(|end| end.0 as Cell));
    let mut rules = Rules::new(cells.count, terminals, cells.count);
    for [a, b] in graph.edges().map(|edge| graph.ends(edge)).filter(|[a, b]| a != b) {
        rules.add(a.index(), b.0 as Cell);
        rules.add(b.index(), a.0 as Cell);
    }
    (0..cells.count).filter(|_| terminals.is_none()).for_each(|cell| rules.add(cell, cell as Cell));
    rules
}

fn listed(graph: &Graph, cells: &Cells) -> Result<Rules, SolveError> {
    let sets = Vec::from_iter(graph.vertices().filter(|&vertex| cells.cell(vertex).is_none()));
    let plain = graph.edges().filter(|&edge| graph.ends(edge).iter().all(|&end| cells.cell(end).is_some())).count();
    let (mut rules, mut next) = (Rules::new(cells.count, None, sets.len() + plain), sets.len());
    for edge in graph.edges() {
        match graph.ends(edge).map(|end| cells.cell(end).ok_or_else(|| sets.partition_point(|&set| set < end))) {
            [Ok(cell), Err(set)] | [Err(set), Ok(cell)] => rules.add(set, cell),
            [Ok(a), Ok(b)] => {
                [a, b].into_iter().for_each(|cell| rules.add(next, cell));
                next += 1;
            }
            _ => return Err(SolveError::Position(format!("{} joins two winning sets", graph.edge_name(edge)))),
        }
    }
    Ok(rules)
}
