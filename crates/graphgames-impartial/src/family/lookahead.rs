//! The level `lookahead`: a game tree as deep as a fixed amount of work allows, and at most five moves.

use super::Adapter;
use super::opponents::{Pick, Prospect};
use crate::{Deletion, Position};
use graphgames_core::budget::{Budget, Meter};
use graphgames_core::random::Random;
use graphgames_core::text::counted;
use graphgames_model::Certainty;

const DEEPEST: usize = 5;
/// The most that all the positions visited may hold together, each in edges and vertices or else in moves.
const WORK: usize = 1_500_000;

struct Tree<'a> {
    game: &'a Adapter,
    meter: Meter,
    work: usize,
}

impl Tree<'_> {
    /// Whether the mover after `made` wins within `depth` moves, or loses within them, or neither is known.
    fn wins_after(&mut self, position: &Position, made: &Deletion, depth: usize) -> Option<bool> {
        let (next, graph) = ((self.work > 0).then(|| position.after(made))?, position.graph());
        let moves = self.game.rule.legal_moves(&next, &self.meter).inspect_err(|_| self.work = 0).ok()?;
        self.work = self.work.saturating_sub(moves.len().max(graph.edge_count() + graph.vertex_count()));
        let mut verdict = Some(moves.is_empty() && self.game.is_misere);
        for made in &moves {
            if depth == 0 || self.work == 0 {
                return None;
            }
            match self.wins_after(&next, made, depth - 1) {
                Some(false) => return Some(true),
                Some(true) => {}
                None => verdict = None,
            }
        }
        verdict
    }
}

pub(super) fn choose(turn: &Prospect, random: &mut Random) -> Pick {
    let pick = |made: &Deletion, reason: &str, certainty| Pick { made: made.clone(), reason: reason.into(), certainty };
    let mut moves: Vec<_> = turn.moves.iter().collect();
    random.shuffle(&mut moves);
    let (mut chosen, mut tree) = (moves[0], Tree { game: turn.game, meter: Budget::default().start(), work: WORK });
    for depth in 0..DEEPEST {
        let mut undecided = Vec::new();
        for made in moves {
            match tree.wins_after(turn.position, made, depth) {
                Some(false) => {
                    return pick(made, &format!("it wins within {}", counted(depth + 1, "move")), Certainty::Proved);
                }
                Some(true) => {}
                None => undecided.push(made),
            }
        }
        let Some(&first) = undecided.first() else {
            return pick(chosen, "every move loses, and this one lasts longest", Certainty::Proved);
        };
        (chosen, moves) = (first, undecided);
    }
    pick(chosen, "it does not lose as far ahead as was searched", Certainty::Heuristic)
}
