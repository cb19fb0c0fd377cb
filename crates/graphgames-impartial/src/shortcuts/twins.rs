//! Twins: vertices with the same neighbours, apart from each other.
//!
//! Any permutation of a class of twins is an automorphism, so of the moves that differ by one, one is enough.

use crate::kernel::compact::{Compact, Ends};
use crate::kernel::moves::MoveList;
use graphgames_core::random::mix;

pub(crate) struct Twins {
    /// For each vertex, the first two members of its class.
    classes: Vec<[u16; 2]>,
    /// For each vertex, the member of its class that comes just before it, or 0.
    pub(crate) previous: Vec<u16>,
}

impl Twins {
    pub(crate) fn of(graph: &Compact) -> Self {
        let mut classes: Vec<_> = (0..=graph.order() as u16).map(|vertex| [vertex, 0]).collect();
        let (mut marks, mut previous) = (vec![0; classes.len()], vec![0; classes.len()]);
        let sums = (1..classes.len()).map(|v| graph.neighbours(v).fold(0, |sum, other| sum ^ mix(other as u64)));
        // Twins that are not joined agree without themselves, and those that are joined agree with themselves.
        let mut sums: Vec<_> = sums.zip(1..).flat_map(|(sum, v)| [(sum, v), (sum ^ mix(v as u64), v)]).collect();
        sums.sort_unstable();
        for run in sums.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1) {
            let first: usize = run[0].1;
            graph.neighbours(first).for_each(|other| marks[other] = first);
            let (mut second, mut last) = (None, first);
            for &(_, v) in &run[1..] {
                if graph.neighbours(v).count() == graph.neighbours(first).count()
                    && graph.neighbours(v).all(|other| other == first || marks[other] == first)
                {
                    classes[v] = [first as u16, *second.get_or_insert(v as u16)];
                    classes[first] = classes[v];
                    previous[v] = std::mem::replace(&mut last, v) as u16;
                }
            }
        }
        Self { classes, previous }
    }

    /// Whether a move takes the first members of each class that it takes from.
    pub(crate) fn is_first(&self, vertices: &[u16]) -> bool {
        vertices
            .iter()
            .map(|&vertex| self.previous[usize::from(vertex)])
            .all(|twin| twin == 0 || vertices.contains(&twin))
    }

    pub(crate) fn thin_out(&self, moves: &mut MoveList) {
        if self.previous.iter().any(|&twin| twin != 0) {
            moves.retain(|vertices| self.is_first(vertices));
        }
    }

    /// The move that stands for this one. An edge's ends ascend.
    pub(crate) fn representative(&self, ends: Ends) -> Ends {
        match ends.map(|end| self.classes[usize::from(end)]) {
            [[a, _], [0, _]] => [a, 0],
            [a, b] if a == b => a,
            [[a, _], [b, _]] => [a.min(b), a.max(b)],
        }
    }
}
