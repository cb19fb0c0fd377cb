//! What a game tells the search, and the reasons that it gives for it.

use std::ops::Range;

use crate::bits::{Bits, Cell};
use crate::paths::Connections;

/// The sides are places in [`Owned`].
pub(crate) const MAKER: usize = 0;
pub(crate) const BREAKER: usize = 1;

pub(crate) type Owned<const W: usize> = [Bits<W>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<const W: usize> {
    pub(crate) owned: Owned<W>,
    pub(crate) mover: usize,
}

impl<const W: usize> State<W> {
    pub(crate) fn after(mut self, cell: Cell) -> Self {
        self.owned[self.mover] = self.owned[self.mover].with(cell);
        Self { mover: 1 - self.mover, ..self }
    }
}

/// Cells that are given away without changing the winner.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fill<const W: usize> {
    /// They matter to neither side, and go to Breaker.
    Dead(Bits<W>),
    /// Once this side owns either, the other is dead, so it may as well own both.
    Captured(usize, [Cell; 2]),
}

/// A move that is no better than another, because it is dead once `side` owns that one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dominated {
    pub(crate) cell: Cell,
    pub(crate) by: Cell,
    pub(crate) side: usize,
}

/// Why a side reaches a goal, though the other moves first. Numbers are places in [`Scratch::steps`].
/// `docs/certificates.md` gives each as a rule.
#[derive(Clone, Debug)]
pub(crate) enum Step<const W: usize> {
    Won(Bits<W>),
    Link([Cell; 2], Bits<W>),
    Chain([u32; 2], Cell),
    /// Places in [`Scratch::options`].
    Either(Range<u32>),
    Pairing(Bits<W>, Vec<[Cell; 2]>),
    Potential(Bits<W>, Bits<W>),
}

/// A win, after the move `key` if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat<const W: usize> {
    /// With the key.
    pub(crate) carrier: Bits<W>,
    pub(crate) key: Option<Cell>,
    pub(crate) step: u32,
}

/// What one thread reuses from position to position. The reasons are those of the last that was assessed.
#[derive(Default)]
pub(crate) struct Scratch<const W: usize> {
    pub(crate) steps: Vec<Step<W>>,
    pub(crate) options: Vec<Threat<W>>,
    pub(crate) rows: Vec<Bits<W>>,
    pub(crate) fills: Vec<Fill<W>>,
    pub(crate) connections: Connections<W>,
}

impl<const W: usize> Scratch<W> {
    pub(crate) fn begin(&mut self) {
        self.steps.clear();
        self.options.clear();
    }

    #[inline]
    pub(crate) fn add(&mut self, step: Step<W>) -> u32 {
        self.steps.push(step);
        self.steps.len() as u32 - 1
    }

    /// The win that threats make whose carriers share no cell.
    pub(crate) fn either(&mut self, threats: impl IntoIterator<Item = Threat<W>>) -> Threat<W> {
        let first = self.options.len();
        self.options.extend(threats);
        let carrier = self.options[first..].iter().fold(Bits::NONE, |all, threat| all | threat.carrier);
        Threat { carrier, key: None, step: self.add(Step::Either(first as u32..self.options.len() as u32)) }
    }

    /// The win of a side that has won with these cells, and the key.
    pub(crate) fn won(&mut self, owned: Bits<W>, key: Option<Cell>) -> Threat<W> {
        let carrier = Bits::from_iter(key);
        Threat { carrier, key, step: self.add(Step::Won(owned | carrier)) }
    }
}

pub(crate) enum Assessment<const W: usize> {
    /// This side wins. There is a key only if it is the mover.
    Decided(usize, Threat<W>),
    Open(Prospect<W>),
}

pub(crate) struct Prospect<const W: usize> {
    /// The opponent's. A move outside the carrier of any one loses.
    pub(crate) threats: Vec<Threat<W>>,
    /// The moves that were left out, each for one that had not been by then.
    pub(crate) dominated: Vec<Dominated>,
    /// The others, likeliest first.
    pub(crate) moves: Vec<Cell>,
    /// A guess, which is higher the better Maker stands.
    pub(crate) score: f32,
}

