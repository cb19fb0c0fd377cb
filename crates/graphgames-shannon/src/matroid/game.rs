//! The switching game on a matroid.
//!
//! One element x is never played. Short wins by securing a set that spans it, and Cut by deleting a set that spans it
//! in the dual. As on a graph, two copies of x raise the rank of the rest in the union by 0 if Short wins, by 2 if Cut
//! wins, and by 1 if the first player wins.

use super::union::Partition;
use super::{Dual, Matroid, complement, members};
use crate::shannon::{Outcome, Side};
use graphgames_core::budget::{Budget, Meter, Stop};
use graphgames_core::text::listed;

/// A solved game on a matroid.
#[derive(Clone, Debug)]
pub struct Solution {
    element: usize,
    outcome: Outcome,
    short_moves: Vec<usize>,
    cut_moves: Vec<usize>,
    bases: Option<[Vec<usize>; 2]>,
}

impl Solution {
    /// Who wins with best play.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The elements that win for `side` if it is to move. There are none if the terminal is a loop or a coloop, since
    /// the game is then over before it starts.
    pub fn winning_moves(&self, side: Side) -> &[usize] {
        match side {
            Side::Short => &self.short_moves,
            Side::Cut => &self.cut_moves,
        }
    }

    /// The proof, unless the first player wins: two disjoint independent sets with one closure, which holds the
    /// terminal. If Cut is the winner, they are such sets of the dual.
    pub fn bases(&self) -> Option<&[Vec<usize>; 2]> {
        self.bases.as_ref()
    }

    /// Lines for a person, with the elements numbered from 1. A list names at most `most` items.
    ///
    /// The wording may change between releases.
    pub fn explain(&self, most: usize) -> Vec<String> {
        let x = format!("element {}", self.element + 1);
        let list = |set: &[usize]| listed(set.iter().map(|element| element + 1), most);
        let over = self.short_moves.is_empty() && self.cut_moves.is_empty();
        let mut lines = vec![match (self.outcome, over) {
            (Outcome::Short, true) => return vec![format!("Short has won: {x} is a loop, a circuit by itself.")],
            (_, true) => return vec![format!("Cut has won: {x} is a coloop, which lies in no circuit.")],
            (Outcome::Short, _) => format!("Short wins whoever starts: it can secure a circuit through {x}."),
            (Outcome::Cut, _) => format!("Cut wins whoever starts: it can break every circuit through {x}."),
            (Outcome::First, _) => format!("Whoever starts wins the game for {x}."),
        }];
        for side in [Side::Short, Side::Cut] {
            lines.push(format!("Winning moves for {side}: {}.", list(self.winning_moves(side))));
        }
        if let Some([first, second]) = &self.bases {
            let winner = self.outcome.winner(Side::Short);
            let (place, loser) = (if winner == Side::Cut { "in the dual, " } else { "" }, winner.opponent());
            lines.extend([
                String::new(),
                format!("Why {winner} wins: {place}two disjoint independent sets span each other and {x}."),
                format!("  First set:  {}", list(first)),
                format!("  Second set: {}", list(second)),
                format!("Whenever {loser} takes an element of one, {winner} takes one of the other that replaces it."),
            ]);
        }
        lines
    }
}

/// Solves the switching game with `element` as the terminal edge, in polynomial time.
///
/// # Panics
/// If `element` is not one of the matroid's.
pub fn solve(matroid: &(impl Matroid + ?Sized), element: usize, budget: &Budget) -> Result<Solution, Stop> {
    assert!(element < matroid.size(), "an element of another matroid");
    let meter = budget.start();
    let mut solution = solve_for_short(matroid, element, &meter)?;
    if solution.outcome == Outcome::Cut {
        let mirror = solve_for_short(&Dual::new(matroid), element, &meter)?;
        (solution.cut_moves, solution.bases) = (mirror.short_moves, mirror.bases);
    }
    Ok(solution)
}

/// If Cut wins whoever starts, its moves and proof are left out.
fn solve_for_short(matroid: &(impl Matroid + ?Sized), element: usize, meter: &Meter) -> Result<Solution, Stop> {
    let rest = complement(matroid.size(), &[element]);
    let mut partition = Partition::greedy(matroid, &rest);
    let in_circuit = loop {
        meter.check()?;
        if let Err(reached) = partition.augment(&partition.unplaced(&rest)) {
            break reached;
        }
    };
    let unspanned = partition.unspanned();
    let mut solution =
        Solution { element, outcome: Outcome::Cut, short_moves: Vec::new(), cut_moves: Vec::new(), bases: None };
    if let Err(reached) = partition.augment(&[element]) {
        let within = |side| partition.set(side).into_iter().filter(|&member| reached[member]).collect();
        (solution.outcome, solution.bases) = (Outcome::Short, Some([0, 1].map(within)));
        solution.short_moves = if matroid.rank(&[element]) == 0 { Vec::new() } else { rest };
    } else if let Some(circuit) = partition.circuit_of_copy(element) {
        let still = partition.unspanned();
        solution.outcome = Outcome::First;
        solution.short_moves = members(&unspanned).filter(|&other| !still[other]).collect();
        solution.cut_moves = members(&circuit).filter(|&other| other != element && !in_circuit[other]).collect();
    }
    Ok(solution)
}
