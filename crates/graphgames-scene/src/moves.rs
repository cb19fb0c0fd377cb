//! Marking moves.

use super::{Mark, Role, Scene};
use graphgames_core::{EdgeId, Graph, Move};

/// A move's edge, or the edges inside its set.
pub fn edges_of(made: &Move, graph: &Graph) -> Vec<EdgeId> {
    match made {
        &Move::Edge(edge) => vec![edge],
        Move::Vertex(_) => Vec::new(),
        Move::Set(set) => {
            let from = |&a| graph.neighbours(a).filter(move |(b, _)| a < *b && set.contains(b)).map(|(_, edge)| edge);
            set.iter().flat_map(from).collect()
        }
    }
}

impl Scene {
    pub fn mark_move(&mut self, made: &Move, role: Role) {
        let graph = self.layout().graph().clone();
        let edges = edges_of(made, &graph);
        // Winning moves overlap, and a marked vertex would read as a move by itself.
        if !matches!(made, Move::Edge(_)) && (role != Role::Winning || edges.is_empty()) {
            self.mark_vertices(made.vertices(&graph), role);
        }
        self.mark_edges(edges, role);
    }

    /// Writes a few characters on a move, in place of the edges' numbers.
    pub fn note_move(&mut self, made: &Move, note: String) {
        self.numbered = false;
        self.place_of(made).into_iter().for_each(|place| place.note = Some(note.clone()));
    }

    /// The place for a note on a move that is one vertex or one edge. A larger move has none.
    fn place_of(&mut self, made: &Move) -> Option<&mut Mark> {
        let graph = self.layout().graph().clone();
        match (&made.vertices(&graph)[..], edges_of(made, &graph).first()) {
            (&[vertex], _) => Some(self.vertex_mut(vertex)),
            ([_, _], Some(&edge)) => Some(self.edge_mut(edge)),
            _ => None,
        }
    }

    /// Singles out a legal move, as a hint does.
    pub fn suggest(&mut self, made: &Move) {
        self.mark_move(made, Role::Suggested);
    }
}
