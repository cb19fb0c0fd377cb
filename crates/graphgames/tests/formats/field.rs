//! The files in `tests/data/field`: one for each way in which real exports have been refused or misread.

use crate::{drawn, load, read_with};

/// The files that no flag reads, each with the words that name the cause.
const REFUSED: &[(&str, &str)] = &[
    ("tikz.tex", "TikZ"),
    ("cytoscape.cyjs", "Cytoscape"),
    ("routes.geojson", "GeoJSON"),
    ("pandas_table.json", "pandas"),
    ("hypergraph.hgr", "hypergraph"),
];
/// The files that need a flag.
const AMBIGUOUS: &[(&str, &str)] = &[
    ("count_line.txt", "--format counted"),
    ("footer_note.csv", "--drop-lines 8"),
    ("footer_total.csv", "--drop-lines 7"),
    ("units_row.csv", "--drop-lines 2"),
];

pub(crate) fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/field/{name}")).unwrap()
}

fn rows() -> Vec<Vec<String>> {
    let table = String::from_utf8(sample("expected.tsv")).unwrap();
    let rows = table.lines().skip(1).filter(|row| cfg!(feature = "xlsx") || !row.contains(".xlsx"));
    rows.map(|row| row.split('\t').map(String::from).collect()).collect()
}

#[test]
fn every_row_of_the_table() {
    for row in rows() {
        let [name, vertices, edges, must, _] = &row[..] else { panic!("{row:?}") };
        if let Some((_, cause)) = REFUSED.iter().find(|(refused, _)| refused == name) {
            assert_eq!(must, "either", "{name}");
            for called in [name, "-"] {
                let message = read_with(called, sample(name), |_| {}).unwrap_err().to_string();
                assert!(message.starts_with(called) && message.contains(cause), "{message}");
            }
            continue;
        }
        let wanted = AMBIGUOUS.iter().find(|(ambiguous, _)| ambiguous == name).map(|&(_, flags)| flags);
        assert!(wanted.is_none() || must == "either", "{name}");
        let graph = crate::guessed::settled(name, &sample(name), wanted);
        assert_eq!([&graph.vertex_count().to_string(), &graph.edge_count().to_string()], [vertices, edges], "{name}");
    }
}

#[test]
fn the_content_alone_gives_the_same_graph() {
    // Nothing in this one tells it from an edge list with attributes, so it is refused with advice.
    let needs_its_name = "networkx.adjlist";
    for row in rows().iter().filter(|row| row[3] == "read" && row[0] != needs_its_name) {
        let bytes = sample(&row[0]);
        assert_eq!(drawn(&load("-", &bytes).graph), drawn(&load(&row[0], &bytes).graph), "{}", row[0]);
    }
    assert!(read_with("-", sample(needs_its_name), |_| {}).unwrap_err().to_string().contains("--format adjlist"));
}

#[test]
fn the_edges_and_names_are_right() {
    let diamond = "Alder-Birch Birch-Cedar Cedar-Dale Dale-Alder Alder-Cedar";
    for (name, expected) in [
        ("a_end_z_end.csv", diamond),
        ("cables_side_a_device.csv", diamond),
        ("json_pairs.json", diamond),
        ("gephi.gexf", diamond),
        ("sndlib_native.txt", diamond),
        ("sndlib.xml", diamond),
        ("branch_from_bus.csv", "101-102 102-103 103-104 104-101 101-103"),
        ("metis_wheel.graph", "1-2 1-3 1-4 1-5 2-3 2-5 3-4 4-5"),
        ("zero_weights.json", "s-a s-b a-t t-b"),
        ("text_keys.json", "s-t s-t"),
        ("float_ids.json", "0.0-1.0 1.0-2.0"),
        ("from_to_attributes.json", "1-2 1-3 2-3"),
        ("upper_case_attribute.gml", "a-b"),
        ("negative_entry.net", "1-2 1-3"),
        ("declared_encoding.graphml", "b-Łódź"),
        ("inner_quotes.net", "Joe \"JJ\" Smith-b b-c"),
        ("key_inside_graph.graphml", "Alder-b"),
    ] {
        assert_eq!(drawn(&load(name, sample(name)).graph), expected, "{name}");
    }
}

#[test]
fn a_file_with_a_closing_mark_or_a_count_is_refused_wherever_it_is_cut() {
    for name in ["gephi.gexf", "sndlib.xml", "metis_wheel.graph", "python_pairs.txt", "json_pairs.json", "links.xlsx"] {
        let bytes = sample(name);
        let named = |options: &mut graphgames::formats::ReadOptions| {
            options.format = name.ends_with(".graph").then_some(graphgames::formats::Format::Metis);
        };
        for end in 0..bytes.trim_ascii_end().len() {
            assert!(read_with(name, &bytes[..end], named).is_err(), "{name} cut at {end}");
        }
    }
}
