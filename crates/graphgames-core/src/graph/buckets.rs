//! Lists grouped by a small key in one array (compressed sparse rows).

#[derive(Clone, Debug)]
pub struct Buckets<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

/// For each vertex, its `(neighbour, edge)` pairs.
pub type Adjacency = Buckets<(u32, u32)>;

impl<T: Copy + Default> Buckets<T> {
    /// Groups `(key, item)` pairs, keeping their order within each key.
    pub fn new(keys: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // Counting two places ahead lets one array serve as the cursors and end up as the starts.
        let mut starts = vec![0u32; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        pairs.for_each(|(key, item)| {
            let cursor = &mut starts[key as usize + 1];
            items[*cursor as usize] = item;
            *cursor += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    #[inline]
    pub fn of(&self, key: u32) -> &[T] {
        &self.items[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }
}

impl Adjacency {
    /// Lists each `(ends, edge)` at both its ends.
    pub fn undirected(vertices: usize, edges: impl Iterator<Item = ([u32; 2], u32)> + Clone) -> Self {
        Self::new(vertices, edges.flat_map(|([a, b], edge)| [(a, (b, edge)), (b, (a, edge))]))
    }
}
