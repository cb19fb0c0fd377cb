//! The rules of inference. A fact is recorded only once its step has passed, so none can rest on itself.

use super::games::{Game, Moves};
use super::listed::{Drawing, Sort, WORKING_BYTES};
use super::records::{Bits, Memory};
use super::simple::Simple;
use super::sums::{Known, Sums};
use crate::Failure;
use crate::rejection::{Rejection, ensure};

pub(super) struct Checker {
    pub(super) sums: Sums,
    pub(super) memory: Memory,
    /// The graph that the step is about, as listed and as lists of neighbours.
    pub(super) drawing: Drawing,
    pub(super) graph: Simple,
    moves: Moves,
    paid: usize,
}

impl Checker {
    pub(super) fn new(game: Game, misere: bool, memory: Memory) -> Self {
        let (graph, moves) = Default::default();
        Self { sums: Sums::new(game, misere), memory, drawing: Drawing::EMPTY, graph, moves, paid: 0 }
    }

    /// Gives a graph the next number. It asserts nothing.
    pub(super) fn list(&mut self, record: &[u8], bits: &mut Bits) -> Result<(), Failure> {
        // Each edge is a 1 in the record, and each vertex a 0.
        let ones: usize = record.iter().map(|byte| byte.count_ones() as usize).sum();
        self.memory.widen(&mut self.paid, WORKING_BYTES * (ones + (8 * record.len()).min(1 << 12)))?;
        self.drawing.read(bits)?;
        ensure!(self.sums.misere || self.drawing.sort == Sort::Summand, "only misère play has whole positions");
        self.sums.listed.add(record, &mut self.memory)
    }

    /// Reads which graph a step is about, counting back from the last.
    fn subject(&mut self, bits: &mut Bits) -> Result<usize, Rejection> {
        let listed = &self.sums.listed;
        let number = listed.count().wrapping_sub(1).wrapping_sub(bits.number()? as usize);
        listed.get(number, &mut self.drawing)?;
        self.graph.set(self.drawing.order, &self.drawing.edges);
        Ok(number)
    }

    /// Reads what is left when one of the subject's heaps of 2 becomes a heap of `size`.
    pub(super) fn after_heap_move(&mut self, size: u16, bits: &mut Bits) -> Result<Known, Rejection> {
        let Sort::Whole(twos @ 1..) = self.drawing.sort else {
            return Err(Rejection::because("there is no heap to move in"));
        };
        let mut known = self.sums.read(&self.graph, &[], Sort::Whole(twos - 1), bits)?;
        known.shift ^= size;
        Ok(known)
    }

    /// One move leaves a position whose value is known. So the graph has an option of that value.
    pub(super) fn option(&mut self, bits: &mut Bits) -> Result<(), Failure> {
        let (subject, size) = (self.subject(bits)?, bits.number()?);
        ensure!(size <= u32::BITS, "it names a move of {size} vertices");
        let mut made = [0; u32::BITS as usize];
        let made = &mut made[..size as usize];
        made.iter_mut().try_for_each(|vertex| bits.below(self.graph.order()).map(|read| *vertex = read))?;
        let known = if made.is_empty() {
            self.after_heap_move(bits.flag()?.into(), bits)?
        } else {
            ensure!(self.sums.game.is_move(&self.graph, made), "{made:?} is not a move");
            self.sums.read(&self.graph, made, self.drawing.sort, bits)?
        };
        let bit = known.value().and_then(|value| 1u32.checked_shl(value.into()));
        self.sums.listed.facts_mut(subject).options |=
            bit.ok_or_else(|| Rejection::because("the option has no known value below 32"))?;
        Ok(())
    }

