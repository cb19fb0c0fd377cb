//! The rules of inference.

use super::cells::Cells;
use super::game::{BREAKER, Game, Goal, MAKER, reach};
use crate::rejection::{Rejection, ensure};

/// A side that has `owned` reaches its goal within so many moves, though the opponent moves first and has every other
/// cell outside `carrier`.
#[derive(Clone, Copy)]
pub(super) struct Win<const W: usize> {
    /// The two vertices that it joins, the lower first. Without them, it wins the game.
    pub(super) joins: Option<[u16; 2]>,
    pub(super) owned: Cells<W>,
    pub(super) carrier: Cells<W>,
    pub(super) moves: u16,
}

/// A side that is to move and has no more than `owned`, where the opponent has `blocked`, cannot win within so many moves.
#[derive(Clone, Copy)]
pub(super) struct Late<const W: usize> {
    pub(super) owned: Cells<W>,
    pub(super) blocked: Cells<W>,
    pub(super) moves: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Fact<const W: usize> {
    Win(Win<W>),
    Late(Late<W>),
}

/// A fact that the header's claims may rest on, after the move `key` if there is one.
pub(super) struct Offer<const W: usize> {
    pub(super) side: usize,
    pub(super) fact: Fact<W>,
    pub(super) key: Option<usize>,
}

pub(super) struct Checker<const W: usize> {
    pub(super) game: Game<W>,
    pub(super) order: usize,
    /// One for each step, with its side.
    pub(super) facts: Vec<(u8, Fact<W>)>,
    pub(super) offers: Vec<Offer<W>>,
}

/// What is left of a step.
pub(super) struct Fields<'a, const W: usize> {
    pub(super) checker: &'a Checker<W>,
    pub(super) side: usize,
    pub(super) bytes: &'a [u8],
}

type Checked<T> = Result<T, Rejection>;

