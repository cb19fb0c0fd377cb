//! Keying a fact again, when its checkpoint has another key scheme.
//!
//! A key spells out its whole graph, so the fact is true of any key for that graph. Only the numbering and the hash
//! change.

use crate::Shortcut;
use crate::kernel::batch::{Batch, Splitter};
use crate::kernel::compact::Compact;
use crate::kernel::key::{self, Keyed, Remains};
use crate::kernel::moves::MoveList;
use crate::search::frame::Part;
use crate::table::Hash;
use crate::tuned::Tuned;

#[derive(Default)]
pub(super) struct Rekeyer {
    graph: Compact,
    splitter: Splitter,
    batch: Batch,
    keyed: Keyed,
}

impl Rekeyer {
    /// The hash and the key under which the search would look for the graph of `old`, if that spells one.
    pub(super) fn rekey<R: Tuned>(&mut self, rule: R, old: &[u64]) -> Option<(Hash, &[u64])> {
        let (head, mut pass) = (old[0] & 3, MoveList::default());
        key::decode(old, &mut self.graph)?;
        pass.push_set(&[]);
        self.splitter.split(&self.graph, rule, &pass.lot(0), &mut self.batch);
        let from = Remains { graph: &self.graph, batch: &self.batch, lane: 0 };

        // As in `search/misere.rs`: a sum's hash adds up its parts', and the paths that stand for *2 come last.
        let (is_misere, mut kept, mut twos) = (head & 2 != 0, Vec::new(), 0);
        for layer in self.splitter.layers.iter().filter(|layer| layer.lanes & 1 != 0) {
            let part = Part::new(layer, 0, 0, rule, head);
            let is_two = layer.paths & 1 != 0 && usize::from(part.order) == R::STAR_TWO && rule.uses(Shortcut::Heaps);
            if is_misere && is_two { twos += 1 } else { kept.push((part.hash, part.root)) }
        }
        kept.sort_unstable();
        self.keyed.begin();
        kept.iter().for_each(|&(_, root)| self.keyed.append(from, root));
        (0..twos).for_each(|_| self.keyed.append_path(R::STAR_TWO));
        self.keyed.finish(head);
        let hash = match kept[..] {
            _ if is_misere => Hash::of(kept.iter().map(|(hash, _)| hash.bits() >> 12).sum::<u64>() + twos),
            [(hash, _)] => hash,
            _ => return None,
        };
        (self.keyed.graph.order() == self.graph.order()).then_some((hash, &self.keyed.key))
    }
}
