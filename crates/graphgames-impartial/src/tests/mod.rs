//! The search and its shortcuts against the literal game tree.

mod cluster;
mod machinery;
mod proofs;
mod rules;
mod subsets;
mod tables;

use std::collections::{BTreeMap, HashSet};

use graphgames_check::oracle::{ImpartialTree, arc_kayles_by_rounds};
use proptest::prelude::*;

use super::solution::{Outcome, Solution};
use super::*;
use graphgames_core::budget::Budget;
use graphgames_core::random::{Random, mix};
use graphgames_model::Options;
use graphgames_testing::{cases, multigraph, numbered};

type Edges = Vec<[usize; 2]>;

/// A game and a convention.
#[derive(Clone, Debug)]
struct Rules {
    name: String,
    rule: AnyRule,
    misere: bool,
}

impl Rules {
    fn new(name: &str, misere: bool) -> Self {
        Self { name: name.into(), rule: AnyRule::find(name).unwrap(), misere }
    }

    fn both(name: &str) -> [Self; 2] {
        [false, true].map(|misere| Self::new(name, misere))
    }

    /// By the first two bits of a key.
    fn kayles(head: u64) -> Self {
        Self::new(if head & 1 == 0 { "arc-kayles" } else { "node-kayles" }, head & 2 != 0)
    }
}

fn kayles_rules() -> impl Iterator<Item = Rules> {
    (0..4).map(Rules::kayles)
}

/// Both kinds of Kayles, odd deletion and an octal game, in both conventions.
fn every_rules(seed: u64) -> impl Iterator<Item = Rules> {
    let code = random_code(&mut Random::new(seed), 1 + seed as usize % 3);
    kayles_rules().chain(Rules::both("odd-deletion")).chain(Rules::both(&code))
}

fn random_code(random: &mut Random, length: usize) -> String {
    let digits = (1..=length).map(|place| if place < length { random.below(8) } else { 1 + random.below(7) });
    digits.fold("octal:0.".into(), |code, digit| format!("{code}{digit}"))
}

fn board(name: &str) -> Position {
    Position::new(&graphgames_boards::build(name).unwrap())
}

fn solve(rule: &AnyRule, position: &Position, options: &Options) -> Solution {
    Engine::default().solve(rule, position, options, &Budget::default()).unwrap()
}

fn value(rule: &AnyRule, position: &Position, misere: bool) -> Option<u32> {
    solve(rule, &position.clone().in_misere(misere), &Options::default()).grundy
}

fn relabelled(order: usize, edges: &[[usize; 2]], seed: u64) -> Edges {
    let mut names: Vec<_> = (0..order).collect();
    Random::new(seed).shuffle(&mut names);
    edges.iter().map(|edge| edge.map(|end| names[end])).collect()
}

/// A position with what the game tree says about it.
struct Case {
    rule: AnyRule,
    position: Position,
    grundy: u32,
    move_values: Vec<(Deletion, u32)>,
}

impl Case {
    #[track_caller]
    fn new(rules: &Rules, order: usize, edges: &[[usize; 2]], alive: u64) -> Self {
        let (graph, &Rules { ref name, ref rule, misere }) = (numbered(order, edges), rules);
        let position = Position::new(&graph)
            .in_misere(misere)
            .without(graph.vertices().filter(|vertex| alive >> vertex.index() & 1 == 0));
        let tree = ImpartialTree::of(name, order, edges);
        let mut tree = if misere { tree.misere() } else { tree };
        let mut values: BTreeMap<_, _> = tree.move_values(alive);
        let valued = |made: Deletion| {
            let set = made.named(&graph).iter().fold(0, |set, vertex| set | 1 << vertex.index());
            (made, values.remove(&set).expect("the game tree has the move, once"))
        };
        let move_values =
            rule.legal_moves(&position, &Budget::default().start()).unwrap().into_iter().map(valued).collect();
        assert!(values.is_empty(), "{name} misses moves on {edges:?}: {values:?}");
        Self { rule: rule.clone(), grundy: tree.grundy(alive), move_values, position }
    }

    /// The bits of `mode` ask for the outcome only, all moves, the moves' values, and a census's answer.
    fn options(&self, mode: u64) -> Options {
        let [outcome_only, all_moves, move_values, census] = [1, 2, 4, 8].map(|bit| mode & bit != 0);
        Options { outcome_only, all_moves, move_values, census, ..Options::default() }
    }

    #[track_caller]
    fn check(&self, engine: &mut Engine, mode: u64, threads: usize, memory: usize) {
        let options = Options { threads, ..self.options(mode) };
        self.judge(
            &options,
            engine.solve(&self.rule, &self.position, &options, &Budget::default().with_memory(memory)).unwrap(),
        );
    }

