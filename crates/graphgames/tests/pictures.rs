//! What a picture marks is what the answer says, for every game and overlay.

use std::collections::{BTreeMap, BTreeSet};

use graphgames::budget::Budget;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Feature, Options, Question, Ruleset, Solver};
use graphgames::scene::{Layout, Scene};
use graphgames::{Graph, Move, MoveKind, boards};

/// Each move as the names of its vertices, or as its edge.
fn named(made: &Move, graph: &Graph) -> String {
    match made {
        Move::Edge(edge) => edge.to_string(),
        _ => made.name(graph),
    }
}

/// The moves that a reader would take for winning, and the value written on each move, read back from the SVG.
fn read(scene: &Scene, kind: MoveKind) -> (BTreeSet<String>, BTreeMap<String, u32>) {
    let (svg, graph) = (scene.to_live().svg, scene.layout().graph());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let (mut winning, mut values) = (BTreeSet::new(), BTreeMap::new());
    for group in document.descendants() {
        let classes = Vec::from_iter(group.attribute("class").unwrap_or_default().split(' '));
        let texts = || group.children().filter_map(|child| child.text());
        let name = match (classes[0], group.attribute("data-edge")) {
            ("badge", Some(number)) if kind == MoveKind::Edge => format!("e{number}"),
            ("badge", Some(number)) => {
                Move::Set(Move::Edge(number.parse().unwrap()).vertices(graph).into()).name(graph)
            }
            ("badge" | "vertex", None) => texts().next().unwrap().into(),
            _ => continue,
        };
        values.extend(texts().filter_map(|text| Some((name.clone(), text.strip_prefix('→')?.parse().unwrap()))));
        winning.extend(classes.contains(&"winning").then_some(name));
    }
    (winning, values)
}

/// The winning moves, found by making each move.
fn tried(record: &mut Record) -> (BTreeSet<String>, BTreeMap<String, u32>) {
    let (mover, mut winning, mut values) = (record.mover(), BTreeSet::new(), BTreeMap::new());
    for made in record.legal_moves() {
        let name = named(&made, record.graph());
        record.play(made).unwrap();
        let after = record.analyse(&Budget::default()).unwrap();
        values.extend(after.grundy().map(|value| (name.clone(), value)));
        winning.extend((after.winner() == Some(mover)).then_some(name));
        record.undo();
    }
    (winning, values)
}

fn games() -> impl Iterator<Item = &'static Ruleset> {
    let octal = ["octal:0.33", "octal:0.137", "octal:0.007", "octal:0.7777"].map(|name| rulesets::find(name).unwrap());
    let normal = rulesets::all().iter().copied().chain(octal);
    normal.flat_map(|game| [Some(game), game.misere().ok()]).flatten()
}

#[test]
fn every_overlay_marks_exactly_the_winning_moves() {
    let (budget, mut larger) = (Budget::default(), 0);
    for (game, board) in
        games().flat_map(|game| ["spider:1,2,3", "grid:3x3", "lesson", "complete:7"].map(|b| (game, b)))
    {
        let mut setup = Setup::new(game, &boards::build(board).unwrap());
        setup.pick_terminals();
        let mut record = Record::new(setup).unwrap();
        while record.winner().is_none() {
            let (winning, values) = tried(&mut record);
            larger += winning.iter().filter(|name| name.matches('+').count() > 1).count();
            for overlay in game.overlays {
                let (marked, notes) = read(&record.scene_with(overlay.name, &budget).unwrap(), game.moves);
                assert_eq!(marked, winning, "{} on {board}, {}: {record:?}", game.name, overlay.name);
                assert!(notes.iter().all(|(name, value)| values[name] == *value), "{record:?}: {notes:?} {values:?}");
                assert!(!overlay.has_move_values || winning.iter().all(|name| notes[name] == 0));
            }
            let made = record.choose(&game.levels[0], &budget).unwrap().chosen;
            record.play(made).unwrap();
        }
    }
    assert!(larger > 20);
}

#[test]
fn the_picture_of_an_answer_marks_every_move_that_it_shows_to_win() {
    for game in games().filter(|game| game.has(Feature::Values)) {
        let mut record = Record::new(Setup::new(game, &boards::build("spider:1,2,3").unwrap())).unwrap();
        let options = Options { move_values: true, ..Options::default() };
        let answer = Solver::new(game).answer(Question { position: record.position(), options }, &Budget::default());
        let scene = answer.unwrap().scene(&Layout::new(record.graph()).unwrap());
        assert_eq!(read(&scene, game.moves), tried(&mut record), "{}", game.name);
    }
}

#[test]
fn a_stopped_analysis_keeps_the_winner_and_a_move() {
    let mut record = Record::new(Setup::new(rulesets::all()[1], &boards::build("grid:8x7").unwrap())).unwrap();
    let answer = record.analyse(&Budget::default().with_time(std::time::Duration::from_secs(2))).unwrap();
    assert!(answer.stopped().is_some() && !answer.winning_moves().is_empty());
    assert_eq!(answer.explain_turn()[0], "First wins: the Grundy value is at least 1, with First to move.");
}
