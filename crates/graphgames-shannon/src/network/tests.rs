//! The reports against pair-by-pair solving, and the reinforcements against every subset.

use proptest::prelude::*;

use super::*;
use crate::shannon::{self, Outcome, Position};
use graphgames_core::budget::{Budget, Cancel, Stop};
use graphgames_core::graph::{Builder, Geometry};
use graphgames_core::random::Random;
use graphgames_core::{Graph, VertexId};
use graphgames_testing::{cases, multigraph, numbered};

const PAIR: [VertexId; 2] = [VertexId(0), VertexId(1)];

fn solved(graph: &Graph, s: VertexId, t: VertexId) -> Outcome {
    shannon::solve(&Position::new(graph, s, t).unwrap()).outcome()
}

fn report(graph: &Graph) -> Network {
    analyse(graph, &Budget::default()).unwrap()
}

fn pairs_of(graph: &Graph) -> impl Iterator<Item = (VertexId, VertexId)> {
    graph.vertices().flat_map(|b| graph.vertices().take(b.index()).map(move |a| (a, b)))
}

fn is_safe(graph: &Graph) -> bool {
    graph.vertices().skip(1).all(|t| solved(graph, VertexId(0), t) == Outcome::Short)
}

fn assert_matches_each_pair(order: usize, edges: &[[usize; 2]]) -> Pairs {
    let graph = numbered(order, edges);
    let network = report(&graph);
    let mut pairs = Pairs::default();
    for (a, b) in pairs_of(&graph) {
        let outcome = solved(&graph, a, b);
        assert_eq!(network.outcome(a, b), outcome, "{a:?} and {b:?} in {edges:?}");
        let together = network.regions().iter().any(|region| region.contains(&a) && region.contains(&b));
        assert_eq!(together, outcome == Outcome::Short);
        match outcome {
            Outcome::Short => pairs.short += 1,
            Outcome::First => pairs.first += 1,
            Outcome::Cut => pairs.cut += 1,
        }
    }
    assert_eq!(network.pairs(), pairs);
    for edge in graph.edges() {
        let rest = numbered(order, &[&edges[..edge.index()], &edges[edge.number()..]].concat());
        assert_eq!(network.bridges().contains(&edge), rest.component_count() > graph.component_count());
        assert_eq!(network.critical_links().contains(&edge), report(&rest).pairs().short < pairs.short);
    }
    pairs
}

/// Each subset of the candidates: its cost and the graph with it.
fn subsets(order: usize, edges: &[[usize; 2]], candidates: &[Link]) -> Vec<(f64, Graph)> {
    let subset = |set: usize| {
        let links = candidates.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1).map(|(_, link)| link);
        let all: Vec<_> =
            edges.iter().copied().chain(links.clone().map(|link| link.ends.map(VertexId::index))).collect();
        (links.map(Link::weight).sum(), numbered(order, &all))
    };
    (0..1 << candidates.len()).map(subset).collect()
}

fn candidates(order: usize, raw: &[(usize, usize, u8)]) -> Vec<Link> {
    let site = |number: usize| VertexId((number % order) as u32);
    raw.iter().map(|&(a, b, cost)| Link::new(site(a), site(b), cost.into()).unwrap()).collect()
}

fn placed(edges: &[[usize; 2]], points: &[[f64; 2]], geometry: Geometry) -> Graph {
    let mut builder = Builder::numbered(points.len()).unwrap();
    builder.geometry(geometry);
    (0..).zip(points).for_each(|(vertex, &point)| builder.point(VertexId(vertex), point));
    builder.ends.extend(edges.iter().map(|ends| ends.map(|end| VertexId(end as u32))));
    builder.build()
}

#[test]
fn all_simple_graphs_on_five_sites() {
    let pairs: Vec<_> = (0..5).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    for set in 0..1 << pairs.len() {
        let edges: Vec<_> = (0..pairs.len()).filter(|place| set >> place & 1 == 1).map(|place| pairs[place]).collect();
        assert_matches_each_pair(5, &edges);
    }
}

#[test]
fn larger_networks_near_the_threshold() {
    let mut random = Random::new(1);
    let mut firsts_beyond_links = 0;
    for round in 0..90 {
        let order = 12 + random.below(30);
        let span = [3, 8, order][round % 3];
        let size = 2 * order - 2 - random.below(order / 2);
        let edges: Vec<_> = (0..size).map(|at| [at % order, (at + 1 + random.below(span)) % order]).collect();
        firsts_beyond_links += usize::from(assert_matches_each_pair(order, &edges).first > size as u64);
    }
    assert!(firsts_beyond_links > 30, "only {firsts_beyond_links} networks have large rigid components");
}

