//! Replies about a game: its position, its analysis and its review.

use serde_json::{Value, json};

use super::Refusal;
use graphgames::play::{MoveNumber, Record};
use graphgames::rulesets::{Player, Ruleset};
use graphgames_core::budget::Budget;
use graphgames_core::{Move, MoveKind};
use graphgames_scene::{Live, Scene};

pub(super) fn ruleset(ruleset: &'static Ruleset) -> Value {
    let levels =
        ruleset.levels.iter().map(|level| json!({"name": level.name, "alias": level.alias, "about": level.about}));
    json!({"name": ruleset.name, "title": ruleset.title, "rules": ruleset.rules, "sides": ruleset.sides,
        "features": ruleset.features, "playsEdges": ruleset.moves == MoveKind::Edge,
        "playsSets": ruleset.moves == MoveKind::Set, "levels": Value::from_iter(levels), "boards": ruleset.boards,
        "overlays": ruleset.overlays})
}

pub(super) fn picture(scene: Result<Scene, impl ToString>) -> Value {
    match scene {
        Ok(scene) => {
            let legend = scene.live_legend().map(|(sample, meaning)| json!({"sample": sample, "meaning": meaning}));
            let Live { svg, parts } = scene.to_live();
            json!({"svg": svg, "parts": parts, "caption": scene.caption, "legend": Value::from_iter(legend), "isMap": scene.layout().is_map()})
        }
        Err(why) => json!({"svg": null, "parts": [], "caption": why.to_string(), "legend": [], "isMap": false}),
    }
}

pub(super) fn game(record: &mut Record) -> Value {
    let picture = picture(record.scene());
    let setup = record.setup();
    let nodes = record.nodes().iter().map(|node| {
        let made = node.made();
        let label = made.map(|made| match made {
            Move::Edge(edge) => edge.to_string(),
            _ => record.name_move(made),
        });
        let mover = if node.ply % 2 == 1 { setup.position.mover } else { setup.position.mover.other() };
        json!({"parent": node.parent(), "children": node.children, "ahead": node.ahead, "ply": node.ply,
            "label": label, "name": made.map(|made| record.name_move(made)), "number": made.map(MoveNumber::from), "player": mover.index()})
    });
    let legal = record.legal_moves().into_iter().map(|made| json!([MoveNumber::from(&made), record.name_move(&made)]));
    let names = setup.position.start.all_terminals().into_iter().map(|end| setup.position.graph.name(end));
    let terminals = setup.position.start.terminals.map(|_| Vec::from_iter(names));
    json!({"code": record.to_code(), "game": setup.position.ruleset.name, "ruleset": ruleset(setup.position.ruleset),
        "board": setup.name, "hasSgf": record.to_sgf().is_ok(), "picture": picture,
        "vertices": setup.position.graph.vertex_count(), "edges": setup.position.graph.edge_count(), "terminals": terminals,
        "terminalPlaces": setup.position.start.terminals.map(|pair| pair.map(|end| end.index())),
        "seats": setup.seats.map(|seat| seat.map(|level| level.name)), "first": setup.position.mover.index(),
        "mover": record.mover().index(), "winner": record.winner().map(Player::index), "status": record.status(),
        "nodes": Value::from_iter(nodes), "current": record.current(), "legal": Value::from_iter(legal)})
}

pub(super) fn analysis(record: &mut Record, overlay: Option<&str>, budget: &Budget) -> Result<Value, Refusal> {
    let answer = match overlay {
        Some(name) => record.analyse_for(name, budget)?,
        None => record.analyse(budget)?,
    };
    let winning = Vec::from_iter(answer.winning_moves().iter().map(MoveNumber::from));
    let mut reply = json!({"certainty": answer.certainty(), "winner": answer.winner().map(Player::index),
        "lines": answer.explain_turn(), "winning": winning});
    reply["picture"] = overlay.map(|name| picture(record.scene_with(name, budget))).into();
    Ok(reply)
}

pub(super) fn review(record: &mut Record, budget: &Budget) -> Value {
    let (review, path) = (record.review(budget), record.path_to(record.current()));
    let mistakes =
        review.mistakes.iter().map(|mistake| json!({"node": path[mistake.number], "text": record.describe(mistake)}));
    let summary = if review.mistakes.is_empty() { review.lines.join(" ") } else { review.lines[0].clone() };
    json!({"summary": summary, "mistakes": Value::from_iter(mistakes)})
}
