//! Positions, proofs and currents as scenes.

use crate::shannon::strategy::{analog, paths};
use crate::shannon::{EdgeState, Position, Side, Solution};
use graphgames_core::EdgeId;
use graphgames_core::budget::Budget;
use graphgames_scene::{Layout, Role, Scene};

pub(super) fn of(position: &Position, layout: &Layout) -> Scene {
    let mut scene = Scene::blank(layout);
    scene.mark_vertices(position.all_terminals(), Role::Terminal);
    scene.mark_edges(position.edges(EdgeState::Secured), Role::Secured);
    scene.mark_edges(position.edges(EdgeState::Deleted), Role::Deleted);
    scene.key(Role::Secured, "secured by Short");
    scene.key(Role::Deleted, "deleted by Cut");
    if let Some(winner) = position.winner() {
        let mut pairs = position.all_terminals().skip(1).map(|end| position.between([position.terminals()[0], end]));
        let (edges, meaning) = match winner {
            Side::Short => {
                (pairs.filter_map(|pair| paths::shortest_path(&pair)).flatten().collect(), "the winning path")
            }
            Side::Cut => {
                let parted = pairs.find(|pair| pair.winner() == Some(Side::Cut));
                (parted.map(|pair| paths::winning_cut(&pair)).unwrap_or_default(), "the winning cut")
            }
        };
        scene.mark_edges(edges, Role::Decisive);
        scene.key(Role::Decisive, meaning);
    }
    scene
}

/// Adds the overlay `proof`, `trees` or `parts`.
pub(super) fn show_solution(scene: &mut Scene, solution: &Solution, mover: Side, name: &str) {
    let winner = solution.outcome().winner(mover);
    let shows = |side| if name == "proof" { winner == side } else { (name == "trees") == (side == Side::Short) };
    if let Some(proof) = shows(Side::Short).then(|| solution.trees()).flatten() {
        show_proof(scene, &proof.trees, "tree", proof.opening, "Short's repair");
    }
    if let Some(proof) = shows(Side::Cut).then(|| solution.forests()).flatten() {
        show_proof(scene, &proof.forests, "forest", proof.opening, "Cut's repair");
        proof
            .parts(solution.position())
            .iter()
            .enumerate()
            .for_each(|(number, part)| scene.group(part, number, number + 1));
        scene.key_groups("part");
    }
}

fn show_proof(scene: &mut Scene, lists: &[Vec<EdgeId>; 2], noun: &str, opening: Option<EdgeId>, repair: &str) {
    for (list, (role, which)) in lists.iter().zip([(Role::FirstTree, "first"), (Role::SecondTree, "second")]) {
        scene.mark_edges(list.iter().copied(), role);
        scene.key(role, format!("{which} {noun}"));
    }
    scene.mark_edges(opening, Role::Suggested);
    scene.key(Role::Suggested, repair);
}

pub(super) fn show_currents(position: &Position, scene: &mut Scene, budget: &Budget) {
    let currents = match analog::currents(position, budget) {
        Ok(currents) => currents,
        Err(stop) => return scene.caption = format!("No currents were found, because {stop}"),
    };
    let most = currents.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    for edge in position.edges(EdgeState::Free) {
        let (mark, current) = (scene.edge_mut(edge), currents[edge.index()]);
        (mark.flow, mark.note) = (current / most, Some(format!("{current:.2}")));
    }
    let [s, t] = position.terminals().map(|end| position.graph().name(end));
    let pair = if position.has_many_terminals() { format!(" from {s} to {t}") } else { String::new() };
    scene.caption = format!("Currents{pair} in amperes, at 1 V and 1 Ω an edge");
}
