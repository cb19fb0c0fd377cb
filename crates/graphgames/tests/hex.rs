//! Hex: published openings, the swap rule, opponents on large boards, and SGF.

use std::time::Duration;

use graphgames::boards;
use graphgames::budget::Budget;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Certainty, Player};

fn game(name: &str, board: &str) -> Record {
    Record::new(Setup::new(rulesets::find(name).unwrap(), &boards::build(board).unwrap())).unwrap()
}

fn play(record: &mut Record, moves: &str) {
    moves.split(' ').for_each(|text| record.play(record.parse_move(text).unwrap()).unwrap());
}

fn names(record: &Record, moves: &[graphgames::Move]) -> String {
    Vec::from_iter(moves.iter().map(|made| record.name_move(made))).join(" ")
}

/// Computed with Benzene.
#[test]
fn the_winning_openings_are_the_published_ones() {
    for (board, openings) in [
        ("hex:5", "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5"),
        ("hex:6", "f1 b2 c2 d2 e2 f2 a3 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 a5 b5 c5 d5 e5 a6"),
    ] {
        let mut record = game("vertex-shannon", board);
        let moves = record.analyse(&Budget::default()).unwrap().winning_moves();
        assert_eq!(names(&record, &moves), openings);
    }
}

#[test]
fn the_swap_rule_agrees_with_its_game_tree() {
    fn walk(record: &mut Record, depth: usize) -> Player {
        let mover = record.mover();
        let answer = record.analyse(&Budget::default()).unwrap();
        let (winner, moves) = (answer.winner().unwrap(), answer.winning_moves());
        if depth > 0 && record.winner().is_none() {
            let mut winning = record.legal_moves();
            winning.retain(|made| {
                record.play(made.clone()).unwrap();
                (walk(record, depth - 1) == mover, record.undo()).0
            });
            assert_eq!((&moves, winner == mover), (&winning, !winning.is_empty()), "{record:?}");
        }
        winner
    }
    let winners = ["hex:1", "hex:2", "hex:3", "hex:4"].map(|board| walk(&mut game("hex-swap", board), 3));
    assert_eq!(winners, [Player::One, Player::Two, Player::Two, Player::Two]);
}

#[test]
fn a_move_on_a_board_too_large_to_solve_is_not_called_proved() {
    let (mut record, budget) =
        (game("vertex-shannon", "hex:13"), Budget::default().with_time(Duration::from_millis(50)));
    let choice = record.choose(record.ruleset().strongest(), &budget).unwrap();
    assert_eq!(choice.certainty, Certainty::Heuristic);
    assert_eq!(record.analyse(&budget).unwrap().outcome(), "unknown");
}

#[test]
fn the_medium_opponent_beats_the_easy_one_going_second() {
    for seed in 0..5 {
        let mut record = Record::new(Setup { seed, ..game("vertex-shannon", "hex:9").setup().clone() }).unwrap();
        while let Some(choice) = record.choose(&record.ruleset().levels[record.mover().index()], &Budget::default()) {
            record.play(choice.chosen).unwrap();
        }
        assert_eq!(record.winner(), Some(Player::Two));
    }
}

#[test]
fn sgf_is_read_as_its_writers_mean_it() {
    for (text, game, board, short, cut) in [
        ("(;FF[4]GM[11]SZ[5];B[c3]C[a \\] (;W[a1\\])];W[D2]\r\n;B[resign])", "vertex-shannon", "hex:5", "c3", "d2"),
        ("\u{feff} (;GM[11];B[a3];W[swap-pieces];B[k11])", "hex-swap", "hex:11", "k11", "c1"),
        ("(;GM[11]SZ[4];B[a3];W[swap-sides];W[b2])", "vertex-shannon", "hex:4", "a3", "b2"),
        ("(;FF[4]EV[hex.ch.1]PB[x]SZ[13];W[ac];B[swap];W[mb];B[resign])", "hex-swap", "hex:13", "m2", "c1"),
        (
            "(;GM[11]SZ[4:2];AB[a1][d2]AW[b1];AE[a1]PL[W](;W[c1])(;W[c2];B[c1]))",
            "vertex-shannon",
            "hex:2x4",
            "d2",
            "b1 c1",
        ),
    ] {
        let record = Record::open(text.as_bytes()).unwrap();
        let (start, written) = (record.position().start, record.to_sgf().unwrap());
        let found = [
            record.ruleset().name,
            &record.setup().name,
            &names(&record, &start.secured),
            &names(&record, &start.deleted),
        ];
        assert_eq!(found, [game, board, short, cut]);
        let again = Record::open(written.as_bytes()).unwrap();
        assert_eq!(
            (again.position().start, again.mover(), again.nodes().len()),
            (start, record.mover(), record.nodes().len())
        );
    }
}

#[test]
fn bad_sgf_is_refused_with_its_line() {
    for (text, cause) in [
        ("(;GM[1]SZ[19];B[dd])", "line 1: this is not a game of Hex"),
        ("(;GM[11]SZ[3]\n;B[d1])", "line 2: the board has no cell \"d1\""),
        ("(;GM[11]SZ[3];B[a1]\n;B[a2])", "line 2: the sides must take turns"),
        ("(;GM[11]SZ[3]RU[swap-pieces];B[a1];W[a1])", "a1 is already taken"),
        ("(;GM[11]SZ[3];B[a1];W[a2];B[a3];W[swap-pieces])", "already taken"),
        ("(;GM[11]SZ[3];B[a1];AW[a2])", "only before the first move"),
        ("(;GM[11]SZ[3];B[a1]", "cut off"),
        ("(;GM[11])\n(;GM[11])", "line 2: a second game"),
        ("(;GM[11]SZ[99999999])", "too large"),
        ("(;GM[11]SZ[30])", "the limit is 512"),
    ] {
        let why = Record::open(text.as_bytes()).unwrap_err().to_string();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn sgf_replaces_only_an_earlier_state_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut record) = (folder.path().join("game.sgf"), game("hex-swap", "hex:5"));
    for moves in ["b1 b1 c3", "d4 e5", "a1"] {
        play(&mut record, moves);
        record.save(&path).unwrap();
        assert_eq!(Record::open(&std::fs::read(&path).unwrap()).unwrap().line(), record.line());
        record.undo();
    }
    assert!(game("hex-swap", "hex:5").save(&path).unwrap_err().to_string().contains("holds a game of 6 moves"));
    std::fs::write(&path, "(;GM[11]SZ[5]C[notes])").unwrap();
    assert!(record.save(&path).unwrap_err().to_string().contains("comments would be lost"));
    assert!(game("domination", "path:3").save(folder.path().join("other.sgf")).is_err());
}
