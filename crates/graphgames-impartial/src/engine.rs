//! Setting up a call: the table, the checkpoint and the threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::checkpoint::Saver;
use super::games::{key_head, with_tuned};
use super::parallel::crew::{Crew, Halt};
use super::parallel::threads;
use super::proof::Sent;
use super::search::root;
use super::search::worker::{Buffers, Worker};
use super::solution::{Outcome, Solution, SolveError};
use super::subsets::{Anchor, Subsets};
use super::table::Shared;
use super::tuned::Tuned;
use super::{AnyRule, Position, RuleError};
use graphgames_core::budget::{Budget, Meter, Stop};
use graphgames_model::Options;

/// How many positions make a search long. That is about a second.
const LONG: u64 = 200_000;

/// Solves positions of any rule, and keeps what it learns until the rule changes or the memory shrinks.
#[derive(Debug, Default)]
pub(crate) struct Engine {
    pub(super) table: Arc<Shared>,
    /// With this, the table has a quarter of the memory. The rest is for the sets, and for their table to grow.
    pub(super) subsets: Option<Subsets>,
    pub(super) buffers: Buffers,
    /// On a cluster's worker, what has been sent for a proof.
    pub(super) sent: Option<Sent>,
}

/// What the threads of one call are given.
pub(super) struct Job<'a, R> {
    pub(super) rule: R,
    pub(super) misere: bool,
    pub(super) threads: usize,
    /// The most vertices searched at once.
    pub(super) order: usize,
    pub(super) saver: Option<&'a Saver>,
    pub(super) memory: usize,
    pub(super) meter: Meter,
}

/// What one thread did, and how it ended.
pub(super) type Attempt<T> = (T, Result<(), Halt>);

/// How a call went.
pub(super) struct Run<T> {
    /// One that finished, or else the first thread's. There is none if the system would start no thread.
    pub(super) attempt: Option<Attempt<T>>,
    pub(super) positions: u64,
    pub(super) failure: Option<RuleError>,
}

impl Engine {
    /// Another engine with the same table, for another thread. Give both the same memory budget.
    pub(crate) fn share(&self) -> Self {
        Self { table: self.table.clone(), ..Self::default() }
    }

    /// Keeps within `memory` from now on, and says whether it has facts and they have all stayed.
    pub(super) fn fit(&mut self, memory: usize) -> bool {
        let lost = self.subsets.take_if(|subsets| !subsets.table.limit(memory / 2));
        self.table.fit(if self.subsets.is_some() { memory / 4 } else { memory }) && lost.is_none()
    }

    /// Starts afresh if the table is another rule's, so that two rules never share an entry.
    pub(crate) fn turn_to(&mut self, rule: &AnyRule) {
        while !self.table.claim(rule.table_owner()) {
            *self = Self::default();
        }
    }

    /// Finds the outcome, the Grundy value and the winning moves, as far as the budget allows.
    pub(crate) fn solve(
        &mut self,
        rule: &AnyRule,
        position: &Position,
        options: &Options,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let meter = budget.start();
        match self.by_tables(rule, position, options, budget, usize::MAX)? {
            Some(solution) => Ok(solution),
            None => self.solve_beside(rule, position, 0, options, &meter.remainder()),
        }
    }

    /// Solves the sum of a position and a nim heap. The outcome is `Second` exactly when the position has the heap's
    /// size for its value. Moves in the heap are not given, and with a heap `at_least` means nothing.
    pub(super) fn solve_beside(
        &mut self,
        any: &AnyRule,
        position: &Position,
        heap: u16,
        options: &Options,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let (meter, memory, misere, threads) = (budget.start(), budget.memory(), position.misere, options.threads);
        let blank = Solution::blank(any, position, &meter)?;
        let order = blank.order(misere)?;
        if blank.stopped.is_some() {
            return Ok(blank);
        }
        self.turn_to(any);
        // Sets are kept in no checkpoint, and cannot serve other graphs or engines.
        let is_apart = options.checkpoint.is_none() && !options.census && Arc::strong_count(&self.table) == 1;
        let anchor = is_apart.then(|| with_tuned!(any, rule => anchor(rule, position, &blank, misere))).flatten();
        self.cast(anchor, memory);
        let mut saver = Saver::new(any, with_tuned!(any, rule => key_head(rule, misere)), position, options);
        if let Some(saver) = &mut saver {
            self.table.fit(memory);
            if let Err(stop) = saver.resume(&mut self.table.write(), &meter)? {
                return Ok(Solution { stopped: Some(stop), ..blank });
            }
        }
        let Run { attempt, positions, failure } = with_tuned!(any, rule => {
            let job = Job { rule, misere, threads, order, saver: saver.as_ref(), memory, meter };
            self.run_in_stages(job, options.starts_alone, &|worker| {
                let mut solution = blank.clone();
                let ended = root::solve(worker, position, heap, options, &mut solution);
                (solution, ended)
            })
        });
        if let Some(failure) = failure {
            saver.inspect(Saver::abandon);
            return Err(failure.into());
        }
        let (mut solution, ended) = attempt.unwrap_or((blank, Err(Halt::Stop(Stop::Memory))));
        (solution.positions, solution.stopped) = (positions, ended.err().map(Halt::into_stop));
        if heap == 0 && solution.at_least > 0 {
            solution.outcome = Some(Outcome::First);
        }
        solution.winning_moves.sort_unstable();
        solution.move_values.sort_unstable();
        if options.census && options.outcome_only && solution.grundy > Some(0) {
            // Whether the value turns up on the way depends on what the table holds.
            (solution.grundy, solution.at_least) = (None, 1);
        }
        solution.unsaved = saver.and_then(|saver| saver.save(&mut self.table.write(), None).err());
        Ok(solution)
    }

