//! The game record, over every ruleset in the registry.

use graphgames::boards;
use graphgames::budget::Budget;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Certainty, Player, Ruleset};

fn record(ruleset: &'static Ruleset, board: &str, seed: u64) -> Record {
    let mut setup = Setup::new(ruleset, &boards::build(board).unwrap());
    (setup.name, setup.seed) = (board.into(), seed);
    setup.pick_terminals();
    Record::new(setup).unwrap()
}

fn played(game: &str, board: &str, moves: &str) -> Record {
    let mut record = record(rulesets::find(game).unwrap(), board, 0);
    moves.split_whitespace().for_each(|text| record.play(record.parse_move(text).unwrap()).unwrap());
    record
}

#[test]
fn every_ruleset_conforms_under_random_play() {
    let budget = Budget::default();
    let others = [
        "octal:0.07",
        "octal:0.137",
        "misere:arc-kayles",
        "misere:node-kayles",
        "misere:odd-deletion",
        "misere:octal:0.33",
    ]
    .map(|name| rulesets::find(name).unwrap());
    for &ruleset in rulesets::all().iter().chain(&others) {
        for board in ruleset.boards {
            assert!(record(ruleset, &board.replace("SEED", "1"), 0).winner().is_none(), "{board}");
        }
        for (board, seed) in
            ["lesson", "petersen", "grid:3x4", "torus:2x3", "cycle:2"].into_iter().flat_map(|b| [(b, 1), (b, 2)])
        {
            let mut record = record(ruleset, board, seed);
            let mut seen = Vec::new();
            while record.winner().is_none() {
                let (legal, mover, analysis) = (record.legal_moves(), record.mover(), record.analyse(&budget).unwrap());
                let winning = analysis.winning_moves();
                assert!(!legal.is_empty() && legal.is_sorted() && analysis.certainty() == Certainty::Proved);
                assert_eq!(analysis.winner() == Some(mover), !winning.is_empty());
                for made in &legal {
                    record.play(made.clone()).unwrap();
                    assert_eq!(record.analyse(&budget).unwrap().winner() == Some(mover), winning.contains(made));
                    assert_eq!(record.undo().as_ref(), Some(made));
                }
                for level in ruleset.levels {
                    let choice = record.choose(level, &budget).unwrap();
                    assert!(legal.contains(&choice.chosen) && !choice.reason.is_empty());
                    let keeps = winning.is_empty() || winning.contains(&choice.chosen);
                    assert!(keeps || choice.certainty != Certainty::Proved, "{} in {record:?}", level.name);
                }
                for overlay in ruleset.overlays {
                    roxmltree::Document::parse(&record.scene_with(overlay.name, &budget).unwrap().to_svg()).unwrap();
                }
                seen.push((record.position().start, legal));
                let made = record.choose(&ruleset.levels[0], &budget).unwrap().chosen;
                record.play(made.clone()).unwrap();
                assert!(record.play(made).is_err() && record.mover() == mover.other());
            }
            assert!(record.legal_moves().is_empty() && record.choose(ruleset.strongest(), &budget).is_none());
            assert_eq!(record.analyse(&budget).unwrap().winner(), record.winner());
            let saved = record.to_json();
            assert_eq!(Record::from_json(saved.as_bytes()).unwrap().to_json(), saved);
            assert_eq!(Record::from_code(&record.to_code()).unwrap().to_json(), saved);
            while record.undo().is_some() {
                assert_eq!(seen.pop(), Some((record.position().start, record.legal_moves())));
            }
        }
    }
}

#[test]
fn in_misere_play_the_last_move_loses() {
    let mut record = played("misere:arc-kayles", "path:4", "2");
    assert_eq!(Record::from_code(&record.to_code()).unwrap().status(), "Second wins");
    let review = record.review(&Budget::default());
    assert_eq!(review.lines[1], "Move 1: First's e2 (1–2) gave up the win. What would have won: e1 (0–1), e3 (2–3).");
    assert_eq!(played("arc-kayles", "path:4", "2").status(), "First wins");
    assert_eq!(rulesets::find("misere:shannon").unwrap_err().to_string(), "Shannon switching has no misère play");
}

