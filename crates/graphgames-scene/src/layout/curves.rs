//! The line of each edge. Parallel edges fan out, loops point away, and an edge bends round a vertex in its way.

use std::collections::HashMap;

use super::vector::Point;
use graphgames_core::{Graph, VertexId};

const FAN: f64 = 34.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Line([Point; 2]),
    Cubic([Point; 4]),
    /// Leaves one side of the map at the second point and returns at the third.
    Wrapped([Point; 4]),
}

impl Curve {
    pub(crate) fn at(&self, t: f64) -> Point {
        let mix = |a: Point, b: Point, t: f64| a + (b - a) * t;
        match *self {
            Self::Line([a, b]) => mix(a, b, t),
            Self::Cubic([a, b, c, d]) => {
                let middle = mix(b, c, t);
                mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t)
            }
            Self::Wrapped([a, b, ..]) if t < 0.75 => mix(a, b, t / 0.75),
            Self::Wrapped([.., c, d]) => mix(c, d, (t - 0.75) / 0.25),
        }
    }

    /// An upper bound.
    pub(super) fn length(&self) -> f64 {
        match *self {
            Self::Line([a, b]) => (b - a).length(),
            Self::Cubic([a, b, c, d]) => (b - a).length() + (c - b).length() + (d - c).length(),
            Self::Wrapped([a, b, c, d]) => (b - a).length() + (d - c).length(),
        }
    }

    /// An arc whose middle is `bulge` to the side of the straight line.
    fn bent([a, b]: [Point; 2], bulge: f64) -> Self {
        let side = (b - a).unit().normal() * (bulge * 4.0 / 3.0);
        if bulge == 0.0 {
            Self::Line([a, b])
        } else {
            Self::Cubic([a, a + (b - a) * 0.27 + side, b + (a - b) * 0.27 + side, b])
        }
    }
}

/// `wrap` is the width of a map whose left and right sides meet.
pub(super) fn route(graph: &Graph, points: &[Point], radius: f64, wrap: Option<f64>) -> Vec<Curve> {
    let pair = |edge| {
        let [a, b] = graph.ends(edge);
        (a.min(b), a.max(b))
    };
    let mut copies: HashMap<_, (f64, f64)> = HashMap::new();
    graph.edges().for_each(|edge| copies.entry(pair(edge)).or_default().1 += 1.0);
    // Where there is no time to check every edge, the longest are the likeliest to meet a vertex.
    let span =
        |edge| graph.ends(edge).map(|end| points[end.index()]).into_iter().reduce(|a, b| a - b).map(Point::length);
    let mut lengths = Vec::from_iter(graph.edges().filter_map(span));
    lengths.sort_by(|a, b| b.total_cmp(a));
    let unchecked = lengths.get(4_000_000 / points.len().max(1)).copied().unwrap_or(0.0);
    let curve = |edge| {
        let (copy, count) = copies.entry(pair(edge)).or_default();
        *copy += 1.0;
        let [a, b] = graph.ends(edge);
        let ends @ [from, to] = [a, b].map(|end| points[end.index()]);
        if a == b {
            let others = graph.neighbours(a).take(64).filter(|&(other, _)| other != a);
            let away = others
                .fold(Point::new(0.0, -0.01), |sum, (other, _)| sum + (from - points[other.index()]).unit())
                .unit();
            let reach = radius + 22.0 + 26.0 * copy.min(12.0);
            return Curve::Cubic([
                from,
                from + (away + away.normal() * 0.7) * reach,
                from + (away - away.normal() * 0.7) * reach,
                from,
            ]);
        }
        if let Some(width) = wrap.filter(|width| (from.x - to.x).abs() > width / 2.0) {
            let rim = |end: Point| Point::new(if end.x < width / 2.0 { 0.0 } else { width }, (from.y + to.y) / 2.0);
            return Curve::Wrapped([from, rim(from), rim(to), to]);
        }
        let length = (to - from).length();
        let mut bulge = (*copy - (*count + 1.0) / 2.0) * FAN.min(length / *count) * if a < b { 1.0 } else { -1.0 };
        let is_in_the_way = |&point: &Point| !ends.contains(&point) && point.off_segment(ends).length() < radius + 3.0;
        if let Some(&blocker) = points
            .iter()
            .take(if length > unchecked && wrap.is_none() { points.len() } else { 0 })
            .find(|p| is_in_the_way(p))
        {
            let side = if (to - from).normal().dot(blocker - from) > 1e-6 { -1.0 } else { 1.0 };
            bulge += side * (radius + 6.0 + length / 18.0);
        }
        Curve::bent(ends, bulge)
    };
    graph.edges().map(curve).collect()
}

/// A link that the graph does not have yet.
#[derive(Clone, Debug)]
pub(crate) struct NewLink {
    pub(crate) ends: [VertexId; 2],
    pub(crate) curve: Curve,
    /// Whether it runs beside an edge or an earlier new link.
    pub(crate) doubles: bool,
}

impl NewLink {
    pub(crate) fn class(&self) -> &'static str {
        if self.doubles { "added doubling" } else { "added" }
    }
}

/// Each new link bends clear of every line that already joins its ends, on the side that has more room.
pub(super) fn route_new(graph: &Graph, points: &[Point], curves: &[Curve], links: &[[VertexId; 2]]) -> Vec<NewLink> {
    const SLIGHT: f64 = 8.0;
    const CLEAR: f64 = 22.0;
    let mut bulges: HashMap<_, Vec<f64>> = HashMap::new();
    let route = |&[a, b]: &[VertexId; 2]| {
        let pair = [a.min(b), a.max(b)];
        let ends @ [from, to] = pair.map(|end| points[end.index()]);
        let taken = bulges.entry(pair).or_insert_with(|| {
            let beside = graph.neighbours(a).filter(|&(other, _)| other == b).map(|(_, edge)| curves[edge.index()]);
            let bulge = |curve: Curve| match curve {
                Curve::Cubic(_) => (to - from).unit().normal().dot(curve.at(0.5) - from),
                _ => 0.0,
            };
            beside.map(bulge).collect()
        });
        let outermost = taken.iter().copied().reduce(f64::min).zip(taken.iter().copied().reduce(f64::max));
        let bulge = outermost.map_or(SLIGHT, |(low, high)| if high <= -low { high + CLEAR } else { low - CLEAR });
        taken.push(bulge);
        NewLink { ends: pair, curve: Curve::bent(ends, bulge), doubles: outermost.is_some() }
    };
    links.iter().map(route).collect()
}
