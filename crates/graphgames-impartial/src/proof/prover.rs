//! The walk: proving a fact about one graph, after the facts about its options that it rests on.

use std::io::{BufWriter, Write};
use std::sync::atomic::Ordering::Relaxed;

use super::Fault;
use super::bits::{Bits, Host, Kind};
use super::ledger::{Entry, Ledger};
use crate::Shortcut;
use crate::kernel::key::Keyed;
use crate::kernel::lanes::LANES;
use crate::knowledge::{ANY, Knowledge};
use crate::search::frame::{Frame, Part};
use crate::search::odds::Shape;
use crate::search::worker::Worker;
use crate::shortcuts::twins::Twins;
use crate::table::Hash;
use crate::tuned::Tuned;

/// What must be shown of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Value,
    /// That it does not have this value, which is so.
    Not(u16),
}

impl Need {
    /// The same of one summand, when the others come to `shift`.
    pub(super) fn shifted(self, shift: u16) -> Self {
        if let Self::Not(value) = self { Self::Not(value ^ shift) } else { self }
    }

    /// The question that settles it.
    pub(super) fn question(self) -> u16 {
        if let Self::Not(value) = self { value } else { ANY }
    }
}

/// What the facts about a graph mean. `docs/certificates.md` has the two sorts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sort {
    #[default]
    Summand,
    /// The graph ends with so many paths that stand for heaps of 2, which the checker knows as heaps.
    Whole(u16),
}

/// A component of an option.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) part: Part,
    pub(super) is_path: bool,
}

/// One graph on the way down.
#[derive(Default)]
pub(super) struct Node {
    pub(super) frame: Frame,
    pub(super) hash: Hash,
    pub(super) shape: Shape,
    pub(super) sort: Sort,
    /// In normal play, the components of the options, in order of option. The search leaves some of them out.
    pub(super) pieces: Vec<Piece>,
    /// The part of its step that comes after the graph's number.
    pub(super) bits: Bits,
}

impl Node {
    /// The number of vertices that the checker sees.
    pub(super) fn order<R: Tuned>(&self) -> usize {
        self.frame.position.graph.order()
            - if let Sort::Whole(twos) = self.sort { usize::from(twos) * R::STAR_TWO } else { 0 }
    }

    pub(super) fn host<R: Tuned>(&self) -> Host<'static> {
        Host { numbers: &[], order: self.order::<R>() }
    }

    pub(super) fn key(&self) -> &[u64] {
        &self.frame.position.key
    }

    /// Becomes the graph with no vertex.
    pub(super) fn set_empty(&mut self, head: u64, sort: Sort) {
        self.frame.position.begin();
        self.frame.position.finish(head);
        (self.hash, self.sort) = (Hash::default(), sort);
    }
}

pub(super) struct Prover<'a, 'w, R> {
    pub(super) worker: &'a mut Worker<'w, R>,
    pub(super) ledger: &'a mut Ledger,
    pub(super) out: BufWriter<&'a mut dyn Write>,
    record: Bits,
    is_used: Vec<bool>,
    #[allow(clippy::vec_box, reason = "nodes are large, and are taken and put back at every step")]
    nodes: Vec<Box<Node>>,
}

impl<'a, 'w, R: Tuned> Prover<'a, 'w, R> {
    pub(super) fn new(worker: &'a mut Worker<'w, R>, ledger: &'a mut Ledger, out: &'a mut dyn Write) -> Self {
        let (out, (record, is_used, nodes)) = (BufWriter::with_capacity(1 << 16, out), Default::default());
        Self { worker, ledger, out, record, is_used, nodes }
    }

    #[inline]
    pub(super) fn with_node<T>(&mut self, work: impl FnOnce(&mut Self, &mut Node) -> T) -> T {
        let mut node = self.nodes.pop().unwrap_or_default();
        node.frame.remoteness.clear();
        node.frame.places.clear();
        let result = work(self, &mut node);
        self.nodes.push(node);
        result
    }

    /// Makes `child` one component of an option of `node`.
    #[inline]
    pub(super) fn take_part(&mut self, node: &mut Node, part: Part, child: &mut Node) -> Result<(), Fault> {
        self.worker.spend(&mut node.frame)?;
        let remains = node.frame.remains(&mut self.worker.buffers.splitter, self.worker.rule, part.option as usize);
        child.frame.position.set(self.worker.key_head(), remains, part.root);
        child.frame.places.inherit(&node.frame.places, &child.frame.position.origins);
        (child.hash, child.shape, child.sort) = (part.hash, part.shape, Sort::Summand);
        Ok(())
    }

