//! Links, ends, and the graphs that they make.

use serde::Serialize;

use graphgames_core::union_find::UnionFind;

/// A simple graph whose edges ascend and have their lower end first.
///
/// In a link or an end, the higher end of an edge may be past the block: the numbering runs on into the links that
/// follow. A right end counts from the last vertex backwards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Block {
    pub order: usize,
    pub edges: Vec<[u32; 2]>,
}

/// The left end and the right, or `None` for a ring.
pub type Fragment = Option<[Block; 2]>;

/// A family. Its member n has n − `offset` links, for each n from `first` on.
#[derive(Clone, Debug, Serialize)]
pub struct Strip {
    pub link: Block,
    pub ends: Fragment,
    pub offset: u64,
    pub first: u64,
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

    /// The graph with `count` copies of this link. An edge to a link that is not there is left out.
    pub fn between(&self, ends: &Fragment, count: usize) -> Self {
        let run = (self.order * count) as u32;
        let copies = (0..run).step_by(self.order).flat_map(|by| self.edges.iter().map(move |&[a, b]| [a + by, b + by]));
        let Some([left, right]) = ends else { return Self::new(run as usize, copies.map(|[a, b]| [a, b % run])) };
        let reaching =
            |end: &Self| Vec::from_iter(end.edges.iter().copied().filter(|&[_, b]| b < end.order as u32 + run));
        let order = left.order + run as usize + right.order;
        let middle = copies.filter(|&[_, b]| b < run).map(|edge| edge.map(|end| end + left.order as u32));
        let last = reaching(right).into_iter().map(|edge| edge.map(|end| order as u32 - 1 - end));
        Self::new(order, reaching(left).into_iter().chain(middle).chain(last))
    }

    /// The end made of `own`, which is in order from the outside, beside links that count on from `inner`.
    pub fn end(&self, own: &[u32], inner: impl Fn(u32) -> Option<u32>) -> Self {
        let mut numbers = vec![None; self.order];
        (0..).zip(own).for_each(|(number, &vertex)| numbers[vertex as usize] = Some(number));
        let number = |vertex: u32| numbers[vertex as usize].or_else(|| Some(own.len() as u32 + inner(vertex)?));
        let touching = self.edges.iter().filter(|edge| edge.iter().any(|&end| numbers[end as usize].is_some()));
        Self::new(own.len(), touching.filter_map(|&[a, b]| Some([number(a)?, number(b)?])))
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
