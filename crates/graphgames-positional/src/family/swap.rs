//! The swap rule. Its move is Cut's pick of Short's only stone, which is mirrored in the long diagonal and changes hands.
//!
//! The mirror exchanges the two sides' goals. So a swap wins exactly if the opening did, and whoever opens loses.

use crate::bits::Cell;
use crate::board::{BREAKER, MAKER};
use crate::engine::{Side, Solution};
use crate::rules::Claims;

/// The stone that Cut may swap, if Cut is to move.
pub(super) fn stone(claims: &Claims) -> Option<Cell> {
    if let ([stone], []) = (&claims[MAKER][..], &claims[BREAKER][..]) { Some(*stone) } else { None }
}

/// The board's cells come row by row, and then its two terminals.
fn side_of(order: usize) -> Cell {
    (order - 2).isqrt() as Cell
}

pub(super) fn swapped(stone: Cell, order: usize) -> Claims {
    let side = side_of(order);
    [Vec::new(), vec![stone % side * side + stone / side]]
}

/// Whether an opening is likely to win. Those on the two rows by Short's own edges, and in the sharp corners, seldom do.
pub(super) fn looks_strong(stone: Cell, order: usize) -> bool {
    let side = side_of(order);
    let (row, column) = (stone / side, stone % side);
    row + column + 1 == side || (row.min(side - 1 - row) >= 2 && (3..2 * side - 4).contains(&(row + column)))
}

/// An opening that is about as likely to win as to lose.
pub(super) fn even_opening(order: usize) -> Cell {
    let side = side_of(order);
    side * side.saturating_sub(1).min(2)
}

/// Makes the answer of the plain game that of the game with a swap.
pub(super) fn adjust(claims: &Claims, order: usize, solution: &mut Solution) {
    // On a board of one cell, the opening ends the game.
    if side_of(order) == 1 {
        return;
    }
    let [short, cut] = &mut solution.sides;
    if let Some(stone) = stone(claims).filter(|_| cut.winner == Some(MAKER)) {
        *cut = Side { winner: Some(BREAKER), winning_moves: vec![stone], ..Side::default() };
    } else if claims.iter().all(Vec::is_empty) {
        *short = Side { winner: Some(BREAKER), ..Side::default() };
    }
}