    #[inline]
    pub(super) fn look_up(&self, node: &Node) -> Option<Entry> {
        self.ledger.get(node.hash, node.sort != Sort::Summand, node.key())
    }

    /// The graph's entry, if the proof already has what is needed.
    #[inline]
    pub(super) fn already(&self, node: &Node, need: Need) -> Option<Entry> {
        self.look_up(node).filter(|entry| entry.proved.decides(need.question()))
    }

    pub(super) fn write(&mut self) -> Result<(), Fault> {
        let written = self.record.write(&mut self.out)?;
        let total = &self.worker.crew.proof_bytes;
        total.store(total.load(Relaxed) + written, Relaxed);
        Ok(())
    }

    /// Lists the graph, unless it has been.
    pub(super) fn list(&mut self, node: &Node) -> Result<Entry, Fault> {
        self.look_up(node).map_or_else(|| self.list_anew(node, Knowledge::default()), Ok)
    }

    fn list_anew(&mut self, node: &Node, proved: Knowledge) -> Result<Entry, Fault> {
        self.record.begin(Kind::Graph);
        self.record.number(if let Sort::Whole(twos) = node.sort { u32::from(twos) + 1 } else { 0 });
        self.record.graph(&node.frame.position, node.order::<R>());
        self.write()?;
        let entry = Entry { number: self.ledger.count, proved };
        self.ledger.count = self.ledger.count.checked_add(1).filter(|&count| count < u32::MAX).ok_or(Fault::TooLong)?;
        self.ledger.put(node.hash, node.sort != Sort::Summand, node.key(), entry);
        Ok(entry)
    }

    /// Writes the step whose reasons are in `node.bits`, and which proves `fact`.
    pub(super) fn conclude(&mut self, node: &Node, kind: Kind, fact: Knowledge) -> Result<Entry, Fault> {
        let entry = match self.look_up(node) {
            None => self.list_anew(node, fact)?,
            Some(Entry { number, proved }) => {
                let entry = Entry { number, proved: proved.and(fact) };
                self.ledger.put(node.hash, node.sort != Sort::Summand, node.key(), entry);
                entry
            }
        };
        self.record.begin(kind);
        self.record.number(self.ledger.count - 1 - entry.number);
        self.record.append(&node.bits);
        self.write().map(|()| entry)
    }

    pub(super) fn conclude_claim(&mut self, node: &Node) -> Result<(), Fault> {
        self.record.begin(Kind::Claim);
        self.record.append(&node.bits);
        self.write()
    }

    /// Adds a listed graph to the sum in `node.bits`. The main one ends it.
    pub(super) fn add_to_sum(&mut self, node: &mut Node, host: Host, child: &Node, entry: Entry, is_main: bool) {
        let piece: &Keyed = &child.frame.position;
        node.bits.flag(!is_main);
        node.bits.number(entry.number);
        node.bits.placement(piece, child.order::<R>(), &node.frame.position.graph, host, &mut self.is_used);
    }

    /// Makes the options in the checker's order, but for those that the twins which it returns make needless.
    pub(super) fn open(&mut self, node: &mut Node) -> Result<Vec<[u16; 2]>, Fault> {
        let (order, worker) = (node.order::<R>() as u16, &mut *self.worker);
        let Frame { position: Keyed { graph, .. }, moves, .. } = &mut node.frame;
        worker.rule.list(graph, moves, &worker.meter).map_err(|error| worker.crew.fail(error))?;
        moves.sort();
        let mut pairs = Vec::new();
        if moves.len() > 2 * LANES && worker.rule.uses(Shortcut::Twins) {
            let mut twins = Twins::of(graph);
            twins.previous[usize::from(order) + 1..].fill(0);
            twins.thin_out(moves);
            pairs
                .extend(twins.previous.iter().zip(0..).filter(|&(&lower, _)| lower != 0).map(|(&lower, v)| [lower, v]));
        }
        if usize::from(order) < graph.order() {
            let first = moves.ends.partition_point(|ends| ends[0] <= order);
            moves.ends.swap(first, first + 1);
            moves.ends.truncate(first + 2);
        }
        self.expand(node).map(|()| pairs)
    }

    /// Makes the options of the moves in `node`.
    pub(super) fn expand(&mut self, node: &mut Node) -> Result<(), Fault> {
        node.frame.begin();
        node.pieces.clear();
        let mut first = 0;
        while self.worker.expand_batch(&mut node.frame)? {
            for (lane, option) in (first..node.frame.options.len()).enumerate().filter(|_| !self.worker.misere) {
                let layers =
                    self.worker.buffers.splitter.layers.iter().take_while(|layer| layer.lanes >> lane & 1 == 1);
                node.pieces.extend(layers.map(|layer| Piece {
                    part: Part::new(layer, lane, option, self.worker.rule, self.worker.key_head()),
                    is_path: layer.paths >> lane & 1 == 1,
                }));
            }
            first = node.frame.options.len();
        }
        Ok(())
    }

