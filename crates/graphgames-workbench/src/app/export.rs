//! Downloads. Each is made from what the page says is on its screen.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::Report;
use super::{Refusal, edit, explore, network};
use graphgames::play::Record;
use graphgames::rulesets::{Certificate, Options, Question, Solver};
use graphgames_core::Graph;
use graphgames_core::budget::Budget;
use graphgames_formats::{self as formats, Format, ReadOptions};

const LONGEST_CERTIFICATE: usize = 64 << 20;

#[derive(Deserialize)]
pub(super) struct Export {
    what: String,
    screen: Screen,
}

/// What is on the screen, of the game that the request carries.
#[derive(Deserialize)]
#[serde(tag = "view", rename_all = "camelCase")]
enum Screen {
    Play { overlay: Option<String> },
    Edit,
    Report { report: Report },
}

/// Each format's name and extension.
pub(super) fn writable_formats() -> Value {
    Format::WRITABLE.iter().map(|format| json!([format.name(), format.extension()])).collect()
}

impl Export {
    pub(super) fn run(&self, record: &mut Record, budget: &Budget) -> Result<Value, Refusal> {
        if let Screen::Edit = self.screen {
            record.go_to(0)?;
        }
        let text = match &*self.what {
            "svg" => self.picture(record, budget)?,
            "game" => record.to_json(),
            "sgf" => record.to_sgf()?,
            "puzzle" => puzzle(record)?.to_code(),
            "pairs" => network::pairs(record.graph(), budget)?,
            "analysis" => record.analyse(budget)?.explain_whole().join("\n") + "\n",
            "certificate" => {
                let (solver, meter) = (&mut Solver::new(record.ruleset()), budget.start());
                let options = Options { certificate: true, ..Options::default() };
                let answer = &solver.answer(Question { position: record.position(), options }, budget)?;
                let bytes = Certificate { answer, solver, budget: &meter.remainder() }.to_bytes(LONGEST_CERTIFICATE)?;
                let extension = record.ruleset().certificate;
                return Ok(json!({"base64": BASE64_STANDARD.encode(bytes), "extension": extension, "notices": []}));
            }
            format => return self.graph(record, format.parse()?),
        };
        Ok(json!({"text": text, "notices": []}))
    }

    fn picture(&self, record: &mut Record, budget: &Budget) -> Result<String, Refusal> {
        let scene = match &self.screen {
            Screen::Play { overlay: Some(overlay) } => record.scene_with(overlay, budget)?,
            Screen::Play { overlay: None } => record.scene()?,
            Screen::Edit => edit::scene(record)?,
            Screen::Report { report } => explore::make(record, report, budget)?.1?,
        };
        Ok(scene.to_svg())
    }

    fn graph(&self, record: &Record, format: Format) -> Result<Value, Refusal> {
        let position = record.position().start;
        let graph = match &self.screen {
            Screen::Report { report: Report::Plan(plan) } => {
                plan.apply(&edit::with_chosen_terminals(&record.position()))?
            }
            Screen::Report { .. } => edit::with_chosen_terminals(&record.position()),
            _ => record.graph().with_terminals(position.terminals),
        };
        let mut bytes = Vec::new();
        let mut notices = formats::write(&graph, format, &mut bytes)?;
        if !matches!(self.screen, Screen::Report { .. }) {
            if !(position.secured.is_empty() && position.deleted.is_empty() && position.removed.is_empty()) {
                notices.push("a graph file holds the board without its moves, and a game file holds both".into());
            }
            if !reads_back(&graph, &bytes, format) {
                notices.push("a certificate of this board will not match this file".into());
            }
        }
        Ok(json!({"text": String::from_utf8(bytes)?, "notices": notices}))
    }
}

/// The moves up to here and no others, which would give the answer away.
fn puzzle(record: &Record) -> Result<Record, Refusal> {
    let mut puzzle = Record::new(record.setup().clone())?;
    record.line().into_iter().try_for_each(|made| puzzle.play(made))?;
    Ok(puzzle)
}

/// Whether a file has the graph's names and its edges in order, which is what a certificate is compared with.
fn reads_back(graph: &Graph, bytes: &[u8], format: Format) -> bool {
    fn outline(graph: &Graph) -> (Vec<&str>, Vec<[&str; 2]>) {
        let mut names: Vec<_> = graph.vertices().map(|vertex| graph.name(vertex)).collect();
        names.sort_unstable();
        let ends = graph.edges().map(|edge| graph.ends(edge).map(|end| graph.name(end)));
        (names, ends.map(|[a, b]| [a.min(b), a.max(b)]).collect())
    }
    let options = ReadOptions { format: Some(format), ..ReadOptions::default() };
    formats::read(bytes, "", &options).is_ok_and(|loaded| outline(&loaded.graph) == outline(graph))
}
