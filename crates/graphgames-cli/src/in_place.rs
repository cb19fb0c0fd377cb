//! Writing a graph over the file that it was read from, which must lose nothing that the file holds.

use std::path::Path;

use anyhow::{Result, bail};
use graphgames::formats::{self, Format};
use graphgames_core::files::is_same_file;
use graphgames_core::text::{listed, quoted};

use crate::input::Input;

/// How comments start in the formats that can be read: at the start of a line, and anywhere in one.
const LINE_COMMENTS: [&str; 6] = ["#", "%", "//", ";", "c ", "Creator"];
const COMMENTS: [&str; 5] = [" # ", " // ", "/*", "<!--", "<desc"];

/// What writing `input` as `format` would drop of `file`.
fn loss(input: &Input, file: &Path, format: Format) -> Result<Option<String>> {
    let text = String::from_utf8(std::fs::read(file)?).ok().filter(|_| input.format != Some(Format::Xlsx));
    let is_comment = |line: &str| {
        let is_ours =
            line == "# edge list, no header" || (line.starts_with("c ") && input.format != Some(Format::Dimacs));
        !is_ours
            && (LINE_COMMENTS.iter().any(|start| line.trim_start().starts_with(start))
                || COMMENTS.iter().any(|mark| line.contains(mark)))
    };
    let has_labels = input.graph.vertices().any(|vertex| input.graph.name(vertex) != input.labelled.name(vertex));
    Ok(Some(match text {
        _ if !input.ignored.is_empty() => listed(input.ignored.iter().map(|name| quoted(name)), 8),
        _ if !input.is_whole => "the rows and directions that were passed over in reading it".into(),
        _ if has_labels => "its labels".into(),
        None => "its encoding, packing or sheets".into(),
        Some(text) if text.lines().any(is_comment) => "its comments".into(),
        Some(_) => {
            let lost = formats::write(&input.labelled, format, std::io::sink())?;
            return Ok(lost.into_iter().next().map(|notice| format!("part of it: {notice}")));
        }
    }))
}

/// Refuses an output that is one of the graph's own files, unless it keeps all that the file has.
pub(crate) fn check(input: &Input, output: &Path, format: Format) -> Result<()> {
    let Some(file) = input.files.iter().find(|file| is_same_file(file, output)) else { return Ok(()) };
    let loss = if input.format.is_some() { loss(input, file, format)? } else { Some("the graph that it holds".into()) };
    if let Some(loss) = loss {
        bail!(
            "{}: writing over it would lose {loss}; it was left as it is, so name another file for -o",
            output.display()
        );
    }
    Ok(())
}
