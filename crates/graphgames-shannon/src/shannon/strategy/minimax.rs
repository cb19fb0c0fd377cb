//! The level `minimax`: two plies on a score of distances. Short minimises, and ties go to the lowest edge.

use super::paths::{Distances, FAR};
use super::{Pick, pace, simple};
use crate::shannon::{EdgeState, Position, Side};
use graphgames_core::text::grouped;

/// The most edges that all the leaves together may look at. Counting work, not time, keeps the move repeatable.
const WORK: usize = 30_000_000;

/// 1000 times the distance between the terminals, plus the distances from s to all that it reaches.
fn score(position: &Position, distances: &mut Distances) -> u64 {
    let [s, t] = position.terminals();
    distances.search(position, s, |_| true);
    1000 * if distances.to(t) == FAR { 9999 } else { u64::from(distances.to(t)) } + distances.volume()
}

pub fn choose(position: &Position, side: Side) -> Pick {
    if let Some(pick) = simple::win_or_block(position, side) {
        return pick;
    }
    let mut edges: Vec<_> = position.edges(EdgeState::Free).collect();
    let (free, width) = (edges.len(), (WORK / position.graph().edge_count()).isqrt().max(2));
    if free > width {
        edges = pace::by_relevance(position);
        edges.truncate(width);
        edges.sort_unstable();
    }
    let gain = |score: u64| if side == Side::Cut { score as i64 } else { -(score as i64) };
    let (mut board, mut distances) = (position.clone(), Distances::default());
    let mut best = (i64::MIN, edges[0]);
    for &edge in &edges {
        board.set(edge, side.mark());
        // With one free edge left the game has been won or blocked above, so there is always a reply.
        let mut worst = i64::MAX;
        for &reply in edges.iter().filter(|&&reply| reply != edge) {
            board.set(reply, side.opponent().mark());
            worst = worst.min(gain(score(&board, &mut distances)));
            board.set(reply, EdgeState::Free);
            if worst <= best.0 {
                break;
            }
        }
        board.set(edge, EdgeState::Free);
        if worst > best.0 {
            best = (worst, edge);
        }
    }
    let mut reason = format!("{} has the best score two moves ahead, {}", best.1, best.0.abs());
    if free > width {
        reason += &format!("; the search was narrowed to {width} of the {} free edges", grouped(free));
    }
    Pick::new(best.1, reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recorded_scores_and_moves() {
        let rows = include_str!("../../../../graphgames/tests/data/minimax_positions.jsonl").lines();
        assert_eq!(rows.clone().count(), 150);
        for line in rows {
            let row: serde_json::Value = serde_json::from_str(line).unwrap();
            let edges = |key: &str| -> Vec<_> {
                row[key].as_array().unwrap().iter().map(|number| number.to_string().parse().unwrap()).collect()
            };
            let start = crate::shannon::tests::on_board(row["board"].as_str().unwrap());
            let position = start.with_edges(&edges("secured"), &edges("deleted")).unwrap();
            let side = if row["player"] == "short" { Side::Short } else { Side::Cut };
            assert_eq!(row["score"], score(&position, &mut Distances::default()), "{line}");
            assert_eq!(row["minimax_move"], choose(&position, side).edge.number(), "{line}");
        }
    }
}
