//! Formats that have no reader here. Their lines often split into two words, so they are named before a table is tried.

use super::sink::{count, lines};
use super::table::{SAMPLE_ROWS, is_number};
use super::{Fault, Format};

/// How a line starts, in lower case, and what that makes the file.
const OPENINGS: &[(&[&str], &str)] = &[
    (&["<number of ", "<end of metadata"], "a TNTP road network"),
    (&["\\draw", "\\node", "\\path", "\\begin{", "\\documentclass", "\\edge", "\\graph", "\\vertex"], "TikZ or LaTeX"),
    (&["@startuml"], "PlantUML"),
    (&["@prefix ", "@base "], "RDF Turtle"),
    (&["@nodes", "@arcs", "@edges"], "a LEMON graph"),
    (&["leda.graph"], "a LEDA graph"),
    (&["igraph u", "igraph d"], "igraph's summary of a graph"),
    (&["╙─", "├─", "└─"], "a tree drawn in text"),
    (&["dl n=", "dl n =", "dl nr", "format = ", "format="], "UCINET DL"),
    (&["nodedef>", "edgedef>"], "GUESS GDF"),
    (&["(tlp "], "a Tulip graph"),
    (&["*node data", "*tie data"], "NetDraw VNA"),
    (&["*vertices ", "*edges", "*arcs"], "part of a Pajek network"),
    (&["33d32945", "section graph"], "a SteinLib problem"),
    (&["node_coord_section", "edge_data_section", "edge_weight_", "dimension:", "dimension :"], "a TSPLIB problem"),
    (&["mpc.", "function mpc"], "a MATPOWER case"),
    (&["bus data follows", "branch data follows"], "an IEEE power-flow case"),
    (&["new line.", "new circuit.", "new object="], "an OpenDSS circuit"),
    (&["[junctions]", "[pipes]", "[conduits]"], "an EPANET or SWMM model"),
    (&["begin nodes", "begin edges", "[nodes]", "[links]", "[edges]", "[switches]"], "a configuration file"),
    (&["topology: ("], "a BRITE topology"),
    (&["create (", "merge (", "match (", "insert into ", "create table "], "a database script"),
    (&["import networkx", "from networkx ", "g.add_edge", "g = nx."], "a program"),
    (&["element vertex ", "end_header"], "a PLY mesh"),
    (&["<?xml", "<html", "<svg"], "XML"),
];
/// Words that open a section in formats which list the vertices first.
const SECTIONS: [&str; 7] = ["nodes", "vertices", "edges", "links", "arcs", "routers", "sites"];

fn of_line(line: &str, first: bool) -> Option<&'static str> {
    let line = line[..line.floor_char_boundary(80)].to_lowercase();
    if let Some((_, name)) = OPENINGS.iter().find(|(starts, _)| starts.iter().any(|start| line.starts_with(start))) {
        return Some(name);
    }
    match line.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..] {
        ["graph" | "flowchart", "td" | "tb" | "bt" | "lr" | "rl"] => Some("Mermaid"),
        ["p", "edge" | "edges" | "col" | "sp" | "tw" | "max" | "min" | "ds" | "hs" | "cnf", n, m, ..]
            if count(n).and(count(m)).is_some() =>
        {
            Some("a DIMACS or PACE problem of another kind, or one with lines above its p line")
        }
        ["t", "#", _, ..] => Some("a gSpan graph database"),
        [".." | "...", "...", ..] => Some("a table printed with rows left out"),
        ["off"] if first => Some("an OFF mesh"),
        ["-", _, ..] if line.contains([':', '[']) => Some("YAML"),
        _ => None,
    }
}

/// Refuses a text that has another format's extension or keywords. In a sheet, a word is more likely to be data.
pub(super) fn check(text: &str, extension: &str, named: Option<Format>) -> Result<(), Fault> {
    let refuse = |line, name: &str| {
        let formats = "save it as GraphML, or as a table with one edge a line";
        Err(Fault::at(line, format!("this looks like {name}, which is not a format that can be read; {formats}")))
    };
    match extension {
        "hgr" => return Err(Fault::whole(super::error::HYPERGRAPH)),
        "lgl" => return refuse(1, "LGL"),
        _ => {}
    }
    let sheet = matches!(named, Some(Format::Csv | Format::Tsv | Format::Xlsx));
    let top: Vec<_> = lines(text).take(SAMPLE_ROWS).collect();
    for (place, &(number, line)) in top.iter().enumerate().take(if sheet { 1 } else { SAMPLE_ROWS }) {
        if let Some(name) = of_line(line, place == 0) {
            return refuse(number, name);
        }
    }
    let found = (trivial_graph_format(text, &top).map(|line| (line, "the Trivial Graph Format")))
        .or_else(|| sections(&top).map(|line| (line, "a file with sections of vertices and of edges")))
        .or_else(|| {
            typed_records(&top).map(|line| (line, "a file with a line for each vertex (v) and each edge or face"))
        });
    found.filter(|_| !sheet).map_or(Ok(()), |(line, name)| refuse(line, name))
}

type Lines<'a> = [(usize, &'a str)];

fn first(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// The line `#`, if vertices with their labels stand above it and edges between them below.
fn trivial_graph_format(text: &str, top: &Lines) -> Option<usize> {
    memchr::memmem::find(text.as_bytes(), b"\n#")?;
    let mut declared = std::collections::HashSet::new();
    let mut rest = lines(text).skip_while(|&(_, line)| !line.starts_with('#') && declared.insert(first(line)));
    let (number, _) = rest.next().filter(|&(_, line)| line == "#")?;
    let edges: Vec<_> = rest.take(SAMPLE_ROWS).collect();
    let between = |(_, line): &(usize, &str)| line.split_whitespace().take(2).all(|end| declared.contains(end));
    let labels = top.iter().take_while(|(_, line)| *line != "#").all(|(_, line)| {
        line.split_whitespace().nth(1).is_none_or(|label| label == first(line) || !declared.contains(label))
    });
    (!edges.is_empty() && labels && edges.iter().all(between)).then_some(number)
}

/// The line of a heading such as `NODES 4`, unless that word is a vertex elsewhere.
fn sections(top: &Lines) -> Option<usize> {
    let is_section = |line: &str| {
        let mut words = line.split([' ', '\t', ':', '=']).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(word)))
            && words.next().is_none_or(|word| count(word).is_some())
    };
    let mut sections = top.iter().filter(|(_, line)| is_section(line));
    let &(number, one) = sections.next()?;
    let unlike = sections.next().map_or(first(one) != one, |(_, other)| first(other) != first(one));
    let recurs = top.iter().any(|&(at, line)| at != number && line.split_whitespace().any(|word| word == first(one)));
    (unlike && !recurs).then_some(number)
}

/// The first line, if each is a letter for its kind and then numbers, as in gSpan's files and Wavefront meshes.
fn typed_records(top: &Lines) -> Option<usize> {
    let mut records = top.iter().filter(|(_, line)| !line.starts_with('#'));
    let is_record = |line: &str| {
        ["t", "v", "vn", "vt", "e", "f"].contains(&first(line)) && line.split_whitespace().nth(1).is_some_and(is_number)
    };
    let has = |kinds: &[&str]| records.clone().filter(|(_, line)| kinds.contains(&first(line))).count();
    // In a large file the vertices fill the sample.
    let full = top.len() == SAMPLE_ROWS && top.iter().any(|(_, line)| first(line) == "t");
    let typed = has(&["v"]) >= 3 && (full || has(&["e", "f"]) > 0) && records.clone().all(|(_, line)| is_record(line));
    records.next().filter(|_| typed).map(|&(number, _)| number)
}
