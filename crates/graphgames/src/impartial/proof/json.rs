//! The JSON certificate of Arc Kayles and Node Kayles.
//!
//! A proof speaks of plain sets of vertices, with no reduction, isomorphism or pairing, so that the checker needs none.
//! The search is only its oracle: it says which option to use, and the proof then goes through that option itself.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::budget::{Budget, Stop};
use crate::certificate::{self, MAX_FACTS, MAX_POSITIONS, MAX_VERTICES, ProofError};
use crate::impartial::engine::{Engine, Job};
use crate::impartial::games::{ArcKayles, NodeKayles};
use crate::impartial::knowledge::ANY;
use crate::impartial::parallel::crew::Halt;
use crate::impartial::search::worker::Worker;
use crate::impartial::solution::Outcome;
use crate::impartial::tuned::Tuned;
use crate::impartial::{AnyRule, Position, Rule};
use crate::options::Options;

type Set = u128;

/// The most that a fact takes, with its share of a hash table that is growing.
const FACT_BYTES: usize = 160;

/// The two games that the format has.
trait Kayles: Tuned + Rule {
    /// Whether a vertex with no neighbour is in no move.
    const NEEDS_EDGES: bool;

    /// What each move leaves of `set`, in which `around` gives a vertex's neighbours.
    fn options(set: Set, around: impl Fn(usize) -> Set) -> Vec<Set>;
}

impl Kayles for ArcKayles {
    const NEEDS_EDGES: bool = true;

    fn options(set: Set, around: impl Fn(usize) -> Set) -> Vec<Set> {
        let from = |a| members(around(a)).filter(move |&b| b > a).map(move |b| set & !(1 << a | 1 << b));
        members(set).flat_map(from).collect()
    }
}

impl Kayles for NodeKayles {
    const NEEDS_EDGES: bool = false;

    fn options(set: Set, around: impl Fn(usize) -> Set) -> Vec<Set> {
        members(set).map(|vertex| set & !(1 << vertex | around(vertex))).collect()
    }
}

/// A proof of a position's outcome, and usually of its value.
#[derive(Debug)]
pub struct Proof {
    game: String,
    position: Position,
    misere: bool,
    outcome: Outcome,
    grundy: Option<u8>,
    facts: Facts,
}

#[derive(Debug, Default)]
struct Facts {
    values: Vec<(Hex, u8)>,
    excluded: Vec<(Hex, u8)>,
}

#[derive(Debug)]
struct Hex(Set);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:x}", self.0))
    }
}

impl Proof {
    /// Refuses a position with too many vertices for a certificate, before any time is spent on it.
    pub(crate) fn check_size(position: &Position) -> Result<(), ProofError> {
        let order = position.survivors().count();
        if order > MAX_VERTICES { Err(ProofError::TooManyVertices(order)) } else { Ok(()) }
    }

    /// Writes the certificate, which `graphgames-check` can verify.
    pub fn write_certificate(&self, out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Body<'a> {
            misere: bool,
            removed: Vec<&'a str>,
            outcome: Outcome,
            grundy: Option<u8>,
            values: &'a [(Hex, u8)],
            excluded: &'a [(Hex, u8)],
        }
        let &Self { ref game, ref position, misere, outcome, grundy, facts: Facts { ref values, ref excluded } } = self;
        let graph = position.graph();
        let removed = position.removed().map(|v| graph.id(v)).collect();
        certificate::write(out, game, graph, Body { misere, removed, outcome, grundy, values, excluded })
    }
}

/// The most facts, and the most positions searched for them.
pub(crate) type Limits = (usize, u64);
pub(crate) const LIMITS: Limits = (MAX_FACTS, MAX_POSITIONS);

