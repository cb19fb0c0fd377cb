//! The files in `tests/data/files`, as they are and saved in other ways.

use std::io::Write;

use graphgames::boards;

use crate::{drawn, load, read_with};

/// Each file's edges and isolated vertices, or the start of its refusal.
const EXPECTED: &[(&str, &str)] = &[
    ("excel_bom_header.csv", "s-a s-b a-t b-t"),
    ("id_column_first.csv", "s-m s-m m-t s-t"),
    ("headerless_square.csv", "1-2 2-3"),
    ("sparse_ids.txt", "7-120 120-9000000000 9000000000-31"),
    ("both_directions.txt", "s-a a-t s-b b-t"),
    ("networkx_default.edgelist", "s-m s-m m-t"),
    ("labelled_matrix.csv", "a-b a-c b-c d"),
    ("header_crlf.g6", "0-1 1-2 2-3 0-4 3-4"),
    ("path63.g6", "path:63"),
    ("sixty_starts_with_brace.g6", "cycle:60"),
    ("bad_truncated.g6", "line 1: graph6 needs 4 data bytes for 7 vertices, and this line has 2"),
    ("padding_last_isolated.s6", "0-1 0-2 1-2 3"),
    ("brace_fanout.dot", "s-a s-b a-c a-d b-c b-d c-t d-t"),
    ("ports_and_quotes.dot", "a-b a-b a:p-b long-a"),
    ("clusters_html_comments.dot", "node1-edge_b edge_b-Zürich Zürich--1.5"),
    ("bad_arrow_in_graph.dot", "line 3: expected -- in a graph, found \"->\""),
    ("zoo_parallel_dup_labels.gml", "North-None#1 North-None#1 None#1-South North-None#2 None#2-South"),
    ("creator_no_labels.gml", "2-1 3-2"),
    ("odd_values.gml", "dock [east] & yard-D:\\"),
    ("repeated_edge_ids.graphml", "s-m s-m m-t"),
    ("no_namespace_edges_first.graphml", "R&D-ops ops-lab"),
    ("yed_group.graphml", "n1::n0-n1::n1 gate-n1::n0 n1"),
    ("bad_hyperedge.graphml", "line 5: a hyperedge"),
    ("edges_key_tuple_ids.json", "[0,0]-[0,1] [0,0]-[0,1] [0,1]-[1,1]"),
    ("bad_unknown_node.json", "line 1: no node has the id \"yew\""),
    ("isolated_last.col", "1-2 2-3 3-4 5"),
    ("bad_out_of_range.col", "line 3: there is no vertex \"0\""),
    ("no_vertex_lines.net", "1-2 2-3 3-4 5"),
    ("general_blank_lines.mtx", "1-2 2-3"),
    ("comments_sets_discard.edn", "s-a s-b a-t b-t spare"),
    ("vector_keys_parallel.edn", "[0 0]-[0 1] [0 0]-[0 1] [0 1]-[1 1]"),
    ("bad_duplicate_key.edn", "line 3: the key \"1\" appears twice"),
];

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("tests/data/files/{name}")).unwrap()
}

