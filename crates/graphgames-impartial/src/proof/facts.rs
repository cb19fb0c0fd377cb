//! A proof from a cluster's search.
//!
//! A worker walks the proof of each answer that it gives, and sends along the facts that the walk took from its table.
//! They are a small part of what it searched. With them in its own table, the asker writes the proof without a search.
//! A fact that is lost on the way is found again there.

use serde::{Deserialize, Serialize};

use super::Statement;
use super::ledger::Ledger;
use super::prover::Need;
use crate::Engine;
use crate::knowledge::Knowledge;
use crate::table::{Cursor, Hash};
use graphgames_core::budget::{Budget, Meter, Stop};

/// For each fact, its hash with its knowledge, the length of its key, and the key.
#[derive(Debug, Default, Deserialize, Serialize)]
pub(crate) struct Facts(Vec<u64>);

/// The number of a proof, and what has been sent for it, so that no fact goes twice.
#[derive(Debug)]
pub(crate) struct Sent(u64, Ledger);

impl Facts {
    pub(super) fn add(&mut self, hash: Hash, key: &[u64], known: Knowledge) {
        if known != Knowledge::default() {
            self.0.extend([hash.bits() | u64::from(known.0), key.len() as u64].iter().chain(key));
        }
    }

    /// The facts behind the statement that a position has `value`, or that it has not. They may be incomplete.
    pub(crate) fn behind(
        statement: &Statement,
        value: Result<u16, u16>,
        proof: u64,
        engine: &mut Engine,
        budget: &Budget,
    ) -> Self {
        let earlier = engine.sent.take().filter(|sent| sent.0 == proof);
        let mut ledger = earlier.map_or_else(|| Ledger::new(budget.memory() / 4), |sent| sent.1);
        ledger.consulted = Some(Self::default());
        let claim = (None, value.map_or_else(Need::Not, |_| Need::Value));
        let walked = statement.walk(&[claim], engine, &mut ledger, &mut std::io::sink(), budget);
        let facts = ledger.consulted.take().unwrap_or_default();
        engine.sent = walked.ok().map(|()| Sent(proof, ledger));
        facts
    }

    /// Adds them to an engine that has searched with the same rule.
    pub(crate) fn teach(&self, engine: &mut Engine, memory: usize, meter: &Meter) -> Result<(), Stop> {
        if self.0.is_empty() {
            return Ok(());
        }
        // The search of sets would not look in the table.
        engine.subsets = None;
        engine.fit(memory);
        let (mut table, mut cursor, mut rest) = (engine.table.write(), Cursor::default(), &self.0[..]);
        while let [header, length, tail @ ..] = rest
            && let Some((key, tail)) = tail.split_at_checked(*length as usize)
        {
            let known = Knowledge(*header as u16);
            if table.put(&mut cursor, Hash::from_header(*header), key, known, known) {
                table.tidy(meter)?;
            }
            rest = tail;
        }
        Ok(())
    }
}