impl<const W: usize> Fields<'_, W> {
    pub(super) fn number(&mut self, bound: usize) -> Checked<usize> {
        let length = self.bytes.iter().take(5).position(|&byte| byte < 128);
        let (digits, rest) = self.bytes.split_at(1 + length.ok_or_else(|| Rejection::because("it ends too soon"))?);
        let number = digits.iter().rev().fold(0, |number, &digit| number << 7 | u64::from(digit & 127));
        ensure!(number < bound as u64, "it chooses number {number} of {bound}");
        self.bytes = rest;
        Ok(number as usize)
    }

    fn claimable(&self, cells: Cells<W>) -> Checked<Cells<W>> {
        ensure!(cells.within(self.checker.game.cells), "it names a cell that cannot be claimed");
        Ok(cells)
    }

    fn cell(&mut self) -> Checked<Cells<W>> {
        self.number(self.checker.order).and_then(|cell| self.claimable(Cells::of([cell])))
    }

    /// One cell, or none.
    fn key(&mut self) -> Checked<Cells<W>> {
        self.number(self.checker.order + 1).and_then(|key| self.claimable(Cells::of(key.checked_sub(1))))
    }

    pub(super) fn cells(&mut self) -> Checked<Cells<W>> {
        let split = self.bytes.split_at_checked(self.checker.order.div_ceil(8));
        let ((bytes, rest), mut words) = (split.ok_or_else(|| Rejection::because("it ends too soon"))?, [0; W]);
        bytes.iter().enumerate().for_each(|(place, &byte)| words[place / 8] |= u64::from(byte) << (place % 8 * 8));
        self.bytes = rest;
        self.claimable(Cells(words))
    }

    fn fact(&mut self) -> Checked<Fact<W>> {
        let facts = &self.checker.facts;
        let found =
            facts.get(facts.len() - self.number(facts.len() + 1)?).filter(|(side, _)| usize::from(*side) == self.side);
        found.map(|&(_, fact)| fact).ok_or_else(|| Rejection::because("it rests on no earlier step of its side"))
    }

    fn win(&mut self) -> Checked<Win<W>> {
        if let Fact::Win(win) = self.fact()? { Ok(win) } else { Err(Rejection::because("it needs a win")) }
    }

    /// A win of the whole game, for a side that may be given more cells.
    fn whole_win(&mut self) -> Checked<Win<W>> {
        let (win, more) = (self.win()?, self.cells()?);
        ensure!(win.joins.is_none(), "it needs a win of the whole game");
        Ok(Win { owned: win.owned | more, carrier: win.carrier - more, ..win })
    }

    fn goal(&self, [a, b]: [usize; 2]) -> Option<[u16; 2]> {
        let is_whole = matches!(self.checker.game.goal, Goal::Paths { terminals, .. } if terminals == [a, b] || terminals == [b, a]);
        (!is_whole).then_some([a.min(b) as u16, a.max(b) as u16])
    }

    fn won(&mut self) -> Checked<Win<W>> {
        let owned = self.cells()?;
        ensure!(self.checker.game.has_won(self.side, owned), "its cells have not won");
        Ok(Win { joins: None, owned, carrier: Cells::NONE, moves: 0 })
    }

    fn link(&mut self) -> Checked<Win<W>> {
        let (a, b, owned) = (self.number(self.checker.order)?, self.number(self.checker.order)?, self.cells()?);
        let around =
            if let Goal::Paths { around, .. } = &self.checker.game.goal { &around[self.side][..] } else { &[] };
        ensure!(!around.is_empty(), "its side has no path to make");
        ensure!(reach(around, Cells::of([a]), owned).has(b), "its cells do not join its ends");
        Ok(Win { joins: self.goal([a, b]), owned, carrier: Cells::NONE, moves: 0 })
    }

    /// Each move is answered in the part where it falls.
    fn chain(&mut self) -> Checked<Win<W>> {
        let (first, second, via) = (self.win()?, self.win()?, self.cell()?);
        let far_end = |win: Win<W>| {
            let [a, b] = win.joins?.map(usize::from);
            if via.has(a) { Some(b) } else { via.has(b).then_some(a) }
        };
        let (Some(a), Some(b)) = (far_end(first), far_end(second)) else {
            return Err(Rejection::because("its parts do not meet"));
        };
        let owned = first.owned | second.owned | via;
        ensure!(!first.carrier.meets(second.carrier - owned), "its carriers overlap");
        let (carrier, moves) = ((first.carrier | second.carrier) - owned, first.moves.saturating_add(second.moves));
        Ok(Win { joins: self.goal([a, b]), owned, carrier, moves })
    }

    /// Whatever the opponent takes, some threat does without it, and its key is the answer.
    fn either(&mut self) -> Checked<Win<W>> {
        let (mut all, mut shared) = (None::<Win<W>>, self.checker.game.cells);
        while !self.bytes.is_empty() {
            let (win, key) = (self.win()?, self.key()?);
            let threat =
                Win { owned: win.owned - key, carrier: win.carrier | key, moves: win.moves.saturating_add(1), ..win };
            let Win { joins, owned, carrier, moves } = all.unwrap_or(threat);
            ensure!(joins == win.joins, "its threats have different goals");
            all = Some(Win {
                joins,
                owned: owned | threat.owned,
                carrier: carrier | threat.carrier,
                moves: moves.max(threat.moves),
            });
            shared = shared & threat.carrier;
        }
        let win = all.ok_or_else(|| Rejection::because("it has no threat"))?;
        ensure!(shared.within(win.owned), "one move stops all its threats");
        Ok(Win { carrier: win.carrier - win.owned, ..win })
    }

    /// Breaker answers each move with its partner.
    fn pairing(&mut self) -> Checked<Win<W>> {
        let (owned, mut carrier, mut pairs) = (self.cells()?, Cells::NONE, Vec::new());
        while !self.bytes.is_empty() {
            let pair = self.cell()? | self.cell()?;
            ensure!(pair.count() == 2 && !pair.meets(carrier | owned), "its pairs overlap");
            carrier = carrier | pair;
            pairs.push(pair);
        }
        let is_paired = self.checker.game.open_sets(owned)?.all(|set| pairs.iter().any(|pair| pair.within(set)));
        ensure!(self.side == BREAKER && is_paired, "a set holds no pair");
        Ok(Win { joins: None, owned, carrier, moves: pairs.len() as u16 })
    }

    /// Erdős and Selfridge (1973): Breaker wins going second if the sum of 2^−size over the sets is below a half.
    fn potential(&mut self) -> Checked<Win<W>> {
        let (owned, carrier) = (self.cells()?, self.cells()?);
        let mut sets = Vec::from_iter(self.checker.game.open_sets(owned)?.map(|set| set & carrier));
        let sum = |sets: &[Cells<W>]| sets.iter().map(|set| 1u128 << (60 - set.count().min(60))).sum::<u128>();
        // A set that holds another need not be counted. Looking for those is slow, so it is done only if it must be.
        if sum(&sets) >= 1 << 59 {
            sets.sort_by_key(|set| set.count());
            for set in std::mem::take(&mut sets) {
                sets.extend(Some(set).filter(|&set| !sets.iter().any(|smaller| smaller.within(set))));
            }
        }
        ensure!(self.side == BREAKER && sum(&sets) < 1 << 59, "its potential is not below a half");
        Ok(Win { joins: None, owned, carrier: carrier - owned, moves: carrier.count() as u16 })
    }

    /// A win does without dead cells.
    fn dead(&mut self) -> Checked<Win<W>> {
        let (win, dead) = (self.whole_win()?, self.cells()?);
        let (owned, carrier) = (win.owned - dead, win.carrier - dead);
        self.checker.game.check_dead(self.side, owned, carrier, dead)?;
        Ok(Win { owned, carrier, ..win })
    }

    /// A win takes a new cell in place of one that is dead once it has that.
    fn exchange(&mut self) -> Checked<Win<W>> {
        let (win, old, new) = (self.whole_win()?, self.cell()?, self.cell()?);
        ensure!(!new.meets(win.owned | win.carrier | old), "its new cell is in use");
        self.checker.game.check_dead(self.side, (win.owned - old) | new, win.carrier - old, old)?;
        let renamed = |cells: Cells<W>| if cells.meets(old) { (cells - old) | new } else { cells };
        Ok(Win { owned: renamed(win.owned), carrier: renamed(win.carrier), ..win })
    }

    /// Of two cells it needs only either, so it answers a move at one with the other.
    fn capture(&mut self) -> Checked<Win<W>> {
        let (win, a, b) = (self.whole_win()?, self.cell()?, self.cell()?);
        ensure!(a != b && (a | b).within(win.owned), "it does not have two cells to spare");
        [a, b]
            .into_iter()
            .try_for_each(|dead| self.checker.game.check_dead(self.side, win.owned - dead, win.carrier, dead))?;
        Ok(Win { owned: win.owned - a - b, carrier: win.carrier | a | b, moves: win.moves.saturating_add(1), ..win })
    }

    fn late(&mut self) -> Checked<Late<W>> {
        let late =
            Late { moves: self.number(self.checker.order + 1)? as u16, owned: self.cells()?, blocked: self.cells()? };
        ensure!(!late.owned.meets(late.blocked), "both sides have one of its cells");
        Ok(late)
    }

    /// Maker has no set within reach. Or Breaker must hit more sets than she has moves, and no move hits two.
    fn far(&mut self) -> Checked<Late<W>> {
        let (late @ Late { owned, blocked, moves }, game) = (self.late()?, &self.checker.game);
        let (mut used, mut count) = (owned, 0u16);
        while self.side == BREAKER && !self.bytes.is_empty() {
            let set = self.cells()?;
            ensure!(game.has_won(MAKER, set) && !set.meets(used), "its sets do not win, or overlap");
            (used, count) =
                (used | (set - blocked), if set.within(blocked) { u16::MAX } else { count.saturating_add(1) });
        }
        ensure!(
            if self.side == MAKER { game.is_far(owned, blocked, moves.into()) } else { count > moves },
            "the goal is not so far"
        );
        Ok(late)
    }

    /// Every move leads, after one reply at most, to a position where one move fewer is too few.
    fn delay(&mut self) -> Checked<Late<W>> {
        let (late, game) = (self.late()?, &self.checker.game);
        let mut unmet = game.cells - late.owned - late.blocked;
        while !self.bytes.is_empty() {
            let Fact::Late(after) = self.fact()? else { return Err(Rejection::because("it needs a delay")) };
            let follows = late.owned.within(after.owned) && (after.blocked - late.blocked).count() <= 1;
            ensure!(follows && after.moves + 1 >= late.moves, "a reply does not follow from it");
            unmet = unmet - after.owned;
        }
        ensure!(unmet == Cells::NONE && !game.has_won(self.side, late.owned), "a move has no reply");
        Ok(late)
    }
}

