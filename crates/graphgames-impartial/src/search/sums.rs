//! Options in normal play, as sums of components (Sprague and Grundy).
//!
//! The lesser components are solved exactly, and the question, shifted by their XOR, goes to the hardest. Two equal
//! components cancel, whatever their value.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::frame::{Frame, NONE, Part};
use super::worker::Worker;
use crate::knowledge::{ANY, Knowledge, Shifted};
use crate::parallel::crew::Halt;
use crate::shortcuts::pairing;
use crate::table::Hash;
use crate::tuned::Tuned;

/// Below this order, solving is as quick as looking for a pairing.
const PAIRING_ORDER: u16 = 14;

impl<R: Tuned> Worker<'_, R> {
    /// Fills in the beliefs and efforts of the options that have these parts, from the table's hints.
    pub(crate) fn guess_sums(&mut self, frame: &mut Frame, places: Range<usize>) -> Result<(), Halt> {
        let mut hints = self.table().hints();
        for place in places {
            let part = frame.parts[place];
            let hint = hints.get(part.hash);
            if part.is_even & (part.order >= PAIRING_ORDER) & (hint == Knowledge::default()) {
                let is_paired =
                    self.with_part(frame, place, |worker, frame, child| Ok(worker.pair(frame, part, child)))?;
                hints = self.table().hints();
                if is_paired {
                    frame.parts[place].root = 0;
                    continue;
                }
            }
            let choice = &mut frame.options[part.option as usize];
            if (choice.hash == part.hash) & (choice.side_effort == 0) {
                (choice.main, choice.effort, choice.belief.part) = (NONE, 0, Knowledge::exactly(0));
                choice.hash = Hash::default();
                continue;
            }
            // Whether a part is solved cannot be predicted, so none of this branches.
            let is_open = hint.value().is_none();
            let effort = select_unpredictable(is_open, part.effort, 0);
            let together = select_unpredictable(choice.effort == 0, hint, Knowledge::default());
            choice.belief.part = select_unpredictable(is_open, together, choice.belief.part);
            choice.belief.shift ^= hint.value().unwrap_or(0);
            choice.side_effort = choice.side_effort.saturating_add(effort.min(choice.effort));
            let is_main = effort > choice.effort;
            choice.main = select_unpredictable(is_main, place as u32, choice.main);
            choice.hash = select_unpredictable(is_main, part.hash, choice.hash);
            choice.shape = select_unpredictable(is_main, part.shape, choice.shape);
            choice.effort = effort.max(choice.effort);
        }
        Ok(())
    }

    pub(crate) fn ask_sum(&mut self, frame: &mut Frame, option: usize, value: u16) -> Result<Shifted, Halt> {
        let mut main = None;
        let mut next = frame.options[option].head;
        while let Some(place) = { frame.parts_from(next).next() } {
            next = frame.parts[place].next;
            if next != NONE && self.cancel(frame, place)? {
                continue;
            }
            let is_last_chance = main.is_none() && next == NONE;
            if is_last_chance || place == frame.options[option].main as usize {
                main = Some(place);
            } else {
                let exact = self.ask_part(frame, place, ANY)?.value().unwrap_or_default();
                frame.options[option].settled ^= exact;
                frame.parts[place].root = 0;
            }
        }
        let shift = frame.options[option].settled;
        let part = main.map_or(Ok(Knowledge::exactly(0)), |place| self.ask_part(frame, place, value ^ shift))?;
        Ok(Shifted { part, shift })
    }

    /// Strikes out a part and a later one with the same key, if there is one.
    fn cancel(&mut self, frame: &mut Frame, place: usize) -> Result<bool, Halt> {
        let Part { hash, next, .. } = frame.parts[place];
        let Some(other) = frame.parts_from(next).find(|&other| frame.parts[other].hash == hash) else {
            return Ok(false);
        };
        let are_equal = self.with_part(frame, place, |worker, frame, first| {
            worker.with_part(frame, other, |_, _, second| Ok(first.position.key == second.position.key))
        })?;
        if are_equal {
            (frame.parts[place].root, frame.parts[other].root) = (0, 0);
        }
        Ok(are_equal)
    }

    fn ask_part(&mut self, frame: &mut Frame, place: usize, value: u16) -> Result<Knowledge, Halt> {
        let part = frame.parts[place];
        self.table().prefetch_record(part.hash);
        self.with_part(frame, place, |worker, frame, child| {
            let known = worker.table().get(part.hash, &child.position.key);
            if known.decides(value) {
                return Ok(known);
            }
            // A hint may have been about another key, which kept `guess_sums` from trying this.
            let was_hinted = || worker.table().hints().get(part.hash) != known;
            let is_due = part.is_even && part.order >= PAIRING_ORDER && known == Knowledge::default() && was_hinted();
            if is_due && worker.pair(frame, part, child) {
                return Ok(Knowledge::exactly(0));
            }
            child.remoteness.inherit(&frame.remoteness, &child.position.origins);
            worker.ask(child, part.hash, part.shape, known, value)
        })
    }

    /// Whether a pairing proves that the part, which is in `child`, has the value 0.
    #[cold]
    fn pair(&mut self, frame: &mut Frame, part: Part, child: &Frame) -> bool {
        let remains = frame.remains(&mut self.buffers.splitter, self.rule, part.option as usize);
        let position = &child.position;
        let is_paired =
            pairing::find(&position.graph, |vertex| remains.colour(position.origins[vertex].into())).is_some();
        self.check_soon();
        if is_paired {
            self.put(part.hash, &position.key, Knowledge::exactly(0), Knowledge::exactly(0));
        }
        is_paired
    }

    /// Calls `work` with `frame` and with a frame that holds one of its parts.
    #[inline]
    pub(crate) fn with_part<T>(
        &mut self,
        frame: &mut Frame,
        place: usize,
        work: impl FnOnce(&mut Self, &mut Frame, &mut Frame) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.spend(frame)?;
        self.with_frame(|worker, child| {
            let Part { option, root, .. } = frame.parts[place];
            let remains = frame.remains(&mut worker.buffers.splitter, worker.rule, option as usize);
            child.position.set(worker.key_head(), remains, root);
            child.places.inherit(&frame.places, &child.position.origins);
            work(worker, frame, child)
        })
    }
}
