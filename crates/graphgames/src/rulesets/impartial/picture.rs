//! Positions, moves and answers as scenes.

use super::Adapter;
use graphgames_core::{EdgeId, MoveKind};
use graphgames_impartial::solution::Solution;
use graphgames_impartial::{Deletion, Position};
use graphgames_scene::moves::edges_of;
use graphgames_scene::{Layout, Role, Scene};

impl Adapter {
    /// A position, with the moves that led to it.
    pub(super) fn picture<'a>(
        &self,
        layout: &Layout,
        position: &Position,
        moves: impl Iterator<Item = &'a Deletion>,
    ) -> Scene {
        let (graph, mut scene) = (position.graph(), Scene::blank(layout));
        (scene.dominoes, scene.numbered) = (self.moves == MoveKind::Edge, self.moves == MoveKind::Edge);
        let mut is_played = vec![false; graph.edge_count()];
        for (made, role) in moves.zip([Role::ByFirst, Role::BySecond].into_iter().cycle()) {
            let made = self.outer(made, graph);
            scene.mark_move(&made, role);
            edges_of(&made, graph).into_iter().for_each(|edge| is_played[edge.index()] = true);
        }
        scene.mark_vertices(position.removed(), Role::Removed);
        let is_stranded = |edge: &EdgeId| graph.ends(*edge).into_iter().any(|end| !position.is_alive(end));
        scene.mark_edges(graph.edges().filter(|edge| !is_played[edge.index()]).filter(is_stranded), Role::Removed);
        let pips = if scene.has_dominoes() { [" (one pip)", " (two pips)"] } else { [""; 2] };
        scene.key(Role::ByFirst, format!("First's moves{}", pips[0]));
        scene.key(Role::BySecond, format!("Second's moves{}", pips[1]));
        scene
    }

    pub(super) fn show_solution(&self, scene: &mut Scene, solution: &Solution, with_components: bool) {
        let graph = scene.layout().graph().clone();
        for (number, component) in solution.components.iter().enumerate().filter(|_| with_components) {
            component.vertices.iter().for_each(|&vertex| scene.vertex_mut(vertex).group = Some(number));
            let value = component.grundy.map_or("?".into(), |value| value.to_string());
            scene.vertex_mut(component.vertices[component.vertices.len() / 2]).note = Some(format!("value {value}"));
        }
        solution.winning_moves.iter().for_each(|made| scene.mark_move(&self.outer(made, &graph), Role::Winning));
        scene.key(Role::Winning, "leaves the value 0");
    }

    pub(super) fn show_values(&self, scene: &mut Scene, values: &[(Deletion, u32)]) {
        let graph = scene.layout().graph().clone();
        for (made, value) in values {
            if let Some(place) = scene.place_of(&self.outer(made, &graph)) {
                place.note = Some(format!("→{value}"));
            }
        }
        scene.numbered = false;
    }
}
