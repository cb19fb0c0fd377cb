//! How well the levels play.

use std::collections::HashSet;
use std::time::Duration;

use graphgames::Move;
use graphgames::boards;
use graphgames::budget::Budget;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Certainty, Player};
use graphgames::shannon::{self, Outcome, Position, Side};
use graphgames_check::oracle::ShannonTree;

fn game(ruleset: &str, board: &str, first: Player, seed: u64) -> Record {
    let mut setup = Setup::new(rulesets::find(ruleset).unwrap(), &boards::build(board).unwrap());
    (setup.position.mover, setup.seed) = (first, seed);
    Record::new(setup).unwrap()
}

fn choose(record: &mut Record, level: &str) -> Option<rulesets::Choice> {
    record.choose(record.ruleset().level(level).unwrap(), &Budget::default())
}

/// The sides' levels play to the end.
fn play_out(record: &mut Record, levels: [&str; 2]) {
    while let Some(choice) = choose(record, levels[record.mover().index()]) {
        record.play(choice.chosen).unwrap();
    }
}

fn masks(record: &Record) -> (u64, u64, bool) {
    let position = record.position().start;
    let [secured, deleted] = [position.secured, position.deleted]
        .map(|moves| moves.iter().map(|made| if let Move::Edge(edge) = made { 1 << edge.index() } else { 0 }).sum());
    (secured, deleted, record.mover() == Player::One)
}

fn tree(record: &Record) -> ShannonTree {
    let graph = record.graph();
    let edges: Vec<_> = graph.edges().map(|edge| graph.ends(edge).map(|end| end.index())).collect();
    ShannonTree::new(graph.vertex_count(), &edges, graph.default_terminals().unwrap().map(|end| end.index()))
}

fn visit_all(record: &mut Record, tree: &mut ShannonTree, seen: &mut HashSet<(u64, u64, bool)>) {
    let (secured, deleted, is_short) = masks(record);
    if !seen.insert((secured, deleted, is_short)) {
        return;
    }
    let winning = tree.winning_moves(secured, deleted, is_short);
    if !winning.is_empty() {
        let Move::Edge(edge) = choose(record, "perfect").unwrap().chosen else { panic!() };
        assert!(winning.contains(&edge.index()), "{edge} after {record:?}");
    }
    for made in record.legal_moves() {
        record.play(made).unwrap();
        visit_all(record, tree, seen);
        record.undo();
    }
}

#[test]
fn perfect_keeps_every_won_position_of_the_small_boards() {
    for board in ["k4", "lesson", "w5", "resilient", "bridgit:2", "puzzle:6,1"] {
        let mut seen = HashSet::new();
        for first in Player::BOTH {
            let mut record = game("shannon", board, first, 0);
            let mut tree = tree(&record);
            visit_all(&mut record, &mut tree, &mut seen);
        }
        assert!(seen.len() > 100, "{board}");
    }
}

/// Undo drops the plan, so each line is replayed from the start to test the repairs themselves.
#[test]
fn perfect_beats_every_line_of_play() {
    for (board, first, winner) in [
        ("resilient", Player::Two, Player::One),
        ("petersen", Player::One, Player::Two),
        ("bridgit:3", Player::One, Player::One),
        ("bridgit:3", Player::Two, Player::Two),
    ] {
        let mut lines = vec![Vec::new()];
        while let Some(line) = lines.pop() {
            let (mut record, mut replies) = (game("shannon", board, first, 0), line.iter());
            while record.winner().is_none() {
                let next = if record.mover() == winner {
                    choose(&mut record, "perfect").map(|c| c.chosen)
                } else {
                    replies.next().cloned()
                };
                let Some(made) = next else { break };
                record.play(made).unwrap();
            }
            assert_ne!(record.winner(), Some(winner.other()), "{record:?}");
            lines.extend(record.legal_moves().into_iter().map(|made| [&line[..], &[made]].concat()));
        }
    }
}

#[test]
fn perfect_beats_every_level_on_large_boards() {
    let all = ["random", "greedy", "tactical", "minimax", "analog", "perfect"];
    for (board, levels) in
        [("bridgit:7", &all[..]), ("puzzle:30,1", &all), ("bridgit:46", &all[..1]), ("bridgit:20", &all[..3])]
    {
        for (&level, first) in levels.iter().flat_map(|level| Player::BOTH.map(|first| (level, first))) {
            let mut record = game("shannon", board, first, 1);
            play_out(&mut record, Player::BOTH.map(|player| if player == first { "perfect" } else { level }));
            assert_eq!(record.winner(), Some(first), "{board} against {level}");
        }
    }
}

