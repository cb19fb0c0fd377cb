//! `sequence`.

use serde_json::json;

use crate::support::Folder;
use crate::support::terms;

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
    assert_eq!(json!([found["proved"], found["method"]]), json!([true, "recurrence"]));
    assert!(folder.text("sequence arc-kayles path:{n} --range 1..300").contains("Period 34 for every n ≥ 53"));
    assert!(folder.text("sequence arc-kayles path:{n} --range 1..150").contains("observed over 150 terms, not proved"));
    assert_eq!(folder.json("sequence arc-kayles path:{n} --range 1..60")["period"], json!(null));
}

#[test]
fn files_hold_the_same_values() {
    let folder = Folder::new();
    folder.text("sequence arc-kayles path:{n} --range 3..6 --b-file b.txt --csv p.csv --draw p.svg");
    assert_eq!(terms(&folder.read("b.txt")), "3 1\n4 2\n5 0\n6 3\n");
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
    assert!(!terms(&folder.read("b.txt")).contains("9 "));
}

#[test]
fn bad_families_are_refused() {
    let folder = Folder::new();
    for flags in
        ["path:5 --range 1..3", "path:{n} --range 3..1", "path:{n} --range m=1..3", "path:{n} --range 1..9999999"]
    {
        assert_eq!(folder.run(&format!("sequence arc-kayles {flags}")).code, 2, "{flags}");
    }
    folder.refuses("sequence arc-kayles path:{n} --range 4000..5000 --misere", "path:5000");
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
    assert_eq!(terms(&folder.read("b.txt")), "1 0\n2 1\n3 1\n4 0\n5 0\n");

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

#[test]
fn a_period_is_proved_and_verified() {
    let folder = Folder::new();
    let found = folder.json("sequence node-kayles path:{n} --range 1..200 --certificate p.ggproof");
    assert_eq!(found["exceptions"], json!([0, 14, 16, 17, 31, 34, 51]));
    let claim = folder.json("verify p.ggproof --graph path:{k}");
    assert_eq!(json!([claim["valid"], claim["period"], claim["from"]]), json!([true, 34, 52]));
    folder.refuses("verify p.ggproof --graph cycle:{n}", "another family");
    folder.refuses("verify p.ggproof --graph path:9", "about a family");
    assert_eq!(folder.json("verify p.ggproof --graph grid:1x{n}")["valid"], true);

    // 10^18 is 34 × 29,411,764,705,882,352 + 32.
    let far = folder.json("sequence node-kayles path:{n} --range 1000000000000000000");
    assert_eq!(far["values"][0], found["values"][2 * 34 + 32 - 1]);
    let outcomes = folder.json("sequence octal:0.33 path:{n} --range 1..60 --outcome-only");
    assert_eq!(json!([outcomes["proved"], outcomes["period"], outcomes["values"][2]]), json!([true, 3, "second"]));
}

#[test]
fn prove_goes_past_the_range() {
    let folder = Folder::new();
    let found = folder.json("sequence node-kayles toeplitz:{n},1,3 --range 1..5 --prove --certificate p.ggproof");
    assert_eq!(json!([found["proved"], found["period"], found["observed_terms"]]), json!([true, 62, 5]));
    assert_eq!(folder.json("verify p.ggproof")["from"], json!(116));

    // No period of the octal game 0.007 is known.
    let ran = folder.run("sequence octal:0.007 path:{n} --range 1..5 --prove --timeout 0.2s --certificate q.ggproof");
    assert!(ran.code == 3 && ran.out.contains("prove no period") && !folder.path("q.ggproof").exists(), "{}", ran.err);
    folder.refuses("sequence arc-kayles grid:2x{n} --range 1..5 --prove", "not thin");
    folder.refuses("sequence arc-kayles path:{n*n} --range 1..5 --prove", "a fixed amount");
}

#[test]
fn a_theorem_in_two_parameters_is_proved_and_verified() {
    let folder = Folder::new();
    let found = folder.json("sequence arc-kayles spider:1,{m},{n} --range 1..5 --prove --certificate p.ggproof");
    let theorem = json!({"period": {"m": 34, "n": 34}, "from": {"m": 460, "n": 460}});
    assert_eq!(json!([found["theorem"], found["proved"]]), json!([theorem, true]));
    // Huggan and Stevens (2016) have the row m = 2.
    assert_eq!(found["rows"][1]["exceptions"].as_array().unwrap().last(), Some(&json!(194)));
    assert_eq!(folder.json("verify p.ggproof --graph spider:{n},{m},1")["theorem"], theorem);
}

#[test]
fn irregular_terms_are_placed() {
    let folder = Folder::new();
    let command = "sequence arc-kayles spider:3,{m},{n} --range 1..5 --prove --memory 40M --certificate p.ggproof";
    let ran = folder.run(&format!("{command} --json --draw p.svg"));
    let found = ran.json();
    assert_eq!(json!([ran.code, found["theorem"], found["proved"]]), json!([3, null, false]));
    assert!(found["irregular"]["period"] == json!({"m": 34, "n": 34}) && !folder.path("p.ggproof").exists(), "{found}");
    assert!(folder.read("p.svg").contains("The irregular terms"));
}

#[test]
fn rows_are_proved_where_a_parameter_is_no_length() {
    let text = Folder::new()
        .text("sequence arc-kayles 'attach(path:{n}; 0; path:1; 0; {k})' --range k=1..2 --range n=1 --json");
    assert!(text.contains(r#""method":"search""#), "{text}");
    let text = Folder::new().text("sequence arc-kayles 'attach(star:{k}; 0; path:{n}; 0; 1)' --range 3..4 --prove");
    assert!(text.contains("k = 4: Period 34 for every n") && text.contains("as {k} is not a length"), "{text}");
}

#[test]
fn families_have_arithmetic_steps_and_three_parameters() {
    let folder = Folder::new();
    let odd = json!([1, 0, 1, 0, 3]);
    assert_eq!(folder.json("sequence arc-kayles path:{2*n+1} --range 1..5")["values"], odd);
    assert_eq!(folder.json("sequence arc-kayles path:{n} --range 3..12:2")["values"], odd);
    assert_eq!(folder.run("sequence arc-kayles path:{n} --range 3..12:2 --b-file").code, 2);
    let found = folder.json("sequence arc-kayles path:{2*n+1} --range 1 --prove");
    assert_eq!(found["theorem"], json!({"period": {"n": 17}, "from": {"n": 18}}));
    assert_eq!(folder.run("sequence arc-kayles path:{6/n} --range 0..1 --json").json()["values"], json!([null, 3]));

    let command = "sequence node-kayles theta:{a},{b},{c} --range 2..3 --range 4..5 --range c=6..8";
    let found = folder.json(&format!("{command} --csv t.csv --draw t.svg --latex t.tex"));
    let value = &folder.json("solve node-kayles theta:3,4,8")["grundy"];
    assert!(found["values"][1][0][2] == *value && folder.read("t.csv").contains(&format!("\n3,4,8,{value}\n")));
}

#[test]
fn vertices_depend_on_parameters() {
    let folder = Folder::new();
    let ends = "sequence shannon cycle:{2*n} --range 1..3 --terminals 0 {n} --store s.db";
    assert_eq!(folder.json(ends)["values"], json!(["short", "cut", "cut"]));
    // The two paths that are left have the values 0, 0, 1, 1 and 2 by their order.
    let removed = "sequence arc-kayles path:5 --removed {k} --range k=0..4 --store s.db";
    (0..2).for_each(|_| assert_eq!(folder.json(removed)["values"], json!([2, 1, 0, 1, 2])));
}

#[test]
fn a_conjecture_gets_a_verdict() {
    let folder = Folder::new();
    let text = folder.text("sequence arc-kayles path:{n} --range 1..9 --conjecture 'n % 4 != 1'");
    assert!(text.contains("n % 4 != 1 holds for the 9 members"), "{text}");
    let text = folder.text("sequence arc-kayles path:{n} --range 1..9 --prove --conjecture 'n % 4 != 1'");
    assert!(text.contains("least counterexample is n = 13: the term is 2"), "{text}");
    assert!(folder.text("sequence shannon bridgit:{n} --range 2..4 --conjecture first").contains("holds for the 3"));
    for (formula, cause) in [("k", "none of n, value"), ("n^2", "xor"), ("n --outcome-only", "terms are winners")] {
        let ran = folder.run(&format!("sequence arc-kayles path:{{n}} --range 1..9 --conjecture {formula}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn long_arms_are_solved_by_tables_and_certified() {
    let folder = Folder::new();
    assert_eq!(folder.json("solve arc-kayles spider:100,101,102 --certificate s.ggproof")["grundy"], 9);
    assert_eq!(folder.json("verify s.ggproof --graph spider:100,101,102")["grundy"], 9);
    folder.text("convert spider:40,41,42 -o s.s6");
    let value = folder.json("solve arc-kayles s.s6")["grundy"].to_string();
    assert!(folder.text("batch arc-kayles s.s6 --json").contains(&format!(r#""grundy":{value}"#)));
}

#[test]
fn the_samples_of_version_four_hold() {
    let folder = Folder::new();
    folder.write("p.ggproof", include_bytes!("../data/periods/legs-v4.ggproof"));
    assert_eq!(folder.json("verify p.ggproof --graph spider:2,{m},{n}")["theorem"]["period"], json!({"m": 3, "n": 3}));
    folder.write("t.ggproof", include_bytes!("../data/periods/tables-v4.ggproof"));
    assert_eq!(folder.json("verify t.ggproof --graph 'union(spider:1,30,40; cycle:6)'")["valid"], true);
}

#[test]
fn a_theorem_reads_the_same_for_every_range() {
    let folder = Folder::new();
    for family in ["arc-kayles path:{n}", "octal:0.33 cycle:{n}", "node-kayles cycle:{n}", "node-kayles prism:{n}"] {
        let theorem = |range: &str| {
            let text = folder.run(&format!("sequence {family} --range {range} --prove")).out;
            Vec::from_iter(text.lines().skip_while(|line| !line.starts_with("Period")).take(2).map(String::from))
        };
        let expected = theorem("1..300");
        assert!(expected[0].ends_with(": proved."), "{expected:?}");
        assert_eq!([theorem("20..300"), theorem("1000")], [expected.clone(), expected], "{family}");
    }
}

#[test]
fn the_released_proof_of_a_period_holds() {
    let folder = Folder::new();
    folder.write("p.ggproof", include_bytes!("../data/periods/toeplitz-v2.ggproof"));
    let text = folder.text("verify p.ggproof --graph toeplitz:{n},1,3");
    assert!(text.contains("G(n + 62) = G(n) for every n ≥ 116"), "{text}");
}

#[test]
fn an_observed_period_is_not_proved() {
    let folder = Folder::new();
    let ran = folder.run("sequence arc-kayles grid:2x{n} --range 1..12 --json --certificate p.ggproof");
    assert_eq!(json!([ran.json()["period"], ran.json()["proved"], ran.json()["method"]]), json!([2, false, "search"]));
    assert!(ran.code == 1 && ran.err.contains("not thin") && !folder.path("p.ggproof").exists(), "{}", ran.err);
    // These terms show a period of 6 that fails at 41. It does not matter how many of them the time allows.
    let found = folder.run("sequence node-kayles petersen:{n},2 --range 5..38 --timeout 0.05s --json").json();
    assert_eq!(json!([found["proved"], found["method"]]), json!([false, "search"]));
}

#[test]
fn an_expression_reads_files_and_no_output_replaces_them() {
    let folder = Folder::new();
    folder.write("link (1).csv", "from,to\nin,a\na,out\nout,b\nb,in\n");
    let ours = folder.json("sequence node-kayles 'chain(link (1).csv; in; a; {n})' --range 1..5");
    assert_eq!(json!([ours["values"], ours["method"]]), json!([[0, 1, 3, 4, 2], "recurrence"]));
    folder.refuses(
        "sequence node-kayles 'chain(link (1).csv; in; a; {n})' --range 1..5 --csv 'link (1).csv'",
        "a file each",
    );
    folder.refuses("solve node-kayles 'line(link (1).csv)' --certificate 'link (1).csv'", "a file each");
}

#[cfg(unix)]
#[test]
fn terms_are_written_as_they_are_found() {
    let folder = Folder::new();
    folder.write("1.g6", "Ch\n");
    assert_eq!(folder.shell("mkfifo 2.g6").code, 0);
    folder.write("3.g6", "A_\n");
    let script = r#""$0" sequence arc-kayles '{n}.g6' --range 1..3 --b-file --csv t.csv |
        { read title; read maker; read first; echo "$first"; exec 3> 2.g6; cat t.csv; echo A_ >&3; exec 3>&-; cat; }"#;
    assert_eq!(folder.shell(script).out, "1 2\nn,grundy\n1,2\n2,\n3,\n2 1\n3 1\n");
}

#[test]
fn a_store_resumes_a_run() {
    let folder = Folder::new();
    let first = folder.json("sequence arc-kayles grid:3x{n} --range 1..7 --store s.db");
    let again = folder.run("sequence arc-kayles grid:3x{n} --range 1..7 --store s.db --timeout 0.000001s --json");
    assert_eq!((again.code, again.json()), (0, first));
    // Neither another question nor another content of a file gets what was stored.
    let misere = "sequence arc-kayles grid:3x{n} --range 1..4 --misere";
    assert_eq!(folder.json(&format!("{misere} --store s.db")), folder.json(misere));
    for (graph, value) in [("Ch\n", 2), ("A_\n", 1)] {
        folder.write("1.g6", graph);
        assert_eq!(folder.json("sequence arc-kayles {n}.g6 --range 1 --store s.db")["values"], json!([value]));
    }
    let long = "sequence octal:0.007 path:{n} --range 1..1100";
    (0..2).for_each(|_| assert_eq!(folder.json(&format!("{long} --store s.db")), folder.json(long)));
}

#[test]
fn a_paper_gets_its_table_its_recurrence_and_its_pictures() {
    let folder = Folder::new();
    folder.text("sequence node-kayles path:{n} --range 1..4 --latex t.tex --recurrence r.tex --draw p.tex");
    assert!(
        folder.read("t.tex").contains("\n1 & 1 & 1 & 2 & 0 \\\\\n") && folder.read("t.tex").contains(r"path:\{n\}")
    );
    assert!(folder.read("r.tex").contains(r"\{G_{0}(i) \oplus G_{0}(k - 3 - i) : 0 \le i \le k - 3\}"));
    assert!(folder.read("p.tex").contains("{(0,1) (1,1) (2,2) (3,0)}"));

    folder.write("g.csv", "from,to\n\\input{x},50%_$\n");
    folder.text("draw g.csv -o g.tex");
    let picture = folder.read("g.tex");
    assert!(picture.contains(r"{\textbackslash{}input\{x\}}") && picture.contains(r"{50\%\_\$}"), "{picture}");
}
