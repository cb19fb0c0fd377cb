//! `sequence`.

use serde_json::json;

use crate::support::Folder;

#[test]
fn paths_have_the_period_of_dawsons_kayles() {
    let folder = Folder::new();
    let found = folder.json("sequence arc-kayles path:{n} --range 1..300");
    // Guy and Smith (1956): the last exception is at 52.
    assert_eq!(
        (&found["period"], &found["preperiod"], &found["observed_terms"]),
        (&json!(34), &json!(52), &json!(300))
    );
    assert_eq!(found["values"].as_array().unwrap()[..12], [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2]);
    assert!(folder.text("sequence arc-kayles path:{n} --range 1..300").contains("observed over 300 terms, not proved"));
    assert_eq!(folder.json("sequence arc-kayles path:{n} --range 1..60")["period"], json!(null));
}

#[test]
fn files_hold_the_same_values() {
    let folder = Folder::new();
    folder.text("sequence arc-kayles path:{n} --range 3..6 --b-file b.txt --csv p.csv --draw p.svg");
    assert_eq!(folder.read("b.txt"), "3 1\n4 2\n5 0\n6 3\n");
    assert_eq!(folder.read("p.csv"), "n,grundy\n3,1\n4,2\n5,0\n6,3\n");
    assert!(folder.read("p.svg").contains("Grundy values of Arc Kayles (Cram) on path:{n}"));
}

#[test]
fn two_parameters_make_a_grid_of_what_solve_gives() {
    let folder = Folder::new();
    let alone = |r, c| folder.json(&format!("solve node-kayles grid:{r}x{c} --misere"))["grundy"].clone();
    let expected = [2, 3].map(|r| [3, 4, 5].map(|c| alone(r, c)));
    let found = folder.json("sequence node-kayles grid:{r}x{c} --range c=3..5 --range r=2..3 --misere --draw g.png");
    assert_eq!(found["values"], json!(expected));
    assert_eq!(folder.json("sequence shannon bridgit:{n} --range 2..3")["values"], json!(["first", "first"]));
}

#[test]
fn an_unknown_term_is_no_value() {
    let folder = Folder::new();
    let ran = folder.run("sequence arc-kayles grid:9x{n} --range 8..9 --timeout 0.5s --json --b-file b.txt");
    assert_eq!((ran.code, &ran.json()["values"][1], &ran.json()["stopped"]), (3, &json!(null), &json!("timeout")));
    assert!(!folder.read("b.txt").contains("9 "));
}

#[test]
fn bad_families_are_refused() {
    let folder = Folder::new();
    for flags in
        ["path:5 --range 1..3", "path:{n} --range 3..1", "path:{n} --range m=1..3", "path:{n} --range 1..9999999"]
    {
        assert_eq!(folder.run(&format!("sequence arc-kayles {flags}")).code, 2, "{flags}");
    }
    folder.refuses("sequence arc-kayles path:{n} --range 4000..5000", "path:5000");
    folder.refuses("sequence arc-kayles complete:{n} --range 1..99999", "too large");
    folder.refuses("sequence arc-kayles pth:{n} --range 1..3 --csv t.csv", "did you mean");
    assert!(!folder.path("t.csv").exists());
}

#[test]
fn an_impossible_board_is_marked_and_the_rest_are_written() {
    let folder = Folder::new();
    let ran = folder.run("sequence arc-kayles complete:{n} --range 0..5 --csv t.csv --b-file b.txt --draw t.svg");
    assert!(ran.code == 1 && ran.out.contains("n = 0: x 0 1 1 0 0") && ran.err.contains("complete:0"), "{}", ran.out);
    let table = folder.read("t.csv");
    assert!(
        table.starts_with("n,grundy,error\n0,,\"board") && table.ends_with("\n1,0,\n2,1,\n3,1,\n4,0,\n5,0,\n"),
        "{table}"
    );
    assert_eq!(folder.read("b.txt"), "1 0\n2 1\n3 1\n4 0\n5 0\n");

    let found = folder.run("sequence arc-kayles complete:{n} --range 0..12 --json --draw t.svg").json();
    assert_eq!(json!([found["period"], found["preperiod"], found["observed_terms"]]), json!([4, 1, 12]));
    let found = folder.run("sequence arc-kayles regular:{n},3,1 --range 4..5 --json").json();
    assert_eq!(json!([found["values"], found["errors"][0]["board"]]), json!([[0, null], "regular:5,3,1"]));
}

#[test]
fn a_term_after_a_gap_can_refute_a_period() {
    let folder = Folder::new();
    (1..=6).for_each(|n| folder.write(&format!("{n}.g6"), "A_\n"));
    for (last, period) in [("A_\n", json!(1)), ("Ch\n", json!(null))] {
        folder.write("8.g6", last);
        assert_eq!(folder.run("sequence arc-kayles {n}.g6 --range 1..8 --json").json()["period"], period);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_writes_the_terms_so_far() {
    let folder = Folder::new();
    folder.write("1.g6", "Ch\n");
    folder.write("3.g6", "Ch\n");
    assert_eq!(folder.shell("mkfifo 2.g6").code, 0);
    let run = folder.start("sequence arc-kayles {n}.g6 --range 1..3 --csv t.csv");
    // This returns once the command has come to its second board.
    let mut second = std::fs::File::create(folder.path("2.g6")).unwrap();
    run.signal("TERM");
    std::io::Write::write_all(&mut second, folder.text("convert grid:9x9 --to graph6").as_bytes()).unwrap();
    drop(second);
    assert_eq!((run.finish().code, folder.read("t.csv").as_str()), (3, "n,grundy\n1,2\n2,\n3,\n"));
}
