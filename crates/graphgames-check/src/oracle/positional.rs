//! Maker–Breaker games, played out.

use std::collections::HashMap;

use super::members;
use crate::sets::Sets;

/// The game tree of one game with at most 64 cells. A set of cells is a bit mask, and Maker is side 0.
pub struct PositionalTree {
    cells: u64,
    holds_a_set: Box<dyn Fn(u64) -> bool>,
    memo: HashMap<([u64; 2], usize), (usize, u32)>,
}

impl std::fmt::Debug for PositionalTree {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("PositionalTree").field("cells", &self.cells).finish_non_exhaustive()
    }
}

impl PositionalTree {
    /// The game on these sets of the first `order` cells.
    pub fn of_sets(order: usize, sets: Vec<u64>) -> Self {
        let holds_a_set = Box::new(move |owned: u64| sets.iter().any(|set| set & !owned == 0));
        Self { cells: (1 << order) - 1, holds_a_set, memo: HashMap::new() }
    }

    /// The domination game, in which Maker is Staller.
    pub fn of_domination(order: usize, edges: &[[usize; 2]]) -> Self {
        let closed = |vertex| {
            edges.iter().filter(|edge| edge.contains(&vertex)).fold(1 << vertex, |set, [a, b]| set | 1 << a | 1 << b)
        };
        Self::of_sets(order, (0..order).map(closed).collect())
    }

    /// The Shannon game on vertices.
    pub fn of_paths(order: usize, edges: &[[usize; 2]], terminals @ [s, t]: [usize; 2]) -> Self {
        let (edges, ends) = (edges.to_vec(), 1 << s | 1 << t);
        let holds_a_set = Box::new(move |owned: u64| {
            let inside = edges.iter().copied().filter(|edge| edge.iter().all(|end| (owned | ends) >> end & 1 == 1));
            Sets::of(order, inside).joined(terminals)
        });
        Self { cells: ((1 << order) - 1) & !ends, holds_a_set, memo: HashMap::new() }
    }

    fn finished(&self, [maker, breaker]: [u64; 2]) -> Option<usize> {
        if (self.holds_a_set)(maker) { Some(0) } else { (!(self.holds_a_set)(self.cells & !breaker)).then_some(1) }
    }

    /// Each legal move, with what [`Self::result`] gives after it.
    fn options(&mut self, owned: [u64; 2], mover: usize) -> Vec<(usize, (usize, u32))> {
        let free = if self.finished(owned).is_some() { 0 } else { self.cells & !(owned[0] | owned[1]) };
        let after = |cell: usize| [0, 1].map(|side| owned[side] | u64::from(side == mover) << cell);
        members(free).map(|cell| (cell, self.result(after(cell), 1 - mover))).collect()
    }

    /// The winner, and how many moves it makes if it hurries and the loser delays.
    pub fn result(&mut self, owned: [u64; 2], mover: usize) -> (usize, u32) {
        if let Some(known) = self.memo.get(&(owned, mover)).copied().or_else(|| Some((self.finished(owned)?, 0))) {
            return known;
        }
        let options = Vec::from_iter(self.options(owned, mover).into_iter().map(|(_, result)| result));
        let soonest =
            options.iter().filter(|&&(winner, _)| winner == mover).map(|&(_, moves)| (mover, moves + 1)).min();
        let result = soonest.or(options.into_iter().max()).expect("a game that is not over has a move");
        self.memo.insert((owned, mover), result);
        result
    }

    /// The cells that win for the mover, ascending.
    pub fn winning_moves(&mut self, owned: [u64; 2], mover: usize) -> Vec<usize> {
        self.options(owned, mover)
            .into_iter()
            .filter(|&(_, (winner, _))| winner == mover)
            .map(|(cell, _)| cell)
            .collect()
    }
}
