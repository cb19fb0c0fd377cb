//! Playing a Maker–Breaker game from its proof. Each step of a win is a rule for answering a move in its carrier.

use serde_json::json;

use super::cells::Cells;
use super::claims::Claims;
use super::steps::{Checker, Fact, Fields, Win};
use crate::Failure;
use crate::opponent::{Duel, Move, Strategy, astray, written};

const W: usize = 8;

struct Proof {
    checker: Checker<W>,
    records: Vec<Vec<u8>>,
}

/// A step's win, as far as it has been played out.
struct Plan {
    step: usize,
    /// The wins that it has come down to, once a move has fallen in it.
    parts: Vec<Plan>,
    /// Under a potential, the cells that the loser and the winner have taken.
    taken: [Cells<W>; 2],
}

type Answer = Option<(usize, &'static str)>;

impl Plan {
    fn new(step: usize) -> Self {
        Self { step, parts: Vec::new(), taken: [Cells::NONE; 2] }
    }

    /// What the win asks for after a move. The cell may be one that is no longer free, which then does not matter.
    fn answer(&mut self, proof: &Proof, cell: usize) -> Result<Answer, Failure> {
        let (step, record) = (self.step, &proof.records[self.step]);
        if !proof.win(step)?.carrier.has(cell) {
            return Ok(None);
        }
        let fields = &mut Fields { checker: &proof.checker, side: 0, bytes: &record[1..] };
        let number = |fields: &mut Fields<W>| fields.number(usize::MAX);
        match record[0] / 2 {
            3 if self.parts.is_empty() => loop {
                let (inner, key) = (step - number(fields)?, number(fields)?.checked_sub(1));
                if key != Some(cell) && !proof.win(inner)?.carrier.has(cell) {
                    self.parts.push(Self::new(inner));
                    return Ok(
                        key.map(|key| (key, "that move missed one of the proof's threats, and this carries it out"))
                    );
                }
            },
            3 => self.parts[0].answer(proof, cell),
            4 => {
                fields.cells()?;
                loop {
                    let [a, b] = [number(fields)?, number(fields)?];
                    if a == cell || b == cell {
                        return Ok(Some((a + b - cell, "it is the partner of that move, in the proof's pairing")));
                    }
                }
            }
            5 => self.lower_potential(proof, [fields.cells()?, fields.cells()?], cell),
            kind => {
                let inner = (0..if kind == 2 { 2 } else { 1 }).map(|_| Ok(Self::new(step - number(fields)?)));
                let inner = inner.collect::<Result<Vec<_>, Failure>>()?;
                if self.parts.is_empty() {
                    self.parts = inner;
                }
                let pair = if matches!(kind, 7 | 8) {
                    Some((fields.cells()?, [number(fields)?, number(fields)?]).1)
                } else {
                    None
                };
                if let Some([a, b]) = pair.filter(|pair| kind == 8 && pair.contains(&cell)) {
                    return Ok(Some((
                        a + b - cell,
                        "either of the two is as good as both, and that move took the other",
                    )));
                }
                let swapped = |cell: usize| {
                    pair.filter(|pair| kind == 7 && pair.contains(&cell)).map_or(cell, |[a, b]| a + b - cell)
                };
                let found =
                    self.parts.iter_mut().find_map(|part| part.answer(proof, swapped(cell)).transpose()).transpose()?;
                Ok(found.map(|(reply, reason)| (swapped(reply), reason)))
            }
        }
    }

    /// Erdős and Selfridge's strategy: take the cell that lies in the greatest weight of sets.
    fn lower_potential(
        &mut self,
        proof: &Proof,
        [owned, carrier]: [Cells<W>; 2],
        cell: usize,
    ) -> Result<Answer, Failure> {
        let (mut traces, mut least) =
            (Vec::from_iter(proof.checker.game.open_sets(owned)?.map(|set| set & carrier)), Vec::<Cells<W>>::new());
        traces.sort_by_key(|trace| trace.count());
        traces
            .into_iter()
            .for_each(|trace| least.extend((!least.iter().any(|smaller| smaller.within(trace))).then_some(trace)));
        self.taken[0] = self.taken[0] | Cells::of([cell]);
        let open = Vec::from_iter(
            least.into_iter().filter(|trace| !trace.meets(self.taken[1])).map(|trace| trace - self.taken[0]),
        );
        let weight = |&cell: &usize| {
            open.iter().filter(|set| set.has(cell)).map(|set| 1u128 << (100 - set.count().min(100))).sum::<u128>()
        };
        let best = (carrier - self.taken[0] - self.taken[1]).members().max_by_key(weight);
        self.taken[1] = self.taken[1] | Cells::of(best);
        Ok(best.map(|best| {
            (best, "it lies in the greatest weight of open sets, which keeps the proof's potential below 1")
        }))
    }
}

impl Proof {
    fn win(&self, step: usize) -> Result<Win<W>, Failure> {
        if let (_, Fact::Win(win)) = self.checker.facts[step] { Ok(win) } else { Err(astray()) }
    }
}

struct Follower {
    proof: Proof,
    plan: Plan,
    /// The vertex that each cell is.
    vertices: Vec<usize>,
    free: Cells<W>,
    due: Answer,
}

impl Strategy for Follower {
    fn suffer(&mut self, made: &[usize]) -> Result<(), Failure> {
        let cell = made.first().and_then(|vertex| self.vertices.binary_search(vertex).ok()).ok_or_else(astray)?;
        (self.free, self.due) = (self.free - Cells::of([cell]), self.plan.answer(&self.proof, cell)?);
        Ok(())
    }

    fn reply(&mut self) -> Result<Option<(Move, String)>, Failure> {
        let spare = (self.free & self.proof.win(self.plan.step)?.carrier).members().chain(self.free.members()).next();
        let due = self.due.take().filter(|&(cell, _)| self.free.has(cell));
        let found = due.or(spare.map(|cell| (cell, "that move did the proof no harm, so any move will do")));
        self.free = self.free - Cells::of(found.map(|(cell, _)| cell));
        Ok(found.map(|(cell, reason)| (vec![self.vertices[cell]], reason.into())))
    }
}

/// The proof has been checked. Where whoever starts wins, the proof starts, as the game's first side.
pub(in crate::proof) fn duel(header: &[u8], records: Vec<Vec<u8>>) -> Result<Duel<'static>, Failure> {
    let claims = Claims::read(header)?;
    let mut checker =
        Checker::<W> { game: claims.game()?, order: claims.vertices.len(), facts: Vec::new(), offers: Vec::new() };
    records.iter().try_for_each(|record| checker.step(record))?;
    let (winners, owned) =
        (claims.winners()?, claims.claimed.each_ref().map(|cells| Cells::<W>::of(cells.iter().copied())));
    let (winner, starts) = (winners[claims.first], winners[0] != winners[1]);
    let mut offers = (0..records.len()).filter(|&step| records[step][0] / 2 == 11).zip(&checker.offers);
    let found = offers.find(|(_, offer)| {
        let first = Cells::of(offer.key);
        matches!(offer.fact, Fact::Win(win) if offer.side == winner && (starts || offer.key.is_none()) && win.joins.is_none()
            && (win.owned - first).within(owned[winner]) && !(win.carrier | first).meets(owned[1 - winner]))
    });
    let (step, key) = found.map(|(step, offer)| (step, offer.key)).ok_or_else(astray)?;
    let vertices = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| claims.vertices[cell]));
    let position = json!({"game": claims.game, "graph": written(&claims.graph), "terminals": claims.terminals.map(|pair| vertices(&pair)),
        "claimed": [vertices(&claims.claimed[claims.first]), vertices(&claims.claimed[1 - claims.first])]});
    let (free, due) =
        (checker.game.cells - owned[0] - owned[1], key.map(|key| (key, "the proof's win begins with it")));
    let strategy = Box::new(Follower {
        proof: Proof { checker, records },
        plan: Plan::new(step),
        vertices: claims.vertices,
        free,
        due,
    });
    let winner = usize::from(winner != claims.first);
    Ok(Duel { position, starter: if starts { winner } else { 1 - winner }, winner, strategy })
}
