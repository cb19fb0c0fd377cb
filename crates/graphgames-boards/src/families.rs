//! Paths, rings, stars and their kin. Vertices are numbered from 0, and a hub is vertex 0.

use std::collections::BTreeSet;

use super::Made;
use super::sketch::{Sketch, on_circle, size};

pub(super) fn path(n: u64) -> Made {
    let n = size(n, 1, "N")?;
    Sketch::numbered(n, n - 1)?.placed(|v| [v.into(), 0.0]).joined((1..n as u32).map(|v| (v - 1, v)))
}

/// `cycle:1` is a loop and `cycle:2` a pair of parallel edges.
pub(super) fn cycle(n: u64) -> Made {
    let n = size(n, 1, "N")?;
    let (sketch, n) = (Sketch::numbered(n, n)?, n as u32);
    sketch.placed(|v| on_circle(v, n, 1.0)).joined((0..n).map(|v| (v, (v + 1) % n)))
}

fn around_hub(n: u32) -> impl Fn(u32) -> [f64; 2] {
    move |v| if v == 0 { [0.0, 0.0] } else { on_circle(v - 1, n - 1, 1.0) }
}

pub(super) fn star(n: u64) -> Made {
    let n = size(n, 1, "N")?;
    Sketch::numbered(n, n - 1)?.placed(around_hub(n as u32)).joined((1..n as u32).map(|v| (0, v)))
}

pub(super) fn wheel(n: u64) -> Made {
    let n = size(n, 4, "N")?;
    let (sketch, n) = (Sketch::numbered(n, 2 * (n - 1))?, n as u32);
    sketch.placed(around_hub(n)).joined((1..n).map(|v| (0, v)).chain((1..n).map(|v| (v, v % (n - 1) + 1))))
}

pub(super) fn complete(n: u64) -> Made {
    let n = size(n, 1, "N")?;
    let (sketch, n) = (Sketch::numbered(n, n * (n - 1) / 2)?, n as u32);
    sketch.placed(|v| on_circle(v, n, 1.0)).joined((0..n).flat_map(|a| (a + 1..n).map(move |b| (a, b))))
}

pub(super) fn bipartite(a: u64, b: u64) -> Made {
    let (a, b) = (size(a, 1, "A")?, size(b, 1, "B")?);
    let (sketch, a, b) = (Sketch::numbered(a + b, a * b)?, a as u32, b as u32);
    let centred = |place: u32, count: u32| f64::from(place) - f64::from(count - 1) / 2.0;
    let gap = (f64::from(a.max(b)) / 2.0).max(1.0);
    sketch
        .placed(|v| if v < a { [centred(v, a), 0.0] } else { [centred(v - a, b), gap] })
        .joined((0..a).flat_map(|u| (a..a + b).map(move |v| (u, v))))
}

/// The generalised Petersen graph: the ring, then the spokes, then the star.
pub(super) fn petersen(n: u64, k: u64) -> Made {
    let (n, k) = (size(n, 3, "N")?, size(k, 1, "K")?);
    if 2 * k >= n {
        return Err("K must be less than half of N".into());
    }
    let (sketch, n, k) = (Sketch::numbered(2 * n, 3 * n)?, n as u32, k as u32);
    let ring = (0..n).map(|v| (v, (v + 1) % n));
    let spokes = (0..n).map(|v| (v, n + v));
    let star = (0..n).map(|v| (n + v, n + (v + k) % n));
    sketch.placed(|v| on_circle(v % n, n, if v < n { 1.0 } else { 0.6 })).joined(ring.chain(spokes).chain(star))
}

pub(super) fn prism(n: u64) -> Made {
    petersen(n, 1)
}

/// Each leg in turn, from the hub outwards.
pub(super) fn spider(legs: &[u64]) -> Made {
    let edges = legs.iter().copied().map(u128::from).sum::<u128>();
    let sketch = Sketch::numbered(1 + edges, edges)?;
    let starts: Vec<_> = legs.iter().scan(1, |next, &leg| Some(std::mem::replace(next, *next + leg as u32))).collect();
    let point = |v: u32| match starts.partition_point(|&start| start <= v).checked_sub(1) {
        Some(leg) => on_circle(leg as u32, legs.len() as u32, f64::from(v - starts[leg] + 1)),
        None => [0.0, 0.0],
    };
    let inwards = |v: u32| if starts.binary_search(&v).is_ok() { 0 } else { v - 1 };
    sketch.placed(point).joined((1..=edges as u32).map(|v| (inwards(v), v)))
}

