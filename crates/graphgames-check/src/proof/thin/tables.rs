//! The values of every type of fragment by the plain recurrence, and the check of their periods.

use serde::Deserialize;

use super::moves::{Cut, Left, Player, SIDES};
use super::shape::MOST_ARMS;
use crate::Failure;
use crate::rejection::{Rejection, ensure};

/// Stands for a value that has not been found. No value has this bit.
const UNKNOWN: u16 = 1 << 15;

/// The links in each arm, and in the two sides of one that is cut.
type Cell = [usize; MOST_ARMS + 2];

/// Every type is said to repeat with this period along each part of an arm, from `start` links on.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Repeat {
    pub(super) period: u32,
    pub(super) start: u32,
}

impl Repeat {
    /// Guy and Smith's bound: the terms that prove it for ever.
    pub(super) fn bound(self, sample: usize) -> usize {
        let terms = 2 * u64::from(self.start).max(sample as u64) + 2 * u64::from(self.period) + sample as u64;
        terms.try_into().unwrap_or(usize::MAX)
    }
}

struct Type {
    options: Vec<Left>,
    /// By arm, and by its links while they are fewer than a sample's.
    shortened: Vec<Vec<Left>>,
    origins: Vec<usize>,
    extents: Vec<usize>,
    strides: Vec<usize>,
    values: Vec<u16>,
}

pub(super) struct Tables {
    types: Vec<Type>,
    extents: Vec<usize>,
    repeats: Vec<Option<Repeat>>,
}

/// For each value, the number of the last mex in which an option had it.
struct Seen {
    stamps: Box<[u64; UNKNOWN as usize]>,
    now: u64,
}

impl Type {
    fn place(&self, lengths: impl Iterator<Item = usize>) -> usize {
        lengths.zip(&self.strides).map(|(links, stride)| links * stride).sum()
    }

    fn cell(&self, place: usize) -> Cell {
        std::array::from_fn(|arm| self.strides.get(arm).map_or(0, |stride| place / stride % self.extents[arm]))
    }
}

impl Tables {
    /// The tables of the player's types and of all that their moves leave, with fewer links than `extents`.
    /// An arm with a period has an extent of at least its bound.
    pub(super) fn new(player: &mut Player, extents: &[usize], repeats: &[Option<Repeat>]) -> Result<Self, Failure> {
        ensure!(repeats.iter().flatten().all(|repeat| repeat.period > 0), "the period is 0");
        let mut tables = Self { types: Vec::new(), extents: extents.to_vec(), repeats: repeats.to_vec() };
        while let Some(shape) = player.shapes.get(tables.types.len()).cloned() {
            let (options, mut shortened) = (Vec::from_iter(player.options(&shape)?), Vec::new());
            for (arm, sample) in player.samples(&shape).into_iter().enumerate() {
                shortened
                    .push((0..sample).map(|links| player.shortened(&shape, arm, links)).collect::<Result<_, _>>()?);
            }
            let origins = Vec::from_iter(shape.arms.iter().map(|arm| arm.origin));
            let extents = Vec::from_iter(origins.iter().map(|&origin| extents[origin]));
            let size = |arms: &[usize]| arms.iter().fold(1, |size: usize, &extent| size.saturating_mul(extent));
            player.memory.spend(size(&extents).saturating_mul(2))?;
            let (strides, values) =
                ((1..=extents.len()).map(|arm| size(&extents[arm..])).collect(), vec![UNKNOWN; size(&extents)]);
            tables.types.push(Type { options, shortened, origins, extents, strides, values });
        }
        tables.fill(player)?;
        tables.check_periods()?;
        Ok(tables)
    }

    /// A value waits on the stack for those that it needs, so the order matters only to the time.
    fn fill(&mut self, player: &mut Player) -> Result<(), Failure> {
        let (mut order, mut stack, mut paid) = (Vec::from_iter(0..self.types.len()), Vec::new(), 0);
        let arms = |kind: usize| player.shapes[kind].arms.len();
        order.sort_by_key(|&kind| (arms(kind), player.shapes[kind].core.order));
        let groups = Vec::from_iter(order.chunk_by(|&a, &b| arms(a) == arms(b)));
        let mut seen = Seen { stamps: vec![0; UNKNOWN.into()].try_into().map_err(|_| Failure::Memory)?, now: 0 };
        let longest = self.extents.iter().copied().max().unwrap_or(0);
        let slabs = groups
            .into_iter()
            .flat_map(|group| (0..longest).flat_map(move |first| group.iter().map(move |&kind| (kind, first))));
        for (kind, first) in slabs {
            let Type { strides, values, .. } = &self.types[kind];
            for place in first.saturating_mul(strides[0])..(first + 1).saturating_mul(strides[0]).min(values.len()) {
                stack.push([kind, place]);
                while let Some(&[kind, place]) = stack.last() {
                    if self.types[kind].values[place] != UNKNOWN {
                        stack.pop();
                    } else if let Some(value) = self.find(kind, place, &mut seen, &mut stack)? {
                        self.types[kind].values[place] = value;
                    }
                    player.memory.widen(&mut paid, 32 * stack.len())?;
                    if seen.now % 256 == 1 && !(player.go_on)() {
                        return Err(Failure::Stopped);
                    }
                }
            }
        }
        Ok(())
    }

