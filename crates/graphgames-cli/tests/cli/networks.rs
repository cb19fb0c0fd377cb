//! `network`, `reinforce` and `solve matroid`.

use serde_json::json;

use crate::support::Folder;

/// The links of Abilene, from the Internet Topology Zoo (Knight and others, 2011).
const ABILENE: &str = "NewYork Chicago\nNewYork Washington\nChicago Indianapolis\nWashington Atlanta\n\
    Seattle Sunnyvale\nSeattle Denver\nSunnyvale LosAngeles\nSunnyvale Denver\nLosAngeles Houston\nDenver KansasCity\n\
    KansasCity Houston\nKansasCity Indianapolis\nHouston Atlanta\nAtlanta Indianapolis\n";

/// A K4, a bridge, a triple link, a loop, and a second component.
const MIXED: &str = "a b\na c\na d\nb c\nb d\nc d\nd e\ne f\ne f\nf e\nf f\ng h\n";

fn folder_with(name: &str, content: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, content);
    folder
}

#[test]
fn abilene_needs_six_links() {
    let folder = folder_with("abilene.txt", ABILENE);
    let before = folder.json("network abilene.txt");
    assert_eq!((&before["pairs"], &before["regions"]), (&json!({"short": 0, "first": 14, "cut": 41}), &json!([])));
    for file in ["safe.gml", "safe.txt", "safe.dat --to sparse6"] {
        let plan = folder.json(&format!("reinforce abilene.txt -o {file}"));
        assert_eq!(plan["add"].as_array().unwrap().len(), 6);
        let after = folder.json(&format!("network {}", file.split(' ').next().unwrap()));
        assert_eq!(after["pairs"], json!({"short": 55, "first": 0, "cut": 0}));
    }
    assert!(folder.text("reinforce safe.gml").contains("already one safe region"));
}

#[test]
fn regions_and_weak_links() {
    let folder = folder_with("mixed.txt", MIXED);
    let expected = json!({
        "pairs": {"short": 7, "first": 9, "cut": 12},
        "regions": [["a", "b", "c", "d"], ["e", "f"]],
        "bridges": [7, 12],
        "critical_links": [1, 2, 3, 4, 5, 6],
        "missing_links": 4,
        "cut_sites": ["d", "e"],
        "colocated": [],
    });
    assert_eq!(folder.json("network mixed.txt"), expected);
    let text = folder.text("network mixed.txt");
    assert!(text.contains("Region 2 (2 sites): e, f") && text.contains("d – e (e7), g – h (e12)"), "{text}");
    assert!(folder.text("network grid:60x60").len() < 2000);
}

#[test]
fn pairs_are_safe_csv() {
    let nodes = r#"node [id 1 label "=1+1"] node [id 2 label "Rome, GA"] node [id 3]"#;
    let folder = folder_with("net.gml", &format!("graph [{nodes} edge [source 1 target 2]]"));
    let expected = "source,target,outcome\n'=1+1,\"Rome, GA\",first\n'=1+1,3,cut\n\"Rome, GA\",3,cut\n";
    assert_eq!(folder.text("network net.gml --pairs"), expected);
    assert_eq!(folder.run("network net.gml --pairs --json").code, 2);
}

#[test]
fn short_links_are_measured_on_the_globe() {
    let sites = [(179, 0), (-179, 0), (170, 0), (170, 5)].iter().zip(1..);
    let nodes: String = sites.map(|((x, y), id)| format!("node [id {id} Longitude {x} Latitude {y}] ")).collect();
    let links =
        [(1, 3), (1, 4), (3, 4), (2, 3), (2, 4)].map(|(a, b)| format!("edge [source {a} target {b}] ")).concat();
    let plan = folder_with("net.gml", &format!("graph [{nodes}{links}]")).json("reinforce net.gml");
    assert_eq!((&plan["add"], &plan["proved_cheapest"]), (&json!([["1", "2"]]), &json!(true)));
    assert_eq!(plan["cost"].as_f64().unwrap().round(), 222.0);
}

#[test]
fn degrees_under_another_name_are_measured_on_the_globe_when_asked() {
    let folder = folder_with("net.json", include_str!("../../../graphgames/tests/data/field/pos_lon_lat.json"));
    let flat = folder.run("reinforce net.json --json");
    assert!(flat.err.contains("--coordinates geographic"), "{}", flat.err);
    assert_eq!(flat.json()["add"], json!([["Alder", "Cedar"]]));
    let plan = folder.json("reinforce net.json --coordinates geographic");
    assert_eq!((&plan["add"], plan["cost"].as_f64().unwrap().round()), (&json!([["Alder", "Birch"]]), 152.0));
}