#[test]
fn counts_pass_32_bits_and_hubs_are_no_obstacle() {
    let pairs = |board| report(&graphgames_boards::build(board).unwrap()).pairs();
    assert_eq!(pairs("star:100001"), Pairs { short: 0, first: 100_000, cut: 4_999_950_000 });
    assert_eq!(pairs("wheel:100001"), Pairs { short: 5_000_050_000, first: 0, cut: 0 });
    assert_eq!(pairs("bipartite:2x100000"), Pairs { short: 0, first: 200_000, cut: 4_999_950_001 });
}

#[test]
fn many_sites_in_a_row_get_short_links() {
    let points: Vec<_> = (0..20_000).map(|place| [f64::from(place), 0.0]).collect();
    let row = placed(&[], &points, Geometry::Plane);
    // Each gap twice; or each gap, each two gaps, and one link over three.
    for (parallel, length) in [(Parallel::Allow, 2 * 19_999), (Parallel::Avoid, 19_999 + 2 * 19_998 + 3)] {
        let plan = reinforce(&row, parallel, &Budget::default()).unwrap();
        assert_eq!((plan.cost(), report(&plan.apply(&row).unwrap()).missing_links()), (Some(f64::from(length)), 0));
    }
}

#[test]
fn a_spent_budget_gives_no_answer() {
    let cancel = Cancel::default();
    cancel.cancel();
    let (graph, budget) = (numbered(3, &[[0, 1]]), Budget::default().with_cancel(cancel));
    assert_eq!(analyse(&graph, &budget).unwrap_err(), Stop::Cancelled);
    assert_eq!(reinforce(&graph, Parallel::Allow, &budget).unwrap_err(), Stop::Cancelled);
    assert_eq!(reinforce_pair(&graph, PAIR, &[], &budget).unwrap_err(), Stop::Cancelled);
    assert_eq!(reinforce_between(&graph, PAIR, Parallel::Avoid, &budget).unwrap_err(), Stop::Cancelled);
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn random_networks((order, edges) in multigraph(1..10, 18)) {
        assert_matches_each_pair(order, &edges);
    }

    #[test]
    fn free_links_suffice_and_none_is_parallel((order, edges) in multigraph(1..12, 18)) {
        let graph = numbered(order, &edges);
        let plan = reinforce(&graph, Parallel::Allow, &Budget::default()).unwrap();
        let after = plan.apply(&graph).unwrap();
        prop_assert!(plan.is_complete() && is_safe(&after));
        prop_assert_eq!(plan.links().len(), report(&graph).missing_links());
        for [a, b] in plan.links().iter().map(Link::ends).filter(|_| order > 3) {
            prop_assert_eq!(after.neighbours(a).filter(|&(other, _)| other == b).count(), 1);
        }
    }

    #[test]
    fn no_fewer_links_will_do((order, edges) in multigraph(2..5, 6)) {
        let graph = numbered(order, &edges);
        let twice: Vec<_> = pairs_of(&graph).flat_map(|(a, b)| [Link::new(a, b, 1.0).unwrap(); 2]).collect();
        let count = reinforce(&graph, Parallel::Allow, &Budget::default()).unwrap().links().len();
        let fewer = (0..1u32 << twice.len()).filter(|set| set.count_ones() as usize + 1 == count);
        for set in fewer {
            let added = (0..twice.len()).filter(|place| set >> place & 1 == 1).map(|at| twice[at].ends.map(VertexId::index));
            prop_assert!(!is_safe(&numbered(order, &edges.iter().copied().chain(added).collect::<Vec<_>>())));
        }
    }

    /// A coarse lattice gives coincident and collinear sites, both poles and the date line.
    #[test]
    fn free_links_are_as_short_as_any(
        (order, edges) in multigraph(4..40, 50),
        spots in prop::collection::vec((-6..=6, -3..=3), 40),
        step in prop::sample::select(vec![30.0, 0.7, 1e-3]),
        geometry in prop::sample::select(vec![Geometry::Plane, Geometry::Geographic]),
    ) {
        let points: Vec<_> = spots[..order].iter().map(|&(x, y)| [x, y].map(|axis: i32| f64::from(axis) * step)).collect();
        let graph = placed(&edges, &points, geometry);
        let every: Vec<_> = pairs_of(&graph).map(|(a, b)| nearby::measured(&graph, a, b)).collect();
        let unlinked = every.iter().filter(|link| graph.neighbours(link.ends[0]).all(|(other, _)| other != link.ends[1]));
        for (parallel, all) in [(Parallel::Allow, every.repeat(2)), (Parallel::Avoid, unlinked.copied().collect())] {
            let plan = reinforce(&graph, parallel, &Budget::default()).unwrap();
            let least = reinforce_from(&graph, &all, &Budget::default()).unwrap().cost().unwrap();
            prop_assert!(plan.is_proved_cheapest() && is_safe(&plan.apply(&graph).unwrap()));
            prop_assert!((plan.cost().unwrap() - least).abs() <= 1e-6, "{:?} against {least}", plan.cost());
        }
    }

    #[test]
    fn candidates_are_the_cheapest_subset(
        (order, edges) in multigraph(2..8, 9),
        raw in prop::collection::vec((0..840usize, 0..840usize, 0..9u8), 0..10),
    ) {
        let (graph, candidates) = (numbered(order, &edges), candidates(order, &raw));
        let subsets = subsets(order, &edges, &candidates);
        let least = |good: &dyn Fn(&Graph) -> bool| {
            subsets.iter().filter(|(_, graph)| good(graph)).map(|&(cost, _)| cost).min_by(f64::total_cmp)
        };
        let with_all = &subsets[subsets.len() - 1].1;

        let plan = reinforce_from(&graph, &candidates, &Budget::default()).unwrap();
        let missing = report(with_all).missing_links();
        prop_assert_eq!((plan.missing_links(), plan.is_complete()), (missing, is_safe(with_all)));
        prop_assert_eq!(plan.cost(), least(&|graph| report(graph).missing_links() == missing));
        prop_assert_eq!(plan.reached().map(Network::pairs), (missing > 0).then(|| report(with_all).pairs()));

        let [s, t] = [VertexId(0), VertexId(1)];
        let plan = reinforce_pair(&graph, [s, t], &candidates, &Budget::default()).unwrap();
        let safe = |graph: &Graph| solved(graph, s, t) == Outcome::Short;
        prop_assert_eq!(plan.cost().filter(|_| plan.is_complete()), least(&safe));
        prop_assert!(plan.is_proved_cheapest() && safe(&plan.apply(&graph).unwrap()) == plan.is_complete());
        prop_assert_eq!([Outcome::Short, Outcome::First, Outcome::Cut][plan.missing_links()], solved(with_all, s, t));
    }
}

