//! Stress layout by stochastic gradient descent (Zheng, Pawar and Goodman, 2019). An edge has length about 1.
//!
//! Large components keep only each vertex's near pairs and its distances to some pivots.

use super::vector::{Point, bounds};
use graphgames_core::Graph;
use graphgames_core::graph::Adjacency;
use graphgames_core::random::Random;
use graphgames_core::union_find::UnionFind;

const ALL_PAIRS: usize = 300;
const NEAR: usize = 24;
const PIVOTS: usize = 50;
const ROUNDS: usize = 30;

#[derive(Clone, Copy)]
struct Term {
    ends: [u32; 2],
    distance: f32,
    /// A pivot stands for many vertices, so it pulls harder and is not pulled.
    is_pivot: bool,
}

pub(super) fn layout(graph: &Graph) -> Vec<Point> {
    let mut sets = UnionFind::new(graph.vertex_count());
    let ends = graph.edges().map(|edge| graph.ends(edge).map(|end| end.0));
    ends.clone().for_each(|[a, b]| _ = sets.union(a, b));
    let (class, count) = sets.into_classes();
    let (mut members, mut edges) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    let mut local = Vec::new();
    for (vertex, &class) in class.iter().enumerate() {
        local.push(members[class as usize].len() as u32);
        members[class as usize].push(vertex);
    }
    ends.for_each(|ends| edges[class[ends[0] as usize] as usize].push(ends.map(|end| local[end as usize])));

    // Components go on shelves, largest first.
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&component| std::cmp::Reverse(members[component].len()));
    let mut shelf_width = 1.6 * (graph.vertex_count() as f64).sqrt();
    let mut points = vec![Point::default(); graph.vertex_count()];
    let (mut corner, mut shelf_height) = (Point::default(), 0.0);
    for component in order {
        let placed = connected(members[component].len(), &edges[component], count < 20);
        let [low, high] = bounds(placed.iter().copied());
        shelf_width = shelf_width.max(high.x - low.x);
        if corner.x + high.x - low.x > shelf_width {
            (corner, shelf_height) = (Point::new(0.0, corner.y + shelf_height + 1.0), 0.0);
        }
        members[component].iter().zip(placed).for_each(|(&vertex, point)| points[vertex] = point - low + corner);
        corner.x += high.x - low.x + 1.0;
        shelf_height = f64::max(shelf_height, high.y - low.y);
    }
    points
}

fn connected(order: usize, edges: &[[u32; 2]], is_worth_care: bool) -> Vec<Point> {
    let mut random = Random::new(0);
    let mut terms = terms(order, edges, &mut random);
    let tries = if is_worth_care && order <= 60 && edges.len() <= 200 { 12 } else { 1 };
    let layouts = std::iter::repeat_with(|| descend(order, &mut terms, &mut random)).take(tries);
    let best = layouts.min_by_key(|points| if tries > 1 { crossings(points, edges) } else { 0 });
    level(best.unwrap_or_default())
}

fn terms(order: usize, edges: &[[u32; 2]], random: &mut Random) -> Vec<Term> {
    let adjacency = Adjacency::undirected(order, edges.iter().map(|&ends| (ends, 0)));
    let mut seen = vec![usize::MAX; order];
    let mut searches = 0;
    let mut nearest = |start: u32, most: usize| {
        searches += 1;
        seen[start as usize] = searches;
        let (mut reached, mut next) = (vec![(start, 0.0)], 0);
        while let Some(&(vertex, distance)) = reached.get(next) {
            next += 1;
            for &(other, _) in adjacency.of(vertex) {
                if reached.len() > most && distance > 0.0 {
                    return reached;
                }
                if std::mem::replace(&mut seen[other as usize], searches) != searches {
                    reached.push((other, distance + 1.0));
                }
            }
        }
        reached
    };
    let mut terms = Vec::new();
    for a in 0..order as u32 {
        let reached = nearest(a, if order <= ALL_PAIRS { order } else { NEAR }).into_iter();
        let wanted = reached.filter(|&(b, _)| b > a || (b < a && order > ALL_PAIRS));
        terms.extend(wanted.map(|(b, distance)| Term { ends: [a, b], distance, is_pivot: false }));
    }
    for _ in (0..PIVOTS).filter(|_| order > ALL_PAIRS) {
        let pivot = random.below(order) as u32;
        let far = nearest(pivot, order).into_iter().filter(|&(_, distance)| distance > 1.0);
        terms.extend(far.map(|(a, distance)| Term { ends: [a, pivot], distance, is_pivot: true }));
    }
    terms
}

fn descend(order: usize, terms: &mut [Term], random: &mut Random) -> Vec<Point> {
    let mut coordinate = || random.below(1 << 20) as f64 / f64::from(1 << 20);
    let mut points: Vec<_> = (0..order).map(|_| Point::new(coordinate(), coordinate())).collect();
    let widest = f64::from(terms.iter().map(|term| term.distance).fold(1.0, f32::max)).powi(2);
    for round in 0..ROUNDS {
        let rate = widest * (0.05 / widest).powf(round as f64 / (ROUNDS - 1) as f64);
        random.shuffle(terms);
        for &Term { ends, distance, is_pivot } in terms.iter() {
            let ([a, b], distance) = (ends.map(|end| end as usize), f64::from(distance));
            let weight =
                if is_pivot { (order as f64 / PIVOTS as f64).min(distance) } else { 1.0 } / (distance * distance);
            let apart = points[a] - points[b];
            let step = apart.unit() * ((apart.length() - distance) / 2.0 * (weight * rate).min(1.0));
            points[a] = points[a] - step;
            points[b] = points[b] + step * f64::from(!is_pivot);
        }
    }
    points
}

fn crossings(points: &[Point], edges: &[[u32; 2]]) -> usize {
    let segment = |ends: &[u32; 2]| ends.map(|end| points[end as usize]);
    let parts =
        |[a, b]: [Point; 2], [c, d]: [Point; 2]| (b - a).normal().dot(c - a) * (b - a).normal().dot(d - a) < -1e-9;
    let pairs =
        edges.iter().enumerate().flat_map(|(place, e)| edges[..place].iter().map(move |f| (segment(e), segment(f))));
    pairs.filter(|&(e, f)| parts(e, f) && parts(f, e)).count()
}

/// Turns the principal axis horizontal, with the first vertex on the left.
fn level(points: Vec<Point>) -> Vec<Point> {
    let centre = points.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / points.len() as f64);
    let offsets = points.iter().map(|&point| point - centre);
    let (skew, excess) = offsets.clone().fold((0.0, 0.0), |(s, e), p| (s + 2.0 * p.x * p.y, e + p.x * p.x - p.y * p.y));
    let axis = Point::at_angle(f64::atan2(skew, excess) / 2.0);
    let axis = if (points[0] - centre).dot(axis) > 0.0 { axis * -1.0 } else { axis };
    offsets.map(|point| Point::new(point.dot(axis), point.dot(axis.normal()))).collect()
}
