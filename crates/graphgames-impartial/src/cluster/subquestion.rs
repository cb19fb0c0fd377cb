//! What one machine asks another: whether a position has a given value.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::engine::{Job, Run};
use crate::games::with_tuned;
use crate::parallel::crew::Halt;
use crate::proof::{Facts, Statement};
use crate::search::ordering;
use crate::search::root::Root;
use crate::solution::{Outcome, Solution, SolveError};
use crate::tuned::Tuned;
use crate::{AnyRule, Deletion, Engine, Position};
use graphgames_core::VertexId;
use graphgames_core::budget::{Budget, Meter, Stop};
use graphgames_core::graph::{Builder, TooLarge};
use graphgames_model::Options;

/// It carries its own graph, so that any machine can take it up.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct SubQuestion {
    misere: bool,
    order: usize,
    edges: Vec<[u32; 2]>,
    value: u16,
    memory: usize,
    /// The number of the proof for which the facts behind the answer are wanted.
    pub(super) proof: Option<u64>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Verdict {
    /// Whether the position has the value, unless the search was stopped.
    pub(crate) has: Result<bool, Stop>,
    /// The position's value, if that was found on the way.
    pub(crate) value: Option<u16>,
    pub(crate) positions: u64,
    pub(super) facts: Facts,
}

impl SubQuestion {
    pub(crate) fn new(position: &Position, value: u16, memory: usize) -> Self {
        let alive: Vec<_> = position.survivors().collect();
        let number = |vertex| alive.partition_point(|&other| other < vertex) as u32;
        let edges = position.live_edges().map(|(_, ends)| ends.map(number)).collect();
        Self { misere: position.misere, order: alive.len(), edges, value, memory, proof: None }
    }

    fn position(&self) -> Result<Position, TooLarge> {
        let mut builder = Builder::numbered(self.order)?;
        self.edges.iter().try_for_each(|&[a, b]| builder.edge(VertexId(a), VertexId(b)).map(drop))?;
        Ok(Position::new(&builder.build()).in_misere(self.misere))
    }

    /// It takes the asker's memory or the budget's, whichever is less.
    pub(crate) fn answer(&self, rule: &AnyRule, engine: &mut Engine, budget: &Budget) -> Result<Verdict, String> {
        let position = &self.position().map_err(|error| error.to_string())?;
        let options = &Options { outcome_only: true, no_moves: true, ..Options::default() };
        let budget = &budget.clone().with_memory(self.memory.min(budget.memory()));
        let solution = engine.solve_beside(rule, position, self.value, options, budget);
        let solution = &solution.map_err(|error| error.to_string())?;
        let has = solution.stopped.map_or(Ok(solution.outcome == Some(Outcome::Second)), Err);
        let value = solution.grundy.map(|sum| sum as u16 ^ self.value);
        let facts = self.proof.filter(|_| has.is_ok()).map(|proof| {
            let statement = Statement { game: rule.id(), rule, position, options, solution };
            Facts::behind(&statement, value.ok_or(self.value), proof, engine, budget)
        });
        Ok(Verdict { has, value, positions: solution.positions, facts: facts.unwrap_or_default() })
    }
}

/// The legal moves, grouped where they leave isomorphic positions, with the likeliest cheap way to `value` first.
pub(super) fn outline(
    engine: &mut Engine,
    rule: &AnyRule,
    position: &Position,
    value: u16,
    meter: &Meter,
) -> Result<Result<Vec<Vec<Deletion>>, Stop>, SolveError> {
    let Solution { components, stopped, .. } = Solution::blank(rule, position, meter)?;
    let seeds: Vec<_> = components.iter().map(|component| component.vertices[0]).collect();
    let order = components.iter().map(|component| component.vertices.len()).sum();
    let (memory, meter, misere) = (Budget::default().memory(), meter.silent(), position.misere);
    engine.turn_to(rule);
    let Run { attempt, failure, .. } = with_tuned!(rule, rule => {
        engine.run(Job { rule, misere, threads: 1, order, saver: None, memory, meter }, &|worker| {
            let board = Board::new(position);
            (worker.with_frame(|worker, frame| group(Root { worker, board, frame }, &seeds, value)), Ok(()))
        })
    });
    failure.map_or(Ok(()), Err)?;
    let groups = attempt.map_or(Err(Stop::Memory), |(groups, _)| groups.map_err(Halt::into_stop));
    Ok(stopped.map_or(groups, Err))
}

fn group<R: Tuned>(mut root: Root<R>, seeds: &[VertexId], value: u16) -> Result<Vec<Vec<Deletion>>, Halt> {
    let mut options = root.open(seeds)?;
    options.sort_unstable();
    let Root { worker, frame, .. } = root;
    worker.order(frame, value)?;
    let (mut groups, mut places) = (Vec::<Vec<Deletion>>::new(), HashMap::new());
    for option in frame.queue.clone().into_iter().map(ordering::option) {
        let mut keys = Vec::new();
        for part in frame.parts_from(frame.options[option].head).collect::<Vec<_>>() {
            keys.push(worker.with_part(frame, part, |_, _, child| Ok(child.position.key.clone()))?);
        }
        keys.sort_unstable();
        let place = *places.entry((frame.options[option].settled, keys)).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].append(&mut options[option].1);
    }
    Ok(groups)
}
