//! Certificates. The walk goes the way the search went, asking the table for each winning move, and solves again
//! whatever the table lacks.

mod race;
mod writer;

use std::collections::HashMap;
use std::io::Write;

use crate::bits::{Bits, Cell};
use crate::board::{Assessment, BREAKER, Dominated, Fill, State, fewest};
use crate::engine::{Engine, Request, Solution};
use graphgames_core::budget::{Budget, Meter, Progress};
use graphgames_model::CertificateError;
use writer::{Field, Kind, Writer};

type Written<T> = Result<T, CertificateError>;

/// A win that the proof has shown.
#[derive(Clone, Copy)]
struct Shown<const W: usize> {
    fact: u32,
    key: Option<Cell>,
    /// With the key.
    carrier: Bits<W>,
}

type Memo<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

/// A memo that is full is emptied, which only lengthens the proof.
fn remember<K: std::hash::Hash + Eq, V>(memo: &mut Memo<K, V>, most: usize, key: K, value: V) {
    if memo.len() >= most {
        memo.clear();
    }
    memo.insert(key, value);
}

struct Prover<'a, const W: usize> {
    engine: &'a mut Engine<W>,
    writer: Writer<'a>,
    meter: Meter,
    wins: Memo<State<W>, Shown<W>>,
    races: race::Shown<W>,
    most_kept: usize,
}

/// Writes the proof of all that `solution` says. `header` is its claim.
pub(crate) fn write<const W: usize>(
    engine: &mut Engine<W>,
    request: &Request,
    solution: &Solution,
    header: &[u8],
    out: &mut dyn Write,
    budget: &Budget,
) -> Written<()> {
    let (owned, memory) = (engine.owned(&request.claims), budget.memory() / 2);
    let writer = Writer::new(out, header, engine.rules.order, memory / 2)?;
    let (wins, races, most_kept) =
        (Memo::default(), Default::default(), memory / 8 / size_of::<(State<W>, Shown<W>)>());
    let mut prover = Prover { engine, writer, meter: budget.start(), wins, races, most_kept };
    for (mover, found) in solution.sides.iter().enumerate() {
        let (state, Some(winner)) = (State { owned, mover }, found.winner) else { continue };
        let is_settled = solution.sides[1 - mover].winner == Some(mover);
        if !is_settled {
            prover.claim_moves(state, winner, &found.winning_moves, request.all_moves)?;
        }
        if let Some(moves) = found.moves_to_win {
            prover.claim_race(state, winner, moves)?;
        }
    }
    Ok(prover.writer.finish()?)
}

