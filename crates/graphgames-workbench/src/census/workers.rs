//! Where chunks are solved: on threads here, or on the machines of a pool.

use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use serde::Deserialize;
use serde_json::json;

use super::chunk::{ChunkSettings, ChunkSolver, Solutions};
use graphgames_core::budget::{Budget, Cancel};
use graphgames_core::pool::{Pool, Ticket};
use graphgames_impartial::cluster::SubQuestion;
use graphgames_impartial::{AnyRule, Engine};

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
    pub(super) fn threads(count: usize, settings: &ChunkSettings, events: &Sender<Event>) -> Result<Self, String> {
        let (queue, chunks) = channel::<Vec<Line>>();
        let (chunks, cancel, table) = (Arc::new(Mutex::new(chunks)), Cancel::default(), Engine::default());
        for _ in 0..count {
            let mut solver = ChunkSolver::new(settings.clone(), table.share(), cancel.clone())?;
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
    Ask(SubQuestion),
}

/// The far end of a [`Pool`]. Its tasks share one table, which outlives them until the rule changes.
#[derive(Debug, Default)]
pub struct Worker {
    table: Mutex<Engine>,
    /// Engines between tasks. They have learnt how to order moves.
    idle: Mutex<Vec<Engine>>,
    /// The most that this machine can give, whatever a task asks for.
    most_memory: Mutex<Option<usize>>,
}

impl Worker {
    /// Keeps later tasks within this many bytes. The present table is freed when the tasks that use it have ended.
    pub fn limit_memory(&self, bytes: usize) {
        *self.most_memory.lock().unwrap_or_else(PoisonError::into_inner) = Some(bytes);
        *self.table.lock().unwrap_or_else(PoisonError::into_inner) = Engine::default();
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    fn engine_for(&self, rule: Option<&AnyRule>) -> Engine {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        rule.into_iter().for_each(|rule| table.turn_to(rule));
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).retain(|idle| idle.shares_with(&table));
        table.share()
    }

    /// Runs one task and returns its reply. Several threads may call this at once.
    pub fn run(&self, task: &str, cancel: Cancel) -> Result<String, String> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let most_memory = self.most_memory.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or(usize::MAX);
        let reply = match serde_json::from_str(task).map_err(|error| format!("the task is malformed: {error}"))? {
            Task::Chunk(mut settings, graphs) => {
                settings.memory = settings.memory.min(most_memory);
                let engine = self.engine_for(settings.plan.ruleset().map_err(|error| error.to_string())?.rule());
                let mut solver = ChunkSolver::new(settings, engine, cancel)?;
                serde_json::to_string(&solver.solve(graphs.iter().map(String::as_str))?)
            }
            Task::Ask(mut question) => {
                question.memory = question.memory.min(most_memory);
                let fresh = self.engine_for(Some(&question.rule()?));
                let mut engine = idle().pop().filter(|idle| idle.shares_with(&fresh)).unwrap_or(fresh);
                let verdict = question.answer(&mut engine, Budget::default().with_cancel(cancel))?;
                // An engine that was kept would keep a table that has been given up.
                if engine.shares_with(&self.table.lock().unwrap_or_else(PoisonError::into_inner)) {
                    idle().push(engine);
                }
                serde_json::to_string(&verdict)
            }
        };
        reply.map_err(|error| error.to_string())
    }
}
