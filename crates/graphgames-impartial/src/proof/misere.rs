//! Sums in misère play: small components as the heaps that they equal, and the rest as one whole position.

use super::Fault;
use super::bits::{Host, Kind};
use super::ledger::Entry;
use super::prover::{Need, Node, Prover, Sort};
use crate::knowledge::Knowledge;
use crate::search::frame::Part;
use crate::shortcuts::heaps::Class;
use crate::tuned::Tuned;

type Classified = Vec<(Part, Class)>;

fn total<'a>(parts: impl IntoIterator<Item = &'a (Part, Class)>) -> Class {
    parts.into_iter().fold(Class::heap(0), |sum, &(_, class)| sum.plus(class))
}

impl<R: Tuned> Prover<'_, '_, R> {
    fn classify(&mut self, node: &mut Node, option: usize) -> Result<Classified, Fault> {
        let places: Vec<_> = node.frame.parts_from(node.frame.options[option].head).collect();
        places
            .into_iter()
            .map(|place| Ok((node.frame.parts[place], self.worker.classify(&mut node.frame, place)?)))
            .collect()
    }

    /// Adds an option of a whole position to `node.bits`, reduced just as the search reduces it.
    pub(super) fn whole_sum(&mut self, node: &mut Node, option: usize, host: Host, need: Need) -> Result<(), Fault> {
        let mut heaps = Vec::new();
        let reduced = self.worker.reduce(&mut node.frame, option, |part| heaps.push(part))?;
        for part in heaps {
            // What is left of the paths that stand for heaps, the checker counts for itself.
            if usize::from(part.root) <= node.order::<R>() {
                self.add_heap(node, host, part, Need::Value, false)?;
            }
        }
        let Some(hash) = reduced.hash() else { return self.add_nothing(node, host, Sort::Whole(0)) };
        self.with_node(|prover, child| {
            prover.worker.assemble(&mut node.frame, option, &reduced, &mut child.frame);
            (child.hash, child.shape, child.sort) = (hash, reduced.shape(), Sort::Whole(reduced.twos));
            let need = need.shifted(reduced.shift);
            let entry = prover.already(child, need).map_or_else(|| prover.prove(child, need, None), Ok)?;
            prover.add_to_sum(node, host, child, entry, true);
            Ok(())
        })
    }

    /// Adds a component as a summand: with the heap that it equals, or with an option that equals the heap in `need`.
    pub(super) fn add_heap(
        &mut self,
        node: &mut Node,
        host: Host,
        part: Part,
        need: Need,
        is_main: bool,
    ) -> Result<(), Fault> {
        self.with_node(|prover, child| {
            prover.take_part(node, part, child)?;
            let entry = prover.already(child, need).map_or_else(|| prover.prove_heap(child, need), Ok)?;
            prover.add_to_sum(node, host, child, entry, is_main);
            Ok(())
        })
    }

    /// Spells out what [`Class::with_options`] found.
    fn prove_heap(&mut self, node: &mut Node, need: Need) -> Result<Entry, Fault> {
        let twins = self.open(node)?;
        let options = (0..node.frame.options.len()).map(|option| self.classify(node, option));
        let options = options.collect::<Result<Vec<_>, _>>()?;
        let classes: Vec<_> = options.iter().map(total).collect();
        // A heap's value shows all its options at once.
        let own = Class::with_options(&classes).heap;
        if let (Need::Not(heap), None) = (need, own) {
            let option = classes.iter().position(|class| class.heap.map(u16::from) == Some(heap));
            let option = option.expect("its class has that option");
            self.begin_option(node, option);
            self.heap_sum(node, &options[option], heap as u8)?;
            return self.conclude(node, Kind::Option, Knowledge::default().without(heap));
        }
        let heap = own.expect("its class is a heap");
        self.begin_value(node, heap.into(), &twins);
        options.iter().try_for_each(|parts| self.heap_sum(node, parts, heap))?;
        self.conclude(node, Kind::Value, Knowledge::exactly(heap.into()))
    }

    /// Adds an option of a summand: as a heap if it is one, and otherwise as having an option that equals `heap`.
    fn heap_sum(&mut self, node: &mut Node, parts: &Classified, heap: u8) -> Result<(), Fault> {
        let host = node.host::<R>();
        let (main, need) = if total(parts).heap.is_some() {
            // With the largest heap last, the others only shift it.
            let Some(main) = (0..parts.len()).max_by_key(|&place| parts[place].1.heap) else {
                return self.add_nothing(node, host, Sort::Summand);
            };
            (main, Need::Value)
        } else {
            let reply = |main: usize| {
                let rest = total(parts[..main].iter().chain(&parts[main + 1..])).heap?;
                let size = heap ^ rest;
                (parts[main].1.has_option(size) && size.min(rest) < 2).then_some((main, Need::Not(size.into())))
            };
            (0..parts.len()).find_map(reply).expect("its class has a reply to every move")
        };
        for &(part, _) in parts[..main].iter().chain(&parts[main + 1..]) {
            self.add_heap(node, host, part, Need::Value, false)?;
        }
        self.add_heap(node, host, parts[main].0, need, true)
    }
}