    /// No option has the value n, and each lower value is some option's. So the graph has the value n.
    pub(super) fn value(&mut self, bits: &mut Bits) -> Result<(), Failure> {
        let (subject, value, sort) = (self.subject(bits)?, bits.number()?, self.drawing.sort);
        let value = u16::try_from(value).map_err(|_| Rejection(format!("no graph has the value {value}")))?;
        let twins = self.twins(bits)?;
        let (mut values, mut has_move) = (Vec::new(), false);
        let mut admit = |known: Known, made: &[u32]| {
            ensure!(known.lacks(value), "the move {made:?} may leave the value {value}");
            values.extend(known.value());
            has_move = true;
            Ok::<_, Rejection>(())
        };
        self.sums.game.list(&self.graph, &mut self.moves, &mut self.memory)?;
        for made in self.moves.iter() {
            // Swapping a vertex for its lower twin gives an earlier move that leaves the same graph.
            let has_spare_twin = |&vertex: &u32| twins.get(vertex as usize).is_some_and(|twin| !made.contains(twin));
            if !made.iter().any(has_spare_twin) {
                let known = self.sums.read(&self.graph, made, sort, bits);
                admit(known.map_err(|why| Rejection(format!("after the move {made:?}: {why}")))?, made)?;
            }
        }
        for size in (0..2).filter(|_| matches!(sort, Sort::Whole(1..))) {
            admit(self.after_heap_move(size, bits)?, &[])?;
        }
        if !has_move {
            let right = u16::from(sort != Sort::Summand);
            ensure!(value == right, "a position with no move has the value {right}, not {value}");
        } else if let Some(lower) = (0..value).find(|lower| !values.contains(lower)) {
            ensure!(false, "no option is shown to have the value {lower}");
        } else if self.sums.misere && sort == Sort::Summand {
            // Conway's rule for misère heaps. To equal 0, a game with a move must be won by the mover.
            ensure!(value < 4, "only misère heaps up to 3 are known");
            ensure!(value > 0 || values.contains(&1), "a misère game with a move equals 0 only if it has the option 1");
        }
        let facts = self.sums.listed.facts_mut(subject);
        facts.value = Some(value);
        facts.options |=
            values.iter().filter_map(|&value| 1u32.checked_shl(value.into())).fold(0, |all, bit| all | bit);
        Ok(())
    }

    /// For each vertex a lower twin, or else itself. It is empty if there are none.
    pub(super) fn twins(&self, bits: &mut Bits) -> Result<Vec<u32>, Rejection> {
        let (graph, count) = (&self.graph, bits.number()?);
        let mut twins: Vec<_> = if count > 0 { graph.vertices().collect() } else { Vec::new() };
        for _ in 0..count {
            let (lower, higher) = (bits.below(graph.order())?, bits.below(graph.order())?);
            let others = |vertex| graph.neighbours(vertex).iter().filter(|&&other| other != lower && other != higher);
            ensure!(lower < higher && others(lower).eq(others(higher)), "{lower} and {higher} are not twins, in order");
            twins[higher as usize] = lower;
        }
        Ok(twins)
    }

    /// The second player can mirror every move. So the graph has the value 0.
    pub(super) fn pairing(&mut self, bits: &mut Bits) -> Result<(), Failure> {
        ensure!(!self.sums.misere, "a pairing proves nothing in misère play");
        ensure!(self.sums.game.has_pairing(), "a pairing proves nothing in this game");
        let (subject, graph) = (self.subject(bits)?, &self.graph);
        let images = graph.vertices().map(|_| bits.below(graph.order())).collect::<Result<Vec<_>, _>>()?;
        for (vertex, &image) in graph.vertices().zip(&images) {
            ensure!(image != vertex && images[image as usize] == vertex, "the pairing does not pair vertex {vertex}");
            ensure!(!graph.joins(vertex, image), "the pairing fixes the edge from {vertex} to {image}");
            let is_kept = |&other: &u32| graph.joins(image, images[other as usize]);
            ensure!(graph.neighbours(vertex).iter().all(is_kept), "the pairing is no symmetry at vertex {vertex}");
        }
        self.sums.listed.facts_mut(subject).value = Some(0);
        Ok(())
    }
}
