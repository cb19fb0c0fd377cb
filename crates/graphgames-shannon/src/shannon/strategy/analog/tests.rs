use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::shannon::tests::on_board;
use graphgames_boards as boards;
use graphgames_core::budget::Cancel;
use graphgames_core::{EdgeId, Graph, VertexId};
use graphgames_testing::{cases, multigraph, numbered};

fn between(graph: &Graph, s: u32, t: u32) -> Position {
    Position::new(graph, VertexId(s), VertexId(t)).unwrap()
}

fn found(position: &Position) -> Vec<f64> {
    currents(position, &Budget::default()).unwrap()
}

fn pick(position: &Position, budget: &Budget) -> Pick {
    choose(position, Side::Short, &mut Random::new(0), budget)
}

/// Two games that beat the machine (T. Fisher, as given in T. White's birdcage project).
#[test]
fn published_games() {
    let games: [(_, &[u32]); 2] = [
        ("bridgit:3", &[3, 6, 5, 1, 11, 8, 7, 12, 4, 10, 9, 13]),
        ("bridgit:4", &[1, 5, 6, 10, 11, 4, 3, 21, 7, 15, 16, 25, 12, 22, 24, 14, 13, 23, 8, 19, 9, 20]),
    ];
    for (board, moves) in games {
        let mut position = on_board(board);
        for (ply, edge) in moves.iter().map(|number| EdgeId(number - 1)).enumerate() {
            let currents = found(&position);
            if ply % 2 == 0 {
                let most = currents[pick(&position, &Budget::default()).edge.index()];
                assert!((currents[edge.index()] - most).abs() < 1e-9, "{board}, {edge}");
            }
            if (board, ply) == ("bridgit:3", 2) {
                assert!((currents[4] - 71.0 / 129.0).abs() < 1e-12);
            }
            position.play([Side::Cut, Side::Short][ply % 2], edge).unwrap();
        }
        assert_eq!(position.winner(), Some(Side::Short));
    }
}

#[test]
fn floating_parts_loops_and_parallel_edges() {
    let graph = numbered(7, &[[3, 4], [4, 5], [5, 3], [0, 2], [0, 2], [2, 1], [2, 2]]);
    let thirds: Vec<_> = found(&between(&graph, 0, 1)).iter().map(|current| (current * 3e6).round() / 1e6).collect();
    assert_eq!(thirds, [0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 0.0]);
}

/// On each board thousands of edges carry the same current.
#[test]
fn ties_go_to_the_lowest_edge_on_large_boards() {
    let path = boards::build("path:100001").unwrap();
    for (position, exact, tied) in
        [(on_board("bridgit:60"), 1.0 / 60.0, 3600), (between(&path, 0, 100_000), 1e-5, 100_000)]
    {
        let currents = found(&position);
        let is_tied = |edge: &EdgeId| (currents[edge.index()] / exact - 1.0).abs() < TIE / 10.0;
        let edges: Vec<_> = position.edges(EdgeState::Free).filter(is_tied).collect();
        assert_eq!((edges.len(), edges[0]), (tied, pick(&position, &Budget::default()).edge));
    }
}

/// Its factor outgrows the limit. Two opposite corners are joined through layers of `C(n, k) * (n - k)` edges.
#[test]
fn a_hypercube_is_layers_in_series() {
    let (cube, n) = (boards::build("hypercube:12").unwrap(), 12);
    let layer = |edge| cube.ends(edge).map(|end| end.0.count_ones() as usize).into_iter().min().unwrap();
    let mut widths = vec![0.0; n];
    cube.edges().for_each(|edge| widths[layer(edge)] += 1.0);
    let total = widths.iter().map(|width| 1.0 / width).sum::<f64>().recip();
    let currents = found(&between(&cube, 0, (1 << n) - 1));
    assert!(cube.edges().all(|edge| (currents[edge.index()] - total / widths[layer(edge)]).abs() < 1e-12));
}

#[test]
fn a_spent_budget_gives_a_move_that_says_so() {
    let cancel = Cancel::default();
    cancel.cancel();
    let budgets = [
        (Budget::default().with_time(Duration::ZERO), Stop::Timeout),
        (Budget::default().with_cancel(cancel), Stop::Cancelled),
    ];
    let position = between(&numbered(3, &[[0, 2], [2, 1], [0, 1]]), 0, 1);
    for (budget, stop) in budgets {
        assert_eq!(currents(&position, &budget), Err(stop));
        let Pick { edge, reason } = pick(&position, &budget);
        assert_eq!(edge, EdgeId(2));
        assert!(reason.starts_with(&stop.to_string()) && reason.ends_with("heuristic: e3 wins at once"), "{reason}");
    }
}

/// Sets each vertex but the terminals 0 and 1 to the mean of its neighbours, until nothing changes.
fn relaxed(order: usize, edges: &[[usize; 2]]) -> Vec<f64> {
    let (mut volts, mut before) = (vec![0.0; order], Vec::new());
    volts[0] = 1.0;
    while volts != before {
        before.clone_from(&volts);
        for vertex in 2..order {
            let around = edges.iter().filter(|&&[a, b]| (a == vertex) != (b == vertex));
            let around: Vec<_> = around.map(|&[a, b]| volts[a + b - vertex]).collect();
            volts[vertex] = around.iter().sum::<f64>() / around.len().max(1) as f64;
        }
    }
    edges.iter().map(|&[a, b]| (volts[a] - volts[b]).abs()).collect()
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn currents_equal_those_of_relaxation((order, edges) in multigraph(2..12, 40)) {
        let position = between(&numbered(order, &edges), 0, 1);
        if position.winner().is_none() {
            for (found, expected) in found(&position).into_iter().zip(relaxed(order, &edges)) {
                prop_assert!((found - expected).abs() < 1e-10, "{found} for {expected}");
            }
        }
    }
}
