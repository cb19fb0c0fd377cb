//! Depth-first proof-number search (Nagai, 2002), focused on the likeliest moves (Arneson, Hayward and Henderson, 2010).
//!
//! The numbers only steer. A position is solved by a winning move, or by refutations whose carriers leave no move.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::bits::{Bits, Cell};
use crate::board::{Assessment, Board, Dominated, Owned, Scratch, State, joint_carrier};
use crate::table::{Fact, Table};
use graphgames_core::budget::{Meter, Stop};

const INFINITE: u32 = 1 << 30;

/// Who wins a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win<const W: usize> {
    pub(crate) side: usize,
    pub(crate) carrier: Bits<W>,
    /// If the mover wins and needs a particular move, that move.
    pub(crate) key: Option<Cell>,
}

#[derive(Clone)]
pub(crate) struct Open<const W: usize> {
    /// Those that are not yet refuted, likeliest first.
    pub(crate) moves: Vec<Cell>,
    /// The carriers of the opponent's threats and of the refutations.
    carriers: Vec<Bits<W>>,
    dominated: Vec<Dominated>,
}

impl<const W: usize> Open<W> {
    /// Brings a move forward to this place, if it lies further back.
    fn promote(&mut self, cell: Option<Cell>, place: usize) {
        if let Some(from) = self.moves.iter().skip(place).position(|&other| Some(other) == cell) {
            self.moves[place..=place + from].rotate_right(1);
        }
    }
}

#[derive(Clone)]
pub(crate) enum Status<const W: usize> {
    Solved(Win<W>),
    Open(Box<Open<W>>),
}

/// How hard it seems to prove that the mover wins, and that it loses.
type Numbers = [u32; 2];

pub(crate) struct Entry<const W: usize> {
    pub(crate) status: Status<W>,
    numbers: Numbers,
    pub(crate) work: u32,
    /// Whether a thread is searching it.
    is_busy: bool,
}

impl<const W: usize> Entry<W> {
    pub(crate) fn solved(win: Win<W>, work: u32) -> Self {
        Self { status: Status::Solved(win), numbers: [0; 2], work, is_busy: false }
    }

    pub(crate) fn win(&self) -> Option<Win<W>> {
        if let Status::Solved(win) = self.status { Some(win) } else { None }
    }
}

impl<const W: usize> Fact for Entry<W> {
    fn work(&self) -> u32 {
        self.work
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Stop(Stop),
    /// Its share of positions is used up, or another thread has the answer.
    Pause,
}

/// What the threads of one search share.
pub(crate) struct Crew<'a, const W: usize> {
    pub(crate) board: &'a dyn Board<W>,
    pub(crate) table: &'a Table<W, Entry<W>>,
    pub(crate) meter: &'a Meter,
    pub(crate) positions: AtomicU64,
    pub(crate) most_positions: u64,
    pub(crate) is_done: AtomicBool,
    pub(crate) is_alone: bool,
}

struct Child<const W: usize> {
    cell: Cell,
    state: State<W>,
    captured: Owned<W>,
    numbers: Numbers,
    win: Option<Win<W>>,
}