impl<const W: usize> Checker<W> {
    pub(super) fn step(&mut self, record: &[u8]) -> Checked<()> {
        let (&head, bytes) = record.split_first().ok_or_else(|| Rejection::because("it is empty"))?;
        let (side, mut offer) = (usize::from(head % 2), None);
        let mut fields = Fields { checker: self, side, bytes };
        let fact = match head / 2 {
            0 => Fact::Win(fields.won()?),
            1 => Fact::Win(fields.link()?),
            2 => Fact::Win(fields.chain()?),
            3 => Fact::Win(fields.either()?),
            4 => Fact::Win(fields.pairing()?),
            5 => Fact::Win(fields.potential()?),
            6 => Fact::Win(fields.dead()?),
            7 => Fact::Win(fields.exchange()?),
            8 => Fact::Win(fields.capture()?),
            9 => Fact::Late(fields.far()?),
            10 => Fact::Late(fields.delay()?),
            11 => offer.insert(Offer { side, fact: fields.fact()?, key: fields.key()?.members().next() }).fact,
            kind => return Err(Rejection(format!("there is no kind of step {kind}"))),
        };
        ensure!(fields.bytes.is_empty(), "it has bytes left over");
        self.offers.extend(offer);
        self.facts.push((head % 2, fact));
        Ok(())
    }
}
