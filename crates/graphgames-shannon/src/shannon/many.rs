//! More than two terminals. The outcome is that of the pair of them which is worst for Short.
//!
//! She wins going second if one safe region holds them all, and going first if one rigid component does, since any edge
//! of that makes it a region. Let s and t be in different regions of one component. A terminal that shares a component
//! with each of them is in theirs too, as three components that meet in pairs are one. So only the pairs with s or t
//! need solving, and the same holds once Cut has moved.

use super::solve::solve_with;
use super::{Outcome, Position, Side, Solution};
use graphgames_core::EdgeId;

pub(super) fn solve(position: &Position, reach: usize) -> Solution {
    let [s, t] = position.terminals();
    let mut cut_moves = std::collections::BTreeSet::<EdgeId>::new();
    // Solves the pairs with one terminal, and gives the worst. Of equals, it is one whose game is not yet won.
    let mut worst_with = |from| {
        let pairs = position.all_terminals().filter(|&end| end != from).map(|end| [from, end]);
        let rank = |pair| {
            let solved = solve_with(&position.between(pair), reach);
            cut_moves.extend(solved.winning_moves(Side::Cut));
            match solved.outcome() {
                Outcome::Cut => (!solved.is_over()).into(),
                Outcome::First => 2,
                Outcome::Short => 3 + u8::from(solved.is_over()),
            }
        };
        pairs.map(rank).zip(position.all_terminals().filter(|&end| end != from)).min().unwrap_or((0, t))
    };
    let pair = match worst_with(s) {
        (2, other) => match worst_with(other) {
            (..2, far) => [other, far],
            _ => [s, other],
        },
        (_, other) => [s, other],
    };
    let mut solution = solve_with(&position.led_by(pair), reach);
    if solution.outcome() == Outcome::First {
        solution.cut_moves = cut_moves.into_iter().collect();
    }
    solution
}