    /// Keeps the sets that it has if they serve, and otherwise starts on those of a promising anchor.
    fn cast(&mut self, anchor: Option<Anchor>, memory: usize) {
        self.subsets.take_if(|old| !anchor.as_ref().is_some_and(|anchor| old.anchor.covers(anchor)));
        if self.subsets.is_none() {
            self.subsets = anchor.filter(Anchor::is_promising).and_then(|anchor| Subsets::new(anchor, memory / 2));
        }
    }

    /// Stops the search whenever it needs its other threads or a larger table of sets, and starts it again with them.
    /// The tables keep what it had found. Stages end by counting positions, so a short search is repeatable.
    fn run_in_stages<R: Tuned, T: Send>(
        &mut self,
        job: Job<R>,
        starts_alone: bool,
        work: &(dyn Fn(&mut Worker<R>) -> Attempt<T> + Sync),
    ) -> Run<T> {
        let mut done = 0;
        loop {
            let is_alone = starts_alone && job.threads > 1 && done < LONG;
            let room = self.subsets.as_ref().and_then(|subsets| subsets.table.room());
            let most = room.into_iter().chain(is_alone.then_some(LONG)).min().unwrap_or(u64::MAX);
            let stage = Job { threads: if is_alone { 1 } else { job.threads }, meter: job.meter.clone(), ..job };
            let run = self.run(stage, &|worker| {
                worker.crew.positions.fetch_max(done, Relaxed);
                worker.most_positions = most;
                work(worker)
            });
            if run.failure.is_some() || !matches!(run.attempt, Some((_, Err(Halt::TooLong)))) {
                return run;
            }
            done = run.positions;
            if let Some(subsets) = self.subsets.as_mut().filter(|_| room.is_some_and(|room| room <= done)) {
                subsets.table.grow();
            }
        }
    }

    /// Runs `work` on every thread. The engine has been [turned](Self::turn_to) to the rule.
    pub(super) fn run<R: Tuned, T: Send>(
        &mut self,
        job: Job<R>,
        work: &(dyn Fn(&mut Worker<R>) -> Attempt<T> + Sync),
    ) -> Run<T> {
        self.fit(job.memory);
        let count = threads::count(job.threads);
        let mut crew = Crew::new(&self.table, job.saver, count, (job.memory / 8).max(count << 22));
        crew.subsets = self.subsets.as_ref();
        let mut others: Vec<_> = (1..count).map(|_| (Buffers::default(), job.meter.silent())).collect();
        let others = others.iter_mut().map(|(buffers, meter)| (buffers, meter.clone()));
        let inputs = std::iter::once((&mut self.buffers, job.meter)).chain(others).collect();
        let attempts = threads::run(inputs, job.order, &|(buffers, meter)| {
            let attempt = work(&mut Worker::new(&crew, job.rule, job.misere, buffers, meter));
            crew.is_finished.store(true, Relaxed);
            attempt
        });
        let attempt =
            attempts.into_iter().min_by_key(|(_, ended)| ended.err().map(|halt| matches!(halt, Halt::Overtaken)));
        self.buffers.trim();
        Run { attempt, positions: crew.positions.into_inner(), failure: crew.failure.into_inner() }
    }
}

/// The largest component, or in misère play all of them, if the rule and their size allow a search of sets.
pub(super) fn anchor<R: Tuned>(_: R, position: &Position, blank: &Solution, misere: bool) -> Option<Anchor> {
    let components = blank.components.iter().map(|component| &component.vertices);
    let vertices = match misere {
        true => components.flatten().take(65).copied().collect(),
        false => components.max_by_key(|vertices| vertices.len())?.clone(),
    };
    Anchor::new(R::SET_GAME?, misere, position, &vertices)
}