#[test]
fn a_digit_before_the_point_is_refused_with_the_reason() {
    assert_eq!(rulesets::find("octal:00.330").unwrap().name, "octal:0.33");
    for (code, why) in [("4.3", "no graph falls apart"), ("2.7", "never end"), ("12.7", "a code is 0")] {
        assert!(rulesets::find(&format!("octal:{code}")).unwrap_err().to_string().contains(why), "{code}");
    }
}

#[test]
fn variations_survive_undo_and_saving() {
    let mut record = played("shannon", "w5", "1 2 3");
    record.undo();
    record.undo();
    record.play(record.parse_move("t c").unwrap()).unwrap();
    record.undo();
    record.play(record.parse_move("E2").unwrap()).unwrap();
    record.redo();
    record.undo();
    record.undo();
    let mut record = Record::from_code(&format!("http://127.0.0.1:1/#play/{}", record.to_code())).unwrap();
    let names =
        |record: &Record, moves: Vec<_>| moves.into_iter().map(|made| record.name_move(&made)).collect::<Vec<_>>();
    assert_eq!(names(&record, record.variations()), ["e2 (s–c)", "e7 (c–t)"]);
    while record.redo().is_some() {}
    assert_eq!(names(&record, record.line()), ["e1 (s–v1)", "e2 (s–c)", "e3 (s–v2)"]);
}

#[test]
fn typed_moves() {
    let record = played("shannon", "lesson", "1");
    assert_eq!(record.name_move(&record.parse_move(" U-s ").unwrap()), "e4 (s–u)");
    for (text, reason) in [
        ("1.9", "is not a move"),
        ("s t", "no edge joins s and t"),
        ("s z", "no vertex \"z\""),
        ("-1", "is not a move"),
    ] {
        assert!(record.parse_move(text).unwrap_err().to_string().contains(reason), "{text}");
    }
    let map = played("arc-kayles", "risk", "");
    assert!(
        map.name_move(&map.parse_move("north africa western europe").unwrap()).contains("North Africa–Western Europe")
    );
}

#[test]
fn the_review_names_each_turn_of_fortune() {
    let mut record = played("shannon", "bridgit:2", "1 2 3 4");
    let review = record.review(&Budget::default());
    assert_eq!((record.winner(), record.line().len(), review.unjudged), (Some(Player::Two), 4, 0));
    assert_eq!(review.lines[1..], ["Move 3: Short's e3 (s–3) gave up the win. What would have won: e4 (3–t)."]);
}

#[test]
fn version_1_opens_whole() {
    let saved = include_str!("data/game-v1.json");
    for record in [Record::from_json(saved.as_bytes()), Record::from_code(include_str!("data/game-v1.code"))] {
        let record = record.unwrap();
        assert_eq!(record.to_json(), saved.replace("\"version\":1", "\"version\":3"));
        assert_eq!(
            (record.line().len(), record.variations().len(), record.setup().seats[1].unwrap().name),
            (2, 2, "perfect")
        );
    }
}

#[test]
fn version_2_opens_whole() {
    let saved = include_str!("data/game-v2.json");
    let record = Record::from_json(saved.as_bytes()).unwrap();
    assert_eq!(record.to_json(), saved.replace("\"version\":2", "\"version\":3"));
    let names: Vec<_> =
        record.line().into_iter().chain(record.variations()).map(|made| record.name_move(&made)).collect();
    assert_eq!(names, ["Alaska+Alberta+Ontario", "Peru", "China+India"]);
    let error = Record::from_json(saved.replace("[[0,[", "[[0,[99,").as_bytes()).unwrap_err().to_string();
    assert!(error.contains("move 1: the move names a vertex that the graph does not have"), "{error}");
}

