//! The top of a search that is split over a pool.
//!
//! The top two moves of the search stay here, and each position below them is a [`SubQuestion`] for the pool. After
//! every reply the top is walked again, depth first, which either gives the answer or lists what is still needed in
//! the order that one thread would ask it. The first of those run, and whatever is not on the list is cancelled.
//!
//! A task costs far more than an easy question does, and a small position can have thousands of those. So the position
//! is first tried here, and so is each question for as long as questions prove easy.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use serde_json::json;

use super::subquestion::{self, SubQuestion, Verdict};
use crate::solution::{Outcome, Solution, SolveError};
use crate::{AnyRule, Deletion, Engine, Position};
use graphgames_core::budget::{Budget, Instant, Meter, Progress, Stop};
use graphgames_core::pool::{Pool, Ticket};
use graphgames_model::Options;

const DEPTH: usize = 2;
const PATIENCE: Duration = Duration::from_millis(50);
/// The whole position is tried here for as long as this many tasks would cost.
const FIRST_TRY: u32 = 50;
/// A question that takes fewer positions than this would be answered here in the time that a task costs.
const EASY: u64 = 4_000;
/// The most memory for what is tried here. The budget is each worker's, and this machine may be a small one.
const MEMORY_HERE: usize = 256 << 20;
/// The most vertices beside thin components that are searched here, with no help from the pool.
const LEFT_HERE: usize = 32;

/// A node, and the value asked of it.
type Question = (usize, u16);

struct Node {
    position: Position,
    depth: usize,
    /// Once they are listed: each option's node, with the moves that lead to it.
    options: Option<Vec<(usize, Vec<Deletion>)>>,
    /// What the pool has said.
    value: Option<u16>,
    ruled_out: Vec<u16>,
}

/// Methods that return `None` have added to `needed`, or have set `stopped` or `failure`.
struct Top<'a> {
    rule: &'a AnyRule,
    /// The number of the proof that will be written, if one will.
    proof: Option<u64>,
    nodes: Vec<Node>,
    /// The node of each part whose value goes into the XOR, with its place among the components if it is just one.
    terms: Vec<(usize, Option<usize>)>,
    needed: Vec<Question>,
    slots: usize,
    /// Lists and orders options.
    engine: Engine,
    meter: Meter,
    stopped: Option<Stop>,
    failure: Option<SolveError>,
}

/// Does what [`Engine::solve`] does, for a built-in rule. Each machine may use the budget's memory.
///
/// With a certificate to come, `here` is left with the facts that its proof needs.
///
/// If the pool fails, the solution is stopped with what was proved, and has the failure for its `unsaved`.
pub(crate) fn solve(
    here: &mut Engine,
    rule: &AnyRule,
    position: &Position,
    options: &Options,
    pool: &dyn Pool,
    budget: &Budget,
) -> Result<Solution, SolveError> {
    let meter = budget.start();
    if let Some(solution) = here.by_tables(rule, position, options, budget, LEFT_HERE)? {
        return Ok(solution);
    }
    let blank = Solution::blank(rule, position, &meter)?;
    blank.order(position.misere)?;
    let memory = if options.certificate { budget.memory() } else { budget.memory().min(MEMORY_HERE) };
    here.turn_to(rule);
    if blank.components.is_empty() {
        return here.solve(rule, position, options, budget);
    }
    let brief = |meter: &Meter, time: Duration| {
        let left = meter.silent().remainder();
        left.clone().with_memory(memory).with_time(left.time().map_or(time, |left| left.min(time)))
    };
    let overhead = pool.overhead();
    if !overhead.is_zero() {
        let tried = here.solve(
            rule,
            position,
            &Options { threads: 1, ..options.clone() },
            &brief(&meter, overhead * FIRST_TRY),
        )?;
        if tried.stopped.is_none() {
            return Ok(tried);
        }
    }
    let proof = options.certificate.then(|| RandomState::new().hash_one(0));
    let mut top = Top::new(rule, position, &blank, proof, meter);
    let (sender, replies) = channel();
    let (mut running, mut positions) = (HashMap::<Question, Ticket>::new(), 0);
    let (mut broken, mut is_easy) = (None, true);
    loop {
        let mut solution = Solution { positions, unsaved: broken.take(), ..blank.clone() };
        (top.slots, top.needed) = (pool.slots().max(1), Vec::new());
        let is_done = top.fill(&mut solution, options).is_some();
        top.failure.take().map_or(Ok(()), Err)?;
        solution.stopped = top.stopped.or(top.meter.check().err()).filter(|_| !is_done);
        if is_done || solution.stopped.is_some() {
            if is_done && options.certificate {
                top.retrace(here, memory);
            }
            solution.winning_moves.sort_unstable();
            solution.move_values.sort_unstable();
            return Ok(solution);
        }
        top.meter.report(|| Progress { positions, at_least: solution.at_least, ..Progress::default() });
        running.retain(|question, _| top.needed.contains(question));
        let (began, mut has_learnt) = (Instant::now(), false);
        for question in top.needed.clone() {
            if running.contains_key(&question) {
                continue;
            }
            if is_easy && !overhead.is_zero() {
                let verdict = top.asked(question, memory).answer(rule, here, &brief(&top.meter, overhead));
                match verdict.ok().filter(|verdict| verdict.has.is_ok()) {
                    Some(verdict) => (positions, has_learnt) = (positions + top.learn(question, verdict), true),
                    None => is_easy = false,
                }
                // An answer may have made the other questions needless.
                if is_easy && began.elapsed() < overhead / 4 {
                    continue;
                }
                if has_learnt {
                    break;
                }
            }
            if running.len() < top.slots {
                running.insert(question, top.submit(question, pool, budget, sender.clone()));
            }
        }
        let Ok((question, reply)) = replies.recv_timeout(if has_learnt { Duration::ZERO } else { PATIENCE }) else {
            continue;
        };
        // A task that was cancelled may still report, and may report a failure.
        if running.remove(&question).is_some() {
            let reply =
                reply.and_then(|text| serde_json::from_str::<Verdict>(&text).map_err(|error| error.to_string()));
            is_easy = reply.as_ref().is_ok_and(|verdict| verdict.positions < EASY);
            match reply {
                Ok(verdict) => {
                    top.stopped = top.stopped.or(verdict.facts.teach(here, memory, &top.meter).err());
                    positions += top.learn(question, verdict)
                }
                Err(why) => {
                    (top.stopped, broken) =
                        (Some(Stop::Cancelled), Some(SolveError::Resource(format!("the cluster failed: {why}"))))
                }
            }
        }
    }
}

