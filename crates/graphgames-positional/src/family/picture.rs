//! Positions as scenes.

use super::Positional;
use super::cells::Setting;
use crate::engine::engine;
use graphgames_core::graph::Geometry;
use graphgames_model::{Player, Position};
use graphgames_scene::{Layout, Role, Scene};

pub(super) fn of(game: Positional, position: &Position, layout: &Layout) -> Scene {
    let (Position { ruleset, graph, start, .. }, mut scene) = (position, Scene::blank(layout));
    scene.numbered = false;
    scene.hexagons = layout.rhombus().filter(|board| start.terminals == Some(board.terminals()));
    scene.mark_vertices(start.terminals.into_iter().flatten(), Role::Terminal);
    scene.mark_vertices(graph.vertices().filter(|&set| game == Positional::Sets && graph.is_set(set)), Role::Set);
    // Sets on a board of squares are its lines, which need no drawing. An edit may have made them something else.
    let is_unedited = graph.vertices().all(|vertex| graph.drawn_at(vertex).is_none());
    scene.cells_only = graph.geometry() == Geometry::Squares
        && is_unedited
        && graph.vertices().any(|set| scene.vertex(set).is(Role::Set));
    if !scene.cells_only {
        scene.key(Role::Set, "a winning set");
    }
    for ((moves, role), side) in
        [&start.secured, &start.deleted].into_iter().zip([Role::ByFirst, Role::BySecond]).zip(ruleset.sides)
    {
        moves.iter().for_each(|made| scene.mark_move(made, role));
        scene.key(role, format!("{side}'s"));
    }
    let Ok(Setting { rules, cells, claims }) = Setting::new(game, position) else { return scene };
    let referee = engine(rules);
    if let Some(winner) = referee.winner(&claims) {
        scene.mark_vertices(
            referee.decisive(&claims, winner).into_iter().map(|cell| cells.vertex(cell)),
            Role::Decisive,
        );
        let player: Player = game.player(winner);
        scene.key(Role::Decisive, format!("what won for {}", ruleset.side(player)));
    }
    scene
}
