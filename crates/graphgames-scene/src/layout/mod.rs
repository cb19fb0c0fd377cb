//! Where vertices, edges and labels lie on the page, in pixels with y downwards.

mod chart;
mod curves;
mod geography;
mod labels;
mod placing;
mod spacing;
mod stress;
mod vector;

use std::sync::Arc;

pub(super) use curves::{Curve, NewLink};
pub(super) use labels::{BADGE_SIZE, LABEL_SIZE, Label, NAME_SIZE, badge_width};
pub use placing::{Spot, place};
pub(super) use spacing::clear_of;
pub use vector::Point;
use vector::bounds;

use super::world::{self, Territory, WORLD};
use graphgames_core::graph::{Geometry, Rhombus};
use graphgames_core::text::{counted, grouped};
use graphgames_core::{EdgeId, Graph, VertexId};

const MAX_VERTICES: usize = 10_000;
const MAX_EDGES: usize = 20_000;
/// The side of a square on a board of squares.
pub(super) const SQUARE: f64 = 80.0;
/// The width of a cell on a Hex board.
pub(super) const HEXAGON: f64 = 64.0;

/// A graph with too many vertices or edges to make a picture of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the graph is too large to draw: it has {} and {}, and the limits are {} and {}",
    counted(*.vertices, "vertex"), counted(*.edges, "edge"), grouped(MAX_VERTICES), grouped(MAX_EDGES)
)]
pub struct TooLargeToDraw {
    vertices: usize,
    edges: usize,
}

/// The geometry of a graph's picture. The same graph always gets the same one, and clones share it.
#[derive(Clone, Debug)]
pub struct Layout(pub(super) Arc<Placed>);

#[derive(Debug)]
pub(crate) struct Placed {
    graph: Graph,
    /// The top left and bottom right corners of everything drawn.
    pub(crate) frame: [Point; 2],
    pub(crate) points: Vec<Point>,
    pub(crate) radius: f64,
    pub(crate) curves: Vec<Curve>,
    /// Empty if names are written inside their vertices.
    pub(crate) labels: Vec<Label>,
    pub(crate) badges: Vec<Label>,
    pub(crate) territories: Option<Vec<Option<&'static Territory>>>,
}

impl Layout {
    /// Uses the editor's drawing, or the graph's own coordinates, spread out where they crowd, or else a stress layout.
    pub fn new(graph: &Graph) -> Result<Self, TooLargeToDraw> {
        if graph.vertex_count() > MAX_VERTICES || graph.edge_count() > MAX_EDGES {
            return Err(TooLargeToDraw { vertices: graph.vertex_count(), edges: graph.edge_count() });
        }
        let territories = world::territories(graph);
        let points = drawn(graph).unwrap_or_else(|| match &territories {
            Some(shapes) => on_map(graph, shapes),
            None => positions(graph),
        });
        let inside = labels::radius_for_names(graph);
        let radius = inside.unwrap_or(6.5);
        let curves = curves::route(graph, &points, radius, territories.is_some().then(|| WORLD.width));
        let (labels, badges) = labels::place(graph, &points, &curves, radius, inside.is_none(), territories.is_some());
        let frame = if territories.is_some() {
            bounds([Point::default(), Point::new(WORLD.width, WORLD.height)].into_iter().chain(points.iter().copied()))
        } else {
            let pad = Point::new(1.0, 1.0) * (SQUARE / 2.0 + 8.0);
            let corners = points.iter().flat_map(|&point| [point - pad, point + pad]);
            let along = curves.iter().flat_map(|curve| [curve.at(0.5) - pad * 0.5, curve.at(0.5) + pad * 0.5]);
            bounds(corners.chain(along).chain(labels.iter().flat_map(|label| label.corners(8.0))))
        };
        Ok(Self(Arc::new(Placed { graph: graph.clone(), frame, points, radius, curves, labels, badges, territories })))
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.0.graph
    }

    pub fn is_map(&self) -> bool {
        self.0.territories.is_some()
    }

    /// The Hex board that the graph is, unless an edit has moved its cells.
    pub fn rhombus(&self) -> Option<Rhombus> {
        let is_in_place = |board: Rhombus, vertex: VertexId| {
            (self.0.points[vertex.index()] - Point::from(board.point(vertex)) * HEXAGON).length() < 1.0
        };
        Rhombus::of(self.graph()).filter(|&board| self.graph().vertices().all(|vertex| is_in_place(board, vertex)))
    }

    pub(super) fn route_new(&self, links: &[[VertexId; 2]]) -> Vec<NewLink> {
        curves::route_new(self.graph(), &self.0.points, &self.0.curves, links)
    }

    /// The centre of a vertex.
    pub fn point(&self, vertex: VertexId) -> [f64; 2] {
        self.0.points[vertex.index()].into()
    }

    /// The point at `share` of the way along an edge, from 0 at its first end to 1 at its second.
    pub fn along(&self, edge: EdgeId, share: f64) -> [f64; 2] {
        self.0.curves[edge.index()].at(share).into()
    }
}

/// The editor's points, unless a file has put them further apart than a page can be.
fn drawn(graph: &Graph) -> Option<Vec<Point>> {
    let points: Vec<_> =
        graph.vertices().map(|vertex| graph.drawn_at(vertex).map(Point::from)).collect::<Option<_>>()?;
    let [low, high] = bounds(points.iter().copied());
    ((high.x - low.x + 600.0) * (high.y - low.y + 200.0) < 3e8).then_some(points)
}

/// A vertex that is no territory goes by its longitude and latitude among those that are.
fn on_map(graph: &Graph, shapes: &[Option<&Territory>]) -> Vec<Point> {
    let degrees = |vertex| graph.point(vertex).map(|point| placing::upright(Geometry::Geographic, point.into()));
    let anchor = |vertex: VertexId| shapes[vertex.index()].map(|shape| Point::from(shape.anchor));
    let known = Vec::from_iter(graph.vertices().filter_map(|vertex| Some([degrees(vertex)?, anchor(vertex)?])));
    let chart = (!known.is_empty()).then(|| chart::Chart::new(&known, 1.0));
    let within = |Point { x, y }| Point::new(x.clamp(0.0, WORLD.width), y.clamp(0.0, WORLD.height));
    let point = |vertex| anchor(vertex).or_else(|| Some(within(chart.as_ref()?.map(degrees(vertex)?))));
    spacing::fill_in(graph, graph.vertices().map(point).collect())
}

fn positions(graph: &Graph) -> Vec<Point> {
    if let Some(board) = Rhombus::of(graph) {
        return graph.vertices().map(|vertex| Point::from(board.point(vertex)) * HEXAGON).collect();
    }
    let given: Vec<Option<Point>> = graph.vertices().map(|vertex| graph.point(vertex).map(Point::from)).collect();
    let [low, high] = bounds(given.iter().flatten().copied());
    let extent = (high - low).length();
    if 2 * given.iter().flatten().count() <= given.len() || !extent.is_normal() {
        return spacing::spread(graph, stress::layout(graph), true);
    }
    match graph.geometry() {
        Geometry::Squares if given.iter().all(Option::is_some) && extent < MAX_VERTICES as f64 => {
            given.into_iter().flatten().map(|point| (point - low) * SQUARE).collect()
        }
        Geometry::Geographic => spacing::spread(graph, spacing::fill_in(graph, geography::project(given)), true),
        _ => {
            let is_complete = given.iter().all(Option::is_some);
            let unit = given.into_iter().map(|point| Some((point? - low) * (1.0 / extent))).collect();
            spacing::spread(graph, spacing::fill_in(graph, unit), !is_complete)
        }
    }
}
