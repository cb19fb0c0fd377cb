//! The outcome and every winning move, from one basis of the union of two graphic matroids.
//!
//! Let x be a new edge between the terminals. Two copies of x raise the rank by 0 if Short wins, by 2 if Cut wins,
//! and by 1 if the first player wins. That gain is the number of pebbles t can get while s holds both its own.

use std::sync::OnceLock;

use super::minor::{Minor, S};
use super::{EdgeState, Forests, Position, Side, Trees};
use crate::sparsity::arborescences::Split;
use crate::sparsity::pebbles::Pebbles;
use crate::sparsity::tight_sets::tight_sets;
use crate::sparsity::{arborescences, basis};
use graphgames_core::EdgeId;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Short, whoever starts.
    Short,
    /// Whoever starts.
    First,
    /// Cut, whoever starts.
    Cut,
}

impl Outcome {
    /// `short`, `first` or `cut`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Short => "short",
            Self::First => "first",
            Self::Cut => "cut",
        }
    }

    /// The winner when `mover` is to move.
    pub fn winner(self, mover: Side) -> Side {
        match self {
            Self::Short => Side::Short,
            Self::First => mover,
            Self::Cut => Side::Cut,
        }
    }
}

/// A solved position.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) position: Position,
    outcome: Outcome,
    short_moves: Vec<EdgeId>,
    pub(super) cut_moves: Vec<EdgeId>,
    /// `None` once the game is over.
    pub(super) packing: Option<Packing>,
    pub(super) trees: OnceLock<Trees>,
    pub(super) forests: OnceLock<Forests>,
}

impl Solution {
    /// The position that was solved. Of many terminals, the first two are a pair that is worst for Short.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who wins with best play.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The moves that win for `side` if it is to move, ascending. There are none once the game is over.
    pub fn winning_moves(&self, side: Side) -> &[EdgeId] {
        match side {
            Side::Short => &self.short_moves,
            Side::Cut => &self.cut_moves,
        }
    }

    /// Whether the game has already ended.
    pub fn is_over(&self) -> bool {
        self.packing.is_none()
    }
}

/// A basis of the minor, or of enough of it to show that Short wins, with as many pebbles on the terminals as will go.
#[derive(Clone, Debug)]
pub(super) struct Packing {
    pub(super) minor: Minor,
    pub(super) pebbles: Pebbles,
    /// The leaders of the terminals.
    s: u32,
    t: u32,
    split: OnceLock<Split>,
}

impl Packing {
    fn split(&self) -> &Split {
        self.split.get_or_init(|| arborescences::split(&self.pebbles, &[self.s, self.t]))
    }

    /// The edges of one forest in the slots of `tails`. Unless Short wins, forest 0 leaves s apart from t.
    pub(super) fn forest(&self, which: usize, tails: impl Iterator<Item = u32>) -> Vec<u32> {
        forest(&self.pebbles, self.split(), self.t, which, tails).collect()
    }

    pub(super) fn vertices(&self) -> std::ops::Range<u32> {
        0..self.minor.order as u32
    }

    /// The vertices whose edges lie in no circuit.
    pub(super) fn leaders(&self) -> impl Iterator<Item = u32> {
        self.vertices().filter(|&vertex| self.pebbles.is_leader(vertex))
    }

    pub(super) fn ends(&self, edges: &[u32]) -> Vec<[u32; 2]> {
        edges.iter().map(|&edge| self.minor.ends[edge as usize]).collect()
    }

    /// The position's ids for edges of the minor, ascending.
    pub(super) fn originals(&self, edges: impl IntoIterator<Item = u32>) -> Vec<EdgeId> {
        let mut edges: Vec<_> = edges.into_iter().map(|edge| self.minor.original[edge as usize]).collect();
        sort_distinct(&mut edges);
        edges
    }

    /// Cut's moves when the first player wins: the coloops of G on the circuit that the second x closes.
    fn cut_moves(&self) -> Vec<EdgeId> {
        self.originals(self.pebbles.searched_edges())
    }

