//! Excel workbooks. A change to an archive only breaks its checksums, so the input is the parts, with `~` between them.

#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

const PARTS: [&str; 6] = [
    "_rels/.rels",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/worksheets/1.xml",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in PARTS.into_iter().zip(data.split(|&byte| byte == b'~')) {
        archive
            .start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        archive.write_all(part).unwrap();
    }
    graphgames_fuzz::check(&archive.finish().unwrap().into_inner(), &["a.xlsx"]);
    graphgames_fuzz::check(&[b"PK\x03\x04", data].concat(), &["a.xlsx"]);
});
