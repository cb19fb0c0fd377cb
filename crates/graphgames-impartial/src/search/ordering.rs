//! The order in which to try options, when looking for one with a given value.
//!
//! The best is the one with the least cost for its chance of success. Priorities are sums of logarithms of the two, in
//! sixteenths of a bit or so, and the lowest goes first. The weights were tuned on grids and random regular graphs.

use super::cost::{log, power};
use super::frame::{Choice, Frame, NONE};
use super::odds::{self, Odds};
use super::worker::Worker;
use crate::knowledge::ANY;
use crate::parallel::crew::Halt;
use crate::tuned::Tuned;

/// Marks the entries of a queue that are probably not the value wanted. They go last, to be confirmed.
const UNLIKELY: u64 = 1 << 63;
/// Keeps priorities positive.
const BASE: i32 = 1 << 12;
/// The numbers of moves at which looking ahead pays.
const LOOK_AHEAD: std::ops::Range<usize> = 38..192;

fn entry(priority: i32, option: usize) -> u64 {
    ((BASE + priority).max(0) as u64) << 32 | option as u64
}

/// The option in an entry of a queue.
pub(crate) fn option(entry: u64) -> usize {
    entry as u32 as usize
}

fn surprise(odds: &Odds, choice: &Choice, value: u16) -> i32 {
    if choice.side_effort > 0 { odds::UNKNOWN } else { odds.surprise(choice.shape, value ^ choice.belief.shift) }.into()
}

impl<R: Tuned> Worker<'_, R> {
    /// Fills `frame.queue` with every option.
    pub(crate) fn order(&mut self, frame: &mut Frame, value: u16) -> Result<(), Halt> {
        frame.remoteness.update(&frame.position.graph);
        let order = frame.position.graph.order();
        let Frame { queue, options, moves, remoteness, parts, .. } = frame;
        // The size of a cut's larger side already says how central it is. Counting that twice puts central moves that
        // cut nothing before most cuts, and on a strip each of those doubles the kinds of piece.
        let centre = (R::CUTS_FIRST && !self.misere).then(|| remoteness.least());
        let is_cut =
            |choice: &Choice| choice.main == NONE || usize::from(parts[choice.main as usize].order) + 6 < order;
        let odds = &self.buffers.odds;
        queue.clear();
        queue.extend(options.iter().zip(&moves.ends).enumerate().map(|(option, (choice, &[a, b]))| {
            let cost = i32::from(choice.effort) + i32::from(choice.side_effort) / 8;
            let remoteness = i32::from(remoteness.of(a)) + i32::from(remoteness.of(if b == 0 { a } else { b }));
            let distance = match centre {
                None => 2 * remoteness,
                Some(_) if is_cut(choice) => 0,
                Some(least) => 5 * (remoteness - 2 * i32::from(least)) / 2,
            };
            // Each value ruled out makes the others likelier, and has had its share of the proof.
            let ruled_out = choice.belief.part.0.count_ones() as i32;
            let priority = cost + distance + surprise(odds, choice, value) - 24 * ruled_out;
            entry(priority, option) | if choice.belief.decides(value) { UNLIKELY } else { 0 }
        }));
        queue.sort_unstable();
        // With one cycle or none, every move splits the graph, and the options' sizes say enough.
        let moves = frame.moves.len();
        if R::LOOKS_AHEAD && !self.misere && LOOK_AHEAD.contains(&moves) && moves > order && value < ANY {
            self.look_ahead(frame, value)?;
        }
        Ok(())
    }

    /// Reorders the first few options by their own options. This pays only where a mistake is dear.
    fn look_ahead(&mut self, frame: &mut Frame, value: u16) -> Result<(), Halt> {
        let most = 4 + 2 * (frame.moves.len() - LOOK_AHEAD.start);
        let count = frame.queue.partition_point(|&entry| entry < UNLIKELY).min(most);
        if count < 2 {
            return Ok(());
        }
        for place in 0..count {
            let (option, priority) = (option(frame.queue[place]), (frame.queue[place] >> 32) as i32 - BASE);
            let choice = frame.options[option];
            if choice.main == NONE {
                frame.queue[place] = entry(-BASE, option);
                continue;
            }
            let penalty = self.with_part(frame, choice.main as usize, |worker, _, child| {
                worker.positions += 1;
                worker.list_moves(child)?;
                worker.expand(child)?;
                Ok(penalty(&worker.buffers.odds, &choice, &child.options, value ^ choice.belief.shift))
            })?;
            frame.queue[place] = penalty.map_or(UNLIKELY | option as u64, |penalty| entry(priority + penalty, option));
        }
        frame.queue[..count].sort_unstable();
        let hopeful = frame.queue[..count].partition_point(|&entry| entry < UNLIKELY);
        frame.queue[hopeful..].rotate_left(count - hopeful);
        Ok(())
    }
}

/// What the options of `choice` add to its priority. `None` if one of them seems to have the value.
fn penalty(odds: &Odds, choice: &Choice, options: &[Choice], value: u16) -> Option<i32> {
    let (mut cost, mut risk, mut missing) = (0.001, 0.0, (1u32 << value.min(ANY)) - 1);
    for option in options {
        match option.belief.value() {
            Some(seen) if seen == value && choice.side_effort == 0 => return None,
            Some(seen) => missing &= !(1 << seen.min(ANY)),
            None if option.belief.decides(value) => {}
            None => {
                cost += power(i32::from(option.effort) - i32::from(choice.effort));
                risk += power(-surprise(odds, option, value));
            }
        }
    }
    Some(44 * log(cost) + (80.0 * risk) as i32 + 8 * missing.count_ones() as i32)
}
