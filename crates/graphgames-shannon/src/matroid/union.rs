//! The union of two copies of a matroid, by Edmonds' partition algorithm (1965).
//!
//! Two disjoint independent sets grow along shortest chains of exchanges: an element enters one set and pushes out a
//! member of the circuit that it closes, which enters the other set, until one closes no circuit.

use super::{Matroid, Supports, members, membership};

/// The matroid whose independent sets are those that split into two independent sets of `M`.
#[derive(Clone, Debug)]
pub struct Union<M>(M);

impl<M: Matroid> Union<M> {
    /// The union of two copies of `matroid`.
    pub fn new(matroid: M) -> Self {
        Self(matroid)
    }

    /// Two disjoint independent sets that hold as much of `set` as any two can.
    pub fn split(&self, set: &[usize]) -> [Vec<usize>; 2] {
        let mut partition = Partition::greedy(&self.0, set);
        while partition.augment(&partition.unplaced(set)).is_ok() {}
        [0, 1].map(|side| partition.set(side))
    }
}

impl<M: Matroid> Matroid for Union<M> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn rank(&self, set: &[usize]) -> usize {
        self.split(set).iter().map(Vec::len).sum()
    }
}

/// Two disjoint independent sets.
pub(super) struct Partition<'a, M: ?Sized> {
    matroid: &'a M,
    side: Vec<Option<usize>>,
    supports: [Supports<'a>; 2],
}

/// The end of a chain of exchanges.
struct Chain {
    last: usize,
    /// The set that has room for `last`.
    side: usize,
    pushed_by: Vec<Option<usize>>,
}

impl<'a, M: Matroid + ?Sized> Partition<'a, M> {
    pub(super) fn greedy(matroid: &'a M, set: &[usize]) -> Self {
        let mut side = vec![None; matroid.size()];
        let supports = [0, 1].map(|which| {
            let rest: Vec<_> = set.iter().copied().filter(|&element| side[element].is_none()).collect();
            let base = matroid.base_of(&rest);
            base.iter().for_each(|&element| side[element] = Some(which));
            matroid.supports(&base)
        });
        Self { matroid, side, supports }
    }

    pub(super) fn set(&self, side: usize) -> Vec<usize> {
        (0..self.side.len()).filter(|&element| self.side[element] == Some(side)).collect()
    }

    pub(super) fn unplaced(&self, set: &[usize]) -> Vec<usize> {
        set.iter().copied().filter(|&element| self.side[element].is_none()).collect()
    }

    /// For each set that lacks `element`, the members that it could push out, or `None` if there is room.
    fn entries(&self, element: usize) -> impl Iterator<Item = (usize, Option<Vec<usize>>)> {
        let sides = (0..2).filter(move |&side| self.side[element] != Some(side));
        sides.map(move |side| (side, self.supports[side](element)))
    }

    /// A shortest chain from any of `sources`, or else every element that they can push.
    fn search(&self, sources: &[usize]) -> Result<Chain, Vec<bool>> {
        let mut reached = membership(self.side.len(), sources);
        let (mut queue, mut pushed_by) = (sources.to_vec(), vec![None; self.side.len()]);
        let mut next = 0;
        while let Some(&last) = queue.get(next) {
            next += 1;
            for (side, pushed) in self.entries(last) {
                let Some(pushed) = pushed else { return Ok(Chain { last, side, pushed_by }) };
                for member in pushed.into_iter().filter(|&member| !std::mem::replace(&mut reached[member], true)) {
                    pushed_by[member] = Some(last);
                    queue.push(member);
                }
            }
        }
        Err(reached)
    }

    /// Places one of `sources`. If none can be, returns the elements on the circuits that they close in the union.
    pub(super) fn augment(&mut self, sources: &[usize]) -> Result<(), Vec<bool>> {
        let Chain { last, side, pushed_by } = self.search(sources)?;
        let mut vacant = Some(side);
        for element in std::iter::successors(Some(last), |&element| pushed_by[element]) {
            vacant = std::mem::replace(&mut self.side[element], vacant);
        }
        self.supports = [0, 1].map(|side| self.matroid.supports(&self.set(side)));
        Ok(())
    }

    /// The circuit that a second copy of a placed element would close in the union, if any.
    pub(super) fn circuit_of_copy(&self, element: usize) -> Option<Vec<bool>> {
        self.search(&[element]).err()
    }

    /// Which placed elements start a chain, so that a second copy of them would fit too.
    pub(super) fn unspanned(&self) -> Vec<bool> {
        let mut free = vec![false; self.side.len()];
        let mut pushers = vec![Vec::new(); self.side.len()];
        for element in (0..self.side.len()).filter(|&element| self.side[element].is_some()) {
            for (_, pushed) in self.entries(element) {
                free[element] = pushed.is_none();
                pushed.into_iter().flatten().for_each(|member| pushers[member].push(element));
            }
        }
        let mut stack: Vec<_> = members(&free).collect();
        while let Some(element) = stack.pop() {
            stack.extend(pushers[element].iter().filter(|&&pusher| !std::mem::replace(&mut free[pusher], true)));
        }
        free
    }
}
