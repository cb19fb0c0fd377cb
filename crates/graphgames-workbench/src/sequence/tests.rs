//! Recurrences beside the search, and their periods beside the checker.

use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::*;
use crate::service::Plan;
use graphgames::rulesets::{self, Options, Solver, Start};
use graphgames_boards as boards;
use graphgames_core::Graph;
use graphgames_core::budget::Budget;
use graphgames_core::random::Random;
use graphgames_impartial::thin::{Block, Recurrence, Table};
use graphgames_testing as testing;

const GAMES: [&str; 7] =
    ["node-kayles", "arc-kayles", "odd-deletion", "octal:0.33", "octal:0.77", "octal:0.6", "octal:0.152"];

fn table_on(shelf: &mut dyn Shelf, game: &str, pattern: &str, range: &str) -> Sequence {
    let (plan, family) = (Plan::new(rulesets::find(game).unwrap()), Family::new(pattern, &[range.into()]).unwrap());
    tabulate(&plan, &family, 1, &Budget::default(), shelf, &mut |_, _| ControlFlow::Continue(())).unwrap()
}

fn table(game: &str, pattern: &str, range: &str) -> Sequence {
    table_on(&mut (), game, pattern, range)
}

fn fields(table: &Sequence) -> Value {
    serde_json::from_str(&table.to_json()).unwrap()
}

fn searched(solver: &mut Solver, graph: &Graph) -> u32 {
    let options = Options { no_moves: true, threads: 1, ..Options::default() };
    solver.solve(graph, &Start::default(), &options, &Budget::default()).unwrap().grundy().unwrap()
}

/// Compares the members up to a few links past the recurrence's sample. Returns whether there is a recurrence.
fn agrees(game: &str, pattern: &str) -> bool {
    let (ruleset, budget) = (rulesets::find(game).unwrap(), Budget::default());
    let Ok(derived) = Derived::new(&Plan::new(ruleset), pattern, &budget) else { return false };
    let (first, last) = (derived.strip.first.max(1), derived.reached() + 5);
    let mut solver = Solver::new(ruleset);
    for (n, term) in (first..).zip(table(game, pattern, &format!("{first}..{last}")).terms) {
        let name = pattern.replace("{n}", &n.to_string());
        assert_eq!(term, Term::Grundy(searched(&mut solver, &boards::build(&name).unwrap())), "{game} on {name}");
    }
    true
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
    for (game, pattern, why) in [
        ("arc-kayles", "grid:2x{n}", Unfit::Thick),
        ("node-kayles", "grid:3x{n}", Unfit::Thick),
        ("node-kayles", "petersen:{n},2", Unfit::Thick),
        ("node-kayles", "toeplitz:{n},2", Unfit::Apart),
        // This is a path for as far as a sample could go.
        ("node-kayles", "toeplitz:{n},1,1000", Unfit::Wide),
        ("node-kayles", "wheel:{n}", Unfit::Shapeless),
        ("node-kayles", "path:{n}0", Unfit::Shapeless),
        ("node-kayles", "spider:{n},{n},1", Unfit::Shapeless),
        ("node-kayles", "join(path:1; path:{n})", Unfit::Shapeless),
        ("node-kayles", "complement(path:{n})", Unfit::Shapeless),
        ("node-kayles", "chain(path:3; 1; 1; {n})", Unfit::Shapeless),
        ("node-kayles", "attach(cycle:{n}; 0; path:2; 0; 1)", Unfit::Shapeless),
        ("node-kayles", "attach(path:1; 0; path:2; 0; {n})", Unfit::Shapeless),
        ("shannon", "path:{n}", Unfit::Game),
    ] {
        let ruleset = rulesets::find(game).unwrap();
        let derived = Derived::new(&Plan::new(ruleset), pattern, &Budget::default());
        assert_eq!(derived.err(), Some(why), "{game} on {pattern}");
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

/// Links that reach two links ahead, and both ends or none, which no expression makes.
#[test]
fn random_strips_agree_with_the_search() {
    let (mut random, mut thin, budget) = (Random::new(2), 0, Budget::default());
    for round in 0..140 {
        let (ruleset, width) =
            (rulesets::find(["node-kayles", "arc-kayles", "octal:0.33"][round % 3]).unwrap(), 1 + random.below(2));
        let mut block = |order: usize, ahead: usize, count: usize| {
            let mut edge = || [random.below(order), random.below(order + ahead)].map(|end| end as u32);
            Block::new(order, (0..count).map(|_| edge()))
        };
        let link = block(width, 2, 2 + width);
        let ends = Some([block(2, width, 3), block(1 + round % 2, width, 2)]).filter(|_| round % 5 > 0);
        let Ok(recurrence) = Recurrence::derive(graphgames_impartial::rule_of(ruleset).unwrap(), &link, &ends, &budget)
        else {
            continue;
        };
        let (mut table, mut solver) = (Table::new(recurrence), Solver::new(ruleset));
        (0..5).for_each(|_| table.grow(usize::MAX).unwrap());
        for (links, &value) in table.values().iter().enumerate() {
            let Block { order, edges } = link.between(&ends, links);
            let graph =
                testing::numbered(order, &Vec::from_iter(edges.iter().map(|edge| edge.map(|end| end as usize))));
            assert_eq!(u32::from(value), searched(&mut solver, &graph), "{} {link:?} {ends:?} {links}", ruleset.name);
        }
        thin += 1;
    }
    assert!(thin > 40, "{thin}");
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
        let (ours, theirs) = (fields(&table), json!(graphgames_check::verify(&table.proof().unwrap()).unwrap()));
        assert_eq!(
            json!([ours["proved"], ours["period"], theirs["period"]]),
            json!([true, period, period]),
            "{pattern}"
        );
        assert_eq!(ours["exceptions"], theirs["exceptions"], "{pattern}");
        assert_eq!(ours["exceptions"].as_array().unwrap().last().and_then(Value::as_u64), last_exception, "{pattern}");
        assert_eq!(theirs["strip"], strip_of(pattern).unwrap());
    }
}

/// Whatever the last term, a period that is called proved has a proof, and the terms past it are the recurrence's.
#[test]
fn a_period_is_proved_exactly_from_the_bound_on() {
    let is_proved = |last: u64| table("octal:0.77", "path:{n}", &format!("1..{last}")).proof().ok();
    let (last, proof) = (150..200).find_map(|last| Some((last, is_proved(last)?))).unwrap();
    // The terms 0 to 171 are 2 × 71 + 2 × 12, and the 6 links of a sample.
    assert!(last == 171 && graphgames_check::verify(&proof).is_ok(), "{last}");

    let far = table("node-kayles", "toeplitz:{n},1,3", "1..900");
    let mut grown = Table::new(far.derived.as_ref().unwrap().table.recurrence().clone());
    while grown.values().len() <= 900 {
        grown.grow(usize::MAX).unwrap();
    }
    assert!(grown.values()[1..].iter().map(|&value| Term::Grundy(value.into())).eq(far.terms));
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
