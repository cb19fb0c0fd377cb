//! The formats that have a grammar.

use graphgames::graph::Geometry;

use crate::{load, reads, refuses};

#[test]
fn dot() {
    reads(
        "a.dot",
        &[
            ("STRICT Graph g { a -- b -- a; a -- a -- a }", "a-b a-a"),
            ("strict digraph { a -> b -> a -> b }", "a-b b-a"),
            ("graph { a -- b [key=0]; b -- a [key=0]; a -- b [key=1] }", "a-b a-b"),
            ("graph {\u{a0}a\u{a0}--\u{a0}b }", "a-b"),
            ("graph { a, b -- c; d -- {}; e -- {f f} }", "a-c b-c e-f d"),
            ("graph { subgraph s { a } subgraph s { b } -- c }", "a-c b-c"),
            ("graph { subgraph s { a } subgraph t { subgraph s { b } -- c } }", "b-c a"),
            ("graph { x -- { a -- b } }", "a-b x-a x-b"),
            ("graph { rankdir=LR; node [label=x]; \"node\" -- <b> -- 1.; 1--2 }", "node-b b-1. 1-2"),
            ("graph { \"a\\\"\\\nb\" -- \"c\\\\\" }", "a\"b-c\\\\"),
            ("graph { a [label=\"\\N\"]; b [label=\"x\\n&amp;\\N\"]; a -- b }", "a-x\n&b"),
        ],
    );
    refuses(
        "a.dot",
        &[
            ("digraph {\na -- b }", "line 2: expected -> in a digraph"),
            ("graph { 10.0.0.1 -- b }", "double quotes"),
            ("graph { r-1 -- b }", "double quotes"),
            ("graph { a -- node }", "expected a vertex"),
            ("graph { a }\ngraph { b }", "line 2: the file holds more than one graph"),
            ("graph [ node [ id 1 ] ]", "--format gml"),
        ],
    );
}

#[test]
fn gml_and_graph6() {
    reads("a.gml", &[("Graph [ EDGE [ source 1 target 2 ] node [ id 2 ] node [ id 1 label \"Zu&#776;\" ] ]", "Zü-2")]);
    refuses(
        "a.gml",
        &[
            ("graph [\nnode [ id 1", "line 2: the file ends inside the list opened on line 2"),
            ("graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", "line 2: no node has the id \"2\""),
            ("graph [ node [ id 1 ]\nnode [ id 1 ] ]", "line 2: two nodes have the id \"1\""),
            ("graph [ node [ id 1 ] ] graph [ ]", "more than one graph"),
        ],
    );
    // The examples of nauty's formats.txt.
    reads("-", &[("DQc", "0-2 1-3 0-4 3-4"), (":Fa@x^", "0-1 0-2 1-2 5-6 3 4")]);
    refuses("-", &[("DQc\nDQc\n", "line 2: the file holds more than one graph"), ("&DI?AO?", "digraph6")]);
}

#[test]
fn graphml() {
    let wrapped = |body: &str| format!("<graphml><key id='k' attr.name='name'/>\n<graph>{body}</graph></graphml>");
    let named = wrapped(
        "<node id='a'><data key='k'>x<![CDATA[<y>]]></data><port name='p'/></node><edge source='a' target='a'/>",
    );
    reads("a.graphml", &[(&named, "x<y>-x<y>"), (&format!("<!DOCTYPE graphml SYSTEM 'g.dtd'>{named}"), "x<y>-x<y>")]);
    refuses(
        "a.graphml",
        &[
            (&wrapped("<node id='a'/><edge source='a' target='b'/>"), "line 2: no node has the id \"b\""),
            (&wrapped("<node id='a'/><node id='a'/>"), "two nodes"),
            (&wrapped("<node id='a'/><Edge source='a' target='a'/>"), "\"Edge\""),
            (&wrapped("<node id='a'/></graph><graph>"), "more than one graph"),
            (&wrapped("<node id='R&D'/>"), "line 2: this is not well-formed XML"),
            ("<!DOCTYPE a [<!ENTITY b 'c'>]><graphml/>", "entity declarations"),
            ("<svg/>", "expected <graphml>"),
        ],
    );
}