/// Proves the value, or with [`Options::outcome_only`] the outcome. `None` if the format lacks the game.
pub(crate) fn prove(
    engine: &mut Engine,
    rule: &AnyRule,
    position: &Position,
    options: &Options,
    budget: &Budget,
    limits: Limits,
) -> Option<Result<Proof, ProofError>> {
    engine.turn_to(rule);
    match rule {
        AnyRule::Arc => Some(Proof::find(engine, ArcKayles, position, options, budget, limits)),
        AnyRule::Node => Some(Proof::find(engine, NodeKayles, position, options, budget, limits)),
        AnyRule::Listed(_) => None,
    }
}

impl Proof {
    fn find<R: Kayles>(
        engine: &mut Engine,
        rule: R,
        position: &Position,
        options: &Options,
        budget: &Budget,
        (most_facts, most_positions): Limits,
    ) -> Result<Self, ProofError> {
        Self::check_size(position)?;
        let (graph, alive) = (position.graph(), position.survivors().collect::<Vec<_>>());
        let around = |&vertex| graph.neighbours(vertex).filter(move |&(other, _)| other != vertex);
        let set =
            |vertex| around(vertex).filter_map(|(v, _)| alive.binary_search(&v).ok()).fold(0, |set, v| set | 1 << v);
        let neighbours: Vec<Set> = alive.iter().map(set).collect();
        let all = (0..alive.len()).fold(0, |set: Set, vertex| set | 1 << vertex);
        let (misere, memory) = (options.misere, budget.memory());
        let job = Job { rule, misere, threads: 1, order: alive.len(), saver: None, memory, meter: budget.start() };
        let run = engine.run(job, &|worker| {
            worker.most_positions = most_positions;
            let (known, facts) = Default::default();
            let mut prover = Prover { worker, neighbours: &neighbours, memory, most_facts, known, facts };
            let proof = prover.root(all, options.outcome_only).map(|(outcome, grundy)| Proof {
                game: rule.id().into(),
                position: position.clone(),
                misere,
                outcome,
                grundy,
                facts: prover.facts,
            });
            (proof, Ok(()))
        });
        run.attempt.map_or(Err(ProofError::Stopped(Stop::Memory)), |(proof, _)| proof)
    }
}

impl From<Halt> for ProofError {
    fn from(halt: Halt) -> Self {
        if let Halt::TooLong = halt { Self::TooLong } else { Self::Stopped(halt.into_stop()) }
    }
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

struct Prover<'a, 'w, R> {
    worker: &'a mut Worker<'w, R>,
    neighbours: &'a [Set],
    memory: usize,
    most_facts: usize,
    /// For each set in the facts: its value, and which of the values below 64 it does not have.
    known: HashMap<Set, (Option<u8>, u64), foldhash::fast::FixedState>,
    facts: Facts,
}

impl<R: Kayles> Prover<'_, '_, R> {
    fn root(&mut self, all: Set, outcome_only: bool) -> Result<(Outcome, Option<u8>), ProofError> {
        if outcome_only && self.ask(all, 0)? != Some(0) {
            return self.show_lacks(all, 0).map(|()| (Outcome::First, None));
        }
        let value = self.show_value(all)?;
        Ok((if value == 0 { Outcome::Second } else { Outcome::First }, Some(value)))
    }

    /// The search's answer: the value of a position, or `None` if it is only known not to be `value`.
    fn ask(&mut self, set: Set, value: u16) -> Result<Option<u8>, Halt> {
        let mut numbers = [0; MAX_VERTICES];
        members(set).zip(1..).for_each(|(vertex, number)| numbers[vertex] = number);
        let neighbours = self.neighbours;
        self.worker.with_frame(|worker, frame| {
            let mut around = Vec::new();
            frame.position.graph.clear();
            frame.remoteness.clear();
            for vertex in members(set) {
                around.clear();
                around.extend(members(neighbours[vertex] & set).map(|other| numbers[other]));
                frame.position.graph.push(&around);
            }
            worker.pass(frame)?;
            Ok(worker.ask_option(frame, 0, value)?.value().map(|value| value as u8))
        })
    }