    #[track_caller]
    fn judge(&self, options: &Options, found: Solution) {
        let Options { outcome_only, all_moves, move_values, census, .. } = *options;
        let winning: Vec<_> =
            self.move_values.iter().filter(|(_, value)| *value == 0).map(|(made, _)| made.clone()).collect();
        let is_right = found.stopped.is_none()
            && found.outcome == Some(if self.grundy == 0 { Outcome::Second } else { Outcome::First })
            && found.grundy.map_or(outcome_only, |grundy| grundy == self.grundy)
            && found.at_least <= self.grundy
            && found.winning_moves.len() == if all_moves { winning.len() } else { winning.len().min(1) }
            && found.winning_moves.iter().all(|made| winning.contains(made))
            && (!census || found.winning_moves.first() == winning.first())
            && !(census && outcome_only && found.grundy > Some(0))
            && (!move_values || found.move_values == self.move_values);
        assert!(
            is_right,
            "{:?} {options:?}\n{found:?}\n{} {:?}\n{:?}",
            self.rule, self.grundy, self.move_values, self.position
        );
    }
}

/// A number that isomorphic graphs share.
fn invariant(order: usize, edges: &[[usize; 2]]) -> u64 {
    let seen_from = |source: usize| {
        let mut colours: Vec<_> = (0..order).map(|vertex| 1 + u64::from(vertex == source)).collect();
        for _ in 0..4 {
            let old: Vec<_> = colours.iter().map(|&colour| mix(colour)).collect();
            for &[a, b] in edges {
                (colours[a], colours[b]) = (colours[a].wrapping_add(old[b]), colours[b].wrapping_add(old[a]));
            }
        }
        mix(colours.into_iter().map(mix).fold(0, u64::wrapping_add))
    };
    (0..order).map(seen_from).fold(0, u64::wrapping_add)
}

/// One graph of each kind on `order` vertices, from those on one fewer: add a vertex of least degree.
fn extended(smaller: &[Edges], order: usize) -> Vec<Edges> {
    let (mut seen, new) = (HashSet::new(), order - 1);
    let with = |edges: &Edges, set: u32| -> Edges {
        edges.iter().copied().chain((0..new).filter(|old| set >> old & 1 == 1).map(|old| [old, new])).collect()
    };
    let degree = |edges: &Edges, vertex| edges.iter().filter(|edge| edge.contains(&vertex)).count();
    let all = smaller.iter().flat_map(|edges| (0..1 << new).map(move |set| with(edges, set)));
    all.filter(|edges| (0..new).all(|old| degree(edges, old) >= degree(edges, new)))
        .filter(|edges| seen.insert(invariant(order, edges)))
        .collect()
}

/// One graph of each kind, with its order.
fn all_graphs(most: usize) -> Vec<(usize, Edges)> {
    let (mut graphs, mut all) = (vec![Vec::new()], Vec::new());
    // OEIS A000088. The graphs have different invariants, so with the right count none is missing.
    for (order, count) in (1..=most).zip([1, 2, 4, 11, 34, 156, 1044, 12346]) {
        graphs = extended(&graphs, order);
        assert_eq!(graphs.len(), count);
        all.extend(graphs.iter().map(|edges| (order, edges.clone())));
    }
    all
}

