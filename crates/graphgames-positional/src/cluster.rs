//! One hard position on many machines. Each takes the position after one move, and the answers go in the table here.

use std::collections::HashMap;
use std::sync::mpsc::channel;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::bits::Cell;
use crate::board::{Assessment, State};
use crate::engine::{Engine, Side};
use crate::rules::{Claims, Rules};
use crate::search::{Entry, Win};
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::pool::Pool;
use graphgames_model::SolveError;

/// The position is first tried here, for as long as this many tasks would cost.
const FIRST_TRY: u32 = 20;
const PATIENCE: Duration = Duration::from_millis(50);

/// Why a search ended early, with the cluster's failure if that is the cause.
pub(crate) struct Broken(pub(crate) Stop, pub(crate) Option<SolveError>);

impl From<Stop> for Broken {
    fn from(stop: Stop) -> Self {
        Self(stop, None)
    }
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Task {
    pub(crate) rules: Rules,
    pub(crate) claims: Claims,
    pub(crate) mover: usize,
    pub(crate) memory: usize,
}

/// What was found, and how many positions that took.
pub(crate) type Reply = (Side, u64);

/// Has the pool solve enough of a filled position's options that the table decides it.
pub(crate) fn prepare<const W: usize>(
    engine: &mut Engine<W>,
    state: State<W>,
    pool: &dyn Pool,
    meter: &Meter,
) -> Result<(), Broken> {
    let (left, brief) = (meter.silent().remainder(), pool.overhead() * FIRST_TRY);
    let Assessment::Open(mut prospect) = engine.board.assess(state, &mut engine.scratch) else { return Ok(()) };
    if !brief.is_zero()
        && engine.search(state, &left.clone().with_time(left.time().unwrap_or(brief).min(brief)).start()).is_ok()
    {
        return Ok(());
    }
    let ((sender, replies), mut running) = (channel(), HashMap::<Cell, _>::new());
    while !prospect.moves.is_empty() {
        meter.check()?;
        running.retain(|cell, _| prospect.moves.contains(cell));
        for &cell in prospect.moves.iter().take(pool.slots().max(1)) {
            running.entry(cell).or_insert_with(|| {
                let (State { owned, mover }, _) = engine.board.filled(state.after(cell), &mut engine.scratch);
                let claims = owned.map(|cells| cells.iter().collect());
                let task = Task { rules: engine.rules.clone(), claims, mover, memory: left.memory() };
                // A task holds its whole game, so any solver of this family can run it.
                let (task, sender) = (json!({"ask": ["maker-breaker", json!(task).to_string()]}), sender.clone());
                pool.submit(task.to_string(), Box::new(move |reply| _ = sender.send((cell, reply))))
            });
        }
        // A task that was cancelled may still report.
        let Some((cell, reply)) =
            replies.recv_timeout(PATIENCE).ok().filter(|(cell, _)| running.remove(cell).is_some())
        else {
            continue;
        };
        let reply = reply.and_then(|text| serde_json::from_str::<Reply>(&text).map_err(|error| error.to_string()));
        let failed = |why| Broken(Stop::Cancelled, Some(SolveError::Resource(format!("the cluster failed: {why}"))));
        let (found, positions) = reply.map_err(failed)?;
        engine.positions += positions;
        // The pool stopped it for its own reasons, so it is asked again.
        let Some(side) = found.winner else { continue };
        let (child, captured) = engine.board.filled(state.after(cell), &mut engine.scratch);
        let win = Win { side, carrier: found.carrier.into_iter().collect(), key: found.winning_moves.first().copied() };
        engine.table.write(child, |_| Entry::solved(win, u32::MAX));
        if side == state.mover {
            let carrier = (win.carrier | captured[side]).with(cell);
            engine.table.write(state, |_| Entry::solved(Win { side, carrier, key: Some(cell) }, u32::MAX));
            break;
        }
        prospect.moves.retain(|&other| (win.carrier | captured[side]).has(other));
    }
    Ok(())
}
