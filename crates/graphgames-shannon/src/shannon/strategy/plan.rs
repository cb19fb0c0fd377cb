//! A proof kept up to date move by move: Lehman's base exchange for Short, and its dual for Cut.
//!
//! Short's plan is two edge sets that each connect the same vertices, counting secured edges in both. A deletion may
//! split one, and any edge across the split mends it.
//!
//! Cut's plan is two forests on the parts that it concedes, which stay forests with an edge x between the terminals.
//! Securing a link of one may close a cycle in the other, and deleting any link of that cycle mends it.
//!
//! Both are found by searching from the two ends of the edge in turn, which costs only the smaller side.

use super::paths::across;
use crate::shannon::{EdgeState, Position, Side, Solution};
use graphgames_core::{EdgeId, VertexId};

/// The entry of a vertex that was reached by x, or where a search began.
const NO_EDGE: EdgeId = EdgeId(u32::MAX);

#[derive(Clone, Debug)]
pub(super) struct Plan {
    side: Side,
    /// Which tree or forest each edge is in.
    colour: Vec<Option<u8>>,
    /// For Short, the vertices known to be in the trees.
    spanned: Vec<bool>,
    /// What the owner's next move must mend.
    pub(super) breach: Option<Breach>,
    /// Each vertex's last visit, as `2 * search + end`, and the edge that led to it.
    visits: Vec<(u32, EdgeId)>,
    search: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Breach {
    /// The broken tree or forest.
    pub(super) colour: u8,
    /// The move that broke it, unless the plan began that way.
    pub(super) cause: Option<EdgeId>,
    pub(super) remedies: Vec<EdgeId>,
}

enum Meeting {
    /// The edges of a path between the two ends.
    Path(Vec<EdgeId>),
    /// Everything that one end reaches.
    Apart(Vec<VertexId>),
}

impl Plan {
    /// The plan for `side` to move in the solved position, if it wins.
    pub(super) fn new(solution: &Solution, position: &Position, side: Side) -> Option<Self> {
        let (opening, lists) = match side {
            Side::Short => solution.trees().map(|proof| (proof.opening, &proof.trees))?,
            Side::Cut => solution.forests().map(|proof| (proof.opening, &proof.forests))?,
        };
        let graph = position.graph();
        let mut colour = vec![None; graph.edge_count()];
        (0..2).for_each(|which| lists[which].iter().for_each(|edge| colour[edge.index()] = Some(which as u8)));
        opening.inspect(|edge| colour[edge.index()] = Some(1));
        let mut spanned = Vec::new();
        if side == Side::Short {
            let used = |&edge: &EdgeId| colour[edge.index()].is_some() || position.state(edge) == EdgeState::Secured;
            let (mut sets, s) = (position.contract(graph.edges().filter(used)), position.terminals()[0]);
            spanned = graph.vertices().map(|vertex| sets.same(vertex.0, s.0)).collect();
        }
        let visits = vec![(0, NO_EDGE); graph.vertex_count()];
        let mut plan = Self { side, colour, spanned, breach: None, visits, search: 0 };
        match (opening, side) {
            (None, _) => {}
            (Some(edge), Side::Short) => plan.examine(position, 0, graph.ends(edge), None),
            (Some(_), Side::Cut) => plan.examine(position, 1, position.terminals(), None),
        }
        Some(plan)
    }

    /// Whether Short's plan covers both ends of the edge. Cut's covers every edge.
    pub(super) fn covers(&self, position: &Position, edge: EdgeId) -> bool {
        self.side == Side::Cut || position.graph().ends(edge).iter().all(|end| self.spanned[end.index()])
    }

    /// Follows the move that led to `position`. Returns false if the plan no longer holds.
    pub(super) fn follow(&mut self, position: &Position, mover: Side, edge: EdgeId) -> bool {
        let (breach, colour) = (self.breach.take(), self.colour[edge.index()].take());
        if mover == self.side {
            return breach.is_none_or(|breach| breach.remedies.contains(&edge));
        }
        if let Some(colour) = colour {
            let exposed = if self.side == Side::Short { colour } else { 1 - colour };
            self.examine(position, exposed, position.graph().ends(edge), Some(edge));
        }
        breach.is_none()
    }

    fn examine(&mut self, position: &Position, colour: u8, ends: [VertexId; 2], cause: Option<EdgeId>) {
        let remedies: Vec<_> = match (self.meet(position, colour, ends, cause), self.side) {
            (Meeting::Apart(half), Side::Short) => {
                let mark = self.visits[half[0].index()].0;
                let leaving = half.iter().flat_map(|&vertex| position.graph().neighbours(vertex));
                leaving
                    .filter(|&(end, _)| self.spanned[end.index()] && self.visits[end.index()].0 != mark)
                    .map(|(_, edge)| edge)
                    .filter(|&edge| position.state(edge) == EdgeState::Free)
                    .collect()
            }
            (Meeting::Path(path), Side::Cut) => {
                path.into_iter().filter(|edge| self.colour.get(edge.index()) == Some(&Some(colour))).collect()
            }
            _ => return,
        };
        self.breach = Some(Breach { colour, cause, remedies });
    }

    /// Searches one tree or forest from both `ends`, without the edge `cause`.
    fn meet(&mut self, position: &Position, colour: u8, ends: [VertexId; 2], cause: Option<EdgeId>) -> Meeting {
        self.search += 1;
        let [s, t] = position.terminals();
        let with_x = self.side == Side::Cut && cause.is_some();
        let mut queues = ends.map(|end| vec![end]);
        (0..2).for_each(|end| self.visits[ends[end].index()] = (2 * self.search + end as u32, NO_EDGE));
        for (step, end) in (0..).flat_map(|step| [(step, 0), (step, 1)]) {
            let Some(&vertex) = queues[end].get(step) else { return Meeting::Apart(std::mem::take(&mut queues[end])) };
            let mark = 2 * self.search + end as u32;
            let x = (with_x && (vertex == s || vertex == t)).then(|| (if vertex == s { t } else { s }, NO_EDGE));
            for (next, edge) in position.graph().neighbours(vertex).chain(x) {
                if edge != NO_EDGE && (Some(edge) == cause || !self.uses(position, colour, edge)) {
                    continue;
                }
                if self.visits[next.index()].0 == mark ^ 1 {
                    let halves = [(vertex, ends[end]), (next, ends[1 - end])];
                    let trails = halves.into_iter().flat_map(|(from, to)| self.trail(position, from, to));
                    return Meeting::Path(trails.chain([edge]).collect());
                }
                if self.visits[next.index()].0 != mark {
                    self.visits[next.index()] = (mark, edge);
                    queues[end].push(next);
                }
            }
        }
        unreachable!("a search of a finite graph ends")
    }

    fn uses(&self, position: &Position, colour: u8, edge: EdgeId) -> bool {
        match position.state(edge) {
            EdgeState::Free => self.colour[edge.index()].map_or(self.side == Side::Cut, |own| own == colour),
            state => state == EdgeState::Secured,
        }
    }

    /// The edges by which the last search came from `start` to `at`.
    fn trail(&self, position: &Position, mut at: VertexId, start: VertexId) -> Vec<EdgeId> {
        let [s, t] = position.terminals();
        let mut edges = Vec::new();
        while at != start {
            let edge = self.visits[at.index()].1;
            at = match edge {
                NO_EDGE if at == s => t,
                NO_EDGE => s,
                _ => across(position, edge, at),
            };
            edges.push(edge);
        }
        edges
    }
}
