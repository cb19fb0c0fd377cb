//! Virtual connections, by H-search (Anshelevich, 2002).
//!
//! A full connection joins two ends though the opponent moves first, and a semi one after a move at its key. Two full
//! ones with disjoint carriers chain: to a full one through an owned group, and to a semi one through a free cell. Semi
//! ones whose carriers share nothing make a full one. Here one end is always a group or a terminal, and two free cells
//! are joined only by an edge or a bridge.

use std::collections::VecDeque;

use super::Web;
use crate::bits::{Bits, Cell};
use crate::board::{Scratch, Step, Threat};

/// How many connections of each kind two ends keep. Past that, only those that narrow the opponent's choice.
const MOST_FULL: usize = 3;
const MOST_SEMI: usize = 6;
/// The search ends after this many steps.
const MOST_STEPS: usize = 60_000;

/// The connections between two ends.
#[derive(Clone, Default)]
pub(super) struct Pair<const W: usize> {
    pub(super) full: Vec<Threat<W>>,
    /// How many of those have been chained with the others.
    chained: usize,
    semi: Vec<Threat<W>>,
    /// How many of those have been combined, and the cells that all of them share.
    combined: usize,
    shared: Bits<W>,
}

/// A full connection from a free cell to another, with the step that is made of it once it is used.
#[derive(Clone, Copy)]
pub(super) struct Local<const W: usize> {
    pub(super) to: Cell,
    pub(super) carrier: Bits<W>,
    step: Option<u32>,
}

/// An end is a group by its place in `groups`, of which the terminals are the first two, or else a free cell.
#[derive(Default)]
pub(crate) struct Connections<const W: usize> {
    /// The cell that each end goes by.
    pub(super) ends: Vec<Cell>,
    pub(super) groups: usize,
    /// By cell, its place in `ends`.
    pub(super) place: Vec<usize>,
    /// For each group, with each end. Two groups have the lower one's.
    pairs: Vec<Pair<W>>,
    pub(super) locals: Vec<Vec<Local<W>>>,
    /// Pairs with a full connection that is yet to be chained, or semi ones that are yet to be combined.
    to_chain: VecDeque<[usize; 2]>,
    to_combine: VecDeque<[usize; 2]>,
}

impl<const W: usize> Connections<W> {
    fn index(&self, a: usize, b: usize) -> usize {
        a.min(b) * self.ends.len() + a.max(b)
    }

    pub(super) fn pair(&self, a: usize, b: usize) -> &Pair<W> {
        &self.pairs[self.index(a, b)]
    }
}

struct Search<'a, const W: usize> {
    all: &'a mut Connections<W>,
    scratch: &'a mut Scratch<W>,
}

/// A full connection of the terminals, or else their semi ones. For the mover, it ends at the first of either.
pub(super) fn search<const W: usize>(
    web: &Web<W>,
    owned: Bits<W>,
    free: Bits<W>,
    is_mover: bool,
    scratch: &mut Scratch<W>,
) -> Result<Threat<W>, Vec<Threat<W>>> {
    let (mut all, most) = (std::mem::take(&mut scratch.connections), scratch.steps.len() + MOST_STEPS);
    let mut search = Search { all: &mut all, scratch };
    search.begin(web, owned, free);
    loop {
        let goal = search.all.pair(0, 1);
        if !goal.full.is_empty() || (is_mover && !goal.semi.is_empty()) || search.scratch.steps.len() > most {
            break;
        }
        if let Some([group, end]) = search.all.to_chain.pop_front() {
            search.chain(group, end);
        } else if let Some([group, end]) = search.all.to_combine.pop_front() {
            search.combine(group, end);
        } else {
            break;
        }
    }
    let found = all.pair(0, 1).full.first().copied().ok_or_else(|| all.pair(0, 1).semi.clone());
    scratch.connections = all;
    found
}