#[test]
fn perfect_finishes_promptly() {
    for (first, seed) in Player::BOTH.into_iter().flat_map(|first| (0..4).map(move |seed| (first, seed))) {
        let mut record = game("shannon", "bridgit:20", first, seed);
        play_out(&mut record, Player::BOTH.map(|player| if player == first { "perfect" } else { "random" }));
        // Unopposed, either side needs 20 moves, on a board of 761 edges.
        assert!(record.line().len() <= 2 * 30, "{first:?} took {} moves", record.line().len());
    }
}

#[test]
fn perfect_gives_its_reasons() {
    let mut record = game("shannon", "lesson", Player::Two, 0);
    record.play(record.parse_move("6").unwrap()).unwrap();
    let reason = choose(&mut record, "perfect").unwrap().reason;
    assert!(reason.starts_with("e6 split the") && reason.ends_with("rejoins it"), "{reason}");

    let mut lost = game("shannon", "puzzle:12,1", Player::One, 0);
    let winning = lost.analyse(&Budget::default()).unwrap().winning_moves();
    lost.play(lost.legal_moves().into_iter().find(|made| !winning.contains(made)).unwrap()).unwrap();
    let reply = choose(&mut lost, "perfect").unwrap().chosen;
    lost.play(reply).unwrap();
    let swindle = choose(&mut lost, "perfect").unwrap();
    let moves = lost.legal_moves();
    let mut replies = |made| {
        lost.play(made).unwrap();
        let count = lost.analyse(&Budget::default()).unwrap().winning_moves().len();
        lost.undo();
        count
    };
    assert_eq!(Some(replies(swindle.chosen)), moves.into_iter().map(replies).min());
}

#[test]
fn levels_say_when_they_cut_corners() {
    let narrowed = choose(&mut game("shannon", "bridgit:30", Player::One, 0), "minimax").unwrap();
    assert!(narrowed.reason.contains("narrowed"), "{}", narrowed.reason);
    let mut cram = game("arc-kayles", "grid:9x9", Player::One, 0);
    let guess = cram.choose(cram.ruleset().strongest(), &Budget::default().with_time(Duration::ZERO)).unwrap();
    assert!(guess.certainty == Certainty::Heuristic && guess.reason.contains("heuristic"));
}

#[test]
fn perfect_wins_won_kayles_games() {
    for (ruleset, board) in [("arc-kayles", "grid:4x5"), ("node-kayles", "grid:3x5")] {
        for level in ["easy", "medium", "hard"] {
            let mut record = game(ruleset, board, Player::One, 3);
            play_out(&mut record, ["perfect", level]);
            assert_eq!(record.winner(), Some(Player::One));
        }
    }
}

#[test]
fn puzzles_are_planar_and_most_first_moves_lose() {
    let sizes = [6, 7, 8, 9, 12, 20, 50].into_iter().flat_map(|n| (0..6).map(move |seed| (n, seed)));
    for (n, seed) in sizes.chain([(200, 0)]) {
        let graph = boards::build(&format!("puzzle:{n},{seed}")).unwrap();
        let [s, t] = graph.default_terminals().unwrap();
        let solution = shannon::solve(&Position::new(&graph, s, t).unwrap());
        assert_eq!((graph.vertex_count(), solution.outcome()), (n, Outcome::First));
        assert!(
            [Side::Short, Side::Cut].iter().all(|&side| 2 * solution.winning_moves(side).len() < graph.edge_count())
        );
        let lines: Vec<_> = graph.edges().map(|edge| graph.ends(edge).map(|end| graph.point(end).unwrap())).collect();
        let turn = |[a, b]: [[f64; 2]; 2], p: [f64; 2]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
        let parts = |e, [c, d]: [[f64; 2]; 2]| turn(e, c) * turn(e, d) < 0.0;
        assert!(lines.iter().all(|&e| lines.iter().all(|&f| !(parts(e, f) && parts(f, e)))));
    }
}
