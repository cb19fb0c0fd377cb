//! `solve arc-kayles` and `solve node-kayles`.

use serde_json::{Value, json};

use crate::support::Folder;

const CERTIFICATE_1: &str = include_str!("../data/kayles-certificate-v1.json");
/// Arc Kayles on `grid:3x5`, solved.
const CHECKPOINT_1: &[u8] = include_bytes!("../data/kayles-checkpoint-v1.bin");

#[test]
fn values_and_moves() {
    let folder = Folder::new();
    let answer = folder.json("solve arc-kayles path:4 --all-moves");
    assert_eq!(json!([answer["outcome"], answer["grundy"], answer["winning_moves"]]), json!(["first", 2, [2]]));
    let answer = folder.json("solve node-kayles path:5 --removed 0,1 --all-moves");
    assert_eq!(json!([answer["outcome"], answer["grundy"], answer["winning_moves"]]), json!(["first", 2, ["3"]]));
    assert!(folder.text("solve arc-kayles path:7 --removed 3").contains("XOR of the values of 2 components"));
    assert_eq!(folder.json("solve arc-kayles grid:4x5 --memory 1K")["grundy"], 2);
    let looped = folder.pipe("a a\na b\na b\n", "solve arc-kayles - --all-moves --json");
    assert!(looped.json()["winning_moves"] == json!([2]) && looped.err.contains("ignoring 1 loop"));
    folder.refuses("solve arc-kayles path:4 --removed 9", "no vertex \"9\"");
    folder.refuses("solve arc-kayles grid:101x101", "the limit is 4,096");
    assert_eq!(folder.run("solve arc-kayles path:4 --memory lots").code, 2);
}

#[test]
fn a_timeout_says_unknown() {
    for board in ["grid:9x9", "regular:1024,3,1"] {
        let ran = Folder::new().run(&format!("solve arc-kayles {board} --timeout 0.2s --json"));
        let answer = ran.json();
        assert_eq!(
            json!([ran.code, answer["outcome"], answer["grundy"], answer["stopped"]]),
            json!([3, "unknown", null, "timeout"])
        );
    }
}

#[test]
fn conventions_and_modes() {
    let folder = Folder::new();
    assert_eq!(folder.json("solve arc-kayles grid:3x6 --misere --threads 2")["grundy"], 1);
    assert!(
        folder.text("solve node-kayles path:1 --misere").starts_with("The player to move loses. The misère Grundy")
    );
    let answer = folder.json("solve arc-kayles path:1 --misere");
    assert_eq!(json!([answer["outcome"], answer["grundy"], answer["winning_moves"]]), json!(["first", 1, []]));
    let answer = folder.json("solve arc-kayles grid:4x7 --outcome-only --threads 0");
    assert_eq!(json!([answer["outcome"], answer["grundy"]]), json!(["first", null]));
    assert_eq!(answer["winning_moves"].as_array().unwrap().len(), 1);
    let values = json!([{"move": 1, "grundy": 1}, {"move": 2, "grundy": 0}, {"move": 3, "grundy": 1}]);
    assert_eq!(folder.json("solve arc-kayles path:4 --move-values")["move_values"], values);
    assert!(folder.text("solve node-kayles path:3 --move-values").contains("Moves that leave the value 1: 0, 2."));
    folder.refuses("solve arc-kayles path:5000 --removed 2500 --misere", "limit for misère play is 4,096");
    assert_eq!(folder.run("solve arc-kayles path:4 --threads 257").code, 2);
}

#[test]
fn certificates_hold_for_their_graph_only() {
    let folder = Folder::new();
    for (game, board, flags, grundy) in [
        ("arc-kayles", "grid:4x5", "", json!(2)),
        ("arc-kayles", "grid:4x5", "--outcome-only", json!(null)),
        ("arc-kayles", "grid:3x6", "--misere", json!(1)),
        ("node-kayles", "path:9", "--removed 3", json!(1)),
    ] {
        folder.text(&format!("solve {game} {board} {flags} --certificate proof.json"));
        let claim = folder.json(&format!("verify proof.json --graph {board}"));
        assert_eq!(json!([claim["valid"], claim["game"], claim["grundy"]]), json!([true, game, grundy]));
        folder.refuses("verify proof.json --graph k4", "about another graph");
    }
    let ran = folder.run("solve arc-kayles grid:9x9 --timeout 0.2s --certificate big.json --json");
    assert!(ran.code == 3 && ran.err.contains("big.json was not written") && !folder.path("big.json").exists());
    let ran = folder.run("solve arc-kayles path:4 --certificate no/folder.json --json");
    assert!(ran.code == 1 && ran.err.contains("cannot write") && ran.json()["grundy"] == 2);
    folder.refuses("solve arc-kayles path:4 --certificate same --checkpoint same", "a file each");
}

