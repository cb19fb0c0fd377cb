//! Listed rules against the game tree, and the check on users' rules.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::games::{ArcKayles, NodeKayles};
use crate::solution::SolveError;

#[test]
fn random_codes_on_all_graphs_up_to_seven_vertices() {
    let (mut random, graphs) = (Random::new(1), all_graphs(7));
    let mut names: Vec<_> = (0..10).map(|count| random_code(&mut random, 1 + count % 5)).collect();
    names.extend(["octal:0.33", "octal:0.137", "octal:0.007", "octal:0.77", "odd-deletion"].map(String::from));
    // One engine serves them all, so a table entry that outlived its rule would show.
    let (mut engine, mut turn) = (Engine::default(), 0);
    for rules in names.iter().flat_map(|name| Rules::both(name)) {
        for (order, edges) in &graphs {
            turn += 1;
            let case = Case::new(&rules, *order, &relabelled(*order, edges, turn), (1 << order) - 1);
            case.check(&mut engine, mix(turn), 1, 1 << 22);
        }
    }
}

/// Two copies of a graph, joined symmetrically. That invites pairings and equal components, true and false.
fn mirrored(half: usize, edges: &[[usize; 2]], crossing: u16) -> Edges {
    let both = |(place, &[a, b]): (usize, &[usize; 2])| match crossing >> place & 3 {
        0 => [[a, b + half], [a + half, b]],
        _ => [[a, b], [a + half, b + half]],
    };
    edges.iter().enumerate().flat_map(both).collect()
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn mirrored_positions((half, edges) in multigraph(7..8, 13), crossing: u16, mode: u64, seed: u64) {
        let code = random_code(&mut Random::new(seed), 1 + seed as usize % 3);
        for rules in ["arc-kayles", "node-kayles", "odd-deletion", "octal:0.77", &code].into_iter().flat_map(Rules::both) {
            let case = Case::new(&rules, 2 * half, &mirrored(half, &edges, crossing), (1 << (2 * half)) - 1);
            case.check(&mut Engine::default(), mode, 1, 1 << 20);
        }
    }
}

/// Each has a pairing and a value above 0, or would but for a rule that kept it from being used.
#[test]
fn pairing_is_kept_from_the_codes_that_it_fails_in() {
    let mut refuted = HashSet::new();
    for name in ["cycle:14", "petersen:7,2", "grid:2x8", "petersen:8,3"] {
        let graph = graphgames_boards::build(name).unwrap();
        let edges: Edges = graph.edges().map(|edge| graph.ends(edge).map(|end| end.index())).collect();
        for code in ["octal:0.007", "octal:0.33", "octal:0.03", "octal:0.06", "octal:0.777", "octal:0.137"] {
            let case =
                Case::new(&Rules::new(code, false), graph.vertex_count(), &edges, (1 << graph.vertex_count()) - 1);
            case.check(&mut Engine::default(), 0, 1, 1 << 22);
            refuted.extend((case.grundy > 0).then_some(code));
        }
    }
    assert!(refuted.len() >= 4, "{refuted:?}");
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn tuned_games_agree_with_their_rules((order, edges) in multigraph(1..22, 30), misere: bool) {
        let position = Position::new(&numbered(order, &edges));
        for (tuned, listed) in [(AnyRule::Arc, AnyRule::built_in(ArcKayles)), (AnyRule::Node, AnyRule::built_in(NodeKayles))] {
            prop_assert_eq!(value(&tuned, &position, misere), value(&listed, &position, misere));
        }
    }
}

