//! The files in `tests/data/guessed`, which a guess would misread, as they are and as other programs would save them.

use graphgames::Graph;
use graphgames::formats::{ReadOptions, read};
use graphgames::network::read_candidates;

use crate::{flags, following, load, read_with};

/// The files that need flags. The rest read as they are.
const AMBIGUOUS: &[(&str, &str)] = &[
    ("first_link_like_units.csv", "--keep-lines 2"),
    ("mirrored_but_one.csv", "--mirrored fold"),
    ("showg_eq.txt", "--format counted"),
    ("matrix_inf.txt", "--format matrix --missing inf"),
    ("matrix_minus1.txt", "--format matrix --missing -1"),
    ("pandas_header_0_1.csv", "--header yes"),
    ("header_chinese.csv", "--header yes"),
    ("hub_feeds.txt", "--columns 1,3"),
    ("count_line_isolated.txt", "--format counted"),
    ("na_target.csv", "--missing NA"),
    ("case_mix.csv", "--spellings merge"),
    ("float_target.csv", "--spellings merge"),
    ("empty_target.csv", "--isolated"),
    ("device_interface_neighbor.csv", "--columns Hostname,Neighbor"),
    ("count_doubled.col", "--mirrored fold"),
];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/guessed/{name}")).unwrap()
}

/// The graph of a file that reads as it is, or that is refused with the remedy `wanted`.
#[track_caller]
pub(crate) fn settled(name: &str, bytes: &[u8], wanted: Option<&str>) -> Graph {
    let Some(wanted) = wanted else { return load(name, bytes).graph };
    let error = read_with(name, bytes, |_| {}).expect_err(name);
    let remedy =
        error.fault().remedies.iter().find(|remedy| flags(remedy) == wanted).unwrap_or_else(|| panic!("{error}"));
    read(bytes, name, &following(remedy, &ReadOptions::default())).unwrap().graph
}

#[test]
fn every_row_of_the_table_however_the_file_is_saved() {
    for row in String::from_utf8(sample("expected.tsv")).unwrap().lines().skip(1) {
        let [name, vertices, edges, must, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        if vertices == "-" || name.ends_with(".xlsx") {
            continue;
        }
        let wanted = AMBIGUOUS.iter().find(|(ambiguous, _)| *ambiguous == name).map(|&(_, flags)| flags);
        assert!(wanted.is_none() || must == "either", "{name}");
        let text = String::from_utf8(sample(name)).unwrap();
        let mut forms: Vec<Vec<u8>> = vec![
            text.clone().into(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            text.trim_end().replace('\n', " \n").into(),
            format!("{text}\n\n").into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        if name.ends_with(".csv") {
            forms.extend([";", "\t", ", ", " | "].map(|separator| text.replace(',', separator).into()));
            forms.push(text.replace('\n', ",\n").into());
        }
        for form in forms {
            let graph = settled(name, &form, wanted);
            let counts = [graph.vertex_count(), graph.edge_count()].map(|count| count.to_string());
            assert_eq!(counts, [vertices, edges], "{name}: {}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
#[cfg(feature = "xlsx")]
fn formulas_that_were_never_calculated_are_refused() {
    let error = read_with("a.xlsx", sample("formula_no_value.xlsx"), |_| {}).unwrap_err();
    assert!(error.cause().contains("never calculated"), "{error}");
}

#[test]
fn a_name_that_is_shown_means_its_vertex() {
    let graph = load("a.gml", sample("nx_from_one.gml")).graph;
    for graph in [&graph, &graph.named_by_ids()] {
        assert!(graph.vertices().all(|vertex| graph.find(graph.name(vertex)) == Ok(vertex)));
    }
    assert_eq!(graph.id(graph.find("1").unwrap()), "0");
    assert_eq!(graph.named_by_ids().find("4").map(|vertex| graph.id(vertex)), Ok("3"));
}

#[test]
fn a_cost_is_asked_for() {
    let graph = load("a.csv", sample("candidates_network.csv")).graph;
    for name in ["candidates_per_km.csv", "candidates_capacity.csv"] {
        assert!(read_candidates(&sample(name), name, &graph).unwrap_err().to_string().contains("--cost"));
    }
}
