//! Engineers' sheets: ends under any pair of headers, with units above them and totals below.

use crate::{advises, reads, refuses};

const NAMED: &str = "Alder-Birch Birch-Cedar Cedar-Alder";

/// A row for each edge of a triangle, from a pattern with `{a}`, `{b}` and the row's number `{n}`.
fn rows(pattern: &str, [a, b, c]: [&str; 3]) -> String {
    let row = |(n, [a, b]): (u8, [&str; 2])| pattern.replace("{a}", a).replace("{b}", b).replace("{n}", &n.to_string());
    (1..).zip([[a, b], [b, c], [c, a]]).map(|one| row(one) + "\n").collect()
}

fn sheet(header: &str, pattern: &str) -> String {
    format!("{header}\n{}", rows(pattern, ["Alder", "Birch", "Cedar"]))
}

#[test]
fn two_headers_that_differ_by_a_word_are_the_ends() {
    for pair in [
        "From Bus,To Bus",
        "Bus From,Bus To",
        "fbus,tbus",
        "bus0,bus1",
        "A End,Z End",
        "A-Side,B-Side",
        "Local Device,Remote Device",
        "FromNodeId,ToNodeId",
        "Origin Airport,Destination Airport",
        ":START_ID,:END_ID",
        "PoP A,PoP B",
        "SUB_1,SUB_2",
        "u,v",
    ] {
        let late = format!("No,Type,km,{pair}\n{}", rows("{n},OHL,{n}.5,{a},{b}", ["101", "102", "103"]));
        let early = sheet(&format!("Line,{pair},Rating"), "L{n},{a},{b},{n}0");
        reads("a.csv", &[(&early, NAMED), (&late, "101-102 102-103 103-101")]);
    }
}

#[test]
fn the_headers_choose_among_several_pairs_or_ask() {
    for (header, pattern) in [
        ("Circuit,A Port,A End,Z Port,Z End", "C{n},ge{n},{a},xe{n},{b}"),
        ("Link,Valid From,Valid To,A End,Z End", "L{n},201{n},202{n},{a},{b}"),
        ("Lat A,Site A,Lat B,Site B", "1.{n},{a},2.{n},{b}"),
        ("From Bus,From Bus Code,To Bus,To Bus Code", "{a},{a}X,{b},{b}X"),
    ] {
        reads("a.csv", &[(&sheet(header, pattern), NAMED)]);
    }
    for (header, pattern, flags) in [
        ("Link,From,To,Site A,Site B", "L{n},2024-01-0{n},2025-01-0{n},{a},{b}", "--columns 4,5"),
        ("id,From Bus,To Bus,From Router,To Router", "{n},{a},{b},r{n},core", "--columns 2,3"),
        ("Host,Peer,From,To", "{a},{b},2024-01-0{n},2025-01-0{n}", "--columns Host,Peer"),
        ("Host,Peer,Start Year,End Year", "{a},{b},201{n},202{n}", "--columns Host,Peer"),
        ("Line,Inlet Node,Outlet Node", "L{n},{a},{b}", "--columns 2,3 --header yes"),
        ("Von,Nach,Min Load,Max Load", "{a},{b},{n},2", "--columns Von,Nach"),
    ] {
        advises("a.csv", &[(&sheet(header, pattern), flags, NAMED)]);
    }
    refuses("a.csv", &[("Circuit,A End,Z End,Gbps\n", "--")]);
}

