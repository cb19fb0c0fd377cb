//! Answers from the tables of long arms, against the search and the checker.

use graphgames_check::oracle::verify_and_keep;
use serde_json::json;

use super::proofs::{claim, proof};
use super::*;
use graphgames_core::VertexId;

/// The same graph with its vertices in a random order, so that no arm is found by its numbering.
fn shuffled(name: &str, seed: u64) -> Position {
    let graph = board(name).graph().clone();
    let edges = Vec::from_iter(graph.edges().map(|edge| graph.ends(edge).map(VertexId::index)));
    Position::new(&numbered(graph.vertex_count(), &relabelled(graph.vertex_count(), &edges, seed)))
}

#[test]
fn every_move_has_the_value_that_the_search_finds() {
    for (seed, (game, name)) in (0..).zip([
        ("arc-kayles", "spider:2,24,40"),
        ("arc-kayles", "spider:9,10,45"),
        ("arc-kayles", "attach(cycle:14; 0; path:52; 0; 1)"),
        ("arc-kayles", "union(union(grid:3x3; spider:1,33,35); union(path:300; path:1))"),
        ("node-kayles", "spider:1,3,30,34"),
        ("node-kayles", "cycle:260"),
        ("node-kayles", "attach(grid:2x12; 0; path:45; 0; 1)"),
        ("node-kayles", "attach(chain(cycle:4; 0; 1; 17); 0; path:30; 0; 1)"),
        ("node-kayles", "attach(toeplitz:36,1,2; 0; path:30; 0; 1)"),
        ("odd-deletion", "bridge(star:4; 0; spider:1,30; 0; 32)"),
        ("odd-deletion", "union(cycle:300; path:4)"),
        ("octal:0.33", "attach(cycle:13; 0; path:52; 0; 1)"),
        ("octal:0.156", "spider:1,25,40"),
    ]) {
        let (rules, position) = (Rules::both(game).into_iter().next().unwrap(), shuffled(name, seed));
        let solve =
            |options: &Options| Engine::default().solve(&rules.rule, &position, options, &Budget::default()).unwrap();
        let all = Options { all_moves: true, move_values: true, ..Options::default() };
        let (ours, theirs) = (solve(&all), solve(&Options { no_tables: true, ..all.clone() }));
        assert!(!ours.tabled.is_empty() && theirs.tabled.is_empty(), "{game} on {name}");
        assert_eq!(
            (ours.grundy, &ours.winning_moves, &ours.move_values, &ours.components),
            (theirs.grundy, &theirs.winning_moves, &theirs.move_values, &theirs.components),
            "{game} on {name}"
        );
        let lowest = solve(&Options { lowest_move: true, outcome_only: true, ..Options::default() });
        assert_eq!(lowest.winning_moves.first(), theirs.winning_moves.first(), "{game} on {name}");
        for options in [Options::default(), Options { all_moves: true, ..Options::default() }, all] {
            let claim = claim(&proof(&mut Engine::default(), &rules, &position, &options, 1 << 26));
            assert_eq!(claim["grundy"], json!(theirs.grundy), "{game} on {name}");
        }
    }
}

/// The table of a path has a period long before its end.
#[test]
fn a_proof_that_is_changed_fails_or_claims_the_same() {
    let (rules, position) =
        (Rules::both("octal:0.33").into_iter().next().unwrap(), board("union(spider:1,9,70; path:5)"));
    let bytes = proof(&mut Engine::default(), &rules, &position, &Options::default(), 1 << 26);
    let (truth, text) = (claim(&bytes), String::from_utf8_lossy(&bytes).into_owned());
    assert!(text.contains(r#""period":3"#), "{text}");
    let (mut refused, start) = (0, bytes.windows(8).position(|word| word == b"\"tables\"").unwrap());
    let grundy = bytes.windows(9).position(|word| word == b"\"grundy\":").unwrap() + 9;
    for place in (start..bytes.len()).chain([grundy]) {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        match verify_and_keep(&changed) {
            Ok(claim) => assert_eq!(json!(claim), truth, "{place}"),
            Err(_) => refused += 1,
        }
    }
    assert!(10 * refused > 9 * (bytes.len() - start), "{refused}");
}
