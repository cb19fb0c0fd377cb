//! The Shannon game and the network reports with any number of terminals, against game trees and brute force.

use graphgames::budget::Budget;
use graphgames::graph::Builder;
use graphgames::network::{self, Link, Parallel, Scenario};
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Player, Position};
use graphgames::shannon::{self, Outcome, Side};
use graphgames::{EdgeId, Graph, VertexId};
use graphgames_check::oracle::ShannonTree;
use graphgames_core::random::Random;

fn graph_of(order: usize, edges: &[[usize; 2]]) -> Graph {
    let mut builder = Builder::new();
    let sites = Vec::from_iter((0..order).map(|site| builder.vertex(&site.to_string()).unwrap()));
    edges.iter().for_each(|&[a, b]| _ = builder.edge(sites[a], sites[b]).unwrap());
    builder.build()
}

fn edges(random: &mut Random, order: usize, count: usize) -> Vec<[usize; 2]> {
    (0..count).map(|_| [0; 2].map(|_| random.below(order))).collect()
}

fn first(count: usize) -> Vec<VertexId> {
    (0..count as u32).map(VertexId).collect()
}

fn position(graph: &Graph, count: usize) -> shannon::Position {
    shannon::Position::new(graph, VertexId(0), VertexId(1)).unwrap().with_terminals(&first(count)[2..]).unwrap()
}

fn check(order: usize, edges: &[[usize; 2]], count: usize, claims: [u64; 2]) {
    let (graph, mut tree) = (graph_of(order, edges), ShannonTree::new(order, edges, Vec::from_iter(0..count)));
    let [secured, deleted] = claims.map(|set| Vec::from_iter(graph.edges().filter(|edge| set >> edge.0 & 1 == 1)));
    let solution = shannon::solve(&position(&graph, count).with_edges(&secured, &deleted).unwrap());
    for (side, is_short) in [(Side::Short, true), (Side::Cut, false)] {
        let moves = Vec::from_iter(solution.winning_moves(side).iter().map(|edge| edge.index()));
        assert_eq!(
            moves,
            tree.winning_moves(claims[0], claims[1], is_short),
            "{side} on {edges:?}, {count}, {claims:?}"
        );
        assert_eq!(solution.outcome().winner(side) == Side::Short, tree.short_wins(claims[0], claims[1], is_short));
    }
    let mut certificate = Vec::new();
    solution.write_certificate(&mut certificate).unwrap();
    let claim = graphgames_check::oracle::verify_and_keep(&certificate)
        .unwrap_or_else(|why| panic!("{why}: {edges:?}, {count}, {claims:?}"));
    assert_eq!(serde_json::json!(claim)["terminals"].as_array().unwrap().len(), count);
    if claims == [0; 2] {
        assert_eq!(
            network::analyse(&graph, &Budget::default()).unwrap().core(&first(count)).outcome,
            solution.outcome()
        );
    }
}

#[test]
fn every_multigraph_on_four_vertices_agrees_with_the_game_tree() {
    let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    for digits in 0..3usize.pow(6) {
        let edges =
            Vec::from_iter((0..).zip(pairs).flat_map(|(place, pair)| vec![pair; digits / 3usize.pow(place) % 3]));
        (3..=4).filter(|_| edges.len() < 9).for_each(|count| check(4, &edges, count, [0; 2]));
    }
}

#[test]
fn random_positions_agree_with_the_game_tree() {
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let order = 4 + random.below(3);
        let (edges, mut claims) = (edges(random, order, 2 * order - 1), [0; 2]);
        (0..edges.len()).for_each(|edge| _ = claims.get_mut(random.below(12)).map(|set| *set |= 1 << edge));
        check(order, &edges, 3 + random.below(order - 2), claims);
    }
}

#[test]
fn trees_that_miss_a_terminal_are_rejected() {
    let mut certificate = Vec::new();
    shannon::solve(&position(&graph_of(3, &[[0, 1], [0, 1], [1, 2]]), 2)).write_certificate(&mut certificate).unwrap();
    let forged =
        String::from_utf8(certificate).unwrap().replace(r#""terminals":["0","1"]"#, r#""terminals":["0","1","2"]"#);
    assert!(
        graphgames_check::oracle::verify_and_keep(forged.as_bytes())
            .unwrap_err()
            .to_string()
            .contains("does not join the terminals")
    );
}

#[test]
fn the_perfect_opponent_keeps_a_win_and_the_game_reopens() {
    let ruleset = rulesets::find("shannon").unwrap();
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let mut position = Position::new(ruleset, &graph_of(7, &edges(random, 7, 15)));
        position.start.set_terminals(&first(4)).unwrap();
        position.mover = Player::BOTH[seed as usize % 2];
        let mut record = Record::new(Setup { seed, ..Setup::at(position) }).unwrap();
        let winner = record.analyse(&Budget::default()).unwrap().winner().unwrap();
        while record.winner().is_none() {
            let level = if record.mover() == winner { ruleset.strongest() } else { &ruleset.levels[seed as usize % 6] };
            let choice = record.choose(level, &Budget::default()).unwrap();
            record.play(choice.chosen).unwrap();
        }
        assert_eq!(record.winner(), Some(winner));
        assert_eq!(Record::from_code(&record.to_code()).unwrap().position().start, record.position().start);
    }
}

