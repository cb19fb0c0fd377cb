//! Solving one position, and checking a certificate.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::time::Duration;

use graphgames::rulesets::{self, SolveError, Start};
use graphgames::scene::Layout;
use graphgames_cli::Failure;
use graphgames_core::text::printable_json;
use graphgames_workbench::service::solve::{Destination, Reply, Request};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::calls::{
    self, CertificateError, GRACE, Limits, Shared, bad_input, exhausted, failed, interruptibly, size_of_graph,
    waiting_up_to,
};
use crate::cluster;
use crate::graph::{Graph, vertex};

/// Terminals, secured edges, deleted edges and removed vertices.
#[derive(FromPyObject)]
pub(crate) struct Position(Option<[usize; 2]>, Vec<usize>, Vec<usize>, Vec<usize>);

impl Position {
    pub(crate) fn on(self, graph: &graphgames::Graph) -> PyResult<Start> {
        let edges = |numbers: Vec<usize>| {
            numbers.iter().map(|number| number.to_string().parse().map_err(bad_input)).collect::<PyResult<_>>()
        };
        let mut start = Start::default();
        if let Some([s, t]) = self.0 {
            start.terminals = Some([vertex(graph, s)?, vertex(graph, t)?]);
        }
        (start.secured, start.deleted) = (edges(self.1)?, edges(self.2)?);
        start.removed = self.3.into_iter().map(|index| vertex(graph, index)).collect::<PyResult<_>>()?;
        Ok(start)
    }
}

fn refusal(error: SolveError) -> PyErr {
    if let SolveError::Resource(_) = error { failed(error) } else { bad_input(error) }
}

/// Waiting lets a proof that is cut short take its draft away.
const PROOF_GRACE: Duration = Duration::from_secs(5);

fn uncertified(error: rulesets::CertificateError, destination: &Destination) -> PyErr {
    match (error, destination) {
        (rulesets::CertificateError::Io(error), Destination::File(path)) => {
            failed(format_args!("cannot write {}: {error}", path.display()))
        }
        (error @ rulesets::CertificateError::Stopped(_), _) => exhausted(error),
        (error, _) => bad_input(error),
    }
}

/// The number of threads, whether to start on one, the checkpoint, whether that may be trimmed, and the certificate.
#[derive(FromPyObject)]
struct Search(usize, bool, Option<PathBuf>, bool, Option<PathBuf>);

/// It keeps no table, so a notebook can hold any number of them.
#[pyclass(frozen)]
pub(crate) struct Answer {
    graph: graphgames::Graph,
    reply: Shared<Reply>,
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
        plan: &str,
        graph: &Graph,
        position: Position,
        search: Search,
        limits: Limits,
        pool: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (graph, Search(threads, starts_alone, checkpoint, checkpoint_trim, certificate)) =
            (graph.0.clone(), search);
        let request = Request {
            timeout: limits.1,
            threads,
            starts_alone,
            certificate: certificate.clone().map(Destination::File),
            checkpoint,
            checkpoint_trim,
            pool: pool.map(cluster::pool),
            ..Request::new(calls::plan(plan)?, graph.clone(), position.on(&graph)?)
        };
        // A checkpoint is worth waiting for. A second Ctrl-C ends the wait.
        let grace = if request.checkpoint.is_some() {
            Duration::MAX
        } else if certificate.is_some() {
            PROOF_GRACE
        } else {
            GRACE
        };
        waiting_up_to(py, grace, move |cancel| {
            let mut reply = request.run(&limits.budget(cancel)).map_err(refusal)?;
            let uncertified = reply.certificate.take().and_then(Result::err).zip(certificate);
            let uncertified = uncertified.map(|(error, path)| format!("{} was not written: {error}", path.display()));
            let (json, unsaved) =
                (printable_json(&reply.answer.to_json()).into(), reply.answer.unsaved().map(|error| error.to_string()));
            let size = size_of_graph(&graph);
            Ok(Self { graph, reply: Shared::new(reply, size), json, unsaved, uncertified })
        })
    }

    fn explain(&self, py: Python) -> PyResult<Vec<String>> {
        self.reply.with(py, |reply| Ok(reply.answer.explain()))
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        let graph = self.graph.clone();
        self.reply
            .think(py, GRACE, move |reply, _| Ok(reply.answer.scene(&Layout::new(&graph).map_err(bad_input)?).to_svg()))
    }

    /// The certificate's bytes, or none once it has been written to `path`.
    fn certificate(&self, py: Python, path: Option<PathBuf>, limits: Limits) -> PyResult<Vec<u8>> {
        let destination = path.map_or(Destination::Reply(usize::MAX), Destination::File);
        self.reply.think(py, PROOF_GRACE, move |reply, cancel| {
            reply.certify(&destination, &limits.budget(cancel)).map_err(|error| uncertified(error, &destination))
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
