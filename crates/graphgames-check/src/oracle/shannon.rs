//! The Shannon switching game, played out.

use std::collections::HashMap;

use super::members;
use crate::sets::Sets;

/// The game tree of one board with at most 64 edges. A set of edges is a bit mask.
#[derive(Debug)]
pub struct ShannonTree {
    order: usize,
    edges: Vec<[usize; 2]>,
    terminals: Vec<usize>,
    memo: HashMap<(u64, u64, bool), bool>,
}

impl ShannonTree {
    /// The game on `order` vertices.
    pub fn new(order: usize, edges: &[[usize; 2]], terminals: impl Into<Vec<usize>>) -> Self {
        assert!(edges.len() <= 64, "too many edges for a literal game tree");
        Self { order, edges: edges.to_vec(), terminals: terminals.into(), memo: HashMap::new() }
    }

    /// Whether Short wins with best play.
    pub fn short_wins(&mut self, secured: u64, deleted: u64, short_to_move: bool) -> bool {
        if let Some(&known) = self.memo.get(&(secured, deleted, short_to_move)) {
            return known;
        }
        let wins = self.finished(secured, deleted).unwrap_or_else(|| {
            let mover_wins = self.free(secured, deleted).any(|edge| self.wins(secured, deleted, short_to_move, edge));
            mover_wins == short_to_move
        });
        self.memo.insert((secured, deleted, short_to_move), wins);
        wins
    }

    /// The edges that win for the player to move, ascending.
    pub fn winning_moves(&mut self, secured: u64, deleted: u64, short_to_move: bool) -> Vec<usize> {
        if self.finished(secured, deleted).is_some() {
            return Vec::new();
        }
        self.free(secured, deleted).filter(|&edge| self.wins(secured, deleted, short_to_move, edge)).collect()
    }

    fn wins(&mut self, secured: u64, deleted: u64, short_to_move: bool, edge: usize) -> bool {
        if short_to_move {
            self.short_wins(secured | 1 << edge, deleted, false)
        } else {
            !self.short_wins(secured, deleted | 1 << edge, true)
        }
    }

    fn free(&self, secured: u64, deleted: u64) -> impl Iterator<Item = usize> + use<> {
        let size = self.edges.len();
        members(!(secured | deleted)).take_while(move |&edge| edge < size)
    }

    /// Whether Short has won, if either player has.
    fn finished(&self, secured: u64, deleted: u64) -> Option<bool> {
        let joins = |set: u64| {
            let edges = members(set).map_while(|edge| self.edges.get(edge).copied());
            let mut sets = Sets::of(self.order, edges);
            self.terminals.iter().all(|&end| sets.joined([self.terminals[0], end]))
        };
        if joins(secured) { Some(true) } else { (!joins(!deleted)).then_some(false) }
    }
}
