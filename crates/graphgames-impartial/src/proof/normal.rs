//! Sums and pairings in normal play.

use std::ops::Range;

use super::Fault;
use super::bits::{Host, Kind};
use super::ledger::Entry;
use super::prover::{Need, Node, Piece, Prover, Sort};
use crate::Shortcut;
use crate::knowledge::Knowledge;
use crate::shortcuts::pairing;
use crate::tuned::Tuned;

/// The places in `node.pieces` of an option's components.
fn places(node: &Node, option: usize) -> Range<usize> {
    let start = node.pieces.partition_point(|piece| (piece.part.option as usize) < option);
    start..start + node.pieces[start..].iter().take_while(|piece| piece.part.option as usize == option).count()
}

impl<R: Tuned> Prover<'_, '_, R> {
    /// Roughly the logarithm of what is left to do for an option's value.
    pub(super) fn unproved_effort(&self, node: &Node, option: usize) -> u32 {
        let parts = node.pieces[places(node, option)].iter().map(|piece| piece.part);
        parts
            .filter(|part| !self.ledger.seems_valued(part.hash, false))
            .map(|part| u32::from(part.effort))
            .max()
            .unwrap_or(0)
    }

    /// Adds an option's components to the sum in `node.bits`, and returns the XOR of all but the main one. With no need
    /// there is no main one, and the sum is left open.
    pub(super) fn normal_sum(
        &mut self,
        node: &mut Node,
        option: usize,
        host: Host,
        need: Option<Need>,
    ) -> Result<u16, Fault> {
        let (mut places, mut shift) = (places(node, option), 0);
        if places.len() > 1 {
            self.cancel(node, &mut places, host)?;
            // The search left at most one component without its exact value, and that is the one to spare.
            let (hints, pieces) = (self.worker.table().hints(), &mut node.pieces[places.clone()]);
            pieces.sort_by_key(|&Piece { part, is_path }| {
                (!is_path && hints.get(part.hash).value().is_none(), part.effort)
            });
        }
        let main = need.and_then(|_| places.next_back());
        for place in places {
            shift ^= self.add_piece(node, place, host, Need::Value, false)?.value().expect("its value was needed");
        }
        match (main, need) {
            (Some(place), Some(need)) => _ = self.add_piece(node, place, host, need.shifted(shift), true)?,
            (None, Some(_)) => self.add_nothing(node, host, Sort::Summand)?,
            (_, None) => {}
        }
        Ok(shift)
    }

    /// Ends a sum with the graph that has no vertex.
    pub(super) fn add_nothing(&mut self, node: &mut Node, host: Host, sort: Sort) -> Result<(), Fault> {
        self.with_node(|prover, child| {
            child.set_empty(prover.worker.key_head(), sort);
            let known = Some(Knowledge::exactly((sort != Sort::Summand).into()));
            let entry =
                prover.already(child, Need::Value).map_or_else(|| prover.prove(child, Need::Value, known), Ok)?;
            prover.add_to_sum(node, host, child, entry, true);
            Ok(())
        })
    }

    /// Adds each pair of equal components to the sum, and moves it out of `places`.
    fn cancel(&mut self, node: &mut Node, places: &mut Range<usize>, host: Host) -> Result<(), Fault> {
        node.pieces[places.clone()].sort_by_key(|piece| piece.part.hash);
        let mut place = places.start;
        while place + 1 < places.end {
            let [one, other] = [place, place + 1].map(|place| node.pieces[place].part);
            let are_equal = one.hash == other.hash
                && self.with_node(|prover, first| {
                    prover.with_node(|prover, second| {
                        prover.take_part(node, one, first)?;
                        prover.take_part(node, other, second)?;
                        if first.key() != second.key() {
                            return Ok::<_, Fault>(false);
                        }
                        let entry = prover.list(first)?;
                        [first, second].into_iter().for_each(|copy| prover.add_to_sum(node, host, copy, entry, false));
                        Ok(true)
                    })
                })?;
            if are_equal {
                node.pieces.swap(place, places.start);
                node.pieces.swap(place + 1, places.start + 1);
                (places.start, place) = (places.start + 2, place + 1);
            }
            place += 1;
        }
        Ok(())
    }

    fn add_piece(
        &mut self,
        node: &mut Node,
        place: usize,
        host: Host,
        need: Need,
        is_main: bool,
    ) -> Result<Knowledge, Fault> {
        let piece = node.pieces[place];
        self.with_node(|prover, child| {
            prover.take_part(node, piece.part, child)?;
            let entry = prover.already(child, need).map_or_else(|| prover.prove_piece(node, piece, child, need), Ok)?;
            prover.add_to_sum(node, host, child, entry, is_main);
            Ok(entry.proved)
        })
    }

    /// Proves what is needed of a component, which is in `child`.
    fn prove_piece(
        &mut self,
        node: &mut Node,
        Piece { part, is_path }: Piece,
        child: &mut Node,
        need: Need,
    ) -> Result<Entry, Fault> {
        let known = if is_path && self.worker.rule.uses(Shortcut::Paths) {
            Knowledge::exactly(self.worker.path_values()[usize::from(part.order)])
        } else {
            self.worker.table().get(child.hash, child.key())
        };
        if part.is_even && known.value().is_none_or(|value| value == 0) {
            let remains = node.frame.remains(&mut self.worker.buffers.splitter, self.worker.rule, part.option as usize);
            let position = &child.frame.position;
            self.worker.check_soon();
            if let Some(images) =
                pairing::find(&position.graph, |vertex| remains.colour(position.origins[vertex].into()))
            {
                child.bits.clear();
                images[1..].iter().for_each(|&image| child.bits.below(image - 1, part.order.into()));
                return self.conclude(child, Kind::Pairing, Knowledge::exactly(0));
            }
        }
        self.prove(child, need, Some(known))
    }
}
