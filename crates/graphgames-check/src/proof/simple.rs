//! Simple graphs on the vertices 0, 1, 2, …

#[derive(Default)]
pub(super) struct Simple {
    /// The neighbours of `v` are `lists[starts[v]..starts[v + 1]]`, ascending.
    starts: Vec<u32>,
    lists: Vec<u32>,
}

impl Simple {
    /// Becomes the graph with these edges. They ascend, and each has its lower end first.
    pub(super) fn set(&mut self, order: usize, edges: &[[u32; 2]]) {
        self.starts.clear();
        self.starts.resize(order + 1, 0);
        edges.as_flattened().iter().for_each(|&end| self.starts[end as usize] += 1);
        (0..order).for_each(|vertex| self.starts[vertex + 1] += self.starts[vertex]);
        self.lists.resize(2 * edges.len(), 0);
        for &[a, b] in edges.iter().rev() {
            for (from, to) in [(a, b), (b, a)] {
                self.starts[from as usize] -= 1;
                self.lists[self.starts[from as usize] as usize] = to;
            }
        }
    }

    pub(super) fn order(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn vertices(&self) -> std::ops::Range<u32> {
        0..self.order() as u32
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.lists[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn joins(&self, a: u32, b: u32) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// How many connected pieces of the vertices that are `inside` hold one of `seeds`.
    pub(super) fn pieces(&self, seeds: impl Iterator<Item = u32>, inside: impl Fn(u32) -> bool) -> usize {
        let (mut is_seen, mut stack, mut count) = (vec![false; self.order()], Vec::new(), 0);
        for seed in seeds {
            count += usize::from(inside(seed) && !is_seen[seed as usize]);
            stack.push(seed);
            while let Some(vertex) = stack.pop() {
                if inside(vertex) && !std::mem::replace(&mut is_seen[vertex as usize], true) {
                    stack.extend(self.neighbours(vertex).iter().filter(|&&other| !is_seen[other as usize]));
                }
            }
        }
        count
    }
}
