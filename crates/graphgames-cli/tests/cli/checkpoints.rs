//! A search with a checkpoint, under a cluster's habits.

use std::collections::HashSet;

use crate::support::{Folder, Running, until};

/// It would run for years.
const ENDLESS: &str = "solve arc-kayles grid:7x9 --timeout 120s --json --checkpoint";

/// The keys in a checkpoint of Arc Kayles on a small board.
fn facts(folder: &Folder, name: &str) -> HashSet<Vec<u8>> {
    let bytes = std::fs::read(folder.path(name)).unwrap();
    let (mut records, mut keys) = (&bytes[56..bytes.len() - 8], HashSet::new());
    while !records.is_empty() {
        let (record, rest) = records.split_at(8 + 8 * usize::from(records[2]));
        keys.insert(record[8..].to_vec());
        records = rest;
    }
    keys
}

fn saving_often(folder: &Folder, name: &str) -> Running {
    let search = folder.start(&format!("{ENDLESS} {name} --checkpoint-interval 20ms --threads 2"));
    until(|| folder.size(name) > 1000);
    search
}

#[test]
fn a_signal_saves_what_no_interval_has() {
    for signals in [&["INT"][..], &["TERM"], &["HUP"], &["HUP", "HUP", "TERM"]] {
        let folder = Folder::new();
        let search = folder.start(&format!("{ENDLESS} saved"));
        until(|| folder.size("saved") > 0);
        // No interval will pass, so only the save at the signal can mend this.
        std::fs::write(folder.path("saved"), "").unwrap();
        signals.iter().for_each(|signal| search.signal(signal));
        let ran = search.finish();
        assert!(
            ran.code == 3 && ran.json()["stopped"] == "cancelled" && ran.err.contains("will resume"),
            "{signals:?}"
        );
        assert!(
            folder.size("saved") > 0
                && folder.run("solve arc-kayles grid:7x9 --checkpoint saved --timeout 0.1s").code == 3
        );
    }
}

#[test]
fn nohup_still_shields_a_search() {
    let folder = Folder::new();
    let search = folder.start_under(&["nohup"], &format!("{ENDLESS} saved --checkpoint-interval 20ms"));
    until(|| folder.size("saved") > 0);
    search.signal("HUP");
    // A search that was stopped would save at most twice more.
    for _ in 0..3 {
        let size = folder.size("saved");
        until(|| folder.size("saved") > size);
    }
}

#[test]
fn a_second_search_is_refused_and_a_kill_leaves_no_lock() {
    let folder = Folder::new();
    let first = saving_often(&folder, "saved");
    std::os::unix::fs::symlink("saved", folder.path("link")).unwrap();
    for name in ["saved", "./saved", "link"].repeat(4) {
        folder.refuses(&format!("{ENDLESS} {name}"), "another search is using this checkpoint");
    }
    first.signal("KILL");
    assert_eq!(first.finish().code, -1);
    let before = facts(&folder, "saved");
    let ran = folder.run("solve arc-kayles grid:7x9 --checkpoint saved --timeout 0.1s");
    assert!(
        ran.code == 3 && ran.err.contains("will resume") && facts(&folder, "saved").is_superset(&before),
        "{}",
        ran.err
    );
}

#[test]
fn less_memory_loses_no_fact_unless_asked() {
    let folder = Folder::new();
    let run = |flags: &str| folder.run(&format!("solve arc-kayles grid:5x5 --checkpoint saved --json {flags}"));
    let grundy = run("--all-moves").json()["grundy"].clone();
    // The first budget holds part of the file. The second holds it all, and overflows in the search.
    for (flags, is_told) in
        [("--memory 16K --removed 0,1,2,3,4,5,6,7,8,9", true), ("--memory 256K --removed 1 --move-values", false)]
    {
        let before = facts(&folder, "saved");
        let ran = run(flags);
        assert!(ran.code == 0 && ran.err.contains("the file keeps them all") == is_told, "{flags}: {}", ran.err);
        assert!(facts(&folder, "saved").is_superset(&before), "{flags}");
    }
    let again = run("").json();
    assert!(again["grundy"] == grundy && again["positions"] == 0, "{again}");
    assert!(
        run("--memory 16K --removed 0,1,2,3,4,5,6,7,8,9 --checkpoint-trim").code == 0
            && folder.size("saved") < 16 << 10
    );
}

#[test]
fn a_failed_save_is_told_at_once_and_tried_again() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("scratch")).unwrap();
    let mut search = saving_often(&folder, "scratch/saved");
    std::fs::rename(folder.path("scratch"), folder.path("gone")).unwrap();
    search.expect("scratch/saved: cannot write the checkpoint");
    std::fs::create_dir(folder.path("scratch")).unwrap();
    search.expect("is being saved again");
    folder.refuses(&format!("{ENDLESS} scratch/saved"), "another search");
    search.signal("TERM");
    assert!(search.finish().code == 3 && facts(&folder, "scratch/saved").is_superset(&facts(&folder, "gone/saved")));
}
