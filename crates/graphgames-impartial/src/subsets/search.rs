//! The same questions as in `search/questions.rs`, asked of sets.

use super::branches::Tree;
use super::{Anchor, Endgame, SetGame, Subsets, members};
use crate::knowledge::{ANY, Knowledge};
use crate::parallel::crew::Halt;
use crate::search::frame::Frame;
use crate::search::worker::Worker;
use crate::tuned::Tuned;

/// How many options are tried for the value asked, before the lower values are settled.
const TRIES_BEFORE_LOWER: usize = 8;

/// An option whose value is open. Each set on the way down has a run of these on one stack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending {
    set: u64,
    /// What the vertices left alone add to the value. They are not in `set`.
    shift: u16,
    known: Knowledge,
    priority: u16,
}

impl Pending {
    #[inline]
    pub(super) fn new(set: u64, priority: u16) -> Self {
        Self { set, shift: 0, known: Knowledge::default(), priority }
    }
}

pub(super) struct Search<'s, 'w, R> {
    worker: &'s mut Worker<'w, R>,
    frame: &'s mut Frame,
    pub(super) subsets: &'s Subsets,
    pub(super) stack: &'s mut Vec<Pending>,
}

impl<R: Tuned> Worker<'_, R> {
    /// Proves whether the position in `frame` has `value`, if it is a set that this search should take over, or an
    /// endgame.
    #[inline]
    pub(crate) fn ask_subsets(&mut self, frame: &mut Frame, value: u16) -> Result<Option<Knowledge>, Halt> {
        let (Some(_), Some(subsets), Some(set)) = (R::SET_GAME, self.crew.subsets, frame.places.set()) else {
            if R::SET_GAME != Some(SetGame::Node) || !Endgame::suits(&frame.position.graph) {
                return Ok(None);
            }
            let (known, steps) = self.buffers.endgame.solve(&frame.position.graph, self.misere, value);
            self.positions += u64::from(steps);
            self.check_soon();
            return self.spend(frame).map(|()| known);
        };
        // Threads part ways in the main search, so it keeps the first few moves.
        if self.crew.busy.is_shared() && 5 * frame.position.graph.order() > 4 * subsets.anchor.order() {
            return Ok(None);
        }
        let mut stack = std::mem::take(&mut self.buffers.pending);
        stack.clear();
        let known = Search { worker: self, frame, subsets, stack: &mut stack }.ask_sum(set, value);
        self.buffers.pending = stack;
        known.map(Some)
    }
}

