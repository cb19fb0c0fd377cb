//! Recurrences beside the search, and their periods beside the checker.

use std::ops::ControlFlow;

use graphgames_check::oracle::verify_and_keep;
use serde_json::{Value, json};

use super::*;
use crate::service::Plan;
use graphgames::rulesets::{self, Options, Solver, Start};
use graphgames_boards as boards;
use graphgames_core::Graph;
use graphgames_core::budget::Budget;
use graphgames_core::random::Random;
use graphgames_impartial::thin::{Arm, Block, Recurrence, Shape, Table, Unfit};
use graphgames_testing as testing;

const GAMES: [&str; 7] =
    ["node-kayles", "arc-kayles", "odd-deletion", "octal:0.33", "octal:0.77", "octal:0.6", "octal:0.152"];

fn asked(game: &str, pattern: &str, range: &str) -> (Plan, Family) {
    let plan = Plan::new(rulesets::find(game).unwrap());
    let family = Family::new(pattern, &Vec::from_iter(range.split(' ').map(String::from)), &plan).unwrap();
    (plan, family)
}

fn derived(game: &str, pattern: &str) -> Result<Derived, Obstacle> {
    let (plan, family) = asked(game, pattern, "1");
    Derived::new(&plan, &family, &family.point(0), 0, &Budget::default())
}

fn table_on(shelf: &mut dyn Shelf, game: &str, pattern: &str, range: &str) -> Sequence {
    let (plan, family) = asked(game, pattern, range);
    tabulate(&plan, &family, 1, &Budget::default(), shelf, &mut |_, _| ControlFlow::Continue(())).unwrap()
}

fn table(game: &str, pattern: &str, range: &str) -> Sequence {
    table_on(&mut (), game, pattern, range)
}

fn fields(table: &Sequence) -> Value {
    serde_json::from_str(&table.to_json()).unwrap()
}

fn searched(solver: &mut Solver, graph: &Graph) -> u32 {
    let options = Options { no_moves: true, threads: 1, no_tables: true, ..Options::default() };
    solver.solve(graph, &Start::default(), &options, &Budget::default()).unwrap().grundy().unwrap()
}

/// Compares the members up to a few links past the recurrence's sample. Returns whether there is a recurrence.
fn agrees(game: &str, pattern: &str) -> bool {
    let Ok(Derived { known, table: own }) = derived(game, pattern) else { return false };
    let first = known.form.firsts.iter().map(|&(first, _)| first).fold(1, u64::max);
    let spare = if known.form.arms.len() == 1 { 4 } else { 2 };
    let last = known
        .form
        .arms
        .iter()
        .enumerate()
        .map(|(arm, (_, offset))| offset + own.recurrence().sample(arm) as u64)
        .fold(first, u64::max);
    let (table, mut solver) =
        (table(game, pattern, &format!("{first}..{}", last + spare)), Solver::new(rulesets::find(game).unwrap()));
    assert_eq!(fields(&table)["method"], "recurrence", "{game} on {pattern}");
    for (name, term) in table.family.members().zip(&table.terms) {
        assert_eq!(*term, Term::Grundy(searched(&mut solver, &boards::build(&name).unwrap())), "{game} on {name}");
    }
    true
}

#[test]
fn several_arms_agree_with_the_search() {
    for game in GAMES {
        for pattern in [
            "spider:{m},2,{n}",
            "attach(cycle:{m}; 0; path:{n}; 0; 1)",
            "attach(cycle:{n}; 1; path:2; 0; 1)",
            "bridge(star:3; 0; spider:1,{m}; 0; {n})",
            "union(path:{m}; path:{n})",
        ] {
            assert!(agrees(game, pattern), "{game} on {pattern}");
        }
    }
    for (game, pattern) in [
        ("arc-kayles", "spider:{l},{m},{n}"),
        ("arc-kayles", "attach(complete:3; 0; path:{n}; 0; 3)"),
        ("arc-kayles", "theta:2,{m},{n}"),
        ("node-kayles", "attach(grid:2x{m}; 0; chain(cycle:3; 0; 1; {n}); 0; 1)"),
        ("node-kayles", "line(spider:1,{m},{n})"),
        ("node-kayles", "product(spider:{m},{n}; path:2)"),
    ] {
        assert!(agrees(game, pattern), "{game} on {pattern}");
    }
}