#[test]
fn a_plan_for_a_core_is_the_cheapest() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let (order, count) = (6, 3 + random.below(3));
        let (old, offered) = (edges(random, order, 7), edges(random, order, 8));
        let (graph, budget) = (graph_of(order, &old), Budget::default());
        let link =
            |&[a, b]: &[usize; 2]| Link::new(VertexId(a as u32), VertexId(b as u32), random.below(9) as f64).unwrap();
        let links = Vec::from_iter(offered.iter().map(link));
        let is_safe = |graph: Graph| shannon::solve(&position(&graph, count)).outcome() == Outcome::Short;
        let subsets = (0..1 << links.len()).map(|set| {
            Vec::from_iter((0..).zip(&links).filter(|(place, _)| set >> place & 1 == 1).map(|(_, link)| link))
        });
        let works = subsets.filter(|chosen| is_safe(graph.with_edges(chosen.iter().map(|link| link.ends())).unwrap()));
        let least = works.map(|chosen| chosen.iter().map(|link| link.cost().unwrap() as u32).sum::<u32>()).min();
        let plan = network::reinforce_pair(&graph, first(count), &links, &budget).unwrap();
        assert_eq!(plan.cost().filter(|_| plan.is_complete()).map(|cost| cost as u32), least, "seed {seed}");
        assert!(plan.is_proved_cheapest() && is_safe(plan.apply(&graph).unwrap()) == plan.is_complete());

        let pairs =
            (0..order as u32).flat_map(|a| (0..a).map(move |b| Link::new(VertexId(a), VertexId(b), 1.0).unwrap()));
        let fresh = Vec::from_iter(pairs.clone().filter(|link| !graph.joins(link.ends())));
        for (parallel, any) in [(Parallel::Allow, pairs.clone().chain(pairs).collect()), (Parallel::Avoid, fresh)] {
            let [free, listed] = [
                network::reinforce_between(&graph, first(count), parallel, &budget),
                network::reinforce_pair(&graph, first(count), &any, &budget),
            ]
            .map(Result::unwrap);
            assert_eq!(free.links().len(), listed.links().len(), "seed {seed}, {parallel:?}");
            assert!(is_safe(free.apply(&graph).unwrap()));
        }
    }
}

#[test]
fn the_sites_that_split_a_network_are_those_whose_loss_parts_a_pair() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let (order, count, budget) = (9, 2 + random.below(4), Budget::default());
        let all = edges(random, order, 10);
        let graph = graph_of(order, &all);
        let without =
            |lost: usize| graph_of(order, &Vec::from_iter(all.iter().copied().filter(|ends| !ends.contains(&lost))));
        let joins =
            |graph: &Graph, a, b| graphgames::distance::layers(graph, a).shells().any(|shell| shell.contains(&b));
        let splits = |count| {
            let parts = |lost: VertexId, a, b| {
                ![a, b].contains(&lost) && joins(&graph, a, b) && !joins(&without(lost.index()), a, b)
            };
            Vec::from_iter(
                graph
                    .vertices()
                    .filter(|&lost| first(count).iter().any(|&a| first(count).iter().any(|&b| parts(lost, a, b)))),
            )
        };
        let report = network::analyse(&graph, &budget).unwrap();
        assert_eq!((report.cut_sites(), report.core(&first(count)).cut_sites), (&splits(order)[..], splits(count)));

        // A scenario gives the report of the graph that it describes.
        let scenario = Scenario {
            without_sites: vec![VertexId(8)],
            without_links: vec![EdgeId(0)],
            with_links: vec![[VertexId(1), VertexId(2)]],
        };
        let left = Vec::from_iter(all[1..].iter().copied().filter(|ends| !ends.contains(&8)).chain([[1, 2]]));
        let [changed, plain] =
            [network::analyse_if(&graph, &scenario, &budget), network::analyse(&graph_of(8, &left), &budget)]
                .map(Result::unwrap);
        assert_eq!(
            (changed.pairs(), changed.regions(), changed.cut_sites(), changed.missing_links()),
            (plain.pairs(), plain.regions(), plain.cut_sites(), plain.missing_links())
        );
    }
}
