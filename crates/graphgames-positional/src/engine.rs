//! One game's board and tables, and the questions that are put to them.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::bits::{Bits, Cell};
use crate::board::{Assessment, BREAKER, Board, Fill, MAKER, Owned, Scratch, State};
use crate::checkpoint::Saver;
use crate::paths::Paths;
use crate::race::{Bounds, Race};
use crate::rules::{Claims, MOST_CELLS, Rules};
use crate::search::{Crew, Entry, Halt, Win};
use crate::sets::Sets;
use crate::table::Table;
use crate::tactics::{self, Tactic};
use crate::{cluster, lookahead, proof};
use graphgames_core::budget::{Budget, Meter, Progress, Stop};
use graphgames_core::pool::Pool;
use graphgames_model::{CertificateError, Options, SolveError};

/// Between these many positions, a search reports, saves, and takes its other threads.
const STAGE: u64 = 2000;
/// A search recurses once for each move.
const STACK_BYTES: usize = 16 << 20;

/// What is asked of a position.
pub(crate) struct Request {
    pub(crate) claims: Claims,
    /// The starters that are asked about, in the order to take them.
    pub(crate) starters: Vec<usize>,
    pub(crate) all_moves: bool,
}

/// What is proved, with one side to move.
#[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
pub(crate) struct Side {
    pub(crate) winner: Option<usize>,
    pub(crate) carrier: Vec<Cell>,
    pub(crate) winning_moves: Vec<Cell>,
    /// The carrier of the win that the opponent would have by moving now, if that was found.
    pub(crate) threat: Option<Vec<Cell>>,
    pub(crate) moves_to_win: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    /// By starter.
    pub(crate) sides: [Side; 2],
    pub(crate) positions: u64,
    pub(crate) stopped: Option<Stop>,
    pub(crate) unsaved: Option<SolveError>,
}

/// What can be seen of a position without a search.
pub(crate) struct Glance {
    pub(crate) dead: Vec<Cell>,
    pub(crate) captured: Claims,
    /// If the opponent has a threat, the moves that may stop them all.
    pub(crate) must_play: Option<Vec<Cell>>,
}

/// An [`Engine`] of any width.
pub(crate) trait AnyEngine: Send {
    fn rules(&self) -> &Rules;

    /// Who has won, if the game is over.
    fn winner(&self, claims: &Claims) -> Option<usize>;

    /// Cells of the winner's that have won, with none to spare.
    fn decisive(&self, claims: &Claims, winner: usize) -> Vec<Cell>;

    fn solve(
        &mut self,
        request: &Request,
        options: &Options,
        pool: Option<&dyn Pool>,
        budget: &Budget,
    ) -> Result<Solution, SolveError>;

    fn glance(&mut self, claims: &Claims, mover: usize) -> Glance;

    /// A plain reason why a side wins going second, which it does inside `carrier`.
    fn tactic(&mut self, claims: &Claims, side: usize, carrier: &[Cell]) -> Option<Tactic>;

    /// A guess at the best move, from looking at most `depth` moves ahead. The game is not over.
    fn guess(&mut self, claims: &Claims, mover: usize, depth: usize, meter: &Meter) -> Cell;

    fn faces(&self) -> Option<&[Vec<Cell>]>;

    fn prove(
        &mut self,
        request: &Request,
        solution: &Solution,
        header: &[u8],
        out: &mut dyn Write,
        budget: &Budget,
    ) -> Result<(), CertificateError>;
}

pub(crate) fn engine(rules: Rules) -> Box<dyn AnyEngine> {
    match rules.width() {
        1 => Box::new(Engine::<1>::new(rules)),
        2 => Box::new(Engine::<2>::new(rules)),
        _ => Box::new(Engine::<{ MOST_CELLS / 64 }>::new(rules)),
    }
}

