//! Files that the page sends, and the choices for reading them.
//!
//! The readers' messages name the command's flags. Here each flag is a control, and a message names that instead.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{MOST_EDGES, MOST_UNPACKED, MOST_VERTICES, Refusal};
use crate::Graph;
use crate::formats::{self, Format, Limits, Loaded, Mirrored, ReadError, ReadOptions};
use crate::network::{self, Link};
use crate::text::{grouped, listed, printable, quoted};

const PREVIEW_LINES: usize = 10;
const PREVIEW_WIDTH: usize = 160;

/// A file's content. Its name only suggests the format.
#[derive(Deserialize)]
pub(super) struct Upload {
    pub(super) name: String,
    base64: String,
    /// By flag: what the user chose.
    #[serde(default)]
    choices: BTreeMap<String, String>,
}

enum Values {
    OneOf(&'static [&'static str]),
    Formats,
    /// Typed, with this for a hint.
    Typed(&'static str),
}

struct Control {
    flag: &'static str,
    label: &'static str,
    values: Values,
    /// Gives `None` for a value that makes no sense.
    set: fn(&mut ReadOptions, &str) -> Option<()>,
}

fn put<T>(place: &mut T, value: Option<T>) -> Option<()> {
    value.map(|value| *place = value)
}

fn two_columns(text: &str) -> Option<[String; 2]> {
    let [a, b] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else { return None };
    (a != b && !a.is_empty() && !b.is_empty()).then(|| [a.into(), b.into()])
}

const CONTROLS: &[Control] = &[
    Control {
        flag: "format",
        label: "Format",
        values: Values::Formats,
        set: |options, text| put(&mut options.format, text.parse().ok().map(Some)),
    },
    Control {
        flag: "separator",
        label: "Separator",
        values: Values::OneOf(&["comma", "semicolon", "tab", "bar", "space"]),
        set: |options, text| put(&mut options.separator, text.parse().ok().map(Some)),
    },
    Control {
        flag: "header",
        label: "Header row",
        values: Values::OneOf(&["yes", "no"]),
        set: |options, text| put(&mut options.header, Some(Some(text == "yes"))),
    },
    Control {
        flag: "columns",
        label: "Columns",
        values: Values::Typed("two different columns, such as From,To or 2,3"),
        set: |options, text| put(&mut options.columns, two_columns(text).map(Some)),
    },
    Control {
        flag: "skip-lines",
        label: "Lines to skip",
        values: Values::Typed("a whole number"),
        set: |options, text| put(&mut options.skip_lines, text.parse().ok()),
    },
    Control {
        flag: "mirrored",
        label: "Mirrored edges",
        values: Values::OneOf(&["keep", "fold"]),
        set: |options, text| {
            put(&mut options.mirrored, Some(if text == "keep" { Mirrored::Keep } else { Mirrored::Fold }))
        },
    },
    Control {
        flag: "multiplicities",
        label: "Entries count edges",
        values: Values::OneOf(&["yes"]),
        set: |options, _| put(&mut options.multiplicities, Some(true)),
    },
    Control {
        flag: "sheet",
        label: "Sheet",
        values: Values::Typed("a name, or a number from 1"),
        set: |options, text| put(&mut options.sheet, Some(Some(text.into()))),
    },
    Control {
        flag: "coordinates",
        label: "Coordinates",
        values: Values::OneOf(&["plane", "geographic"]),
        set: |options, text| put(&mut options.coordinates, text.parse().ok().map(Some)),
    },
];

impl Control {
    fn listed_values(&self) -> Vec<&'static str> {
        match self.values {
            Values::OneOf(values) => values.into(),
            Values::Formats => Format::ALL.iter().map(|format| format.name()).collect(),
            Values::Typed(_) => Vec::new(),
        }
    }

    /// Whether a word that follows the flag in a message is a value for it, and not more of the sentence.
    fn takes(&self, word: &str) -> bool {
        match self.values {
            Values::Typed(_) => !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || c == ','),
            _ => self.listed_values().contains(&word),
        }
    }
}

/// The dialog's controls. One with no values is typed.
pub(super) fn controls() -> Value {
    let one = |control: &Control| {
        let hint = if let Values::Typed(hint) = control.values { hint } else { "" };
        json!({"flag": control.flag, "label": control.label, "values": control.listed_values(), "hint": hint})
    };
    CONTROLS.iter().map(one).collect()
}

