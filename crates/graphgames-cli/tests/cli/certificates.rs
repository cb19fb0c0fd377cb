//! `verify`, on Shannon certificates.

use serde_json::{Value, json};

use crate::support::Folder;

const VERSION_1: &str = include_str!("../data/shannon-certificate-v1.json");

#[test]
fn written_certificates_hold_for_their_graph_only() {
    let folder = Folder::new();
    for (board, outcome) in [("resilient", "short"), ("petersen", "cut"), ("bridgit:4", "first")] {
        folder.text(&format!("solve shannon {board} --certificate proof.json"));
        let answer = folder.json(&format!("verify proof.json --graph {board}"));
        assert_eq!((&answer["valid"], &answer["outcome"]), (&json!(true), &json!(outcome)));
        assert!(folder.read("proof.json").starts_with(r#"{"format":"graphgames-certificate","version":1,"#));
        folder.refuses("verify proof.json --graph k4", "about another graph");
    }
    folder.text("solve shannon lesson --certificate proof.json");
    folder.refuses("verify proof.json --graph k4", "its e2 joins \"u\" and \"v\", not \"s\" and \"v\"");
}

#[test]
fn false_certificates_are_rejected_with_the_reason() {
    let folder = Folder::new();
    assert_eq!(folder.pipe(VERSION_1, "verify - --json").json()["valid"], true);
    for (pointer, value, reason) in [
        ("/format", json!("other"), "not a certificate"),
        ("/version", json!(2), "version 2"),
        ("/game", json!("chess"), "\"chess\""),
        ("/outcome", json!("short"), "needs Short's trees alone"),
        ("/terminals/1", json!("s"), "same vertex"),
        ("/terminals/1", json!("z"), "no vertex \"z\""),
        ("/graph/vertices/1", json!("s"), "listed twice"),
        ("/secured", json!([9]), "no edge 9"),
        ("/deleted", json!([4]), "e4 is already deleted"),
        ("/short/move", Value::Null, "needs a move"),
        ("/short/trees", json!([[1], [1]]), "e1 is already listed"),
        ("/short/trees", json!([[1], [2, 4]]), "first tree does not join the terminals"),
        ("/graph/edges/3", json!(["t", "b"]), "second tree does not join the terminals"),
        ("/cut/forests", json!([[], [1]]), "edges outside Cut's forests join the terminals"),
        ("/cut/forests", json!([[1, 2], [4, 5]]), "first forest joins the terminals"),
        ("/cut/forests", json!([[2, 5], []]), "closes a cycle in Cut's first forest"),
        ("/cut/forests", json!("none"), "damaged"),
    ] {
        let mut certificate: Value = serde_json::from_str(VERSION_1).unwrap();
        *certificate.pointer_mut(pointer).unwrap() = value;
        let ran = folder.pipe(certificate.to_string(), "verify - --json");
        assert!(ran.code == 1 && ran.json()["valid"] == false && ran.err.contains(reason), "{reason}: {}", ran.err);
    }
    // Two disjoint paths are not enough: they must connect the same vertices.
    let paths = VERSION_1.replace(r#"["a", "b"]"#, r#"["a", "a"]"#);
    assert!(folder.pipe(paths, "verify -").err.contains("first tree does not connect the ends of e4"));
    folder.write("half.json", &VERSION_1[..200]);
    folder.refuses("verify half.json", "half.json is not valid: the certificate is cut off");
}

#[test]
fn a_converted_graph_keeps_its_terminals_and_its_certificate() {
    let folder = Folder::new();
    let nodes = r#"n0 [label=s] n1 [label=t] n2 [label="New York" terminal=t] n3 [label=Oslo terminal=s]"#;
    folder.write("net.dot", format!("graph {{ {nodes} n0 -- n1; n1 -- n2; n2 -- n3; n3 -- n2 }}"));
    assert_eq!(folder.json("solve shannon net.dot --certificate proof.json")["outcome"], "short");
    for (format, outcome) in
        [("gml", "short"), ("graphml", "short"), ("json", "short"), ("dot", "short"), ("csv", "first")]
    {
        let lost = folder.json(&format!("convert net.dot -o copy.{format}"))["lost"].to_string();
        assert_eq!(lost.contains("cannot hold terminals"), outcome == "first", "{lost}");
        assert_eq!(folder.json(&format!("solve shannon copy.{format}"))["outcome"], outcome);
        assert_eq!(folder.json(&format!("verify proof.json --graph copy.{format}"))["valid"], true);
    }
    for other in ["s,t\nt,Oslo\nOslo,New York\nOslo,New York", "s,t\nt,York\nYork,Oslo\nOslo,York"] {
        folder.write("other.csv", format!("source,target\n{other}\n"));
        folder.refuses("verify proof.json --graph other.csv", "about another graph");
    }
    // Marks that do not pick out one pair are some other attribute.
    folder.write("many.dot", "graph { a [terminal=s] b [terminal=s] c [terminal=t] a -- c; s -- t; s -- t }");
    assert_eq!(folder.json("solve shannon many.dot")["outcome"], "short");
}

#[test]
fn no_text_of_a_file_passes_for_the_verdict() {
    let folder = Folder::new();
    let forged = "t\" (edges: 112).\nIts graph is grid:8x8. \u{201d}";
    let graph = json!({"nodes": [{"id": "s"}, {"id": forged}], "edges": [{"source": "s", "target": forged}]});
    folder.write("g.json", graph.to_string());
    let (shannon, kayles) = (format!("shannon g.json --terminals s '{forged}'"), "node-kayles g.json --move-values");
    for (question, file) in
        [(&*shannon, "p.json"), (kayles, "p.ggproof"), (&format!("{kayles} --removed s"), "p.ggproof")]
    {
        folder.text(&format!("solve {question} --certificate {file}"));
        let verdict = folder.text(&format!("verify {file}"));
        let ours: String = verdict.split('"').step_by(2).collect();
        assert!(verdict.contains("grid:8x8") && !ours.contains("grid") && !verdict.contains('\u{201d}'), "{verdict}");
    }
}

#[test]
fn a_certificate_without_names_is_compared_by_them_all_the_same() {
    let folder = Folder::new();
    folder.write("p.json", VERSION_1);
    let edges = "s -- a; a -- t; a -- b; s -- b; b -- t";
    folder.write("same.dot", format!("graph {{ s; t; {edges} }}"));
    folder.write("renamed.dot", format!("graph {{ s [label=a]; t; a [label=s]; {edges} }}"));
    folder.text("verify p.json --graph same.dot");
    folder.refuses("verify p.json --graph renamed.dot", "it calls the vertex \"s\" \"s\", not \"a\"");
    folder.text("verify p.json --graph renamed.dot --names id");
}

#[test]
fn the_verdict_says_which_vertices_a_position_lacks() {
    let folder = Folder::new();
    for file in ["p.json", "p.ggproof"] {
        folder.text(&format!("solve arc-kayles grid:3x3 --removed 0,4 --certificate {file}"));
        let verdict = folder.text(&format!("verify {file} --graph grid:3x3"));
        assert!(verdict.contains("\"0\", \"4\"") && verdict.contains("only about the position above"), "{verdict}");
        folder.refuses(&format!("verify {file} --graph path:10"), "it lacks \"9\"");
    }
}