    /// Starts the reasons for a step that goes through one option.
    pub(super) fn begin_option(&mut self, node: &mut Node, option: usize) {
        let (order, made) = (node.order::<R>(), node.frame.moves.get(option));
        node.bits.clear();
        if usize::from(made[0]) > order {
            node.bits.number(0);
            return node.bits.flag(option + 1 == node.frame.moves.len());
        }
        node.bits.number(made.len() as u32);
        made.iter().for_each(|&vertex| node.bits.below(usize::from(vertex) - 1, order));
    }

    /// Starts the reasons for a step that goes through every option.
    pub(super) fn begin_value(&mut self, node: &mut Node, value: u16, twins: &[[u16; 2]]) {
        let order = node.order::<R>();
        node.bits.clear();
        node.bits.number(value.into());
        node.bits.number(twins.len() as u32);
        twins.as_flattened().iter().for_each(|&vertex| node.bits.below(usize::from(vertex) - 1, order));
    }

    /// Proves what is needed of a summand in normal play, or of a whole position in misère play. `known` is what the
    /// search has of it for certain, if that is not in the table.
    pub(super) fn prove(&mut self, node: &mut Node, need: Need, known: Option<Knowledge>) -> Result<Entry, Fault> {
        let known = self.ask(node, need, known)?;
        let twins = self.open(node)?;
        if let Need::Not(value @ ..ANY) = need {
            // An option has the value unless the graph's own is lower. Even then, one may be at hand.
            let must_exist = known.value().is_none_or(|own| own > value);
            if let Some(option) = self.witness(node, value, must_exist)? {
                self.begin_option(node, option);
                self.sum(node, option, node.host::<R>(), Need::Value)?;
                return self.conclude(node, Kind::Option, Knowledge::default().without(value));
            }
        }
        let value = known.value().expect("a value that no option rules out is known exactly");
        let lower = (0..value).filter(|_| !node.frame.options.is_empty()).collect::<Vec<_>>();
        let witnesses = lower.into_iter().map(|lower| self.witness(node, lower, true));
        let mut witnesses = witnesses.collect::<Result<Vec<_>, _>>()?;
        witnesses.sort_unstable();
        self.begin_value(node, value, &twins);
        for option in 0..node.frame.options.len() {
            let need = if witnesses.binary_search(&Some(option)).is_ok() { Need::Value } else { Need::Not(value) };
            self.sum(node, option, node.host::<R>(), need)?;
        }
        self.conclude(node, Kind::Value, Knowledge::exactly(value))
    }

    /// What the search says of a graph, which settles the need.
    pub(super) fn ask(&mut self, node: &mut Node, need: Need, known: Option<Knowledge>) -> Result<Knowledge, Fault> {
        let known = known.unwrap_or_else(|| self.worker.table().get(node.hash, node.key()));
        let known = self.worker.ask(&mut node.frame, node.hash, node.shape, known, need.question())?;
        if let Some(facts) = &mut self.ledger.consulted {
            facts.add(node.hash, node.key(), self.worker.table().get(node.hash, node.key()));
        }
        Ok(known)
    }

    /// An option that has `value`: of those that the table hints at, the one that seems to leave least to prove.
    fn witness(&mut self, node: &mut Node, value: u16, must_exist: bool) -> Result<Option<usize>, Fault> {
        let hinted = (0..node.frame.options.len()).filter(|&option| node.frame.options[option].belief.is(value));
        let cost = |&option: &usize| match &node.frame.options[option] {
            choice if self.worker.misere => {
                u32::from(choice.effort) * u32::from(!self.ledger.seems_valued(choice.hash, true))
            }
            _ => self.unproved_effort(node, option),
        };
        if let Some(option) = hinted.min_by_key(cost)
            && self.worker.ask_option(&mut node.frame, option, value)?.is(value)
        {
            return Ok(Some(option));
        }
        Ok(if must_exist { self.worker.find(&mut node.frame, value)? } else { None })
    }

    /// Adds to `node.bits` the sum that an option is, having proved enough of its terms for the need.
    pub(super) fn sum(&mut self, node: &mut Node, option: usize, host: Host, need: Need) -> Result<(), Fault> {
        if self.worker.misere {
            self.whole_sum(node, option, host, need)
        } else {
            self.normal_sum(node, option, host, Some(need)).map(drop)
        }
    }
}
