//! What makes the search fast, pinned by counts and not by the clock.

use super::super::games::NodeKayles;
use super::super::kernel::batch::{Batch, Splitter};
use super::super::kernel::compact::Compact;
use super::super::kernel::key::{self, Keyed, Remains};
use super::super::kernel::lanes::Processor;
use super::super::kernel::moves::MoveList;
use super::super::knowledge::Knowledge;
use super::super::table::{Cursor, Hash, Table};
use super::*;
use graphgames_core::budget::{Cancel, Stop};

fn node_count(name: &str, head: u64, processor: Processor) -> u64 {
    let (Rules { rule, misere, .. }, mut engine) = (Rules::kayles(head), Engine::default());
    engine.buffers.splitter.processor = processor;
    engine.solve(&rule, &board(name).in_misere(misere), &Options::default(), &Budget::default()).unwrap().positions
}

/// Any change to the search shows here. Update the counts when the benchmarks say that it is for the better.
#[test]
fn node_counts() {
    let suite = [
        ("grid:5x6", 0, 16274),
        ("grid:3x11", 0, 11718),
        ("regular:24,3,1", 0, 15623),
        ("regular:18,5,1", 0, 10283),
        ("grid:3x16", 1, 3283),
        ("queens:8", 1, 7210),
        ("grid:3x9", 2, 618),
        ("grid:6x6", 3, 472),
    ];
    assert_eq!(suite.map(|(name, code, _)| (name, code, node_count(name, code, Processor::default()))), suite);
}

#[test]
fn every_processor_searches_alike() {
    for (name, code) in [("grid:4x5", 0), ("regular:14,5,1", 2), ("spider:1,2,64", 0), ("queens:7", 1)] {
        let counts: HashSet<_> = Processor::available().map(|processor| node_count(name, code, processor)).collect();
        assert_eq!(counts.len(), 1, "{name}");
    }
}

#[test]
fn structure_needs_almost_no_search() {
    for (name, rule, grundy, most) in [
        ("complete:60", AnyRule::Arc, 0, 60),
        ("complete:203", AnyRule::Arc, 1, 300),
        ("bipartite:20x21", AnyRule::Arc, 0, 100),
        ("hypercube:6", AnyRule::Arc, 0, 0),
        ("hypercube:10", AnyRule::Node, 0, 0),
        ("grid:8x8", AnyRule::Arc, 0, 0),
        ("grid:64x64", AnyRule::Node, 0, 0),
        ("torus:7x10", AnyRule::Arc, 0, 0),
    ] {
        let found = solve(&rule, &board(name), &Options::default());
        assert!(
            found.grundy == Some(grundy) && found.positions <= most,
            "{name}: {:?} {}",
            found.grundy,
            found.positions
        );
    }
}

#[test]
fn the_outcome_takes_less_than_the_value() {
    let positions = |outcome_only| {
        solve(&AnyRule::Arc, &board("grid:3x10"), &Options { outcome_only, ..Options::default() }).positions
    };
    assert!(2 * positions(true) < positions(false));
}

#[test]
fn a_stop_stores_nothing_false() {
    let (position, mut solver) = (board("grid:5x6"), Engine::default());
    let cancel = Cancel::default();
    cancel.cancel();
    let found =
        solver.solve(&AnyRule::Arc, &position, &Options::default(), &Budget::default().with_cancel(cancel)).unwrap();
    assert_eq!((found.stopped, found.outcome), (Some(Stop::Cancelled), None));
    let budgets = (0..).map(|step| Budget::default().with_time(std::time::Duration::from_micros(20 * step)));
    let mut answers =
        budgets.map(|budget| solver.solve(&AnyRule::Arc, &position, &Options::default(), &budget).unwrap());
    assert_eq!(answers.find_map(|found| found.grundy), Some(2));
}