/// A message in the page's words.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Reworded {
    pub(super) text: String,
    /// The flag of each control that it names, with the value if it gives one.
    advice: Vec<(&'static str, Option<String>)>,
}

/// Where the next flag starts, and its name. Text in quotes is the user's.
fn next_flag(text: &str) -> Option<(usize, &str)> {
    text.match_indices("--").find_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + 2..]);
        let name = after.split(|c: char| !c.is_ascii_lowercase() && c != '-').next()?;
        let is_flag = name.starts_with(char::is_alphabetic) && (before.is_empty() || before.ends_with([' ', '(']));
        (is_flag && before.matches('"').count() % 2 == 0).then_some((at, name))
    })
}

/// Names a control for each flag, and drops the clause about a flag that the page has no control for.
pub(super) fn reword(mut rest: &str) -> Reworded {
    let Reworded { mut text, mut advice } = Reworded::default();
    while let Some((at, flag)) = next_flag(rest) {
        text += &rest[..at];
        rest = &rest[at + 2 + flag.len()..];
        let Some(control) = CONTROLS.iter().find(|control| control.flag == flag) else {
            match text.rfind(';') {
                Some(clause) => {
                    text.truncate(clause);
                    rest = &rest[rest.find(';').unwrap_or(rest.len())..];
                }
                None => text += flag,
            }
            continue;
        };
        if let Some(start) = text.strip_suffix("give ") {
            text = format!("{start}choose ");
        }
        let word = rest.strip_prefix(' ').and_then(|after| after.split([' ', ')', ';']).next()).unwrap_or_default();
        let word = word.trim_end_matches([',', '.']);
        let value = control.takes(word).then(|| word.to_owned());
        // A placeholder, such as A,B, goes too.
        if value.is_some() || (word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)) {
            rest = &rest[1 + word.len()..];
        }
        text += &format!("“{}{}”", control.label, value.as_ref().map(|value| format!(": {value}")).unwrap_or_default());
        advice.push((control.flag, value));
    }
    Reworded { text: text + rest, advice }
}

/// The reply for a refusal, which says whether another way to read the file might mend it.
pub(super) fn refusal(why: &str) -> Value {
    let Reworded { text, advice } = reword(why);
    if advice.is_empty() { json!({ "error": text }) } else { json!({"error": text, "ambiguous": true}) }
}

impl Upload {
    pub(super) fn bytes(&self) -> Result<Vec<u8>, Refusal> {
        Ok(BASE64_STANDARD.decode(&self.base64)?)
    }

    fn options(&self) -> Result<ReadOptions, String> {
        let limits = Limits { vertices: MOST_VERTICES, edges: 2 * MOST_EDGES, bytes: MOST_UNPACKED };
        let mut options = ReadOptions { limits, ..ReadOptions::default() };
        for Control { flag, label, values, set } in CONTROLS {
            let Some(text) = self.choices.get(*flag).map(|text| text.trim()).filter(|text| !text.is_empty()) else {
                continue;
            };
            let wanted = if let Values::Typed(hint) = values { hint } else { "one of its choices" };
            set(&mut options, text).ok_or_else(|| format!("“{label}” takes {wanted}"))?;
        }
        Ok(options)
    }

    /// The readers count edges before mirrored ones are folded, so their limit is not the page's.
    fn explain(&self, error: &ReadError) -> String {
        let limit = match error.cause().split_once(" is too large: the limit is ") {
            Some(("the graph", _)) => format!("{} vertices and {} edges", grouped(MOST_VERTICES), grouped(MOST_EDGES)),
            Some(("the file", _)) => format!("{} MiB once unpacked", MOST_UNPACKED >> 20),
            _ => return error.to_string().replace(", or pipe it to -", ""),
        };
        format!("{}: the page takes up to {limit}; the command line takes more", printable(&self.name))
    }

    /// The graph, and notes on how it was read.
    pub(super) fn graph(&self) -> Result<(Graph, Vec<String>), Refusal> {
        let loaded =
            formats::read(&self.bytes()?, &self.name, &self.options()?).map_err(|error| self.explain(&error))?;
        Ok((loaded.graph.clone(), notes(&loaded)))
    }