#[test]
fn all_graphs_up_to_eight_vertices() {
    let (mut shared, mut tiny, mut turn) = (Engine::default(), Engine::default(), 0);
    let every: Vec<_> = kayles_rules().collect();
    for (order, edges) in all_graphs(8) {
        let alive = (1 << order) - 1;
        for rules in &every {
            turn += 1;
            Case::new(rules, order, &edges, alive).check(&mut shared, 6, 1, 1 << 24);
            let threads = if mix(turn).is_multiple_of(8) { 3 } else { 1 };
            Case::new(rules, order, &relabelled(order, &edges, turn), alive).check(&mut tiny, turn / 4, threads, 0);
        }
        if order < 8 {
            let is_won = value(&AnyRule::Arc, &Position::new(&numbered(order, &edges)), false) != Some(0);
            assert_eq!(is_won, arc_kayles_by_rounds(&edges, alive), "{edges:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn random_positions((order, edges) in multigraph(1..18, 28), gone: [u64; 3], mode: u64, tiny: bool) {
        let alive = ((1 << order) - 1) & !(gone[0] & gone[1] & gone[2]);
        for rules in kayles_rules() {
            Case::new(&rules, order, &edges, alive).check(&mut Engine::default(), mode, 1, if tiny { 0 } else { 1 << 20 });
        }
    }

    #[test]
    fn arc_kayles_is_node_kayles_on_the_line_graph((order, mut edges) in multigraph(2..22, 30), misere: bool) {
        edges.retain(|[a, b]| a != b);
        let pairs = (0..edges.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let meeting: Vec<_> = pairs.filter(|&[a, b]| edges[a].iter().any(|end| edges[b].contains(end))).collect();
        let arc = value(&AnyRule::Arc, &Position::new(&numbered(order, &edges)), misere);
        prop_assert_eq!(arc, value(&AnyRule::Node, &Position::new(&numbered(edges.len(), &meeting)), misere));
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn random_positions_of_listed_rules((order, edges) in multigraph(1..13, 24), gone: [u64; 3], mode: u64, tiny: bool) {
        let alive = ((1 << order) - 1) & !(gone[0] & gone[1] & gone[2]);
        for rules in every_rules(mode >> 8).skip(4) {
            let threads = 1 + (mode >> 4 & 1) as usize;
            Case::new(&rules, order, &edges, alive).check(&mut Engine::default(), mode, threads, if tiny { 0 } else { 1 << 20 });
        }
    }
}

proptest! {
    #![proptest_config(cases(3))]

    /// These are large enough for threads to part ways, and for the table to grow and forget meanwhile.
    #[test]
    fn several_threads(seed: u64, mode: u64) {
        for rules in kayles_rules() {
            let order = if rules.name == "arc-kayles" { 20 } else { 26 };
            let graph = graphgames_boards::build(&format!("regular:{order},3,{seed}")).unwrap();
            let edges: Edges = graph.edges().map(|edge| graph.ends(edge).map(|end| end.index())).collect();
            let case = Case::new(&rules, order, &edges, (1 << order) - 1);
            case.check(&mut Engine::default(), mode, 4, 1 << 24);
            case.check(&mut Engine::default(), mode >> 4, 3, 1 << 15);
        }
    }
}

/// Dense graphs have enough moves for twins to be looked for inside the search.
#[test]
fn graphs_of_twins() {
    let mut random = Random::new(1);
    for mode in 0..24 {
        let kinds: Vec<_> = (0..15).map(|_| random.below(5)).collect();
        let joined: Vec<_> = (0..25).map(|_| random.below(5) > 0).collect();
        let pairs = (0..15).flat_map(|b| (0..b).map(move |a| [a, b]));
        let edges: Edges =
            pairs.filter(|&[a, b]| joined[5 * kinds[a].min(kinds[b]) + kinds[a].max(kinds[b])]).collect();
        let rules = Rules::new(["arc-kayles", "arc-kayles", "octal:0.137"][mode as usize % 3], mode >= 16);
        Case::new(&rules, 15, &edges, (1 << 15) - 1).check(&mut Engine::default(), mode, 1, 1 << 20);
    }
}

/// Extra leaves on a vertex that has one change no Arc Kayles value, and extra copies of a vertex that are joined to
/// it change no Node Kayles value. So a small game tree checks large graphs.
#[test]
fn large_graphs_with_small_game_trees() {
    let edges = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 1], [5, 6], [6, 7], [7, 8], [3, 9]];
    for order in [32, 33, 62, 63, 64, 65, 128, 129, 257, 4096] {
        let leaves: Vec<_> = edges.into_iter().chain((10..order).map(|v| [1, v])).collect();
        let found = value(&AnyRule::Arc, &Position::new(&numbered(order, &leaves)), false);
        assert_eq!(found, Some(ImpartialTree::arc(&edges).grundy(1023)));
    }
    for order in [64, 65, 129, 257] {
        let copies = (10..order).flat_map(|v| [0, 1].into_iter().chain(10..v).map(move |other| [other, v]));
        let graph = numbered(order, &edges.into_iter().chain(copies).collect::<Vec<_>>());
        assert_eq!(
            value(&AnyRule::Node, &Position::new(&graph), false),
            Some(ImpartialTree::node(10, &edges).grundy(1023))
        );
    }
}

/// A spider's options are spiders and paths, so a plain recurrence checks the search on long, thin graphs.
#[test]
fn spiders_follow_their_recurrence() {
    fn mex(values: impl Iterator<Item = u32>) -> u32 {
        values.fold(0u64, |set, value| set | 1 << value).trailing_ones()
    }
    let mut path = vec![0, 0];
    for n in 2..=1000 {
        path.push(mex((0..n - 1).map(|left| path[left] ^ path[n - 2 - left])));
    }
    let mut spider = vec![[[0; 51]; 41]; 31];
    for legs in (0..31).flat_map(|a| (0..41).flat_map(move |b| (0..51).map(move |c| [a, b, c]))) {
        let mut options = Vec::new();
        for leg in (0..3).filter(|&leg| legs[leg] > 0) {
            options.push(path[legs[leg] - 1] ^ path[legs[(leg + 1) % 3]] ^ path[legs[(leg + 2) % 3]]);
            for kept in 0..legs[leg] - 1 {
                let [a, b, c] = [0, 1, 2].map(|other| if other == leg { kept } else { legs[other] });
                options.push(spider[a][b][c] ^ path[legs[leg] - 2 - kept]);
            }
        }
        spider[legs[0]][legs[1]][legs[2]] = mex(options.into_iter());
    }
    let mut solver = Engine::default();
    for [a, b, c] in [1, 2, 3, 5, 8, 13, 21, 34, 50].map(|c| [c * 3 / 5, c * 4 / 5, c]) {
        let position = board(&format!("spider:{a},{b},{c}"));
        let found = solver.solve(&AnyRule::Arc, &position, &Options::default(), &Budget::default()).unwrap();
        assert_eq!(found.grundy, Some(spider[a][b][c]), "{a},{b},{c}");
    }
    assert_eq!(value(&AnyRule::Arc, &board("path:1000"), false), Some(path[1000]));
    assert_eq!(value(&AnyRule::Node, &board("path:999"), false), Some(path[1000]));
}
