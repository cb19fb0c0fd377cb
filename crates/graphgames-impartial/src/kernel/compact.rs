//! The search's own simple graph. Every position is renumbered into one, so its cost follows its own size.

/// The most vertices that the search takes on at once.
pub(crate) const MAX_ORDER: usize = 4096;

/// A move as the ends of an edge, or as a vertex and 0. `[0, 0]` passes.
pub(crate) type Ends = [u16; 2];

/// Vertices count from 1. The number 0 pads lists, and stands for a vertex that is gone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Compact {
    /// Four neighbours of each vertex, so that most loops have no branch.
    first: Vec<[u16; 4]>,
    /// The other neighbours of `v` are `rest[ends[v - 1]..ends[v]]`. While there are none, `ends` is empty.
    rest: Vec<u16>,
    ends: Vec<u32>,
}

impl Compact {
    pub(crate) fn path(order: u16) -> Self {
        let lists = (1..=order).map(|vertex| [vertex - 1, if vertex < order { vertex + 1 } else { 0 }, 0, 0]);
        Self { first: std::iter::once([0; 4]).chain(lists).collect(), ..Self::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.first.clear();
        self.first.push([0; 4]);
        self.rest.clear();
        self.ends.clear();
    }

    /// Adds a vertex. The list is either up to four numbers, or has no 0 in it.
    #[inline]
    pub(crate) fn push(&mut self, neighbours: &[u16]) {
        if neighbours.len() > 4 {
            self.ends.resize(self.first.len(), 0);
            self.rest.extend_from_slice(&neighbours[4..]);
        }
        if !self.ends.is_empty() {
            self.ends.push(self.rest.len() as u32);
        }
        self.first.push(std::array::from_fn(|place| neighbours.get(place).copied().unwrap_or(0)));
    }

    /// Makes room for the vertices below `end` with no degree above 4. The caller fills in every list but the first.
    #[inline]
    pub(crate) fn set_narrow(&mut self, end: usize) -> &mut [[u16; 4]] {
        self.first.resize(end, [0; 4]);
        self.rest.clear();
        self.ends.clear();
        &mut self.first
    }

    #[inline]
    pub(crate) fn order(&self) -> usize {
        self.first.len() - 1
    }

    /// Whether any degree is above 4.
    #[inline]
    pub(crate) fn is_wide(&self) -> bool {
        !self.ends.is_empty()
    }

    #[inline]
    pub(crate) fn first(&self) -> &[[u16; 4]] {
        &self.first
    }

    /// The steps in one pass over the graph.
    #[inline]
    pub(crate) fn weight(&self) -> usize {
        self.first.len() + self.rest.len() / 4
    }

    pub(crate) fn bytes(&self) -> usize {
        8 * self.first.capacity() + 2 * self.rest.capacity() + 4 * self.ends.capacity()
    }

    #[inline(always)]
    pub(crate) fn rest(&self, vertex: usize) -> &[u16] {
        if self.ends.is_empty() { &[] } else { &self.rest[self.ends[vertex - 1] as usize..self.ends[vertex] as usize] }
    }

    #[inline]
    pub(crate) fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        self.first[vertex].iter().filter(|&&other| other != 0).chain(self.rest(vertex)).map(|&other| other.into())
    }

    /// The neighbours, and perhaps some zeros.
    #[inline]
    pub(crate) fn padded(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.first[vertex].iter().chain(self.rest(vertex)).map(|&other| other.into())
    }

    /// Each edge once.
    #[inline]
    pub(crate) fn edges(&self, edges: &mut Vec<Ends>) {
        edges.resize(2 * self.first.len() + self.rest.len(), [0; 2]);
        let mut count = 0;
        for vertex in 1..self.first.len() {
            let mut offer = |other: u16| {
                edges[count] = [vertex as u16, other];
                count += usize::from(other > vertex as u16);
            };
            self.first[vertex].into_iter().for_each(&mut offer);
            self.rest(vertex).iter().copied().for_each(offer);
        }
        edges.truncate(count);
    }
}
