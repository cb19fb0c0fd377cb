//! The graphs that a proof has listed, and the facts about them.

use super::records::{Bits, KIND_BITS, Memory};
use crate::Failure;
use crate::rejection::{Rejection, ensure};

const MOST_VERTICES: u32 = 4096;
/// Graphs are kept in blocks of this many, so that growing never needs room for two copies of them all.
const BLOCK: usize = 1 << 10;
/// The most that the checker's buffers take for each vertex and edge of the graph in hand.
pub(super) const WORKING_BYTES: usize = 64;

/// What the facts about a graph mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// To have the value n is to equal a nim heap of n, in every sum.
    Summand,
    /// The values are the misère Grundy values of the graph beside this many nim heaps of 2.
    Whole(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub(super) value: Option<u16>,
    /// Bit n says that some option has the value n.
    pub(super) options: u32,
}

/// A graph as it is listed.
pub(super) struct Drawing {
    pub(super) sort: Sort,
    pub(super) order: usize,
    /// Ascending, each with its lower end first.
    pub(super) edges: Vec<[u32; 2]>,
}

impl Drawing {
    pub(super) const EMPTY: Self = Self { sort: Sort::Summand, order: 0, edges: Vec::new() };

    pub(super) fn read(&mut self, bits: &mut Bits) -> Result<(), Rejection> {
        self.sort = bits.number()?.checked_sub(1).map_or(Sort::Summand, Sort::Whole);
        let (order, mut reached) = (bits.number()?, 0);
        ensure!(order <= MOST_VERTICES, "a graph has {order} vertices, and the limit is {MOST_VERTICES}");
        self.order = order as usize;
        self.edges.clear();
        for vertex in 0..order {
            reached = reached.max(vertex + 1);
            for first in (vertex + 1..reached).step_by(32) {
                let mut row = bits.take((reached - first).min(32))?;
                while row != 0 {
                    self.edges.push([vertex, first + row.trailing_zeros()]);
                    row &= row - 1;
                }
            }
            while bits.flag()? {
                ensure!(reached < order, "a graph reaches more than its {order} vertices");
                self.edges.push([vertex, reached]);
                reached += 1;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Block {
    /// The records that listed the graphs.
    records: Vec<u8>,
    /// Where each graph's record starts.
    graphs: Vec<(usize, Facts)>,
}

#[derive(Default)]
pub(super) struct Listed {
    blocks: Vec<Block>,
    count: usize,
    /// What has been paid for the spare room in the last block's records.
    slack: usize,
}

impl Listed {
    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn add(&mut self, record: &[u8], memory: &mut Memory) -> Result<(), Failure> {
        if self.count.is_multiple_of(BLOCK) {
            self.blocks.last_mut().into_iter().for_each(|full| full.records.shrink_to_fit());
            memory.spend(BLOCK * size_of::<(usize, Facts)>() + 4 * size_of::<Block>())?;
            self.blocks.push(Block { records: Vec::new(), graphs: Vec::with_capacity(BLOCK) });
        }
        let block = &mut self.blocks[self.count / BLOCK];
        memory.spend(record.len())?;
        memory.widen(&mut self.slack, 2 * (block.records.len() + record.len()))?;
        block.graphs.push((block.records.len(), Facts::default()));
        block.records.extend_from_slice(record);
        self.count += 1;
        Ok(())
    }

    /// Draws the graph with this number, and returns what is known of it.
    #[inline]
    pub(super) fn get(&self, number: usize, drawing: &mut Drawing) -> Result<Facts, Rejection> {
        ensure!(number < self.count, "it names a graph that has not been listed");
        let block = &self.blocks[number / BLOCK];
        let (start, facts) = block.graphs[number % BLOCK];
        let bits = &mut Bits::new(&block.records[start..]);
        bits.take(KIND_BITS).and_then(|_| drawing.read(bits)).map(|()| facts)
    }

    pub(super) fn facts_mut(&mut self, number: usize) -> &mut Facts {
        &mut self.blocks[number / BLOCK].graphs[number % BLOCK].1
    }
}