#[test]
fn thin_families_are_recognised_and_agree_with_the_search() {
    for game in GAMES {
        for pattern in ["path:{n}", "cycle:{n}", "spider:1,{n},2", "attach(path:{n}; 2; cycle:3; 0; 1)"] {
            assert!(agrees(game, pattern), "{game} on {pattern}");
        }
    }
    for pattern in [
        "toeplitz:{n},1,2",
        "circulant:{n},1,2",
        "grid:2x{n}",
        "kings:{n}x2",
        "prism:{n}",
        "line(spider:1,2,{n})",
        "line(cycle:{n})",
        "product(path:{n}; complete:2)",
        "strong(path:2; path:{n})",
        "union(cycle:5; path:{n})",
        "chain(star:3; 0; 1; {n})",
        "attach(k4; s; path:{n}; 0; 1)",
    ] {
        assert!(agrees("node-kayles", pattern), "{pattern}");
    }
}

#[test]
fn other_families_fall_back_to_the_search() {
    let [length, uneven] = [Obstacle::NoLength, Obstacle::Uneven].map(|why| why("{n}".into()));
    let crossed = Obstacle::Crossed("{m}".into(), "{n}".into());
    for (game, pattern, why) in [
        ("arc-kayles", "grid:2x{n}", Unfit::Thick.into()),
        ("node-kayles", "grid:3x{n}", Unfit::Thick.into()),
        ("node-kayles", "petersen:{n},2", Unfit::Thick.into()),
        ("node-kayles", "toeplitz:{n},2", Unfit::Apart.into()),
        ("arc-kayles", "theta:{l},{m},{n}", Unfit::Arms.into()),
        // This is a path for as far as a sample could go.
        ("node-kayles", "toeplitz:{n},1,1000", Obstacle::Constant),
        ("node-kayles", "wheel:{n}", length.clone()),
        ("node-kayles", "hypercube:{n}", length.clone()),
        ("node-kayles", "path:{n}0", length.clone()),
        ("node-kayles", "attach(path:1; 0; path:2; 0; {n})", length.clone()),
        ("node-kayles", "attach(path:{m}; {n}; path:2; 0; 1)", length),
        ("node-kayles", "join(path:1; path:{n})", uneven.clone()),
        ("node-kayles", "complement(path:{n})", uneven.clone()),
        ("node-kayles", "chain(path:3; 1; 1; {n})", uneven),
        ("node-kayles", "grid:{m}x{n}", crossed.clone()),
        ("node-kayles", "chain(path:{m}; 0; 1; {n})", crossed),
        ("node-kayles", "spider:{n},{n},{n},{n},{n}", Obstacle::Many),
        ("misere:node-kayles", "path:{n}", Obstacle::Misere),
        ("shannon", "path:{n}", Obstacle::Game),
    ] {
        assert_eq!(derived(game, pattern).err(), Some(why), "{game} on {pattern}");
    }
}

#[test]
fn random_chains_agree_with_the_search() {
    let (mut random, mut thin) = (Random::new(1), 0);
    // A connected graph of up to four vertices in graph6, whose edges fit one letter, and one of its vertices.
    let mut graph = |order: usize| {
        let bit = |a: usize, b: usize| 32 >> (b * (b - 1) / 2 + a);
        let edges = (1..order).fold(0, |bits, b| bits | bit(random.below(b), b) | bit(random.below(b), b));
        let text = String::from_iter([order as u8, edges].map(|code| char::from(63 + code)));
        (text[..order.min(2)].to_owned(), random.below(order))
    };
    for round in 0..42 {
        let ((link, u), (end, at)) = (graph(2 + round % 3), graph(1 + round % 4));
        let chain = format!("chain(g6:{link}; {u}; {}; {{n}})", (u + 1) % (2 + round % 3));
        thin += usize::from(agrees(GAMES[round % 7], &format!("attach({chain}; {}; g6:{end}; {at}; 1)", round % 2)));
    }
    assert!(thin > 25, "{thin}");
}

