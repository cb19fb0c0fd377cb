//! The search of vertex sets, and the stages that a long search goes through.

use super::*;
use crate::games::with_tuned;
use crate::subsets::Subsets;

const MEMORY: usize = 1 << 26;

/// An engine that searches the sets of this position, however small or sparse it is.
fn anchored(case: &Case) -> Engine {
    let blank = Solution::blank(&case.rule, &case.position, &Budget::default().start()).unwrap();
    let anchor = with_tuned!(&case.rule, rule => engine::anchor(rule, &case.position, &blank, case.position.misere));
    Engine { subsets: anchor.map(|anchor| Subsets::new(anchor, MEMORY / 8).unwrap()), ..Engine::default() }
}

fn dense(order: usize, percent: usize, seed: u64) -> Edges {
    let mut random = Random::new(seed);
    (0..order).flat_map(|b| (0..b).map(move |a| [a, b])).filter(|_| random.below(100) < percent).collect()
}

#[test]
fn all_graphs_up_to_seven_vertices() {
    for (turn, (order, edges)) in (0..).zip(all_graphs(7)) {
        for rules in kayles_rules() {
            let case = Case::new(&rules, order, &relabelled(order, &edges, turn), (1 << order) - 1);
            let mut engine = anchored(&case);
            case.check(&mut engine, turn & 7, 1, MEMORY);
            assert!(engine.subsets.is_some() || edges.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn random_positions(seed: u64, percent in 8..50usize, gone: [u64; 3], mode: u64) {
        for rules in kayles_rules() {
            let order = if rules.name == "arc-kayles" { 15 } else { 20 + percent / 3 };
            let alive = ((1 << order) - 1) & !(gone[0] & gone[1] & gone[2]);
            let case = Case::new(&rules, order, &dense(order, percent, seed), alive);
            case.check(&mut anchored(&case), mode & 7, 1 + (mode >> 4 & 1) as usize, MEMORY);
            if mode >> 5 & 3 == 0 {
                case.check_proof(&mut anchored(&case), &rules, mode, MEMORY);
            }
        }
    }
}

#[test]
fn dense_endgames() {
    let mut endgame = crate::subsets::Endgame::default();
    for (seed, misere) in (0..300).zip([false, true].into_iter().cycle()) {
        let order = 8 + seed as usize % 13;
        let edges = dense(order, 30 + seed as usize % 50, seed);
        let grundy = Case::new(&Rules::new("node-kayles", misere), order, &edges, (1 << order) - 1).grundy as u16;
        let mut graph = crate::kernel::compact::Compact::default();
        graph.clear();
        for vertex in 0..order {
            let ends = edges.iter().filter(|ends| ends.contains(&vertex));
            graph.push(&Vec::from_iter(ends.map(|[a, b]| (a + b - vertex + 1) as u16)));
        }
        for value in [0, 1, 2, grundy, crate::knowledge::ANY] {
            let known = endgame.solve(&graph, misere, value).0.unwrap();
            assert!(
                known.decides(value) && known.value().map_or(value != grundy, |found| found == grundy),
                "{edges:?}"
            );
        }
    }
}

fn bushy(order: usize, seed: u64) -> Edges {
    let mut random = Random::new(seed);
    relabelled(order, &(1..order).map(|b| [b - 1 - random.below(b.min(6)), b]).collect::<Edges>(), seed)
}

#[test]
fn trees_by_their_branches() {
    let rules = Rules::kayles(1);
    for seed in 0..24 {
        let order = 12 + seed as usize / 2;
        let case = Case::new(&rules, order, &bushy(order, seed), (1 << order) - 1);
        case.check(&mut anchored(&case), seed & 7, 1 + (seed >> 3 & 1) as usize, MEMORY);
        case.check_proof(&mut anchored(&case), &rules, seed, MEMORY);
    }
}

/// These are past the game tree. A census never searches sets.
#[test]
fn large_trees_have_the_values_that_keys_give() {
    let mut anchors = 0;
    for seed in 0..6 {
        let (position, mut engine) = (Position::new(&numbered(44, &bushy(44, seed))), Engine::default());
        let options = Options { move_values: true, ..Options::default() };
        let found = engine.solve(&AnyRule::Node, &position, &options, &Budget::default()).unwrap();
        let keyed = solve(&AnyRule::Node, &position, &Options { census: true, ..options });
        assert_eq!((found.grundy, found.move_values), (keyed.grundy, keyed.move_values));
        anchors += usize::from(engine.subsets.is_some());
    }
    assert!(anchors > 3);
}

/// The graphs have the same vertices, so only their edges and rules tell the anchors apart.
#[test]
fn an_anchor_serves_no_other_question() {
    let mut engine = Engine::default();
    for (seed, head) in [(1, 1), (2, 1), (2, 3), (2, 1), (1, 3)] {
        let case = Case::new(&Rules::kayles(head), 30, &dense(30, 30, seed), (1 << 30) - 1);
        case.check(&mut engine, 4, 1, MEMORY);
        assert!(engine.subsets.is_some());
    }
}

#[test]
fn graphs_with_symmetry_are_no_anchors() {
    for (head, name) in [
        (0, "complete:20"),
        (0, "bipartite:9x10"),
        (0, "grid:4x5"),
        (1, "queens:6"),
        (1, "hypercube:5"),
        (1, "spider:9,10,11,12"),
    ] {
        let mut engine = Engine::default();
        engine.solve(&Rules::kayles(head).rule, &board(name), &Options::default(), &Budget::default()).unwrap();
        assert!(engine.subsets.is_none(), "{name}");
    }
}

#[test]
fn a_long_search_grows_its_table_and_takes_its_threads() {
    let (rules, order) = (Rules::kayles(3), 54);
    let case = Case::new(&rules, order, &dense(order, 24, 1), (1 << order) - 1);
    let (options, mut engine) = (Options { threads: 2, starts_alone: true, ..case.options(4) }, Engine::default());
    let found = engine.solve(&case.rule, &case.position, &options, &Budget::default()).unwrap();
    assert!(found.positions > 200_000 && engine.subsets.unwrap().table.room() > Some(2 << 16), "{}", found.positions);
    case.judge(&options, found);
}

#[test]
fn a_short_search_stays_on_one_thread() {
    let positions = |options| solve(&AnyRule::Arc, &board("grid:5x6"), &options).positions;
    assert_eq!(
        positions(Options { threads: 4, starts_alone: true, ..Options::default() }),
        positions(Options::default())
    );
}
