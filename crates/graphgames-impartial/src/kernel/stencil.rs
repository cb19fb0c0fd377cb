//! Reading the rows of a vertex's neighbours, which is the inner loop of the whole search.

use super::compact::Compact;
use super::lanes::{Lanes, Row};

/// A graph prepared for passes over rows. `WIDE` says whether any degree may be above 4.
#[derive(Clone, Copy)]
pub(crate) struct Stencil<'a, const WIDE: bool> {
    graph: &'a Compact,
    /// For each vertex, the byte offsets of the rows of its first four neighbours. Each is that of a row below `end`.
    offsets: &'a [[u32; 4]],
}

macro_rules! over_neighbours {
    ($(#[$doc:meta] $name:ident: $combine:ident),*) => {$(
        #[$doc]
        #[inline(always)]
        pub(crate) fn $name<V: Lanes>(self, rows: &[Row], vertex: usize) -> V {
            let [a, b, c, d] = self.four::<V>(rows, vertex);
            let mut all = a.$combine(b).$combine(c.$combine(d));
            if WIDE {
                for &other in self.graph.rest(vertex) {
                    all = all.$combine(V::load(&rows[usize::from(other)]));
                }
            }
            all
        }
    )*};
}

impl<'a, const WIDE: bool> Stencil<'a, WIDE> {
    #[inline(always)]
    pub(crate) fn new(graph: &'a Compact, offsets: &'a mut [[u32; 4]]) -> Self {
        let offsets = &mut offsets[..=graph.order()];
        let last = graph.order() as u32;
        for (offset, &other) in offsets.as_flattened_mut().iter_mut().zip(graph.first().as_flattened()) {
            *offset = u32::from(other).min(last) * size_of::<Row>() as u32;
        }
        Self { graph, offsets }
    }

    /// One more than the last vertex.
    #[inline(always)]
    pub(crate) fn end(self) -> usize {
        self.offsets.len()
    }

    /// The rows of the first four neighbours. Row 0 is zero, and stands for those that are missing.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(crate) fn four<V: Lanes>(self, rows: &[Row], vertex: usize) -> [V; 4] {
        assert!(rows.len() == self.end());
        let (rows, [a, b, c, d]) = (rows.as_ptr(), self.offsets[vertex]);
        // SAFETY: `new` wrote every offset as that of a row below `end`, which is the length of `rows`.
        unsafe {
            let (a, b) = (&*rows.byte_add(a as usize), &*rows.byte_add(b as usize));
            let (c, d) = (&*rows.byte_add(c as usize), &*rows.byte_add(d as usize));
            [V::load(a), V::load(b), V::load(c), V::load(d)]
        }
    }

    over_neighbours!(
        /// The sum of the neighbours' rows.
        sum: add,
        /// The greatest of the neighbours' rows.
        max: max
    );
}
