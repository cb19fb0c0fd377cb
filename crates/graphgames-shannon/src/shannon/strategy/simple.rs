//! The levels `random`, `greedy` and `tactical`.

use super::Pick;
use super::paths::finishing_move;
use crate::shannon::{EdgeState, Position, Side};
use graphgames_core::EdgeId;
use graphgames_core::random::Random;

pub fn random(position: &Position, random: &mut Random) -> Pick {
    // Guessing takes constant time while a fair share of the edges is free.
    let guesses = std::iter::repeat_with(|| EdgeId(random.below(position.graph().edge_count()) as u32));
    let edge = guesses.take(32).find(|&edge| position.state(edge) == EdgeState::Free).unwrap_or_else(|| {
        let free: Vec<_> = position.edges(EdgeState::Free).collect();
        free[random.below(free.len())]
    });
    Pick::new(edge, format!("{edge} was picked at random"))
}

pub fn greedy(position: &Position, side: Side, source: &mut Random) -> Pick {
    let graph = position.graph();
    let mut held = vec![false; graph.vertex_count()];
    let played = position.edges(side.mark()).flat_map(|edge| graph.ends(edge));
    played.chain(position.terminals()).for_each(|vertex| held[vertex.index()] = true);
    let touches = |&edge: &EdgeId| graph.ends(edge).iter().any(|end| held[end.index()]);
    match &position.edges(EdgeState::Free).filter(touches).collect::<Vec<_>>()[..] {
        [] => random(position, source),
        near => {
            let edge = near[source.below(near.len())];
            Pick::new(edge, format!("{edge} touches a terminal or an edge that {side} has played"))
        }
    }
}

pub fn tactical(position: &Position, side: Side, random: &mut Random) -> Pick {
    win_or_block(position, side).unwrap_or_else(|| greedy(position, side, random))
}

pub(super) fn win(position: &Position, side: Side) -> Option<Pick> {
    finishing_move(position, side).map(|edge| Pick::new(edge, format!("{edge} wins at once")))
}

pub(super) fn win_or_block(position: &Position, side: Side) -> Option<Pick> {
    let block = |edge| Pick::new(edge, format!("{} would have won with {edge}", side.opponent()));
    win(position, side).or_else(|| finishing_move(position, side.opponent()).map(block))
}
