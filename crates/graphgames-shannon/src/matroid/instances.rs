//! Graphic and uniform matroids.

use super::Matroid;
use graphgames_core::union_find::UnionFind;
use graphgames_core::{EdgeId, Graph};

/// The edges of a graph, by [`EdgeId::index`]. The forests are independent.
#[derive(Clone, Debug)]
pub struct Graphic(Graph);

impl Graphic {
    /// The cycle matroid of `graph`.
    pub fn new(graph: &Graph) -> Self {
        Self(graph.clone())
    }
}

impl Matroid for Graphic {
    fn size(&self) -> usize {
        self.0.edge_count()
    }

    fn rank(&self, set: &[usize]) -> usize {
        self.base_of(set).len()
    }

    fn base_of(&self, set: &[usize]) -> Vec<usize> {
        let mut trees = UnionFind::new(self.0.vertex_count());
        let joins = |&edge: &usize| {
            let [a, b] = self.0.ends(EdgeId(edge.try_into().expect("an element of this matroid")));
            trees.union(a.0, b.0)
        };
        set.iter().copied().filter(joins).collect()
    }
}

/// U(k, n): any k of its n elements are independent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uniform {
    rank: usize,
    size: usize,
}

impl Uniform {
    /// A `rank` above `size` counts as `size`.
    pub fn new(rank: usize, size: usize) -> Self {
        Self { rank: rank.min(size), size }
    }
}

impl Matroid for Uniform {
    fn size(&self) -> usize {
        self.size
    }

    fn rank(&self, set: &[usize]) -> usize {
        set.len().min(self.rank)
    }
}
