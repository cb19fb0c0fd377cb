//! How far each vertex is from the rest. A move in the centre leaves a stringier graph, which falls apart sooner.
//!
//! A position inherits most of this from its parent. Lines of play that agree on where the centre is remove the same
//! vertices, and so meet in the table more often.

use crate::kernel::compact::Compact;

/// Smaller positions only inherit, and larger ones are not measured.
const MEASURED: std::ops::Range<usize> = 30..128;

/// For each vertex, about 16 times its mean distance from the others. It is empty until measured.
#[derive(Debug, Default)]
pub(crate) struct Remoteness {
    figures: Vec<u16>,
    is_updated: bool,
}

impl Remoteness {
    pub(crate) fn clear(&mut self) {
        self.figures.clear();
        self.is_updated = false;
    }

    /// Takes the parent's figures. `origins` has the number there of each vertex, or 0.
    #[inline]
    pub(crate) fn inherit(&mut self, parent: &Self, origins: &[u16]) {
        self.figures.clear();
        self.is_updated = false;
        if !parent.figures.is_empty() {
            self.figures.extend(origins.iter().map(|&origin| parent.figures[usize::from(origin)]));
        }
    }

    #[inline]
    pub(crate) fn update(&mut self, graph: &Compact) {
        if std::mem::replace(&mut self.is_updated, true) {
            return;
        }
        if MEASURED.contains(&graph.order()) || self.figures.is_empty() && (16..MEASURED.end).contains(&graph.order()) {
            self.measure(graph);
        }
    }

    #[inline]
    pub(crate) fn of(&self, vertex: u16) -> u16 {
        self.figures.get(usize::from(vertex)).copied().unwrap_or(0)
    }

    pub(crate) fn least(&self) -> u16 {
        self.figures.iter().skip(1).copied().min().unwrap_or(0)
    }

    fn measure(&mut self, graph: &Compact) {
        let order = graph.order();
        let mut sets = [[0u128; MEASURED.end]; 2];
        let ([near, next], mut sums) = (&mut sets, [0u16; MEASURED.end]);
        let (mut near, mut next) = (near, next);
        (1..=order).for_each(|vertex| near[vertex] = 1 << vertex);
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for vertex in 1..=order {
                next[vertex] = graph.padded(vertex).fold(near[vertex], |all, other| all | near[other % MEASURED.end]);
                is_growing |= next[vertex] != near[vertex];
                sums[vertex] += (order as u32 - near[vertex].count_ones()) as u16;
            }
            std::mem::swap(&mut near, &mut next);
        }
        let own = sums[..=order].iter().map(|&sum| (16 * usize::from(sum) / order) as u16);
        if self.figures.is_empty() {
            self.figures.extend(own);
        } else {
            self.figures.iter_mut().zip(own).for_each(|(old, own)| *old = (3 * *old + own + 2) / 4);
        }
    }
}