pub(crate) struct Engine<const W: usize> {
    pub(crate) rules: Rules,
    pub(crate) board: Box<dyn Board<W>>,
    pub(crate) table: Table<W, Entry<W>>,
    /// By racer, once one has been asked about.
    races: [Option<Box<Table<W, Bounds<W>>>>; 2],
    pub(crate) scratch: Scratch<W>,
    memory: usize,
    threads: usize,
    pub(crate) positions: u64,
    saver: Option<Saver>,
}

impl<const W: usize> Engine<W> {
    fn new(rules: Rules) -> Self {
        let board: Box<dyn Board<W>> = match rules.terminals {
            Some(terminals) => Box::new(Paths::new(rules.rows(), terminals)),
            None => Box::new(Sets::new(rules.order, rules.rows())),
        };
        let (races, scratch, saver) = Default::default();
        Self { rules, board, table: Table::new(), races, scratch, memory: 0, threads: 1, positions: 0, saver }
    }

    pub(crate) fn owned(&self, claims: &Claims) -> Owned<W> {
        claims.each_ref().map(|cells| cells.iter().copied().collect())
    }

    fn limit(&mut self, memory: usize) {
        self.memory = memory;
        self.table.limit(memory, 60 + 16 * W);
    }

    pub(crate) fn crew<'a>(
        board: &'a dyn Board<W>,
        table: &'a Table<W, Entry<W>>,
        meter: &'a Meter,
        threads: usize,
    ) -> Crew<'a, W> {
        let (positions, is_done) = (AtomicU64::new(0), AtomicBool::new(false));
        Crew { board, table, meter, positions, most_positions: STAGE * threads as u64, is_done, is_alone: threads == 1 }
    }

    pub(crate) fn is_solved(&mut self, state: State<W>) -> bool {
        let (state, _) = self.board.filled(state, &mut self.scratch);
        self.table.read(&state, |entry| entry.win()).flatten().is_some()
    }

    /// Solves a position that has been filled. The first stage has one thread, so a short search is repeatable.
    pub(crate) fn search(&mut self, state: State<W>, meter: &Meter) -> Result<Win<W>, Stop> {
        let (mut threads, mut reports) = (1, None);
        loop {
            let crew = Self::crew(&*self.board, &self.table, meter, threads);
            let ended = run(&crew, state, threads, &mut self.scratch);
            self.positions += crew.positions.into_inner();
            match ended {
                Ok(win) => return Ok(win),
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Pause) => threads = self.threads,
            }
            let (positions, table_fill) = (self.positions, self.table.len() as f64 / self.table.capacity() as f64);
            reports.get_or_insert_with(|| meter.clone()).report(|| Progress {
                positions,
                table_fill,
                ..Progress::default()
            });
            self.saver.iter_mut().for_each(|saver| saver.save_if_due(&self.table, meter));
        }
    }

    /// Who wins any position.
    fn decide(&mut self, state: State<W>, pool: Option<&dyn Pool>, meter: &Meter) -> Result<Win<W>, cluster::Broken> {
        let (filled, captured) = self.board.filled(state, &mut self.scratch);
        pool.map_or(Ok(()), |pool| cluster::prepare(self, filled, pool, meter))?;
        let win = self.search(filled, meter)?;
        Ok(Win { carrier: win.carrier | captured[win.side], ..win })
    }

    /// Some of the free cells, likeliest first.
    pub(crate) fn likeliest(&mut self, state: State<W>, cells: Bits<W>) -> Vec<Cell> {
        let (filled, _) = self.board.filled(state, &mut self.scratch);
        let mut moves = match self.board.assess(filled, &mut self.scratch) {
            Assessment::Decided(_, threat) => threat.key.into_iter().chain(threat.carrier.iter()).collect(),
            Assessment::Open(prospect) => prospect.moves,
        };
        let mut left = cells;
        moves.extend(cells.iter());
        moves.retain(|&cell| left.has(cell).then(|| left = left.without(cell)).is_some());
        moves
    }

    pub(crate) fn racing<T>(
        &mut self,
        racer: usize,
        meter: &Meter,
        work: impl FnOnce(&mut Race<W>, &mut Scratch<W>) -> T,
    ) -> T {
        let table = self.races[racer].get_or_insert_with(|| Table::new().into());
        table.limit(self.memory / 2, 0);
        let mut race =
            Race { board: &*self.board, racer, table, meter: meter.clone(), positions: 0, apart: Vec::new() };
        let found = work(&mut race, &mut self.scratch);
        self.positions += race.positions;
        found
    }

    fn fill_in(
        &mut self,
        request: &Request,
        options: &Options,
        pool: Option<&dyn Pool>,
        meter: &Meter,
        sides: &mut [Side; 2],
    ) -> Result<(), cluster::Broken> {
        let owned = self.owned(&request.claims);
        let free = if self.board.winner(owned).is_some() { Bits::NONE } else { self.board.free(owned) };
        let mut wins = [None::<Win<W>>; 2];
        for &mover in &request.starters {
            // A side that wins going second wins going first.
            let settled = wins[1 - mover].filter(|win| win.side == mover);
            let win = settled.map_or_else(|| self.decide(State { owned, mover }, pool, meter), Ok)?;
            (wins[mover], sides[mover].winner) = (Some(win), Some(win.side));
            if !options.no_moves || options.all_moves {
                let any =
                    win.key.or(win.carrier.first()).or(free.first()).filter(|_| win.side == mover && !free.is_empty());
                (sides[mover].carrier, sides[mover].winning_moves) =
                    (win.carrier.iter().collect(), any.into_iter().collect());
            }
        }
        for &mover in &request.starters {
            let (state, side) = (State { owned, mover }, &mut sides[mover]);
            if request.all_moves && side.winner == Some(mover) && !free.is_empty() {
                let pass = State { owned, mover: 1 - mover };
                let after_pass = wins[1 - mover].map_or_else(|| self.decide(pass, pool, meter), Ok)?;
                if after_pass.side == mover {
                    side.winning_moves = free.iter().collect();
                    continue;
                }
                side.threat = Some(after_pass.carrier.iter().collect());
                let mut open = after_pass.carrier - side.winning_moves.iter().copied().collect();
                for cell in self.likeliest(state, open) {
                    match open.has(cell).then(|| self.decide(state.after(cell), pool, meter)).transpose()? {
                        Some(win) if win.side == mover => side.winning_moves.push(cell),
                        Some(win) => open &= win.carrier,
                        None => {}
                    }
                }
            }
        }
        for &mover in request.starters.iter().filter(|_| options.moves_to_win) {
            let (state, racer) = (State { owned, mover }, sides[mover].winner.unwrap_or(MAKER));
            sides[mover].moves_to_win = Some(self.racing(racer, meter, |race, scratch| race.length(state, scratch))?);
        }
        Ok(())
    }
}

