//! Solving a whole position: each component's value, their XOR, and the moves that bring it to 0.
//!
//! In misère play the components stay together, as one term.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

use super::frame::Frame;
use super::worker::Worker;
use crate::board::Board;
use crate::knowledge::{ANY, Shifted};
use crate::parallel::crew::Halt;
use crate::shortcuts::twins::Twins;
use crate::solution::{Outcome, Solution};
use crate::tuned::Tuned;
use crate::{Deletion, Position, Shortcut};
use graphgames_core::VertexId;
use graphgames_model::Options;

/// A part of the position whose value goes into the XOR.
struct Term {
    /// A vertex from each of its components.
    seeds: Vec<VertexId>,
    /// Its place in [`Solution::components`], if it is just one.
    component: Option<usize>,
    value: Option<u16>,
}

/// Options, each with the moves that lead to it, of which there is at least one.
pub(crate) type Openings = Vec<(usize, Vec<Deletion>)>;

/// Fills in `solution`, which lists the components.
pub(crate) fn solve<R: Tuned>(
    worker: &mut Worker<R>,
    position: &Position,
    heap: u16,
    options: &Options,
    solution: &mut Solution,
) -> Result<(), Halt> {
    if options.census {
        worker.unkept_order = position.graph().vertex_count();
    }
    let mut places: Vec<usize> = (0..solution.components.len()).collect();
    places.sort_by_key(|&place| solution.components[place].vertices.len());
    let seed = |&place: &usize| solution.components[place].vertices[0];
    let mut terms: Vec<_> = if worker.misere && places.len() != 1 {
        vec![Term { seeds: places.iter().map(seed).collect(), component: None, value: None }]
    } else {
        places.iter().map(|place| Term { seeds: vec![seed(place)], component: Some(*place), value: None }).collect()
    };
    worker.with_frame(|worker, frame| {
        let mut root = Root { worker, board: Board::new(position), frame };
        let total = root.values(&mut terms, heap, options, solution)?;
        if options.no_moves && !options.all_moves && !options.move_values {
            return Ok(());
        }
        root.moves(&terms, total, options, solution)
    })
}

/// The top of a search, where moves are still those of the user's graph.
pub(crate) struct Root<'a, 'w, R> {
    pub(crate) worker: &'a mut Worker<'w, R>,
    pub(crate) board: Board<'a>,
    pub(crate) frame: &'a mut Frame,
}

impl<R: Tuned> Root<'_, '_, R> {
    pub(crate) fn load(&mut self, seeds: &[VertexId]) -> Result<(), Halt> {
        self.frame.remoteness.clear();
        self.worker.load(&mut self.board, seeds, self.frame)
    }

    fn ask(&mut self, option: usize, value: u16) -> Result<Shifted, Halt> {
        self.worker.ask_option(self.frame, option, value)
    }

    /// Finds the outcome, and returns the XOR of the values that it found. Only the last term may lack one.
    fn values(
        &mut self,
        terms: &mut [Term],
        heap: u16,
        options: &Options,
        solution: &mut Solution,
    ) -> Result<u16, Halt> {
        let (mut total, count) = (heap, terms.len());
        for (place, term) in terms.iter_mut().enumerate() {
            self.load(&term.seeds)?;
            self.worker.pass(self.frame)?;
            let mut known = Shifted::default();
            if options.outcome_only && place + 1 == count {
                self.worker.crew.at_least.store(0, Relaxed);
                known = self.ask(0, total)?;
            } else if options.census {
                // The table will not remember the values ruled out, so they are all asked at once.
                known = self.ask(0, ANY)?;
            } else {
                for guess in 0.. {
                    self.worker.crew.at_least.store(guess.into(), Relaxed);
                    solution.at_least = if count == 1 { guess.into() } else { 0 };
                    term.component.into_iter().for_each(|place| solution.components[place].at_least = guess.into());
                    known = self.ask(0, guess)?;
                    if known.value().is_some() {
                        break;
                    }
                }
            }
            term.value = known.value();
            if let (Some(place), Some(value)) = (term.component, term.value) {
                (solution.components[place].grundy, solution.components[place].at_least) =
                    (Some(value.into()), value.into());
            }
            total ^= term.value.unwrap_or(0);
        }
        solution.grundy = terms.iter().all(|term| term.value.is_some()).then_some(total.into());
        solution.outcome = Some(if solution.grundy == Some(0) { Outcome::Second } else { Outcome::First });
        solution.at_least = solution.grundy.unwrap_or(1);
        Ok(total)
    }

