//! Files that the page sends, and the choices for reading them. Each setting is a control, and remedies name those.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{MOST_EDGES, MOST_UNPACKED, MOST_VERTICES, Refusal};
use graphgames::rulesets::Ruleset;
use graphgames::source::reading_for;
use graphgames_core::Graph;
use graphgames_core::text::{counted, grouped, listed, printable, quoted};
use graphgames_formats::{
    self as formats, Choice, Excess, Format, Limits, Loaded, Notice, ReadError, ReadOptions, Remedy, Setting, Survey,
};
use graphgames_shannon::network::Candidates;

const FIRST_EDGES: usize = 10;
const PREVIEW_WIDTH: usize = 160;

/// A file's content. Its name only suggests the format.
#[derive(Deserialize)]
pub(super) struct Upload {
    pub(super) name: String,
    base64: String,
    /// By the name of each setting: what the user chose.
    #[serde(default)]
    choices: BTreeMap<String, String>,
}

/// Each control's label and its values, or a hint if it is typed. The file supplies the values of those with neither.
const CONTROLS: [(Setting, &str, &str, &str); 16] = [
    (Setting::Sheet, "Sheet", "", ""),
    (Setting::Columns, "Columns", "", ""),
    (Setting::Cost, "Cost", "", ""),
    (Setting::Header, "Header row", "yes no", ""),
    (Setting::Separator, "Separator", "comma semicolon tab bar space # :", ""),
    (Setting::Format, "Format", "", ""),
    (Setting::Encoding, "Encoding", "", "such as windows-1250"),
    (Setting::SkipLines, "Lines to skip", "", "how many at the top"),
    (Setting::DropLines, "Leave out lines", "", "such as 2,7-9"),
    (Setting::KeepLines, "Keep lines", "", "such as 2,7-9"),
    (Setting::Isolated, "One end is a lone site", "yes", ""),
    (Setting::Missing, "Mark for no link", "", "such as NA, or nothing"),
    (Setting::Spellings, "Near spellings", "merge keep", ""),
    (Setting::Mirrored, "Mirrored edges", "keep fold", ""),
    (Setting::Multiplicities, "Entries count edges", "yes", ""),
    (Setting::Coordinates, "Coordinates", "plane geographic", ""),
];

fn label(setting: Setting) -> &'static str {
    CONTROLS.iter().find(|control| control.0 == setting).map_or(setting.name(), |control| control.1)
}

/// The dialog's controls, with whether each applies to a graph's file and to one of candidates.
pub(super) fn controls() -> Value {
    let one = |&(setting, label, values, hint): &(Setting, &str, &'static str, &str)| {
        let formats = Format::ALL.iter().map(|format| format.name()).filter(|_| setting == Setting::Format);
        let values: Vec<_> = values.split_whitespace().chain(formats).collect();
        json!({"flag": setting.name(), "label": label, "values": values, "hint": hint,
            "graph": setting != Setting::Cost, "candidates": Candidates::SETTINGS.contains(&setting)})
    };
    CONTROLS.iter().map(one).collect()
}

fn named(choice: &Choice) -> String {
    format!("{}: {}", label(choice.setting), printable(&choice.value))
}

fn as_controls(choices: &[Choice]) -> String {
    choices.iter().map(|choice| format!("“{}”", named(choice))).collect::<Vec<_>>().join(" with ")
}

pub(super) fn worded(notices: &[Notice]) -> Vec<String> {
    notices.iter().map(|notice| notice.worded(&as_controls)).collect()
}

/// A button for each remedy.
fn offers<'a>(remedies: impl IntoIterator<Item = &'a Remedy>) -> Value {
    let offer = |Remedy { choices, effect, .. }: &Remedy| {
        let set: BTreeMap<_, _> = choices.iter().map(|choice| (choice.setting.name(), &choice.value)).collect();
        json!({"label": choices.iter().map(named).collect::<Vec<_>>().join(", "), "effect": effect, "choices": set})
    };
    remedies.into_iter().map(offer).collect()
}

fn unchosen() -> ReadOptions {
    let limits = Limits { vertices: MOST_VERTICES, edges: 2 * MOST_EDGES, bytes: MOST_UNPACKED };
    ReadOptions { limits, ..ReadOptions::default() }
}

impl Upload {
    pub(super) fn bytes(&self) -> Result<Vec<u8>, Refusal> {
        Ok(BASE64_STANDARD.decode(&self.base64)?)
    }

    fn options(&self) -> Result<ReadOptions, String> {
        let mut options = unchosen();
        for (name, value) in self.choices.iter().filter(|(_, value)| !value.trim().is_empty()) {
            let setting = Setting::named(name).ok_or_else(|| format!("there is no choice {}", quoted(name)))?;
            options.set(setting, value.trim()).map_err(|wanted| format!("“{}”: {wanted}", label(setting)))?;
        }
        Ok(options)
    }