impl<const W: usize> Search<'_, W> {
    fn begin(&mut self, web: &Web<W>, owned: Bits<W>, free: Bits<W>) {
        let (all, mut left, mut groups) = (&mut *self.all, owned, Vec::new());
        all.ends.clear();
        let mut terminals = web.terminals.into_iter();
        while let Some(cell) = terminals.next().or_else(|| left.first()) {
            let [group, beside] = web.group(Bits::one(cell), owned);
            left -= group;
            if groups.len() < 2 || beside.meets(free) {
                all.ends.push(cell);
                groups.push([group & owned, beside & free]);
            }
        }
        all.groups = groups.len();
        all.ends.extend(free.iter());
        all.place.resize(web.around.len(), 0);
        (0..).zip(&all.ends).for_each(|(place, &cell)| all.place[usize::from(cell)] = place);
        let count = all.groups * all.ends.len();
        all.pairs.resize(all.pairs.len().max(count), Pair::default());
        for pair in &mut all.pairs[..count] {
            pair.full.clear();
            pair.semi.clear();
            (pair.chained, pair.combined, pair.shared) = (0, 0, free);
        }
        all.to_chain.clear();
        all.to_combine.clear();
        all.locals.resize(web.around.len(), Vec::new());
        for cell in free.iter() {
            let (locals, near) = (&mut all.locals[usize::from(cell)], web.around[usize::from(cell)] & free);
            locals.clear();
            locals.extend(near.iter().map(|to| Local { to, carrier: Bits::NONE, step: None }));
            for to in ((web.beside(near) & free) - near).without(cell).iter() {
                let carrier: Bits<W> = (near & web.around[usize::from(to)]).iter().take(2).collect();
                locals.extend((carrier.len() == 2).then_some(Local { to, carrier, step: None }));
            }
        }
        for (group, [cells, beside]) in groups.into_iter().enumerate() {
            for cell in beside.iter() {
                let link = Step::Link([self.all.ends[group], cell], cells);
                self.add_full(group, self.all.place[usize::from(cell)], Bits::NONE, |scratch| scratch.add(link));
            }
        }
    }

    #[inline]
    fn add_full(&mut self, a: usize, b: usize, carrier: Bits<W>, step: impl FnOnce(&mut Scratch<W>) -> u32) {
        let index = self.all.index(a, b);
        let pair = &mut self.all.pairs[index];
        if pair.full.iter().any(|old| old.carrier.is_within(carrier)) {
            return;
        }
        let shared = || pair.full.iter().fold(pair.full[0].carrier, |all, old| all & old.carrier);
        if pair.full.len() >= MOST_FULL && shared().is_within(carrier) {
            return;
        }
        pair.chained -= pair.full[..pair.chained].iter().filter(|old| carrier.is_within(old.carrier)).count();
        pair.full.retain(|old| !carrier.is_within(old.carrier));
        pair.full.push(Threat { carrier, key: None, step: step(self.scratch) });
        self.all.to_chain.push_back([a.min(b), a.max(b)]);
    }

    #[inline]
    fn add_semi(&mut self, a: usize, b: usize, carrier: Bits<W>, key: Cell, step: impl FnOnce(&mut Scratch<W>) -> u32) {
        let index = self.all.index(a, b);
        let pair = &mut self.all.pairs[index];
        let is_needless = pair.full.iter().any(|old| old.carrier.is_within(carrier))
            || (pair.semi.len() >= MOST_SEMI
                && pair.shared.is_within(carrier)
                && pair.semi.iter().all(|old| !carrier.is_within(old.carrier)))
            || pair.semi.iter().any(|old| old.carrier.is_within(carrier));
        if is_needless {
            return;
        }
        if pair.combined == pair.semi.len() {
            self.all.to_combine.push_back([a.min(b), a.max(b)]);
        }
        pair.combined -= pair.semi[..pair.combined].iter().filter(|old| carrier.is_within(old.carrier)).count();
        pair.semi.retain(|old| !carrier.is_within(old.carrier));
        pair.semi.push(Threat { carrier, key: Some(key), step: step(self.scratch) });
        pair.shared &= carrier;
    }

    /// Adds what a connection from `a` to `via` makes with a full one from there to `b`.
    #[inline]
    fn extend(&mut self, [a, via, b]: [usize; 3], first: Threat<W>, second: Threat<W>) {
        let (cell, far) = (self.all.ends[via], [a, b].map(|end| self.all.ends[end]));
        if first.carrier.meets(second.carrier) || first.carrier.has(far[1]) || second.carrier.has(far[0]) {
            return;
        }
        let carrier = first.carrier | second.carrier;
        let step = |scratch: &mut Scratch<W>| scratch.add(Step::Chain([first.step, second.step], cell));
        match (first.key, via < self.all.groups) {
            (None, true) => self.add_full(a, b, carrier, step),
            (None, false) => self.add_semi(a, b, carrier.with(cell), cell, step),
            (Some(key), _) => self.add_semi(a, b, carrier, key, step),
        }
    }

    /// Extends a connection from `a` to `via` by every full one from there to an end in `ends`.
    fn extend_all(&mut self, a: usize, via: usize, first: Threat<W>, ends: std::ops::Range<usize>) {
        for b in ends.filter(|&b| b != a && b != via) {
            let index = self.all.index(via, b);
            for place in 0..self.all.pairs[index].chained {
                self.extend([a, via, b], first, self.all.pairs[index].full[place]);
            }
        }
    }

    fn chain(&mut self, group: usize, end: usize) {
        let (index, groups, count) = (self.all.index(group, end), self.all.groups, self.all.ends.len());
        let pair = &mut self.all.pairs[index];
        let Some(&full) = pair.full.get(pair.chained) else { return };
        pair.chained += 1;
        // Nothing is gained by going through a terminal.
        for (a, via) in [(group, end), (end, group)].into_iter().filter(|&(_, via)| (2..groups).contains(&via)) {
            self.extend_all(a, via, full, 0..if a < groups { count } else { groups });
            for b in (0..groups).filter(|&b| b != a && b != via) {
                let index = self.all.index(b, via);
                for place in 0..self.all.pairs[index].combined {
                    self.extend([b, via, a], self.all.pairs[index].semi[place], full);
                }
            }
        }
        if end >= groups {
            self.extend_all(group, end, full, 0..groups);
            self.extend_locally(group, self.all.ends[end], full);
        }
    }

    fn extend_locally(&mut self, group: usize, via: Cell, first: Threat<W>) {
        let mut locals = std::mem::take(&mut self.all.locals[usize::from(via)]);
        for local in locals.iter_mut().filter(|local| !first.carrier.meets(local.carrier.with(local.to))) {
            let (end, carrier) = (self.all.place[usize::from(local.to)], (first.carrier | local.carrier).with(via));
            self.add_semi(group, end, carrier, via, |scratch| {
                let second = *local.step.get_or_insert_with(|| bridge([via, local.to], local.carrier, scratch));
                scratch.add(Step::Chain([first.step, second], via))
            });
        }
        self.all.locals[usize::from(via)] = locals;
    }

    /// Starts from each new semi connection, and adds whichever other costs least for what it takes from the shared cells.
    fn combine(&mut self, group: usize, end: usize) {
        let index = self.all.index(group, end);
        while let pair = &mut self.all.pairs[index]
            && let Some(&seed) = pair.semi.get(pair.combined)
        {
            pair.combined += 1;
            let (mut all, mut shared, mut chosen, mut count) = (seed.carrier, seed.carrier, [seed; 8], 1);
            while pair.shared.is_empty() && !shared.is_empty() && count < chosen.len() {
                let narrowing = pair.semi.iter().filter(|other| !shared.is_within(other.carrier));
                let cost = |other: &&Threat<W>| (other.carrier - all).len() + 4 * (other.carrier & shared).len();
                let Some(&next) = narrowing.min_by_key(cost) else { break };
                (all, shared, chosen[count], count) = (all | next.carrier, shared & next.carrier, next, count + 1);
            }
            if shared.is_empty() {
                self.add_full(group, end, all, |scratch| scratch.either(chosen[..count].iter().copied()).step);
            }
            let groups = self.all.groups;
            for (a, via) in [(group, end), (end, group)].into_iter().filter(|&(_, via)| end < groups && via >= 2) {
                self.extend_all(a, via, seed, 0..self.all.ends.len());
            }
        }
    }
}

/// The step that joins two cells by an edge, or by either cell of `carrier`.
fn bridge<const W: usize>(ends: [Cell; 2], carrier: Bits<W>, scratch: &mut Scratch<W>) -> u32 {
    let [Some(a), Some(b)] = [carrier.first(), carrier.iter().nth(1)] else {
        return scratch.add(Step::Link(ends, carrier));
    };
    let through =
        |key| Threat { carrier: Bits::one(key), key: Some(key), step: scratch.add(Step::Link(ends, Bits::one(key))) };
    let both = [a, b].map(through);
    scratch.either(both).step
}