impl<'a> Top<'a> {
    fn new(rule: &'a AnyRule, position: &Position, blank: &Solution, proof: Option<u64>, meter: Meter) -> Self {
        let (nodes, terms, needed, engine) = Default::default();
        let mut top = Self { rule, proof, nodes, terms, needed, slots: 1, engine, meter, stopped: None, failure: None };
        if position.misere && blank.components.len() > 1 {
            top.terms = vec![(top.add(position.clone(), 0), None)];
            return top;
        }
        for (place, component) in blank.components.iter().enumerate() {
            let others = position.graph().vertices().filter(|vertex| component.vertices.binary_search(vertex).is_err());
            let node = top.add(position.clone().without(others), 0);
            top.terms.push((node, Some(place)));
        }
        top
    }

    fn add(&mut self, position: Position, depth: usize) -> usize {
        // With no move left the value is not the mex of the options in misère play, so the pool is asked.
        let has_move =
            || Solution::blank(self.rule, &position, &self.meter).is_ok_and(|blank| !blank.components.is_empty());
        let depth = if depth < DEPTH && has_move() { depth } else { DEPTH };
        self.nodes.push(Node { position, depth, options: None, value: None, ruled_out: Vec::new() });
        self.nodes.len() - 1
    }

    fn asked(&self, (node, value): Question, memory: usize) -> SubQuestion {
        SubQuestion::new(&self.nodes[node].position, value, memory)
    }

    /// Puts what is known of the top in the table too, from the bottom up, so that a proof goes the way the search went.
    fn retrace(&self, engine: &mut Engine, memory: usize) {
        for (place, node) in self.nodes.iter().enumerate().rev().filter(|(_, node)| node.depth < DEPTH) {
            for &value in node.ruled_out.iter().chain(&node.value) {
                let _ = self.asked((place, value), memory).answer(self.rule, engine, &self.meter.silent().remainder());
            }
        }
    }

    fn submit(
        &self,
        question: Question,
        pool: &dyn Pool,
        budget: &Budget,
        replies: Sender<(Question, Result<String, String>)>,
    ) -> Ticket {
        let mut asked = self.asked(question, budget.memory());
        asked.proof = self.proof;
        let task = json!({"ask": [self.rule.id(), json!(asked).to_string()]});
        pool.submit(task.to_string(), Box::new(move |reply| _ = replies.send((question, reply))))
    }

    /// Returns the number of positions that were searched.
    fn learn(&mut self, (node, value): Question, verdict: Verdict) -> u64 {
        let node = &mut self.nodes[node];
        match verdict.has {
            Ok(true) => node.value = Some(value),
            Ok(false) => {
                node.ruled_out.push(value);
                node.value = verdict.value.or(node.value);
            }
            // The pool stopped it for its own reasons, so it is asked again.
            Err(Stop::Cancelled) => {}
            Err(stop) => self.stopped = Some(stop),
        }
        verdict.positions
    }

