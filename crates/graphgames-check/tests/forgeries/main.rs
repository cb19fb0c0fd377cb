//! Each rule of inference, used rightly and then misused.

mod forge;
mod kayles;

use forge::{Forge, Graph, graph, path};
use graphgames_check::oracle::verify_and_keep;
use graphgames_check::{Failure, verify_stream};
use serde_json::json;

/// The numbers that [`begin`] lists. In Arc Kayles the edge equals a heap of 1.
const NONE: usize = 0;
const EDGE: usize = 1;
const NOTHING: forge::Sum = &[(NONE, &[])];

fn begin(misere: bool, start: Graph, grundy: Option<u32>) -> Forge {
    let mut forge = Forge::new("arc-kayles", misere, start, grundy);
    forge.valued(path(0), None, 0, &[]);
    forge.valued(path(2), None, 1, &[NOTHING]);
    forge
}

/// The path on four vertices, which equals a heap of 2.
fn two(forge: &mut Forge) -> usize {
    forge.valued(path(4), None, 2, &[&[(EDGE, &[2, 3])], NOTHING, &[(EDGE, &[0, 1])]])
}

fn square() -> Graph {
    graph(4, &[[0, 1], [0, 2], [1, 3], [2, 3]])
}

fn two_paths() -> Graph {
    graph(8, &[[0, 1], [1, 2], [2, 3], [4, 5], [5, 6], [6, 7]])
}

fn true_proof() -> Forge {
    let mut forge = begin(false, path(4), Some(2));
    forge.header["moves"] = json!([[["1", "2"], 0]]);
    let two = two(&mut forge);
    forge.claim(&[(two, &[3, 2, 1, 0])]).claim(NOTHING);
    forge
}

#[test]
fn a_true_proof_gives_its_claim_in_words() {
    assert_eq!(
        true_proof().holds(),
        "Arc Kayles in normal play, on this graph of 4 vertices and 3 edges, is won by the player to move, and \
        its Grundy value is 2. A winning move is {\"1\", \"2\"}."
    );
}

#[test]
fn the_header_must_be_what_the_steps_prove() {
    for (field, value, reason) in [
        ("grundy", json!(1), "the value at the start is 1"),
        ("moves", json!([[["1", "2"], null]]), "the value after {\"1\", \"2\"} is not 0"),
        ("moves", json!([[["0", "2"], 0]]), "is not a move"),
        ("moves", json!([]), "goes on after its last claim"),
        ("moves", json!([[["1", "2"], 0], [["2", "3"], 0]]), "cut off"),
        ("all_moves", json!(true), "missing one"),
        ("removed", json!(["0", "0"]), "once each"),
        ("game", json!("pruning"), "no proofs for the game"),
        ("version", json!(2), "version 2"),
    ] {
        let mut forge = true_proof();
        forge.header[field] = value;
        forge.fails(reason);
    }
}

#[test]
fn a_renumbering_must_be_an_isomorphism() {
    begin(false, path(3), Some(0)).claim(&[(EDGE, &[0, 1]), (EDGE, &[1, 2])]).fails("no bijection");
    begin(false, path(4), Some(0)).claim(&[(EDGE, &[0, 1]), (EDGE, &[2, 3])]).fails("edges that its sum lacks");
    let mut forge = begin(false, path(4), Some(0));
    let lone = forge.list(graph(2, &[]), None);
    forge.claim(&[(lone, &[1, 1])]).fails("no bijection");
    let mut forge = begin(false, path(4), Some(0));
    let square = forge.list(square(), None);
    forge.pairing(square, &[3, 2, 1, 0]).claim(&[(square, &[1, 2, 0, 3])]).fails("an edge to a pair that is none");
    let mut forge = begin(false, path(3), None);
    let subject = forge.list(path(3), None);
    forge.option(subject, &[0, 1], &[(EDGE, &[1, 2])]).fails("is deleted or used twice");
}

#[test]
fn a_value_needs_every_option_and_every_lower_value() {
    let ends: [forge::Sum; 2] = [&[(EDGE, &[2, 3])], &[(EDGE, &[0, 1])]];
    for (value, sums, reason) in [
        (0, &ends[..], "after the move [1, 2]"),
        (2, &[ends[0], NOTHING], "after the move [2, 3]: it ends too soon"),
        (0, &[ends[0], NOTHING, ends[1]], "the move [1, 2] may leave the value 0"),
        (3, &[ends[0], NOTHING, ends[1]], "no option is shown to have the value 2"),
        (70_000, &[], "no graph has the value"),
    ] {
        let mut forge = begin(false, path(4), None);
        forge.valued(path(4), None, value, sums);
        forge.fails(reason);
    }
    for (twos, value) in [(None, 1), (Some(0), 0)] {
        let mut forge = begin(true, path(1), None);
        forge.valued(path(1), twos, value, &[]);
        forge.fails("a position with no move");
    }
}