#[test]
fn candidates_for_the_network_and_for_a_pair() {
    let folder = folder_with("ring.txt", "a b\nb c\nc d\nd a\n");
    folder.write("offers.csv", "from,to,cost\na,c,5\nb,d,2.5\na,b,4\n");
    let plan = folder.json("reinforce ring.txt --candidates offers.csv");
    assert_eq!((&plan["add"], &plan["cost"]), (&json!([["b", "d"], ["a", "b"]]), &json!(6.5)));
    let pair = folder.json("reinforce ring.txt --candidates offers.csv --terminals a b");
    assert_eq!((&pair["add"], &pair["proved_cheapest"]), (&json!([["a", "b"]]), &json!(true)));

    folder.write("few.csv", "a,b,4\nb,a,1\n");
    let partial = folder.json("reinforce ring.txt --candidates few.csv");
    assert_eq!((&partial["add"], &partial["complete"]), (&json!([["b", "a"]]), &json!(false)));
    assert_eq!((&partial["missing_links"], &partial["reached"]["regions"]), (&json!(1), &json!([["a", "b"]])));
    assert!(folder.text("reinforce ring.txt --candidates few.csv --terminals a c").contains("before the first cut"));
}

#[test]
fn a_pair_needs_no_candidates() {
    let folder = folder_with("path.txt", "a b\nb c\nc d\nd e\ne f\n");
    let direct = folder.json("reinforce path.txt --terminals a f -o safe.txt");
    assert_eq!((&direct["add"], &direct["proved_cheapest"]), (&json!([["a", "f"], ["a", "f"]]), &json!(true)));
    assert_eq!(folder.json("solve shannon safe.txt --terminals a f")["outcome"], "short");
    assert!(folder.text("reinforce path.txt --terminals a f").contains("  a – f\n  a – f, beside another link\n"));
    assert_eq!(folder.json("reinforce path.txt --terminals a f --no-parallel")["add"].as_array().unwrap().len(), 4);
    assert_eq!(folder.json("reinforce k4 --terminals s t")["add"], json!([]));

    // Doubling both links, 3 + 4 long, beats 5 twice. Linking the ends and doubling the shorter takes 5 + 3.
    let nodes = "node [id 1 x 0 y 0] node [id 2 x 3 y 0] node [id 3 x 3 y 4]";
    folder.write("bend.gml", format!("graph [{nodes} edge [source 1 target 2] edge [source 2 target 3]]"));
    let short = folder.json("reinforce bend.gml --terminals 1 3");
    assert_eq!((&short["add"], &short["cost"]), (&json!([["1", "2"], ["2", "3"]]), &json!(7.0)));
}

#[test]
fn candidates_that_would_be_parallel_can_be_left_out() {
    let folder = folder_with("ring.txt", "a b\nb c\nc d\nd a\n");
    folder.write("offers.csv", "b,a,1\na,c,5\nc,a,2\nb,d,7\n");
    let plan = folder.json("reinforce ring.txt --candidates offers.csv --no-parallel");
    assert_eq!((&plan["add"], &plan["cost"]), (&json!([["c", "a"], ["b", "d"]]), &json!(9.0)));
}