/// A heap game's own recurrence checks the wide sets and the table of paths. A cycle's one option is a path.
#[test]
fn long_paths_and_cycles_follow_the_heap_games() {
    for code in ["0.137", "0.007", "0.33", "0.6", "0.1604"] {
        let digits: Vec<_> = code[2..].bytes().map(|digit| digit - b'0').collect();
        let mut heaps = vec![0];
        for size in 1..=300usize {
            let mut options = HashSet::new();
            for (rest, digit) in (0..size).rev().zip(&digits) {
                let bit = |left: usize| 1 << (usize::from(left > 0) + usize::from(left < rest));
                options.extend(
                    (0..=rest).filter(|&left| digit & bit(left) != 0).map(|left| heaps[left] ^ heaps[rest - left]),
                );
            }
            heaps.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        let rule = Rules::new(&format!("octal:{code}"), false).rule;
        for order in [64, 65, 257, 300] {
            assert_eq!(value(&rule, &board(&format!("path:{order}")), false), Some(heaps[order]), "{code} {order}");
            let options: Vec<_> =
                (1..).zip(&digits).filter(|(_, d)| *d & 2 != 0).map(|(i, _)| heaps[order - i]).collect();
            let expected = (0..).find(|value| !options.contains(value));
            assert_eq!(value(&rule, &board(&format!("cycle:{order}")), false), expected, "{code} {order}");
        }
    }
}

/// Each move takes an odd number of edges, and a bipartite graph with no odd degree has an even number.
#[test]
fn odd_deletion_has_the_parity_of_a_bipartite_graphs_edges() {
    for name in ["grid:3x4", "grid:3x5", "path:200", "bipartite:9x11", "spider:20,30,31", "grid:10x10"] {
        let position = board(name);
        let expected = position.graph().edge_count() as u32 % 2;
        assert_eq!(value(&Rules::new("odd-deletion", false).rule, &position, false), Some(expected), "{name}");
    }
}

#[test]
fn too_many_moves_are_refused() {
    let rule = Rules::new("octal:0.0000007", false).rule;
    let error = Engine::default().solve(&rule, &board("complete:60"), &Options::default(), &Budget::default());
    assert!(error.unwrap_err().to_string().contains("more than 1,000,000 moves"));
}

struct Custom<F>(F, Option<Shortcut>);

impl<F: Fn(&Piece, &mut Moves) -> Result<(), RuleError> + Send + Sync> Rule for Custom<F> {
    fn id(&self) -> &str {
        "custom"
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        self.0(piece, moves)
    }

    fn allows(&self, shortcut: Shortcut) -> Option<&str> {
        (self.1 == Some(shortcut)).then_some("it is being tested")
    }
}

fn custom(
    shortcut: Option<Shortcut>,
    moves: impl Fn(&Piece, &mut Moves) -> Result<(), RuleError> + Send + Sync + 'static,
) -> Result<AnyRule, RuleError> {
    crate::vetting::vet(Box::new(Custom(moves, shortcut)))
}

#[test]
fn a_rule_that_breaks_a_promise_is_refused() {
    let calls = AtomicU64::new(0);
    let whole = |piece: &Piece, moves: &mut Moves| moves.add(piece.vertices());
    for (refusal, reason) in [
        (custom(None, |_, moves| moves.add([0])), "must not depend on the names"),
        (custom(None, |_, moves| moves.add([])), "deletes no vertex"),
        (custom(None, |piece, moves| moves.add([piece.order()])), "the vertices are 0 to 0"),
        (
            custom(None, move |p, m| if calls.fetch_add(1, Relaxed) > 0 { whole(p, m) } else { Ok(()) }),
            "changed its mind",
        ),
        (custom(Some(Shortcut::Pairing), whole), "allows pairing"),
        (custom(Some(Shortcut::Leaves), |piece, moves| NodeKayles.moves(piece, moves)), "allows the leaf rule"),
    ] {
        assert!(refusal.as_ref().is_err_and(|error| error.to_string().contains(reason)), "{reason}: {refusal:?}");
    }
    for shortcut in Shortcut::ALL {
        assert!(custom(Some(shortcut), |piece, moves| ArcKayles.moves(piece, moves)).is_ok());
    }
}

#[test]
fn a_rule_with_no_shortcut_gets_the_whole_engine() {
    let rule = custom(None, |piece, moves| ArcKayles.moves(piece, moves)).unwrap();
    let mut engine = Engine::default();
    for (turn, (order, edges)) in (0..).zip(all_graphs(6)) {
        for rules in Rules::both("octal:0.070") {
            let rules = Rules { rule: rule.clone(), ..rules };
            Case::new(&rules, order, &edges, (1 << order) - 1).check(
                &mut engine,
                mix(turn),
                1 + turn as usize % 2,
                1 << 20,
            );
        }
    }
}

#[test]
fn a_failing_rule_ends_the_search_and_leaves_no_checkpoint() {
    let fails = |piece: &Piece, moves: &mut Moves| match piece.order() {
        10 => Err(RuleError::new("ten")),
        _ => ArcKayles.moves(piece, moves),
    };
    let (rule, folder) = (custom(None, fails).unwrap(), tempfile::tempdir().unwrap());
    for threads in [1, 3] {
        let options = Options { threads, checkpoint: Some(folder.path().join("saved")), ..Options::default() };
        let error = Engine::default().solve(&rule, &board("grid:4x5"), &options, &Budget::default()).unwrap_err();
        assert_eq!(error, SolveError::Rule("ten".into()));
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn a_checkpoint_knows_when_a_rule_has_changed_under_its_id() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { checkpoint: Some(folder.path().join("saved")), ..Options::default() };
    let solve = |rule: AnyRule| Engine::default().solve(&rule, &board("grid:3x4"), &options, &Budget::default());
    let arc = || custom(None, |piece, moves| ArcKayles.moves(piece, moves)).unwrap();
    assert!(solve(arc()).unwrap().positions > 0);
    assert_eq!(solve(arc()).unwrap().positions, 0);
    let refusal = solve(custom(None, |piece, moves| NodeKayles.moves(piece, moves)).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("the rule had other moves"), "{refusal}");
}
