//! DOT, GML, JSON, EDN, SNDlib, and the XML formats, which their root element tells apart.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| graphgames_fuzz::check(
    data,
    &["a.dot", "a.gml", "a.xml", "a.json", "a.edn", "a.sndlib"]
));
