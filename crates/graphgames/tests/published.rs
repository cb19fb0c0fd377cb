//! Published Grundy values. `data/published.tsv` credits each one.

use graphgames::budget::Budget;
use graphgames::kayles::{Options, Outcome, Position, Solver, Variant};
use graphgames::rulesets;

/// Whether the row solves in about a second or less in a release build.
fn is_quick(variant: Variant, misere: bool, board: &str) -> bool {
    let (family, size) = board.split_once(':').unwrap();
    let size: Vec<usize> = size.split([',', 'x']).map(|number| number.parse().unwrap()).collect();
    match (variant, family, &size[..]) {
        (_, "path" | "petersen", _) => true,
        (Variant::Arc, "grid", &[rows, columns]) if misere => rows * columns <= 42,
        (_, "grid", &[rows, columns]) if rows % 2 == 0 && columns % 2 == 0 => true,
        (Variant::Arc, "grid", &[rows, columns]) => rows == 2 || rows * columns <= 39 || (rows, columns) == (3, 15),
        (_, "grid", &[rows, columns]) => rows * columns <= 60,
        (_, "queens", &[n]) => n <= 11,
        _ => panic!("no rule for {board}"),
    }
}

/// Checks the quick rows of one game, and returns how many there were.
fn check(game: &str, play: &str) -> usize {
    let (mut solver, mut options, mut checked) = (Solver::new(), Options::default(), 0);
    let variant = if game == "arc-kayles" { Variant::Arc } else { Variant::Node };
    options.misere = play == "misere";
    for row in include_str!("data/published.tsv").lines().filter(|row| row.starts_with(&format!("{game}\t{play}\t"))) {
        let [_, _, board, value, _source] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        if is_quick(variant, options.misere, board) {
            let position = Position::new(&graphgames::boards::build(board).unwrap(), variant);
            let solution = solver.solve(&position, &options, &Budget::default()).unwrap();
            assert_eq!(solution.grundy, Some(value.parse().unwrap()), "{row}");
            assert_eq!(solution.outcome == Some(Outcome::Second), value == "0");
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
        let (mut solver, board) =
            (rulesets::Solver::new(rulesets::find(game).unwrap()), graphgames::boards::build(board));
        let answer =
            solver.solve(&board.unwrap(), &Default::default(), &Options::default(), &Budget::default()).unwrap();
        assert_eq!(answer.grundy(), value.parse().ok(), "{row}");
    }
}