/// The two hubs, then the inner vertices of each path in turn, from hub 0 to hub 1.
pub(super) fn theta(paths: &[u64]) -> Made {
    let edges = paths.iter().map(|&length| size(length, 1, "each length")).sum::<Result<u128, _>>()?;
    let (sketch, mut points, mut all) =
        (Sketch::numbered(2 + edges - paths.len() as u128, edges)?, Vec::new(), Vec::new());
    let width = paths.iter().copied().max().unwrap_or(1) as f64;
    points.extend([[0.0, 0.0], [width, 0.0]]);
    for (row, &length) in paths.iter().enumerate() {
        let (first, height) =
            (points.len() as u32, (row as f64 - (paths.len() - 1) as f64 / 2.0) * (width / 4.0).max(1.0));
        points.extend((1..length).map(|step| [width * step as f64 / length as f64, height]));
        let inner = first..points.len() as u32;
        all.extend([0].into_iter().chain(inner.clone()).zip(inner.chain([1])));
    }
    sketch.placed(|v| points[v as usize]).joined(all)
}

/// Level by level, from the centre outwards.
pub(super) fn tree(degree: u64, height: u64) -> Made {
    let (degree, order) = (size(degree, 2, "D")? as u32, tree_order(degree, height));
    let parent = |v: u32| if v <= degree { 0 } else { (v - 2) / (degree - 1) };
    Sketch::numbered(order, order - 1)?.joined((1..order as u32).map(|v| (parent(v), v)))
}

/// It is exact for any tree that could be built.
pub(super) fn tree_order(degree: u64, height: u64) -> u128 {
    let (degree, height) = (u128::from(degree.min(1 << 32)), height.min(1 << 32));
    match degree {
        ..=2 => 1 + 2 * u128::from(height),
        _ => 1 + degree * ((degree - 1).saturating_pow(height.min(128) as u32).min(1 << 64) - 1) / (degree - 2),
    }
}

/// The spine, then the leaves of each of its vertices in turn.
pub(super) fn caterpillar(leaves: &[u64]) -> Made {
    let order = leaves.iter().map(|&count| 1 + u128::from(count)).sum::<u128>();
    let (sketch, spine) = (Sketch::numbered(order, order - 1)?, leaves.len() as u32);
    let holders = (0..).zip(leaves).flat_map(|(holder, &count)| (0..count).map(move |_| holder));
    sketch.joined((1..spine).map(|v| (v - 1, v)).chain(holders.zip(spine..)))
}

/// The order, and the steps in ascending order, each once.
fn steps(numbers: &[u64], reduced: impl Fn(u64, u64) -> u64) -> Result<(u128, Vec<u32>), String> {
    let n = size(numbers[0], 1, "N")?;
    if numbers.len() == 1 || numbers.contains(&0) {
        return Err("N must be followed by steps of at least 1".into());
    }
    let steps = numbers[1..].iter().map(|&step| reduced(step, n as u64)).filter(|step| (1..n as u64).contains(step));
    Ok((n, steps.map(|step| step as u32).collect::<BTreeSet<_>>().into_iter().collect()))
}

/// Each step in turn gives its edges from left to right.
pub(super) fn toeplitz(numbers: &[u64]) -> Made {
    let (n, steps) = steps(numbers, |step, _| step)?;
    let (sketch, n) = (Sketch::numbered(n, steps.iter().map(|&step| n - u128::from(step)).sum())?, n as u32);
    sketch.joined(steps.into_iter().flat_map(|step| (step..n).map(move |v| (v - step, v))))
}

/// A simple graph: steps are taken modulo N, the shorter way round.
pub(super) fn circulant(numbers: &[u64]) -> Made {
    let (n, steps) = steps(numbers, |step, n| (step % n).min(n - step % n))?;
    let (sketch, n) = (Sketch::numbered(n, n * steps.len() as u128)?, n as u32);
    let edges = |step| (0..if 2 * step == n { step } else { n }).map(move |v| (v, (v + step) % n));
    sketch.placed(|v| on_circle(v, n, 1.0)).joined(steps.into_iter().flat_map(edges))
}