#[test]
fn every_new_link_has_a_line_of_its_own() {
    let folder = folder_with("apart.gml", "graph [node [id 1] node [id 2] node [id 3] edge [source 2 target 3]]");
    folder.write("offers.csv", "1,2\n2,1\n3,2\n");
    folder.text("reinforce apart.gml --candidates offers.csv --draw plan.svg");
    let svg = folder.read("plan.svg");
    let added = svg.split(r#"<g class="edge added"#).skip(1);
    let curves =
        added.filter_map(|group| group.split(" d=\"").nth(1)?.split('"').next()).filter(|line| line.contains('C'));
    assert_eq!(curves.collect::<std::collections::HashSet<_>>().len(), 3);
    assert!(svg.contains("link to add beside another"));
}

#[test]
fn candidate_tables_as_people_write_them() {
    let folder = folder_with("pair.gml", r#"graph [node [id 1 label "New York"] node [id 2 label "Zürich"]]"#);
    for table in [
        "New York,Zürich,1.5\n1,2,2",
        "\u{feff}Source,Target,Cost (EUR)\r\n\"New York\", \"Zürich\", 1.5\r\n\r\n1,2,2\r\n,,\r\n",
        "sep=;\nvon;nach;Price\nnew york;ZÜRICH;1,5\n1;2;2\n",
        "# offers, by price\n\"New York\"  Zürich 1.5\n  1 2 2 \n",
        "id\tcost\tto\tfrom\tnote\n7\t1.5\t2\t1\t\"two\nlines\"\n8\t2\t2\t1\n",
    ] {
        assert_eq!(folder.pipe(table, "reinforce pair.gml --candidates - --json").json()["costs"], json!([1.5, 2.0]));
    }
    assert_eq!(folder.pipe("1 2\n1 2\n", "reinforce pair.gml --candidates - --json").json()["cost"], 2.0);
}

#[test]
fn bad_requests() {
    let folder = Folder::new();
    for (table, reason) in [
        ("", "bad.csv: the file is empty"),
        ("Alska,Peru,1\n", "line 1: there is no vertex \"Alska\"; did you mean \"Alaska\""),
        ("Alska,Pery\n", "line 1: there is no vertex"),
        ("Alaska,Peru,1\n\n# a note\nAlaska,Peru,-1\n", "line 4: a cost must be a number from 0"),
        ("Alaska;Peru;1.200\n", "may mark thousands or decimals"),
        ("Alaska,Peru,1\n#N/A,Peru,2\n", "line 2: there is no vertex \"#N/A\""),
        ("Alaska,Peru,NaN\n", "line 1: no one column plainly is the cost; --cost none"),
        ("Alaska,Peru,1\nAlaska,Peru,NaN\n", "not \"NaN\""),
        ("Alaska,Peru,1\nAlaska,Peru\n", "line 2: expected two sites and a cost, and found \"Alaska,Peru\""),
        ("Alaska,Peru\nAlaska,Peru,5\n", "line 1: expected two sites and a cost"),
        ("Alaska,Peru,1,200\n", "line 1: no one column plainly is the cost"),
        ("from,to,cost,note\nAlaska,Peru,1,\"open\nAlaska,Peru,2\n", "line 2: a quoted name is not closed"),
        ("from,to,this,that\nAlaska,Peru,1,2\n", "--cost this takes"),
    ] {
        folder.write("bad.csv", table);
        folder.refuses("reinforce risk --candidates bad.csv", reason);
    }
    folder.write("good.csv", "s,t,1\n");
    folder.refuses("reinforce k4 --candidates good.csv --terminals s s", "two different vertices");
    folder.refuses("reinforce k4 -o safe.gml.gz", "not compressed");
    folder.refuses("reinforce k4 -o safe.xyz", "give --to");
    folder.refuses("reinforce k4 --terminals s s", "two different vertices");
}

#[test]
fn a_spent_budget_says_unknown() {
    let folder = folder_with("one.txt", "11\n");
    for line in ["network risk", "reinforce risk", "solve matroid one.txt --element 1"] {
        let ran = folder.run(&format!("{line} --timeout 0 --json"));
        assert_eq!((ran.code, &ran.json()["outcome"]), (3, &json!("unknown")));
    }
}

#[test]
fn matroids_and_their_duals() {
    let folder = folder_with("fano.txt", "1 0 0 1 1 0 1\n0 1 0 1 0 1 1\n0 0 1 0 1 1 1\n");
    let answer = folder.json("solve matroid fano.txt --element 7");
    assert_eq!((&answer["outcome"], &answer["rank"]), (&json!("short"), &json!(3)));
    let dual = folder.json("solve matroid fano.txt --element 7 --dual");
    assert_eq!((&dual["outcome"], &dual["rank"]), (&json!("cut"), &json!(4)));
    assert_eq!(dual["winning_moves"], json!({"short": [], "cut": [1, 2, 3, 4, 5, 6]}));
    for matrix in ["11\n", "[[1, 1],\n [0, 0]]", "# one row\r\n1.0;1E+00\r\n"] {
        assert_eq!(
            folder.pipe(matrix, "solve matroid - --element 1 --json").json()["winning_moves"]["cut"],
            json!([2])
        );
    }
    folder.refuses("solve matroid fano.txt --element 8", "there is no column 8: the matrix has 7 columns");
    folder.refuses("solve matroid fano.txt --element 0", "there is no column 0");
    for (matrix, reason) in [
        ("1 0\n\n1 2\n", "line 3: \"2\" is not 0 or 1"),
        ("1 0\n1\n", "line 2: this row has 1 column, and the first has 2"),
        ("1,0\n#REF!,1\n", "line 2: \"#REF!\" is not 0 or 1"),
        ("1,,0\n", "line 1: an entry is missing"),
        ("# nothing\n", "holds no matrix"),
    ] {
        folder.write("bad.txt", matrix);
        folder.refuses("solve matroid bad.txt --element 1", reason);
    }
}
