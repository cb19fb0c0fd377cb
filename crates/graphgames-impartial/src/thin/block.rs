//! Small simple graphs, and links.

use serde::{Deserialize, Serialize};

use graphgames_core::union_find::UnionFind;

/// A simple graph whose edges ascend and have their lower end first.
///
/// In a link, the higher end of an edge may be past the block: the numbering runs on into the links that follow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Block {
    pub order: usize,
    pub edges: Vec<[u32; 2]>,
}

impl Block {
    /// Drops loops and repeated edges.
    pub fn new(order: usize, edges: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut edges: Vec<_> = edges.into_iter().filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { order, edges }
    }

    /// How many links ahead a link's edges go, and at least 1.
    pub fn span(&self) -> usize {
        self.edges.iter().map(|&[_, b]| b as usize / self.order).fold(1, usize::max)
    }

    /// The edges of `count` copies of this link. One to a link that is not there is left out, or in a ring wraps round.
    pub(super) fn repeated(&self, count: usize, is_ring: bool) -> impl Iterator<Item = [u32; 2]> {
        let run = (self.order * count) as u32;
        let copies = (0..run).step_by(self.order).flat_map(|by| self.edges.iter().map(move |&[a, b]| [a + by, b + by]));
        copies.filter(move |&[_, b]| is_ring || b < run).map(move |[a, b]| [a, b % run])
    }

    /// The graph on these vertices, numbered by their place.
    pub fn part(&self, vertices: &[u32]) -> Self {
        let mut places = vec![None; self.order];
        (0..).zip(vertices).for_each(|(place, &vertex)| places[vertex as usize] = Some(place));
        let edges = self.edges.iter().filter_map(|&[a, b]| Some([places[a as usize]?, places[b as usize]?]));
        Self::new(vertices.len(), edges)
    }

    pub(super) fn neighbours(&self) -> Vec<Vec<u32>> {
        let mut lists = vec![Vec::new(); self.order];
        for &[a, b] in &self.edges {
            lists[a as usize].push(b);
            lists[b as usize].push(a);
        }
        lists
    }

    /// The components that deleting some vertices leaves, and the component of each vertex that is left.
    pub fn pieces(&self, deleted: &[u32]) -> (Vec<Self>, Vec<Option<u32>>) {
        let (mut sets, mut homes) = (UnionFind::new(self.order), vec![Some(u32::MAX); self.order]);
        deleted.iter().for_each(|&vertex| homes[vertex as usize] = None);
        let is_left = |homes: &[Option<u32>], [a, b]: [u32; 2]| homes[a as usize].and(homes[b as usize]);
        self.edges.iter().filter(|&&edge| is_left(&homes, edge).is_some()).for_each(|&[a, b]| _ = sets.union(a, b));
        let (mut pieces, mut numbers) = (Vec::<Self>::new(), vec![0; self.order]);
        for vertex in 0..self.order {
            if homes[vertex].is_some() {
                let root = sets.find(vertex as u32) as usize;
                if homes[root] == Some(u32::MAX) {
                    homes[root] = Some(pieces.len() as u32);
                    pieces.push(Self::default());
                }
                homes[vertex] = homes[root];
                let piece = &mut pieces[homes[root].unwrap_or_default() as usize];
                numbers[vertex] = piece.order as u32;
                piece.order += 1;
            }
        }
        for &edge in &self.edges {
            if let Some(home) = is_left(&homes, edge) {
                pieces[home as usize].edges.push(edge.map(|end| numbers[end as usize]));
            }
        }
        (pieces, homes)
    }
}
