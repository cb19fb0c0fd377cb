//! Putting a vertex at a point of the page, as the editor does.

use super::chart::Chart;
use super::vector::Point;
use super::{SQUARE, spacing};
use graphgames_core::graph::Geometry;
use graphgames_core::{Graph, VertexId};

/// Where a vertex comes to lie.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// On the page.
    pub drawn: [f64; 2],
    /// In the graph's own coordinates. A vertex whose picture does not follow any is given none.
    pub point: Option<[f64; 2]>,
}

/// Latitude runs up the page.
pub(super) fn upright(geometry: Geometry, point: Point) -> Point {
    if geometry == Geometry::Geographic { Point::new(point.x, -point.y) } else { point }
}

/// The nearest spot to `wanted` that has `room` around it, for a vertex of `graph` or a new one. `page` has where
/// each vertex is drawn.
pub fn place(graph: &Graph, page: &[[f64; 2]], vertex: Option<VertexId>, wanted: [f64; 2], room: f64) -> Spot {
    let (geometry, others) = (graph.geometry(), graph.vertices().filter(|&other| Some(other) != vertex));
    let taken = Vec::from_iter(others.map(|other| Point::from(page[other.index()])));
    let drawn = spacing::clear_of(&taken, wanted.into(), room);
    let pair = |vertex: VertexId| Some([page[vertex.index()].into(), upright(geometry, graph.point(vertex)?.into())]);
    let known = Vec::from_iter(graph.vertices().filter_map(pair));
    let before = vertex.map(pair);
    if 2 * known.len() <= page.len() || before == Some(None) {
        return Spot { drawn: drawn.into(), point: None };
    }
    let chart = Chart::new(&known, if geometry == Geometry::Plane { 1.0 } else { 1.0 / SQUARE });
    if geometry == Geometry::Squares {
        let [on_page, cell] = known[0];
        let free = cell + (drawn - on_page) * (1.0 / SQUARE);
        let nearest = Point::new(free.x.round(), free.y.round());
        let snapped = on_page + (nearest - cell) * SQUARE;
        let is_free = taken.iter().all(|&other| (other - snapped).length() >= room.min(SQUARE / 2.0));
        let (drawn, point) = if is_free { (snapped, nearest) } else { (drawn, free) };
        return Spot { drawn: drawn.into(), point: Some(point.into()) };
    }
    // A vertex moves from where it was, so that a short drag is a small change wherever the chart is rough.
    let offset = before.flatten().map_or(Point::default(), |[on_page, point]| point - chart.map(on_page));
    let Point { x, y } = upright(geometry, chart.map(drawn) + offset);
    let point = match geometry {
        Geometry::Geographic => [(x + 180.0).rem_euclid(360.0) - 180.0, y.clamp(-90.0, 90.0)],
        _ => [x, y],
    };
    // Digits far below a pixel would be noise.
    let pixel = (chart.map(drawn + Point::new(1.0, 1.0)) - chart.map(drawn)).length().max(1e-12);
    let digits = (1.0 - pixel.log10().floor()).max(0.0) as usize;
    Spot { drawn: drawn.into(), point: Some(point.map(|value| format!("{value:.digits$}").parse().unwrap_or(value))) }
}