/// Rings, links that reach two links ahead, and arms with both ends on the core, which few expressions make.
#[test]
fn random_shapes_agree_with_the_search() {
    let (mut random, mut thin, budget) = (Random::new(2), [0; 2], Budget::default());
    for round in 0..200 {
        let ruleset = rulesets::find(["node-kayles", "arc-kayles", "octal:0.33"][round % 3]).unwrap();
        let (ring, arms) = (round % 5 == 0, 1 + usize::from(round % 5 == 1));
        let order = if ring { 0 } else { 3 };
        let arm = |origin: usize| {
            let (width, ahead) = if arms == 1 { (1 + random.below(2), 2) } else { (1, 1) };
            let counts = [2 + width, random.below(order.max(1)), random.below(order.max(1))];
            let mut edges = |count, from, to| {
                Vec::from_iter((0..count).map(|_| [random.below(from), random.below(to)].map(|end| end as u32)))
            };
            let link = Block::new(width, edges(counts[0], width, width + ahead));
            Arm { link, head: edges(counts[1], order, width), tail: edges(counts[2], order, width), ring, origin }
        };
        let arms = Vec::from_iter((0..arms).map(arm));
        let shape = Shape { core: Block::new(order, [[0, 1], [1, 2]].into_iter().take(round % 4 * order / 3)), arms };
        let Ok(recurrence) = Recurrence::derive(graphgames_impartial::rule_of(ruleset).unwrap(), &shape, &budget)
        else {
            continue;
        };
        let most = Vec::from_iter((0..shape.arms.len()).map(|arm| recurrence.sample(arm) as u64 + 3));
        let (mut table, mut solver) = (Table::new(recurrence), Solver::new(ruleset));
        while !table.advance(&most, usize::MAX).unwrap() {}
        for links in (0..=most[0]).flat_map(|a| (0..=*most.get(1).unwrap_or(&0)).map(move |b| [a, b])) {
            let Block { order, edges } = shape.build(&links.map(|count| count as usize));
            let graph =
                testing::numbered(order, &Vec::from_iter(edges.iter().map(|edge| edge.map(|end| end as usize))));
            let value = table.value(&links[..most.len()]).map(u32::from);
            assert_eq!(value, Some(searched(&mut solver, &graph)), "{} {shape:?} {links:?}", ruleset.name);
        }
        thin[most.len() - 1] += 1;
    }
    assert!(thin[0] > 40 && thin[1] > 15, "{thin:?}");
}

#[test]
fn published_terms() {
    let rows = include_str!("../../../graphgames/tests/data/sequences.tsv").lines().skip(1);
    let published: BTreeMap<_, _> =
        rows.map(|row| Vec::from_iter(row.split('\t'))).map(|row| ((row[0], row[1]), row[2])).collect();
    let mut met = 0;
    for (game, pattern) in
        [("node-kayles", "chain(cycle:4; 0; 1; {n})"), ("node-kayles", "toeplitz:{n},1,3"), ("octal:0.007", "path:{n}")]
    {
        let table = table(game, pattern, "1..120");
        assert_eq!(fields(&table)["method"], "recurrence");
        for (name, term) in table.family.members().zip(&table.terms) {
            met += published.get(&(game, &*name)).map_or(0, |&value| usize::from(term.to_string() == value));
        }
    }
    assert_eq!(met, published.len());
}

#[test]
fn proved_periods_pass_the_checker() {
    for (game, pattern, last, period, last_exception) in [
        // Guy and Smith (1956), and OEIS A317367.
        ("node-kayles", "path:{n}", 200, 34, Some(51)),
        ("octal:0.77", "path:{n}", 200, 12, Some(70)),
        ("node-kayles", "toeplitz:{n},1,3", 500, 62, Some(115)),
        ("arc-kayles", "cycle:{n}", 250, 34, Some(37)),
        ("arc-kayles", "spider:1,2,{n}", 500, 34, Some(194)),
        ("octal:0.33", "path:{n}", 50, 3, None),
    ] {
        let table = table(game, pattern, &format!("1..{last}"));
        let (ours, theirs) = (fields(&table), json!(verify_and_keep(&table.proof().unwrap()).unwrap()));
        assert_eq!(
            json!([ours["proved"], ours["period"], theirs["period"]]),
            json!([true, period, period]),
            "{pattern}"
        );
        assert_eq!(ours["exceptions"], theirs["exceptions"], "{pattern}");
        assert_eq!(ours["exceptions"].as_array().unwrap().last().and_then(Value::as_u64), last_exception, "{pattern}");
        assert!(is_about(&theirs, pattern) && theirs["strip"].is_object(), "{pattern}");
    }
}

