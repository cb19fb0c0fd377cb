//! When the system has less memory than the work needs.

use serde_json::json;

use crate::support::Folder;

#[test]
fn running_out_takes_one_line_and_the_exit_code_of_a_budget() {
    let folder = Folder::new();
    // A matrix is read whole, and this one has no end.
    let ran = folder.shell(r#"ulimit -v 409600; "$0" solve matroid /dev/zero --element 1 --json"#);
    assert_eq!((ran.code, ran.json()), (3, json!({"outcome": "unknown", "stopped": "memory"})));
    assert!(ran.err.starts_with("error: the memory ran out") && ran.err.lines().count() == 1, "{}", ran.err);
}

#[test]
fn a_search_makes_do_with_less_than_its_budget() {
    let ran = Folder::new()
        .shell(r#"ulimit -v 409600; "$0" solve arc-kayles grid:4x5 --memory 8G --certificate p.ggproof --json"#);
    assert_eq!((ran.code, &ran.json()["grundy"]), (0, &json!(2)), "{}", ran.err);
}

/// An exact factorisation of this expander fills in, and takes 600 MB.
#[test]
fn the_analog_level_takes_linear_memory() {
    let line = "move shannon regular:20000,4,1 --terminals 0 1000 --level analog --timeout 10m";
    let ran = Folder::new().shell(&format!(r#"ulimit -v 409600; "$0" {line}"#));
    assert!(ran.out.contains("e3901 carries the most current"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_board_far_past_the_limit_is_not_built() {
    for board in ["path:40000000", "'line(path:40000000)'", "complete:10000"] {
        let ran = Folder::new().shell(&format!(r#"ulimit -v 409600; "$0" solve arc-kayles {board}"#));
        assert!(ran.code == 1 && ran.err.contains("0,000"), "{}", ran.err);
    }
}

#[test]
fn the_default_keeps_within_a_limit_that_would_kill() {
    let solve = |flags: &str| Folder::new().shell(&format!(r#"SLURM_MEM_PER_NODE=64 "$0" {flags}"#));
    let given = solve("solve arc-kayles k4 --memory 1G");
    assert!(given.code == 0 && given.err.contains("before it is killed"), "{}", given.err);
    // The line of play on this board needs more than its share of 64 MB, and less than that of the usual default.
    let line = "solve arc-kayles grid:40x40 --removed 1 --threads 1 --json --timeout";
    assert_eq!(solve(&format!("{line} 100s")).json()["stopped"], "memory");
}
