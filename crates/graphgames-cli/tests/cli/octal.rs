//! Octal games, in every command that names a game.

use serde_json::json;

use crate::support::{Folder, graph_lines};

#[test]
fn a_code_works_wherever_a_game_is_named() {
    let folder = Folder::new();
    folder.write("star.csv", "from,to\nhub,a\nhub,b\nhub,c\n");
    let answer = folder.json("solve octal:0.33 star.csv --all-moves --move-values");
    assert_eq!((&answer["grundy"], &answer["winning_moves"]), (&json!(1), &json!([["a"], ["b"], ["c"]])));
    assert!(folder.text("solve OCTAL:.0070 path:5").contains("The player to move wins. The Grundy value is 1."));
    assert_eq!(folder.json("move octal:0.007 path:3")["move"].as_array().unwrap().len(), 3);
    assert!(folder.text("match octal:0.137 grid:3x3 easy hard --games 2").contains("perfect"));
    assert_eq!(folder.json("sequence octal:0.33 path:{n} --range 1..30")["period"], 3);
    folder.text("draw star.csv --game octal:0.77 --moves hub+a,b --overlay moves -o star.svg");
    assert!(folder.read("star.svg").contains("by-second"));
    folder.refuses("draw star.csv --game octal:0.33 --moves hub+a -o star.svg", "not a move here");
    folder.write("in.g6", "Ch\n");
    assert!(folder.text("batch octal:0.007 in.g6 --csv --store s.db").ends_with("1,Ch,4,3,first,1,0+1+2,\n"));
    assert!(folder.text("batch octal:0.33 in.g6 --csv --store s.db").ends_with("1,Ch,4,3,first,1,0,\n"));
}

#[test]
fn the_code_007_is_arc_kayles() {
    let folder = Folder::new();
    let [octal, arc] = ["octal:0.07", "arc-kayles"].map(|game| folder.json(&format!("solve {game} grid:4x7")));
    assert_eq!((&octal["grundy"], &octal["positions"]), (&arc["grundy"], &arc["positions"]));
    folder.write("in.g6", graph_lines(50, 9));
    let [octal, arc] = ["octal:0.07", "arc-kayles"].map(|game| folder.text(&format!("batch {game} in.g6 --summary")));
    assert_eq!(octal, arc);
}

#[test]
fn a_malformed_code_is_shown_a_good_one() {
    let (folder, long) = (Folder::new(), format!("octal:0.{}", "3".repeat(33)));
    for code in ["octal", "octal:", "octal:33", "octal:0.38", "octal:4.07", "octal:0.", "0.33", "octal:0,33", &long] {
        for command in ["solve", "move", "batch"] {
            let ran = folder.run(&format!("{command} {code} k4"));
            assert!(ran.code == 2 && ran.err.contains("write it like octal:0.137"), "{command} {code}: {}", ran.err);
        }
    }
}

#[test]
fn checkpoints_of_version_2_resume_for_their_own_rule_alone() {
    let folder = Folder::new();
    folder.write("old", include_bytes!("../data/octal-checkpoint-v2.bin"));
    let fresh = folder.json("solve octal:0.137 grid:3x4");
    let resumed = folder.json("solve octal:0.137 grid:3x4 --checkpoint old");
    assert!(fresh["positions"] != 0 && resumed["positions"] == 0 && resumed["grundy"] == fresh["grundy"]);
    folder.refuses("solve octal:0.13 grid:3x4 --checkpoint old", "for octal:0.137 in normal play, not octal:0.13 in");
    folder.refuses("solve arc-kayles grid:3x4 --checkpoint old", "not Arc Kayles");
    folder.write("older", include_bytes!("../data/kayles-checkpoint-v1.bin"));
    folder.refuses("solve odd-deletion grid:3x5 --checkpoint older", "for Arc Kayles in normal play, not odd-deletion");
}
