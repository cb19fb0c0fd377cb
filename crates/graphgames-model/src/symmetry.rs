//! The symmetries of a position: those of its graph that keep what has been played.

use crate::{Feature, Position, Start};
use graphgames_core::symmetry::Coloured;
use graphgames_core::{Move, MoveKind};

impl Position {
    /// Whether each edge is something to claim, and so a vertex of its own in [`coloured`](Self::coloured).
    fn claims_edges(&self) -> bool {
        self.ruleset.has(Feature::Claims) && self.ruleset.moves == MoveKind::Edge
    }

    /// The position as a graph whose isomorphisms keep the game. Its first vertices are the board's.
    pub fn coloured(&self) -> Coloured {
        let (graph, Start { secured, deleted, removed, .. }) = (&self.graph, &self.start);
        let order = graph.vertex_count() as u32;
        let mut colours = Vec::from_iter(graph.vertices().map(|vertex| u64::from(graph.is_set(vertex))));
        colours.extend(graph.edges().filter(|_| self.claims_edges()).map(|_| 2));
        self.start.all_terminals().into_iter().for_each(|end| colours[end.index()] = 3);
        for (moves, colour) in [(secured, 4), (deleted, 8)] {
            moves.iter().flat_map(|made| self.places(made)).for_each(|place| colours[place as usize] |= colour);
        }
        removed.iter().for_each(|vertex| colours[vertex.index()] = 16);
        let edges = graph.edges().flat_map(|edge| match (graph.ends(edge).map(|end| end.0), self.claims_edges()) {
            ([a, b], true) => [[a, order + edge.0], [b, order + edge.0]],
            (ends, false) => [ends; 2],
        });
        // What is gone holds nothing in place.
        let is_there = |&place: &u32| !matches!(colours[place as usize], 10 | 16);
        Coloured::new(colours.clone(), edges.filter(|ends| ends.iter().all(is_there)))
    }

    fn places(&self, made: &Move) -> Vec<u32> {
        match made {
            Move::Edge(edge) if self.claims_edges() => vec![self.graph.vertex_count() as u32 + edge.0],
            _ => made.vertices(&self.graph).iter().map(|vertex| vertex.0).collect(),
        }
    }

    /// These moves, in classes that its symmetries carry to each other. A symmetry that is hard to find splits a class.
    pub fn classes(&self, moves: &[Move]) -> Vec<Vec<Move>> {
        let classes = self.coloured().classes(&Vec::from_iter(moves.iter().map(|made| self.places(made))));
        classes.into_iter().map(|class| class.into_iter().map(|place| moves[place].clone()).collect()).collect()
    }

    /// The position after a legal move.
    pub fn after(&self, made: &Move) -> Result<Self, String> {
        let mut game = self.clone().begin()?;
        game.play(self.mover, made)?;
        let mover = if self.ruleset.has(Feature::Starter) { self.mover.other() } else { self.mover };
        Ok(Self { start: game.reached(), mover, ..self.clone() })
    }
}