/// Whatever the last term, a period that is called proved has a proof, and the terms past it are the recurrence's.
#[test]
fn a_period_is_proved_exactly_from_the_bound_on() {
    let is_proved = |last: u64| table("octal:0.77", "path:{n}", &format!("1..{last}")).proof().ok();
    let (last, proof) = (150..200).find_map(|last| Some((last, is_proved(last)?))).unwrap();
    // The terms 0 to 171 are 2 × 71 + 2 × 12, and the 6 links of a sample.
    assert!(last == 171 && verify_and_keep(&proof).is_ok(), "{last}");

    let far = table("node-kayles", "toeplitz:{n},1,3", "1..900");
    let mut grown = Table::new(far.derived.as_ref().unwrap().table.recurrence().clone());
    (0..=900).for_each(|_| grown.grow(0, 900, usize::MAX).unwrap());
    assert!((1..=900).map(|links| Term::Grundy(grown.value(&[links]).unwrap().into())).eq(far.terms));
}

fn proved(game: &str, pattern: &str) -> Sequence {
    let (plan, family) = asked(game, pattern, "3..4");
    tabulate(&plan, &family.proving(true), 1, &Budget::default(), &mut (), &mut |_, _| ControlFlow::Continue(()))
        .unwrap()
}

/// The checker states the same theorem, and a table that is filled in well past the proof's box obeys it.
#[test]
fn theorems_in_several_parameters_hold_past_their_proofs() {
    for (game, pattern) in [
        ("octal:0.33", "spider:{l},{m},{n}"),
        ("octal:0.33", "attach(cycle:{m}; 0; path:{2*n+1}; 0; 1)"),
        ("octal:0.33", "spider:1,{m+n},{n}"),
        ("odd-deletion", "bridge(star:4; 0; spider:1,{m}; 0; {n})"),
        ("octal:0.3", "attach(cycle:{n}; 0; path:2; 0; 1)"),
    ] {
        let table = proved(game, pattern);
        let claim = json!(verify_and_keep(&table.proof().unwrap()).unwrap());
        assert!(claim["theorem"] == fields(&table)["theorem"] && is_about(&claim, pattern), "{pattern}: {claim}");
        let (Derived { known, table: own }, laws) = (table.derived.as_ref().unwrap(), table.laws().unwrap());
        let mut far = Table::new(own.recurrence().clone());
        for (arm, extent) in own.extents().iter().enumerate() {
            (0..2 * extent).for_each(|_| far.grow(arm, u64::MAX, usize::MAX).unwrap());
        }
        let (mut random, mut compared) = (Random::new(3), 0);
        let value = |point: &[u64]| far.value(&known.links(&table.family, point, false)?);
        for axis in (0..laws.len()).cycle().take(3000) {
            let mut point =
                Vec::from_iter(laws.iter().map(|law| law.first + random.below(2 * own.extents()[0]) as u64));
            point[axis] = point[axis].max(laws[axis].from);
            let before = value(&point);
            point[axis] += laws[axis].period as u64;
            compared +=
                before.zip(value(&point)).inspect(|(a, b)| assert_eq!(a, b, "{pattern} at {point:?}")).iter().len();
        }
        assert!(compared > 300, "{pattern}");
    }
}

#[test]
fn other_spellings_of_a_family_are_recognised() {
    let claim = |pattern| json!(verify_and_keep(&proved("octal:0.33", pattern).proof().unwrap()).unwrap());
    let spider = claim("spider:1,2,{m},{2*n}");
    for same in ["spider:{n+n},2,{m},1", "spider:1,2,{a},{2b}", "attach(spider:2,1,{m}; 0; path:{2*n}; 0; 1)"] {
        assert!(is_about(&spider, same), "{same}");
    }
    for other in
        ["spider:1,2,{2*m},{n}", "spider:1,3,{m},{2*n}", "spider:1,2,{m},{2*n+1}", "spider:1,2,{m}", "wheel:{m}"]
    {
        assert!(!is_about(&spider, other), "{other}");
    }
    let path = claim("path:{n}");
    assert!(is_about(&path, "grid:1x{k}") && is_about(&path, "toeplitz:{n},1") && !is_about(&path, "cycle:{n}"));
}