#[test]
fn only_a_flag_drops_a_total_or_a_note() {
    for (footer, lines) in [
        ("Total,,60", "5"),
        (",,60", "5"),
        ("TOTAL,3 links,60", "5"),
        ("Grand Total,,60\n\nSource: planning", "5,7"),
        (",,\nNotes:,,\n1. Lengths are approximate,,", "6-7"),
        ("\nPrepared by,J. Smith", "6"),
        ("\nChecked,J. Smith,2024-03-03\nApproved,A. Jones", "6-7"),
        ("\nConfidential", "6"),
        ("Dale,Elm,see map", "5"),
    ] {
        advises("a.csv", &[(&(sheet("From,To,km", "{a},{b},{n}0") + footer), &format!("--drop-lines {lines}"), NAMED)]);
    }
    advises(
        "-",
        &[
            ("Line,From Bus,To Bus\nL1,1,2\nL2,2,3\nL3,3,1\nL4,1,7\nTotal,7,13\n", "--drop-lines 6", "1-2 2-3 3-1 1-7"),
            ("```csv\nfrom,to\na,b\n```\n", "--drop-lines 4", "a-b"),
            ("1 2\n2 3\n-1 -1\n", "--missing -1", "1-2 2-3"),
            ("from,to\na,b\nb,c\nTotal,2\n", "--drop-lines 4", "a-b b-c"),
            ("from,to\na,b\nb,c\nTotal,2\n", "--keep-lines 4", "a-b b-c Total-2"),
        ],
    );
}

#[test]
fn a_last_link_is_an_edge_whatever_its_names() {
    let table = sheet("From,To,km", "{a},{b},{n}0");
    for (last, edge) in [
        ("Dale,Elm,5", "Dale-Elm"),
        ("Total,Alder,5", "Total-Alder"),
        ("\nAlder,Elm,", "Alder-Elm"),
        ("Exported by planning,Page Street", "Exported by planning-Page Street"),
        ("Total Energies HQ,Last Mile Hub,7", "Total Energies HQ-Last Mile Hub"),
    ] {
        reads("a.csv", &[(&format!("{table}{last}"), &format!("{NAMED} {edge}"))]);
    }
    advises(
        "a.csv",
        &[
            (&format!("{table}\nDale,Elm,5"), "--keep-lines 6", &format!("{NAMED} Dale-Elm")),
            (&format!("{table}Dale"), "--isolated", &format!("{NAMED} Dale")),
            (&format!("{table}\nId,Label\nAlder,A\n"), "--drop-lines 6-7", NAMED),
            ("from,to\na,b\nfrom,to\nb,c\n", "--drop-lines 3", "a-b b-c"),
            ("from,to\na,b\n#a,c\nb,c\n", "--drop-lines 3", "a-b b-c"),
        ],
    );
}

#[test]
fn only_a_flag_drops_a_row_of_units() {
    for units in ["site,site,km", ",,km", "-,-,km", "[-],[-],[km]", "text,text,number", "Von,Nach,Länge"] {
        let text = sheet(&format!("From,To,Length\n{units}"), "{a},{b},{n}0");
        advises("a.csv", &[(&text, "--drop-lines 2", NAMED)]);
    }
    let pending = sheet("From,To,Length\nDale,Elm,n/a", "{a},{b},{n}0");
    advises("a.csv", &[(&pending, "--keep-lines 2", &format!("Dale-Elm {NAMED}"))]);
}

#[test]
fn marks_and_spellings_are_asked_about() {
    advises(
        "a.csv",
        &[
            ("from,to\na,b\nc,NA\nd,-\n", "--missing NA,-", "a-b c d"),
            ("from,to\nEU,NA\n", "--missing nothing", "EU-NA"),
            ("child,parent\n1,0\n0,-1\n", "--missing -1", "0-1"),
            ("from,to\nOslo,Rome\nOSLO ,rome.\n", "--spellings merge", "Oslo-Rome Oslo-Rome"),
            ("from,to\na,A\n", "--spellings keep", "a-A"),
            ("from,to\n1,2.0\n2,3.0\n", "--spellings merge", "1-2 2-3"),
            ("from;to\n1;2,0\n2;3,0\n", "--spellings merge", "1-2 2-3"),
        ],
    );
    reads("a.csv", &[("from,to\n1.1,1.10\n7,07\n-1,-2\n", "1.1-1.10 7-07 -1--2")]);
    reads("a.edgelist", &[("a NA\nA 2\n2.0 -\n", "a-NA A-2 2.0--")]);
}
