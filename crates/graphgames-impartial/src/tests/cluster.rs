//! The split search against the game tree, on a pool of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::cluster;
use crate::proof::Statement;
use graphgames_core::budget::{Cancel, Stop};
use graphgames_core::pool::{Pool, Reply, Ticket};
use graphgames_workbench::census::Worker;

#[derive(Default)]
struct Threads {
    slots: usize,
    workers: [Arc<Worker>; 2],
    submitted: AtomicU64,
    /// Has a clone for each task that is still running.
    running: Arc<()>,
}

struct Canceller(Cancel);

impl Drop for Canceller {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Pool for Threads {
    fn slots(&self) -> usize {
        self.slots
    }

    fn submit(&self, task: String, reply: Reply) -> Ticket {
        let (turn, cancel) = (mix(self.submitted.fetch_add(1, Relaxed)), Cancel::default());
        let (worker, flag, running) = (self.workers[turn as usize % 2].clone(), cancel.clone(), self.running.clone());
        // As a worker that is shutting down does.
        if turn.is_multiple_of(7) {
            flag.cancel();
        }
        std::thread::spawn(move || (reply(worker.run(&task, flag)), running));
        Box::new(Canceller(cancel))
    }
}

proptest! {
    #![proptest_config(cases(50))]

    #[test]
    fn random_positions((order, edges) in multigraph(1..13, 18), gone: [u64; 3], mode in 0..8u64, slots in 1..6usize) {
        let (alive, pool) = (((1 << order) - 1) & !(gone[0] & gone[1] & gone[2]), Threads { slots, ..Threads::default() });
        for rules in every_rules(gone[0]) {
            let case = Case::new(&rules, order, &edges, alive);
            let (options, budget) = (case.options(mode), Budget::default().with_memory(1 << 20));
            let (options, engine) = (Options { certificate: gone[1] % 2 == 0, ..options }, &mut Engine::default());
            case.judge(&options, cluster::solve(engine, &case.rule, &case.position, &options, &pool, &budget).unwrap());
            case.check_proof(engine, &rules, mode, 2 << 20);
        }
    }
}

#[test]
fn a_proof_needs_little_search_after_a_cluster() {
    for (name, misere) in [("grid:5x7", false), ("grid:4x7", true)] {
        let (pool, budget) = (Threads { slots: 2, ..Threads::default() }, Budget::default().with_memory(1 << 28));
        let (position, options) = (board(name).in_misere(misere), Options { certificate: true, ..Options::default() });
        let mut engine = Engine::default();
        let solution = cluster::solve(&mut engine, &AnyRule::Arc, &position, &options, &pool, &budget).unwrap();
        let held = |engine: &Engine| engine.table.read().bytes();
        let mut alone = Engine::default();
        let _shared = alone.share();
        assert_eq!(alone.solve(&AnyRule::Arc, &position, &options, &budget).unwrap().grundy, solution.grundy);
        let before = held(&engine);
        let (statement, mut proof) = (
            Statement {
                game: "arc-kayles",
                rule: &AnyRule::Arc,
                position: &position,
                options: &options,
                solution: &solution,
            },
            Vec::new(),
        );
        statement.prove(&mut engine, &mut proof, &budget.with_memory(1 << 29)).unwrap();
        assert!(graphgames_check::oracle::verify_and_keep(&proof).is_ok());
        assert!(held(&engine) - before < held(&alone) / 10, "{name}: {before} {} {}", held(&engine), held(&alone));
    }
}

#[test]
fn a_table_serves_a_smaller_budget_if_it_fits() {
    let (mut engine, position) = (Engine::default(), board("grid:5x6"));
    let mut positions = |memory| {
        let found = engine.solve(&AnyRule::Arc, &position, &Options::default(), &Budget::default().with_memory(memory));
        found.unwrap().positions
    };
    assert!(positions(1 << 30) > 1000 && positions(1 << 29) == 0 && positions(1 << 14) > 1000);
}

#[test]
fn a_stop_claims_nothing_and_cancels_every_task() {
    let (pool, budget) = (Threads { slots: 3, ..Threads::default() }, Budget::default());
    let budget = budget.with_time(Duration::from_millis(300));
    let found =
        cluster::solve(&mut Engine::default(), &AnyRule::Arc, &board("grid:9x9"), &Options::default(), &pool, &budget)
            .unwrap();
    assert_eq!((found.stopped, found.outcome, found.grundy), (Some(Stop::Timeout), None, None));
    let has_ended = |_| {
        std::thread::sleep(Duration::from_millis(50));
        Arc::strong_count(&pool.running) == 1
    };
    assert!((0..1200).any(has_ended));
}