/// Runs a stage on every thread. One that finds the answer gives it.
fn run<const W: usize>(
    crew: &Crew<W>,
    state: State<W>,
    threads: usize,
    scratch: &mut Scratch<W>,
) -> Result<Win<W>, Halt> {
    if threads == 1 || !cfg!(feature = "threads") {
        return crew.solve(state, scratch);
    }
    std::thread::scope(|scope| {
        let spawn = |_| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || crew.solve(state, &mut Scratch::default())).ok()
        };
        let others = Vec::from_iter((1..threads).filter_map(spawn));
        let mine = crew.solve(state, scratch);
        others.into_iter().filter_map(|other| other.join().ok()).fold(mine, |best, next| best.or(next))
    })
}

impl<const W: usize> AnyEngine for Engine<W> {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn winner(&self, claims: &Claims) -> Option<usize> {
        self.board.winner(self.owned(claims))
    }

    fn decisive(&self, claims: &Claims, winner: usize) -> Vec<Cell> {
        let mut owned = [Bits::NONE; 2];
        owned[winner] = self.owned(claims)[winner];
        for &cell in &claims[winner] {
            let mut fewer = owned;
            fewer[winner] = owned[winner].without(cell);
            owned = if self.board.winner(fewer) == Some(winner) { fewer } else { owned };
        }
        owned[winner].iter().collect()
    }