    /// The readers count edges before mirrored ones are folded, so their limit is not the page's.
    fn refusal(&self, error: &ReadError) -> Refusal {
        let limit = match error.fault().excess {
            Some(Excess::Graph) => format!("{} vertices and {} edges", grouped(MOST_VERTICES), grouped(MOST_EDGES)),
            Some(Excess::Bytes) => format!("{} MiB once unpacked", MOST_UNPACKED >> 20),
            None => {
                return Refusal { why: error.worded(&as_controls), is_ambiguous: !error.fault().remedies.is_empty() };
            }
        };
        format!("{}: the page takes up to {limit}; the command line takes more", printable(&self.name)).into()
    }

    /// The graph, what was read, and notes on how.
    pub(super) fn graph(&self, game: &Ruleset) -> Result<(Graph, String, Vec<String>), Refusal> {
        let options = reading_for(game, self.name.as_ref(), &self.options()?);
        let loaded = formats::read(&self.bytes()?, &self.name, &options).map_err(|error| self.refusal(&error))?;
        Ok((loaded.graph.clone(), loaded.summary(), notes(&loaded)))
    }

    pub(super) fn candidates(&self, graph: &Graph) -> Result<Candidates, Refusal> {
        Candidates::read(&self.bytes()?, &self.name, graph, &self.options()?).map_err(|error| self.refusal(&error))
    }

    /// The top of the file, and what the choices make of it: the first edges, or the refusal and its remedies.
    ///
    /// With `sites`, the file lists candidate links between them.
    pub(super) fn preview(&self, game: Option<&Ruleset>, sites: Option<&Graph>) -> Result<Value, Refusal> {
        let (bytes, mut options) = (self.bytes()?, self.options());
        if let (Some(game), Ok(options)) = (game, &mut options) {
            *options = reading_for(game, self.name.as_ref(), options);
        }
        let read = |options: &ReadOptions| {
            match sites {
            None => formats::read(&bytes, &self.name, options).map(|loaded| {
                let ends = |edge| loaded.graph.ends(edge).map(|end| loaded.graph.name(end));
                let first: Vec<_> = loaded.graph.edges().take(FIRST_EDGES).map(ends).collect();
                let remedies = offers(loaded.notices.iter().flat_map(|notice| &notice.remedies));
                json!({"summary": loaded.summary(), "first": first, "notices": notes(&loaded), "remedies": remedies})
            }),
            Some(graph) => Candidates::read(&bytes, &self.name, graph, options).map(|found| {
                let row = |link: &graphgames_shannon::network::Link| json!([graph.name(link.ends()[0]), graph.name(link.ends()[1]), link.cost()]);
                let first: Vec<_> = found.iter().take(FIRST_EDGES).map(row).collect();
                json!({"summary": counted(found.len(), "candidate"), "first": first, "notices": worded(&found.notices), "remedies": []})
            }),
        }
        };
        let (mut reply, fault) = match options.as_ref().map(read) {
            Ok(Ok(reply)) => (reply, None),
            Ok(Err(error)) if error.fault().excess.is_none() => {
                let place = error.line().map(|line| format!("Line {line}: ")).unwrap_or_default();
                (json!({"refusal": place + error.cause(), "remedies": offers(&error.fault().remedies)}), error.line())
            }
            Ok(Err(error)) => (json!({"refusal": self.refusal(&error).why, "remedies": []}), None),
            Err(why) => (json!({"refusal": why, "remedies": []}), None),
        };
        let options = options.unwrap_or_else(|_| unchosen());
        let Survey { sheets, lines, header, rows, ends } = formats::survey(&bytes, &self.name, &options, fault);
        let shown = |text: &String| {
            text[..text.floor_char_boundary(PREVIEW_WIDTH)].split('\t').map(printable).collect::<Vec<_>>().join("\t")
        };
        let cells = |cells: &Vec<String>| Vec::from_iter(cells.iter().map(shown));
        reply["lines"] = lines.iter().map(|(number, line)| json!([number, shown(line)])).collect();
        reply["rows"] = rows.iter().map(|(number, row)| json!([number, cells(row)])).collect();
        (reply["sheets"], reply["header"], reply["ends"], reply["fault"]) =
            (json!(sheets), json!(cells(&header)), json!(ends), json!(fault));
        Ok(reply)
    }
}

fn notes(loaded: &Loaded) -> Vec<String> {
    let mut notes = worded(&loaded.notices);
    if !loaded.ignored.is_empty() {
        let names = listed(loaded.ignored.iter().map(|name| quoted(name)), usize::MAX);
        notes.push(format!("other data, such as {names}, is not used and is left out of exports"));
    }
    notes
}
