//! Scaling points to pixels, placing those that have none, and keeping them apart.

use super::vector::{Point, bounds};
use graphgames_core::Graph;

/// The distance between near vertices that leaves room for an edge's number.
const ROOMY: f64 = 88.0;
const PAGE: Point = Point { x: 620.0, y: 440.0 };
const LARGEST_PAGE: f64 = 9000.0;

/// Puts each unplaced vertex among its neighbours. One with no placed vertex in reach goes below the rest.
pub(super) fn fill_in(graph: &Graph, given: Vec<Option<Point>>) -> Vec<Point> {
    let [low, high] = bounds(given.iter().flatten().copied());
    let step = (high - low).length() / (2.0 * (given.len() as f64).sqrt());
    let mut points = given.clone();
    for _ in 0..30 {
        for vertex in graph.vertices().filter(|vertex| given[vertex.index()].is_none()) {
            let around = graph.neighbours(vertex).filter_map(|(other, _)| points[other.index()]);
            let (sum, count) = around.fold((Point::default(), 0.0), |(sum, count), point| (sum + point, count + 1.0));
            if count > 0.0 {
                points[vertex.index()] =
                    Some(sum * (1.0 / count) + Point::scattered(vertex.index()) * (step / count / count));
            }
        }
    }
    let stray =
        |number: usize| Point::new(low.x + step * (number % 16) as f64, high.y + step * (1 + number / 16) as f64);
    let mut strays = (0..).map(stray);
    points.into_iter().filter_map(|point| point.or_else(|| strays.next())).collect()
}

/// Scales to pixels. With `is_loose` the points may move freely, and otherwise only off each other.
pub(super) fn spread(graph: &Graph, mut points: Vec<Point>, is_loose: bool) -> Vec<Point> {
    let [low, high] = bounds(points.iter().copied());
    let size = high - low;
    let mut gaps = nearest_gaps(&points);
    gaps.retain(|&gap| gap > size.length() * 1e-4);
    gaps.sort_by(f64::total_cmp);
    let gap = gaps.get(if is_loose { gaps.len() / 2 } else { gaps.len() / 5 }).copied().unwrap_or(1.0);
    let density = (graph.edge_count() as f64 / (2.0 * points.len() as f64)).sqrt().clamp(1.0, 2.5);
    let to_page = (density * (PAGE.x / size.x).min(PAGE.y / size.y)).min(3.0 * ROOMY / gap);
    let mut scale = to_page.max(ROOMY / gap).min(LARGEST_PAGE / size.x.max(size.y));
    if is_loose {
        let roomy_page = 1.7 * ROOMY * (points.len() as f64 / (size.x * size.y)).sqrt();
        scale = scale.min(roomy_page.max(to_page));
    }
    points.iter_mut().for_each(|point| *point = (*point - low) * scale);
    let least = if is_loose { 0.92 * ROOMY } else { (0.5 * gap * scale).min(0.5 * ROOMY) };
    let clear_edges =
        is_loose && points.len() * graph.edge_count() <= 100_000 && graph.edge_count() <= 3 * points.len();
    for _ in 0..60 {
        if clear_edges {
            push_off_edges(graph, &mut points);
        }
        if !push_apart(&mut points, least) && !clear_edges {
            break;
        }
    }
    points
}

/// The points' places from left to right, by which a sweep can stop early.
fn by_x(points: &[Point]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    order
}

fn nearest_gaps(points: &[Point]) -> Vec<f64> {
    let order = by_x(points);
    let gap = |place: usize| {
        let here = points[order[place]];
        let mut best = f64::INFINITY;
        let sides: [&mut dyn Iterator<Item = &usize>; 2] =
            [&mut order[..place].iter().rev(), &mut order[place + 1..].iter()];
        for side in sides {
            for &other in side {
                if (points[other].x - here.x).abs() >= best {
                    break;
                }
                best = best.min((points[other] - here).length());
            }
        }
        best
    };
    (0..points.len()).map(gap).filter(|gap| gap.is_finite()).collect()
}

/// Says whether anything moved.
fn push_apart(points: &mut [Point], least: f64) -> bool {
    let order = by_x(points);
    let mut moved = false;
    for (place, &a) in order.iter().enumerate() {
        for &b in &order[place + 1..] {
            let apart = points[b] - points[a];
            if apart.x > least {
                break;
            }
            if apart.y.abs() < least && apart.length() < least - 0.5 {
                let push = (apart + Point::scattered(b) * 0.1).unit() * ((least - apart.length()) / 2.0);
                (points[a], points[b], moved) = (points[a] - push, points[b] + push, true);
            }
        }
    }
    moved
}

fn push_off_edges(graph: &Graph, points: &mut [Point]) {
    const CLEAR: f64 = 26.0;
    for [a, b] in graph.edges().map(|edge| graph.ends(edge).map(|end| end.index())) {
        for vertex in (0..points.len()).filter(|&vertex| vertex != a && vertex != b) {
            let off = points[vertex].off_segment([points[a], points[b]]);
            if off.dot(off) < CLEAR * CLEAR {
                points[vertex] =
                    points[vertex] + (off + Point::scattered(vertex) * 0.1).unit() * ((CLEAR - off.length()) / 2.0);
            }
        }
    }
}

/// The first point on a spiral from `wanted` that is `room` away from all that are `taken`.
pub(crate) fn clear_of(taken: &[Point], wanted: Point, room: f64) -> Point {
    let spiral = (0..400).map(|turn| wanted + Point::scattered(turn) * (room / 4.0 * (turn as f64).sqrt()));
    let mut free = spiral.filter(|&point| taken.iter().all(|&other| (other - point).dot(other - point) >= room * room));
    free.next().unwrap_or(wanted)
}
