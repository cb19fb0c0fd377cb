//! Text in a syntax that has no reader here. Its lines often split into words, as an edge list's do.

use super::sink::{count, lines};
use super::spellings::at_name;
use super::table::{TOP_ROWS, Table};
use super::{Fault, Remedy};
use graphgames_core::text::quoted;

/// How a line starts, in lower case, and what that makes the file.
const OPENINGS: &[(&[&str], &str)] = &[
    (&["<number of "], "a TNTP road network"),
    (&["\\draw", "\\node", "\\path", "\\begin{"], "TikZ or LaTeX"),
    (&["graph td", "graph tb", "graph lr", "flowchart "], "Mermaid"),
    (&["@startuml"], "PlantUML"),
    (&["@prefix "], "RDF Turtle"),
    (&["@nodes"], "a LEMON graph"),
    (&["leda.graph"], "a LEDA graph"),
    (&["dl n=", "dl n ="], "UCINET DL"),
    (&["nodedef>", "edgedef>"], "GUESS GDF"),
    (&["33d32945", "section graph"], "a SteinLib problem"),
    (&["node_coord_section", "edge_data_section"], "a TSPLIB problem"),
    (&["mpc.", "function mpc"], "a MATPOWER case"),
];

fn unreadable(line: usize, name: &str) -> Fault {
    let advice = "save it as GraphML, or as a table with one edge a line";
    Fault::at(line, format!("this looks like {name}, which is not a format that can be read; {advice}"))
}

pub(super) fn check_extension(extension: &str) -> Result<(), Fault> {
    match extension {
        "hgr" => Err(super::error::HYPERGRAPH.into()),
        "lgl" => Err(unreadable(1, "LGL")),
        "tgf" => Err(unreadable(1, "the Trivial Graph Format")),
        _ => Ok(()),
    }
}

/// Names the format of a text that was refused as a table, since no way of reading a table would give its graph.
pub(super) fn reword(fault: Fault, text: &str) -> Fault {
    let named = lines(text).take(TOP_ROWS).find_map(|(number, line)| {
        let line = line[..line.floor_char_boundary(40)].to_lowercase();
        let (_, name) = OPENINGS.iter().find(|(starts, _)| starts.iter().any(|start| line.starts_with(start)))?;
        Some(unreadable(number, name))
    });
    named.unwrap_or(fault)
}

/// Refuses a table with pieces of syntax for names, or with the vertices of the Trivial Graph Format for edges.
pub(super) fn check_names(table: &Table, text: &str) -> Result<(), Fault> {
    let is_piece = |name: &&str| {
        let count = |marks: [char; 3]| name.matches(marks).count();
        name.contains(|c: char| c.is_ascii_punctuation())
            && (count(['(', '[', '{']) != count([')', ']', '}'])
                || name.starts_with('\\')
                || (table.has_blanks() && name.trim_end_matches('=').contains('='))
                || (name.ends_with([',', ';', ':']) && !name.ends_with("::")))
    };
    let is_labelled = |(place, (_, line)): (u128, (usize, &str))| line.split(' ').next().and_then(count) == Some(place);
    let labels = (1..).zip(lines(text)).take_while(|&one| is_labelled(one)).count();
    let mut pieces = table.body().iter().map(|row| table.ends.map(|end| row.cell(end)).into_iter().find(is_piece));
    // A sheet may have a name that was cut short.
    let is_syntax = table.has_blanks() || pieces.clone().all(|piece| piece.is_some());
    let fault = match pieces.find_map(|piece| piece).filter(|_| is_syntax) {
        Some(piece) => at_name(text, piece, format!("{} may be a name, or a piece of another syntax", quoted(piece))),
        None => match lines(text).nth(labels).filter(|&(_, line)| line == "#" && labels > 1) {
            Some((line, _)) => unreadable(line, "the Trivial Graph Format"),
            None => return Ok(()),
        },
    };
    Err(fault.or_any([Remedy { effect: "reads the names as they are written".into(), ..table.taking(table.ends) }]))
}
