//! Edge lists, typed pairs, CSV, matrices and candidate links, with encodings and the choice of a format by content.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    graphgames_fuzz::check(data, &["-", "a.csv", "a.matrix"]);
    let sites = graphgames::Graph::from_edges([("Alder", "Birch"), ("Cedar", "a"), ("b", "1")]).unwrap();
    let _ = graphgames::network::read_candidates(data, "a.csv", &sites);
});
