//! Disjoint sets of `0..n`, with path halving.

#[derive(Clone, Debug)]
pub struct UnionFind {
    parent: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self { parent: (0..len as u32).collect() }
    }

    #[inline]
    pub fn find(&mut self, mut item: u32) -> u32 {
        loop {
            let parent = self.parent[item as usize];
            if parent == item {
                return item;
            }
            let grandparent = self.parent[parent as usize];
            self.parent[item as usize] = grandparent;
            item = grandparent;
        }
    }

    /// Merges two sets under their least member, and says whether they were apart.
    #[inline]
    pub fn union(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b) as usize] = a.min(b);
        a != b
    }

    #[inline]
    pub fn same(&mut self, a: u32, b: u32) -> bool {
        self.find(a) == self.find(b)
    }

    /// Numbers the sets from 0 in order of least member. Returns each item's set, and the number of sets.
    pub fn into_classes(mut self) -> (Vec<u32>, usize) {
        // A parent is never greater than its child, so it has been renumbered by the time the child is.
        let mut count = 0;
        for item in 0..self.parent.len() {
            let parent = self.parent[item] as usize;
            self.parent[item] = if parent == item { count } else { self.parent[parent] };
            count += u32::from(parent == item);
        }
        (self.parent, count as usize)
    }
}
