//! A Maker–Breaker game as plain data, which is all that the engine, a checkpoint and a cluster know of it.

use serde::{Deserialize, Serialize};

use crate::bits::{Bits, Cell};

/// The most cells that a game may have, with its terminals.
pub(crate) const MOST_CELLS: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Rules {
    /// How many cells there are, with the terminals.
    pub(crate) order: usize,
    /// With these, the winning sets are the paths between them, and a row holds a cell's neighbours.
    pub(crate) terminals: Option<[Cell; 2]>,
    /// The winning sets or the neighbours, each in [`Rules::width`] words.
    rows: Vec<u64>,
}

impl Rules {
    /// With so many empty rows.
    pub(crate) fn new(order: usize, terminals: Option<[Cell; 2]>, rows: usize) -> Self {
        let mut rules = Self { order, terminals, rows: Vec::new() };
        rules.rows = vec![0; rows * rules.width()];
        rules
    }

    /// The engine is compiled for these three.
    pub(crate) fn width(&self) -> usize {
        match self.order {
            ..=64 => 1,
            65..=128 => 2,
            _ => MOST_CELLS / 64,
        }
    }

    pub(crate) fn add(&mut self, row: usize, cell: Cell) {
        let place = row * self.width() + usize::from(cell / 64);
        self.rows[place] |= 1 << (cell % 64);
    }

    pub(crate) fn rows<const W: usize>(&self) -> Vec<Bits<W>> {
        self.rows.chunks_exact(W).map(Bits::from_words).collect()
    }
}

/// The cells that Maker and Breaker own.
pub(crate) type Claims = [Vec<Cell>; 2];
