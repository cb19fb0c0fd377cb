//! Moves, and the values of short pieces: the recurrence's constants and initial values.

use std::collections::HashMap;

use super::{Block, Unfit};
use crate::kernel::compact::Compact;
use crate::kernel::moves::MoveList;
use crate::rule::MOST_MOVES;
use crate::{Moves, Piece, Rule};
use graphgames_core::budget::{Meter, Stop};

/// What a move costs besides the vertices and edges that it goes over.
const OVERHEAD: usize = 40;

pub(super) struct Short<'a> {
    rule: &'a dyn Rule,
    meter: &'a Meter,
    known: HashMap<Block, u16, foldhash::fast::RandomState>,
    /// What may still be spent.
    work: usize,
    room: usize,
}

impl<'a> Short<'a> {
    pub(super) fn new(rule: &'a dyn Rule, meter: &'a Meter, memory: usize, work: usize) -> Self {
        Self { rule, meter, known: HashMap::default(), work, room: memory }
    }

    /// What each move of a connected graph deletes, ascending.
    fn moves_within(&mut self, piece: &Block) -> Result<Vec<Vec<u32>>, Unfit> {
        let (mut lists, mut graph, mut list) = (vec![Vec::new(); piece.order], Compact::default(), MoveList::default());
        for &[a, b] in &piece.edges {
            lists[a as usize].push(b as u16 + 1);
            lists[b as usize].push(a as u16 + 1);
        }
        graph.clear();
        lists.iter().for_each(|neighbours| graph.push(neighbours));
        let whole = Piece::whole(&graph);
        let listed = self.rule.moves(&whole, &mut Moves::new(&mut list, whole, MOST_MOVES, self.meter));
        self.meter.check()?;
        let cost = list.len() * (OVERHEAD + piece.order + piece.edges.len());
        self.work = self.work.checked_sub(cost).filter(|_| listed.is_ok()).ok_or(Unfit::Work)?;
        Ok(list.iter().map(|set| set.iter().map(|&number| u32::from(number) - 1).collect()).collect())
    }

    /// The same for any graph.
    pub(super) fn moves(&mut self, graph: &Block) -> Result<Vec<Vec<u32>>, Unfit> {
        let ((pieces, homes), mut all) = (graph.pieces(&[]), Vec::new());
        for (home, piece) in (0..).zip(&pieces) {
            let vertices: Vec<_> = (0..graph.order as u32).filter(|&v| homes[v as usize] == Some(home)).collect();
            let moves = self.moves_within(piece)?;
            all.extend(moves.iter().map(|set| set.iter().map(|&vertex| vertices[vertex as usize]).collect()));
        }
        Ok(all)
    }

    /// The value of a sum of connected graphs.
    pub(super) fn value(&mut self, pieces: impl IntoIterator<Item = Block>) -> Result<u16, Unfit> {
        let mut sum = 0;
        for piece in pieces {
            sum ^= self.known.get(&piece).copied().map_or_else(|| self.solve(piece), Ok)?;
        }
        Ok(sum)
    }

    fn solve(&mut self, piece: Block) -> Result<u16, Unfit> {
        let mut options = Vec::new();
        for deleted in self.moves_within(&piece)? {
            options.push(self.value(piece.pieces(&deleted).0)?);
        }
        let value = (0..=u16::MAX).find(|value| !options.contains(value)).ok_or(Unfit::Work)?;
        self.room = self.room.checked_sub(128 + 8 * piece.edges.capacity()).ok_or(Stop::Memory)?;
        self.known.insert(piece, value);
        Ok(value)
    }
}
