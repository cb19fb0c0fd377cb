//! What is known of a board from its name, without building it: its size, and which of its numbers are lengths.

use super::expression::{Column, LENGTHS};
use super::numbers;
use graphgames_core::graph::MAX_VERTICES;

fn family(name: &str) -> Option<(String, &str)> {
    name.split_once(':').map(|(family, parameters)| (family.to_ascii_lowercase(), parameters))
}

pub(super) fn is_puzzle(name: &str) -> bool {
    family(name).is_some_and(|(family, _)| family == "puzzle")
}

/// Close upper bounds on the vertices and the edges. It is `None` for a board that is small, read from text, or misspelt.
pub(super) fn size(name: &str) -> Option<[u128; 2]> {
    let (family, parameters) = family(name)?;
    let numbers: Vec<_> = numbers(parameters)?.iter().map(|&n| u128::from(n).min(MAX_VERTICES as u128 + 1)).collect();
    let (sum, count) = (numbers.iter().sum::<u128>(), numbers.len() as u128);
    Some(match (family.as_str(), &numbers[..]) {
        ("path" | "cycle" | "star", &[n]) => [n, n],
        ("wheel", &[n]) => [n, 2 * n],
        ("complete", &[n]) => [n, n * n / 2],
        ("bridgit", &[n]) => [n * n + 2, 2 * n * n],
        ("bipartite", &[a, b]) => [a + b, a * b],
        ("grid" | "torus", &[r, c]) => [r * c, 2 * r * c],
        ("kings" | "knights", &[r, c]) => [r * c, 4 * r * c],
        ("queens", &[n]) => [n * n, 2 * n * n * n],
        ("queens", &[r, c]) => [r * c, r * c * (r + c + 2 * r.min(c)) / 2],
        ("hypercube", &[d]) => [1 << d.min(64), (d << d.min(64)) / 2],
        ("petersen", &[n, _]) | ("prism", &[n]) => [2 * n, 3 * n],
        ("regular", &[n, d, _]) => [n, n * d / 2],
        ("spider", _) => [1 + sum, sum],
        ("theta", _) => [2 + sum, sum],
        ("tree", &[degree, height]) => [super::families::tree_order(degree as u64, height as u64); 2],
        ("caterpillar", _) => [count + sum, count + sum],
        ("toeplitz" | "circulant", &[n, ..]) => [n, n * (count - 1)],
        _ => return None,
    })
}

/// Each of [`LENGTHS`] that is a whole number of this name and a length there, with its place among the numbers.
///
/// A length promises that once it is past the board's other numbers, adding 1 adds one more of the middle column.
pub(super) fn lengths(pattern: &str) -> Vec<[usize; 2]> {
    let Some((family, parameters)) = family(pattern) else { return Vec::new() };
    let is_length = |place: usize| match family.as_str() {
        "path" | "cycle" | "toeplitz" | "circulant" | "petersen" | "prism" => place == 0,
        "grid" | "torus" | "kings" | "knights" => place < 2,
        other => matches!(other, "spider" | "theta"),
    };
    let numbers = parameters.split(super::SEPARATORS).enumerate().filter(|&(place, _)| is_length(place));
    numbers
        .filter_map(|(place, number)| Some([LENGTHS.iter().position(|length| *length == number.trim())?, place]))
        .collect()
}

/// Whether no vertex lies along two of this board's lengths.
pub(super) fn has_arms(pattern: &str) -> bool {
    family(pattern).is_some_and(|(family, _)| family == "spider" || family == "theta")
}

/// The column of each vertex. `name` is the pattern with its lengths filled in.
pub(super) fn columns(pattern: &str, name: &str, order: usize) -> Option<Vec<Option<Column>>> {
    let ((family, parameters), mut columns) = (family(name)?, vec![None; order]);
    let numbers = numbers(parameters)?;
    for [length, place] in lengths(pattern) {
        let (own, before) = (numbers[place], numbers[..place].iter().sum::<u64>());
        let index = |vertex: u64| match (family.as_str(), place) {
            ("spider", _) => vertex.checked_sub(1 + before).filter(|&step| step < own),
            ("theta", _) => (vertex + place as u64).checked_sub(2 + before).filter(|&step| step + 1 < own),
            ("grid" | "torus" | "kings" | "knights", 0) => vertex.checked_div(*numbers.get(1)?),
            _ => vertex.checked_rem(own),
        };
        for (vertex, column) in (0..).zip(&mut columns) {
            *column = index(vertex).map(|index| Column { length, index: index as u32 }).or(*column);
        }
    }
    Some(columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_tight_bounds() {
        let names = "path:30 cycle:30 star:30 wheel:30 complete:30 bridgit:9 bipartite:4x9 grid:9x8 torus:9x8 kings:9x8 \
            knights:9x8 queens:9 queens:3x9 hypercube:5 petersen:9,2 prism:9 regular:20,3,1 spider:3,0,4,5 \
            theta:1,4,5 tree:3,4 tree:2,9 caterpillar:3,0,4 toeplitz:30,1,3 circulant:30,1,3";
        for name in names.split(' ') {
            let (graph, [vertices, edges]) = (crate::build(name).unwrap(), size(name).unwrap());
            for (real, bound) in [(graph.vertex_count() as u128, vertices), (graph.edge_count() as u128, edges)] {
                assert!(real <= bound && bound <= 2 * real, "{name}");
            }
        }
    }
}
