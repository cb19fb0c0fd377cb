//! The `GRAPH` argument, and the flags that say how to read it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use graphgames::formats::{self, Coordinates, Format, Loaded, Mirrored, ReadOptions, Separator};
use graphgames::network::{self, Link};
use graphgames::play::{self, Record, Setup};
use graphgames::rulesets::{Player, Ruleset, Start};
use graphgames::{Graph, VertexId, source};

use crate::output::{notice, vertex_list};

const READING: &str = "Reading the graph";

#[derive(Args)]
pub(crate) struct GraphArgs {
    /// A file, - for standard input, a board name (see `graphgames boards`) or a share code
    #[arg(value_name = "GRAPH")]
    source: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Args)]
pub(crate) struct ReadArgs {
    /// edgelist, csv, tsv, matrix, graph6, sparse6, dot, gml, graphml, json, edn, dimacs, pajek, mtx, metis, adjlist,
    /// sndlib, gexf or xlsx [default: from the extension, else the content]
    #[arg(long, help_heading = READING)]
    format: Option<Format>,
    /// What to do with lines `a b` and `b a` [default: fold them if every line has its mirror image]
    #[arg(long, help_heading = READING)]
    mirrored: Option<MirroredArg>,
    /// What separates a table's columns: comma, semicolon, tab, bar or space
    #[arg(long, help_heading = READING)]
    separator: Option<Separator>,
    /// Whether a table's first row names its columns
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = READING)]
    header: Option<bool>,
    /// The two columns that hold an edge's ends, by name or by number from 1
    #[arg(long, value_name = "A,B", value_parser = columns, help_heading = READING)]
    columns: Option<[String; 2]>,
    /// Pass over the first N lines of the file
    #[arg(long, value_name = "N", help_heading = READING)]
    skip_lines: Option<usize>,
    /// Read a matrix entry as a number of parallel edges, not as a weight
    #[arg(long, help_heading = READING)]
    multiplicities: bool,
    /// The sheet of a workbook, by name or by number from 1
    #[arg(long, value_name = "NAME", help_heading = READING)]
    sheet: Option<String>,
    /// How to take a file's points where it does not say: as places on a plane, or as longitude and latitude
    #[arg(long, value_name = "plane|geographic", help_heading = READING)]
    coordinates: Option<Coordinates>,
    /// How output names vertices
    #[arg(long, default_value = "label", help_heading = READING)]
    names: Names,
}

fn columns(text: &str) -> Result<[String; 2], &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [a, b] if a != b && !a.is_empty() && !b.is_empty() => Ok([a.into(), b.into()]),
        _ => Err("give two different columns, such as From,To or 2,3"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MirroredArg {
    Keep,
    Fold,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Names {
    Label,
    Id,
}

/// An opened graph, with its source's name for messages.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) graph: Graph,
    pub(crate) format: Option<Format>,
    /// Arguments may use labels even under `--names id`.
    pub(crate) labelled: Graph,
    /// Some of the file's attributes that the graph does not keep.
    pub(crate) ignored: Vec<String>,
    /// The game in a share code, with its position and whose turn it is.
    pub(crate) shared: Option<(&'static Ruleset, Start, Player)>,
}

impl Input {
    pub(crate) fn of(name: String, graph: Graph) -> Self {
        Self { name, labelled: graph.clone(), graph, format: None, ignored: Vec::new(), shared: None }
    }

    /// The position that `game` starts from: a share code's, if the code is of that game.
    pub(crate) fn start(&self, game: &str) -> Start {
        self.shared
            .iter()
            .find(|(ruleset, ..)| ruleset.name == game)
            .map(|(_, start, _)| start.clone())
            .unwrap_or_default()
    }

    pub(crate) fn vertex(&self, text: &str) -> Result<VertexId> {
        self.labelled.find(text).with_context(|| self.name.clone())
    }

    /// The vertices in comma-separated lists. A name that has a comma in it may be given as a list of its own.
    pub(crate) fn vertices(&self, lists: &[String]) -> Result<Vec<VertexId>> {
        let mut vertices = Vec::new();
        if lists.is_empty() {
            return Ok(vertices);
        }
        let finder = self.labelled.finder();
        for list in lists {
            match finder.get(list) {
                Some(vertex) => vertices.push(vertex),
                None => {
                    for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                        vertices.push(finder.find(name).with_context(|| self.name.clone())?);
                    }
                }
            }
        }
        Ok(vertices)
    }

    /// The links in a file of candidates.
    pub(crate) fn candidates(&self, path: &Path) -> Result<Vec<Link>> {
        let (name, mut notices) = (name_of(path), Vec::new());
        let links = network::read_candidates_noting(&bytes_of(path)?, &name, &self.labelled, &mut notices)?;
        notices.iter().for_each(|text| notice(format_args!("{name}: {text}")));
        Ok(links)
    }

    /// The terminals that were named, or else the vertices s and t.
    pub(crate) fn terminals(&self, named: &[String]) -> Result<[VertexId; 2]> {
        match named {
            [s, t] => Ok([self.vertex(s)?, self.vertex(t)?]),
            _ => self.labelled.default_terminals().with_context(|| {
                let vertices = vertex_list(&self.graph, &self.graph.vertices().collect::<Vec<_>>(), 6);
                format!("{}: no vertices are named s and t, so give --terminals S T (from {vertices})", self.name)
            }),
        }
    }
}

impl GraphArgs {
    pub(crate) fn open(&self) -> Result<Input> {
        self.read.open(&self.source)
    }
}

impl ReadArgs {
    pub(crate) fn open(&self, source: &Path) -> Result<Input> {
        if let Some(code) = source.to_str().filter(|text| play::is_code(text) && !source.exists()) {
            let record = Record::from_code(code)?;
            let Setup { ruleset, graph, name, .. } = record.setup();
            let shared = Some((*ruleset, record.position(), record.mover()));
            return Ok(Input { shared, ..self.input(name.clone(), graph.clone()) });
        }
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.separator = self.separator;
        options.header = self.header;
        options.columns = self.columns.clone();
        options.skip_lines = self.skip_lines.unwrap_or(0);
        options.multiplicities = self.multiplicities;
        options.sheet = self.sheet.clone();
        options.coordinates = self.coordinates;
        options.mirrored = match self.mirrored {
            None => Mirrored::Auto,
            Some(MirroredArg::Keep) => Mirrored::Keep,
            Some(MirroredArg::Fold) => Mirrored::Fold,
        };
        let name = name_of(source);
        let Loaded { graph, format, notices, ignored, .. } = if source == "-" {
            formats::read_stream(std::io::stdin().lock(), &name, &options)?
        } else {
            source::open(source, &options)?
        };
        notices.iter().for_each(|text| notice(format_args!("{name}: {text}")));
        Ok(Input { format, ignored, ..self.input(name, graph) })
    }

    fn input(&self, name: String, labelled: Graph) -> Input {
        let graph = if self.names == Names::Id { labelled.without_labels() } else { labelled.clone() };
        Input { labelled, ..Input::of(name, graph) }
    }
}

/// What messages call a file argument.
pub(crate) fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The content of a file, or of standard input for `-`.
pub(crate) fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == "-" { std::io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { std::fs::read(path) };
    read.with_context(|| name_of(path))
}
