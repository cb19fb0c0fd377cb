//! Solving one position, and checking a certificate.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use graphgames::rulesets::{self, CertificateError as Uncertified, Options, Question, SolveError, Solver, Start};
use graphgames::scene::Layout;
use graphgames_cli::Failure;
use graphgames_core::text::printable_json;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::calls::{
    self, CertificateError, GRACE, Limits, Shared, bad_input, exhausted, failed, interruptibly, lock, size_of_graph,
    waiting_up_to,
};
use crate::cluster;
use crate::graph::{Graph, vertex};

/// Terminals, what each side has claimed, and removed vertices.
#[derive(FromPyObject)]
pub(crate) struct Position(Option<Vec<usize>>, Vec<u32>, Vec<u32>, Vec<usize>);

impl Position {
    pub(crate) fn on(self, ruleset: &rulesets::Ruleset, graph: &graphgames::Graph) -> PyResult<Start> {
        let made = |number| graphgames::play::MoveNumber::One(number).of_kind(ruleset.moves).map_err(bad_input);
        let moves = |numbers: Vec<u32>| numbers.into_iter().map(made).collect::<PyResult<_>>();
        let mut start = Start::default();
        if let Some(all) = self.0 {
            let all = all.into_iter().map(|index| vertex(graph, index)).collect::<PyResult<Vec<_>>>()?;
            start.set_terminals(&all).map_err(bad_input)?;
        }
        (start.secured, start.deleted) = (moves(self.1)?, moves(self.2)?);
        start.removed = self.3.into_iter().map(|index| vertex(graph, index)).collect::<PyResult<_>>()?;
        Ok(start)
    }
}

fn refusal(error: SolveError) -> PyErr {
    if let SolveError::Resource(_) = error { failed(error) } else { bad_input(error) }
}

/// Waiting lets a proof that is cut short take its draft away.
const PROOF_GRACE: Duration = Duration::from_secs(5);

fn uncertified(error: Uncertified, path: Option<PathBuf>) -> PyErr {
    match (error, path) {
        (Uncertified::Io(error), Some(path)) => failed(format_args!("cannot write {}: {error}", path.display())),
        (error @ Uncertified::Stopped(_), _) => exhausted(error),
        (error, _) => bad_input(error),
    }
}

/// The solver that found an answer, whose table gives the proof without another search.
type Kept = Mutex<Option<Solver>>;

/// Only the latest answer keeps its solver, so a notebook can hold any number of them.
static LATEST: Mutex<Weak<Kept>> = Mutex::new(Weak::new());

fn keep(solver: Option<Solver>) -> Arc<Kept> {
    let kept = Arc::new(Mutex::new(solver));
    let earlier = std::mem::replace(&mut *lock(&LATEST), Arc::downgrade(&kept));
    drop(earlier.upgrade().and_then(|earlier| lock(&earlier).take()));
    kept
}

/// The number of threads, whether to start on one, the checkpoint, whether that may be trimmed, the certificate,
/// whether to do without tables, and the depth of the argument.
#[derive(FromPyObject)]
struct Search(usize, bool, Option<PathBuf>, bool, Option<PathBuf>, bool, usize);

#[pyclass(frozen)]
pub(crate) struct Answer {
    answer: Shared<rulesets::Answer>,
    solver: Arc<Kept>,
    #[pyo3(get)]
    json: String,
    /// Why the checkpoint was not saved, or why the cluster failed.
    #[pyo3(get)]
    unsaved: Option<String>,
    /// Why the certificate was not written.
    #[pyo3(get)]
    uncertified: Option<String>,
}