/// With many candidates the search must branch. The cheapest region is then found by trying every set of sites.
#[test]
fn a_pair_costs_what_its_cheapest_region_does() {
    let (mut random, budget) = (Random::new(2), Budget::default());
    for _ in 0..150 {
        let order = 6 + random.below(5);
        let edges: Vec<_> = (0..random.below(order + 3)).map(|_| [random.below(order), random.below(order)]).collect();
        let raw: Vec<_> = (0..35).map(|_| (random.below(order), random.below(order), random.below(30) as u8)).collect();
        let candidates = candidates(order, &raw);
        let region_cost = |set: usize| {
            let inside = |ends: &[usize; 2]| ends.iter().all(|end| set >> end & 1 == 1);
            let rank = |site: usize| (set & ((1 << site) - 1)).count_ones() as usize;
            let edges: Vec<_> = edges.iter().copied().filter(inside).map(|ends| ends.map(rank)).collect();
            let links = candidates.iter().filter(|link| inside(&link.ends.map(VertexId::index)));
            let links =
                links.map(|&link| Link { ends: link.ends.map(|end| VertexId(rank(end.index()) as u32)), ..link });
            let plan = reinforce_from(&numbered(rank(order), &edges), &links.collect::<Vec<_>>(), &budget).unwrap();
            plan.cost().filter(|_| plan.is_complete())
        };
        let least = (3..1 << order).step_by(4).filter_map(region_cost).min_by(f64::total_cmp);
        let plan = reinforce_pair(&numbered(order, &edges), [VertexId(0), VertexId(1)], &candidates, &budget).unwrap();
        assert_eq!(plan.cost().filter(|_| plan.is_complete()), least, "{edges:?} {raw:?}");
    }
}

/// Every link that may be built, as often as it could help.
fn buildable(graph: &Graph, parallel: Parallel) -> Vec<Link> {
    let every = pairs_of(graph).map(|(a, b)| nearby::measured(graph, a, b));
    match parallel {
        Parallel::Allow => every.flat_map(|link| [link; 2]).collect(),
        Parallel::Avoid => every.filter(|link| !graph.joins(link.ends)).collect(),
    }
}

