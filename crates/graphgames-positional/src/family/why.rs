//! The shortest argument for a Maker–Breaker position: a double threat, a pairing, or else the carrier.

use serde_json::json;

use super::answer::Solved;
use super::search::Searcher;
use super::{Positional, swap};
use crate::bits::Cell;
use crate::board::MAKER;
use crate::tactics::Tactic;
use graphgames_core::budget::Budget;
use graphgames_core::text::{counted, listed, printable};
use graphgames_core::{Move, VertexId};
use graphgames_model::{Options, Position, Question, Solver, Step, Why};
use graphgames_scene::Role;

/// The most vertices that are listed, and the most attacks on a carrier that get a step.
const SHOWN: usize = 24;

impl Solved {
    pub(super) fn argue(&self, position: &Position, solver: &mut Solver, budget: &Budget) -> Why {
        let (graph, claims, found) = (&position.graph, &self.setting.claims, self.starting(position.mover));
        let Some(winner) = self.winner(position.mover) else {
            return Why::searched("this is so", self.solution.positions);
        };
        let (side, other, role) =
            (self.ruleset.side(winner), self.ruleset.side(winner.other()), self.game.role(winner));
        if self.game == Positional::Swap && (swap::stone(claims).is_some() || claims.iter().all(Vec::is_empty)) {
            return Why::searched(&format!("{side} wins, with the swap still to come"), self.solution.positions);
        }
        let vertex = |cell: Cell| self.setting.cells.vertex(cell);
        let (name, shown) = (|cell: Cell| graph.name(vertex(cell)), |cell: Cell| printable(graph.name(vertex(cell))));
        let engine = solver.search::<Searcher>().engine(&self.setting.rules);
        if engine.winner(claims).is_some() {
            return Why::new("end", [format!("{side} has won.")]);
        }
        let mut after = |key: Option<Cell>| {
            let mut claims = claims.clone();
            claims[role].extend(key);
            Some((key, engine.tactic(&claims, role, &found.carrier)?))
        };
        let own = found.winning_moves.first().copied().filter(|_| winner == position.mover);
        let keys = own
            .into_iter()
            .chain(self.setting.cells.free(claims).filter(|cell| own.is_some() && found.carrier.contains(cell)));
        let length = |(_, tactic): &(_, Tactic)| {
            if let Tactic::Pairing(pairs) = tactic {
                2 + pairs.len()
            } else {
                usize::from(!matches!(tactic, Tactic::Won))
            }
        };
        let meter = budget.start();
        let best =
            keys.take(SHOWN).take_while(|_| meter.check().is_ok()).map(Some).chain(own.is_none().then_some(None));
        let (key, tactic) =
            best.filter_map(&mut after).min_by_key(length).map_or((own, None), |(key, tactic)| (key, Some(tactic)));

        let lead = key.map(|key| format!("{side} takes {}. ", shown(key))).unwrap_or_default();
        let goal = match (self.game, role == MAKER) {
            (Positional::Paths | Positional::Swap, true) => "joins the terminals",
            (Positional::Paths | Positional::Swap, false) => "blocks every path",
            (Positional::Domination, true) => "shuts in a vertex, with all its neighbours",
            (Positional::Domination, false) => "dominates every vertex",
            (Positional::Sets, true) => "completes a winning set",
            (Positional::Sets, false) => "meets every winning set",
        };
        let why = match tactic {
            Some(Tactic::Won) => Why::new("move", [format!("{lead}That {goal}.")]),
            Some(Tactic::DoubleThreat(cells @ [a, b])) => {
                let text = format!(
                    "{lead}With either {} or {}, {side} {goal}. {other} can take only one.",
                    shown(a),
                    shown(b)
                );
                let pair = [cells.map(vertex)];
                Why::new("double-threat", [text])
                    .with("threats", cells.map(name))
                    .drawing(move |scene| scene.pair_off(&pair))
            }
            Some(Tactic::Pairing(pairs)) => {
                let list = listed(pairs.iter().map(|&[a, b]| format!("{} with {}", shown(a), shown(b))), SHOWN);
                let lines = [
                    format!("{lead}Pair {list}."),
                    format!(
                        "Whenever {other} takes one of a pair, {side} takes the other. So {side} gets one of each pair, and any such choice {goal}."
                    ),
                ];
                let (kind, drawn) = (
                    if key.is_some() { "move-then-pairing" } else { "pairing" },
                    Vec::from_iter(pairs.iter().map(|pair| pair.map(vertex))),
                );
                Why::new(kind, lines)
                    .with("pairs", Vec::from_iter(pairs.iter().map(|pair| pair.map(name))))
                    .drawing(move |scene| scene.pair_off(&drawn))
            }
            None => {
                let carrier = Vec::from_iter(found.carrier.iter().copied().filter(|&cell| Some(cell) != key));
                let size = if self.solution.positions > 0 {
                    format!("A search of {}", counted(self.solution.positions as usize, "new position"))
                } else {
                    "The search".into()
                };
                let lines = [
                    format!(
                        "{lead}{side} needs no free vertex but these, the carrier: {}.",
                        listed(carrier.iter().map(|&cell| shown(cell)), SHOWN)
                    ),
                    format!(
                        "A move of {other}'s outside it changes nothing. {size} shows that each move inside has a reply."
                    ),
                ];
                let attacked = key.map_or(Ok(position.clone()), |key| position.after(&Move::Vertex(vertex(key))));
                let steps = carrier
                    .iter()
                    .take(SHOWN)
                    .filter_map(|&cell| step(attacked.as_ref().ok()?, vertex(cell), solver, &meter.remainder()));
                let (why, drawn) = (
                    Why::new("carrier", lines).with_steps("steps", steps),
                    Vec::from_iter(carrier.iter().map(|&cell| vertex(cell))),
                );
                why.with("carrier", Vec::from_iter(carrier.into_iter().map(name)))
                    .with("positions", self.solution.positions)
                    .drawing(move |scene| {
                        drawn.iter().for_each(|&vertex| scene.vertex_mut(vertex).group = Some(2));
                        scene.key_group(2, format!("all that {side} needs"));
                    })
            }
        };
        let made = key.map(|key| Move::Vertex(vertex(key)));
        why.with("winner", side.to_lowercase()).with("move", key.map(name)).drawing(move |scene| {
            made.iter().for_each(|made| scene.suggest(made));
            scene.key(Role::Suggested, format!("{side}'s first move"));
        })
    }
}

/// The loser takes a vertex, and the winner replies.
fn step(position: &Position, attack: VertexId, solver: &mut Solver, budget: &Budget) -> Option<Step> {
    let (graph, after) = (&position.graph, position.after(&Move::Vertex(attack)).ok()?);
    let options = Options { turn_only: true, ..Options::default() };
    let reply = solver
        .answer(Question { position: after.clone(), options }, budget)
        .ok()?
        .winning_moves()
        .into_iter()
        .next()?;
    let [loser, winner] = [position.mover, after.mover].map(|player| position.ruleset.side(player));
    let text = format!("If {loser} takes {}, {winner} takes {}.", printable(graph.name(attack)), reply.name(graph));
    let fields = json!({"move": graph.name(attack), "reply": graph.name(reply.vertices(graph)[0])});
    Some(Step::new(text, after.after(&reply).ok()?, fields))
}
