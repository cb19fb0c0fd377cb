//! The files that a command line names, so that no command's output can replace its input, another output or earlier work.

use std::path::PathBuf;

use clap::ArgMatches;
use graphgames::source;
use graphgames_core::files::{Kind, Roster};

/// The arguments that name a file to write. Every other path is read.
const WRITTEN: [&str; 12] = [
    "latex",
    "recurrence",
    "output",
    "certificate",
    "checkpoint",
    "draw",
    "csv",
    "b_file",
    "svg",
    "save",
    "store",
    "key",
];
/// The arguments that name a graph, which may be a board.
const GRAPHS: [&str; 2] = ["source", "graph"];
/// A command, an input, and the output that is meant to bring that input up to date.
const UPDATES: [[&str; 3]; 4] = [
    ["convert", "source", "output"],
    ["reinforce", "source", "output"],
    ["merge", "sources", "output"],
    ["play", "load", "save"],
];

fn role(id: &str) -> String {
    match id {
        "source" | "graph" => "the graph".into(),
        "file" | "matrix" | "sources" => "the input".into(),
        flag => format!("--{}", flag.replace('_', "-")),
    }
}

fn kind(command: &str, id: &str) -> Kind {
    match (command, id) {
        ("merge", _) | (_, "store") => Kind::Store,
        (_, "checkpoint") => Kind::Checkpoint,
        (_, "save") => Kind::Game,
        (_, "certificate") => Kind::Certificate,
        _ => Kind::Other,
    }
}

/// Each roster must pass. An output that updates an input is on one without that input.
pub(super) fn rosters(mut matches: &ArgMatches) -> [Roster; 2] {
    let command = matches.subcommand_name().unwrap_or_default();
    while let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    let update = UPDATES.iter().find(|update| update[0] == command);
    [1, 2].map(|side| {
        let mut roster = Roster::default();
        let ids = matches.ids().map(|id| id.as_str()).filter(|&id| update.is_none_or(|update| update[side] != id));
        for id in ids {
            for path in matches.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten() {
                match (WRITTEN.contains(&id), *path == *"-") {
                    // These two take a dash for standard output, and the rest for a name like any other.
                    (true, true)
                        if matches!(
                            (command, id),
                            ("convert", "output") | ("sequence", "csv" | "b_file" | "latex" | "recurrence")
                        ) => {}
                    (true, _) => roster.writes(&role(id), kind(command, id), path),
                    (false, true) => roster.reads("standard input", "/dev/stdin"),
                    _ if GRAPHS.contains(&id) => {
                        source::files(path).into_iter().for_each(|file| roster.reads(&role(id), file))
                    }
                    _ => roster.reads(&role(id), path),
                }
            }
        }
        // A census that is appended to its input would read its own rows for ever.
        if command == "batch" {
            roster.writes("standard output", Kind::Other, "/dev/stdout");
        }
        roster
    })
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;
    use std::collections::BTreeSet;

    use clap::{Command, CommandFactory};

    use super::*;

    fn paths(command: &Command) -> BTreeSet<&str> {
        let own = command.get_arguments().filter(|arg| arg.get_value_parser().type_id() == TypeId::of::<PathBuf>());
        own.map(|arg| arg.get_id().as_str()).chain(command.get_subcommands().flat_map(paths)).collect()
    }

    /// A new flag that names a file fails here until it is listed as read or as written.
    #[test]
    fn every_path_is_known_to_be_read_or_written() {
        let read = ["file", "matrix", "sources", "candidates", "load"];
        let known: BTreeSet<_> = read.into_iter().chain(GRAPHS).chain(WRITTEN).collect();
        assert_eq!(paths(&crate::commands::Cli::command()), known);
    }
}
