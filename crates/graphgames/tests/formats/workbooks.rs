//! Excel workbooks, which these tests pack themselves.

use std::io::{Cursor, Write};

use graphgames::formats::Format;
use graphgames::network::read_candidates;

use crate::{drawn, load, read_with};

/// A row for each line and a cell between bars. A number is stored as one, `#REF!` as an error, and `=` as a
/// formula with no value.
fn sheet(table: &str) -> String {
    let cell = |row: usize, (column, value): (char, &str)| match value {
        "" => String::new(),
        "=" => format!("<c r='{column}{row}'><f>A1</f><v></v></c>"),
        "#REF!" => format!("<c r='{column}{row}' t='e'><v>{value}</v></c>"),
        _ if value.parse::<f64>().is_ok() => format!("<c r='{column}{row}'><v>{value}</v></c>"),
        _ => format!("<c r='{column}{row}' t='inlineStr'><is><t>{value}</t></is></c>"),
    };
    let cells = |row, line: &str| ('A'..).zip(line.split('|')).map(|one| cell(row, one)).collect::<String>();
    let rows: String =
        (1..).zip(table.lines()).map(|(row, line)| format!("<row r='{row}'>{}</row>", cells(row, line))).collect();
    format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")
}

fn packed(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id: &str, kind: &str, to: &str| format!("<Relationship Id='{id}' Type='{kinds}/{kind}' Target='{to}'/>");
    let names = || sheets.iter().map(|(name, _)| name);
    let listed: String = names().map(|name| format!("<sheet name='{name}' sheetId='1' r:id='{name}'/>")).collect();
    let links: String = names().map(|name| link(name, "worksheet", &format!("worksheets/{name}.xml"))).collect();
    let frame = [
        ("_rels/.rels", format!("<Relationships>{}</Relationships>", link("w", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", format!("<workbook xmlns:r='{kinds}'><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
    ];
    let sheets = sheets.iter().map(|(name, table)| (format!("xl/worksheets/{name}.xml"), sheet(table)));
    packed(frame.map(|(name, content)| (name.into(), content)).into_iter().chain(sheets))
}

fn outcome(bytes: &[u8], sheet: Option<&str>) -> String {
    let read = read_with("a.xlsx", bytes, |options| options.sheet = sheet.map(String::from));
    read.map_or_else(|error| error.to_string(), |loaded| drawn(&loaded.graph))
}

#[test]
fn a_sheet_reads_like_any_table() {
    for (table, expected) in [
        ("a|b\nb|c", "a-b b-c"),
        ("\n|Branches\n\n|Line|From Bus|To Bus|km\n|L1|1|2.0|5\n|L2|2|3|7", "1-2 2-3"),
        ("from|to\nSmith, J|a;\"b\"", "Smith, J-a;\"b\""),
        ("|a|b|c\na|0|1|0\nb|1|0|1\nc|0|1|0", "a-b b-c"),
        ("from|to\na|b\n\n#REF!|c", "a.xlsx, line 4: #REF! is a spreadsheet's error"),
        ("from|to|km\na|b|=", "a-b"),
        ("", "a.xlsx: the sheet is empty"),
    ] {
        assert_eq!(outcome(&workbook(&[("Links", table)]), None), expected);
    }
    assert!(outcome(&workbook(&[("Links", "from|to\na|b\n=|=")]), None).contains("line 3: a formula here was never"));
    assert_eq!(load("-", workbook(&[("Links", "a|b")])).format, Some(Format::Xlsx));
    assert_eq!(drawn(&load("text.xlsx", "a,b\nb,c\n").graph), "a-b b-c");
}

#[test]
fn the_sheet_of_links_is_found_or_asked_for() {
    let one = workbook(&[("Sites", "name|x\na|1"), ("Blank", ""), ("Links", "A End|Z End\na|b")]);
    assert_eq!(outcome(&one, None), "a-b");
    assert!(crate::notices(&load("-", &one)).contains("only \"Links\""));
    let two = workbook(&[("Lines", "from|to\na|b"), ("Transformers", "from|to\nb|c")]);
    assert!(outcome(&two, None).contains("--sheet"));
    assert_eq!([Some("lines"), Some("2")].map(|sheet| outcome(&two, sheet)), ["a-b", "b-c"]);
    assert!(outcome(&two, Some("3")).contains("there is no sheet \"3\""));
}

#[test]
fn candidates_may_be_a_workbook() {
    let graph = load("-", "a b\nb c\n").graph;
    let offers = workbook(&[("Offers", "Offers\nFrom|To|Cost\na|c|1.125")]);
    let links = read_candidates(&offers, "a.xlsx", &graph).unwrap();
    assert_eq!(links.iter().map(|link| link.cost()).collect::<Vec<_>>(), [Some(1.125)]);
}

#[test]
fn the_limits_hold_after_unpacking() {
    let refusal = |bytes: &[u8], limit| read_with("a", bytes, |o| o.limits.bytes = limit).unwrap_err().to_string();
    let mut bomb = workbook(&[("Links", &format!("a|{}", "b".repeat(200_000)))]);
    assert!(bomb.len() < 10_000 && refusal(&bomb, 10_000).contains("10,000 bytes"));
    // The sheet is the last entry of the directory, where its size now claims to be 1.
    let entry = bomb.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&1u32.to_le_bytes());
    assert!(["10,000 bytes", "damaged"].iter().any(|cause| refusal(&bomb, 10_000).contains(cause)));

    let long = workbook(&[("Links", &"a|b\n".repeat(40))]);
    assert!(read_with("a", long, |o| o.limits.edges = 39).unwrap_err().to_string().contains("39 edges"));
    assert!(refusal(&packed([("links.csv".into(), "a,b".into())]), 10_000).contains("not an .xlsx workbook"));
}
