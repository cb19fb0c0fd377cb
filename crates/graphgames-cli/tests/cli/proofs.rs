//! `solve --certificate FILE.ggproof`, and `verify` on such files.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, Folder, words};

const VERSION_1: [(&[u8], &str); 3] = [
    (include_bytes!("../data/proofs/cram-v1.ggproof"), "grid:4x5"),
    (include_bytes!("../data/proofs/misere-v1.ggproof"), "path:16"),
    (include_bytes!("../data/proofs/octal-v1.ggproof"), "complete:9"),
];

fn files(folder: &Folder) -> usize {
    std::fs::read_dir(folder.path("")).unwrap().count()
}

#[test]
fn a_proof_holds_all_that_the_answer_says() {
    let folder = Folder::new();
    folder.run("solve arc-kayles grid:5x6 --checkpoint saved --timeout 20ms");
    for (game, board, flags) in [
        ("arc-kayles", "grid:5x6", "--checkpoint saved"),
        ("arc-kayles", "grid:5x6", "--threads 3 --memory 2M"),
        ("arc-kayles", "grid:3x8", "--misere --all-moves"),
        ("arc-kayles", "grid:4x5", "--outcome-only"),
        ("node-kayles", "risk", "--removed China,Egypt,Ukraine --move-values"),
        ("odd-deletion", "petersen", "--misere"),
        ("octal:0.137", "grid:3x4", "--all-moves"),
    ] {
        let answer = folder.json(&format!("solve {game} {board} {flags} --certificate p.GGproof"));
        let claim = folder.json(&format!("verify p.GGproof --graph {board}"));
        let counts = |found: &serde_json::Value| found["winning_moves"].as_array().unwrap().len();
        assert_eq!(
            json!([claim["valid"], claim["game"], claim["outcome"], claim["grundy"], claim["misere"]]),
            json!([true, game, answer["outcome"], answer["grundy"], flags.contains("misere")])
        );
        assert!(counts(&claim) == counts(&answer) || flags.contains("values"), "{game} {flags}");
        folder.refuses("verify p.GGproof --graph k4", "about another graph");
    }
}

#[test]
fn version_1_holds() {
    for (proof, board) in VERSION_1 {
        assert_eq!(Folder::new().pipe(proof, &format!("verify - --graph {board} --json")).json()["valid"], true);
    }
}

#[test]
fn the_name_chooses_the_kind_and_the_content_tells_it() {
    let folder = Folder::new();
    folder.text("solve shannon k4 --certificate s.ggproof");
    assert!(folder.read("s.ggproof").starts_with('{') && folder.text("verify s.ggproof").starts_with("Valid."));
    folder.write("renamed.json", VERSION_1[0].0);
    assert!(folder.text("verify renamed.json").contains("is won by the player to move, and its Grundy value is 2."));
    for line in ["solve arc-kayles grid:8x8 --certificate p.json", "solve octal:0.33 k4 --certificate p.json"] {
        folder.text(line);
        assert!(folder.text("verify p.json").starts_with("Valid."));
    }
}

#[test]
fn a_damaged_proof_is_invalid_and_a_large_one_unknown() {
    let (folder, proof) = (Folder::new(), VERSION_1[0].0);
    folder.write("half.ggproof", &proof[..proof.len() / 2]);
    folder.refuses("verify half.ggproof", "half.ggproof is not valid: the proof is cut off");
    folder.write("text.ggproof", [&proof[..16], b"\r", &proof[16..]].concat());
    folder.refuses("verify text.ggproof", "line ends");
    let ran = folder.pipe(proof, "verify - --memory 4K --json");
    assert_eq!((ran.code, &ran.json()["valid"], &ran.json()["stopped"]), (3, &json!(null), &json!("memory")));
}

/// The answer for this board takes an instant, and its proof minutes.
const LONG: &str = "solve arc-kayles path:4000 --no-tables --certificate p.ggproof --json";

#[test]
fn a_proof_that_is_cut_short_leaves_no_file_and_the_whole_answer() {
    let folder = Folder::new();
    let ran = folder.run(&format!("{LONG} --timeout 2s"));
    assert!(
        ran.code == 3 && ran.json()["grundy"].is_u64() && ran.err.contains("p.ggproof was not written"),
        "{}",
        ran.out
    );
    assert_eq!(files(&folder), 0);

    let run = |command: &mut Command| {
        command.current_dir(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    };
    let child = run(Command::new(BINARY).args(words(LONG))).unwrap();
    // The draft appears once the search is over.
    assert!((0..6000).any(|_| (std::thread::sleep(std::time::Duration::from_millis(10)), files(&folder)).1 > 0));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let full = run(Command::new("bash").args(["-c", &format!("trap '' XFSZ; ulimit -f 200; exec '{BINARY}' {LONG}")]));
    for (child, code) in [(child, 3), (full.unwrap(), 1)] {
        let output = child.wait_with_output().unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &answer["grundy"]), (Some(code), &ran.json()["grundy"]));
    }
    assert_eq!(files(&folder), 0);
}

#[test]
fn maker_breaker_samples_still_open() {
    let folder = Folder::new();
    folder.write("hex.ggproof", include_bytes!("../data/proofs/hex-v3.ggproof"));
    folder.write("grid.ggproof", include_bytes!("../data/proofs/domination-v3.ggproof"));
    folder.write("hex.checkpoint", include_bytes!("../data/hex-checkpoint-v1.bin"));
    assert_eq!(folder.json("verify hex.ggproof --graph hex:4")["moves_to_win"]["short"], 5);
    assert_eq!(folder.json("verify grid.ggproof --graph grid:3x3")["outcome"], "dominator");
    let resumed = folder.json("solve vertex-shannon hex:5 --secured a2 --checkpoint hex.checkpoint");
    assert_eq!((&resumed["outcome"], &resumed["positions"]), (&"first".into(), &0.into()));
}
