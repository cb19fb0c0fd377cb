//! The search: ask whether a position has a given value, instead of computing it (Lemoine and Viennot, 2012).
//!
//! One option with that value says no. Only a yes needs every option, and each of those is again a question that is
//! usually answered no. Options that the table hints at go first, then the cheapest.
//!
//! A fact is stored when it is proved and not before, so a stop may unwind from anywhere.

use super::frame::{Frame, members};
use super::odds::Shape;
use super::ordering;
use super::worker::Worker;
use crate::Shortcut;
use crate::kernel::lanes::LANES;
use crate::knowledge::{ANY, Knowledge, Shifted};
use crate::parallel::crew::Halt;
use crate::table::Hash;
use crate::tuned::Tuned;

/// Threads part ways at a position once this many of its options have failed, since all are then likely to be needed.
const FAILURES_TO_PART: usize = 6;
/// How many options are tried for the value asked, before the lower values are settled.
const TRIES_BEFORE_LOWER: usize = 8;

impl<R: Tuned> Worker<'_, R> {
    /// Proves whether the position in `frame` has `value`, given what the table knows.
    pub(crate) fn ask(
        &mut self,
        frame: &mut Frame,
        hash: Hash,
        shape: Shape,
        known: Knowledge,
        value: u16,
    ) -> Result<Knowledge, Halt> {
        if known.decides(value) {
            return Ok(known);
        }
        if let Some(found) = self.ask_subsets(frame, value)? {
            self.put(hash, &frame.position.key, known.and(found), known.and(found));
            return Ok(known.and(found));
        }
        self.positions += 1;
        self.list_moves(frame)?;
        frame.begin();
        let visit = self.enter(hash, frame.position.graph.order(), value);
        let answer = loop {
            match self.decide(frame, hash, known, value) {
                Err(Halt::Overtaken) if self.line.is_overtaken(&visit) => {
                    let known = self.table().get(hash, &frame.position.key);
                    if known.decides(value) {
                        break Ok(known);
                    }
                    self.line.distrust(&visit);
                }
                answer => break answer,
            }
        };
        self.line.leave(&self.crew.busy, visit);
        if let (Ok(answer), ..ANY) = (answer, value) {
            self.buffers.odds.record(shape, value, answer.is(value));
        }
        answer
    }

    fn decide(&mut self, frame: &mut Frame, hash: Hash, mut known: Knowledge, value: u16) -> Result<Knowledge, Halt> {
        if self.misere && frame.moves.len() == 0 {
            known = Knowledge::exactly(1);
        } else if value < ANY && self.find_within(frame, value, Some(known))?.is_some() {
            known = known.without(value);
        } else {
            for lower in 0.. {
                if lower < ANY && known.decides(lower) {
                    continue;
                }
                if self.find(frame, lower)?.is_none() {
                    known = Knowledge::exactly(lower);
                    break;
                }
                known = known.without(lower);
                if known.decides(value) {
                    break;
                }
            }
        }
        if frame.position.graph.order() < self.unkept_order {
            // The options seen in passing rule out more values. They are unconfirmed, so only the hint gets them.
            self.put(hash, &frame.position.key, known, frame.seen(known));
        }
        Ok(known)
    }

    /// Makes the options of `frame.moves`, with the table's hints about them.
    pub(crate) fn expand(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        frame.begin();
        while self.expand_batch(frame)? {}
        Ok(())
    }

    /// Makes the next batch of options, if there is one.
    pub(crate) fn expand_batch(&mut self, frame: &mut Frame) -> Result<bool, Halt> {
        let (rule, head, first_option, first_part) =
            (self.rule, self.key_head(), frame.options.len(), frame.parts.len());
        if first_option == frame.moves.len() {
            return Ok(false);
        }
        self.spend(frame)?;
        frame.make_batch(&mut self.buffers.splitter, rule, first_option / LANES);
        let has_paths = !self.misere && rule.uses(Shortcut::Paths);
        if has_paths && self.path_values().len() <= frame.position.graph.order() {
            let layers = self.buffers.splitter.layers.iter();
            let longest = layers.flat_map(|layer| members(layer.paths).map(|lane| layer.order.0[lane])).max();
            self.tabulate_paths(longest.unwrap_or(0))?;
        }
        let (buffers, hints) = self.buffers_and_hints();
        let paths = has_paths.then(|| buffers.paths[R::KEY_BIT as usize].values());
        frame.add_batch(&buffers.splitter.layers, rule, head, paths, hints);
        if self.misere {
            self.guess_misere(frame, first_option);
        } else {
            self.guess_sums(frame, first_part..frame.parts.len())?;
        }
        Ok(true)
    }

    #[inline]
    pub(crate) fn path_values(&self) -> &[u16] {
        self.buffers.paths[R::KEY_BIT as usize].values()
    }

    pub(crate) fn tabulate_paths(&mut self, order: u16) -> Result<(), Halt> {
        let next = |shorter: &[u16]| self.rule.path_value(shorter, &self.meter);
        self.buffers.paths[R::KEY_BIT as usize].extend(order.into(), next).map_err(|error| self.crew.fail(error))
    }

    /// Makes the graph in `frame` its own only option, which reduces and splits it.
    pub(crate) fn pass(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        frame.moves.clear();
        frame.moves.push_set(&[]);
        self.expand(frame)
    }

    /// Proves whether an option has `value`.
    #[inline]
    pub(crate) fn ask_option(&mut self, frame: &mut Frame, option: usize, value: u16) -> Result<Shifted, Halt> {
        let choice = &frame.options[option];
        if choice.is_proved && choice.belief.decides(value) {
            return Ok(choice.belief);
        }
        let belief =
            if self.misere { self.ask_misere(frame, option, value) } else { self.ask_sum(frame, option, value) }?;
        (frame.options[option].belief, frame.options[option].is_proved) = (belief, true);
        Ok(belief)
    }

    /// Some option that has `value`, if any has.
    pub(crate) fn find(&mut self, frame: &mut Frame, value: u16) -> Result<Option<usize>, Halt> {
        self.find_within(frame, value, None)
    }

    /// The same. Given what is `known` of the position, it gives up early if a lower value is still open: the answer
    /// may be that one, and then no option need have `value`.
    fn find_within(&mut self, frame: &mut Frame, value: u16, known: Option<Knowledge>) -> Result<Option<usize>, Halt> {
        // Options are made only as far as the first that the table vouches for.
        let mut option = 0;
        while option < frame.options.len() || self.expand_batch(frame)? {
            if frame.options[option].belief.is(value) && self.ask_option(frame, option, value)?.is(value) {
                return Ok(Some(option));
            }
            option += 1;
        }
        let may_be_lower = known.is_some_and(|known| !frame.seen(known).rules_out_below(value));
        let tries = if may_be_lower { TRIES_BEFORE_LOWER } else { usize::MAX };
        self.order(frame, value)?;
        let (count, mut next) = (frame.queue.len(), 0);
        let may_join = self.crew.busy.has_company(frame.position.graph.order());
        while next < frame.queue.len().min(tries) {
            // Threads rank options a little differently, and two proofs of one answer would waste one.
            if may_join && next < FAILURES_TO_PART {
                let is_busy = |&entry: &u64| self.crew.busy.has(frame.options[ordering::option(entry)].hash);
                let ahead = frame.queue[next..].iter().position(is_busy).unwrap_or(0);
                frame.queue[next..=next + ahead].rotate_right(1);
            }
            let (entry, option) = (frame.queue[next], ordering::option(frame.queue[next]));
            if (FAILURES_TO_PART..count).contains(&next) && self.crew.busy.has(frame.options[option].hash) {
                frame.queue.push(entry);
            } else if self.ask_option(frame, option, value)?.is(value) {
                return Ok(Some(option));
            }
            next += 1;
        }
        Ok(None)
    }
}
