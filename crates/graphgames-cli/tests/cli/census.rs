//! `batch`.

use std::collections::BTreeMap;

use graphgames_check::oracle::ImpartialTree;
use serde_json::{Value, json};

use crate::support::{Folder, graph_lines, graphs};

#[test]
fn rows_agree_with_the_game_tree_in_input_order() {
    let folder = Folder::new();
    folder.write("in.g6", graph_lines(1500, 11));
    for (game, misere) in [("arc-kayles", ""), ("node-kayles", ""), ("arc-kayles", "--misere")] {
        let rows = folder.run(&format!("batch {game} in.g6 --threads 3 {misere}")).rows();
        assert_eq!(rows.len(), 1500);
        for ((row, (text, order, edges)), line) in rows.iter().zip(graphs(1500, 11)).zip(1..) {
            let is_arc = game == "arc-kayles";
            let tree = if is_arc { ImpartialTree::arc(&edges) } else { ImpartialTree::node(order, &edges) };
            let (mut tree, all) = (if misere.is_empty() { tree } else { tree.misere() }, (1 << order) - 1);
            let name = |made: usize| if is_arc { json!(made + 1) } else { json!(made.to_string()) };
            let moves: Vec<_> = tree.winning_moves(all).into_iter().take(1).map(name).collect();
            let expected = json!({"line": line, "graph": text, "vertices": order, "edges": edges.len(),
                "outcome": if tree.grundy(all) == 0 { "second" } else { "first" },
                "grundy": tree.grundy(all), "winning_moves": moves});
            assert_eq!(*row, expected);
        }
    }
}

#[test]
fn every_ruleset_gives_the_answer_of_solve() {
    let folder = Folder::new();
    for ruleset in graphgames::rulesets::all() {
        let (game, flags) = (
            ruleset.name,
            if ruleset.has(graphgames::rulesets::Feature::Terminals) { "--terminals 1 0" } else { "--all-moves" },
        );
        let rows = folder.pipe(graph_lines(12, 8), &format!("batch {game} {flags}")).rows();
        assert_eq!(rows.len(), 12);
        for row in rows {
            let alone = folder.json(&format!("solve {game} g6:{} {flags}", row["graph"].as_str().unwrap()));
            for field in ["outcome", "grundy", "winning_moves"] {
                assert_eq!(row[field], alone[field], "{game} {row}");
            }
        }
    }
}

#[test]
fn summaries_filters_and_shards_agree_with_the_rows() {
    let folder = Folder::new();
    folder.write("in.g6", graph_lines(900, 9));
    let rows = folder.run("batch arc-kayles in.g6").rows();
    let number = |row: &Value, field: &str| row[field].as_u64().unwrap();

    let mut groups = BTreeMap::new();
    for row in &rows {
        let first = json!({"vertices": row["vertices"], "outcome": row["outcome"], "grundy": row["grundy"],
            "count": 0, "line": row["line"], "graph": row["graph"]});
        let group = groups.entry((number(row, "vertices"), number(row, "grundy"))).or_insert(first);
        group["count"] = json!(number(group, "count") + 1);
    }
    let summary = json!({"graphs": 900, "groups": Vec::from_iter(groups.values())});
    assert_eq!(folder.json("batch arc-kayles in.g6 --summary"), summary);

    let wanted = rows.iter().filter(|row| row["grundy"] == 2 && number(row, "edges") >= 7);
    let wanted: String = wanted.map(|row| format!("{}\n", row["graph"].as_str().unwrap())).collect();
    assert!(!wanted.is_empty());
    assert_eq!(folder.text("batch arc-kayles in.g6 --where grundy=2 --where edges>=7"), wanted);

    let shard = |index| folder.run(&format!("batch arc-kayles in.g6 --shard {index}/3")).rows();
    let shards = [0, 1, 2].map(shard);
    assert!(shards.iter().all(|shard| shard.len() == 300));
    assert!(rows.iter().enumerate().all(|(place, row)| *row == shards[place % 3][place / 3]));
}

#[test]
fn a_bad_line_or_a_spent_budget_gets_a_row_and_the_rest_go_on() {
    let folder = Folder::new();
    let ran = folder.pipe(">>graph6<<Ch\r\n\nFhC\n:Fa@x^\n=1+1\n:~~~~~~~~\nDhc", "batch arc-kayles");
    let values: Vec<_> = ran.rows().iter().map(|row| format!("{} {}", row["line"], row["grundy"])).collect();
    assert_eq!((ran.code, values.join(", ").as_str()), (1, "1 2, 3 null, 4 0, 5 null, 6 null, 7 0"));
    assert!(ran.rows()[1]["error"].as_str().unwrap().starts_with("graph6 needs 4 data bytes"));

    let table = folder.pipe("Ch\n=1+1\n", "batch arc-kayles --csv").out;
    assert!(table.starts_with("line,graph,vertices,edges,outcome,grundy,winning_moves,error\n1,Ch,4,3,first,2,2,\n"));
    assert!(table.contains("\n2,'=1+1,,,,,,"), "{table}");
    let filtered = folder.pipe("Ch\nFhC\n", "batch arc-kayles --where grundy=2");
    assert!(filtered.code == 1 && filtered.out == "Ch\n" && filtered.err.contains("line 2"));

    let hard = folder.text("convert grid:9x9 --to sparse6") + "Ch\n";
    let ran = folder.pipe(hard, "batch arc-kayles --timeout 0.3s");
    assert_eq!(
        (ran.code, &ran.rows()[0]["outcome"], &ran.rows()[1]["outcome"]),
        (3, &json!("unknown"), &json!("first"))
    );
}

#[test]
fn a_summary_counts_failures_whatever_the_condition() {
    let folder = Folder::new();
    let lines = folder.text("convert grid:9x9 --to sparse6") + "FhC\nCh\nDhc\n";
    let ran = folder.pipe(lines, "batch arc-kayles --summary --json --where grundy=2 --timeout 1s");
    let summary = ran.json();
    let groups = summary["groups"].as_array().unwrap().iter().map(|group| json!([group["outcome"], group["line"]]));
    assert_eq!(Value::from_iter(groups), json!([["first", 3], ["unknown", 1], ["error", 2]]));
    assert!(ran.code == 1 && summary["graphs"] == 3 && ran.err.contains("line 1") && ran.err.contains("line 2"));
}

#[test]
fn questions_that_have_no_answer_are_refused_at_once() {
    let folder = Folder::new();
    for flags in [
        "shannon --where grundy=1",
        "shannon --misere",
        "arc-kayles --where outcome=short",
        "arc-kayles --where grundy=1 --outcome-only",
        "arc-kayles --where colour=red",
        "arc-kayles --shard 3/3",
        "arc-kayles --terminals 0 1",
    ] {
        let ran = folder.run(&format!("batch {flags}"));
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{flags}");
    }
    folder.refuses("batch arc-kayles missing.g6", "missing.g6");
    folder.refuses("batch arc-kayles --scheduler tcp://127.0.0.1:1", "Python package");
}