#[test]
fn an_option_needs_a_move_and_a_value() {
    let forged = |made: &[usize], sum| {
        let mut forge = begin(false, path(4), None);
        let subject = forge.list(path(4), None);
        forge.list(path(2), None);
        forge.option(subject, made, sum).claim(&[(subject, &[0, 1, 2, 3])]);
        forge
    };
    forged(&[1, 2], NOTHING).holds();
    forged(&[0, 1], &[(EDGE, &[2, 3])]).fails("the value at the start is not 0");
    forged(&[0, 2], NOTHING).fails("is not a move");
    forged(&[0, 1], &[(3, &[2, 3])]).fails("no known value");
}

#[test]
fn no_fact_rests_on_itself() {
    let mut forge = begin(false, path(2), Some(0));
    forge.valued(path(2), None, 0, &[&[(2, &[0, 1])]]);
    forge.fails("is deleted or used twice");
    begin(false, path(2), Some(0)).claim(&[(2, &[])]).fails("has not been listed");
    // A move in a heap deletes no vertex, so only the count of heaps keeps it from leading back.
    let mut forge = begin(true, path(0), None);
    let heap = forge.list(path(0), Some(1));
    forge.option(heap, &[], &[(heap, &[])]).fails("heaps of 2 do not match");
    let mut forge = begin(true, path(0), None);
    let empty = forge.valued(path(0), Some(0), 1, &[]);
    forge.option(empty, &[], &[(empty, &[])]).fails("no heap to move in");
}

#[test]
fn a_pairing_must_be_a_symmetry_that_fixes_nothing() {
    let forged = |game, misere, graph: Graph, images: &[usize]| {
        let (mut forge, all) = (Forge::new(game, misere, graph.clone(), Some(0)), Vec::from_iter(0..graph.order));
        let subject = forge.list(graph, None);
        forge.pairing(subject, images).claim(&[(subject, &all)]);
        forge
    };
    for game in ["arc-kayles", "node-kayles", "odd-deletion", "octal:0.77"] {
        forged(game, false, square(), &[3, 2, 1, 0]).holds();
    }
    forged("arc-kayles", false, path(4), &[3, 2, 1, 0]).fails("fixes the edge from 1 to 2");
    forged("arc-kayles", false, path(3), &[2, 1, 0]).fails("does not pair vertex 1");
    forged("arc-kayles", false, graph(3, &[]), &[1, 2, 0]).fails("does not pair vertex 0");
    forged("arc-kayles", false, path(4), &[2, 3, 0, 1]).fails("no symmetry");
    forged("arc-kayles", true, square(), &[3, 2, 1, 0]).fails("nothing in misère play");
    for game in ["octal:0.007", "octal:0.33", "octal:0.06"] {
        forged(game, false, square(), &[3, 2, 1, 0]).fails("nothing in this game");
    }
}

#[test]
fn only_equal_graphs_cancel_and_only_in_normal_play() {
    let forged = |misere, numbers: [usize; 2]| {
        let mut forge = begin(misere, two_paths(), Some(misere.into()));
        let last = forge.valued(path(0), misere.then_some(0), misere.into(), &[]);
        (0..2).for_each(|_| _ = forge.list(path(4), None));
        forge.claim(&[(numbers[0], &[0, 1, 2, 3]), (numbers[1], &[4, 5, 6, 7]), (last, &[])]);
        forge
    };
    forged(false, [3, 3]).holds();
    forged(false, [3, 4]).fails("two different graphs cannot cancel");
    forged(true, [3, 3]).fails("do not cancel in misère play");
    let mut forge = begin(false, path(4), Some(0));
    let lone = forge.list(path(4), None);
    forge.claim(&[(lone, &[0, 1, 2, 3]), (NONE, &[])]).fails("no copy to cancel it");
}

#[test]
fn misere_values_do_not_add() {
    // *2 + *2 has the misère value 0. XOR of the heaps, with the value 1 of nothing, would give 1.
    let start = |grundy| {
        let mut forge = begin(true, two_paths(), Some(grundy));
        let (two, none) = (two(&mut forge), forge.valued(path(0), Some(0), 1, &[]));
        (forge, two, none)
    };
    let (mut forge, two, none) = start(0);
    let one = forge.valued(path(0), Some(1), 2, &[&[(none, &[])], &[(none, &[])]]);
    let both = forge.valued(path(0), Some(2), 0, &[&[(one, &[])], &[(one, &[])]]);
    forge.claim(&[(two, &[0, 1, 2, 3]), (two, &[4, 5, 6, 7]), (both, &[])]).holds();
    let (mut forge, two, none) = start(1);
    forge.claim(&[(two, &[0, 1, 2, 3]), (two, &[4, 5, 6, 7]), (none, &[])]).fails("heaps of 2 do not match");

    let mut forge = begin(true, graph(4, &[[0, 1], [2, 3]]), Some(0));
    let none = forge.valued(path(0), Some(0), 1, &[]);
    let edge = forge.valued(path(2), Some(0), 0, &[&[(none, &[])]]);
    forge.claim(&[(edge, &[0, 1]), (edge, &[2, 3])]).fails("misère values do not add");
    begin(true, path(2), Some(1)).claim(&[(EDGE, &[0, 1])]).fails("wrong sort");
    let mut forge = begin(false, path(0), Some(1));
    forge.list(path(0), Some(0));
    forge.fails("only misère play has whole positions");
}

