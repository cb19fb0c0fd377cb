//! METIS, adjacency lists, and pairs as people type or print them.

use graphgames::formats::{Format, ReadOptions};

use crate::{advises, drawn, load, read_with, reads, refuses};

const DIAMOND: &str = "1-2 1-3 1-4 2-3 3-4";

#[test]
fn metis_with_every_weight_flag() {
    let forms = [
        "4 5\n2 3 4\n1 3\n1 2 4\n1 3\n",
        "% a mesh\n 4\t5 0\n2\t3\t4 \n% between\n1 3\n1 2 4\n1 3",
        "4 5 001\n2 7 3 1 4 2\n1 7 3 9\n1 1 2 9 4 3\n1 2 3 3\n",
        "4 5 10\n5 2 3 4\n6 1 3\n7 1 2 4\n8 1 3\n",
        "4 5 100\n5 2 3 4\n6 1 3\n7 1 2 4\n8 1 3\n",
        "4 5 011 2\n1 1 2 7 3 1 4 2\n1 1 1 7 3 9\n2 2 1 1 2 9 4 3\n0 1 1 2 3 3\n",
        "4 5 111\n9 1 2 7 3 1 4 2\n9 1 1 7 3 9\n9 2 1 1 2 9 4 3\n9 1 1 2 3 3\n",
    ];
    for name in ["a.graph", "a.metis", "a.txt", "-"] {
        reads(name, &forms.map(|form| (form, DIAMOND)));
        reads(name, &[("5 2\n\n3\n2 4\n3\n\n", "2-3 3-4 1 5")]);
    }
    reads("a.graph", &[("4 4\n2 4\n1 3\n2 4\n1 3\n", "1-2 1-4 2-3 3-4")]);
    advises("-", &[("3 3\n2 3\n1 3\n1 2\n", "--format metis", "1-2 1-3 2-3")]);
    // Other programs put this extension on edge lists.
    reads("a.graph", &[("1 2\n2 3\n3 1\n", "1-2 2-3 3-1"), ("a b 5\nb c 7\n", "a-b b-c")]);
}

#[test]
fn damaged_metis() {
    refuses(
        "a.graph",
        &[
            ("4 5\n2 3 4\n1 3\n1 2 4\n", "line 1: this line promises 4 vertices, and 3 follow"),
            ("4 6\n2 3 4\n1 3\n1 2 4\n1 3\n", "line 1: this line promises 6 edges, and the file has 5"),
            ("4 5\n2 3 4\n1 3\n1 2 4\n1 2\n", "line 4: vertex 3 lists 4, which does not list it back"),
            ("4 5\n1 2 3\n0 2\n0 1 3\n0 2\n", "line 3: there is no vertex \"0\""),
        ],
    );
    refuses("-", &[("4 5\n2 3 4\n1 3\n1 2 4\n", "line "), ("5 8\n2 3 4 5\n1 3 5\n1 2 4\n1 3 5\n1 2", "cut off")]);
    refuses(
        "a.metis",
        &[
            ("2 1 1\n2 5\n1\n", "line 3: a weight that the first line promises is missing"),
            ("2 1 2\n2\n1\n", "weight flags"),
            ("2 1\n2\n1\n1\n", "line 4: the first line promises 2 vertices"),
            ("100000000000 1\n", "the limit is 100,000,000"),
        ],
    );
}

#[test]
fn a_large_mesh_is_recognised_by_its_content() {
    let (side, order) = (30usize, 900);
    let near =
        |v: usize| (0..order).filter(move |&w| (v / side).abs_diff(w / side) + (v % side).abs_diff(w % side) == 1);
    let rows: String = (0..order).map(|v| near(v).map(|w| format!("{} ", w + 1)).collect::<String>() + "\n").collect();
    let text = format!("900 1740\n{rows}");
    assert_eq!(load("mesh.txt", &text).graph.edge_count(), 1740);
    assert!(read_with("mesh.txt", &text[..text.len() / 2], |_| {}).is_err());
}

#[test]
fn lists_with_colons() {
    reads(
        "-",
        &[
            ("\n1: 2 3 4\n2: 1 3\n3: 1 2 4\n4: 1 3\n\n", DIAMOND),
            ("1: 2, 3, 4\n2: 3\n3: [4]\n4:\n", DIAMOND),
            ("1:2 3 4\n2:1 3\n3:1 2 4\n4:1 3\n", DIAMOND),
            ("  1 : 2 3 4;\n  2 : 1 3;\n  3 : 1 2 4;\n  4 : 1 3;\n", DIAMOND),
            ("New York: Oslo, St John\nOslo: New York\nSt John:\nRome:\n", "New York-Oslo New York-St John Rome"),
        ],
    );
    refuses(
        "-",
        &[
            ("1: 2\n2: 1\n\n1: 2 3\n2: 1\n3: 1\n", "line 4: \"1\" has a second list"),
            ("1: 2 3\n2: 1 3\n", "line 1: \"3\" has no line of its own"),
        ],
    );
}

