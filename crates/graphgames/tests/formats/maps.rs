//! JSON and EDN documents that are maps, of which only some are adjacency maps.

use crate::{load, reads, refuses};

#[test]
fn frames_and_multigraphs() {
    reads(
        "a.json",
        &[
            (r#"{"a":{"a":0.0,"b":2.5},"b":{"a":2.5,"b":0.0}}"#, "a-b"),
            (r#"{"a":{"a":false,"b":true},"b":{"a":true,"b":false}}"#, "a-b"),
            (r#"{"a":{"a":null,"b":1},"b":{"a":1,"b":NaN}}"#, "a-b"),
            (r#"{"0":{"0":0,"1":1,"2":0},"1":{"0":1,"1":0,"2":1},"2":{"0":0,"1":1,"2":0}}"#, "0-1 1-2"),
            (r#"{"a":{"b":0,"c":1},"b":{"a":0,"c":1},"c":{"a":1,"b":1}}"#, "a-c b-c"),
            (r#"{"a":{"b":0,"c":1},"b":{"a":0,"c":2},"c":{"a":1,"b":2}}"#, "a-b a-c b-c"),
            (r#"{"s":{"t":{"fibre":{"km":2},"0":{}}},"t":{}}"#, "s-t s-t"),
            (r#"{"s":{"t":{"style":{},"font":{},"km":2}}}"#, "s-t"),
        ],
    );
    assert!(crate::notices(&load("-", r#"{"a":{"b":0},"b":{"c":1},"c":{}}"#)).contains("weight 0 was read as an edge"));
    refuses("a.edn", &[("{:a {:a 0 :b 1} :b {:a 1 :b 0}}", "may say that there is no edge")]);
}

#[test]
fn arrays_of_edges() {
    let forms = [
        r#"[["a","b"],["b","c",1.5]]"#,
        r#"[{"source":"a","target":"b"},{"from":"b","to":"c"}]"#,
        r#"{"edges":[["a","b"],["b","c"]]}"#,
    ];
    reads("a.json", &forms.map(|form| (form, "a-b b-c")));
}

#[test]
fn fields_and_columns_are_not_vertices() {
    refuses(
        "a.json",
        &[
            (r#"{"source":[0,1],"target":[1,2]}"#, "a table's columns"),
            (r#"{"from_bus":["a","b"],"to_bus":["b","c"]}"#, "a table's columns"),
            (r#"{"u":[0,1],"v":[1,2]}"#, "a table's columns"),
            (r#"{"0":{"source":0,"target":1},"1":{"source":1,"target":2}}"#, "pandas"),
            (r#"{"0":{"0":0,"1":1,"2":2},"1":{"0":1,"1":2,"2":3}}"#, "pandas"),
            (r#"{"columns":["source","target"],"data":[[0,1]]}"#, "pandas"),
            (r#"{"indptr":[0,1,2],"indices":[1,0]}"#, "a library's own fields"),
            (r#"{"nodes":["a","b"],"edges":["a-b"]}"#, "a library's own fields"),
            (r#"{"a":[0,1,1],"b":[1,0,1],"c":[1,1,0]}"#, "the rows of a matrix"),
            (r#"{"a":[0.5,0.1],"b":[0.2,0.7],"c":[0.9,0.3]}"#, "points"),
        ],
    );
    refuses(
        "a.edn",
        &[
            ("{:nodeset #{:a :b} :adj {:a #{:b} :b #{:a}}}", "a library's own fields"),
            ("{:source [0 1] :target [1 2]}", "a table's columns"),
        ],
    );
    // A vertex may have such a name.
    reads(
        "-",
        &[
            (r#"{"source":["a"],"a":["target"]}"#, "source-a a-target"),
            (r#"{"source":["a","b"],"target":["a","b"]}"#, "source-a source-b target-a target-b"),
            ("{:in [:out] :out [:in]}", "in-out"),
            ("{a (b c), b (a)}", "a-b a-c"),
            ("{(0 0) [(0 1)] (0 1) []}", "[0 0]-[0 1]"),
        ],
    );
}