#[test]
fn false_certificates_are_rejected_with_the_reason() {
    let folder = Folder::new();
    assert!(
        folder.pipe(CERTIFICATE_1, "verify -").out.contains("first player wins Arc Kayles, and the Grundy value is 2")
    );
    for (pointer, value, reason) in [
        ("/version", json!(2), "version 2"),
        ("/outcome", json!("second"), "do not show that the second player wins"),
        ("/outcome", json!("draw"), "not first or second"),
        ("/grundy", json!(1), "do not show that the value is 1"),
        ("/misere", json!(true), "may have an option of value 1"),
        ("/game", json!("node-kayles"), "may have an option"),
        ("/removed", json!(["e", "e"]), "removed twice"),
        ("/removed", json!(["a", "e"]), "not a set of surviving vertices"),
        ("/removed", json!([]), "do not show"),
        ("/values/0", json!(["1", 0]), "holds no move"),
        ("/values/0/0", json!("xyz"), "not a set"),
        ("/values/0/1", json!(200), "no position has the value 200"),
        ("/values/2/1", json!(3), "no option of the set f is shown to have the value 2"),
        ("/values", json!([["f", 2]]), "the set f may have an option of value 2"),
        ("/excluded", json!([["f", 2]]), "no option of the set f"),
    ] {
        let mut certificate: Value = serde_json::from_str(CERTIFICATE_1).unwrap();
        *certificate.pointer_mut(pointer).unwrap() = value;
        let ran = folder.pipe(certificate.to_string(), "verify -");
        assert!(ran.code == 1 && ran.err.contains(reason), "{pointer} {reason}: {}", ran.err);
    }
}

#[test]
fn checkpoints_resume() {
    let folder = Folder::new();
    // If this needs any search, the keys have changed, and so must the key scheme.
    folder.write("old", CHECKPOINT_1);
    let answer = folder.json("solve arc-kayles grid:3x5 --checkpoint old");
    assert_eq!(json!([answer["grundy"], answer["positions"]]), json!([1, 0]));
    assert_eq!(folder.json("solve arc-kayles grid:3x5 --checkpoint old --memory 1K --all-moves")["grundy"], 1);

    let run = |step: u64| folder.run(&format!("solve arc-kayles grid:5x6 --checkpoint new --timeout {step}ms --json"));
    let last = (0..).map(|step| run(10 * step)).find(|ran| ran.code != 3).unwrap();
    assert_eq!(json!([last.code, last.json()["grundy"], run(60_000).json()["positions"]]), json!([0, 2, 0]));
}

#[test]
fn wrong_checkpoints_are_refused_and_left_alone() {
    let folder = Folder::new();
    let with = |place: usize, byte: u8| [&CHECKPOINT_1[..place], &[byte], &CHECKPOINT_1[place + 1..]].concat();
    for (game, bytes, reason) in [
        ("arc-kayles grid:5x3", CHECKPOINT_1.to_vec(), "for another graph"),
        ("node-kayles grid:3x5", CHECKPOINT_1.to_vec(), "for Arc Kayles in normal play, not Node Kayles"),
        ("arc-kayles grid:3x5 --misere", CHECKPOINT_1.to_vec(), "not Arc Kayles in misère play"),
        ("arc-kayles grid:3x5", with(16, 3), "has version 3"),
        ("arc-kayles grid:3x5", with(48, !CHECKPOINT_1[48]), "damaged"),
        ("arc-kayles grid:3x5", CHECKPOINT_1[..CHECKPOINT_1.len() - 8].to_vec(), "damaged or cut off"),
        ("arc-kayles grid:3x5", CHECKPOINT_1[..20].to_vec(), "damaged or cut off"),
        ("arc-kayles grid:3x5", b"my thesis".to_vec(), "not a checkpoint"),
    ] {
        folder.write("saved", &bytes);
        folder.refuses(&format!("solve {game} --checkpoint saved"), reason);
        assert_eq!(std::fs::read(folder.path("saved")).unwrap(), bytes);
    }
    folder.write("saved", include_bytes!("../data/kayles-checkpoint-other-scheme.bin"));
    assert_eq!(folder.json("solve arc-kayles grid:3x5 --checkpoint saved")["grundy"], 1);
    folder.refuses("solve arc-kayles grid:9x9 --checkpoint no/folder", "cannot write the checkpoint");
    folder.refuses("solve arc-kayles grid:9x9 --checkpoint .", "ordinary file");
}