#[test]
fn networkx_lists() {
    let stamped = "#script.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n1 2 3 4\n2 3\n3 4\n4\n";
    let multiline = "1 3\n2 {}\n3 {'weight': 2}\n4 {}\n2 1\n3 {}\n3 1\n4 {}\n4 0\n";
    reads("-", &[(stamped, DIAMOND), (multiline, DIAMOND)]);
    reads(
        "a.adjlist",
        &[
            ("1 2 3 4 # remark\n2 3\n3 4\n", DIAMOND),
            ("1,2,3,4\n2,1,3\n3,1,2,4\n4,1,3\n", DIAMOND),
            ("a b b a\nc\n", "a-b a-b a-a c"),
            ("(0, 0) (0, 1) (1, 0)\n(0, 1)\n(1, 0)\n", "(0, 0)-(0, 1) (0, 0)-(1, 0)"),
        ],
    );
    refuses("a.adjlist", &[("a 2\nb {}\n", "cut off"), ("a b {'weight': 2}\n", "--format edgelist")]);
    assert!(crate::notices(&load("a.adjlist", "a b c\nb a\n")).contains("--mirrored keep"));
}

#[test]
fn pairs_in_brackets() {
    let forms = [
        "[(1, 2), (1, 3), (1, 4), (2, 3), (3, 4)]",
        "[('1', '2'), ('1', '3'),\n ('1', '4'), (\"2\", \"3\"), ('3', '4'),]\n",
        "(1,2),(1,3),(1,4),(2,3),(3,4)",
        "(1, 2)\n(1, 3)\n(1, 4)\n(2, 3)\n(3, 4)\n",
        "{(1, 2), (1, 3), (1, 4), (2, 3), (3, 4)}",
        "{{1,2},{1,3},{1,4},{2,3},{3,4}}",
        "E = {{1,2},{1,3},{1,4},{2,3},{3,4}}",
        "EdgeView([(1, 2), (1, 3), (1, 4), (2, 3), (3, 4)])",
        "[(1, 2, {}), (1, 3, {'weight': 3}), (1, 4, 2.5), (2, 3, None), (np.int64(3), np.int64(4))]",
        "[[1 2]\n [1 3]\n [1 4]\n [2 3]\n [3 4]]",
        "[\n  [1, 2],\n  [1, 3],\n  [1, 4],\n  [2, 3],\n  [3, 4]\n]",
    ];
    reads("-", &forms.map(|form| (form, DIAMOND)));
    reads(
        "-",
        &[("[((0, 0), (0, 1))]", "(0, 0)-(0, 1)"), ("(0, 0) (0, 1)\n(0, 1) (1, 1)\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)")],
    );
    refuses(
        "-",
        &[
            ("[(1, 2),\n(2, 3)", "line 2: a bracket is not closed"),
            ("[(1, 2), (2, 3), ...]", "expected a pair"),
            ("[(1, 2)]\n[(2, 3)]", "more than one graph"),
            ("[[1, 2, 3], [0, 2], [0, 1, 3], [0, 2]]", "lists of neighbours"),
            ("[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", "matrix"),
            ("[['a', 'b', 'c'], ['b', 'c']]", "lists of neighbours"),
        ],
    );
}

#[test]
fn pairs_with_dashes() {
    let forms = [
        "1-2, 1-3, 1-4, 2-3, 3-4",
        "1-2 1-3 1-4 2-3 3-4",
        "Edges: 1-2, 1-3, 1-4, 2-3, 3-4.",
        "1 - 2; 1 - 3;\n1 - 4; 2 - 3; 3 - 4",
        "1-2\n1-3\n1-4\n2-3\n3-4\n",
        "1–2, 1–3, 1–4, 2–3–4",
        "{1 <-> 2, 1 <-> 3, 1 <-> 4, 2 <-> 3, 3 <-> 4}",
    ];
    reads("-", &forms.map(|form| (form, DIAMOND)));
    assert!(crate::notices(&load("-", "a->b, b->c")).contains("directed"));
    // A hyphen may also belong to a name.
    for (text, names) in
        [("sw-1,sw-2\n", ["sw-1", "sw-2"]), ("Buda-Pest,Pest-Erzsebet\n", ["Buda-Pest", "Pest-Erzsebet"])]
    {
        let graph = load("a.csv", text).graph;
        assert_eq!(graph.ends(graph.edges().next().unwrap()).map(|end| graph.name(end)), names);
    }
}

