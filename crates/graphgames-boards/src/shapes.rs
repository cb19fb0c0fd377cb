//! What is known of a board from its name, without building it: its size, and which of its numbers are lengths.

use super::numbers;
use graphgames_core::graph::MAX_VERTICES;

/// Stands for the length in the name of a family.
pub const LENGTH: &str = "{n}";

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
        ("caterpillar", _) => [count + sum, count + sum],
        ("toeplitz" | "circulant", &[n, ..]) => [n, n * (count - 1)],
        _ => return None,
    })
}

/// The column of each vertex, if [`LENGTH`] is one whole number of the pattern and that number is a length.
///
/// A length promises that once it is past the board's other numbers, adding 1 adds one more of the middle column.
pub(super) fn columns(pattern: &str, length: u64, order: u64) -> Option<Vec<Option<u32>>> {
    let (family, parameters) = family(pattern)?;
    let place = parameters.split(super::SEPARATORS).position(|number| number.trim() == LENGTH)?;
    let numbers = numbers(&parameters.replace(LENGTH, &length.to_string()))?;
    let before = numbers[..place].iter().fold(1u64, |sum, &number| sum.saturating_add(number));
    let column = |vertex: u64| match (family.as_str(), place) {
        ("path" | "cycle" | "toeplitz" | "circulant" | "petersen" | "prism", 0) => Some(Some(vertex % length)),
        ("grid" | "torus" | "kings" | "knights", 0) => Some(Some(vertex / numbers[1])),
        ("grid" | "torus" | "kings" | "knights", 1) => Some(Some(vertex % length)),
        ("spider", _) => Some(vertex.checked_sub(before).filter(|&step| step < length)),
        _ => None,
    };
    (0..order).map(|vertex| Some(column(vertex)?.map(|column| column as u32))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_tight_bounds() {
        let names = "path:30 cycle:30 star:30 wheel:30 complete:30 bridgit:9 bipartite:4x9 grid:9x8 torus:9x8 kings:9x8 \
            knights:9x8 queens:9 queens:3x9 hypercube:5 petersen:9,2 prism:9 regular:20,3,1 spider:3,0,4,5 \
            caterpillar:3,0,4 toeplitz:30,1,3 circulant:30,1,3";
        for name in names.split(' ') {
            let (graph, [vertices, edges]) = (crate::build(name).unwrap(), size(name).unwrap());
            for (real, bound) in [(graph.vertex_count() as u128, vertices), (graph.edge_count() as u128, edges)] {
                assert!(real <= bound && bound <= 2 * real, "{name}");
            }
        }
    }
}
