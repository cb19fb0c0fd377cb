//! Proofs of how many moves the winner needs: that so many are enough, and that one fewer is not.

use std::collections::HashMap;

use super::writer::{Field, Kind};
use super::{Memo, Prover, Written, remember};
use crate::bits::Bits;
use crate::board::{Assessment, BREAKER, Owned, State};
use crate::race::Verdict;
use graphgames_model::CertificateError;

/// What has been shown for each racer, with its number of moves.
#[derive(Default)]
pub(super) struct Shown<const W: usize> {
    in_time: [Memo<State<W>, (usize, super::Shown<W>)>; 2],
    late: [Memo<Owned<W>, (usize, u32)>; 2],
}

impl<const W: usize> Prover<'_, W> {
    pub(super) fn claim_race(&mut self, state: State<W>, racer: usize, moves: usize) -> Written<()> {
        let shown = self.in_time(state, racer, moves)?;
        self.claim(racer, shown)?;
        let Some(fewer) = moves.checked_sub(1) else { return Ok(()) };
        let (fact, _) = self.late(state, racer, fewer)?;
        self.claim(racer, super::Shown { fact, key: None, ..shown })
    }

    fn verdict(&mut self, state: State<W>, racer: usize, moves: usize) -> Written<Verdict<W>> {
        let verdict = self.engine.racing(racer, &self.meter, |race, scratch| race.run(state, moves, scratch));
        verdict.map_err(CertificateError::Stopped)
    }

    fn in_time(&mut self, mut state: State<W>, racer: usize, moves: usize) -> Written<super::Shown<W>> {
        let owned = state.owned[racer];
        if self.engine.board.winner(state.owned).is_some() {
            let fact = self.writer.step(Kind::Won, racer, &[Field::Cells(owned)])?;
            return Ok(super::Shown { fact, key: None, carrier: Bits::NONE });
        }
        self.engine.board.concede(&mut state.owned, racer, &mut self.engine.scratch);
        let mut shown = match self.races.in_time[racer].get(&state).filter(|&&(known, _)| known <= moves) {
            Some(&(_, shown)) => shown,
            None => {
                let shown = self.in_time_conceded(state, racer, moves)?;
                remember(&mut self.races.in_time[racer], self.most_kept, state, (moves, shown));
                shown
            }
        };
        if state.owned[racer] != owned {
            shown.fact = self.without(racer, shown.fact, owned, state.owned[racer] - owned)?;
        }
        Ok(shown)
    }

    fn in_time_conceded(&mut self, state: State<W>, racer: usize, moves: usize) -> Written<super::Shown<W>> {
        self.tick()?;
        let prospect = match self.engine.board.assess_race(state, racer, moves, &mut self.engine.scratch) {
            Assessment::Decided(_, threat) => {
                let fact = self.writer.reason(&self.engine.scratch, racer, threat.step, &mut HashMap::new())?;
                return Ok(super::Shown { fact, key: threat.key, carrier: threat.carrier });
            }
            Assessment::Open(prospect) => prospect,
        };
        if state.mover == racer {
            let key = match self.verdict(state, racer, moves)? {
                Verdict::InTime(_, Some(key)) => key,
                // The table has a pairing from a tighter race, and any of its cells will do.
                Verdict::InTime(carrier, None) => carrier.first().expect("the game is not over"),
                Verdict::Late(_) => unreachable!("the racer is in time"),
            };
            let shown = self.in_time(state.after(key), racer, moves - 1)?;
            return Ok(super::Shown { key: Some(key), carrier: shown.carrier.with(key), ..shown });
        }
        let mut threats = Vec::<super::Shown<W>>::new();
        for cell in prospect.moves {
            if threats.iter().all(|threat| threat.carrier.has(cell)) {
                threats.push(self.in_time(state.after(cell), racer, moves)?);
            }
        }
        self.conclude(state, threats, &prospect.dominated)
    }

    /// Shows that so many moves are too few. Returns the step, and the cells that it lets the racer own.
    fn late(&mut self, mut state: State<W>, racer: usize, moves: usize) -> Written<(u32, Bits<W>)> {
        let mut apart = Vec::new();
        if self.engine.board.distance(state.owned, racer, &mut apart) > moves {
            return self.far(state.owned, racer, moves, apart);
        }
        if state.mover != racer {
            let Verdict::Late(Some(reply)) = self.verdict(state, racer, moves)? else {
                unreachable!("a racer that is near and late is delayed by a move")
            };
            return self.late(state.after(reply), racer, moves);
        }
        self.engine.board.concede(&mut state.owned, racer, &mut self.engine.scratch);
        if let Some(&(_, fact)) = self.races.late[racer].get(&state.owned).filter(|&&(known, _)| known >= moves) {
            return Ok((fact, state.owned[racer]));
        }
        self.tick()?;
        let (mut open, owned) = (self.engine.board.free(state.owned), [state.owned[racer], state.owned[1 - racer]]);
        let mut fields = Vec::from([Field::Number(moves), Field::Cells(owned[0]), Field::Cells(owned[1])]);
        let likeliest = match self.engine.board.assess_race(state, racer, moves, &mut self.engine.scratch) {
            Assessment::Open(prospect) => prospect.moves,
            Assessment::Decided(..) => unreachable!("the racer is late"),
        };
        for cell in likeliest.into_iter().chain(open.iter()) {
            if open.has(cell) {
                let (fact, granted) = self.late(state.after(cell), racer, moves - 1)?;
                fields.push(Field::Fact(fact));
                open -= granted;
            }
        }
        let fact = self.writer.step(Kind::Delay, racer, &fields)?;
        remember(&mut self.races.late[racer], self.most_kept, state.owned, (moves, fact));
        Ok((fact, owned[0]))
    }

    /// The racer is too far, whatever else it is given beside the sets that show it.
    fn far(&mut self, owned: Owned<W>, racer: usize, moves: usize, mut apart: Vec<Bits<W>>) -> Written<(u32, Bits<W>)> {
        let mut held = [owned[racer], owned[1 - racer]];
        if racer == BREAKER {
            match apart.iter().find(|set| set.is_within(held[1])) {
                Some(&whole) => apart = vec![whole],
                None => apart.truncate(moves + 1),
            }
            let needed = apart.iter().fold(Bits::NONE, |all, &set| all | set);
            held = [self.engine.board.cells() - needed, held[1] & needed];
        } else {
            apart.clear();
        }
        let fields = [Field::Number(moves)].into_iter().chain(held.into_iter().chain(apart).map(Field::Cells));
        Ok((self.writer.step(Kind::Far, racer, &Vec::from_iter(fields))?, held[0]))
    }
}
