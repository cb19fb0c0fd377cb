//! The readers and writers, on sample files, on files as people save them and on damaged ones.

mod candidates;
mod dialects;
mod field;
mod guessed;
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
use graphgames::formats::{Loaded, ReadError, ReadOptions, Remedy, read};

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

fn notices(loaded: &Loaded) -> String {
    loaded.notices.iter().map(|notice| format!("{notice}\n")).collect()
}

fn flags(remedy: &Remedy) -> String {
    remedy.choices.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn following(remedy: &Remedy, options: &ReadOptions) -> ReadOptions {
    let mut options = options.clone();
    remedy.choices.iter().for_each(|choice| options.set(choice.setting, &choice.value).unwrap());
    options
}

/// Each text is refused with these flags among its remedies, and gives the right graph with them.
#[track_caller]
fn advises(name: &str, cases: &[(&str, &str, &str)]) {
    let outcome = |text: &str, wanted: &str| {
        let error =
            read_with(name, text, |_| {}).map_or_else(Ok, |loaded| Err(format!("read as {}", drawn(&loaded.graph))))?;
        let remedy = error.fault().remedies.iter().find(|remedy| flags(remedy) == wanted).ok_or(error.to_string())?;
        let loaded = read(text.as_bytes(), name, &following(remedy, &ReadOptions::default()));
        loaded.map(|loaded| drawn(&loaded.graph)).map_err(|error| format!("then {error}"))
    };
    let wrong: Vec<_> = (cases.iter().map(|&(text, flags, right)| (text, flags, right, outcome(text, flags))))
        .filter(|(.., right, got)| got.as_deref() != Ok(right))
        .collect();
    assert!(wrong.is_empty(), "{name}: {wrong:#?}");
}
