//! Random regular graphs: a circulant graph, relabelled and then stirred by edge switches.
//!
//! A switch keeps every degree and is skipped if it would make a loop or a parallel edge, so this always ends.

use std::collections::HashSet;

use super::Made;
use super::sketch::{Sketch, size};
use graphgames_core::random::Random;

const SWITCHES_PER_EDGE: usize = 12;

pub(super) fn regular(n: u64, degree: u64, seed: u64) -> Made {
    let (n, d) = (size(n, 1, "N")?, size(degree, 0, "D")?);
    let sketch = Sketch::numbered(n, n * d.min(n) / 2)?;
    if d >= n || n * d % 2 == 1 {
        return Err("D must be less than N, and N times D must be even".into());
    }
    let (n, d) = (n as usize, d as usize);
    let mut random = Random::new(seed);
    let mut label: Vec<u32> = (0..n as u32).collect();
    random.shuffle(&mut label);
    let pair = |a: u32, b: u32| (a.min(b), a.max(b));
    let steps = (1..=d / 2).flat_map(|step| (0..n).map(move |v| (v, (v + step) % n)));
    let diameters = (0..d % 2 * n / 2).map(|v| (v, v + n / 2));
    let mut edges: Vec<_> = steps.chain(diameters).map(|(a, b)| pair(label[a], label[b])).collect();
    let mut present: HashSet<_, foldhash::fast::RandomState> = edges.iter().copied().collect();
    for _ in 0..SWITCHES_PER_EDGE * edges.len() {
        let (i, j) = (random.below(edges.len()), random.below(edges.len()));
        let ((a, b), (c, d)) = (edges[i], edges[j]);
        let (c, d) = if random.below(2) == 0 { (c, d) } else { (d, c) };
        let (first, second) = (pair(a, c), pair(b, d));
        if a != c && b != d && !present.contains(&first) && !present.contains(&second) {
            present.remove(&edges[i]);
            present.remove(&edges[j]);
            present.extend([first, second]);
            (edges[i], edges[j]) = (first, second);
        }
    }
    edges.sort_unstable();
    sketch.joined(edges)
}
