//! Marking moves.

use super::{Mark, Role, Sample, Scene};
use graphgames_core::{EdgeId, Graph, Move, VertexId};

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
    /// Marks all that a move takes. That suits moves that share nothing, such as those that have been played.
    pub fn mark_move(&mut self, made: &Move, role: Role) {
        let graph = self.layout().graph().clone();
        if !matches!(made, Move::Edge(_)) {
            self.mark_vertices(made.vertices(&graph), role);
        }
        self.mark_edges(edges_of(made, &graph), role);
    }

    /// Marks one of the moves that could be made. Those overlap, so each has a shape that stands for it alone.
    pub fn mark_option(&mut self, made: &Move, role: Role) {
        self.shape_of(made).add(role);
    }

    /// Writes a few characters on one of them, in place of the edges' numbers.
    pub fn note_option(&mut self, made: &Move, note: String) {
        self.numbered = false;
        self.shape_of(made).note = Some(note);
    }

    fn shape_of(&mut self, made: &Move) -> &mut Mark {
        let graph = self.layout().graph().clone();
        let vertices = made.vertices(&graph);
        match (&vertices[..], edges_of(made, &graph).first()) {
            (&[vertex], _) => self.vertex_mut(vertex),
            ([_, _], Some(&edge)) => self.edge_mut(edge),
            _ => {
                self.legend
                    .extend(self.sets.is_empty().then(|| (Sample::Hub, "a move of the vertices at its spokes".into())));
                self.sets.entry(vertices).or_default()
            }
        }
    }

    /// Gives two vertices that answer each other the same number, and each one of two colours.
    pub fn pair_off(&mut self, pairs: &[[VertexId; 2]]) {
        self.numbered = false;
        for (number, pair) in (1..).zip(pairs) {
            (0..).zip(pair).for_each(|(half, &vertex)| self.group(&[vertex], half, number));
        }
        self.key_groups("partners have the same number");
    }

    /// Singles out a legal move, as a hint does.
    pub fn suggest(&mut self, made: &Move) {
        self.mark_move(made, Role::Suggested);
    }
}
