//! The readers and writers, on sample files, on files as people save them and on damaged ones.

mod candidates;
mod field;
mod languages;
mod limits;
mod lists;
mod maps;
mod networks;
mod round_trips;
mod samples;
mod sheets;
mod strictness;
mod tables;
#[cfg(feature = "xlsx")]
mod workbooks;

use graphgames::Graph;
use graphgames::formats::{Loaded, ReadError, ReadOptions, read};

fn read_with(name: &str, text: impl AsRef<[u8]>, set: impl FnOnce(&mut ReadOptions)) -> Result<Loaded, ReadError> {
    let mut options = ReadOptions::default();
    set(&mut options);
    read(text.as_ref(), name, &options)
}

#[track_caller]
fn load(name: &str, text: impl AsRef<[u8]>) -> Loaded {
    let text = text.as_ref();
    read_with(name, text, |_| {}).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(text)))
}

/// The edges in order, then the isolated vertices, as in `a-b b-c d`.
fn drawn(graph: &Graph) -> String {
    let edges = graph.edges().map(|edge| graph.ends(edge).map(|end| graph.name(end)).join("-"));
    let isolated = graph.vertices().filter(|&vertex| graph.neighbours(vertex).len() == 0);
    edges.chain(isolated.map(|vertex| graph.name(vertex).into())).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn reads(name: &str, cases: &[(&str, &str)]) {
    let outcome = |text| read_with(name, text, |_| {}).map_or_else(|e| e.to_string(), |loaded| drawn(&loaded.graph));
    let wrong: Vec<_> =
        cases.iter().map(|&(text, right)| (text, right, outcome(text))).filter(|c| c.1 != c.2).collect();
    assert!(wrong.is_empty(), "{name}: {wrong:#?}");
}

#[track_caller]
fn refuses(name: &str, cases: &[(&str, &str)]) {
    let outcome = |text| read_with(name, text, |_| {}).map(|loaded| drawn(&loaded.graph)).map_err(|e| e.to_string());
    let wrong: Vec<_> = (cases.iter().map(|&(text, reason)| (text, reason, outcome(text))))
        .filter(|(_, reason, got)| !got.as_ref().is_err_and(|error| error.starts_with(name) && error.contains(reason)))
        .collect();
    assert!(wrong.is_empty(), "{name}: {wrong:#?}");
}

/// Each text is refused with these flags as its advice, and gives the right graph with them.
#[track_caller]
fn advises(name: &str, cases: &[(&str, &str, &str)]) {
    refuses(name, &cases.iter().map(|&(text, flags, _)| (text, flags)).collect::<Vec<_>>());
    for &(text, flags, right) in cases {
        let follow = |options: &mut ReadOptions| {
            for flag in flags.split(' ').collect::<Vec<_>>().chunks(2) {
                match *flag {
                    ["--format", format] => options.format = format.parse().ok(),
                    ["--header", answer] => options.header = Some(answer == "yes"),
                    ["--skip-lines", lines] => options.skip_lines = lines.parse().unwrap(),
                    ["--columns", pair] => options.columns = pair.split_once(',').map(|(a, b)| [a.into(), b.into()]),
                    _ => panic!("{flags}"),
                }
            }
        };
        let outcome = read_with(name, text, follow).map_or_else(|e| e.to_string(), |loaded| drawn(&loaded.graph));
        assert_eq!(outcome, right, "{text}");
    }
}