impl<const W: usize> Prover<'_, W> {
    fn claim(&mut self, side: usize, Shown { fact, key, .. }: Shown<W>) -> Written<()> {
        Ok(self.writer.step::<W>(Kind::Claim, side, &[Field::Fact(fact), Field::Key(key)]).map(drop)?)
    }

    /// Shows who wins, that these moves do, and if they are `all`, that no other does.
    fn claim_moves(&mut self, state: State<W>, winner: usize, moves: &[Cell], all: bool) -> Written<()> {
        if winner != state.mover || moves.is_empty() {
            let shown = self.win(state, winner)?;
            return self.claim(winner, shown);
        }
        for &cell in moves {
            let shown = self.win(state.after(cell), winner)?;
            self.claim(winner, Shown { key: Some(cell), ..shown })?;
        }
        let mut others = self.engine.board.free(state.owned) - moves.iter().copied().collect();
        // Passing loses, and so does every move outside that win's carrier.
        let mut next = all.then_some(State { mover: 1 - winner, ..state });
        while let Some(after) = next {
            let shown = self.win(after, 1 - winner)?;
            self.claim(1 - winner, shown)?;
            others &= shown.carrier;
            next = self.engine.likeliest(state, others).first().map(|&cell| state.after(cell));
        }
        Ok(())
    }

    fn tick(&mut self) -> Written<()> {
        let proof_bytes = self.writer.bytes;
        self.meter.report(|| Progress { proof_bytes, ..Progress::default() });
        self.meter.check().map_err(CertificateError::Stopped)
    }

    /// The same win for a side that owns `owned` and none of `dead`.
    fn without(&mut self, side: usize, fact: u32, owned: Bits<W>, dead: Bits<W>) -> Written<u32> {
        Ok(self.writer.step(Kind::Dead, side, &[Field::Fact(fact), Field::Cells(owned), Field::Cells(dead)])?)
    }

    /// Shows that `side` wins, which is so.
    fn win(&mut self, state: State<W>, side: usize) -> Written<Shown<W>> {
        let (state, _) = self.engine.board.filled(state, &mut self.engine.scratch);
        let (fills, mut owned) = (self.engine.scratch.fills.clone(), state.owned[side]);
        let mut shown = match self.wins.get(&state) {
            Some(&shown) => shown,
            None => self.win_filled(state, side)?,
        };
        remember(&mut self.wins, self.most_kept, state, shown);
        for fill in fills.into_iter().rev() {
            match fill {
                Fill::Dead(dead) if side == BREAKER => {
                    owned -= dead;
                    shown.fact = self.without(side, shown.fact, owned, dead)?;
                }
                Fill::Captured(captor, [a, b]) if captor == side => {
                    let fields = [Field::Fact(shown.fact), Field::Cells(owned), Field::Cell(a), Field::Cell(b)];
                    shown.fact = self.writer.step(Kind::Capture, side, &fields)?;
                    shown.carrier = shown.carrier.with(a).with(b);
                    owned = owned.without(a).without(b);
                }
                _ => {}
            }
        }
        Ok(shown)
    }

    fn win_filled(&mut self, state: State<W>, side: usize) -> Written<Shown<W>> {
        self.tick()?;
        let (scratch, done) = (&mut self.engine.scratch, &mut HashMap::new());
        let prospect = match self.engine.board.assess(state, scratch) {
            Assessment::Decided(_, threat) => {
                let fact = self.writer.reason(scratch, side, threat.step, done)?;
                return Ok(Shown { fact, key: threat.key, carrier: threat.carrier });
            }
            Assessment::Open(prospect) => prospect,
        };
        if side == state.mover {
            let found = self.engine.search(state, &self.meter).map_err(CertificateError::Stopped)?;
            let key = found.key.expect("a position that had to be searched is won by a move");
            let shown = self.win(state.after(key), side)?;
            return Ok(Shown { key: Some(key), carrier: shown.carrier.with(key), ..shown });
        }
        let mut threats = Vec::new();
        let mut open = self.engine.board.free(state.owned);
        let carriers = Vec::from_iter(prospect.threats.iter().map(|threat| threat.carrier));
        let closed = carriers.iter().fold(open, |all, &carrier| all & carrier);
        // Only as many as it takes to leave the same moves.
        for place in fewest(open - closed, &carriers, &[]) {
            let threat = prospect.threats[place];
            let fact = self.writer.reason(scratch, side, threat.step, done)?;
            threats.push(Shown { fact, key: threat.key, carrier: threat.carrier });
        }
        open = closed;
        // The moves that the search refuted come first, since they may make the others needless.
        let mut moves = prospect.moves;
        moves.sort_by_cached_key(|&cell| !self.engine.is_solved(state.after(cell)));
        for cell in moves {
            if open.has(cell) {
                threats.push(self.win(state.after(cell), side)?);
                open &= threats[threats.len() - 1].carrier;
            }
        }
        self.conclude(state, threats, &prospect.dominated)
    }

    /// The win that the mover's opponent has by threats that leave only dominated moves.
    fn conclude(&mut self, state: State<W>, threats: Vec<Shown<W>>, dominated: &[Dominated]) -> Written<Shown<W>> {
        let (side, free) = (1 - state.mover, self.engine.board.free(state.owned));
        let carriers = Vec::from_iter(threats.iter().map(|threat| threat.carrier));
        let mut chosen = Vec::from_iter(fewest(free, &carriers, dominated).into_iter().map(|place| threats[place]));
        for &Dominated { cell, by, side: killer } in dominated.iter().rev() {
            if !chosen.iter().all(|threat| threat.carrier.has(cell)) {
                continue;
            }
            let Shown { fact, key, carrier } =
                *chosen.iter().find(|threat| !threat.carrier.has(by)).expect("the better move has been refuted");
            let (owned, rest, new) = (state.owned[side], carrier.without(cell), Some(by).filter(|_| killer == side));
            let fact = match new {
                Some(by) => {
                    let fields = [Field::Fact(fact), Field::Cells(owned), Field::Cell(cell), Field::Cell(by)];
                    self.writer.step(Kind::Exchange, side, &fields)?
                }
                None => self.without(side, fact, owned, Bits::one(cell))?,
            };
            chosen.push(Shown {
                fact,
                key: if key == Some(cell) { new } else { key },
                carrier: rest | Bits::from_iter(new),
            });
        }
        let carrier = chosen.iter().fold(Bits::NONE, |all, threat| all | threat.carrier);
        // A win that needs no move is the whole answer.
        Ok(match chosen.iter().find(|threat| threat.key.is_none()) {
            Some(&whole) => whole,
            None => {
                let fact = self.writer.either::<W>(side, chosen.iter().map(|threat| (threat.fact, threat.key)))?;
                Shown { fact, key: None, carrier }
            }
        })
    }
}
