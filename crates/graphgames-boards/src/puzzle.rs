//! Shannon puzzles: planar boards on which the first player wins, and most first moves lose.
//!
//! Points are scattered on a jittered lattice and triangulated without slivers. The edges between some clusters are
//! thinned, and edges are then switched on and off until few moves win for either side.
//! Only integers and the sets of winning moves steer this, so a seed gives the
//! same board on every machine and whatever the solver's insides.

use super::Made;
use super::sketch::Sketch;
use graphgames_core::random::Random;
use graphgames_core::{EdgeId, Graph, VertexId};
use graphgames_shannon::shannon::{self, Outcome, Position, Side};

const SIZES: std::ops::RangeInclusive<u64> = 6..=200;
const STEP: i64 = 100;
const ATTEMPTS: usize = 200;

type Point = [i64; 2];

pub(super) fn puzzle(n: u64, seed: u64) -> Made {
    if !SIZES.contains(&n) {
        return Err(format!("N must be from {} to {}", SIZES.start(), SIZES.end()));
    }
    let mut random = Random::new(seed);
    let attempts = (0..ATTEMPTS).filter_map(|_| {
        let points = scatter(n as usize, &mut random);
        let mut pairs = triangulate(&points);
        if points.len() < 10 {
            // So few vertices leave no room for a knot of single edges that Short can hold.
            pairs = pairs.into_iter().flat_map(|pair| [pair; 2]).collect();
        }
        let (dullness, kept) = thin_out(&sketch(&points, pairs.iter().copied()).ok()?, &points, &mut random)?;
        Some((dullness, sketch(&points, pairs.into_iter().zip(kept).filter(|&(_, kept)| kept).map(|(pair, _)| pair))))
    });
    let best = attempts.take((300 / n as usize).min(12)).min_by_key(|&(dullness, _)| dullness);
    best.map_or_else(|| Err("no puzzle was found; try another seed".into()), |(_, board)| board)
}

/// The terminals come first and last, and the others are lettered like spreadsheet columns.
fn sketch(points: &[Point], pairs: impl Iterator<Item = (u32, u32)>) -> Made {
    // Without e, no name reads as an edge number.
    const LETTERS: &[u8] = b"abcdfghijkmnpqruvwxyz";
    let letter = |place: usize| char::from(LETTERS[place % LETTERS.len()]);
    let name = |place: usize| match place {
        0 => "s".into(),
        _ if place == points.len() - 1 => "t".into(),
        _ if place <= LETTERS.len() => letter(place - 1).to_string(),
        _ => String::from_iter([letter((place - 1) / LETTERS.len() - 1), letter(place - 1)]),
    };
    Sketch::named(points.iter().enumerate().map(|(place, point)| (name(place), point.map(|value| value as f64))))?
        .joined(pairs)
}

fn scatter(n: usize, random: &mut Random) -> Vec<Point> {
    let inner = n - 2;
    let columns = (inner * 9 / 8).isqrt().max(2);
    let mut heights = vec![inner / columns; columns];
    heights[..inner % columns].iter_mut().for_each(|height| *height += 1);
    random.shuffle(&mut heights);
    let mut jitter = || random.below(41) as i64 - 20;
    let mut points = vec![[-STEP / 5, jitter()]];
    for (column, &height) in (1..).zip(&heights) {
        for row in 0..height as i64 {
            points.push([STEP * column + jitter(), STEP * row - STEP * (height as i64 - 1) / 2 + jitter()]);
        }
    }
    points.push([STEP * (columns as i64 + 1) + STEP / 5, jitter()]);
    points
}