#[test]
fn what_nauty_lists() {
    let path = "0-1 1-2 3";
    reads(
        "-",
        &[
            ("\nGraph 1, order 4.\n  0 : 1;\n  1 : 0\n   2;\n  2 : 1;\n  3 : ;\n", path),
            ("4\n  0 : 1;\n  1 : 0 2;\n  2 : 1;\n  3 : ;\n", path),
            ("Graph 1, order 4.\n4 2\n0 1  1 2\n", path),
            ("Graph 1, order 4.\n0100\n1010\n0100\n0000\n", path),
        ],
    );
    refuses(
        "-",
        &[
            ("Graph 1, order 2.\n  0 : 1;\n", "expected 2 lists"),
            ("Graph 1, order 1.\n  0 : ;\nGraph 2, order 1.\n  0 : ;\n", "more than one graph"),
        ],
    );
}

#[test]
fn maps_as_python_prints_them() {
    let forms = [
        "{1: [2, 3, 4], 2: [1, 3], 3: [1, 2, 4], 4: [1, 3]}",
        "graph = {\n  '1': {'2', '3', '4'},  # the hub\n  '2': ('3',),\n  \"3\": ['4'],\n  '4': set(),\n}\n",
        "defaultdict(<class 'list'>, {1: [2, 3, 4], 2: [3], 3: [4]})",
        "{1: {2: {}, 3: {'weight': 2.5}, 4: {}}, 2: {3: {}}, 3: {4: {}}, 4: {}}",
        "{'directed': False, 'nodes': [{'id': 1}, {'id': 2}, {'id': 3}, {'id': 4}], 'edges': [[1, 2], [1, 3], [1, 4], [2, 3], [3, 4]]}",
    ];
    reads("-", &forms.map(|form| (form, DIAMOND)));
    reads("-", &[("{(0, 0): [(0, 1)], (0, 1): []}", "(0, 0)-(0, 1)")]);
    refuses(
        "-",
        &[
            ("{0: [(1, 5)], 1: [(0, 5)]}", "write weights as"),
            ("{0: [1],\n1: [0", "line 2: a bracket is not closed"),
            ("{0: [1], ...}", "line 1: "),
            ("{0: [1],\n0: [2]}", "line 2: the key \"0\" appears twice"),
        ],
    );
    advises("a.json", &[("{\"a\": [\"b\",],}", "--format python", "a-b"), ("{0: [1]}", "--format python", "0-1")]);
}

#[test]
fn the_limits_hold() {
    let gexf = String::from_utf8(crate::field::sample("gephi.gexf")).unwrap();
    let native = String::from_utf8(crate::field::sample("sndlib_native.txt")).unwrap();
    for (format, text) in [
        (Format::Metis, "4 5\n2 3 4\n1 3\n1 2 4\n1 3\n"),
        (Format::AdjacencyList, "1 2 3 4\n2 3\n3 4\n"),
        (Format::AdjacencyList, "1: 2 3 4\n2: 3\n3: 4\n4:\n"),
        (Format::Pairs, "[(1, 2), (1, 3), (1, 4), (2, 3), (3, 4)]"),
        (Format::Counted, "4 5\n1 2\n1 3\n1 4\n2 3\n3 4"),
        (Format::Listg, "4 5\n0 1 0 2 0 3 1 2 2 3"),
        (Format::Python, "{1: [2, 3, 4], 2: [3], 3: [4]}"),
        (Format::Pairs, "1-2, 1-3, 1-4, 2-3, 3-4"),
        (Format::Gexf, &gexf),
        (Format::Sndlib, &native),
    ] {
        let within = |vertices, edges| {
            let set =
                |o: &mut ReadOptions| (o.format, o.limits.vertices, o.limits.edges) = (Some(format), vertices, edges);
            read_with("-", text, set).map(|loaded| drawn(&loaded.graph)).map_err(|error| error.to_string())
        };
        assert!(within(4, 5).is_ok(), "{text}");
        assert!(within(3, 5).unwrap_err().contains("3 vertices"), "{text}");
        assert!(within(4, 4).unwrap_err().contains("4 edges"), "{text}");
    }
}
