//! Published Grundy values. `data/published.tsv` credits each one.

use graphgames::budget::Budget;
use graphgames::rulesets::{self, Options, Solver, Start};

/// Whether the row solves in about a second or less in a release build.
fn is_quick(game: &str, misere: bool, board: &str) -> bool {
    let (family, size) = board.split_once(':').unwrap();
    let size: Vec<usize> = size.split([',', 'x']).map(|number| number.parse().unwrap()).collect();
    match (game, family, &size[..]) {
        (_, "path" | "petersen", _) => true,
        ("arc-kayles", "grid", &[rows, columns]) if misere => rows * columns <= 42,
        (_, "grid", &[rows, columns]) if rows % 2 == 0 && columns % 2 == 0 => true,
        ("arc-kayles", "grid", &[rows, columns]) => rows == 2 || rows * columns <= 39 || (rows, columns) == (3, 15),
        (_, "grid", &[rows, columns]) => rows * columns <= 60,
        (_, "queens", &[n]) => n <= 11,
        _ => panic!("no rule for {board}"),
    }
}

/// Checks the quick rows of one game, and returns how many there were.
fn check(game: &str, play: &str) -> usize {
    let (normal, misere) = (rulesets::find(game).unwrap(), play == "misere");
    let (mut solver, mut checked) = (Solver::new(if misere { normal.misere().unwrap() } else { normal }), 0);
    for row in include_str!("data/published.tsv").lines().filter(|row| row.starts_with(&format!("{game}\t{play}\t"))) {
        let [_, _, board, value, _source] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        if is_quick(game, misere, board) {
            let graph = graphgames::boards::build(board).unwrap();
            let answer = solver.solve(&graph, &Start::default(), &Options::default(), &Budget::default()).unwrap();
            assert_eq!(answer.grundy(), Some(value.parse().unwrap()), "{row}");
            assert_eq!(answer.outcome() == "second", value == "0");
            checked += 1;
        }
    }
    checked
}

#[test]
fn arc_kayles() {
    assert!(check("arc-kayles", "normal") >= 95);
}

#[test]
fn misere_arc_kayles() {
    assert!(check("arc-kayles", "misere") >= 17);
}

#[test]
fn node_kayles() {
    assert!(check("node-kayles", "normal") >= 195);
}

#[test]
fn an_octal_game_on_paths_is_its_heap_game() {
    let rows: Vec<_> = include_str!("data/published.tsv").lines().filter(|row| row.starts_with("octal:")).collect();
    assert!(rows.len() >= 32);
    for row in rows {
        let [game, _, board, value, _source] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (mut solver, board) = (Solver::new(rulesets::find(game).unwrap()), graphgames::boards::build(board));
        let answer =
            solver.solve(&board.unwrap(), &Default::default(), &Options::default(), &Budget::default()).unwrap();
        assert_eq!(answer.grundy(), value.parse().ok(), "{row}");
    }
}