#[test]
fn version_3_opens_whole() {
    let saved = include_str!("data/game-v3.json");
    let record = Record::from_json(saved.as_bytes()).unwrap();
    let graph = record.graph();
    assert_eq!((record.to_json().as_str(), record.status().as_str()), (saved, "Second to move"));
    assert_eq!(graph.terminals.unwrap().map(|end| graph.name(end)), ["b", "c"]);
    let b = graph.find("b").unwrap();
    assert_eq!((graph.drawn_at(b), graph.point(b)), (Some([120.0, -40.0]), None));
}

#[test]
fn typed_sets() {
    let mut record = played("octal:0.777", "risk", "Peru");
    for text in ["egypt+north africa", "North Africa, Egypt", " egypt + north africa "] {
        assert!(record.name_move(&record.parse_move(text).unwrap()).contains("North Africa"), "{text}");
    }
    assert_eq!(record.parse_move("china india"), record.parse_move("India-China"));
    assert_eq!(record.parse_move("e1").unwrap().vertices(record.graph()).len(), 2);
    for (text, reason) in [
        ("china+brazil", "not a move here"),
        ("brazil peru", "Peru is already gone"),
        ("china china", "names China twice"),
        ("north africa+egpyt", "Egypt"),
        ("+", "vertex names"),
    ] {
        let error = record.parse_move(text).and_then(|made| record.play(made)).unwrap_err();
        assert!(error.to_string().contains(reason), "{text}: {error}");
    }
}

#[test]
fn damage_is_refused() {
    let saved = include_str!("data/game-v1.json").trim();
    assert!((0..saved.len()).all(|end| Record::from_json(&saved.as_bytes()[..end]).is_err()));
    for (old, new, reason) in [
        ("\"version\":1", "\"version\":4", "has version 4"),
        ("[0,1],[1,", "[0,1],[9,", "no move 9"),
        ("\"moves\":[[0,1]", "\"moves\":[[0,99]", "no edge e99"),
        ("\"edges\":[[0,1]", "\"edges\":[[0,7]", "e1 ends at a vertex that is not listed"),
        ("\"terminals\":[0,4]", "\"terminals\":[0,5]", "names a vertex"),
        ("\"perfect\"", "\"sly\"", "no level \"sly\""),
        ("\"seed\"", "\"sed\"", "unknown field"),
    ] {
        assert!(saved.contains(old), "{old}");
        let error = Record::from_json(saved.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    let code = include_str!("data/game-v1.code").trim();
    assert!((0..code.len()).all(|end| Record::from_code(&code[..end]).is_err()));
    assert!(Record::from_code(&code.replace("gg1_", "gg2_")).unwrap_err().to_string().contains("newer"));
}

#[test]
fn a_saved_name_reads_no_file_and_builds_nothing_huge() {
    for (name, reason) in [
        ("cnf:Cargo.toml", "open it as a file"),
        ("CNF:Cargo.toml", "open it as a file"),
        ("complete:9000", "too large"),
    ] {
        let saved = serde_json::json!({"format": "graphgames-game", "version": 1, "game": "arc-kayles", "name": name,
            "first": "first", "seats": [null, null], "seed": 0, "moves": [], "current": 0, "ahead": 0});
        assert!(Record::from_json(saved.to_string().as_bytes()).unwrap_err().to_string().contains(reason), "{name}");
    }
}

/// Share codes name built-in boards, so their vertices and edges must never change.
#[test]
fn boards_are_frozen() {
    let names = "k4 w5 resilient petersen lesson risk bridgit:4 path:5 cycle:5 star:5 wheel:5 \
        complete:5 bipartite:2x3 grid:3x4 torus:3x4 hypercube:3 petersen:7,2 spider:1,2,3 queens:4 regular:12,3,5";
    let mut checksum = crc32fast::Hasher::new();
    for graph in names.split_whitespace().map(|name| boards::build(name).unwrap()) {
        let ends = graph.edges().flat_map(|edge| graph.ends(edge));
        graph.vertices().chain(ends).for_each(|vertex| checksum.update(format!("{} ", graph.id(vertex)).as_bytes()));
    }
    assert_eq!(checksum.finalize(), 850_903_971);
}
