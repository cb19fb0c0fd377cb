//! Positions, legal moves and the end of the game.

use std::fmt;

use graphgames_core::text::{counted, quoted};
use graphgames_core::union_find::UnionFind;
use graphgames_core::{EdgeId, Graph, VertexId};

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Secures edges, to join the terminals.
    Short,
    /// Deletes edges, to part the terminals.
    Cut,
}

impl Side {
    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Short => Self::Cut,
            Self::Cut => Self::Short,
        }
    }

    /// What an edge becomes when this player takes it.
    pub(crate) fn mark(self) -> EdgeState {
        match self {
            Self::Short => EdgeState::Secured,
            Self::Cut => EdgeState::Deleted,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// What has happened to an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeState {
    /// Nobody has taken it.
    Free,
    /// Short has taken it.
    Secured,
    /// Cut has taken it.
    Deleted,
}

/// An impossible position or move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// Both terminals are the vertex with this name.
    #[error("the terminals must be two different vertices, and both are {}", quoted(.0))]
    EqualTerminals(String),
    /// The vertex with this name is listed twice.
    #[error("the terminals must be different vertices, and {} is named twice", quoted(.0))]
    RepeatedTerminal(String),
    /// The edge is past the last of this many.
    #[error("there is no edge {}: the graph has {}", .0, counted(*.1, "edge"))]
    NoSuchEdge(EdgeId, usize),
    /// A position lists the edge for both players.
    #[error("{0} cannot be both secured and deleted")]
    SecuredAndDeleted(EdgeId),
    /// The edge has been taken by this player.
    #[error("{} is already {}", .0, if *.1 == Side::Short { "secured" } else { "deleted" })]
    Taken(EdgeId, Side),
    /// This player has won.
    #[error("the game is over: {0} has won")]
    GameOver(Side),
}

/// A graph, its terminals and the state of each edge. It does not say whose turn it is.
#[derive(Clone, Debug)]
pub struct Position {
    graph: Graph,
    terminals: [VertexId; 2],
    /// Any further terminals.
    others: Vec<VertexId>,
    states: Vec<EdgeState>,
}

/// Refuses a list of terminals that has a vertex twice.
pub fn check_terminals(graph: &Graph, terminals: &[VertexId]) -> Result<(), PositionError> {
    let mut seen = std::collections::HashSet::new();
    match terminals.iter().find(|&&end| !seen.insert(end)).map(|&end| graph.name(end).into()) {
        Some(name) if terminals.len() == 2 => Err(PositionError::EqualTerminals(name)),
        Some(name) => Err(PositionError::RepeatedTerminal(name)),
        None => Ok(()),
    }
}

impl Position {
    /// The start of a game: every edge is free.
    pub fn new(graph: &Graph, s: VertexId, t: VertexId) -> Result<Self, PositionError> {
        assert!(s.max(t).index() < graph.vertex_count(), "a vertex of another graph");
        if s == t {
            return Err(PositionError::EqualTerminals(graph.name(s).into()));
        }
        Ok(Self {
            graph: graph.clone(),
            terminals: [s, t],
            others: Vec::new(),
            states: vec![EdgeState::Free; graph.edge_count()],
        })
    }

    /// The same position with further terminals, which Short must join to the first two.
    pub fn with_terminals(mut self, more: &[VertexId]) -> Result<Self, PositionError> {
        self.others.extend(more);
        check_terminals(&self.graph, &Vec::from_iter(self.all_terminals())).map(|()| self)
    }

    /// The game between just two vertices.
    pub(crate) fn between(&self, terminals: [VertexId; 2]) -> Self {
        Self { terminals, others: Vec::new(), ..self.clone() }
    }

    /// The same game, with two of its terminals first.
    pub(super) fn led_by(&self, pair: [VertexId; 2]) -> Self {
        Self { others: self.all_terminals().filter(|end| !pair.contains(end)).collect(), ..self.between(pair) }
    }

    /// Sets up a position by taking many edges at once, in any numbers and even past the end of the game.
    pub fn with_edges(mut self, secured: &[EdgeId], deleted: &[EdgeId]) -> Result<Self, PositionError> {
        for (edges, side) in [(secured, Side::Short), (deleted, Side::Cut)] {
            for &edge in edges {
                if self.checked_state(edge)? == side.opponent().mark() {
                    return Err(PositionError::SecuredAndDeleted(edge));
                }
                self.set(edge, side.mark());
            }
        }
        Ok(self)
    }

    /// Makes a move. Checking that the game is still on takes linear time.
    pub fn play(&mut self, side: Side, edge: EdgeId) -> Result<(), PositionError> {
        self.winner().map_or_else(|| self.take(side, edge), |winner| Err(PositionError::GameOver(winner)))
    }

    /// Makes a move in a game that is known to be still on.
    pub fn take(&mut self, side: Side, edge: EdgeId) -> Result<(), PositionError> {
        match self.checked_state(edge)? {
            EdgeState::Secured => return Err(PositionError::Taken(edge, Side::Short)),
            EdgeState::Deleted => return Err(PositionError::Taken(edge, Side::Cut)),
            EdgeState::Free => self.set(edge, side.mark()),
        }
        Ok(())
    }

    /// The board.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The terminals s and t.
    pub fn terminals(&self) -> [VertexId; 2] {
        self.terminals
    }

    /// Those, and any others.
    pub fn all_terminals(&self) -> impl Iterator<Item = VertexId> + Clone + '_ {
        self.terminals.iter().chain(&self.others).copied()
    }

    pub(crate) fn has_many_terminals(&self) -> bool {
        !self.others.is_empty()
    }

    /// What has happened to an edge.
    #[inline]
    pub fn state(&self, edge: EdgeId) -> EdgeState {
        self.states[edge.index()]
    }

    /// The edges in one state, ascending.
    pub fn edges(&self, state: EdgeState) -> impl Iterator<Item = EdgeId> + Clone + '_ {
        self.graph.edges().filter(move |&edge| self.state(edge) == state)
    }

    /// The moves of either player: the free edges, or none once the game is over.
    pub fn legal_moves(&self) -> Vec<EdgeId> {
        if self.winner().is_some() { Vec::new() } else { self.edges(EdgeState::Free).collect() }
    }

    /// The player who has already won, if any.
    pub fn winner(&self) -> Option<Side> {
        let joins_all = |sets: &mut UnionFind| self.all_terminals().all(|end| sets.same(self.terminals[0].0, end.0));
        let mut joined = self.contract(self.edges(EdgeState::Secured));
        if joins_all(&mut joined) {
            return Some(Side::Short);
        }
        for [a, b] in self.edges(EdgeState::Free).map(|edge| self.graph.ends(edge)) {
            joined.union(a.0, b.0);
        }
        (!joins_all(&mut joined)).then_some(Side::Cut)
    }

    /// The sets of vertices that `edges` join.
    pub fn contract(&self, edges: impl Iterator<Item = EdgeId>) -> UnionFind {
        let mut sets = UnionFind::new(self.graph.vertex_count());
        for [a, b] in edges.map(|edge| self.graph.ends(edge)) {
            sets.union(a.0, b.0);
        }
        sets
    }

    pub fn set(&mut self, edge: EdgeId, state: EdgeState) {
        self.states[edge.index()] = state;
    }

    fn checked_state(&self, edge: EdgeId) -> Result<EdgeState, PositionError> {
        self.states.get(edge.index()).copied().ok_or(PositionError::NoSuchEdge(edge, self.states.len()))
    }
}