    fn moves(
        &mut self,
        terms: &[Term],
        mut total: u16,
        options: &Options,
        solution: &mut Solution,
    ) -> Result<(), Halt> {
        let wants_lowest = options.census || options.lowest_move;
        let mut values: Vec<_> = terms.iter().map(|term| term.value).collect();
        if let ([_, .., last], Some(unknown @ None), true) =
            (terms, values.last_mut(), options.all_moves || options.move_values || wants_lowest)
        {
            // Moves in the other terms are judged by the value of this one.
            self.load(&last.seeds)?;
            self.worker.pass(self.frame)?;
            *unknown = self.ask(0, ANY)?.value();
            total ^= unknown.unwrap_or(0);
        }
        let rest = |value: Option<u16>| total ^ value.unwrap_or(0);
        for (term, &value) in terms.iter().zip(&values).rev().filter(|_| solution.outcome == Some(Outcome::First)) {
            // A move to a lower value always exists, and so does one to a value ruled out. One to a higher value may.
            if options.all_moves {
                for (option, moves) in self.open(&term.seeds)? {
                    if self.ask(option, rest(value))?.is(rest(value)) {
                        solution.winning_moves.extend(moves);
                    }
                }
            } else if wants_lowest {
                let lowest = |(option, moves): (usize, Vec<Deletion>)| Some((moves.into_iter().min()?, option));
                let mut lowest: Vec<_> = self.open(&term.seeds)?.into_iter().filter_map(lowest).collect();
                lowest.retain(|(made, _)| solution.winning_moves.iter().all(|found| made < found));
                lowest.sort_unstable();
                for (made, option) in lowest {
                    if self.ask(option, rest(value))?.is(rest(value)) {
                        solution.winning_moves = vec![made];
                        break;
                    }
                }
            } else if value.is_none_or(|value| rest(Some(value)) < value) {
                let options = self.open(&term.seeds)?;
                let found = self.worker.find(self.frame, rest(value))?;
                let winning = options.iter().find(|&&(option, _)| Some(option) == found);
                solution.winning_moves.extend(winning.and_then(|(_, moves)| moves.iter().min()).cloned());
                break;
            }
        }
        for (term, &value) in terms.iter().zip(&values).filter(|_| options.move_values) {
            for (option, moves) in self.open(&term.seeds)? {
                let mut guess = 0;
                let after = loop {
                    match self.ask(option, guess)?.value() {
                        Some(after) => break u32::from(after ^ rest(value)),
                        None => guess += 1,
                    }
                };
                solution.move_values.extend(moves.into_iter().map(|made| (made, after)));
            }
        }
        Ok(())
    }

    /// Puts a term's options in the frame, and returns them, cheapest first.
    pub(crate) fn open(&mut self, seeds: &[VertexId]) -> Result<Openings, Halt> {
        self.load(seeds)?;
        let (Worker { rule, meter, crew, .. }, Frame { position, moves, .. }) = (&*self.worker, &mut *self.frame);
        let twins = rule.uses(Shortcut::Twins).then(|| Twins::of(&position.graph));
        let mut places: HashMap<_, _, foldhash::fast::FixedState> = HashMap::default();
        let mut options = Openings::new();
        moves.clear();
        for (count, made) in
            (1usize..).zip(rule.moves_on(&self.board, &position.graph, meter).map_err(|e| crew.fail(e))?)
        {
            let option = match self.board.numbered(&made) {
                Ok(ends) => {
                    let ends = twins.as_ref().map_or(ends, |twins| twins.representative(ends));
                    *places.entry(ends).or_insert_with(|| {
                        moves.ends.push(ends);
                        options.len()
                    })
                }
                Err(set) => {
                    moves.push_set(&set);
                    options.len()
                }
            };
            match options.get_mut(option) {
                Some((_, alike)) => alike.push(made),
                None => options.push((option, vec![made])),
            }
            if count.is_multiple_of(1 << 14) {
                meter.check().map_err(Halt::Stop)?;
            }
        }
        self.worker.expand(self.frame)?;
        options.sort_by_key(|&(option, _)| self.frame.options[option].effort);
        Ok(options)
    }
}
