//! Graphs: making, reading, writing and drawing them, and their distances.

use std::path::PathBuf;
use std::sync::Arc;

use graphgames::formats::{self, ReadOptions};
use graphgames::graph::{Builder, Geometry};
use graphgames::scene::{Layout, Scene};
use graphgames::source::{self, OpenError};
use graphgames::{VertexId, distance};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyList;

use crate::calls::{NotFoundError, bad_input, interruptibly, size_of_graph, sized};
use crate::memory::items;
use crate::reading::{self, Call};

#[pyclass(frozen)]
pub(crate) struct Graph(pub(crate) graphgames::Graph);

pub(crate) fn indices(vertices: &[VertexId]) -> Vec<usize> {
    vertices.iter().map(|vertex| vertex.index()).collect()
}

pub(crate) fn vertex(graph: &graphgames::Graph, index: usize) -> PyResult<VertexId> {
    graph.vertex_at(index).ok_or_else(|| bad_input("there is no such vertex"))
}

/// How to draw: whether as TikZ, which labels, and whether without colour.
#[derive(FromPyObject)]
pub(crate) struct Drawing(bool, String, bool);

impl Drawing {
    pub(crate) fn of(&self, figure: &dyn graphgames::scene::Figure) -> PyResult<String> {
        let look = graphgames::scene::Look { labels: self.1.parse().map_err(bad_input)?, black_and_white: self.2 };
        Ok(graphgames_cli::picture_text(figure, self.0, look, Some(FROM_PYTHON)))
    }
}

/// What a file gives as the command that made it.
pub(crate) const FROM_PYTHON: &str = "the Python package";

/// Lays a graph out and draws on it.
pub(crate) fn figure(
    py: Python,
    drawing: Drawing,
    graph: &graphgames::Graph,
    draw: impl FnOnce(&Layout) -> PyResult<Scene> + Send + 'static,
) -> PyResult<String> {
    let graph = graph.clone();
    interruptibly(py, move |_| drawing.of(&draw(&Layout::new(&graph).map_err(bad_input)?)?))
}

#[pymethods]
impl Graph {
    /// `names` are distinct. `points` is empty, or has an entry for each.
    #[new]
    fn new(
        py: Python,
        names: &Bound<PyAny>,
        edges: &Bound<PyAny>,
        points: &Bound<PyAny>,
        is_map: bool,
    ) -> PyResult<Self> {
        let (names, edges) = (items::<PyBackedStr>(names)?, items::<[usize; 2]>(edges)?);
        let points = items::<Option<[f64; 2]>>(points)?;
        let (names, size) = (Arc::new(names), edges.len());
        // The names are Python's, and are let go of on its thread.
        let lent = names.clone();
        sized(py, names.len() + size, move || {
            let mut builder = Builder::new();
            let vertices =
                lent.iter().map(|name| builder.vertex(name)).collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
            edges.iter().try_for_each(|&[a, b]| builder.edge(vertices[a], vertices[b]).map(drop)).map_err(bad_input)?;
            for (&vertex, point) in vertices.iter().zip(points) {
                point.inspect(|&point| builder.point(vertex, point));
            }
            builder.geometry(if is_map { Geometry::Geographic } else { Geometry::Plane });
            Ok(Self(builder.build()))
        })
    }

    /// Opens a file or a board, perhaps for a game. Returns the reader's notices too.
    #[staticmethod]
    fn open(py: Python, source: PathBuf, options: &str, game: Option<&str>) -> PyResult<(Self, Vec<String>)> {
        let options = reading::options(options)?;
        let game = game.map(graphgames::rulesets::find).transpose().map_err(bad_input)?;
        let open = move || {
            game.map_or_else(|| source::open(&source, &options), |game| source::open_for(game, &source, &options))
        };
        interruptibly(py, move |_| match open() {
            Ok(loaded) => Ok((Self(loaded.graph), Call::Load.notices(&loaded.notices))),
            Err(OpenError::Read(error)) => Err(Call::Load.refusal(&error)),
            Err(error @ OpenError::NotFound { .. }) => Err(NotFoundError::new_err(error.to_string())),
            Err(error) => Err(bad_input(error)),
        })
    }

    /// For pickle.
    fn to_state(&self, py: Python) -> PyResult<String> {
        let graph = self.0.clone();
        sized(py, size_of_graph(&graph), move || serde_json::to_string(&graph).map_err(bad_input))
    }