#[test]
fn misere_heaps_follow_conways_rules() {
    // Every move of a hexagon leaves *2, which has the option 0. But the mover loses, so it does not equal 0.
    let hexagon = graph(6, &[[0, 1], [0, 2], [1, 3], [2, 4], [3, 5], [4, 5]]);
    let rests = [[3, 5, 4, 2], [1, 3, 5, 4], [0, 2, 4, 5], [0, 1, 3, 5], [1, 0, 2, 4], [3, 1, 0, 2]];
    for misere in [false, true] {
        let mut forge = begin(misere, hexagon.clone(), Some(0));
        let sums = rests.each_ref().map(|rest| [(2, &rest[..])]);
        two(&mut forge);
        let subject = forge.valued(hexagon.clone(), None, 0, &sums.each_ref().map(|sum| &sum[..]));
        forge.claim(&[(subject, &[0, 1, 2, 3, 4, 5])]);
        if misere { forge.fails("only if it has the option 1") } else { _ = forge.holds() }
    }
    let mut edges = two_paths().edges;
    edges.push([8, 9]);
    for (last, reason) in [(2, "no known value"), (NONE, "two heaps above 1")] {
        let mut forge = begin(true, path(0), None);
        let (two, subject) = (two(&mut forge), forge.list(graph(10, &edges), None));
        let sum: forge::Sum = &[(two, &[0, 1, 2, 3]), (two, &[4, 5, 6, 7]), (NONE, &[])];
        forge.option(subject, &[8, 9], &sum[..if last == NONE { 3 } else { 2 }]).fails(reason);
    }
}

#[test]
fn the_leaf_rule_holds_in_arc_kayles_alone() {
    begin(false, path(3), Some(1)).claim(&[(EDGE, &[0, 1])]).holds();
    begin(false, path(4), Some(1)).claim(&[(EDGE, &[0, 1])]).fails("a neighbour keeps no leaf");
    begin(false, path(2), Some(0)).claim(NOTHING).fails("a neighbour keeps no leaf");
    begin(false, graph(3, &[[0, 1], [0, 2], [1, 2]]), Some(1)).claim(&[(EDGE, &[0, 1])]).fails("keeps no leaf");
    // In Node Kayles the edge has the value 1, and the path on three vertices 2.
    let mut forge = Forge::new("node-kayles", false, path(3), Some(1));
    forge.valued(path(0), None, 0, &[]);
    forge.valued(path(2), None, 1, &[NOTHING, NOTHING]);
    forge.claim(&[(EDGE, &[0, 1])]).fails("this game has no leaf rule");
}

#[test]
fn only_twins_spare_a_move() {
    let forged = |graph: Graph, twins: &[[usize; 2]], sums: &[forge::Sum]| {
        let (mut forge, all) = (begin(false, graph.clone(), Some(1)), Vec::from_iter(0..graph.order));
        let subject = forge.list(graph, None);
        forge.value(subject, 1, twins, sums).claim(&[(subject, &all)]);
        forge
    };
    forged(path(3), &[[0, 2]], &[NOTHING]).holds();
    forged(path(3), &[[2, 0], [0, 2]], &[]).fails("not twins, in order");
    forged(path(4), &[[0, 3]], &[NOTHING]).fails("0 and 3 are not twins");
}

#[test]
fn damage_and_size_are_refused_before_they_cost_anything() {
    let bytes = true_proof().bytes();
    assert!((0..bytes.len()).all(|end| verify_and_keep(&bytes[..end]).is_err()));
    let mut forge = true_proof();
    forge.steps[0].push(0);
    forge.fails("step 1: it has bits left over");
    let mut forge = true_proof();
    forge.steps[0] = vec![0, 0b1111_1110, 0xFF, 0xFF, 0xFF, 0xFF];
    forge.fails("the limit is 4096");
    let huge = [&bytes[..17], &[0xFF, 0xFF, 0xFF, 0xFF, 0x7F], b"{"].concat();
    assert!(
        matches!(verify_stream(&huge[..], 1 << 20, |_| true), Err(Failure::Rejected(why)) if why.to_string().contains("cut off"))
    );
    let mut long = begin(false, path(0), Some(0));
    (0..20_000).for_each(|_| _ = long.list(path(3), None));
    let long = long.claim(NOTHING).bytes();
    assert!(verify_stream(&long[..], 1 << 20, |_| true).is_ok());
    assert!(matches!(verify_stream(&long[..], 1 << 18, |_| true), Err(Failure::Memory)));
    assert!(matches!(verify_stream(&long[..], 1 << 20, |done| done < 50_000), Err(Failure::Stopped)));
}
