//! Positions, moves and answers as scenes.

use super::Notation;
use crate::impartial::solution::Solution;
use crate::impartial::{Deletion, Position};
use crate::rulesets::mark_move;
use crate::scene::{Layout, Role, Scene};
use crate::{EdgeId, Graph, Move};

/// The edges inside a move.
fn edges(made: &Deletion, graph: &Graph) -> Vec<EdgeId> {
    match made {
        &Deletion::Edge(edge) => vec![edge],
        Deletion::Star(_) => Vec::new(),
        Deletion::Set(set) => {
            let from = |&a| graph.neighbours(a).filter(move |(b, _)| a < *b && set.contains(b)).map(|(_, edge)| edge);
            set.iter().flat_map(from).collect()
        }
    }
}

pub(super) fn mark(scene: &mut Scene, notation: Notation, made: &Deletion, role: Role) {
    if let Some(plain) = notation.plain(made) {
        return mark_move(scene, plain).add(role);
    }
    let graph = scene.layout().graph().clone();
    let edges = edges(made, &graph);
    // Winning moves overlap, and a marked vertex would read as a move by itself.
    if role != Role::Winning || edges.is_empty() {
        scene.mark_vertices(made.named(&graph), role);
    }
    scene.mark_edges(edges, role);
}

/// A position, with the moves that led to it.
pub(super) fn position<'a>(
    layout: &Layout,
    notation: Notation,
    position: &Position,
    moves: impl Iterator<Item = &'a Deletion>,
) -> Scene {
    let (graph, mut scene) = (position.graph(), Scene::blank(layout));
    (scene.dominoes, scene.numbered) = (notation == Notation::Edge, notation == Notation::Edge);
    let mut is_played = vec![false; graph.edge_count()];
    for (made, role) in moves.zip([Role::ByFirst, Role::BySecond].into_iter().cycle()) {
        mark(&mut scene, notation, made, role);
        edges(made, graph).into_iter().for_each(|edge| is_played[edge.index()] = true);
    }
    scene.mark_vertices(position.removed(), Role::Removed);
    let is_stranded = |edge: &EdgeId| graph.ends(*edge).into_iter().any(|end| !position.is_alive(end));
    scene.mark_edges(graph.edges().filter(|edge| !is_played[edge.index()]).filter(is_stranded), Role::Removed);
    let pips = if scene.has_dominoes() { [" (one pip)", " (two pips)"] } else { [""; 2] };
    scene.key(Role::ByFirst, format!("First's moves{}", pips[0]));
    scene.key(Role::BySecond, format!("Second's moves{}", pips[1]));
    scene
}

pub(super) fn show_solution(scene: &mut Scene, notation: Notation, solution: &Solution, with_components: bool) {
    for (number, component) in solution.components.iter().enumerate().filter(|_| with_components) {
        component.vertices.iter().for_each(|&vertex| scene.vertex_mut(vertex).group = Some(number));
        let value = component.grundy.map_or("?".into(), |value| value.to_string());
        scene.vertex_mut(component.vertices[component.vertices.len() / 2]).note = Some(format!("value {value}"));
    }
    solution.winning_moves.iter().for_each(|made| mark(scene, notation, made, Role::Winning));
    scene.key(Role::Winning, "leaves the value 0");
}

/// Writes the value after each move that is one vertex or one edge. A larger move has no place for it.
pub(super) fn show_values(scene: &mut Scene, notation: Notation, values: &[(Deletion, u32)]) {
    let graph = scene.layout().graph().clone();
    for (made, value) in values {
        let as_edge = || edges(made, &graph).first().filter(|_| made.named(&graph).len() == 2).copied().map(Move::Edge);
        if let Some(place) = notation.plain(made).or_else(as_edge) {
            mark_move(scene, place).note = Some(format!("→{value}"));
        }
    }
    scene.numbered = false;
}
