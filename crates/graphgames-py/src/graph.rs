//! Graphs: making, reading, writing and drawing them, and their distances.

use std::path::PathBuf;

use graphgames::formats::{self, ReadOptions};
use graphgames::graph::{Builder, Geometry};
use graphgames::scene::{Layout, Scene};
use graphgames::source::{self, OpenError};
use graphgames::{VertexId, distance};
use pyo3::prelude::*;

use crate::calls::{NotFoundError, bad_input, interruptibly};
use crate::reading::{self, Call};

#[pyclass(frozen)]
pub(crate) struct Graph(pub(crate) graphgames::Graph);

pub(crate) fn indices(vertices: &[VertexId]) -> Vec<usize> {
    vertices.iter().map(|vertex| vertex.index()).collect()
}

pub(crate) fn vertex(graph: &graphgames::Graph, index: usize) -> PyResult<VertexId> {
    graph.vertex_at(index).ok_or_else(|| bad_input("there is no such vertex"))
}

/// Lays a graph out and draws on it.
pub(crate) fn svg(
    py: Python,
    graph: &graphgames::Graph,
    draw: impl FnOnce(&Layout) -> PyResult<Scene> + Send + 'static,
) -> PyResult<String> {
    let graph = graph.clone();
    interruptibly(py, move |_| Ok(draw(&Layout::new(&graph).map_err(bad_input)?)?.to_svg()))
}

#[pymethods]
impl Graph {
    /// `names` are distinct. `points` is empty, or has an entry for each.
    #[new]
    fn new(names: Vec<String>, edges: Vec<[usize; 2]>, points: Vec<Option<[f64; 2]>>, is_map: bool) -> PyResult<Self> {
        let mut builder = Builder::new();
        let vertices =
            names.iter().map(|name| builder.vertex(name)).collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
        edges.iter().try_for_each(|&[a, b]| builder.edge(vertices[a], vertices[b]).map(drop)).map_err(bad_input)?;
        for (&vertex, point) in vertices.iter().zip(points) {
            point.inspect(|&point| builder.point(vertex, point));
        }
        builder.geometry(if is_map { Geometry::Geographic } else { Geometry::Plane });
        Ok(Self(builder.build()))
    }

    /// Opens a file or a board. Returns the reader's notices too.
    #[staticmethod]
    fn open(py: Python, source: PathBuf, options: &str) -> PyResult<(Self, Vec<String>)> {
        let options = reading::options(options)?;
        interruptibly(py, move |_| match source::open(source, &options) {
            Ok(loaded) => Ok((Self(loaded.graph), Call::Load.notices(&loaded.notices))),
            Err(OpenError::Read(error)) => Err(Call::Load.refusal(&error)),
            Err(error @ OpenError::NotFound { .. }) => Err(NotFoundError::new_err(error.to_string())),
            Err(error) => Err(bad_input(error)),
        })
    }

    /// Whether the points are on a plane, and could be longitudes and latitudes.
    fn may_be_degrees(&self) -> bool {
        let points = self.0.vertices().filter_map(|vertex| self.0.point(vertex)).collect::<Vec<_>>();
        self.0.geometry() == Geometry::Plane && formats::may_be_degrees(points.iter().copied())
    }

    #[staticmethod]
    fn from_graph6(line: &str) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.format = Some(formats::Format::Graph6);
        Ok(Self(formats::read(line.as_bytes(), "graph6", &options).map_err(bad_input)?.graph))
    }

    /// The text, and what the format could not hold.
    fn write(&self, format: &str) -> PyResult<(String, Vec<String>)> {
        let mut text = Vec::new();
        let lost = formats::write(&self.0, format.parse().map_err(bad_input)?, &mut text).map_err(bad_input)?;
        Ok((String::from_utf8(text)?, lost))
    }

    fn names(&self) -> Vec<&str> {
        self.0.vertices().map(|vertex| self.0.name(vertex)).collect()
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

    fn find(&self, text: &str) -> PyResult<usize> {
        self.0.find(text).map(VertexId::index).map_err(bad_input)
    }

    fn default_terminals(&self) -> Option<[usize; 2]> {
        self.0.default_terminals().map(|pair| pair.map(VertexId::index))
    }

    fn layers(&self, py: Python, centre: usize) -> PyResult<Vec<Vec<usize>>> {
        let centre = vertex(&self.0, centre)?;
        Ok(py.detach(|| distance::layers(&self.0, centre).shells().map(indices).collect()))
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        svg(py, &self.0, |layout| Ok(Scene::new(layout)))
    }

    /// Draws a `shell`, a `kernel` or the `layers`.
    fn distance_svg(&self, py: Python, kind: String, centre: usize, radius: usize) -> PyResult<String> {
        let centre = vertex(&self.0, centre)?;
        svg(py, &self.0, move |layout| {
            Ok(match kind.as_str() {
                "shell" => Scene::shell(layout, centre, radius),
                "kernel" => Scene::kernel(layout, centre, radius),
                _ => Scene::layers(layout, centre),
            })
        })
    }
}