#[pymethods]
impl Answer {
    #[new]
    fn new(
        py: Python,
        plan: calls::Asked,
        graph: &Graph,
        position: Position,
        search: Search,
        limits: Limits,
        pool: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (plan, Search(threads, starts_alone, checkpoint, checkpoint_trim, path, no_tables, why)) =
            (calls::plan(plan)?, search);
        let (ruleset, size) = (plan.ruleset().map_err(refusal)?, size_of_graph(&graph.0));
        let position =
            rulesets::Position { start: position.on(ruleset, &graph.0)?, ..rulesets::Position::new(ruleset, &graph.0) };
        let (certificate, command) = (path.is_some(), Some(crate::graph::FROM_PYTHON.into()));
        // A checkpoint is worth waiting for. A second Ctrl-C ends the wait.
        let grace = checkpoint.as_ref().map_or(if certificate { PROOF_GRACE } else { GRACE }, |_| Duration::MAX);
        let options = Options {
            threads,
            starts_alone,
            checkpoint,
            checkpoint_trim,
            certificate,
            no_tables,
            why,
            command,
            ..plan.options()
        };
        let mut solver = Solver::new(ruleset).with_pool(pool.map(cluster::pool));
        waiting_up_to(py, grace, move |cancel| {
            keep(None);
            let meter = limits.budget(cancel).start();
            let answer = solver.answer(Question { position, options }, &meter.remainder()).map_err(refusal)?;
            let uncertified = path.and_then(|path| {
                let proof = rulesets::Certificate { answer: &answer, solver: &mut solver, budget: &meter.remainder() };
                proof.save(&path).err().map(|error| format!("{} was not written: {error}", path.display()))
            });
            let (json, unsaved) = (printable_json(&answer.to_json()).into(), answer.unsaved());
            let solver = keep(Some(solver.with_pool(None)).filter(|_| answer.stopped().is_none()));
            let unsaved = unsaved.map(|error| error.to_string());
            Ok(Self { answer: Shared::new(answer, size), solver, json, unsaved, uncertified })
        })
    }

    fn explain(&self, py: Python) -> PyResult<Vec<String>> {
        self.answer.with(py, |answer| Ok(answer.explain()))
    }

    fn figure(&self, py: Python, drawing: crate::graph::Drawing) -> PyResult<String> {
        self.answer.think(py, GRACE, move |answer, _| {
            drawing.of(&answer.scene(&Layout::new(&answer.question().position.graph).map_err(bad_input)?))
        })
    }

    /// The certificate's bytes, or none once it has been written to `path`.
    fn certificate(&self, py: Python, path: Option<PathBuf>, limits: Limits) -> PyResult<Vec<u8>> {
        let kept = lock(&self.solver).take();
        self.answer.think(py, PROOF_GRACE, move |answer, cancel| {
            let solver = &mut kept.unwrap_or_else(|| Solver::new(answer.question().position.ruleset));
            let proof = rulesets::Certificate { answer, solver, budget: &limits.budget(cancel) };
            let written = match &path {
                Some(path) => proof.save(path).map(|()| Vec::new()),
                None => proof.to_bytes(usize::MAX),
            };
            written.map_err(|error| uncertified(error, path))
        })
    }
}

#[derive(FromPyObject)]
pub(crate) enum Certificate {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

/// Returns the claim as a sentence and as JSON.
#[pyfunction]
pub(crate) fn verify(
    py: Python,
    source: Certificate,
    graph: Option<&Graph>,
    memory: usize,
) -> PyResult<(String, String)> {
    let graph = graph.map(|graph| graph.0.clone());
    interruptibly(py, move |cancel| {
        let file: Box<dyn Read> = match source {
            Certificate::File(path) => Box::new(File::open(path)?),
            Certificate::Bytes(bytes) => Box::new(Cursor::new(bytes)),
        };
        match graphgames_cli::check(file, graph.as_ref(), memory, |_| !cancel.is_cancelled()) {
            Ok(claim) => Ok((claim.to_string(), serde_json::json!(claim).to_string())),
            Err(Failure::Rejected(rejection)) => Err(CertificateError::new_err(rejection.to_string())),
            Err(Failure::Io(error)) => Err(error.into()),
            Err(failure) => Err(exhausted(failure)),
        }
    })
}
