//! Engineers' sheets: ends under any pair of headers, with units above them and totals below.

use crate::{load, read_with, reads, refuses};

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
        "Inlet Node,Outlet Node",
        "Von Knoten,Nach Knoten",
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
fn the_values_choose_among_several_pairs() {
    for (header, pattern) in [
        ("Circuit,A Port,A End,Z Port,Z End", "C{n},ge{n},{a},xe{n},{b}"),
        ("Link,From,To,Site A,Site B", "L{n},2024-01-0{n},2025-01-0{n},{a},{b}"),
        ("Link,Valid From,Valid To,A End,Z End", "L{n},201{n},202{n},{a},{b}"),
        ("Lat A,Site A,Lat B,Site B", "1.{n},{a},2.{n},{b}"),
        ("From Bus Name,From Bus Code,To Bus Name,To Bus Code", "{a},{a}X,{b},{b}X"),
        ("Von,Nach,Min Load,Max Load", "{a},{b},{n},2"),
    ] {
        reads("a.csv", &[(&sheet(header, pattern), NAMED)]);
    }
    let two = sheet("id,From Bus,To Bus,From Router,To Router", "{n},{a},{b},r{n},core");
    refuses("a.csv", &[(&two, "the ends may be \"From Bus\" and \"To Bus\", or \"From Router\" and \"To Router\"")]);
    let decimals = format!("Line,From Bus,To Bus\n{}", rows("L{n},{a},{b}", ["1.1", "1.2", "1.3"]));
    refuses("a.csv", &[(&decimals, "--columns"), ("Circuit,A End,Z End,Gbps\n", "only a header")]);
    assert!(read_with("a.csv", &two, |o| o.columns = Some(["From Bus".into(), "To Bus".into()])).is_ok());
}

#[test]
fn totals_and_notes_are_passed_over_with_a_notice() {
    for footer in [
        "Total,,60",
        ",,60",
        "TOTAL,3 links,60",
        "Totaal,,60",
        "Grand Total,,60\n\nSource: planning",
        ",,\nNotes:,,\n1. Lengths are approximate,,",
        "Exported by planning, 3 March",
        "\nPrepared by,J. Smith",
        "\nChecked,J. Smith,2024-03-03",
        "* planned for 2027",
        "\nConfidential",
    ] {
        let text = sheet("From,To,km", "{a},{b},{n}0") + footer;
        reads("a.csv", &[(&text, NAMED)]);
        assert!(load("a.csv", &text).notices[0].contains("below the table"), "{footer}");
    }
    reads(
        "-",
        &[
            (&(sheet("From,To", "{a},{b}") + "\nConfidential, do not share"), NAMED),
            ("Line,From Bus,To Bus\nL1,1,2\nL2,2,3\nL3,3,1\nL4,1,7\nTotal,7,13\n", "1-2 2-3 3-1 1-7"),
            ("```csv\nfrom,to\na,b\n```\n", "a-b"),
            ("1 2\n2 3\n-1 -1\n", "1-2 2-3"),
            ("1 2\n2 3\n2 edges\n", "1-2 2-3"),
        ],
    );
}

#[test]
fn the_last_link_of_a_written_table_is_no_footer() {
    for [a, b] in [["Exported by planning", "3 March"], ["Total Energies HQ", "Paris"], ["Last Mile Hub", "End Point"]]
    {
        let text = format!("source,target\nAlder,Birch\nBirch,Cedar\nCedar,Alder\n{a},{b}\n");
        let loaded = load("a.csv", &text);
        assert_eq!(loaded.graph.edge_count(), 4, "{text}");
        assert!(loaded.notices[0].contains("line 5 was read as an edge that touches no other"));
    }
    assert_eq!(load("a.csv", "source,target\na,b\nb,c\nc,a\nTotal,3\n").graph.edge_count(), 3);
}

#[test]
fn a_last_link_is_no_footer() {
    let table = sheet("From,To,km", "{a},{b},{n}0");
    for (last, edge) in [
        ("\nDale,Elm,5", "Dale-Elm"),
        ("\nDale,Elm,", "Dale-Elm"),
        ("Total,Alder,5", "Total-Alder"),
        ("Grand Rapids,Elm,5", "Grand Rapids-Elm"),
    ] {
        reads("a.csv", &[(&format!("{table}{last}"), &format!("{NAMED} {edge}"))]);
    }
    refuses(
        "a.csv",
        &[
            (&format!("{table}Dale"), "line 5: an edge needs two vertices"),
            (&format!("{table}Subtotal,,60\nAlder,Dale,5\n"), "line 5: an edge needs two vertices"),
            (&format!("{table}\nId,Label\nAlder,A\n"), "line 6: a second table"),
        ],
    );
}

#[test]
fn a_row_of_units_is_passed_over_with_a_notice() {
    for units in ["site,site,km", ",,km", "-,-,km", "[-],[-],[km]", "text,text,number", "Von,Nach,Länge"] {
        let text = sheet(&format!("From,To,Length\n{units}"), "{a},{b},{n}0");
        reads("a.csv", &[(&text, NAMED)]);
        assert_eq!(load("a.csv", &text).notices, ["line 2 was skipped as a row of units"]);
    }
    reads("a.csv", &[(&sheet("From,To,Length\nDale,Elm,n/a", "{a},{b},{n}0"), &format!("Dale-Elm {NAMED}"))]);
}