fn verdict(pattern: &str, range: &str, formula: &str) -> Value {
    let (plan, family) = asked("octal:0.33", pattern, range);
    let family = family.proving(!pattern.contains("star")).testing(Some(formula), &plan).unwrap();
    let table = tabulate(&plan, &family, 1, &Budget::default(), &mut (), &mut |_, _| ControlFlow::Continue(()));
    let found = &fields(&table.unwrap())["conjecture"];
    [&found["counterexample"], &found["status"]].into_iter().find(|field| !field.is_null()).unwrap().clone()
}

#[test]
fn conjectures_are_refuted_checked_or_proved() {
    // Beaudou and others (2018): paths have the value n mod 3.
    for (pattern, range, formula, expected) in [
        ("path:{n}", "1..5", "n % 3", json!("proved")),
        ("path:{n}", "1..5", "n - 3*(n // 3)", json!("proved")),
        ("path:{n}", "1..5", "n*n % 3 == 1", json!("proved")),
        ("path:{n}", "1..5", "second if n % 3 == 0 else first", json!("proved")),
        ("path:{n}", "1..5", "value <= 2", json!("proved")),
        ("path:{n}", "2..20:3", "2", json!("proved")),
        ("path:{n}", "2..20:6", "2 if n % 2 == 0 else 7", json!("proved")),
        ("path:{n}", "1..2", "n", json!({"n": 3})),
        ("path:{n}", "1..5", "n % 3 if n < 5000 else 0", json!({"n": 5000})),
        ("path:{n}", "1..5", "n % 3 if n % 101 > 0 else 2", json!({"n": 202})),
        ("path:{n}", "1..5", "n % 3 if 2*n - 7 != 993 else 0", json!({"n": 500})),
        // These fail far off, and no period of theirs is known.
        ("path:{n}", "1..5", "n % 3 + n // 1000", json!("checked")),
        ("path:{n}", "1..5", "n % 3 if n*n < 10**6 else 0", json!("checked")),
        ("spider:{m},{n}", "1..4", "(m + n + 1) % 3 if m - n != 500 else 7", json!("checked")),
        ("spider:{m},{n}", "1..4", "(m + n + 1) % 3", json!("proved")),
        ("spider:{m},{n}", "1..4", "(m + n + 1) % 3 if m < 9 or n < 20 else 0", json!({"m": 9, "n": 21})),
        ("star:{n}", "1..2", "n % 3", json!("checked")),
    ] {
        assert_eq!(verdict(pattern, range, formula), expected, "{formula}");
    }
}

#[derive(Default)]
struct Kept(BTreeMap<String, Entry>);

impl Shelf for Kept {
    fn is_real(&self) -> bool {
        true
    }

    fn recall(&mut self, _: Section, key: &str) -> Result<Option<Entry>, SequenceError> {
        Ok(self.0.get(key).cloned())
    }

    fn keep(&mut self, _: Section, key: &str, entry: Entry) -> Result<(), SequenceError> {
        assert!(self.0.insert(key.into(), entry).is_none(), "{key} was found twice");
        Ok(())
    }
}

#[test]
fn a_recurrence_goes_on_from_its_stored_blocks() {
    let (mut kept, whole) = (Kept::default(), table("octal:0.007", "path:{n}", "1..2100").terms);
    assert_eq!(table_on(&mut kept, "octal:0.007", "path:{n}", "1..1100").terms, whole[..1100]);
    assert_eq!(kept.0.len(), 1);
    assert_eq!(table_on(&mut kept, "octal:0.007", "path:{n}", "1..2100").terms, whole);
    assert_eq!(kept.0.len(), 2);
}

/// The values are false, to show that they are the ones that were read.
#[test]
fn blocks_of_the_released_form_are_read() {
    let (bare, mut kept) = (json!({"order": 0, "edges": []}), Kept::default());
    let answer =
        json!({"of": [{"order": 1, "edges": [[0, 1]]}, [[bare, bare]]], "values": [vec![77; 1017]]}).to_string();
    kept.0.insert("path:{n} 7..1024".into(), Entry { answer, ..Entry::default() });
    assert_eq!(table_on(&mut kept, "octal:0.007", "path:{n}", "1000").terms, [Term::Grundy(77)]);
}