impl<'s, R: Tuned> Search<'s, '_, R> {
    const IS_NODE: bool = matches!(R::SET_GAME, Some(SetGame::Node));

    /// A set that falls apart is remembered too, which spares the next look at it the splitting.
    fn ask_sum(&mut self, set: u64, value: u16) -> Result<Knowledge, Halt> {
        let Subsets { anchor, table } = self.subsets;
        let known = table.get(set);
        if known.decides(value) {
            return Ok(known);
        }
        let (mut rest, mut main, mut shift) = (set, 0u64, 0);
        while rest != 0 {
            let mut part = if self.worker.misere { set } else { component(anchor, rest) };
            if part == set {
                return self.ask(set, known, value);
            }
            rest &= !part;
            if part.count_ones() > main.count_ones() {
                std::mem::swap(&mut part, &mut main);
            }
            shift ^= match part.count_ones() {
                0 | 1 => u16::from(Self::IS_NODE && part != 0),
                _ => self.ask_part(part, ANY)?.value().unwrap_or_default(),
            };
        }
        let known = known.and(self.ask_beside(main, shift, value)?);
        table.put(set, known);
        Ok(known)
    }

    /// Asks about the sum of a component and a nim heap of `shift`.
    #[inline]
    pub(super) fn ask_beside(&mut self, main: u64, shift: u16, value: u16) -> Result<Knowledge, Halt> {
        let part = self.ask_part(main, if value < ANY { value ^ shift } else { ANY })?;
        let rule_out = |known: Knowledge, other: usize| known.without(other as u16 ^ shift);
        let ruled_out = || members(part.0.into()).fold(Knowledge::default(), rule_out);
        Ok(part.value().map_or_else(ruled_out, |own| Knowledge::exactly(own ^ shift)))
    }

    pub(super) fn ask_part(&mut self, set: u64, value: u16) -> Result<Knowledge, Halt> {
        let known = self.subsets.table.get(set);
        if known.decides(value) { Ok(known) } else { self.ask(set, known, value) }
    }

    #[inline]
    fn tree(&self) -> Option<&'s Tree> {
        self.subsets.anchor.tree.as_ref().filter(|_| Self::IS_NODE)
    }

    /// The set is one component, or in misère play a whole position.
    pub(super) fn ask(&mut self, set: u64, known: Knowledge, value: u16) -> Result<Knowledge, Halt> {
        self.worker.positions += 1;
        self.worker.spend(self.frame)?;
        let (table, first) = (&self.subsets.table, self.stack.len());
        // A small set would be asked about one value after another, so it is solved at once.
        let exact_order = if Self::IS_NODE { 10 + 2 * value.min(ANY) } else { 6 + value.min(ANY) };
        let is_small = set.count_ones() <= exact_order.into();
        // Bit n says that some option has the value n. No value is above the longest game, plus one.
        let mut seen = u128::from(known.0)
            | match self.tree() {
                Some(tree) => self.open_branches(tree, set, is_small)?,
                None => self.open_options(set),
            };
        let open = self.stack.len();
        let known = if open > first && value < ANY && seen >> value & 1 == 1 {
            Knowledge(seen as u16 & !(1 << ANY))
        } else if open == first || is_small {
            for place in first..open {
                let Pending { set, shift, .. } = self.stack[place];
                seen |= 1 << (self.ask_sum(set, ANY)?.value().unwrap_or_default() ^ shift);
            }
            Knowledge::exactly(seen.trailing_ones() as u16)
        } else {
            self.decide(set, first, seen, value)?
        };
        self.stack.truncate(first);
        table.put(set, known);
        Ok(known)
    }

    /// Returns a bit for the value of each option that the table settles, and pushes the others.
    #[inline]
    fn open_options(&mut self, set: u64) -> u128 {
        let first = self.stack.len();
        self.push_options(set);
        let (mut seen, mut open) = (u128::from(self.worker.misere && self.stack.len() == first), first);
        for place in first..self.stack.len() {
            let option = self.stack[place];
            let known = self.subsets.table.get(option.set);
            seen |= u128::from(known.0 >> 15) << ((known.0 ^ option.shift) % 128);
            self.stack[open] = Pending { known, ..option };
            open += usize::from(known.value().is_none());
        }
        self.stack.truncate(open);
        seen
    }

    /// Looks among the options from `first` on for `value`, and failing that for each lower value in turn.
    fn decide(&mut self, whole: u64, first: usize, mut seen: u128, value: u16) -> Result<Knowledge, Halt> {
        let (neighbours, tree, end) = (&self.subsets.anchor.neighbours, self.tree(), self.stack.len());
        for Pending { set, known, priority, .. } in self.stack[first..].iter_mut().filter(|_| tree.is_none()) {
            let degrees =
                if Self::IS_NODE { 0 } else { members(*set).map(|v| (neighbours[v] & *set).count_ones()).sum() };
            *priority = (128 + 16 * set.count_ones() + degrees - 8 * known.0.count_ones()) as u16;
        }
        self.stack[first..].sort_unstable_by_key(|option| option.priority);
        let least = |seen: u128| seen.trailing_ones() as u16;
        let mut sought = if value < ANY { value } else { least(seen) };
        let mut tries = if least(seen) < sought { TRIES_BEFORE_LOWER } else { usize::MAX };
        loop {
            let mut place = first;
            while place < end && tries > 0 && seen >> sought & 1 == 0 {
                let Pending { set, shift, known, .. } = self.stack[place];
                if !known.decides(sought ^ shift) {
                    let known = match tree {
                        Some(tree) => self.ask_branches(tree, whole, set, sought)?,
                        None => self.ask_sum(set, sought ^ shift)?,
                    };
                    seen |= known.value().map_or(0, |found| 1 << (found ^ shift));
                    (self.stack[place].known, tries) = (known, tries - 1);
                }
                place += 1;
            }
            if value < ANY && seen >> value & 1 == 1 {
                return Ok(Knowledge(seen as u16 & !(1 << ANY)));
            }
            if place == end && least(seen) == sought {
                return Ok(Knowledge::exactly(sought));
            }
            (sought, tries) = (least(seen), usize::MAX);
        }
    }

    #[inline]
    fn push_options(&mut self, set: u64) {
        let Subsets { anchor: Anchor { neighbours, .. }, table } = self.subsets;
        let mut push = |set, shift| {
            table.prefetch(set);
            self.stack.push(Pending { shift, ..Pending::new(set, 0) });
        };
        if Self::IS_NODE {
            // A vertex left alone is a heap of 1, which flips the last bit of the value in misère play too.
            let (mut stars, mut count) = ([(0, 0); 64], 0);
            for vertex in members(set) {
                (stars[count % 64], count) = ((1 << vertex, neighbours[vertex]), count + 1);
            }
            for &(centre, around) in &stars[..count] {
                let left = set & !(centre | around);
                let reach = |all, &(centre, around): &(u64, u64)| all | if left & centre == 0 { 0 } else { around };
                let joined = left & stars[..count].iter().fold(0, reach);
                push(joined, (left ^ joined).count_ones() as u16 % 2);
            }
            return;
        }
        // A vertex left alone is dropped. Only one with fewer than three neighbours can be.
        let count = |[one, two, three]: [u64; 3], v: usize| {
            [one | neighbours[v], two | one & neighbours[v], three | two & neighbours[v]]
        };
        let weak = set & !members(set).fold([0; 3], count)[2];
        for a in members(set) {
            for b in members(neighbours[a] & set & ((1 << a) - 1)) {
                let left = set & !(1 << a | 1 << b);
                let alone =
                    members(weak & left & (neighbours[a] | neighbours[b])).filter(|&v| neighbours[v] & left == 0);
                push(alone.fold(left, |left, vertex| left & !(1 << vertex)), 0);
            }
        }
    }
}

/// The component of a set's lowest vertex.
#[inline]
fn component(anchor: &Anchor, set: u64) -> u64 {
    let mut found = set & set.wrapping_neg();
    let mut frontier = found;
    while frontier != 0 && found != set {
        frontier = anchor.around(frontier) & set & !found;
        found |= frontier;
    }
    found
}
