//! `--why`, `worksheet`, and what a file says of its making.

use serde_json::json;

use crate::support::Folder;

#[test]
fn arguments_are_named_and_go_as_deep_as_asked() {
    let folder = Folder::new();
    let why = |words: &str| folder.json(&format!("solve {words} --why"))["why"].clone();
    assert_eq!(
        json!([why("arc-kayles grid:8x8")["kind"], why("arc-kayles grid:8x8")["name"]]),
        json!(["pairing", "half turn"])
    );
    assert_eq!(why("arc-kayles grid:4x3")["kind"], "move-then-pairing");
    let sum = why("arc-kayles path:8 --removed 3");
    assert_eq!(
        json!([sum["parts"][0]["name"], sum["parts"][1]["name"], sum["parts"][0]["why"]]),
        json!(["path:3", "path:4", null])
    );
    assert_eq!(why("arc-kayles path:8 --removed 3 --depth 2")["parts"][0]["why"]["kind"], "mex");
    let search = why("arc-kayles grid:5x8 --misere --removed 0,1,2,3,4,5,6,7,8 --outcome-only");
    assert!(["search", "mex"].contains(&search["kind"].as_str().unwrap()));
    assert_eq!(why("shannon bridgit:3")["starters"][1]["why"]["kind"], "forests");
}

#[test]
fn each_puzzle_has_one_winning_move_up_to_symmetry() {
    let folder = Folder::new();
    for (game, difficulty) in
        [("arc-kayles", "hard"), ("node-kayles", "easy"), ("shannon", "hard"), ("vertex-shannon", "medium")]
    {
        let line = format!("worksheet {game} --difficulty {difficulty} --count 3 --seed 5");
        let sheet = folder.json(&line);
        assert!(sheet == folder.json(&line) && sheet != folder.json(&line.replace('5', "6")));
        for puzzle in sheet["puzzles"].as_array().unwrap() {
            let mut record = graphgames::play::Record::from_code(puzzle["code"].as_str().unwrap()).unwrap();
            let (position, mut winning) = (record.position(), Vec::new());
            for made in record.legal_moves() {
                record.play(made.clone()).unwrap();
                let (next, over) = (record.mover(), record.winner());
                let is_won = over.map_or_else(
                    || record.analyse(&Default::default()).unwrap().winning_moves().is_empty(),
                    |winner| winner != next,
                );
                winning.extend(is_won.then_some(made));
                record.undo();
            }
            assert_eq!(
                (position.classes(&winning).len(), winning.len()),
                (1, puzzle["winning_moves"].as_array().unwrap().len())
            );
        }
    }
}

#[test]
fn a_sheet_keeps_its_answers_apart_and_names_as_text() {
    let folder = Folder::new();
    folder.write("g.txt", folder.text("convert grid:3x5 --to edgelist").replace('7', "<b>7"));
    folder.text("worksheet arc-kayles g.txt --count 2 --difficulty easy -o sheet.html --key key.html --labels all");
    let [sheet, key] = ["sheet.html", "key.html"].map(|name| folder.read(name));
    assert!(sheet.contains("#play/") && !sheet.contains("Answers") && key.contains("Answers"));
    assert!(![sheet, key].iter().any(|page| page.contains("<b>7")));
    folder.refuses("worksheet arc-kayles path:3 -o none.html", "only 0 different puzzles");
    assert!(!folder.path("none.html").exists());
}

#[test]
fn files_say_what_made_them() {
    let folder = Folder::new();
    let version = format!("graphgames {}", env!("CARGO_PKG_VERSION"));
    for (line, file) in [
        ("solve shannon k4 --certificate", "a.json"),
        ("solve arc-kayles grid:2x3 --certificate", "a.ggproof"),
        ("solve arc-kayles grid:2x3 --draw", "a.tex"),
    ] {
        folder.text(&format!("{line} {file}"));
        let text = String::from_utf8_lossy(&std::fs::read(folder.path(file)).unwrap()).into_owned();
        assert!(text.contains(&version) && text.contains(&format!("graphgames {line}")), "{file}");
    }
}
