//! The solver against the literal game tree, with each stage of the basis search forced in turn.

use graphgames_check::oracle::ShannonTree;
use proptest::prelude::*;

use super::solve::solve_with;
use super::*;
use graphgames_core::EdgeId;
use graphgames_testing::{cases, multigraph, numbered};

/// No searches at all, the shortest ones, and the plain pebble game.
const REACHES: [usize; 3] = [0, 2, usize::MAX];

fn position(order: usize, edges: &[[usize; 2]], secured: u64, deleted: u64) -> Position {
    let graph = numbered(order, edges);
    let members = |set: u64| graph.edges().take(64).filter(|edge| set >> edge.index() & 1 == 1).collect::<Vec<_>>();
    let start = Position::new(&graph, graph.find("0").unwrap(), graph.find("1").unwrap()).unwrap();
    start.with_edges(&members(secured), &members(deleted)).unwrap()
}

fn certified(position: &Position, reach: usize) -> Solution {
    let solution = solve_with(position, reach);
    let mut certificate = Vec::new();
    solution.write_certificate(&mut certificate).unwrap();
    if let Err(rejection) = graphgames_check::verify(&certificate) {
        panic!("{rejection}, at reach {reach}: {}", String::from_utf8_lossy(&certificate));
    }
    solution
}

fn assert_matches_tree(tree: &mut ShannonTree, position: &Position, secured: u64, deleted: u64) {
    for reach in REACHES {
        let solution = certified(position, reach);
        assert_eq!(solution.is_over(), position.winner().is_some());
        for side in [Side::Short, Side::Cut] {
            let short_to_move = side == Side::Short;
            let moves: Vec<_> = solution.winning_moves(side).iter().map(|edge| edge.index()).collect();
            let ours = (solution.outcome().winner(side) == Side::Short, moves);
            let literal =
                (tree.short_wins(secured, deleted, short_to_move), tree.winning_moves(secured, deleted, short_to_move));
            assert_eq!(ours, literal, "{side} to move at reach {reach} in {position:?}");
        }
    }
}

/// Calls `visit` on every multiset of up to `most` of `pairs`.
fn multisets(pairs: &[[usize; 2]], most: usize, chosen: &mut Vec<[usize; 2]>, visit: &mut impl FnMut(&[[usize; 2]])) {
    visit(chosen);
    for first in (0..pairs.len()).filter(|_| most > 0) {
        chosen.push(pairs[first]);
        multisets(&pairs[first..], most - 1, chosen, visit);
        chosen.pop();
    }
}

#[test]
fn all_small_multigraphs() {
    let mut count = 0;
    for (order, most, loops) in [(3, 7, true), (4, 8, false), (5, 7, false)] {
        let pairs: Vec<_> = (0..order).flat_map(|b| (0..b + usize::from(loops)).map(move |a| [a, b])).collect();
        multisets(&pairs, most, &mut Vec::new(), &mut |edges| {
            assert_matches_tree(&mut ShannonTree::new(order, edges, [0, 1]), &position(order, edges, 0, 0), 0, 0);
            count += 1;
        });
    }
    assert_eq!(count, 1716 + 3003 + 19448);
}

#[test]
fn every_position_of_the_wheel() {
    let edges = [[0, 2], [0, 4], [0, 3], [2, 4], [3, 4], [2, 1], [4, 1], [3, 1]];
    let mut tree = ShannonTree::new(5, &edges, [0, 1]);
    for (secured, deleted) in (0..256).flat_map(|a| (0..256).map(move |b| (a, b))).filter(|(a, b)| a & b == 0) {
        assert_matches_tree(&mut tree, &position(5, &edges, secured, deleted), secured, deleted);
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn random_positions((order, edges) in multigraph(2..9, 15), marks in prop::collection::vec(0..7, 15)) {
        // Ten free edges at most keep the tree small.
        let mark = |edge: usize| if edge < 10 { marks[edge] } else { marks[edge] % 2 };
        let [secured, deleted] = [0, 1].map(|m| (0..edges.len()).map(|edge| u64::from(mark(edge) == m) << edge).sum());
        let mut tree = ShannonTree::new(order, &edges, [0, 1]);
        assert_matches_tree(&mut tree, &position(order, &edges, secured, deleted), secured, deleted);
    }
}

/// Too large for a game tree, so each move is judged by the certified outcome after it.
#[test]
fn larger_graphs_near_the_threshold() {
    let mut random = graphgames_core::random::Random::new(1);
    let mut firsts = 0;
    for round in 0..300 {
        let order = 10 + random.below(if round % 30 == 0 { 600 } else { 50 });
        // Short edges make small tight sets, and long ones large.
        let span = [3, 8, order][round % 3];
        let mut edges = Vec::new();
        for place in 0..2 * order - 2 - random.below(4) {
            edges.push([place % order, (place + 1 + random.below(span)) % order]);
        }
        let far = random.below(order - 1) + 1;
        let swap = |v| {
            if v == 1 {
                far
            } else if v == far {
                1
            } else {
                v
            }
        };
        let edges: Vec<_> = edges.iter().map(|ends| ends.map(swap)).collect();
        let start = position(order, &edges, 0, 0);
        let solutions = REACHES.map(|reach| certified(&start, reach));
        firsts += usize::from(solutions[0].outcome() == Outcome::First);
        for side in [Side::Short, Side::Cut] {
            let wins = |&edge: &EdgeId| {
                let mut next = start.clone();
                next.play(side, edge).unwrap();
                certified(&next, 2).outcome().winner(side.opponent()) == side
            };
            let expected: Vec<_> = start.legal_moves().into_iter().filter(wins).collect();
            solutions.iter().for_each(|solution| assert_eq!(solution.winning_moves(side), expected, "round {round}"));
        }
    }
    assert!(firsts > 40, "only {firsts} boards depend on the first move");
}

/// Both terminals are hubs, and the order of the edges gives no hint of the board.
#[test]
fn shuffled_bridgit_at_every_reach() {
    let board = graphgames_boards::build("bridgit:70").unwrap();
    let mut edges: Vec<_> = board.edges().map(|edge| board.ends(edge).map(|end| board.id(end))).collect();
    graphgames_core::random::Random::new(1).shuffle(&mut edges);
    let graph = graphgames_core::Graph::from_edges(edges.into_iter().map(|[a, b]| (a, b))).unwrap();
    let [s, t] = graph.default_terminals().unwrap();
    for reach in REACHES {
        let solution = certified(&Position::new(&graph, s, t).unwrap(), reach);
        assert_eq!(solution.outcome(), Outcome::First);
        assert_eq!(solution.winning_moves(Side::Cut), graph.edges().collect::<Vec<_>>());
    }
}

/// The start of the game on a board with terminals.
pub(crate) fn on_board(board: &str) -> Position {
    let graph = graphgames_boards::build(board).unwrap();
    let [s, t] = graph.default_terminals().unwrap();
    Position::new(&graph, s, t).unwrap()
}
