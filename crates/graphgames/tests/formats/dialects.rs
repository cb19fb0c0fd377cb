//! Random graphs with awkward names, written as tables in every dialect.

use graphgames::formats::{ReadOptions, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::following;

const NAMES: &[&str] = &[
    "Total",
    "Sum",
    "NA",
    "null",
    "-",
    "source",
    "target",
    "from",
    "to",
    "km",
    "site",
    "Notes",
    "End Office",
    "Page Street",
    "a",
    "A",
    "b",
    "u",
    "v",
    "0",
    "1",
    "2",
    "3",
    "4",
    "2.0",
    "07",
    "-1",
    "node1",
    "node2",
    "sw-1",
    "sw-2",
    "Oslo",
    "OSLO",
    "Łódź",
    "北京",
    "起点",
    "Москва",
    "%a",
    "p",
    "c",
];
const SEPARATORS: &[(&str, &str)] = &[
    (",", "csv"),
    (";", "csv"),
    (", ", "csv"),
    ("|", "csv"),
    ("\t", "tsv"),
    ("\t", "txt"),
    (",", "txt"),
    (" ", "txt"),
];
/// Each header, with where a row has its ends, its number and its weight.
const LAYOUTS: &[(&str, &str)] = &[
    ("", "a b"),
    ("", "a b w"),
    ("source target", "a b"),
    ("FROM TO km", "a b w"),
    ("id To From", "n b a"),
    ("Anfang Schluss", "a b"),
];

type Edges = Vec<[&'static str; 2]>;

/// No edge is another's mirror image: where all are, they are folded by rule.
fn edges() -> impl Strategy<Value = Edges> {
    let names = prop::sample::subsequence(NAMES, 2..8).prop_shuffle();
    (names, prop::collection::vec([0..99usize, 0..99], 1..10)).prop_map(|(names, pairs)| {
        let ends = pairs.iter().map(|pair| pair.map(|end| end % names.len()));
        ends.map(|[a, b]| [names[a.min(b)], names[a.max(b)]]).collect()
    })
}

fn table(edges: &Edges, separator: &str, (header, layout): (&str, &str), quotes: bool) -> String {
    let cell = |text: &str| {
        if quotes || (separator == " " && text.contains(' ')) { format!("\"{text}\"") } else { text.into() }
    };
    let row = |(n, [a, b]): (usize, &[&str; 2])| {
        let (number, weight) = (n.to_string(), format!("{}.5", n * 7 % 5));
        let cells = layout.split(' ').map(|place| cell([*a, b, &number, &weight]["abnw".find(place).unwrap()]));
        cells.collect::<Vec<_>>().join(separator)
    };
    let header = (!header.is_empty()).then(|| header.split(' ').map(cell).collect::<Vec<_>>().join(separator));
    header.into_iter().chain((1..).zip(edges).map(row)).map(|line| line + "\n").collect()
}

/// Whether the text gives the edges, at once or by some series of the remedies that its refusals name.
fn is_reached(text: &str, name: &str, options: &ReadOptions, edges: &Edges, steps: usize) -> bool {
    match read(text.as_bytes(), name, options) {
        Ok(loaded) => {
            let graph = loaded.graph;
            graph.edges().map(|edge| graph.ends(edge).map(|end| graph.name(end))).eq(edges.iter().copied())
                && graph.vertices().all(|vertex| graph.neighbours(vertex).len() > 0)
        }
        Err(error) => {
            let mut remedies = error.fault().remedies.iter();
            steps > 0 && remedies.any(|remedy| is_reached(text, name, &following(remedy, options), edges, steps - 1))
        }
    }
}

/// A row that names a known pair of ends is a header by rule, and so no way to write an edge.
fn is_header(ends: &[&str; 2]) -> bool {
    [["source", "target"], ["from", "to"], ["node1", "node2"], ["u", "v"]]
        .iter()
        .any(|[a, b]| ends.contains(a) && ends.contains(b))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_reads_back_or_is_refused_with_flags_that_read_it(edges in edges(), quotes: bool, windows: bool) {
        for (&(separator, extension), &layout) in SEPARATORS.iter().flat_map(|one| LAYOUTS.iter().map(move |other| (one, other))) {
            // `a - 2.5` is how an edge between `a` and `2.5` is typed.
            let is_typed = layout == LAYOUTS[1] && separator == " " && edges.iter().all(|[_, end]| *end == "-");
            if is_typed || (matches!(layout.0, "" | "Anfang Schluss") && edges.iter().any(is_header)) {
                continue;
            }
            let text = table(&edges, separator, layout, quotes);
            let text = if windows { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text };
            let (name, options) = (format!("a.{extension}"), ReadOptions::default());
            let outcome = || read(text.as_bytes(), &name, &options).map(|loaded| crate::drawn(&loaded.graph)).map_err(|e| e.to_string());
            prop_assert!(is_reached(&text, &name, &options, &edges, 5), "{name}:\n{text}{:?}", outcome());
        }
    }

    #[test]
    fn a_bare_edge_list_is_never_refused(edges in edges(), separator in prop::sample::select(&[" ", "\t"][..])) {
        let text = table(&edges, separator, LAYOUTS[0], false);
        let is_apart = edges[1..].as_flattened().iter().all(|end| !edges[0].contains(end));
        prop_assert!((is_header(&edges[0]) && is_apart) || is_reached(&text, "a.edgelist", &ReadOptions::default(), &edges, 0), "{text}");
    }
}
