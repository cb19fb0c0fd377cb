//! Where chunks are solved: on threads here, or on the machines of a pool.

use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use serde::Deserialize;
use serde_json::json;

use super::chunk::{ChunkSettings, ChunkSolver, Solutions};
use graphgames::rulesets::{self, Ruleset, Solver};
use graphgames_core::budget::{Budget, Cancel};
use graphgames_core::pool::{Pool, Ticket};

/// A line that is waiting for its answer.
#[derive(Debug)]
pub(super) struct Line {
    /// How many rows come before its own.
    pub(super) place: u64,
    pub(super) number: u64,
    pub(super) graph: String,
}

/// What wakes a census.
pub(super) enum Event {
    Input,
    /// A chunk, which is never empty, has come back.
    Returned(Vec<Line>, Result<Solutions, String>),
}

/// Dropping them cancels their work.
pub(super) enum Workers {
    Threads { count: usize, queue: Sender<Vec<Line>>, cancel: Cancel },
    Pool { pool: Arc<dyn Pool>, settings: Box<ChunkSettings>, events: Sender<Event>, tickets: HashMap<u64, Ticket> },
}

impl Workers {
    /// Threads that share one table.
    pub(super) fn threads(
        count: usize,
        solver: &Solver,
        settings: &ChunkSettings,
        events: &Sender<Event>,
    ) -> Result<Self, String> {
        let (queue, chunks) = channel::<Vec<Line>>();
        let (chunks, cancel) = (Arc::new(Mutex::new(chunks)), Cancel::default());
        for _ in 0..count {
            let mut solver = ChunkSolver::new(settings.clone(), solver.share(), cancel.clone());
            let (chunks, events) = (chunks.clone(), events.clone());
            let next = move || chunks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            let work = move || {
                while let Some(lines) = next() {
                    let solve = || solver.solve(lines.iter().map(|line| line.graph.as_str()));
                    // Without this a fault in a solver would leave the census waiting for ever.
                    let solutions = std::panic::catch_unwind(std::panic::AssertUnwindSafe(solve));
                    let _ = events
                        .send(Event::Returned(lines, solutions.unwrap_or_else(|_| Err("a solver failed".into()))));
                }
            };
            thread::Builder::new().spawn(work).map_err(|error| format!("cannot start a thread: {error}"))?;
        }
        Ok(Self::Threads { count, queue, cancel })
    }

    pub(super) fn slots(&self) -> usize {
        match self {
            Self::Threads { count, .. } => *count,
            Self::Pool { pool, .. } => pool.slots().max(1),
        }
    }

    pub(super) fn start(&mut self, lines: Vec<Line>) {
        match self {
            Self::Threads { queue, .. } => _ = queue.send(lines),
            Self::Pool { pool, settings, events, tickets } => {
                let graphs: Vec<_> = lines.iter().map(|line| &line.graph).collect();
                let (task, first, events) = (json!({"chunk": (settings, graphs)}), lines[0].place, events.clone());
                let reply = move |reply: Result<String, String>| {
                    let solutions =
                        reply.and_then(|text| serde_json::from_str(&text).map_err(|error| error.to_string()));
                    let _ = events
                        .send(Event::Returned(lines, solutions.map_err(|why| format!("the cluster failed: {why}"))));
                };
                tickets.insert(first, pool.submit(task.to_string(), Box::new(reply)));
            }
        }
    }

    pub(super) fn forget(&mut self, lines: &[Line]) {
        if let Self::Pool { tickets, .. } = self {
            tickets.remove(&lines[0].place);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        if let Self::Threads { cancel, .. } = self {
            cancel.cancel();
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Task {
    Chunk(ChunkSettings, Vec<String>),
    /// A game, and a task from its solver.
    Ask(String, String),
}

/// The far end of a [`Pool`]. Its tasks share one table, which outlives them until the game changes.
#[derive(Debug, Default)]
pub struct Worker(Mutex<Bench>);

#[derive(Debug, Default)]
struct Bench {
    /// The first only holds the table. The others are between tasks, and have learnt how to order moves.
    solvers: Vec<Solver>,
    /// Goes up whenever the table is given up.
    tables: u64,
    /// The most that this machine can give, whatever a task asks for.
    most_memory: Option<usize>,
}

impl Worker {
    fn bench(&self) -> MutexGuard<'_, Bench> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps later tasks within this many bytes. The present table is freed when the tasks that use it have ended.
    pub fn limit_memory(&self, bytes: usize) {
        let mut bench = self.bench();
        *bench = Bench { solvers: Vec::new(), tables: bench.tables + 1, most_memory: Some(bytes) };
    }

    /// A solver, and the number of its table.
    fn lend(&self, ruleset: &'static Ruleset) -> (Solver, u64) {
        let Bench { solvers, tables, .. } = &mut *self.bench();
        if solvers.first().is_none_or(|holder| holder.ruleset().name != ruleset.name) {
            (*solvers, *tables) = (vec![Solver::new(ruleset)], *tables + 1);
        }
        (if solvers.len() > 1 { solvers.swap_remove(1) } else { solvers[0].share() }, *tables)
    }

    /// Runs one task and returns its reply. Several threads may call this at once.
    pub fn run(&self, task: &str, cancel: Cancel) -> Result<String, String> {
        let most_memory = self.bench().most_memory.unwrap_or(usize::MAX);
        match serde_json::from_str(task).map_err(|error| format!("the task is malformed: {error}"))? {
            Task::Chunk(mut settings, graphs) => {
                settings.memory = settings.memory.min(most_memory);
                let (solver, _) = self.lend(settings.plan.ruleset().map_err(|error| error.to_string())?);
                let solutions = ChunkSolver::new(settings, solver, cancel).solve(graphs.iter().map(String::as_str))?;
                serde_json::to_string(&solutions).map_err(|error| error.to_string())
            }
            Task::Ask(game, task) => {
                let (mut solver, table) = self.lend(rulesets::find(&game).map_err(|error| error.0)?);
                let reply = solver.serve(&task, &Budget::default().with_memory(most_memory).with_cancel(cancel));
                let mut bench = self.bench();
                if bench.tables == table {
                    bench.solvers.push(solver);
                }
                reply
            }
        }
    }
}
