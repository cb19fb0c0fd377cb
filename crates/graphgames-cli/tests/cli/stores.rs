//! `batch --store` and `merge`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use rusqlite::Connection;
use serde_json::json;

use crate::support::{BINARY, Folder, graph_lines};

/// The answers to [`SAMPLE_LINES`] in three games.
const VERSION_1: &[u8] = include_bytes!("../data/store-v1.db");
const SAMPLE_LINES: &str = "Ch\nDhc\n:Fa@x^\nIheA@GUAo\n";
const RESUME: &str = "batch arc-kayles in.g6 --store s.db";

fn census(count: usize) -> (Folder, String) {
    let folder = Folder::new();
    folder.write("in.g6", graph_lines(count, 11));
    let whole = folder.text("batch arc-kayles in.g6");
    (folder, whole)
}

/// Another program that is in the middle of reading.
fn reader(folder: &Folder) -> Connection {
    let reader = Connection::open(folder.path("s.db")).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    assert!(count(&reader) > 0);
    reader
}

fn count(store: &Connection) -> i64 {
    store.query_row("SELECT count(*) FROM results", [], |row| row.get(0)).unwrap()
}

#[test]
fn a_kill_at_any_moment_loses_and_doubles_no_row() {
    let (folder, whole) = census(12_000);
    let start = |input| {
        let mut command = Command::new(BINARY);
        command.current_dir(folder.path("")).args(["batch", "arc-kayles", input, "--store", "s.db"]);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for (input, delay) in [0, 3, 10, 30].map(|delay| ("in.g6", delay)).into_iter().chain([("-", 0), ("in.g6", 600)]) {
        let mut child = start(input);
        if input == "-" {
            // The pipe stays open, so this run can only save on the way. It dies as the file grows.
            child.stdin.as_ref().unwrap().write_all(graph_lines(4000, 11).as_bytes()).unwrap();
            let has_grown = |_| {
                std::thread::sleep(Duration::from_millis(1));
                folder.size("s.db") + folder.size("s.db-wal") > 60_000
            };
            assert!((0..120_000).any(has_grown));
        }
        std::thread::sleep(Duration::from_millis(delay));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(folder.text(RESUME) == whole);
    let again = folder.run(RESUME);
    assert!(again.out == whole && again.err.contains("12,000 answers came from the store"), "{}", again.err);
}

#[test]
fn a_store_that_cannot_grow_keeps_what_it_has() {
    let (folder, whole) = census(6000);
    folder.pipe(graph_lines(100, 11), "batch arc-kayles --store s.db");
    let script = format!("trap '' XFSZ; ulimit -f 128; exec \"$0\" {RESUME}");
    let full = Command::new("sh").current_dir(folder.path("")).args(["-c", &script, BINARY]).output().unwrap();
    let complaint = String::from_utf8(full.stderr).unwrap();
    assert!(
        full.status.code() == Some(1) && complaint.contains("s.db") && complaint.contains("make room"),
        "{complaint}"
    );
    let resumed = folder.run(RESUME);
    assert!(resumed.out == whole && resumed.err.contains("came from the store"));
}

#[test]
fn shards_merge_and_questions_stay_apart() {
    let (folder, whole) = census(600);
    for index in 0..3 {
        folder.text(&format!("batch arc-kayles in.g6 --shard {index}/3 --store {index}.db --summary"));
    }
    let distinct = graph_lines(600, 11).lines().collect::<std::collections::HashSet<_>>().len();
    assert_eq!(folder.json("merge 0.db 1.db 2.db -o s.db"), json!({"added": distinct, "total": distinct}));
    assert_eq!(folder.json("merge 0.db s.db -o s.db")["added"], 0);
    let merged = folder.run(RESUME);
    assert!(merged.out == whole && merged.err.contains("600 answers came"));
    assert_eq!(folder.text(&format!("{RESUME} --misere")), folder.text("batch arc-kayles in.g6 --misere"));
}

#[test]
fn an_unknown_answer_is_not_stored() {
    let folder = Folder::new();
    folder.write("in.g6", folder.text("convert grid:5x6 --to graph6"));
    assert_eq!(folder.run(&format!("{RESUME} --timeout 0")).code, 3);
    assert_eq!(folder.run(RESUME).json()["grundy"], 2);
}

#[test]
fn version_1_opens_whole() {
    let folder = Folder::new();
    folder.write("v1.db", VERSION_1);
    assert_eq!(folder.json("merge v1.db -o copy.db")["total"], 12);
    for question in ["arc-kayles", "node-kayles --misere --all-moves", "shannon --terminals 0 2"] {
        let stored = folder.pipe(SAMPLE_LINES, &format!("batch {question} --store v1.db"));
        assert_eq!(stored.rows(), folder.pipe(SAMPLE_LINES, &format!("batch {question}")).rows());
        assert!(stored.err.contains("4 answers came from the store"), "{question}");
    }
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let (folder, _) = census(3);
    folder.write("v1.db", VERSION_1);
    // SQLite's header has the user version at byte 60, and the application id at 68.
    let with = |place: usize, byte| [&VERSION_1[..place], &[byte], &VERSION_1[place + 1..]].concat();
    for (content, reason) in [
        (with(63, 2), "has version 2"),
        (with(68, 0), "not a graphgames result store"),
        (b"my notes\n".to_vec(), "not a graphgames result store"),
        (b"x".to_vec(), "not a graphgames result store"),
        (VERSION_1[..VERSION_1.len() / 2].to_vec(), "damaged"),
    ] {
        folder.write("s.db", &content);
        for line in [RESUME, "merge s.db -o new.db", "merge v1.db -o s.db"] {
            folder.refuses(line, reason);
            assert!(std::fs::read(folder.path("s.db")).unwrap() == content && !folder.path("new.db").exists());
        }
    }
}

#[test]
fn a_reader_holds_up_neither_a_census_nor_a_merge() {
    let (folder, whole) = census(300);
    folder.write("v1.db", VERSION_1);
    folder.pipe("Ch\n", "batch arc-kayles --store s.db");
    let reader = reader(&folder);
    assert!(folder.text(RESUME) == whole);
    let total = folder.json("merge v1.db -o s.db")["total"].clone();
    assert_eq!(count(&reader), 1);
    reader.execute_batch("COMMIT").unwrap();
    assert!(total == count(&reader) && folder.run(RESUME).err.contains("300 answers came from the store"));
}

/// The first release wrote stores without a write-ahead log, and a reader of one keeps every writer out.
#[test]
fn answers_wait_for_a_lock_while_the_census_goes_on() {
    let (folder, _) = census(100);
    for flags in ["", "--misere"] {
        folder.write("s.db", VERSION_1);
        let reader = reader(&folder);
        let mut run = folder.start(&format!("{RESUME} {flags}"));
        assert_eq!(BufReader::new(run.child.stdout.as_mut().unwrap()).lines().take(100).count(), 100);
        run.expect("has the store locked");
        drop(reader);
        assert_eq!(run.finish().code, 0);
        assert!(folder.run(&format!("{RESUME} {flags}")).err.contains("100 answers came from the store"));
    }
}

#[test]
fn a_signal_saves_the_answers_and_gives_the_summary_so_far() {
    for signal in ["TERM", "HUP"] {
        let folder = Folder::new();
        let mut run = folder.start("batch arc-kayles --store s.db --summary --json");
        run.child.stdin.as_ref().unwrap().write_all(b"Ch\nDhc\nbad\n").unwrap();
        run.expect("line 3");
        run.signal(signal);
        let ran = run.finish();
        assert_eq!(json!([ran.code, ran.json()["graphs"], ran.json()["stopped"]]), json!([3, 3, "cancelled"]));
        assert_eq!(count(&reader(&folder)), 2);
    }
}
