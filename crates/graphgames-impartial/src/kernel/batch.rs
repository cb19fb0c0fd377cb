//! Makes 32 moves at once, and reduces, splits, colours and measures what each leaves.
//!
//! Each vertex has a vector with a lane for each move, so a pass over the graph serves all the moves with no branch.

use super::colours;
use super::compact::Compact;
use super::lanes::{Kernel, Lanes, Processor, Row};
use super::moves::Lot;
use super::stencil::Stencil;

/// How a game's moves are made.
pub(crate) trait Delete: Copy {
    /// Sets the rows of `alive`: 0 where a lane's move leaves no need of the vertex, and otherwise all ones. It must be
    /// `#[inline(always)]` to get the fast instructions.
    fn apply<V: Lanes, const WIDE: bool>(
        self,
        graph: Stencil<WIDE>,
        lot: &Lot,
        alive: &mut [Row],
        spare: [&mut [Row]; 2],
    );
}

/// Keys order vertices by these bits of their colours. In a small graph the others have room for a vertex.
pub(crate) const RANK: u16 = 0xFFC0;

/// Whether a graph has `sorted` rows.
#[inline]
pub(crate) fn is_small(graph: &Compact) -> bool {
    !graph.is_wide() && graph.order() < usize::from(!RANK)
}

/// Rows for each vertex.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// 0 where the vertex is gone.
    pub(crate) colours: Vec<Row>,
    /// In a small graph, the neighbours in descending order of rank, a byte each.
    pub(crate) sorted: Vec<[Row; 2]>,
}

/// One component from each option that has so many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layer {
    label: Row,
    /// The last vertex of the highest rank.
    pub(crate) root: Row,
    pub(crate) order: Row,
    /// The sum of the degrees, which saturates.
    pub(crate) degrees: Row,
    pub(crate) leaves: Row,
    /// The sum and the XOR of the colours.
    pub(crate) sum: Row,
    pub(crate) xor: Row,
    /// The lanes that have a component here, and those where it is a path.
    pub(crate) lanes: u32,
    pub(crate) paths: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Splitter {
    pub(crate) processor: Processor,
    /// The components of the last batch.
    pub(crate) layers: Vec<Layer>,
    scratch: [Vec<Row>; 5],
    offsets: Vec<[u32; 4]>,
}

impl Splitter {
    pub(crate) fn split(&mut self, graph: &Compact, rule: impl Delete, lot: &Lot, batch: &mut Batch) {
        let end = graph.order() + 1;
        if batch.colours.len() < end || self.offsets.len() < end {
            for rows in self.scratch.iter_mut().chain([&mut batch.colours]) {
                rows.resize(rows.len().max(end), Row::default());
            }
            batch.sorted.resize(batch.colours.len().min(usize::from(!RANK)), Default::default());
            self.offsets.resize(self.offsets.len().max(end), [0; 4]);
        }
        if graph.is_wide() {
            self.processor.run(Split::<_, true> { splitter: self, graph, rule, lot, batch });
        } else {
            self.processor.run(Split::<_, false> { splitter: self, graph, rule, lot, batch });
        }
    }
}

struct Split<'a, R, const WIDE: bool> {
    splitter: &'a mut Splitter,
    graph: &'a Compact,
    rule: R,
    lot: &'a Lot<'a>,
    batch: &'a mut Batch,
}

impl<R: Delete, const WIDE: bool> Kernel for Split<'_, R, WIDE> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Splitter { layers, scratch: [alive, degrees, labels, spare, large], offsets, .. } = self.splitter;
        let graph = Stencil::<WIDE>::new(self.graph, offsets);
        let end = graph.end();
        let (alive, degrees, spare) = (&mut alive[..end], &mut degrees[..end], &mut spare[..end]);
        let (labels, colours) = (&mut labels[..end], &mut self.batch.colours[..end]);
        let (none, lanes) = (V::splat(0), self.lot.lanes());

        self.rule.apply::<V, WIDE>(graph, self.lot, alive, [degrees, spare]);
        for v in 1..end {
            let here = V::load(&alive[v]);
            let degree = none.sub(graph.sum(alive, v)).and(here);
            (degrees[v], colours[v]) = (degree.row(), colours::of_degree(degree).row());
            labels[v] = V::splat(!(v as u16)).and(here).row();
        }
        colours::spread::<V, WIDE>(graph, alive, labels, 0);
        if end > colours::NEAR + 1 {
            measure::<V, false>(labels, degrees, colours, colours, lanes, layers);
            colour_large::<V, WIDE>(graph, layers, labels, degrees, colours, &mut large[..end], spare);
        }
        colours::refine::<V, WIDE>(graph, alive, colours, spare);
        if WIDE || !is_small(self.graph) {
            return measure::<V, false>(labels, degrees, colours, colours, lanes, layers);
        }
        let ranks = spare;
        for v in 1..end {
            ranks[v] = V::load(&colours[v]).and(V::splat(RANK)).or(V::splat(v as u16).and(V::load(&alive[v]))).row();
        }
        measure::<V, true>(labels, degrees, colours, ranks, lanes, layers);
        let (low, byte) = (V::splat(!RANK), V::splat(256));
        for (v, sorted) in self.batch.sorted[..end].iter_mut().enumerate().skip(1) {
            let [a, b, c, d] = graph.four::<V>(ranks, v);
            let (a, b, c, d) = (a.max(b), a.min(b), c.max(d), c.min(d));
            let (a, b, c, d) = (a.max(c), b.max(d), a.min(c), b.min(d));
            let (a, b, c, d) = (a.and(low), b.max(c).and(low), b.min(c).and(low), d.and(low));
            *sorted = [a.or(b.mul(byte)).row(), c.or(d.mul(byte)).row()];
        }
    }
}