    /// The value of a cell, or else those that it still needs are added to `missing`.
    fn find(
        &self,
        kind: usize,
        place: usize,
        seen: &mut Seen,
        missing: &mut Vec<[usize; 2]>,
    ) -> Result<Option<u16>, Rejection> {
        let (Type { options, shortened, .. }, cell) = (&self.types[kind], self.types[kind].cell(place));
        let (same, waiting) = (shortened.iter().zip(cell).find_map(|(all, links)| all.get(links)), missing.len());
        seen.now += 1;
        if let Some(same) = same {
            return Ok(self.total(same, &cell, missing));
        }
        for option in options {
            match option.cut {
                Some(cut) => self.see_cuts(option, cut, cell, seen, missing),
                None => self
                    .total(option, &cell, missing)
                    .into_iter()
                    .for_each(|value| seen.stamps[usize::from(value)] = seen.now),
            }
        }
        let mex = seen.stamps.iter().take_while(|&&stamp| stamp == seen.now).count() as u16;
        ensure!(mex < UNKNOWN, "a value is too great");
        Ok(Some(mex).filter(|_| missing.len() == waiting))
    }

    fn locate(&self, (kind, arms): &(usize, Vec<[usize; 2]>), cell: &Cell) -> usize {
        self.types[*kind].place(arms.iter().map(|&[of, fewer]| cell[of] - fewer))
    }

    fn total(&self, Left { shift, fragments, .. }: &Left, cell: &Cell, missing: &mut Vec<[usize; 2]>) -> Option<u16> {
        let (mut sum, waiting) = (*shift, missing.len());
        for fragment in fragments {
            let place = self.locate(fragment, cell);
            let value = self.types[fragment.0].values[place];
            missing.extend((value == UNKNOWN).then_some([fragment.0, place]));
            sum ^= value;
        }
        Some(sum).filter(|_| missing.len() == waiting && sum < UNKNOWN)
    }

    /// Each link that goes from the right side to the left moves at most two fragments, by a fixed step in their tables.
    fn see_cuts(
        &self,
        option: &Left,
        Cut { arm, cost, least }: Cut,
        mut cell: Cell,
        seen: &mut Seen,
        missing: &mut Vec<[usize; 2]>,
    ) {
        let links = cell[arm] - cost;
        let (lefts, mut lines, mut moving) = (least[0]..links - least[1] + 1, [(&[0u16][..], 0usize, 0usize); 2], 0);
        (cell[SIDES[0]], cell[SIDES[1]]) = (least[0], links - least[0]);
        let (mut shift, mut bits) = (option.shift, 0);
        for fragment @ (kind, arms) in &option.fragments {
            let (Type { strides, values, .. }, place) = (&self.types[*kind], self.locate(fragment, &cell));
            match SIDES.map(|side| arms.iter().position(|arm| arm[0] == side).map_or(0, |arm| strides[arm])) {
                [0, 0] => (shift, bits) = (shift ^ values[place], bits | values[place]),
                [left, right] => (lines[moving], moving) = ((&values[..], place, left.wrapping_sub(right)), moving + 1),
            }
        }
        let ([(one, mut at, step), (two, mut other, stride)], now) = (lines, seen.now);
        for _ in lefts.clone() {
            let (a, b) = (one[at], two[other]);
            seen.stamps[usize::from((a ^ b ^ shift) % UNKNOWN)] = now;
            (bits, at, other) = (bits | a | b, at.wrapping_add(step), other.wrapping_add(stride));
        }
        for left in lefts.rev().take_while(|_| bits >= UNKNOWN) {
            (cell[SIDES[0]], cell[SIDES[1]]) = (left, links - left);
            self.total(option, &cell, missing);
        }
    }

    fn check_periods(&self) -> Result<(), Rejection> {
        for (number, Type { origins, extents, strides, values, .. }) in self.types.iter().enumerate() {
            for ((&origin, &extent), &stride) in origins.iter().zip(extents).zip(strides) {
                let Some(Repeat { period, start }) = self.repeats[origin] else { continue };
                let (from, by) = (start as usize * stride, period as usize * stride);
                let repeats = |slab: &[u16]| slab[from..slab.len() - by] == slab[from + by..];
                ensure!(
                    values.chunks(extent * stride).all(repeats),
                    "type {number} does not repeat with the period {period} from {start} links on"
                );
            }
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.types.len()
    }

    /// The value of a type. Each length is within the tables, or its arm has a period.
    pub(super) fn value(&self, kind: usize, lengths: impl Iterator<Item = u64>) -> Result<u16, Rejection> {
        let kind = self.types.get(kind).ok_or_else(|| Rejection::because("a move leaves a type that has no table"))?;
        let reduced = |(links, &origin): (u64, &usize)| match self.repeats[origin] {
            Some(Repeat { period, start }) if links > start.into() => {
                (u64::from(start) + (links - u64::from(start)) % u64::from(period)) as usize
            }
            _ => links as usize,
        };
        Ok(kind.values[kind.place(lengths.zip(&kind.origins).map(reduced))])
    }
}
