//! Pairings: disjoint pairs of cells such that every set holds a pair. Breaker then answers each move with its partner.
//!
//! Both searches may miss a pairing, which costs only time.

use crate::bits::{Bits, Cell};
use crate::board::{BREAKER, Owned};

type Pairs = Vec<[Cell; 2]>;

/// How many dead ends a search may meet.
const PATIENCE: usize = 12;
const MOST_SETS: usize = 2000;

/// A pairing of at most `most` pairs. It takes the set with least choice, and tries the pairs that serve most sets first.
pub(super) fn by_search<const W: usize>(sets: &[Bits<W>], most: usize) -> Option<Pairs> {
    let (mut pairs, mut stack) = (Vec::new(), sets.to_vec());
    (sets.len() <= MOST_SETS && extend(&mut stack, 0, most, &mut pairs, &mut { PATIENCE })).then_some(pairs)
}

/// The sets that have no pair yet are `stack[from..]`, without the cells that have been paired.
fn extend<const W: usize>(
    stack: &mut Vec<Bits<W>>,
    from: usize,
    most: usize,
    pairs: &mut Pairs,
    patience: &mut usize,
) -> bool {
    let (open, end) = (&stack[from..], stack.len());
    let Some(&tightest) = open.iter().min_by_key(|set| set.len()) else { return true };
    if tightest.len() < 2 || pairs.len() == most {
        *patience = patience.saturating_sub(1);
        return false;
    }
    let cells = || tightest.iter().take(6);
    let worth = |pair: Bits<W>| {
        let touched = open.iter().filter(|set| set.meets(pair));
        touched.map(|&set| if pair.is_within(set) { 64 } else { -48 / (set.len() as i32 - 1).pow(2) }).sum::<i32>()
    };
    let options = cells().flat_map(|a| cells().filter(move |&b| a < b).map(move |b| [a, b]));
    let mut options = Vec::from_iter(options.map(|pair| (-worth(Bits::from_iter(pair)), pair)));
    options.sort_unstable();
    for (_, cells) in options {
        let pair = Bits::from_iter(cells);
        for place in from..end {
            let set = stack[place];
            stack.extend((!pair.is_within(set)).then(|| set - pair));
        }
        pairs.push(cells);
        if extend(stack, end, most, pairs, patience) {
            return true;
        }
        pairs.pop();
        stack.truncate(end);
        if *patience == 0 {
            break;
        }
    }
    false
}

/// In the domination game an edge is a pair for both its ends, so a matching of the undominated vertices is a pairing.
pub(super) fn by_matching<const W: usize>(around: &[Bits<W>], owned: Owned<W>, free: Bits<W>) -> Option<Pairs> {
    let open = Bits::from_iter((0..).zip(around).filter(|(_, set)| !set.meets(owned[BREAKER])).map(|(cell, _)| cell));
    let mut partners = [[None; 64]; W];
    let mut matching = Matching { around, free, open, partners: partners.as_flattened_mut(), seen: Bits::NONE };
    for cell in (open & free).iter() {
        matching.seen = Bits::NONE;
        if matching.partners[usize::from(cell)].is_none() {
            matching.augment(cell);
        }
    }
    let pair = |a: Cell| matching.partners[usize::from(a)].filter(|&b| a < b).map(|b| [a, b]);
    let pairs = Vec::from_iter(free.iter().filter_map(pair));
    let unmatched = open - pairs.as_flattened().iter().copied().collect();
    let is_served = |cell: Cell| pairs.iter().any(|&pair| Bits::from_iter(pair).is_within(around[usize::from(cell)]));
    unmatched.iter().all(is_served).then_some(pairs)
}

struct Matching<'a, const W: usize> {
    around: &'a [Bits<W>],
    free: Bits<W>,
    /// The vertices that need a partner.
    open: Bits<W>,
    partners: &'a mut [Option<Cell>],
    seen: Bits<W>,
}

impl<const W: usize> Matching<'_, W> {
    /// Finds a vertex another partner along an alternating path, which never goes round a blossom.
    fn augment(&mut self, cell: Cell) -> bool {
        self.seen = self.seen.with(cell);
        let near = self.around[usize::from(cell)] & self.free;
        let single = (near - self.seen).iter().filter(|&other| self.partners[usize::from(other)].is_none());
        let single = single.min_by_key(|&other| !self.open.has(other));
        let found = single.or_else(|| {
            near.iter().find(|&other| {
                let Some(rival) = self.partners[usize::from(other)].filter(|_| !self.seen.has(other)) else {
                    return false;
                };
                self.seen = self.seen.with(other).with(rival);
                if !self.open.has(rival) {
                    self.partners[usize::from(rival)] = None;
                }
                !self.open.has(rival) || self.augment(rival)
            })
        });
        found
            .inspect(|&other| {
                (self.partners[usize::from(cell)], self.partners[usize::from(other)]) = (Some(other), Some(cell))
            })
            .is_some()
    }
}