impl<const W: usize> Crew<'_, W> {
    /// Solves a position that has been filled.
    pub(crate) fn solve(&self, state: State<W>, scratch: &mut Scratch<W>) -> Result<Win<W>, Halt> {
        loop {
            if let Ok(win) = self.visit(state, [INFINITE; 2], None, scratch)? {
                self.is_done.store(true, Relaxed);
                return Ok(win);
            }
        }
    }

    /// What the table has of a position, or else what can be seen of it.
    pub(crate) fn status(&self, state: State<W>, scratch: &mut Scratch<W>) -> Result<Status<W>, Halt> {
        let is_shared = !self.is_alone;
        let known = self.table.read(&state, |entry| {
            entry.is_busy = is_shared;
            entry.status.clone()
        });
        if let Some(status) = known {
            return Ok(status);
        }
        let count = self.positions.fetch_add(1, Relaxed);
        if W > 1 || count % 16 == 15 {
            self.meter.check().map_err(Halt::Stop)?;
        }
        if count >= self.most_positions {
            return Err(Halt::Pause);
        }
        Ok(match self.board.assess(state, scratch) {
            Assessment::Decided(side, threat) => Status::Solved(Win { side, carrier: threat.carrier, key: threat.key }),
            Assessment::Open(found) => {
                let carriers = found.threats.iter().map(|threat| threat.carrier).collect();
                Status::Open(Open { moves: found.moves, carriers, dominated: found.dominated }.into())
            }
        })
    }

    /// Searches until the position is solved, or one of its numbers reaches its limit. `killer` is the move that
    /// won in a sibling, which a new position tries first.
    fn visit(
        &self,
        state: State<W>,
        limits: Numbers,
        killer: Option<Cell>,
        scratch: &mut Scratch<W>,
    ) -> Result<Result<Win<W>, Numbers>, Halt> {
        let before = self.positions.load(Relaxed);
        let (mut status, mut numbers) = (self.status(state, scratch)?, [1; 2]);
        if let Status::Open(open) = &mut status
            && self.positions.load(Relaxed) > before
        {
            open.promote(killer, 0);
        }
        let ended = match &mut status {
            Status::Open(open) => self.deepen(state, open, limits, &mut numbers, scratch),
            Status::Solved(win) => Ok(Some(*win)),
        };
        let status = if let Ok(Some(win)) = ended { Status::Solved(win) } else { status };
        let work = (self.positions.load(Relaxed) - before) as u32;
        self.table.write(state, |old| {
            let work = work.saturating_add(old.as_ref().map_or(0, |old| old.work));
            old.filter(|old| old.win().is_some()).unwrap_or(Entry { status, numbers, work, is_busy: false })
        });
        Ok(ended?.ok_or(numbers))
    }

    fn deepen(
        &self,
        state: State<W>,
        open: &mut Open<W>,
        limits: Numbers,
        numbers: &mut Numbers,
        scratch: &mut Scratch<W>,
    ) -> Result<Option<Win<W>>, Halt> {
        let (mut children, other, mut killer) = (Vec::<Child<W>>::new(), 1 - state.mover, None);
        loop {
            if open.moves.is_empty() {
                let carrier = joint_carrier(self.board.free(state.owned), &open.carriers, &open.dominated, other);
                return Ok(Some(Win { side: other, carrier, key: None }));
            }
            let width = open.moves.len().min(1 + open.moves.len().div_ceil(FOCUS));
            for &cell in open.moves.iter().take(width).skip(children.len()) {
                let (state, captured) = self.board.filled(state.after(cell), scratch);
                // A later move is the less likely to win.
                let numbers = [1, 1 + 2 * children.len() as u32];
                children.push(Child { cell, state, captured, numbers, win: None });
            }
            // The two lowest costs of showing that a move wins, and the child that has the first.
            let (mut lowest, mut best) = ([INFINITE; 2], 0);
            // The moves that are not looked at must be refuted too.
            *numbers = [INFINITE, 2 * (open.moves.len() - width) as u32];
            for (place, child) in children.iter_mut().enumerate() {
                let seen = self.table.read(&child.state, |entry| (entry.win(), entry.numbers, entry.is_busy));
                let is_busy = seen.is_some_and(|(.., is_busy)| is_busy);
                seen.inspect(|&(win, numbers, _)| (child.win, child.numbers) = (child.win.or(win), numbers));
                let cost =
                    if is_busy { child.numbers[1].saturating_mul(4).min(INFINITE - 8) + 4 } else { child.numbers[1] };
                if cost < lowest[0] {
                    (lowest, best) = ([cost, lowest[0]], place);
                } else {
                    lowest[1] = lowest[1].min(cost);
                }
                *numbers = [numbers[0].min(child.numbers[1]), (numbers[1] + child.numbers[0]).min(INFINITE - 1)];
            }
            let mut solved = children.iter().filter_map(|child| Some((child, child.win?)));
            if let Some((child, win)) = solved.clone().find(|(_, win)| win.side == state.mover) {
                let carrier = (win.carrier | child.captured[win.side]).with(child.cell);
                return Ok(Some(Win { carrier, key: Some(child.cell), ..win }));
            }
            if let Some((child, win)) = solved.next() {
                let carrier = win.carrier | child.captured[other];
                open.carriers.push(carrier);
                open.moves.retain(|&cell| carrier.has(cell));
                children.retain(|child| carrier.has(child.cell));
                // Where the opponent wins by playing is a good place to play.
                killer = win.key;
                open.promote(killer, children.len());
                continue;
            }
            if numbers[0] >= limits[0] || numbers[1] >= limits[1] {
                return Ok(None);
            }
            if self.is_done.load(Relaxed) {
                return Err(Halt::Pause);
            }
            // A child may go somewhat past the next best, so that the search does not flit between them.
            let (child, next) = (&mut children[best], lowest[1]);
            let inner = [limits[1] - numbers[1] + child.numbers[0], limits[0].min(next + 1 + next / SLACK)];
            let inner = [inner[0], inner[1].max(child.numbers[1] + 1)];
            match self.visit(child.state, inner, killer, scratch)? {
                Ok(win) => child.win = Some(win),
                Err(numbers) => child.numbers = numbers,
            }
        }
    }
}

/// One in this many of the moves is looked at, and one more.
const FOCUS: usize = 4;
const SLACK: u32 = 4;
