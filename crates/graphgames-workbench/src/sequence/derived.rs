//! One row of a table, by a derived recurrence.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::recognise::recognise;
use super::shelf::{Entry, Section, Shelf};
use super::{SequenceError, Term};
use crate::service::Plan;
use graphgames_core::budget::{Budget, Stop};
use graphgames_impartial::AnyRule;
use graphgames_impartial::thin::{Recurrence, Repeat, Strip, Table, Unfit};

/// A store takes the values of every type up to each multiple of this many links.
const BLOCK: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Derived {
    pub(super) strip: Strip,
    pub(super) table: Table,
    pub(super) repeat: Option<Repeat>,
    /// The length at which to look for a period again.
    next_look: usize,
}

/// A period that holds for every value of the parameter from `from` on.
#[derive(Clone, Debug)]
pub(super) struct Theorem {
    pub(super) period: usize,
    pub(super) from: u64,
    /// The least value of the parameter that it speaks of, and those before `from` whose terms break the pattern.
    pub(super) first: u64,
    pub(super) exceptions: Vec<u64>,
}

/// What a store holds of a block. `of` says whose values they are, since another release may find other types.
#[derive(Deserialize, Serialize)]
struct Stored<Values> {
    of: Value,
    values: Vec<Values>,
}

fn rule(plan: &Plan) -> Option<&'static AnyRule> {
    graphgames_impartial::rule_of(plan.ruleset().ok()?).filter(|_| plan.removed.is_empty())
}

/// Whether the question is one that a recurrence can answer, for a thin family.
pub fn can_derive(plan: &Plan) -> bool {
    rule(plan).is_some()
}

impl Derived {
    pub(super) fn new(plan: &Plan, pattern: &str, budget: &Budget) -> Result<Self, Unfit> {
        let rule = rule(plan).ok_or(Unfit::Game)?;
        let strip = recognise(pattern)?;
        let table = Table::new(Recurrence::derive(rule, &strip.link, &strip.ends, budget)?);
        Ok(Self { strip, table, repeat: None, next_look: 0 })
    }

    /// The value of a member from `strip.first` on, if the table has got that far or has a period.
    pub(super) fn value(&self, n: u64) -> Option<u32> {
        let mut links = n - self.strip.offset;
        if let Some(Repeat { period, start }) = self.repeat.filter(|repeat| links >= repeat.start as u64) {
            links = start as u64 + (links - start as u64) % period as u64;
        }
        self.table.values().get(usize::try_from(links).ok()?).copied().map(u32::from)
    }

    /// The last member whose value is in the table.
    pub(super) fn reached(&self) -> u64 {
        self.strip.offset + self.table.values().len() as u64 - 1
    }

    /// Adds a link, or a whole block if the store has it. `key` names the family there.
    pub(super) fn advance(
        &mut self,
        key: &str,
        shelf: &mut dyn Shelf,
        budget: &Budget,
    ) -> Result<Result<(), Stop>, SequenceError> {
        let (links, sample) = (self.table.values().len(), self.table.recurrence().sample());
        let (start, end) = ((links / BLOCK * BLOCK).max(sample), (links / BLOCK + 1) * BLOCK);
        let key = || format!("{key} {start}..{end}");
        let text = if links == start { shelf.recall(Section::Fragments, &key())? } else { None };
        let stored =
            text.and_then(|entry| serde_json::from_str::<Stored<Vec<u16>>>(&entry.answer).ok()).filter(|stored| {
                let recurrence = self.table.recurrence();
                let is_whole = stored.values.iter().all(|values| values.len() == end - start);
                is_whole && stored.values.len() == recurrence.type_count() && stored.of == recurrence.fragments()
            });
        if let Some(stored) = stored {
            self.table.extend(&stored.values);
        } else if let Err(stop) = self.table.grow(budget.memory()) {
            return Ok(Err(stop));
        } else if links + 1 == end && shelf.is_real() {
            let stored = Stored { of: self.table.recurrence().fragments(), values: self.table.slice(start..end) };
            let answer = serde_json::json!(stored).to_string();
            shelf.keep(Section::Fragments, &key(), Entry { outcome: "values".into(), answer, ..Entry::default() })?;
        }
        if links >= self.next_look {
            self.look();
        }
        Ok(Ok(()))
    }

    /// Looks for a period.
    pub(super) fn look(&mut self) {
        self.repeat = self.repeat.or_else(|| self.table.repeat());
        self.next_look = self.table.values().len() * 17 / 16;
    }

    /// The least period of the terms, if one is proved. `earlier` are those just before `strip.first`, from a search.
    pub(super) fn theorem(&self, term: impl Fn(u32) -> Term, earlier: &[Term]) -> Option<Theorem> {
        let (Repeat { period, start }, Strip { offset, first, .. }) = (self.repeat?, &self.strip);
        let settled = (offset + start as u64).max(*first);
        let derived = (*first..settled + 2 * period as u64).map(|n| self.value(n).map(&term));
        let terms: Vec<_> = earlier.iter().copied().map(Some).chain(derived).collect::<Option<_>>()?;
        let (first, tail) = (first - earlier.len() as u64, terms.len() - 2 * period);
        let period = (1..=period).find(|&length| (tail..tail + period).all(|at| terms[at] == terms[at + length]))?;
        let is_exception = |&at: &usize| terms[at] != terms[at + (tail - at).next_multiple_of(period)];
        let exceptions: Vec<_> = (0..tail).filter(is_exception).map(|at| first + at as u64).collect();
        Some(Theorem { period, from: exceptions.last().map_or(first, |last| last + 1), first, exceptions })
    }
}