/// Shortest edges first, skipping any that crosses another or passes near a vertex.
fn triangulate(points: &[Point]) -> Vec<(u32, u32)> {
    let at = |vertex: u32| points[vertex as usize];
    let dot = |o: Point, a: Point, b: Point| (a[0] - o[0]) * (b[0] - o[0]) + (a[1] - o[1]) * (b[1] - o[1]);
    let cross = |o: Point, a: Point, b: Point| (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
    let length = |(a, b): (u32, u32)| dot(at(a), at(b), at(b));
    let n = points.len() as u32;
    let mut pairs: Vec<_> = (0..n).flat_map(|a| (a + 1..n).map(move |b| (a, b))).collect();
    pairs.retain(|&pair| length(pair) < 6 * STEP * STEP && pair != (0, n - 1));
    pairs.sort_by_key(|&pair| length(pair));
    let mut edges: Vec<(u32, u32)> = Vec::new();
    for pair in pairs {
        let (a, b) = (at(pair.0), at(pair.1));
        let grazes =
            |&p: &Point| dot(a, b, p) > 0 && dot(b, a, p) > 0 && cross(a, b, p).pow(2) < 40 * 40 * length(pair);
        let crosses = |&(c, d): &(u32, u32)| {
            cross(a, b, at(c)) * cross(a, b, at(d)) < 0 && cross(at(c), at(d), a) * cross(at(c), at(d), b) < 0
        };
        if !points.iter().any(grazes) && !edges.iter().any(crosses) {
            edges.push(pair);
        }
    }
    edges.sort_unstable();
    edges
}

/// Hill-climbs on which edges to keep, and returns how dull they are if they make a puzzle.
fn thin_out(full: &Graph, points: &[Point], random: &mut Random) -> Option<(usize, Vec<bool>)> {
    let mut hubs = vec![points[0], points[points.len() - 1]];
    hubs.extend((0..random.below(2 + points.len() / 30)).map(|_| points[random.below(points.len())]));
    let cluster = |vertex: VertexId| {
        let [x, y] = points[vertex.index()];
        hubs.iter().min_by_key(|[u, v]| (x - u).pow(2) + (y - v).pow(2))
    };
    let mut kept: Vec<_> = full.edges().map(|edge| full.ends(edge).map(cluster)).map(|[a, b]| a == b).collect();
    let mut between: Vec<_> = (0..kept.len()).filter(|&edge| !kept[edge]).collect();
    random.shuffle(&mut between);
    let mut best = between.into_iter().find_map(|edge| {
        kept[edge] = true;
        flaws(full, &kept)
    })?;
    for _ in 0..(20 * kept.len()).min(2000) {
        let mut tried = kept.clone();
        (0..=random.below(2)).for_each(|_| tried[random.below(kept.len())] ^= true);
        if let Some(found) = flaws(full, &tried).filter(|&found| found <= best) {
            (kept, best) = (tried, found);
        }
        if best == (0, 0) {
            break;
        }
    }
    (best.0 == 0).then_some((best.1, kept))
}

/// How far the kept edges are from a puzzle, and then from a good one. `None` if Cut wins or a vertex dangles.
fn flaws(full: &Graph, kept: &[bool]) -> Option<(usize, usize)> {
    let degree = |vertex| full.neighbours(vertex).filter(|(_, edge)| kept[edge.index()]).count();
    let terminals = [VertexId(0), VertexId(full.vertex_count() as u32 - 1)];
    let dropped: Vec<EdgeId> = full.edges().filter(|edge| !kept[edge.index()]).collect();
    let position = Position::new(full, terminals[0], terminals[1]).ok()?.with_edges(&[], &dropped).ok()?;
    let whole = position.contract(full.edges().filter(|edge| kept[edge.index()])).into_classes().1 == 1;
    if !whole || full.vertices().any(|vertex| degree(vertex) < 2) {
        return None;
    }
    let (solution, size) = (shannon::solve(&position), kept.len() - dropped.len());
    let moves = [Side::Short, Side::Cut].map(|side| solution.winning_moves(side));
    let most = moves[0].len().max(moves[1].len());
    match solution.outcome() {
        Outcome::Cut => None,
        Outcome::Short => Some((kept.len() + size, 0)),
        Outcome::First => {
            // A lone bridge, or the edges at a terminal, would be found without thought.
            let at_terminal =
                moves[0].iter().filter(|&&edge| full.ends(edge).iter().any(|end| terminals.contains(end)));
            let dull = 6 * usize::from(moves[0].len() == 1) + 2 * at_terminal.count() + (3 * most).saturating_sub(size);
            let thin = full.vertices().filter(|&vertex| degree(vertex) == 2).count().saturating_sub(kept.len() / 12);
            let kept_ends: Vec<_> =
                full.edges().filter(|edge| kept[edge.index()]).map(|edge| full.ends(edge)).collect();
            let doubled = kept_ends.windows(2).filter(|pair| pair[0] == pair[1]).count();
            Some(((2 * most + 1).saturating_sub(size), dull + thin + doubled))
        }
    }
}