/// Whether some of `links` that cost less than `room` in all make the pair safe. It tries every such subset.
fn has_cheaper(graph: &Graph, links: &[Link], room: f64) -> bool {
    let with = |(place, link): (usize, &Link)| {
        has_cheaper(&graph.with_edges([link.ends].into_iter()).unwrap(), &links[place + 1..], room - link.weight())
    };
    room > 1e-9 && (solved(graph, PAIR[0], PAIR[1]) == Outcome::Short || links.iter().enumerate().any(with))
}

fn assert_best_for_pair(graph: &Graph) {
    for parallel in [Parallel::Allow, Parallel::Avoid] {
        let plan = reinforce_between(graph, PAIR, parallel, &Budget::default()).unwrap();
        assert!(plan.is_complete() && plan.is_proved_cheapest());
        assert_eq!(solved(&plan.apply(graph).unwrap(), PAIR[0], PAIR[1]), Outcome::Short);
        let cost = plan.links().iter().map(Link::weight).sum();
        assert_eq!(plan.lower_bound(), cost);
        let links = buildable(graph, parallel);
        let doubles_unasked = parallel == Parallel::Avoid && plan.doubles().contains(&true);
        assert!(!has_cheaper(graph, &links, if doubles_unasked { f64::INFINITY } else { cost }), "{graph:?}");
    }
}

#[test]
fn a_pair_gets_the_fewest_links_of_any_subset() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let order = 2 + random.below(5);
        let edges: Vec<_> = (0..random.below(order + 4)).map(|_| [random.below(order), random.below(order)]).collect();
        assert_best_for_pair(&numbered(order, &edges));
    }
    // The best third and fourth sites lie apart from the terminals: on a double link, and not on the first link.
    assert_best_for_pair(&numbered(7, &[[0, 1], [0, 2], [3, 4], [5, 6], [5, 6]]));
}

#[test]
fn a_pair_gets_the_shortest_links_of_any_subset() {
    let mut random = Random::new(4);
    for _ in 0..150 {
        let order = 2 + random.below(4);
        let edges: Vec<_> = (0..random.below(order + 3)).map(|_| [random.below(order), random.below(order)]).collect();
        let points: Vec<_> = (0..order).map(|_| [random.below(9) as f64, random.below(9) as f64]).collect();
        assert_best_for_pair(&placed(&edges, &points, Geometry::Plane));
    }
}

/// Here most pairs are not near neighbours, and regions have several sites.
#[test]
fn a_pair_costs_what_it_does_with_every_pair_a_candidate() {
    let (mut random, budget) = (Random::new(5), Budget::default());
    for round in 0..60 {
        let order = 8 + random.below(7);
        let size = order + random.below(order / 2);
        let edges: Vec<_> = (0..size).map(|at| [at % order, (at + 1 + random.below(2)) % order]).collect();
        let points: Vec<_> = (0..order).map(|_| [random.below(90) as f64, random.below(60) as f64]).collect();
        let graph = match round % 3 {
            0 => numbered(order, &edges),
            kind => placed(&edges, &points, [Geometry::Plane, Geometry::Geographic][kind - 1]),
        };
        let pair = [VertexId(0), VertexId(order as u32 / 2)];
        for parallel in [Parallel::Allow, Parallel::Avoid] {
            let plan = reinforce_between(&graph, pair, parallel, &budget).unwrap();
            let least = reinforce_pair(&graph, pair, &buildable(&graph, parallel), &budget).unwrap().lower_bound();
            assert!(plan.is_proved_cheapest() && (plan.lower_bound() - least).abs() < 1e-6, "{edges:?} {points:?}");
        }
    }
}

#[test]
fn a_pair_is_not_proved_shortest_while_a_site_has_no_coordinates() {
    let mut builder = Builder::numbered(4).unwrap();
    (0..3).for_each(|site| builder.point(VertexId(site), [f64::from(site), 0.0]));
    let (graph, budget) = (builder.build(), Budget::default());
    let measured = reinforce_between(&graph, PAIR, Parallel::Allow, &budget).unwrap();
    assert_eq!((measured.cost(), measured.is_proved_cheapest(), measured.lower_bound()), (Some(2.0), false, 0.0));
    // The three sites with coordinates cannot do it alone.
    let counted = reinforce_between(&graph, PAIR, Parallel::Avoid, &budget).unwrap();
    assert_eq!((counted.cost(), counted.links().len()), (None, 6));
}
