//! The browser page's back end: one function from a JSON request to a JSON reply.
//!
//! A request carries its whole game as a share code, so nothing is kept between requests but finished layouts. It
//! reads no file and opens no socket, which lets any server, or a WebAssembly build, host it. The JSON is private to
//! the page that ships with the same release.

mod challenge;
mod edit;
mod explore;
mod export;
mod network;
mod reading;
mod request;
mod table;
mod verify;
mod view;
mod why;

use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};

pub use challenge::Opponent;
use graphgames::play::{MoveNumber, Record, Setup};
use graphgames::rulesets::{self, Certainty, Player};
use graphgames_boards as boards;
use graphgames_core::budget::{Budget, Progress};
use graphgames_core::graph::Graph;
use graphgames_core::graph::StoredGraph;
use graphgames_scene::{Layout, TooLargeToDraw};
use request::{Action, NewGame, Request};
pub use verify::{Checker, Verdict};

/// The stylesheet that gives the boards in replies their look.
pub const BOARD_STYLE: &str = graphgames_scene::STYLE;

const LAYOUTS_KEPT: usize = 8;
const MOST_VERTICES: usize = 100_000;
const MOST_EDGES: usize = 200_000;
const MOST_UNPACKED: u64 = 32 << 20;

/// Answers the page's requests.
#[derive(Debug)]
pub struct App {
    checker: Checker,
    opponent: Opponent,
    /// The most recently used comes last.
    layouts: Mutex<Vec<(StoredGraph, Layout)>>,
}

/// Any failure, as the sentence that the page shows.
#[derive(Debug)]
struct Refusal {
    why: String,
    /// Whether another way to read a file would mend it.
    is_ambiguous: bool,
}

impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self { why: error.to_string(), is_ambiguous: false }
    }
}

impl App {
    /// An app that checks certificates with `checker`, and plays from them with `opponent`.
    pub fn new(checker: Checker, opponent: Opponent) -> Self {
        Self { checker, opponent, layouts: Mutex::default() }
    }

    /// Answers one request within `budget`. A refusal is the reply `{"error": "why"}`.
    pub fn respond(&self, request: &[u8], budget: &Budget) -> String {
        let request = serde_json::from_slice(request)
            .map_err(|error| Refusal::from(format!("the request is malformed: {error}")));
        let reply = request.and_then(|request| self.answer(request, budget));
        reply
            .unwrap_or_else(|Refusal { why, is_ambiguous }| json!({"error": why, "ambiguous": is_ambiguous}))
            .to_string()
    }

    fn answer(&self, request: Request, budget: &Budget) -> Result<Value, Refusal> {
        match request {
            Request::Catalogue => catalogue(),
            Request::New(game) => {
                let (setup, summary, notices) = set_up(*game)?;
                let mut reply = view::game(&mut self.laid_out(Record::new(setup)?));
                (reply["summary"], reply["notices"]) = (summary.into(), notices.into());
                Ok(reply)
            }
            Request::Edit { code, edits } => {
                Ok(view::game(&mut self.laid_out(self.edited(&Record::from_code(&code)?, edits)?)))
            }
            Request::Open { saved } => {
                let record = Record::open(saved.as_bytes())?;
                check_size(record.graph())?;
                Ok(view::game(&mut self.laid_out(record)))
            }
            Request::Preview { file, code, game } => {
                let record = code.map(|code| Record::from_code(&code)).transpose()?;
                file.preview(
                    game.as_deref().map(rulesets::find).transpose()?,
                    record.as_ref().map(|record| record.graph()),
                )
            }
            Request::Verify { file } => verify::verify(self.checker, &file, budget),
            Request::Challenge { file, code: None } => {
                Ok(view::game(&mut self.laid_out(challenge::begin(self.opponent, &file, budget)?)))
            }
            Request::Challenge { file, code: Some(code) } => {
                let mut record = Record::from_code(&code)?;
                let reason = challenge::reply(self.opponent, &file, &mut record, budget)?;
                let mut reply = view::game(&mut self.laid_out(record));
                reply["reason"] = json!({"text": reason, "proved": true});
                Ok(reply)
            }
            Request::Game { code, action } => {
                let record = Record::from_code(&code)?;
                check_size(record.graph())?;
                act(&mut self.laid_out(record), action, budget)
            }
        }
    }

    fn layout(&self, graph: &Graph) -> Result<Layout, TooLargeToDraw> {
        let (stored, lock) = (StoredGraph::of(graph), || self.layouts.lock().unwrap_or_else(PoisonError::into_inner));
        let known = lock().iter().find(|(known, _)| *known == stored).map(|(_, layout)| layout.clone());
        let layout = known.map_or_else(|| Layout::new(graph), Ok)?;
        let mut layouts = lock();
        layouts.retain(|(known, _)| *known != stored);
        layouts.push((stored, layout.clone()));
        let excess = layouts.len().saturating_sub(LAYOUTS_KEPT);
        layouts.drain(..excess);
        Ok(layout)
    }

