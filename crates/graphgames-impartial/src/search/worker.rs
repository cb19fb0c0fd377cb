//! One thread's search: its buffers, its hold on the table, and its regular look at everything else.

use std::sync::RwLockReadGuard;
use std::sync::atomic::Ordering::Relaxed;

use super::frame::Frame;
use super::odds::Odds;
use crate::Shortcut;
use crate::board::Board;
use crate::games::key_head;
use crate::kernel::batch::Splitter;
use crate::kernel::lanes::LANES;
use crate::knowledge::Knowledge;
use crate::parallel::busy::{Line, Visit};
use crate::parallel::crew::{Crew, Halt};
use crate::shortcuts::heaps::Classes;
use crate::shortcuts::paths::Paths;
use crate::shortcuts::twins::Twins;
use crate::subsets::{Endgame, Pending};
use crate::table::{Cursor, Hash, Hints, Table};
use crate::tuned::Tuned;
use graphgames_core::VertexId;
use graphgames_core::budget::{Meter, Progress};

/// How many steps through a graph go by between looks at the clock and at the other threads.
const STRIDE: usize = 1 << 12;

/// A thread's buffers and what it has learnt beside the table, which are worth keeping between calls.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub(crate) splitter: Splitter,
    /// For each [`Tuned::KEY_BIT`].
    pub(crate) paths: [Paths; 2],
    pub(crate) classes: Classes,
    pub(crate) odds: Odds,
    pub(crate) pending: Vec<Pending>,
    pub(crate) endgame: Endgame,
    cursor: Cursor,
    #[allow(clippy::vec_box, reason = "frames are large, and are taken and put back at every step")]
    frames: Vec<Box<Frame>>,
}

impl Buffers {
    /// Lets go of the frames that a large position left behind.
    pub(crate) fn trim(&mut self) {
        if self.frames.iter().map(|frame| frame.charged).sum::<usize>() > 1 << 20 {
            self.frames.clear();
        }
    }
}

pub(crate) struct Worker<'a, R> {
    pub(crate) crew: &'a Crew<'a>,
    pub(crate) rule: R,
    pub(crate) misere: bool,
    pub(crate) buffers: &'a mut Buffers,
    pub(crate) meter: Meter,
    /// The positions searched that the crew has not heard of.
    pub(crate) positions: u64,
    pub(crate) most_positions: u64,
    /// Graphs of this order and above are not worth a place in the table.
    pub(crate) unkept_order: usize,
    pub(crate) line: Line,
    /// Let go only during upkeep.
    table: Option<RwLockReadGuard<'a, Table>>,
    steps: usize,
}

#[inline]
fn held<'t>(table: &'t Option<RwLockReadGuard<Table>>) -> &'t Table {
    table.as_ref().expect("the table is held outside upkeep")
}

impl<'a, R: Tuned> Worker<'a, R> {
    pub(crate) fn new(crew: &'a Crew<'a>, rule: R, misere: bool, buffers: &'a mut Buffers, meter: Meter) -> Self {
        Self {
            crew,
            rule,
            misere,
            buffers,
            meter,
            positions: 0,
            most_positions: u64::MAX,
            unkept_order: usize::MAX,
            line: Line::default(),
            table: Some(crew.table.read()),
            steps: STRIDE,
        }
    }

    #[inline]
    pub(crate) fn key_head(&self) -> u64 {
        key_head(self.rule, self.misere)
    }

    #[inline]
    pub(crate) fn table(&self) -> &Table {
        held(&self.table)
    }

    #[inline]
    pub(crate) fn buffers_and_hints(&mut self) -> (&mut Buffers, Hints<'_>) {
        (self.buffers, held(&self.table).hints())
    }

    #[inline]
    pub(crate) fn put(&mut self, hash: Hash, key: &[u64], known: Knowledge, hint: Knowledge) {
        if held(&self.table).put(&mut self.buffers.cursor, hash, key, known, hint) {
            self.check_soon();
        }
    }

    #[inline]
    pub(crate) fn with_frame<T>(&mut self, work: impl FnOnce(&mut Self, &mut Frame) -> T) -> T {
        let mut frame = self.buffers.frames.pop().unwrap_or_default();
        frame.places.clear();
        let result = work(self, &mut frame);
        self.buffers.frames.push(frame);
        result
    }

    /// Puts the components of `seeds` in `frame`.
    pub(crate) fn load(&self, board: &mut Board, seeds: &[VertexId], frame: &mut Frame) -> Result<(), Halt> {
        board.load(seeds, &mut frame.position.graph, &self.meter).map_err(Halt::Stop)?;
        if let Some((game, subsets)) = R::SET_GAME.zip(self.crew.subsets) {
            frame.places.locate(&subsets.anchor, (game, self.misere), board.vertices(), &frame.position.graph);
        }
        Ok(())
    }

    /// Lists the moves of the graph in `frame`, but for those that twins make needless.
    #[inline]
    pub(crate) fn list_moves(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        let graph = &frame.position.graph;
        self.rule.list(graph, &mut frame.moves, &self.meter).map_err(|error| self.crew.fail(error))?;
        if frame.moves.len() > 2 * LANES && self.rule.uses(Shortcut::Twins) {
            Twins::of(graph).thin_out(&mut frame.moves);
        }
        Ok(())
    }

    /// Tells the other threads that this one is asking about a position.
    #[inline]
    pub(crate) fn enter(&mut self, hash: Hash, order: usize, value: u16) -> Visit {
        self.line.enter(&self.crew.busy, held(&self.table).hints(), hash, order, value)
    }

    #[inline]
    pub(crate) fn check_soon(&mut self) {
        self.steps = STRIDE;
    }

    /// Counts a pass over the graph in `frame`, and now and then sees to everything but the search.
    #[inline]
    pub(crate) fn spend(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        self.steps += frame.position.graph.weight();
        if self.steps < STRIDE { Ok(()) } else { self.attend(frame) }
    }

    #[cold]
    fn attend(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        self.steps = 0;
        let crew = self.crew;
        let positions = std::mem::take(&mut self.positions);
        let positions = positions + crew.positions.fetch_add(positions, Relaxed);
        let table = held(&self.table);
        let (at_least, proof_bytes) = (crew.at_least.load(Relaxed), crew.proof_bytes.load(Relaxed));
        self.meter.report(|| Progress {
            positions,
            table_fill: table.fill(),
            at_least,
            proof_bytes,
            ..Progress::default()
        });
        self.meter.check().map_err(Halt::Stop)?;
        if positions > self.most_positions {
            return Err(Halt::TooLong);
        }
        let grown = frame.bytes().saturating_sub(frame.charged);
        if grown > 0 {
            frame.charged += grown;
            crew.take_bytes(grown).map_err(Halt::Stop)?;
        }
        if crew.needs_upkeep(table) {
            self.table = None;
            let result = crew.see_to_table(&self.meter);
            self.table = Some(crew.table.read());
            result.map_err(Halt::Stop)?;
        }
        match self.line.must_unwind(held(&self.table).hints(), crew.is_finished.load(Relaxed)) {
            true => Err(Halt::Overtaken),
            false => Ok(()),
        }
    }
}

impl<R> Drop for Worker<'_, R> {
    fn drop(&mut self) {
        self.crew.positions.fetch_add(self.positions, Relaxed);
    }
}