#[test]
fn long_xml_is_read_as_a_stream() {
    let edges: String = (0..40_000).map(|n| format!("<edge source='{n}' target='Łódź'/>\r\n")).collect();
    let nodes: String = (0..40_000).map(|n| format!("<node id='{n}'/>")).collect();
    let text = format!(
        "<?xml version='1.0' encoding='windows-1250'?><graphml><graph>{nodes}<node id='Łódź'/>{edges}</graph></graphml>"
    );
    let plain = text.replace("windows-1250", "utf-8");
    for bytes in [encoding_rs::WINDOWS_1250.encode(&text).0.into_owned(), format!("\u{feff}{plain}").into()] {
        let graph = load("-", bytes).graph;
        assert_eq!(
            (graph.edge_count(), graph.find("Łódź").map(|hub| graph.neighbours(hub).len())),
            (40_000, Ok(40_000))
        );
    }
    assert_eq!(crate::read_with("-", &plain[..plain.len() - 10], |_| {}).unwrap_err().line(), Some(40_001));
    let limited = crate::read_with("-", &plain, |options| options.limits.edges = 39_999);
    assert!(limited.unwrap_err().fault().excess.is_some());
}

#[test]
fn json() {
    reads(
        "a.json",
        &[
            (r#"{"links":[{"source":1,"target":"b","w":NaN}],"nodes":[{"id":1},{"id":"b"},{"id":0}]}"#, "1-b 0"),
            (r#"{"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":1,"target":0}]}"#, "b-a"),
            (r#"{"graph":[],"nodes":[{"id":1},{"id":0},{"id":2}],"links":[{"source":0,"target":2}]}"#, "1-2 0"),
            (r#"{"nodes":[{"name":"a"},{"name":"\u00e9"}],"links":[{"source":0,"target":1}]}"#, "a-é"),
            (r#"{"nodes":["a","b","c"],"edges":[["a","b",3]]}"#, "a-b c"),
            (r#"{"1":[2,3],"2":[1],"4":[],"5":null}"#, "1-2 1-3 4 5"),
            (r#"{"a":{"b":{"weight":2},"a":1},"b":{"a":{"weight":2}}}"#, "a-b a-a"),
            (r#"{"a":{"b":{"0":{},"1":{}}},"b":{"a":{"0":{},"1":{}}}}"#, "a-b a-b"),
            (r#"{"nodes":["edges"],"edges":["nodes"]}"#, "nodes-edges"),
        ],
    );
    refuses(
        "a.json",
        &[
            ("{\"a\":[],\n\"a\":[]}", "line 2: the key \"a\" appears twice"),
            (r#"{"nodes":[{"id":1},{"id":2}],"links":[{"source":0,"target":1}]}"#, "no node has the id \"0\""),
            (r#"{"nodes":[{"id":1}],"links":[{"source":1}]}"#, "needs a source and a target"),
            (r#"{"nodes":[{"id":1}]}"#, "no list of \"edges\""),
            (r#"{"nodes":[{"id":1}],"adjacency":[[]]}"#, "adjacency_data"),
            (r#"{"elements":{"nodes":[],"edges":[]}}"#, "adjacency map"),
            (r#"{"a":[["b",3]]}"#, "expected a string or a number"),
            ("{\"a\":[]}\n{\"b\":[]}", "more than one graph"),
        ],
    );
}

#[test]
fn edn() {
    reads(
        "-",
        &[
            ("{:a #{:b :c}, :b #{:a}}", "a-b a-c"),
            (r#"{"New\u0020York" [x/y \;] x/y nil 1N [+1]}"#, r"New York-x/y New York-\; 1-1"),
            ("{:a {:b 3} :b {:a 3}}", "a-b"),
            ("{#{1 2} [[0 :x]] (0 :x) [#{2 1}]}", "#{1 2}-[0 :x]"),
        ],
    );
    refuses(
        "a.edn",
        &[
            ("{:a [\"a\"]}", "written in two ways"),
            ("{:a #{:b :b}}", "twice"),
            ("{:a :b}", "must be a set"),
            ("{:a [:b)}", "found )"),
            ("{:a [[:b 3]]}", "weights"),
            ("{'a': ['b']}", "is not EDN"),
            ("{:a []}\n{:b []}", "line 2: the file holds more than one graph"),
        ],
    );
}

#[test]
fn dimacs_pajek_and_matrix_market() {
    reads(
        "-",
        &[
            ("p col 2 2\ne 1 2\ne 2 1\n", "1-2"),
            ("p edge 2 1\ne 1 2\ne 2 1\n", "1-2"),
            ("p sp 2 2\na 1 2 7\na 2 1 7\n", "1-2 2-1"),
            ("c PACE\np tw 3 1\n1 2\n", "1-2 3"),
            (
                "*Network n\n*vertices 3\n1 \"New York\" 0.1 0.2\n2 b\n*Edgeslist\n1 2 3\n*Arcs :1 \"r\"\n3 2 1.5",
                "New York-b New York-3 3-b",
            ),
            ("*Vertices 2\n*Matrix\n0 1\n1 0\n*Partition p\n*Vertices 2\n1\n1\n", "1-2"),
            ("*Vertices 2\n1 \"a\" font \"Arial\" 3 4\n2 \"5\" pipe\" 0 0\n*Edges\n1 2\n", "a-5\" pipe"),
            ("p tw 3 2\n1 2 5\n2 3\n", "1-2 2-3"),
            ("*Vertices 3 1\n*Matrix\n1 1\n", "1-2 1-3"),
            ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n1\n1\n0\n", "2-1 2-2 3-2"),
            ("%%MatrixMarket matrix array integer skew-symmetric\n3 3\n0\n1\n-1\n", "3-1 3-2"),
            ("%%MatrixMarket matrix coordinate complex hermitian\n3 3 2\n2 1 0 1\n3 1 0 0\n", "2-1 3"),
            ("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n2 1\n1 2\n", "2-1"),
        ],
    );
    refuses(
        "-",
        &[
            ("p edge 3 2\ne 1 2\n", "line 1: this line promises 2 edges, and the file has 1"),
            ("p cnf 3 1\n1 2 0\n", "formula"),
            ("*Vertices 2\n*Edges\n1 3\n", "line 3: there is no vertex \"3\""),
            ("*Vertices 2\n*Matrix\n0 1\n", "stops short"),
            ("*Vertices 2\n1 a\n", "cut off"),
            ("*Vertices 2\n*Edges\n*Vertices 2\n", "more than one graph"),
            ("%%MatrixMarket matrix coordinate pattern general\n2 3 0\n", "2 by 3"),
            ("%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n", "promises 2 entries"),
            ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2\n", "line 3: the entry has no value"),
        ],
    );
}

#[test]
fn coordinates() {
    let yed = "<graphml xmlns:y='y'><graph><node id='a'><data><y:Geometry x='0' y='1' width='2' height='2'/></data></node></graph></graphml>";
    for (text, geometry) in [
        ("graph { a [pos=\"1,-2!\"] }", Geometry::Plane),
        ("graph [ node [ id 0 graphics [ x 1 y 2 ] ] ]", Geometry::Plane),
        ("graph [ node [ id 0 Longitude 1 Latitude 2 ] ]", Geometry::Geographic),
        (r#"{"nodes":[{"id":0,"pos":[1,-2]}],"edges":[]}"#, Geometry::Plane),
        ("*Vertices 1\n1 a 1 2\n", Geometry::Plane),
        (yed, Geometry::Plane),
    ] {
        let graph = load("-", text).graph;
        assert_eq!((graph.point(graph.vertices().next().unwrap()), graph.geometry()), (Some([1.0, 2.0]), geometry));
    }
}