/// Adds the distances to the nearest leaf and to the nearest fork, in large components.
#[inline(always)]
fn colour_large<V: Lanes, const WIDE: bool>(
    graph: Stencil<WIDE>,
    layers: &[Layer],
    labels: &[Row],
    degrees: &[Row],
    colours: &mut [Row],
    large: &mut [Row],
    nearness: &mut [Row],
) {
    let none = V::splat(0);
    large.fill(Row::default());
    for layer in layers {
        let is_large = V::load(&layer.order).saturating_sub(V::splat(colours::NEAR as u16)).equals(none).equals(none);
        if is_large.occupied() != 0 {
            for (large, label) in large.iter_mut().zip(labels).skip(1) {
                *large = V::load(label).equals(V::load(&layer.label)).and(is_large).or(V::load(large)).row();
            }
        }
    }
    for from_forks in [false, true] {
        for v in 1..graph.end() {
            let degree = V::load(&degrees[v]);
            let is_fork = degree.saturating_sub(V::splat(2)).equals(none).equals(none);
            nearness[v] = if from_forks { is_fork } else { degree.equals(V::splat(1)) }.and(V::load(&large[v])).row();
        }
        colours::add_distance::<V, WIDE>(graph, large, nearness, colours);
    }
}

/// Sums over each component, in descending order of label. If `SMALL`, a rank has its vertex in its low bits.
#[inline(always)]
fn measure<V: Lanes, const SMALL: bool>(
    labels: &[Row],
    degrees: &[Row],
    colours: &[Row],
    ranks: &[Row],
    lanes: u32,
    layers: &mut Vec<Layer>,
) {
    layers.clear();
    let (none, two) = (V::splat(0), V::splat(2));
    let mut label = none;
    for row in labels {
        label = label.max(V::load(row));
    }
    while label.occupied() & lanes != 0 {
        let [mut order, mut total, mut forks, mut sum, mut xor, mut next, mut top, mut root] = [none; 8];
        for v in 1..labels.len() {
            let own = V::load(&labels[v]);
            let inside = own.equals(label);
            let (degree, colour) = (V::load(&degrees[v]).and(inside), V::load(&colours[v]).and(inside));
            (order, sum, xor) = (order.sub(inside), sum.add(colour), xor.xor(colour));
            (total, forks) = (total.saturating_add(degree), forks.saturating_add(degree.saturating_sub(two)));
            // The difference wraps, which puts the lower labels on top, in their order.
            next = next.max(own.sub(label));
            if SMALL {
                top = top.max(V::load(&ranks[v]).and(inside));
            } else {
                let rank = colour.and(V::splat(RANK));
                top = top.max(rank);
                root = root.max(top.equals(rank).and(inside).and(V::splat(v as u16)));
            }
        }
        let leaves = order.add(order).saturating_add(forks).saturating_sub(total);
        layers.push(Layer {
            label: label.row(),
            root: if SMALL { top.and(V::splat(!RANK)) } else { root }.row(),
            order: order.row(),
            degrees: total.row(),
            leaves: leaves.row(),
            sum: sum.row(),
            xor: xor.row(),
            lanes: label.occupied() & lanes,
            paths: leaves.occupied() & !forks.occupied() & label.occupied() & lanes,
        });
        let lower = next.add(label);
        label = lower.and(label.saturating_sub(lower).equals(none).equals(none));
    }
}