    fn laid_out(&self, mut record: Record) -> Record {
        record.layout = self.layout(record.graph()).ok();
        record
    }
}

/// What a host sends the page while a request runs.
pub fn progress_report(progress: &Progress) -> String {
    let Progress { elapsed, positions, at_least, proof_bytes, .. } = progress;
    json!({"progress": {"seconds": elapsed.as_secs_f64(), "positions": positions, "atLeast": at_least,
        "proofBytes": proof_bytes}})
    .to_string()
}

fn catalogue() -> Result<Value, Refusal> {
    // One code stands for the octal games, and the page lets the player change it.
    let mut family = view::ruleset(rulesets::find("octal:0.33")?);
    family["family"] = "octal".into();
    let games = rulesets::all().iter().map(|ruleset| view::ruleset(ruleset)).chain([family]);
    Ok(
        json!({"games": Value::from_iter(games), "formats": export::writable_formats(), "reading": reading::controls(), "mapCredit": graphgames_scene::map_credit()}),
    )
}

fn check_size(graph: &Graph) -> Result<(), Refusal> {
    if graph.vertex_count() > MOST_VERTICES || graph.edge_count() > MOST_EDGES {
        let limits = [MOST_VERTICES, MOST_EDGES].map(graphgames_core::text::grouped);
        return Err(Refusal::from(format!(
            "the page takes up to {} vertices and {} edges; the command line takes more",
            limits[0], limits[1]
        )));
    }
    Ok(())
}

fn set_up(game: NewGame) -> Result<(Setup, Option<String>, Vec<String>), Refusal> {
    let ruleset = rulesets::find(&game.game)?;
    let (mut summary, mut notices) = (None, Vec::new());
    let (graph, name) = match (game.board, game.graph, game.file, game.code) {
        (Some(board), ..) => (boards::build_contained(&board)?, board),
        (_, Some(graph), ..) => (graph.build()?, "your graph".into()),
        (.., Some(file), _) => {
            let (graph, read, notes) = file.graph(ruleset)?;
            (summary, notices) = (Some(read), notes);
            (graph, file.name)
        }
        (.., Some(code)) => {
            let old = Record::from_code(&code)?.setup().clone();
            (edit::with_chosen_terminals(&old.position), old.name)
        }
        _ => return Err("the request names no board".into()),
    };
    check_size(&graph)?;
    let mut setup = Setup { name, seed: game.seed, ..Setup::new(ruleset, &graph) };
    setup.pick_terminals();
    setup.position.mover = if game.second_starts { Player::Two } else { Player::One };
    for (seat, level) in setup.seats.iter_mut().zip(game.seats) {
        *seat = level.map(|name| ruleset.level(&name)).transpose()?;
    }
    Ok((setup, summary, notices))
}

fn act(record: &mut Record, action: Action, budget: &Budget) -> Result<Value, Refusal> {
    match action {
        Action::View => {}
        Action::Play { number } => record.play_numbered(&number)?,
        Action::Type { text } => record.play(record.parse_move(&text)?)?,
        Action::GoTo { node } => record.go_to(node)?,
        Action::Reply => return reply(record, budget),
        Action::Hint => {
            let choice = record.choose(record.ruleset().strongest(), budget).ok_or("the game is over")?;
            return Ok(json!({"number": MoveNumber::from(&choice.chosen), "name": record.name_move(&choice.chosen),
                "reason": choice.reason, "proved": choice.certainty == Certainty::Proved}));
        }
        Action::Analyse { overlay } => return view::analysis(record, overlay.as_deref(), budget),
        Action::Why { path } => return why::reply(record, &path, budget),
        Action::Review => return Ok(view::review(record, budget)),
        Action::Board => {
            record.go_to(0)?;
            let edges = Vec::from_iter(record.graph().edges().map(|edge| record.graph().edge_name(edge)));
            return Ok(
                json!({"code": record.to_code(), "edges": edges, "picture": view::picture(edit::scene(record))}),
            );
        }
        Action::Vertices => return Ok(explore::vertices(record)),
        Action::Edges => {
            return Ok(record.graph().edges().map(|edge| json!(record.graph().ends(edge).map(|end| end.0))).collect());
        }
        Action::Report(report) => return explore::report(record, &report, budget),
        Action::Find { text } => return explore::find(record, &text),
        Action::Candidates { file } => {
            return file.candidates(record.graph()).map(|_| json!({}));
        }
        Action::Export(export) => return export.run(record, budget),
    }
    Ok(view::game(record))
}

/// The move of the level whose turn it is, or of the strongest if it is a person's.
fn reply(record: &mut Record, budget: &Budget) -> Result<Value, Refusal> {
    let level = record.setup().seats[record.mover().index()].unwrap_or(record.ruleset().strongest());
    let choice = record.choose(level, budget).ok_or("the game is over")?;
    record.play(choice.chosen)?;
    let mut reply = view::game(record);
    reply["reason"] = json!({"text": choice.reason, "proved": choice.certainty == Certainty::Proved});
    Ok(reply)
}