impl<const W: usize> Prospect<W> {
    /// `dominate` finds what dominates a cell among some others.
    pub(crate) fn new(
        free: Bits<W>,
        threats: Vec<Threat<W>>,
        dominate: impl Fn(Cell, Bits<W>) -> Option<Dominated>,
        weight: impl Fn(Cell) -> f32,
        score: f32,
    ) -> Self {
        let mut moves = Vec::from_iter(threats.iter().fold(free, |all, threat| all & threat.carrier).iter());
        moves.sort_by(|&a, &b| weight(a).total_cmp(&weight(b)));
        let (mut kept, mut dominated) = (free, Vec::new());
        moves.retain(|&cell| {
            let found = dominate(cell, kept.without(cell));
            found.inspect(|_| kept = kept.without(cell));
            dominated.extend(found);
            found.is_none()
        });
        moves.reverse();
        Self { threats, dominated, moves, score }
    }
}

/// Of carriers that leave only dominated moves, the places of some that do so too, and none to spare.
pub(crate) fn fewest<const W: usize>(free: Bits<W>, carriers: &[Bits<W>], dominated: &[Dominated]) -> Vec<usize> {
    let wanted = free - dominated.iter().map(|one| one.cell).collect();
    let mut chosen = Vec::from_iter(0..carriers.len());
    chosen.sort_by_key(|&place| carriers[place].len());
    for last in (0..chosen.len()).rev() {
        let others = chosen[..last].iter().chain(&chosen[last + 1..]);
        if chosen.len() > 1 && others.fold(wanted, |all, &place| all & carriers[place]).is_empty() {
            chosen.remove(last);
        }
    }
    chosen
}

/// The carrier of the win that `winner` has, when every move that is not dominated lies outside one of `carriers`.
pub(crate) fn joint_carrier<const W: usize>(
    free: Bits<W>,
    carriers: &[Bits<W>],
    dominated: &[Dominated],
    winner: usize,
) -> Bits<W> {
    let chosen = fewest(free, carriers, dominated).into_iter().map(|place| carriers[place]);
    let (all, shared) = chosen.fold((Bits::NONE, free), |(all, shared), carrier| (all | carrier, shared & carrier));
    all | dominated.iter().filter(|one| shared.has(one.cell) && one.side == winner).map(|one| one.by).collect()
}

/// One kind of game.
pub(crate) trait Board<const W: usize>: Send + Sync {
    /// Those that can be claimed.
    fn cells(&self) -> Bits<W>;

    /// Whether these cells hold a winning set.
    fn wins(&self, maker: Bits<W>) -> bool;

    /// Gives away dead and captured cells, and lists them in `scratch.fills`.
    fn fill(&self, owned: &mut Owned<W>, scratch: &mut Scratch<W>);

    /// What can be seen without a search, of a position that has been filled.
    fn assess(&self, state: State<W>, scratch: &mut Scratch<W>) -> Assessment<W>;

    /// A number of cells that `racer` needs at least. For Breaker, `apart` gets winning sets that share no free cell.
    fn distance(&self, owned: Owned<W>, racer: usize, apart: &mut Vec<Bits<W>>) -> usize;

    /// Gives `racer` the cells that cannot change how many moves it needs.
    fn concede(&self, _owned: &mut Owned<W>, _racer: usize, _: &mut Scratch<W>) {}

    /// What can be seen of whether `racer` wins within `moves`. It is decided only for the racer.
    fn assess_race(&self, state: State<W>, racer: usize, moves: usize, scratch: &mut Scratch<W>) -> Assessment<W>;

    /// The faces of the drawing that Breaker's links rest on.
    fn faces(&self) -> Option<&[Vec<Cell>]> {
        None
    }

    fn free(&self, owned: Owned<W>) -> Bits<W> {
        self.cells() - owned[MAKER] - owned[BREAKER]
    }

    /// Who has won, if the game is over.
    fn winner(&self, owned: Owned<W>) -> Option<usize> {
        if self.wins(owned[MAKER]) {
            Some(MAKER)
        } else {
            (!self.wins(self.cells() - owned[BREAKER])).then_some(BREAKER)
        }
    }

    /// A position once it is filled, and the cells that each side captured in that.
    fn filled(&self, mut state: State<W>, scratch: &mut Scratch<W>) -> (State<W>, Owned<W>) {
        scratch.fills.clear();
        self.fill(&mut state.owned, scratch);
        let mut captured = [Bits::NONE; 2];
        for fill in &scratch.fills {
            if let &Fill::Captured(side, [a, b]) = fill {
                captured[side] = captured[side].with(a).with(b);
            }
        }
        (state, captured)
    }
}

/// The distance of a side that can no longer win.
pub(crate) const NEVER: usize = usize::MAX;
