//! The network reports.

use std::path::PathBuf;
use std::sync::Arc;

use graphgames::budget::Budget;
use graphgames::formats::ReadOptions;
use graphgames::network::{self, Link, Parallel};
use graphgames::shannon::PositionError;
use graphgames_workbench::service::reinforce::{ReinforceError, Reply, Request, SHOWN};
use graphgames_workbench::service::survey::Survey;
use pyo3::prelude::*;

use crate::calls::{Limits, bad_input, exhausted, interruptibly};
use crate::graph::{Graph, figure, vertex};
use crate::reading::{self, Call};

#[pyclass(frozen)]
pub(crate) struct Network(graphgames::Graph, Arc<Survey>);

#[pymethods]
impl Network {
    #[new]
    fn new(py: Python, graph: &Graph, core: Option<Vec<usize>>, changes: Changes, limits: Limits) -> PyResult<Self> {
        let graph = graph.0.clone();
        let scenario = network::Scenario {
            without_sites: sites(&graph, changes.0)?,
            without_links: changes
                .1
                .iter()
                .map(|number| number.to_string().parse().map_err(bad_input))
                .collect::<PyResult<_>>()?,
            with_links: changes.2.into_iter().map(|ends| two_sites(&graph, ends)).collect::<PyResult<_>>()?,
        };
        let core = core.map(|core| sites(&graph, core)).transpose()?;
        interruptibly(py, move |cancel| {
            let report = Survey::new(&graph, core, &scenario, &limits.budget(cancel)).map_err(refusal)?;
            Ok(Self(graph, report.into()))
        })
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        let report = self.1.clone();
        interruptibly(py, move |_| Ok(graphgames_core::text::printable_json(&report.to_json()).into()))
    }

    fn outcome(&self, a: usize, b: usize) -> PyResult<&'static str> {
        let [a, b] = two_sites(&self.0, [a, b])?;
        Ok(self.1.network.outcome(a, b).name())
    }

    fn explain(&self) -> Vec<String> {
        self.1.explain(SHOWN)
    }

    fn figure(&self, py: Python, drawing: crate::graph::Drawing) -> PyResult<String> {
        let report = self.1.clone();
        figure(py, drawing, &self.0, move |layout| Ok(report.scene(layout)))
    }
}

/// The sites and links that are lost, and the links that are built.
#[derive(FromPyObject)]
struct Changes(Vec<usize>, Vec<usize>, Vec<[usize; 2]>);

fn refusal(error: ReinforceError) -> PyErr {
    match error {
        ReinforceError::Refused(why) => bad_input(why),
        ReinforceError::Stopped(stop) => exhausted(stop),
    }
}

fn sites(graph: &graphgames::Graph, places: Vec<usize>) -> PyResult<Vec<graphgames::VertexId>> {
    places.into_iter().map(|place| vertex(graph, place)).collect()
}

fn two_sites(graph: &graphgames::Graph, [a, b]: [usize; 2]) -> PyResult<[graphgames::VertexId; 2]> {
    match [vertex(graph, a)?, vertex(graph, b)?] {
        [a, b] if a == b => Err(bad_input(PositionError::EqualTerminals(graph.name(a).into()))),
        pair => Ok(pair),
    }
}

#[derive(FromPyObject)]
enum Candidates {
    Links(Vec<(usize, usize, f64)>),
    File(PathBuf),
}

impl Candidates {
    fn on(self, graph: &graphgames::Graph, options: &ReadOptions, read: &mut Read) -> PyResult<Vec<Link>> {
        match self {
            Self::Links(links) => {
                let link = |(a, b, cost)| Link::new(vertex(graph, a)?, vertex(graph, b)?, cost).map_err(bad_input);
                links.into_iter().map(link).collect()
            }
            Self::File(path) => {
                let name = path.display().to_string();
                let bytes = std::fs::read(path).map_err(|error| bad_input(format_args!("{name}: {error}")))?;
                let found = network::Candidates::read(&bytes, &name, graph, options);
                let found = found.map_err(|error| Call::Reinforce.refusal(&error))?;
                let (notices, summary) = (Call::Reinforce.notices(&found.notices), Some(found.summary(&name)));
                *read = Read { notices, summary, cost_column: found.cost_column };
                Ok(found.links)
            }
        }
    }
}

/// How a file of candidates was read.
#[derive(Default)]
struct Read {
    notices: Vec<String>,
    summary: Option<String>,
    cost_column: Option<String>,
}

#[pyclass(frozen)]
pub(crate) struct Reinforcement(Arc<Reply>, Read);

#[pymethods]
impl Reinforcement {
    #[new]
    fn new(
        py: Python,
        graph: &Graph,
        candidates: Option<Candidates>,
        reading: &str,
        terminals: Option<Vec<usize>>,
        parallel: bool,
        limits: Limits,
    ) -> PyResult<Self> {
        let graph = graph.0.clone();
        let options = reading::options(reading)?;
        let parallel = if parallel { Parallel::Allow } else { Parallel::Avoid };
        interruptibly(py, move |cancel| {
            let mut read = Read::default();
            let candidates = candidates.map(|candidates| candidates.on(&graph, &options, &mut read)).transpose()?;
            let terminals = terminals.map(|core| sites(&graph, core)).transpose()?;
            let request = Request { graph, candidates, terminals, parallel, timeout: limits.1 };
            Ok(Self(request.run(&limits.budget(cancel)).map_err(refusal)?.into(), read))
        })
    }

    /// What was passed over in the file of candidates.
    fn notices(&self) -> Vec<String> {
        self.1.notices.clone()
    }

    fn cost_column(&self) -> Option<&str> {
        self.1.cost_column.as_deref()
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        let reply = self.0.clone();
        interruptibly(py, move |_| Ok(graphgames_core::text::printable_json(&reply.reinforcement.to_json()).into()))
    }

    fn explain(&self) -> Vec<String> {
        let note = self.0.notice.map(|notice| format!("Note: {notice}."));
        self.0.explain().into_iter().chain(self.1.summary.clone()).chain(note).collect()
    }

    fn apply(&self, py: Python) -> PyResult<Graph> {
        let reply = self.0.clone();
        interruptibly(py, move |_| reply.reinforcement.apply(&reply.graph).map(Graph).map_err(bad_input))
    }

    fn figure(&self, py: Python, drawing: crate::graph::Drawing) -> PyResult<String> {
        let reply = self.0.clone();
        figure(py, drawing, &self.0.graph, move |layout| reply.scene(layout, &Budget::default()).map_err(exhausted))
    }
}
