//! What the threads of one call share.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};

use super::busy::Busy;
use crate::RuleError;
use crate::checkpoint::Saver;
use crate::rule::Cause;
use crate::subsets::Subsets;
use crate::table::{Shared, Table};
use graphgames_core::budget::{Meter, Stop};

/// Why the search is unwinding.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Stop(Stop),
    /// Another thread has answered a question that this one is working on.
    Overtaken,
    /// The search has passed its limit on positions.
    TooLong,
    /// The rule could not list a position's moves. [`Crew::failure`] says why.
    Failed,
}

impl Halt {
    /// The reason to give. No caller sees [`Halt::Overtaken`], since the thread that overtook has the answer.
    pub(crate) fn into_stop(self) -> Stop {
        if let Self::Stop(stop) = self { stop } else { Stop::Cancelled }
    }
}

pub(crate) struct Crew<'a> {
    pub(crate) table: &'a Shared,
    pub(crate) subsets: Option<&'a Subsets>,
    saver: Option<&'a Saver>,
    pub(crate) busy: Busy,
    /// The bytes that frames may still take.
    spare_bytes: AtomicUsize,
    pub(crate) is_finished: AtomicBool,
    pub(crate) positions: AtomicU64,
    pub(crate) at_least: AtomicU32,
    pub(crate) proof_bytes: AtomicU64,
    pub(crate) failure: OnceLock<RuleError>,
}

impl<'a> Crew<'a> {
    pub(crate) fn new(table: &'a Shared, saver: Option<&'a Saver>, threads: usize, bytes: usize) -> Self {
        Self {
            table,
            subsets: None,
            saver,
            busy: Busy::new(threads),
            spare_bytes: bytes.into(),
            is_finished: false.into(),
            positions: 0.into(),
            at_least: 0.into(),
            proof_bytes: 0.into(),
            failure: OnceLock::new(),
        }
    }

    #[cold]
    pub(crate) fn fail(&self, error: RuleError) -> Halt {
        if let Cause::Stopped(stop) = error.0 {
            return Halt::Stop(stop);
        }
        self.failure.get_or_init(|| error);
        Halt::Failed
    }

    pub(crate) fn take_bytes(&self, bytes: usize) -> Result<(), Stop> {
        let taken = self.spare_bytes.try_update(Relaxed, Relaxed, |spare| spare.checked_sub(bytes));
        taken.map(drop).map_err(|_| Stop::Memory)
    }

    pub(crate) fn needs_upkeep(&self, table: &Table) -> bool {
        table.is_crowded() || self.saver.is_some_and(Saver::is_due)
    }

    /// Saves and tidies the table, which the caller has let go. Every thread comes here soon, because the need lasts
    /// until it has been met.
    pub(crate) fn see_to_table(&self, meter: &Meter) -> Result<(), Stop> {
        let _turn = self.table.take_turn();
        if !self.needs_upkeep(&self.table.read()) {
            return Ok(());
        }
        let mut table = self.table.write();
        if let Some(saver) = self.saver.filter(|saver| saver.is_due()) {
            saver.save_on_the_way(&mut table, meter);
        }
        table.tidy(meter)
    }
}
