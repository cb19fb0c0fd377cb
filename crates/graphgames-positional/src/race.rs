//! Whether the winner wins within so many of its own moves.
//!
//! The racer's wins have carriers as ever. The delayer's have none, since any cell may bring the racer nearer. Captured
//! cells cost moves, so only dead ones are given away.

use crate::bits::{Bits, Cell};
use crate::board::{Assessment, Board, Scratch, State, joint_carrier};
use crate::table::{Fact, Table};
use graphgames_core::budget::{Meter, Stop};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Verdict<const W: usize> {
    /// With its carrier, and the racer's move if it needs one now.
    InTime(Bits<W>, Option<Cell>),
    /// With the delayer's move, if it needs one now.
    Late(Option<Cell>),
}

/// The most moves that are known to be too few, and the fewest that are known to be enough.
#[derive(Default)]
pub(crate) struct Bounds<const W: usize> {
    late: Option<(u16, Option<Cell>)>,
    in_time: Option<(u16, Bits<W>, Option<Cell>)>,
    work: u32,
}

impl<const W: usize> Fact for Bounds<W> {
    fn work(&self) -> u32 {
        self.work
    }
}

pub(crate) struct Race<'a, const W: usize> {
    pub(crate) board: &'a dyn Board<W>,
    pub(crate) racer: usize,
    pub(crate) table: &'a Table<W, Bounds<W>>,
    pub(crate) meter: Meter,
    pub(crate) positions: u64,
    pub(crate) apart: Vec<Bits<W>>,
}

impl<const W: usize> Race<'_, W> {
    /// How many moves the racer needs. It must be the winner.
    pub(crate) fn length(&mut self, state: State<W>, scratch: &mut Scratch<W>) -> Result<usize, Stop> {
        let mut moves = self.board.distance(state.owned, self.racer, &mut self.apart);
        while let Verdict::Late(_) = self.run(state, moves, scratch)? {
            moves += 1;
        }
        Ok(moves)
    }

    pub(crate) fn run(
        &mut self,
        mut state: State<W>,
        moves: usize,
        scratch: &mut Scratch<W>,
    ) -> Result<Verdict<W>, Stop> {
        match self.board.distance(state.owned, self.racer, &mut self.apart) {
            0 => return Ok(Verdict::InTime(Bits::NONE, None)),
            distance if distance > moves => return Ok(Verdict::Late(None)),
            _ => self.board.concede(&mut state.owned, self.racer, scratch),
        }
        let count = moves as u16;
        let known = self.table.read(&state, |bounds| match *bounds {
            Bounds { late: Some((most, reply)), .. } if count <= most => Some(Verdict::Late(reply)),
            Bounds { in_time: Some((least, carrier, key)), .. } if count >= least => {
                Some(Verdict::InTime(carrier, key))
            }
            _ => None,
        });
        if let Some(verdict) = known.flatten() {
            return Ok(verdict);
        }
        let before = self.positions;
        self.positions += 1;
        if before % 256 == 255 {
            self.meter.check()?;
            self.meter.report(|| graphgames_core::budget::Progress { positions: before, ..Default::default() });
        }
        let verdict = self.decide(state, moves, scratch)?;
        self.table.write(state, |old| {
            let old = old.unwrap_or_default();
            let work = old.work.saturating_add((self.positions - before) as u32);
            match verdict {
                Verdict::InTime(carrier, key) => Bounds { in_time: Some((count, carrier, key)), work, ..old },
                Verdict::Late(reply) => Bounds { late: Some((count, reply)), work, ..old },
            }
        });
        Ok(verdict)
    }

    fn decide(&mut self, state: State<W>, moves: usize, scratch: &mut Scratch<W>) -> Result<Verdict<W>, Stop> {
        let prospect = match self.board.assess_race(state, self.racer, moves, scratch) {
            Assessment::Decided(_, threat) => return Ok(Verdict::InTime(threat.carrier, threat.key)),
            Assessment::Open(prospect) => prospect,
        };
        if state.mover == self.racer {
            for cell in prospect.moves {
                if let Verdict::InTime(carrier, _) = self.run(state.after(cell), moves - 1, scratch)? {
                    return Ok(Verdict::InTime(carrier.with(cell), Some(cell)));
                }
            }
            return Ok(Verdict::Late(None));
        }
        let mut carriers = Vec::<Bits<W>>::new();
        for cell in prospect.moves {
            if carriers.iter().all(|carrier| carrier.has(cell)) {
                let Verdict::InTime(carrier, _) = self.run(state.after(cell), moves, scratch)? else {
                    return Ok(Verdict::Late(Some(cell)));
                };
                carriers.push(carrier);
            }
        }
        Ok(Verdict::InTime(
            joint_carrier(self.board.free(state.owned), &carriers, &prospect.dominated, self.racer),
            None,
        ))
    }
}