/// Few hashes for many keys, long keys, and stops in the middle of upkeep.
#[test]
fn the_table_never_confuses_keys() {
    let (running, stopped) = (Budget::default().start(), Budget::default().with_time(Default::default()).start());
    let fact = |number: u64| {
        let key: Vec<_> =
            (0..if number % 1000 == 7 { 300 } else { 1 + number % 3 }).map(|word| mix(number + word)).collect();
        (Hash::of(number % 4096), key, Knowledge::exactly((mix(number) % 1000) as u16))
    };
    for bytes in [0, 1 << 16, 1 << 22] {
        let (mut table, mut cursor) = (Table::new(bytes), Cursor::default());
        for number in 0..300_000 {
            let (hash, key, known) = fact(number);
            if table.put(&mut cursor, hash, &key, known, known) {
                let _ = table.tidy(&stopped);
                table.tidy(&running).unwrap();
            }
        }
        let found = (0..300_000).map(fact).map(|(hash, key, known)| (table.get(hash, &key), known));
        let kept = found.filter(|&(found, _)| found != Knowledge::default()).inspect(|(a, b)| assert_eq!(a, b)).count();
        assert!(kept > bytes / 256 && table.bytes() <= bytes.max(2048), "{kept} in {bytes}");
    }
}

fn decode(key: &[u64]) -> Vec<[usize; 2]> {
    let (mut graph, mut edges) = (Compact::default(), Vec::new());
    key::decode(key, &mut graph).unwrap();
    graph.edges(&mut edges);
    edges.into_iter().map(|edge| edge.map(usize::from)).collect()
}

#[test]
fn a_checkpoint_with_another_key_scheme_is_keyed_again() {
    for rules in kayles_rules().chain(Rules::both("octal:0.137")) {
        let name = if rules.name == "node-kayles" { "regular:30,3,1" } else { "regular:22,3,1" };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        let options = Options { checkpoint: Some(path.clone()), ..Options::default() };
        let first = solve(&rules.rule, &board(name), &options);
        let bytes = std::fs::read(&path).unwrap();
        let mut words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        words.pop();
        // No fact can be found under these hashes.
        let mut place = 7 + words[6].div_ceil(8) as usize;
        while place < words.len() {
            words[place] ^= mix(place as u64) << 24;
            place += 1 + (words[place] >> 16 & 0xFF) as usize;
        }
        let mut resumed = |scheme| {
            words[3] = scheme;
            let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            std::fs::write(&path, [&bytes[..], &u64::from(crc32fast::hash(&bytes)).to_le_bytes()].concat()).unwrap();
            solve(&rules.rule, &board(name), &options)
        };
        let (lost, keyed) = (resumed(1), resumed(2));
        assert_eq!([lost.grundy, keyed.grundy], [first.grundy; 2]);
        assert!(10 * keyed.positions < lost.positions, "{rules:?}: {} of {}", keyed.positions, lost.positions);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn keys_spell_their_graphs((order, edges) in multigraph(1..90, 100), narrow: bool) {
        let mut degrees = vec![0; order];
        let fits = |&[a, b]: &[usize; 2]| {
            (degrees[a], degrees[b]) = (degrees[a] + 1, degrees[b] + 1);
            !narrow || degrees[a].max(degrees[b]) <= 4
        };
        let graph = numbered(order, &edges.into_iter().filter(fits).collect::<Vec<_>>());
        let (position, head, mut pass) = (Position::new(&graph), 1, MoveList::default());
        pass.push_set(&[]);
        let (seeds, graph): (Vec<_>, _) = (graph.vertices().collect(), &mut Compact::default());
        super::super::board::Board::new(&position).load(&seeds, graph, &Budget::default().start()).unwrap();
        let (mut splitter, mut batch, graph) = (Splitter::default(), Batch::default(), &*graph);
        splitter.split(graph, NodeKayles, &pass.lot(0), &mut batch);
        let (from, mut found) = (Remains { graph, batch: &batch, lane: 0 }, HashSet::new());
        for root in splitter.layers.iter().map(|layer| layer.root.0[0]) {
            let (mut quick, mut plain) = (Keyed::default(), Keyed::default());
            quick.set(head, from, root);
            plain.begin();
            plain.append(from, root);
            plain.finish(head);
            prop_assert_eq!(&quick.key, &plain.key);
            let old = decode(&quick.key).into_iter().map(|edge| edge.map(|end| quick.origins[end]));
            found.extend(old.map(|[a, b]| [a.min(b), a.max(b)]));
        }
        let mut expected = Vec::new();
        graph.edges(&mut expected);
        prop_assert_eq!(found, expected.into_iter().collect());
    }
}