fn good() -> impl Iterator<Item = &'static str> {
    EXPECTED.iter().map(|row| row.0).filter(|name| !name.starts_with("bad_"))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_row_of_the_table() {
    let table = sample("expected.tsv");
    assert_eq!(table.lines().count(), EXPECTED.len() + 1);
    for row in table.lines().skip(1) {
        let [name, vertices, edges, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let expected = EXPECTED.iter().find(|row| row.0 == name).unwrap().1;
        if vertices == "error" {
            let message = read_with(name, sample(name), |_| {}).unwrap_err().to_string();
            assert!(message.starts_with(&format!("{name}, {expected}")), "{message}");
            continue;
        }
        let graph = load(name, sample(name)).graph;
        assert_eq!([graph.vertex_count(), graph.edge_count()].map(|n| n.to_string()), [vertices, edges], "{name}");
        match boards::build(expected) {
            Ok(board) => assert_eq!(crate::round_trips::pairs(&graph), crate::round_trips::pairs(&board), "{name}"),
            Err(_) => assert_eq!(drawn(&graph), expected, "{name}"),
        }
    }
}

#[test]
fn encodings_line_endings_gzip_and_no_name_give_the_same_graph() {
    for name in good() {
        let text = sample(name).trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let utf16 =
            |mark: &str, unit: fn(u16) -> [u8; 2]| (mark.to_owned() + &text).encode_utf16().flat_map(unit).collect();
        let (top, bottom) = text.as_bytes().split_at(text.len() / 2);
        let forms: [Vec<u8>; 11] = [
            format!("\u{feff}{text}").into(),
            format!("\n \n{text}\n\n").into(),
            text.trim_end().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', " \r").into(),
            text.replace('ü', "u\u{308}").into(),
            encoding_rs::WINDOWS_1252.encode(&text).0.into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            gzip(text.as_bytes()),
            [gzip(top), gzip(bottom)].concat(),
        ];
        let expected = drawn(&load(name, &text).graph);
        for (place, form) in forms.iter().enumerate() {
            for called in [name, &format!("{}.gz", name.to_uppercase()), "-"] {
                assert_eq!(drawn(&load(called, form).graph), expected, "{name} as {called}, form {place}");
            }
        }
    }
}

#[test]
fn a_file_with_a_closing_mark_is_refused_wherever_it_is_cut() {
    let closed = |name: &&str| [".gml", ".graphml", ".dot", ".json", ".edn"].iter().any(|end| name.ends_with(end));
    for name in good().filter(closed) {
        let text = sample(name);
        for end in 0..text.trim_end().len() {
            assert!(read_with(name, &text.as_bytes()[..end], |_| {}).is_err(), "{name} cut at {end}");
        }
    }
    let packed = gzip(b"a b\nb c\n");
    assert!((2..packed.len()).all(|end| read_with("a.gz", &packed[..end], |_| {}).is_err()));
}

#[test]
fn damaged_text_is_refused() {
    for (bytes, reason) in [
        (&b"Z\xc3\xbcrich a\nZ\xfcrich a\n"[..], "line 1: \"Zürich\" is in UTF-8 here"),
        (b"\xff\xfea\0 \0b", "this is not UTF-16LE text"),
        (b"a b\n\0\0\0\0\0\0\0\0", "binary data"),
        (b"\xd0\xcf\x11\xe0....", "save the sheet as .xlsx or CSV"),
        (b"a\0 \0b\0", "--encoding utf-16le"),
        (b" \n", "the file is empty"),
    ] {
        let message = read_with("a", bytes, |_| {}).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn an_old_encoding_is_guessed_with_a_notice() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, names) in [
        (encoding_rs::WINDOWS_1250, ["Łódź", "Gdańsk"]),
        (WINDOWS_1252, ["Besançon", "Évora"]),
        (WINDOWS_1251, ["Москва", "Новосибирск"]),
        (SHIFT_JIS, ["とうきょう", "おおさか"]),
    ] {
        let loaded = load("-", encoding.encode(&names.join("\t")).0);
        assert_eq!(drawn(&loaded.graph), names.join("-"));
        assert!(crate::notices(&loaded).contains("not UTF-8"));
    }
}

#[test]
fn a_stated_encoding_is_obeyed() {
    let bytes = encoding_rs::WINDOWS_1252.encode("Tromsø,Århus").0;
    for (label, names) in [("latin1", "Tromsø-Århus"), ("windows-1250", "Tromsř-Ĺrhus")] {
        let loaded = read_with("-", &bytes, |options| options.encoding = label.parse().ok()).unwrap();
        assert_eq!((drawn(&loaded.graph), loaded.notices), (names.into(), Vec::new()));
    }
}

#[test]
fn a_finder_agrees_with_find() {
    let labels = ["Oslo", "oslo", "None", "None", "3", "", "Zürich"];
    let nodes: String = (0..).zip(labels).map(|(id, label)| format!("node [ id {id} label \"{label}\" ]")).collect();
    let graph = load("a.gml", format!("graph [ {nodes} ]")).graph;
    let finder = graph.finder();
    for (text, id) in [
        ("Oslo", Some("0")),
        ("OSLO", None),
        ("None", None),
        ("none#3", Some("3")),
        ("3", Some("4")),
        ("4", Some("4")),
        (" 5", Some("5")),
        ("ZU\u{308}RICH", Some("6")),
        ("Zurich", None),
    ] {
        assert_eq!(finder.find(text), graph.find(text));
        assert_eq!(finder.get(text).map(|vertex| graph.id(vertex)), id, "{text}");
    }
}
