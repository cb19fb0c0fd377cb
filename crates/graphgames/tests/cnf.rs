//! The board `cnf:FILE`, against the formula game played out.

use graphgames::budget::Budget;
use graphgames::rulesets::{self, Options, Solver, Start};
use graphgames::{Graph, boards};

fn build(text: &str) -> Result<Graph, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("formula.cnf");
    std::fs::write(&path, text).unwrap();
    boards::build(&format!("cnf:{}", path.display())).map_err(|error| error.to_string())
}

/// Whether the first player gets a variable in every clause. Sets of variables are bit masks.
fn first_wins(clauses: &[u32], free: u32, hers: u32, is_her_turn: bool) -> bool {
    let mut claims = (0..32).map(|variable| 1 << variable).filter(|claim| free & claim != 0);
    match (free, is_her_turn) {
        (0, _) => clauses.iter().all(|clause| clause & hers != 0),
        (_, true) => claims.any(|claim| first_wins(clauses, free ^ claim, hers | claim, false)),
        (_, false) => claims.all(|claim| first_wins(clauses, free ^ claim, hers, true)),
    }
}

#[test]
fn sizes_and_values() {
    for (text, vertices, edges, grundy) in [
        ("p cnf 1 1\n1 0\n", 35, 35, 4),
        ("\u{feff}c x or y\r\np cnf 2 1\r\n1\r\n2 2", 48, 49, 1),
        ("p cnf 2 2\n1 0 2 0\n%\n0\n", 56, 76, 0),
    ] {
        let graph = build(text).unwrap();
        let solution = Solver::new(rulesets::find("arc-kayles").unwrap())
            .solve(&graph, &Start::default(), &Options::default(), &Budget::default())
            .unwrap();
        assert_eq!((graph.vertex_count(), graph.edge_count(), solution.grundy()), (vertices, edges, Some(grundy)));
    }
}

#[test]
fn the_winner_is_the_formula_games() {
    let mut formulas: Vec<(u32, Vec<u32>)> = (1..8).flat_map(|a| (a..8).map(move |b| (3, vec![a, b]))).collect();
    formulas.extend([
        (3, vec![3, 5, 6]),
        (3, vec![1, 6, 7]),
        (4, vec![3, 12]),
        (4, vec![1, 2, 12]),
        (5, vec![3, 28, 9]),
    ]);
    let (mut solver, mut options, mut winners) =
        (Solver::new(rulesets::find("arc-kayles").unwrap()), Options::default(), [0, 0]);
    options.outcome_only = true;
    for (variables, clauses) in formulas {
        let mut text = format!("p cnf {variables} {}\n", clauses.len());
        for clause in &clauses {
            text.extend((0..variables).filter(|bit| clause >> bit & 1 == 1).map(|bit| format!("{} ", bit + 1)));
            text += "0\n";
        }
        let graph = build(&text).unwrap();
        assert!(graph.vertex_count() > 64);
        let solution = solver.solve(&graph, &Start::default(), &options, &Budget::default()).unwrap();
        let is_won = first_wins(&clauses, (1 << variables) - 1, 0, true);
        assert_eq!(solution.outcome(), if is_won { "first" } else { "second" }, "{text}");
        winners[usize::from(is_won)] += 1;
    }
    assert!(winners[0] >= 4 && winners[1] >= 4, "{winners:?}");
}

#[test]
fn faults_name_the_line() {
    for (text, cause) in [
        ("", "there is no header"),
        ("1 2 0", "line 1: expected the header"),
        ("p cnf x 1", "line 1: the sizes must be whole numbers"),
        ("c\np cnf 2 1\n1 -2 0", "line 3: -2 is negated"),
        ("p cnf 2 1\n1 3 0", "line 2: 3 is past the header's 2 variables"),
        ("p cnf 2 1\n1 y 0", "line 2: \"y\" is not a variable's number"),
        ("p cnf 2 2\n1 0\n0", "line 3: a clause is empty"),
        ("p cnf 2 2\n1 0", "line 1: the header gives 2 clauses, and the file has 1"),
        ("p cnf 2 0", "at least one clause"),
        ("p cnf 18446744073709551615 1\n1 0", "limit"),
    ] {
        let error = build(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(boards::build("cnf:no/such/file").unwrap_err().to_string().contains("cannot read"));
}
