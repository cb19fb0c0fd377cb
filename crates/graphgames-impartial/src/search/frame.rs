//! One position in the search: its graph, its options, and the components of each.

use super::centre::Remoteness;
use super::odds::Shape;
use crate::Shortcut;
use crate::kernel::batch::{Batch, Layer, Splitter};
use crate::kernel::key::{Keyed, Remains};
use crate::kernel::lanes::LANES;
use crate::kernel::moves::MoveList;
use crate::knowledge::{Knowledge, Shifted};
use crate::subsets::Places;
use crate::table::{Hash, Hints};
use crate::tuned::Tuned;

/// A position with more rows than this in all its batches keeps one batch, and makes the others again when needed.
const KEPT_ROWS: usize = 1024;
/// The key of such a component fits in two words. Denser ones take long to compare, and seldom equal a heap.
const SLIGHT_ORDER: u16 = 14;
const SLIGHT_EDGES: u16 = 20;
/// Ends a list of parts.
pub(crate) const NONE: u32 = u32::MAX;

/// A component of an option.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Part {
    pub(crate) hash: Hash,
    pub(crate) option: u32,
    /// The option's next part.
    pub(crate) next: u32,
    /// One of its vertices, or 0 once its value has gone into [`Choice::settled`].
    pub(crate) root: u16,
    pub(crate) order: u16,
    /// Roughly the logarithm of the cost of solving it.
    pub(crate) effort: u16,
    pub(crate) shape: Shape,
    /// Whether its colours may come in pairs, in a game that allows pairing.
    pub(crate) is_even: bool,
    /// Whether it is small and sparse enough to be compared with the misère heaps. Its options then are too.
    pub(crate) is_slight: bool,
}

impl Part {
    /// The component that a layer has in one lane.
    #[inline(always)]
    pub(crate) fn new(layer: &Layer, lane: usize, option: usize, rule: impl Tuned, head: u64) -> Self {
        let (order, degrees, leaves) = (layer.order.0[lane], layer.degrees.0[lane], layer.leaves.0[lane]);
        let (sum, xor) = (layer.sum.0[lane], layer.xor.0[lane]);
        let sizes = u64::from(degrees) << 15 | u64::from(order) << 2 | head;
        Self {
            hash: Hash::of(u64::from(sum) << 48 | u64::from(xor) << 32 | sizes),
            option: option as u32,
            next: NONE,
            root: layer.root.0[lane],
            order,
            effort: rule.effort(order, degrees, leaves),
            shape: Shape::new(order, leaves),
            is_even: rule.uses(Shortcut::Pairing) & (xor == 0),
            is_slight: (order <= SLIGHT_ORDER) & (degrees <= 2 * SLIGHT_EDGES),
        }
    }
}

/// An option: what a move leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// Its first part.
    pub(crate) head: u32,
    /// The part that looks hardest.
    pub(crate) main: u32,
    /// The hash of what will be searched.
    pub(crate) hash: Hash,
    pub(crate) shape: Shape,
    /// The XOR of the components that need no search.
    pub(crate) settled: u16,
    /// The efforts of the main part and of the other unsolved ones.
    pub(crate) effort: u16,
    pub(crate) side_effort: u16,
    pub(crate) belief: Shifted,
    /// Whether the belief is more than a hint.
    pub(crate) is_proved: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Frame {
    pub(crate) position: Keyed,
    pub(crate) moves: MoveList,
    pub(crate) options: Vec<Choice>,
    pub(crate) parts: Vec<Part>,
    /// Options to try, each below its priority.
    pub(crate) queue: Vec<u64>,
    pub(crate) remoteness: Remoteness,
    pub(crate) places: Places,
    batches: Vec<Batch>,
    /// Which batch is in `batches[0]`, if only one is kept.
    only: Option<usize>,
    /// How much of this frame has been counted against the memory budget.
    pub(crate) charged: usize,
}

impl Frame {
    /// Forgets the options.
    pub(crate) fn begin(&mut self) {
        self.options.clear();
        self.parts.clear();
        let count = self.moves.len().div_ceil(LANES);
        self.only = (count * self.position.graph.order() > KEPT_ROWS).then_some(usize::MAX);
        let kept = if self.only.is_some() { 1 } else { count };
        if self.batches.len() < kept {
            self.batches.resize_with(kept, Batch::default);
        }
    }

    /// Makes the moves of the batch with this number. `splitter` then has their components.
    #[inline]
    pub(crate) fn make_batch(&mut self, splitter: &mut Splitter, rule: impl Tuned, number: usize) {
        self.only = self.only.map(|_| number);
        let batch = &mut self.batches[if self.only.is_some() { 0 } else { number }];
        splitter.split(&self.position.graph, rule, &self.moves.lot(number), batch);
    }

    /// Adds the options of the batch just made, which is the next. `paths` settles the components that are paths.
    pub(crate) fn add_batch(
        &mut self,
        layers: &[Layer],
        rule: impl Tuned,
        head: u64,
        paths: Option<&[u16]>,
        hints: Hints,
    ) {
        let first = self.options.len();
        let blank = Choice {
            head: NONE,
            main: NONE,
            hash: Hash::default(),
            shape: Shape::default(),
            settled: 0,
            effort: 0,
            side_effort: 0,
            belief: Shifted { part: Knowledge::exactly(0), shift: 0 },
            is_proved: false,
        };
        self.options.resize(self.moves.len().min(first + LANES), blank);
        let options = &mut self.options[first..];
        for layer in layers {
            let (path_lanes, paths) = paths.map_or((0, &[][..]), |paths| (layer.paths, paths));
            for lane in members(path_lanes) {
                options[lane].settled ^= paths[usize::from(layer.order.0[lane])];
                options[lane].belief.shift = options[lane].settled;
            }
            for lane in members(layer.lanes & !path_lanes) {
                let part = Part::new(layer, lane, first + lane, rule, head);
                hints.prefetch(part.hash);
                let next = std::mem::replace(&mut options[lane].head, self.parts.len() as u32);
                self.parts.push(Part { next, ..part });
            }
        }
    }

    /// What the move of an option leaves.
    #[inline]
    pub(crate) fn remains(&mut self, splitter: &mut Splitter, rule: impl Tuned, option: usize) -> Remains<'_> {
        let number = option / LANES;
        if self.only.is_some_and(|only| only != number) {
            self.make_batch(splitter, rule, number);
        }
        let batch = &self.batches[if self.only.is_some() { 0 } else { number }];
        Remains { graph: &self.position.graph, batch, lane: option % LANES }
    }

    /// The places of an option's parts, from `place` on.
    #[inline]
    pub(crate) fn parts_from(&self, place: u32) -> impl Iterator<Item = usize> {
        let some = |place: u32| (place != NONE).then_some(place as usize);
        std::iter::successors(some(place), move |&place| some(self.parts[place].next))
            .filter(|&place| self.parts[place].root != 0)
    }

    /// Adds to `known` the values that the options seem to have.
    #[inline]
    pub(crate) fn seen(&self, known: Knowledge) -> Knowledge {
        known.and(Knowledge(self.options.iter().fold(0, |seen, choice| seen | choice.belief.as_option().0)))
    }

    pub(crate) fn bytes(&self) -> usize {
        let rows: usize = self.batches.iter().map(|batch| batch.colours.capacity() + 2 * batch.sorted.capacity()).sum();
        self.position.bytes()
            + 64 * rows
            + self.moves.bytes()
            + (8 + size_of::<Choice>()) * self.options.capacity()
            + size_of::<Part>() * self.parts.capacity()
    }
}

#[inline]
pub(crate) fn members(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