    pub(super) fn candidates(&self, graph: &Graph, notices: &mut Vec<String>) -> Result<Vec<Link>, Refusal> {
        Ok(network::read_candidates_noting(&self.bytes()?, &self.name, graph, notices)?)
    }

    /// The top of the file, and what the choices make of it: the first edges, or the refusal and its advice.
    pub(super) fn preview(&self) -> Result<Value, Refusal> {
        let bytes = self.bytes()?;
        let outcome = self.options().map(|options| formats::read(&bytes, &self.name, &options));
        let fault = outcome.as_ref().ok().and_then(|read| read.as_ref().err()).and_then(ReadError::line);
        let mut reply = match outcome {
            Ok(Ok(loaded)) => {
                let graph = &loaded.graph;
                let first = graph.edges().take(PREVIEW_LINES).map(|edge| graph.ends(edge).map(|end| graph.name(end)));
                let advice: Vec<_> = loaded.notices.iter().flat_map(|notice| reword(notice).advice).collect();
                json!({"vertices": graph.vertex_count(), "edges": graph.edge_count(), "first": first.collect::<Vec<_>>(),
                    "notices": notes(&loaded), "advice": advice})
            }
            Ok(Err(error)) => {
                json!({"refusal": reword(&self.explain(&error)).text, "advice": reword(error.cause()).advice})
            }
            Err(why) => json!({"refusal": why, "advice": []}),
        };
        let text = formats::decode(&bytes, &mut Vec::new()).unwrap_or_default();
        let lines = (1..).zip(text.lines()).filter(|&(number, _)| number <= PREVIEW_LINES || Some(number) == fault);
        let shown = |line: &str| {
            let cells = &line[..line.floor_char_boundary(PREVIEW_WIDTH)];
            cells.split('\t').map(printable).collect::<Vec<_>>().join("\t")
        };
        reply["lines"] = lines.map(|(number, line)| json!([number, shown(line)])).collect();
        reply["fault"] = json!(fault);
        Ok(reply)
    }
}

fn notes(loaded: &Loaded) -> Vec<String> {
    let mut notes: Vec<_> = loaded.notices.iter().map(|notice| reword(notice).text).collect();
    if !loaded.ignored.is_empty() {
        let names = listed(loaded.ignored.iter().map(|name| quoted(name)), usize::MAX);
        notes.push(format!("other data, such as {names}, is not used and is left out of exports"));
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_name_controls_and_leave_the_users_text() {
        for (message, wanted) in [
            ("say which with --header yes or --header no", "say which with “Header row: yes” or “Header row: no”"),
            ("two of \"a --format b\" with --columns A,B, by name", "two of \"a --format b\" with “Columns”, by name"),
            ("give --skip-lines 2 --header no", "choose “Lines to skip: 2” “Header row: no”"),
            ("or give --columns 1,2, to ignore", "or choose “Columns: 1,2”, to ignore"),
            ("a matrix (--format matrix) or", "a matrix (“Format: matrix”) or"),
            ("one edge; --multiplicities reads 2", "one edge; “Entries count edges” reads 2"),
            ("the labels were written; --names id writes the ids", "the labels were written"),
            ("expected -- in a graph, in a--b.dot", "expected -- in a graph, in a--b.dot"),
        ] {
            assert_eq!(reword(message).text, wanted);
        }
        let advice = reword("--columns A,B or --skip-lines 3.").advice;
        assert_eq!(advice, [("columns", None), ("skip-lines", Some("3".into()))]);
    }

    /// A flag without a control would lose its clause, and leave a file that the page cannot open.
    #[test]
    fn every_flag_that_a_reader_names_has_a_control() {
        let (mut folders, mut seen) = (vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/formats")], 0);
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.extend((!path.ends_with("write")).then_some(path));
                    continue;
                }
                let source = std::fs::read_to_string(&path).unwrap().replace('"', " ");
                for word in source.split([' ', '(']).filter(|word| word.starts_with("--")) {
                    let Some((_, flag)) = next_flag(word) else { continue };
                    assert!(CONTROLS.iter().any(|control| control.flag == flag), "{} names --{flag}", path.display());
                    seen += 1;
                }
            }
        }
        assert!(seen > 10);
    }
}
