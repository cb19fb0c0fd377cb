//! METIS and adjacency lists.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| graphgames_fuzz::check(data, &["a.graph", "a.metis", "a.adjlist"]));
