//! Between a game's moves and [`Move`], which has room for one edge or one vertex.
//!
//! A move of several vertices goes by a handle: a vertex number past the graph's last. It stays the same for as long
//! as its game lasts.

use std::collections::HashMap;

use super::Notation;
use crate::impartial::Deletion;
use crate::{Graph, Move, VertexId};

pub(super) struct Handles {
    notation: Notation,
    graph: Graph,
    moves: Vec<Deletion>,
    by_vertices: HashMap<Vec<VertexId>, Move, foldhash::fast::RandomState>,
}

impl Handles {
    pub(super) fn new(notation: Notation, graph: &Graph) -> Self {
        Self { notation, graph: graph.clone(), moves: Vec::new(), by_vertices: HashMap::default() }
    }

    /// Gives a handle to each of these moves that needs one and has none.
    pub(super) fn admit(&mut self, moves: &[Deletion]) {
        for made in moves.iter().filter(|made| self.notation.plain(made).is_none()) {
            self.by_vertices.entry(made.named(&self.graph)).or_insert_with(|| {
                self.moves.push(made.clone());
                Move::Vertex(VertexId((self.graph.vertex_count() + self.moves.len() - 1) as u32))
            });
        }
    }

    /// The move of these vertices, which ascend, if it is plain or has been admitted.
    pub(super) fn find(&self, vertices: &[VertexId]) -> Option<Move> {
        if let &[vertex] = vertices { Some(Move::Vertex(vertex)) } else { self.by_vertices.get(vertices).copied() }
    }

    /// The name of a move that has been admitted.
    pub(super) fn outer(&self, made: &Deletion) -> Move {
        self.notation.plain(made).unwrap_or_else(|| self.by_vertices[&made.named(&self.graph)])
    }

    /// What a handle stands for, if this is one.
    pub(super) fn inner(&self, made: Move) -> Option<&Deletion> {
        let Move::Vertex(vertex) = made else { return None };
        self.moves.get(vertex.index().checked_sub(self.graph.vertex_count())?)
    }
}
