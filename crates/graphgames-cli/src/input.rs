//! The `GRAPH` argument, and the flags that say how to read it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum};
use graphgames::formats::{self, Format, Loaded};
use graphgames::network::Candidates;
use graphgames::play::{self, Record};
use graphgames::rulesets::{Position, Ruleset};
use graphgames::{Graph, VertexId, source};

use crate::output::{Output, notice};
use crate::reading::{CandidateFlags, GraphFlags};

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
    #[command(flatten)]
    flags: GraphFlags,
    /// How output names vertices. A typed name is first matched with these
    #[arg(long, default_value = "label", help_heading = GraphFlags::HEADING)]
    names: Names,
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
    /// The graph as it was read, even under `--names id`.
    pub(crate) labelled: Graph,
    /// Where typed names are looked up: first among those that the output shows, then among the others.
    typed: Graph,
    /// The columns that held the ends, for a table.
    pub(crate) columns: Option<[String; 2]>,
    summary: Option<String>,
    /// The files that it was read from, and whether each row of theirs is in it as it stands.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) is_whole: bool,
    /// Some of the file's attributes that the graph does not keep.
    pub(crate) ignored: Vec<String>,
    /// The position in a share code or an SGF file.
    pub(crate) shared: Option<Position>,
}

impl Input {
    pub(crate) fn of(name: String, graph: Graph) -> Self {
        let (labelled, typed) = (graph.clone(), graph.clone());
        Self {
            name,
            labelled,
            typed,
            graph,
            format: None,
            columns: None,
            summary: None,
            files: Vec::new(),
            is_whole: true,
            ignored: Vec::new(),
            shared: None,
        }
    }

    pub(crate) fn vertex(&self, text: &str) -> Result<VertexId> {
        let vertex = self.typed.find(text).with_context(|| self.name.clone())?;
        if self.typed.id(vertex) != text && self.typed.vertices().any(|other| self.typed.id(other) == text) {
            let text = graphgames_core::text::quoted(text);
            notice(format_args!("{text} is the vertex with that label; with --names id it is the one with that id"));
        }
        Ok(vertex)
    }

    /// The vertices in comma-separated lists. A name that has a comma in it may be given as a list of its own.
    pub(crate) fn vertices(&self, lists: &[String]) -> Result<Vec<VertexId>> {
        let mut vertices = Vec::new();
        if lists.is_empty() {
            return Ok(vertices);
        }
        let finder = self.typed.finder();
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

    /// The links in a file of candidates, whose encoding is the graph's unless it is given.
    pub(crate) fn candidates(&self, path: &Path, flags: &CandidateFlags, graph: &GraphArgs) -> Result<Candidates> {
        let (name, mut options) = (name_of(path), flags.options.clone());
        options.encoding = options.encoding.or(graph.read.flags.options.encoding);
        let found = Candidates::read(&bytes_of(path)?, &name, &self.typed, &options);
        let found = found.map_err(|error| anyhow!(error.worded(&CandidateFlags::wording)))?;
        found.notices.iter().for_each(|text| notice(format_args!("{name}: {}", text.worded(&CandidateFlags::wording))));
        Ok(found)
    }

    /// Ends plain output with what was read from a file.
    pub(crate) fn report(&self, out: &mut Output) -> Result<()> {
        self.summary.iter().try_for_each(|line| out.line(line))
    }

    pub(crate) fn default_terminals(&self) -> Option<[VertexId; 2]> {
        self.typed.default_terminals()
    }
}

impl GraphArgs {
    pub(crate) fn open(&self) -> Result<Input> {
        self.read.open(&self.source, None)
    }

    /// Opens it for a game, whose solver may have limits of its own.
    pub(crate) fn open_for(&self, game: &Ruleset) -> Result<Input> {
        self.read.open(&self.source, Some(game))
    }
}

impl ReadArgs {
    pub(crate) fn open(&self, source: &Path, game: Option<&Ruleset>) -> Result<Input> {
        let record = match source.to_str().filter(|text| play::is_code(text) && !source.exists()) {
            Some(code) => Some(Record::from_code(code)?),
            None => play::is_sgf(source)
                .then(|| Record::open(&bytes_of(source)?).with_context(|| name_of(source)))
                .transpose()?,
        };
        if let Some(record) = record {
            let input = self.input(record.setup().name.clone(), record.graph().clone());
            return Ok(Input { shared: Some(record.position()), files: source::files(source), ..input });
        }
        let (name, options) = (name_of(source), &self.flags.options);
        let loaded = if source == "-" {
            let options = game.map_or_else(|| options.clone(), |game| source::reading_for(game, source, options));
            formats::read_stream(std::io::stdin().lock(), &name, &options)?
        } else {
            game.map_or_else(|| source::open(source, options), |game| source::open_for(game, source, options))?
        };
        let summary = loaded.format.map(|_| format!("Read {name} as {}.", loaded.summary()));
        let Loaded { graph, format, notices, ignored, columns, .. } = loaded;
        notices.iter().for_each(|text| notice(format_args!("{name}: {text}")));
        let is_whole = notices.is_empty() && options.keeps_every_row();
        let files = if source == "-" { vec!["/dev/stdin".into()] } else { source::files(source) };
        Ok(Input { format, ignored, columns, summary, files, is_whole, ..self.input(name, graph) })
    }

    fn input(&self, name: String, labelled: Graph) -> Input {
        match self.names {
            Names::Label => Input::of(name, labelled),
            Names::Id => {
                let (graph, typed) = (labelled.without_labels(), labelled.named_by_ids());
                Input { labelled, typed, ..Input::of(name, graph) }
            }
        }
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