    /// Short's moves when the first player wins: the edges in a tight set of G + x and in none of G.
    ///
    /// x makes one new tight set: the vertices that can reach no pebble but the three on the terminals.
    fn short_moves(&self) -> Vec<EdgeId> {
        // No edge within a contracted set wins, so where those are most of the graph, the leaders alone are split.
        if 2 * self.leaders().count() > self.minor.order {
            return self.newly_tight(&self.pebbles, self.split(), |vertex| vertex);
        }
        let (pebbles, numbers) = self.pebbles.contracted();
        let split = arborescences::split(&pebbles, &[self.s, self.t].map(|end| numbers[end as usize]));
        self.newly_tight(&pebbles, &split, |vertex| numbers[vertex as usize])
    }

    /// `number` takes a vertex of the minor to one of `pebbles`.
    fn newly_tight(&self, pebbles: &Pebbles, split: &Split, number: impl Fn(u32) -> u32) -> Vec<EdgeId> {
        let inside = |vertex: u32| split.confined[vertex as usize];
        let members = (0..pebbles.order() as u32).filter(|&vertex| inside(vertex));
        let ends = |edge: u32| self.minor.ends[edge as usize].map(&number);
        let [first, second] = [0, 1]
            .map(|which| Vec::from_iter(forest(pebbles, split, number(self.t), which, members.clone()).map(ends)));
        let without = tight_sets(pebbles.order(), [&first, &second]);
        let wins = |[a, b]: [u32; 2]| inside(a) && inside(b) && without[a as usize] != without[b as usize];
        self.originals((0..self.minor.ends.len() as u32).filter(|&edge| wins(ends(edge))))
    }
}

fn forest(
    pebbles: &Pebbles,
    split: &Split,
    t: u32,
    which: usize,
    tails: impl Iterator<Item = u32>,
) -> impl Iterator<Item = u32> {
    let slots = &split.first_slots;
    let flip = pebbles.edge(t, slots[t as usize].into()).is_some();
    tails.filter_map(move |tail| pebbles.edge(tail, usize::from(slots[tail as usize]) ^ usize::from(flip) ^ which))
}

/// Sorts through a bit set, unless the edges are too few to pay for one.
fn sort_distinct(edges: &mut Vec<EdgeId>) {
    let words = edges.iter().max().map_or(0, |last| last.index() / 64 + 1);
    if edges.len() < words {
        return edges.sort_unstable();
    }
    let mut bits = vec![0u64; words];
    edges.drain(..).for_each(|edge| bits[edge.index() / 64] |= 1 << (edge.index() % 64));
    for (mut word, start) in bits.into_iter().zip((0..).step_by(64)) {
        while word != 0 {
            edges.push(EdgeId(start + word.trailing_zeros()));
            word &= word - 1;
        }
    }
}

/// Finds the outcome and all winning moves of both sides, in polynomial time and with no search of the game tree.
pub fn solve(position: &Position) -> Solution {
    if position.has_many_terminals() {
        super::many::solve(position, basis::SHORT_REACH)
    } else {
        solve_with(position, basis::SHORT_REACH)
    }
}

/// Solves the game between the first two terminals. Its trees hold the others too, where they can.
pub(super) fn solve_with(position: &Position, reach: usize) -> Solution {
    let solution = |outcome, short_moves, cut_moves, packing| Solution {
        position: position.clone(),
        outcome,
        short_moves,
        cut_moves,
        packing,
        trees: OnceLock::new(),
        forests: OnceLock::new(),
    };
    let minor = match Minor::new(position) {
        Ok(minor) => minor,
        Err(Side::Short) => return solution(Outcome::Short, Vec::new(), Vec::new(), None),
        Err(Side::Cut) => return solution(Outcome::Cut, Vec::new(), Vec::new(), None),
    };
    let mut pebbles =
        basis::basis_with(minor.order, &minor.ends, minor.others.is_empty().then_some([S, minor.t]), reach);
    let gain = pebbles.gain([S, minor.t]);
    let (s, t) = (pebbles.leader(S), pebbles.leader(minor.t));
    let packing = Packing { minor, pebbles, s, t, split: OnceLock::new() };
    let free = || position.edges(EdgeState::Free).collect();
    match gain {
        0 => solution(Outcome::Short, free(), Vec::new(), Some(packing)),
        1 => solution(Outcome::First, packing.short_moves(), packing.cut_moves(), Some(packing)),
        _ => solution(Outcome::Cut, Vec::new(), free(), Some(packing)),
    }
}