    fn options(&mut self, node: usize, value: u16) -> Option<Vec<(usize, Vec<Deletion>)>> {
        if self.nodes[node].options.is_none() {
            let (position, depth) = (self.nodes[node].position.clone(), self.nodes[node].depth);
            let groups = subquestion::outline(&mut self.engine, self.rule, &position, value, &self.meter);
            let groups = groups.map_err(|failure| self.failure = Some(failure)).ok()?;
            let groups = groups.inspect_err(|&stop| self.stopped = Some(stop)).ok()?;
            let add = |moves: Vec<_>| (self.add(position.after(&moves[0]), depth + 1), moves);
            let options = groups.into_iter().map(add).collect();
            self.nodes[node].options = Some(options);
        }
        self.nodes[node].options.clone()
    }

    /// Whether a node has `value`: no option has it, and each lower value is some option's.
    fn has(&mut self, node: usize, value: u16) -> Option<bool> {
        let Node { depth, value: known, ruled_out, .. } = &self.nodes[node];
        if known.is_some() || ruled_out.contains(&value) {
            return Some(*known == Some(value));
        }
        if *depth == DEPTH {
            self.needed.push((node, value));
            return None;
        }
        let (mark, mut answer) = (self.needed.len(), Some(true));
        for wanted in std::iter::once(value).chain(0..value) {
            match self.find(node, wanted) {
                Some(found) if found.is_some() == (wanted == value) => {
                    self.needed.truncate(mark);
                    self.nodes[node].ruled_out.push(value);
                    return Some(false);
                }
                Some(_) => {}
                None => answer = None,
            }
        }
        self.nodes[node].value = answer.map(|_| value);
        answer
    }

    /// The moves to some option that has `value`, if any has.
    fn find(&mut self, node: usize, value: u16) -> Option<Option<Vec<Deletion>>> {
        let (mark, mut answer) = (self.needed.len(), Some(None));
        for (option, moves) in self.options(node, value)? {
            let is_new = self.nodes[option].depth < DEPTH && self.nodes[option].options.is_none();
            match if is_new && self.needed.len() >= self.slots { None } else { self.has(option, value) } {
                Some(true) => {
                    self.needed.truncate(mark);
                    return Some(Some(moves));
                }
                Some(false) => {}
                None => answer = None,
            }
        }
        answer
    }

    /// A node's value, or else the least that has not been ruled out.
    fn value(&mut self, node: usize) -> Result<u16, u16> {
        let mut guess = 0;
        while !self.has(node, guess).ok_or(guess)? {
            guess += 1;
        }
        Ok(guess)
    }

    /// Fills in as much of `solution` as is proved, and says whether that is all.
    fn fill(&mut self, solution: &mut Solution, options: &Options) -> Option<()> {
        let terms = self.terms.clone();
        // For each term, the XOR of the others: a move wins if it brings the term to that.
        let rests: Vec<_> = if options.outcome_only && terms.len() == 1 {
            let is_lost = self.has(terms[0].0, 0)?;
            (solution.grundy, solution.at_least) = (is_lost.then_some(0), u32::from(!is_lost));
            vec![0]
        } else {
            let values: Vec<_> = terms.iter().map(|&(node, _)| self.value(node)).collect();
            for (&(_, place), &value @ (Ok(least) | Err(least))) in terms.iter().zip(&values) {
                if let Some(component) = place.map(|place| &mut solution.components[place]) {
                    (component.grundy, component.at_least) = (value.ok().map(u32::from), least.into());
                }
                solution.at_least = if terms.len() == 1 { least.into() } else { 0 };
            }
            let values = values.into_iter().collect::<Result<Vec<_>, _>>().ok()?;
            let total = values.iter().fold(0, |total, value| total ^ value);
            (solution.grundy, solution.at_least) = (Some(total.into()), total.into());
            values.iter().map(|value| total ^ value).collect()
        };
        solution.outcome = Some(if solution.grundy == Some(0) { Outcome::Second } else { Outcome::First });

        let is_won = solution.outcome == Some(Outcome::First);
        let mut is_done = Some(());
        for (&(node, _), rest) in terms.iter().zip(rests) {
            let is_lower = self.nodes[node].value.is_none_or(|value| rest < value);
            if is_won && is_lower && !options.all_moves && !options.no_moves && solution.winning_moves.is_empty() {
                solution.winning_moves.extend(self.find(node, rest)?.into_iter().flatten().min());
            }
            for (option, moves) in self.options(node, rest)? {
                if is_won && options.all_moves {
                    let wins = self.has(option, rest);
                    solution.winning_moves.extend(moves.iter().filter(|_| wins == Some(true)).cloned());
                    is_done = is_done.and(wins.map(drop));
                }
                if options.move_values {
                    let after = self.value(option).ok().map(|value| u32::from(value ^ rest));
                    solution.move_values.extend(moves.iter().filter_map(|made| Some((made.clone(), after?))));
                    is_done = is_done.and(after.map(drop));
                }
            }
        }
        is_done
    }
}
