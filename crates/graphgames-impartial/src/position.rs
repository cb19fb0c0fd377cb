//! Positions and moves, on the user's graph and in any game.

use graphgames_core::union_find::UnionFind;
use graphgames_core::{EdgeId, Graph, VertexId};

/// A move, as what it deletes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Deletion {
    /// Both ends of an edge.
    Edge(EdgeId),
    /// A vertex and its neighbours.
    Star(VertexId),
    /// These vertices, which ascend.
    Set(Box<[VertexId]>),
}

impl Deletion {
    /// The vertices that a player points at, ascending.
    pub fn named(&self, graph: &Graph) -> Vec<VertexId> {
        match *self {
            Self::Edge(edge) => {
                let [a, b] = graph.ends(edge);
                vec![a.min(b), a.max(b)]
            }
            Self::Star(vertex) => vec![vertex],
            Self::Set(ref set) => set.to_vec(),
        }
    }
}

/// A graph, its surviving vertices and the convention.
#[derive(Clone, Debug)]
pub struct Position {
    graph: Graph,
    alive: Vec<bool>,
    /// Whoever cannot move wins. A position with no move then has the value 1, and values do not add.
    pub(crate) misere: bool,
}

impl Position {
    pub fn new(graph: &Graph) -> Self {
        Self { graph: graph.clone(), alive: vec![true; graph.vertex_count()], misere: false }
    }

    pub fn in_misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    pub fn without(mut self, removed: impl IntoIterator<Item = VertexId>) -> Self {
        removed.into_iter().for_each(|vertex| self.alive[vertex.index()] = false);
        self
    }

    /// The move that deletes both ends of an edge, if it can be made. It goes by the first of parallel edges.
    pub fn edge_move(&self, edge: EdgeId) -> Result<Deletion, &'static str> {
        let [a, b] = self.graph.ends(self.graph.edge_at(edge.index()).ok_or("there is no such edge")?);
        match self.graph.neighbours(a).find(|&(end, _)| end == b) {
            _ if a == b => Err("a loop is not a move"),
            Some((_, first)) if self.is_alive(a) && self.is_alive(b) => Ok(Deletion::Edge(first)),
            _ => Err("an end of that edge is already gone"),
        }
    }

    /// The move that deletes a vertex and its neighbours, if it can be made.
    pub fn star_move(&self, vertex: VertexId) -> Result<Deletion, &'static str> {
        if self.alive.get(vertex.index()) == Some(&true) {
            Ok(Deletion::Star(vertex))
        } else {
            Err("that vertex is already gone")
        }
    }

    pub(crate) fn make(&mut self, made: &Deletion) {
        made.named(&self.graph).into_iter().for_each(|vertex| self.alive[vertex.index()] = false);
        if let &Deletion::Star(vertex) = made {
            self.graph.neighbours(vertex).for_each(|(other, _)| self.alive[other.index()] = false);
        }
    }

    pub fn after(&self, made: &Deletion) -> Self {
        let mut next = self.clone();
        next.make(made);
        next
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn is_alive(&self, vertex: VertexId) -> bool {
        self.alive[vertex.index()]
    }

    pub fn survivors(&self) -> impl Iterator<Item = VertexId> {
        self.graph.vertices().filter(|&vertex| self.is_alive(vertex))
    }

    pub fn removed(&self) -> impl Iterator<Item = VertexId> {
        self.graph.vertices().filter(|&vertex| !self.is_alive(vertex))
    }

    /// Without loops.
    pub(crate) fn live_edges(&self) -> impl Iterator<Item = (EdgeId, [VertexId; 2])> {
        let edges = self.graph.edges().map(|edge| (edge, self.graph.ends(edge)));
        edges.filter(|&(_, [a, b])| a != b && self.is_alive(a) && self.is_alive(b))
    }

    /// The connected components with at least `least` vertices, each ascending, in order of their first vertex.
    pub(crate) fn components(&self, least: usize) -> Vec<Vec<VertexId>> {
        let mut sets = UnionFind::new(self.graph.vertex_count());
        self.live_edges().for_each(|(_, [a, b])| _ = sets.union(a.0, b.0));
        let (class, count) = sets.into_classes();
        let mut components = vec![Vec::new(); count];
        self.survivors().for_each(|vertex| components[class[vertex.index()] as usize].push(vertex));
        components.retain(|component| component.len() >= least);
        components
    }
}