    fn solve(
        &mut self,
        request: &Request,
        options: &Options,
        pool: Option<&dyn Pool>,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let (meter, mut solution) = (budget.start(), Solution::default());
        self.limit(
            budget.memory() / if options.certificate { 2 } else { 1 } / if options.moves_to_win { 2 } else { 1 },
        );
        (self.threads, self.positions) = (options.threads.clamp(1, 256), 0);
        self.saver = Saver::resume(&self.rules, options, &self.table)?;
        if let Err(cluster::Broken(stop, why)) = self.fill_in(request, options, pool, &meter, &mut solution.sides) {
            (solution.stopped, solution.unsaved) = (Some(stop), why);
        }
        solution.sides.iter_mut().for_each(|side| side.winning_moves.sort_unstable());
        solution.unsaved = solution.unsaved.or(self.saver.take().and_then(|mut saver| saver.save(&self.table).err()));
        Ok(Solution { positions: self.positions, ..solution })
    }

    fn glance(&mut self, claims: &Claims, mover: usize) -> Glance {
        let owned = self.owned(claims);
        let ((filled, captured), free) =
            (self.board.filled(State { owned, mover }, &mut self.scratch), self.board.free(owned));
        // What dies only once a pair is captured is still worth a move to its captor.
        let dead =
            self.scratch.fills.iter().map_while(|fill| if let Fill::Dead(dead) = fill { Some(*dead) } else { None });
        let dead = dead.fold(Bits::NONE, |all, dead| all | dead) & free;
        let must_play = match self.board.assess(filled, &mut self.scratch) {
            Assessment::Decided(side, _) => (side != mover).then_some(Bits::NONE),
            Assessment::Open(found) => {
                found.threats.iter().map(|threat| threat.carrier | captured[1 - mover]).reduce(|all, next| all & next)
            }
        };
        let list = |cells: Bits<W>| cells.iter().collect();
        Glance {
            dead: list(dead),
            captured: [MAKER, BREAKER].map(|side| list(captured[side])),
            must_play: must_play.map(list),
        }
    }

    fn tactic(&mut self, claims: &Claims, side: usize, carrier: &[Cell]) -> Option<Tactic> {
        tactics::find(&*self.board, self.owned(claims), side, carrier.iter().copied().collect(), &mut self.scratch)
    }

    fn guess(&mut self, claims: &Claims, mover: usize, depth: usize, meter: &Meter) -> Cell {
        let state = State { owned: self.owned(claims), mover };
        let (filled, _) = self.board.filled(state, &mut self.scratch);
        let moves = match self.board.assess(filled, &mut self.scratch) {
            Assessment::Open(prospect) if !prospect.moves.is_empty() => prospect.moves,
            // It is decided, so the move is the one that does most for the winner's shortest way.
            Assessment::Decided(side, threat) if side == mover && threat.key.is_some() => {
                threat.key.into_iter().collect()
            }
            found => {
                let racer = if let Assessment::Decided(side, _) = found { side } else { 1 - mover };
                match self.board.assess_race(state, racer, self.rules.order, &mut self.scratch) {
                    Assessment::Open(prospect) if !prospect.moves.is_empty() => vec![prospect.moves[0]],
                    _ => self.likeliest(state, self.board.free(state.owned))[..1].into(),
                }
            }
        };
        lookahead::choose(&*self.board, filled, moves, depth, meter, &mut self.scratch)
    }

    fn faces(&self) -> Option<&[Vec<Cell>]> {
        self.board.faces()
    }

    fn prove(
        &mut self,
        request: &Request,
        solution: &Solution,
        header: &[u8],
        out: &mut dyn Write,
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        self.limit(self.memory.max(budget.memory() / 4).min(budget.memory() / 2));
        proof::write(self, request, solution, header, out, budget)
    }
}
