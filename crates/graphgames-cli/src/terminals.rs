//! The flag `--terminals`, which takes two names, or any number in one word.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use graphgames::VertexId;

use crate::input::Input;
use crate::output::{usage, vertex_list};

const FLAG: &str = "--terminals";

#[derive(clap::Args, Default)]
pub(crate) struct Terminals {
    /// The vertices to keep joined, by id or label: two as S T, or any number as A,B,C
    #[arg(long, num_args = 1..=2, value_names = ["S", "T"], action = clap::ArgAction::Set, allow_negative_numbers = true)]
    terminals: Vec<String>,
}

/// The command line with a list bound to the flag, which would otherwise take the next word too. A name may itself
/// have a comma, so the line as it was typed is still right if this one is not.
pub(crate) fn bind_list(words: &[OsString]) -> Option<Vec<OsString>> {
    let place = words.iter().position(|word| word == FLAG)?;
    let list = words.get(place + 1)?.to_str().filter(|list| list.contains(','))?;
    Some([&words[..place], &[format!("{FLAG}={list}").into()], &words[place + 2..]].concat())
}

impl Terminals {
    pub(crate) fn is_given(&self) -> bool {
        !self.terminals.is_empty()
    }

    pub(crate) fn names(&self) -> Result<Option<Vec<String>>> {
        let names: Vec<_> = match &self.terminals[..] {
            [] => return Ok(None),
            [list] => list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect(),
            pair => pair.into(),
        };
        ensure!(names.len() >= 2, usage("--terminals needs two vertices, as S T, or two or more, as A,B,C"));
        Ok(Some(names))
    }

    /// Those that were named, if any.
    pub(crate) fn on(&self, input: &Input) -> Result<Option<Vec<VertexId>>> {
        self.names()?.map(|names| names.iter().map(|name| input.vertex(name)).collect()).transpose()
    }

    /// Those, or else the vertices s and t.
    pub(crate) fn or_default(&self, input: &Input) -> Result<Vec<VertexId>> {
        self.on(input)?.or_else(|| input.default_terminals().map(Vec::from)).with_context(|| {
            let vertices = vertex_list(&input.graph, &input.graph.vertices().collect::<Vec<_>>(), 6);
            format!("{}: no vertices are named s and t, so give --terminals S T (from {vertices})", input.name)
        })
    }
}
