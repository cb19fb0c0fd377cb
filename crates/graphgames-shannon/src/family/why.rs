//! Lehman's argument, with the winner's reply to each attack on it as a step.

use serde_json::json;

use super::{picture, side};
use crate::shannon::{Side, Solution};
use graphgames_core::budget::Budget;
use graphgames_core::{EdgeId, Move};
use graphgames_model::{Options, Position, Question, Solver, Step, Why};

/// The most attacks that get a step, and the most edges on a board that has any.
const ATTACKS: usize = 8;
const LARGEST: usize = 10_000;

/// The loser takes an edge of one list, and the winner a winning edge of the other.
fn step(position: &Position, attack: EdgeId, other: &[EdgeId], solver: &mut Solver, budget: &Budget) -> Option<Step> {
    let (graph, after) = (&position.graph, position.after(&Move::Edge(attack)).ok()?);
    let winning =
        solver.answer(Question { position: after.clone(), options: Options::default() }, budget).ok()?.winning_moves();
    let reply = *other.iter().find(|&&edge| winning.contains(&Move::Edge(edge)))?;
    let [one, two] = [position.mover, after.mover].map(|player| match side(player) {
        Side::Short => "Short secures",
        Side::Cut => "Cut deletes",
    });
    let text = format!("If {one} {}, {two} {}.", graph.edge_name(attack), graph.edge_name(reply));
    Some(Step::new(text, after.after(&Move::Edge(reply)).ok()?, json!({"move": attack, "reply": reply})))
}

pub(super) fn of(solution: &Solution, position: &Position, solver: &mut Solver, budget: &Budget) -> Why {
    let mover = side(position.mover);
    let (winner, trees, forests) = (solution.outcome().winner(mover), solution.trees(), solution.forests());
    let (kind, opening, lists) = match (winner, trees, forests) {
        _ if solution.is_over() => return Why::new("end", solution.explain(12)),
        (Side::Short, Some(proof), _) => ("trees", proof.opening, &proof.trees),
        (_, _, Some(proof)) => ("forests", proof.opening, &proof.forests),
        _ => return Why::new("end", solution.explain(12)),
    };
    let attacked = match opening {
        Some(edge) => position.after(&Move::Edge(edge)).ok(),
        None => Some(Position {
            mover: if winner == mover { position.mover.other() } else { position.mover },
            ..position.clone()
        }),
    };
    let attacks = [0, 1]
        .into_iter()
        .flat_map(|list| lists[list].iter().take(ATTACKS / 2).map(move |&edge| (edge, &lists[1 - list])));
    let attacks = attacks.filter(|_| position.graph.edge_count() <= LARGEST);
    let steps = attacks.filter_map(|(attack, other)| step(attacked.as_ref()?, attack, other, solver, budget));
    let (why, shown) =
        (Why::new(kind, solution.explain_proof(winner, 12)).with(kind, lists).with("move", opening), solution.clone());
    why.with_steps("steps", steps).drawing(move |scene| picture::show_solution(scene, &shown, mover, "proof"))
}