    #[staticmethod]
    fn from_state(py: Python, state: PyBackedStr) -> PyResult<Self> {
        sized(py, state.len(), move || serde_json::from_str(&state).map(Self).map_err(bad_input))
    }

    /// Each vertex's point, and whether those are longitudes and latitudes.
    fn points(&self, py: Python) -> PyResult<(Vec<Option<[f64; 2]>>, bool)> {
        let graph = self.0.clone();
        sized(py, graph.vertex_count(), move || {
            Ok((graph.vertices().map(|vertex| graph.point(vertex)).collect(), graph.geometry() == Geometry::Geographic))
        })
    }

    /// Whether the points are on a plane, and could be longitudes and latitudes.
    fn may_be_degrees(&self) -> bool {
        let points = (0..self.0.vertex_count()).filter_map(|index| self.0.point(self.0.vertex_at(index)?));
        self.0.geometry() == Geometry::Plane && formats::may_be_degrees(points)
    }

    #[staticmethod]
    fn from_graph6(py: Python, line: PyBackedStr) -> PyResult<Self> {
        let options = ReadOptions { format: Some(formats::Format::Graph6), ..ReadOptions::default() };
        // A short line of sparse6 may have many vertices.
        let size = if line.starts_with(":~") { usize::MAX } else { line.len() };
        sized(py, size, move || Ok(Self(formats::read(line.as_bytes(), "graph6", &options).map_err(bad_input)?.graph)))
    }

    /// The text, and what the format could not hold.
    fn write(&self, py: Python, format: &str) -> PyResult<(String, Vec<String>)> {
        let (graph, format, mut text) = (self.0.clone(), format.parse().map_err(bad_input)?, Vec::new());
        sized(py, size_of_graph(&graph), move || {
            let lost = formats::write(&graph, format, &mut text).map_err(bad_input)?;
            Ok((String::from_utf8(text)?, lost))
        })
    }

    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let names = PyList::empty(py);
        for vertex in self.0.vertices() {
            names.append(pyo3::types::PyString::from_bytes(py, self.0.name(vertex).as_bytes())?)?;
        }
        Ok(names)
    }

    fn edge_count(&self) -> usize {
        self.0.edge_count()
    }

    fn ends(&self, number: usize) -> PyResult<[usize; 2]> {
        let edge = number.checked_sub(1).and_then(|index| self.0.edge_at(index));
        let edge = edge.ok_or_else(|| bad_input(format!("there is no edge {number}")))?;
        Ok(self.0.ends(edge).map(VertexId::index))
    }

    /// The numbers of the edges between two vertices, ascending.
    fn joining(&self, a: usize, b: usize) -> PyResult<Vec<usize>> {
        let edges = self.0.neighbours(vertex(&self.0, a)?).filter(|(end, _)| end.index() == b);
        let mut numbers: Vec<_> = edges.map(|(_, edge)| edge.number()).collect();
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    fn find(&self, py: Python, text: String) -> PyResult<usize> {
        let graph = self.0.clone();
        sized(py, graph.vertex_count(), move || graph.find(&text).map(VertexId::index).map_err(bad_input))
    }

    fn default_terminals(&self) -> Option<[usize; 2]> {
        self.0.default_terminals().map(|pair| pair.map(VertexId::index))
    }

    fn layers(&self, py: Python, centre: usize) -> PyResult<Vec<Vec<usize>>> {
        let (graph, centre) = (self.0.clone(), vertex(&self.0, centre)?);
        sized(py, size_of_graph(&graph), move || Ok(distance::layers(&graph, centre).shells().map(indices).collect()))
    }

    fn figure(&self, py: Python, drawing: Drawing) -> PyResult<String> {
        figure(py, drawing, &self.0, |layout| Ok(Scene::new(layout)))
    }

    /// Draws a `shell`, a `kernel` or the `layers`.
    fn distance_figure(
        &self,
        py: Python,
        drawing: Drawing,
        kind: String,
        centre: usize,
        radius: usize,
    ) -> PyResult<String> {
        let centre = vertex(&self.0, centre)?;
        figure(py, drawing, &self.0, move |layout| {
            Ok(match kind.as_str() {
                "shell" => Scene::shell(layout, centre, radius),
                "kernel" => Scene::kernel(layout, centre, radius),
                _ => Scene::layers(layout, centre),
            })
        })
    }
}
