//! Positions and their components as scenes.

use crate::Position;
use crate::solution::Solution;
use graphgames_core::{EdgeId, Move, MoveKind};
use graphgames_scene::moves::edges_of;
use graphgames_scene::{Layout, Role, Scene};

/// A position, with the moves that led to it.
pub(super) fn of(position: &Position, kind: MoveKind, played: &[Move], layout: &Layout) -> Scene {
    let (graph, mut scene) = (position.graph(), Scene::blank(layout));
    (scene.dominoes, scene.numbered) = (kind == MoveKind::Edge, kind == MoveKind::Edge);
    let mut is_played = vec![false; graph.edge_count()];
    for (made, role) in played.iter().zip([Role::ByFirst, Role::BySecond].into_iter().cycle()) {
        scene.mark_move(made, role);
        edges_of(made, graph).into_iter().for_each(|edge| is_played[edge.index()] = true);
    }
    scene.mark_vertices(position.removed(), Role::Removed);
    let is_stranded = |edge: &EdgeId| graph.ends(*edge).into_iter().any(|end| !position.is_alive(end));
    scene.mark_edges(graph.edges().filter(|edge| !is_played[edge.index()]).filter(is_stranded), Role::Removed);
    let pips = if scene.has_dominoes() { [" (one pip)", " (two pips)"] } else { [""; 2] };
    scene.key(Role::ByFirst, format!("First's moves{}", pips[0]));
    scene.key(Role::BySecond, format!("Second's moves{}", pips[1]));
    scene
}

pub(super) fn show_components(scene: &mut Scene, solution: &Solution) {
    for (number, component) in solution.components.iter().enumerate() {
        component.vertices.iter().for_each(|&vertex| scene.vertex_mut(vertex).group = Some(number));
        let value = component.grundy.map_or("?".into(), |value| value.to_string());
        scene.vertex_mut(component.vertices[component.vertices.len() / 2]).note = Some(format!("value {value}"));
    }
}