    fn options(&self, set: Set) -> Vec<Set> {
        R::options(set, |vertex| self.neighbours[vertex] & set)
    }

    /// A position as the XOR of the values already shown, and the sets still open, smallest first.
    fn terms(&self, mut set: Set) -> (u8, Vec<Set>) {
        let misere = self.worker.misere;
        let around = |set| members(set).fold(0, |all, vertex| all | self.neighbours[vertex]);
        if R::NEEDS_EDGES {
            set &= around(set);
        }
        let (mut shift, mut open) = (u8::from(misere && set == 0), Vec::new());
        while set != 0 {
            let (before, mut frontier) = (set, if misere { set } else { set & set.wrapping_neg() });
            while frontier != 0 {
                set &= !frontier;
                frontier = around(frontier) & set;
            }
            match self.known.get(&(before ^ set)) {
                Some(&(Some(value), _)) => shift ^= value,
                _ => open.push(before ^ set),
            }
        }
        open.sort_by_key(|part| part.count_ones());
        (shift, open)
    }

    fn count_fact(&self) -> Result<(), ProofError> {
        match self.facts.values.len() + self.facts.excluded.len() {
            count if count >= self.most_facts => Err(ProofError::TooLong),
            count if count * FACT_BYTES + self.worker.table().bytes() > self.memory.max(1 << 20) => {
                Err(ProofError::Stopped(Stop::Memory))
            }
            count if count % 256 == 0 => self.worker.meter.check().map_err(ProofError::Stopped),
            _ => Ok(()),
        }
    }

    /// Shows the value of any position.
    fn show_value(&mut self, set: Set) -> Result<u8, ProofError> {
        let (shift, open) = self.terms(set);
        open.into_iter().try_fold(shift, |total, part| Ok(total ^ self.show_term(part)?))
    }

    fn show_term(&mut self, set: Set) -> Result<u8, ProofError> {
        let value = self.ask(set, ANY)?.expect("asking for any value gives the value");
        let options = self.options(set);
        for lower in 0..value {
            self.show_option(&options, lower)?;
        }
        options.into_iter().try_for_each(|option| self.show_lacks(option, value))?;
        self.count_fact()?;
        self.known.entry(set).or_default().0 = Some(value);
        self.facts.values.push((Hex(set), value));
        Ok(value)
    }

    /// Shows that a position does not have `value`, which is so.
    fn show_lacks(&mut self, set: Set, value: u8) -> Result<(), ProofError> {
        let (shift, mut open) = self.terms(set);
        let Some(largest) = open.pop() else { return Ok(()) };
        let value = open.into_iter().try_fold(value ^ shift, |total, part| self.show_term(part).map(|v| total ^ v))?;
        let bit = 1u64.checked_shl(value.into()).unwrap_or(0);
        if self.known.get(&largest).is_some_and(|&(_, excluded)| excluded & bit != 0) {
            return Ok(());
        }
        if !self.show_option(&self.options(largest), value)? {
            // Then its own value is lower.
            return self.show_term(largest).map(drop);
        }
        self.count_fact()?;
        self.known.entry(largest).or_default().1 |= bit;
        self.facts.excluded.push((Hex(largest), value));
        Ok(())
    }

    /// Shows that one of `options` has `value`, if one has. It takes the one that leaves least to show.
    fn show_option(&mut self, options: &[Set], value: u8) -> Result<bool, ProofError> {
        let mut candidates = Vec::new();
        for &option in options {
            match self.terms(option) {
                (shift, open) if open.is_empty() && shift == value => return Ok(true),
                (_, open) if open.is_empty() => {}
                (_, open) => candidates.push((open.iter().map(|part| part.count_ones().pow(3)).sum::<u32>(), option)),
            }
        }
        candidates.sort_unstable();
        for (_, option) in candidates {
            if self.ask(option, value.into())? == Some(value) {
                return self.show_value(option).map(|_| true);
            }
        }
        Ok(false)
    }
}
