//! The types of fragment and their recurrence, from the rule.
//!
//! A stretch of untouched links is *long* if one more link in its middle changes neither which moves are legal nor what
//! is connected. So one sample of each type, with room for a move between two long stretches, shows every move that the
//! type has at any greater length.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::short::Short;
use super::{Block, Fragment};
use crate::AnyRule;
use graphgames_core::budget::{Budget, Stop};

/// The most vertices in a sample. The checker has the same limit.
const LARGEST: usize = 1024;
const MOST_TYPES: usize = 10_000;
/// The most links on each side that it may take to connect two neighbouring links.
const WIDEST: usize = 16;

/// Why a family has no recurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("the family is not two ends with equal links between them")]
    Shapeless,
    #[error("the family is not thin: a move in the middle need not cut it in two")]
    Thick,
    #[error("the links do not form one connected strip")]
    Apart,
    #[error("the family's ends or links are too large for a recurrence")]
    Wide,
    #[error("recurrences are for the built-in impartial games, in normal play with no vertex removed")]
    Game,
    #[error("{0} while deriving a recurrence")]
    Stopped(#[from] Stop),
}

/// An option that leaves one fragment, of n − `cost` links, and short pieces worth `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trim {
    pub(super) cost: usize,
    pub(super) fragment: usize,
    pub(super) shift: u16,
}

/// The options that leave two fragments, with n − `cost` links between them and at least `least` each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Split {
    pub(super) cost: usize,
    pub(super) fragments: [usize; 2],
    pub(super) least: [usize; 2],
    pub(super) shift: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Type {
    pub(super) ends: Fragment,
    pub(super) trims: Vec<Trim>,
    pub(super) splits: Vec<Split>,
    /// The values with fewer links than the sample has.
    pub(super) initial: Vec<u16>,
}

/// The first type is the family itself.
#[derive(Clone, Debug)]
pub struct Recurrence {
    pub(super) link: Block,
    pub(super) types: Vec<Type>,
    /// The links in a sample. The recurrence holds from here on.
    pub(super) sample: usize,
}

/// The options of one type, as they are found. Their shifts wait, since a family that is not thin should fail fast.
#[derive(Default)]
struct Found {
    trims: Vec<(Trim, Vec<Block>)>,
    splits: Vec<(Split, Vec<Block>)>,
}

struct Deriver<'a> {
    link: &'a Block,
    short: Short<'a>,
    /// The fewest links in a long stretch, the most that a move reaches past its first, and those of a sample.
    long: isize,
    reach: isize,
    sample: usize,
    fragments: Vec<Fragment>,
    numbers: HashMap<Fragment, usize>,
}

/// How many links on each side it takes to connect two neighbouring links.
fn radius(link: &Block) -> Option<usize> {
    (0..=WIDEST).find(|&radius| {
        let (_, homes) = link.between(&Some(Default::default()), 2 * radius + 2).pieces(&[]);
        homes[radius * link.order..(radius + 2) * link.order].windows(2).all(|pair| pair[0] == pair[1])
    })
}

impl Recurrence {
    pub fn derive(rule: &AnyRule, link: &Block, ends: &Fragment, budget: &Budget) -> Result<Self, Unfit> {
        let (meter, reach) = (budget.start(), rule.diameter().ok_or(Unfit::Game)? * link.span());
        let long = 2 * radius(link).ok_or(Unfit::Apart)? + link.span() + 1;
        let (short, sample) = (Short::new(rule.rule(), &meter, budget.memory()), 2 * long + reach + 1);
        let (long, reach) = (long as isize, reach as isize);
        let mut deriver = Deriver { link, short, long, reach, sample, fragments: Vec::new(), numbers: HashMap::new() };
        deriver.number(ends.clone())?;
        let mut types = Vec::new();
        while let Some(ends) = deriver.fragments.get(types.len()).cloned() {
            let Found { trims, splits } = deriver.options(&ends)?;
            let short = &mut deriver.short;
            let trims = trims.into_iter().map(|(trim, rest)| Ok(Trim { shift: short.value(rest)?, ..trim }));
            let trims = trims.collect::<Result<_, Unfit>>()?;
            let splits = splits.into_iter().map(|(split, rest)| Ok(Split { shift: short.value(rest)?, ..split }));
            types.push(Type { trims, splits: splits.collect::<Result<_, Unfit>>()?, ends, initial: Vec::new() });
        }
        for kind in &mut types {
            let values = (0..sample).map(|count| deriver.short.value(link.between(&kind.ends, count).pieces(&[]).0));
            kind.initial = values.collect::<Result<_, _>>()?;
        }
        for place in 0..types.len() {
            (types[place].trims, types[place].splits) = simplified(&types[place], &types);
        }
        Ok(Self { link: link.clone(), types, sample })
    }

    pub fn sample(&self) -> usize {
        self.sample
    }

    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    /// What the values of a [`Table`](super::Table) are of, in their order.
    pub fn fragments(&self) -> serde_json::Value {
        serde_json::json!([self.link, Vec::from_iter(self.types.iter().map(|kind| &kind.ends))])
    }
}

/// The same options, with each split run on towards the ends for as long as it meets trims, which it then replaces.
fn simplified(kind: &Type, types: &[Type]) -> (Vec<Trim>, Vec<Split>) {
    let all = BTreeSet::from_iter(kind.trims.iter().copied());
    let (mut trims, mut splits) = (all.clone(), BTreeSet::new());
    for mut split in kind.splits.iter().copied() {
        for side in [0, 1] {
            while let Some(count) = split.least[side].checked_sub(1) {
                let shift = split.shift ^ types[split.fragments[side]].initial[count];
                let trim = Trim { cost: split.cost + count, fragment: split.fragments[1 - side], shift };
                if !all.contains(&trim) {
                    break;
                }
                trims.remove(&trim);
                split.least[side] = count;
            }
        }
        if split.fragments[0] > split.fragments[1] {
            split.fragments.reverse();
            split.least.reverse();
        }
        splits.insert(split);
    }
    (trims.into_iter().collect(), splits.into_iter().collect())
}

impl Deriver<'_> {
    fn number(&mut self, ends: Fragment) -> Result<usize, Unfit> {
        if let Some(&number) = self.numbers.get(&ends) {
            return Ok(number);
        }
        let order = ends.iter().flatten().map(|end| end.order).sum::<usize>() + self.sample * self.link.order;
        if order > LARGEST || self.fragments.len() == MOST_TYPES {
            return Err(Unfit::Wide);
        }
        self.numbers.insert(ends.clone(), self.fragments.len());
        self.fragments.push(ends);
        Ok(self.fragments.len() - 1)
    }

    fn options(&mut self, ends: &Fragment) -> Result<Found, Unfit> {
        let (width, count, mut found) = (self.link.order, self.sample, Found::default());
        let moves = self.short.moves(&self.link.between(ends, count))?;
        // A ring's moves are made on the open strip, whose two halves are then put together the other way round.
        let open = ends.clone().or_else(|| Some(Default::default()));
        let (graph, before) = (self.link.between(&open, count), ends.as_ref().map_or(0, |[left, _]| left.order));
        let place =
            |vertex: u32| (vertex as isize - before as isize).div_euclid(width as isize).clamp(-1, count as isize);
        for deleted in moves {
            let (low, high) = (place(deleted[0]), place(deleted[deleted.len() - 1]));
            let stretches = [low, count as isize - 1 - high];
            let is_long = stretches.map(|stretch| stretch >= self.long);
            let is_model = low == self.long && high - low <= self.reach;
            if !is_model && (ends.is_none() || is_long == [true; 2]) {
                continue;
            }
            let (pieces, homes) = graph.pieces(&deleted);
            let middles = [low / 2, count as isize - 1 - stretches[1] / 2];
            let middles = (0..2).filter(|&side| is_long[side]).map(|side| middles[side] as usize);
            let (mut taken, mut parts) = (Vec::new(), Vec::new());
            for middle in middles {
                let home = homes[before + middle * width];
                if taken.contains(&home) {
                    return Err(Unfit::Thick);
                }
                taken.push(home);
                let is_whole = |link: &usize| homes[before + link * width..][..width].iter().all(|&at| at == home);
                let first = (0..=middle).rev().take_while(is_whole).last().unwrap_or(middle);
                let links = (first..count).take_while(is_whole).count();
                let run = (before + first * width) as u32..(before + (first + links) * width) as u32;
                parts.push((ends_of(&graph, |vertex| homes[vertex as usize] == home, run), links));
            }
            let rest =
                (0..).zip(pieces).filter(|&(home, _)| !taken.contains(&Some(home))).map(|(_, piece)| piece).collect();
            let cost = count - parts.iter().map(|(_, links)| links).sum::<usize>();
            let mut trim =
                |ends, rest| self.number(Some(ends)).map(|fragment| (Trim { cost, fragment, shift: 0 }, rest));
            match <[_; 2]>::try_from(parts) {
                Err(mut parts) => found.trims.push(trim(parts.remove(0).0, rest)?),
                Ok([([start, right], _), ([left, finish], _)]) if ends.is_none() => {
                    let is_whole = graph.pieces(&[]).0.len() == 1 && start.order + finish.order == 0;
                    found.trims.push(if is_whole { trim([left, right], rest)? } else { Err(Unfit::Apart)? });
                }
                Ok([(left, fewest), (right, most)]) => {
                    let fragments = [self.number(Some(left))?, self.number(Some(right))?];
                    let least = [fewest, most - (stretches[1] - self.long) as usize];
                    found.splits.push((Split { cost, fragments, least, shift: 0 }, rest));
                }
            }
        }
        Ok(found)
    }
}

/// The two ends of a piece, whose links are the vertices `run`.
fn ends_of(graph: &Block, is_inside: impl Fn(u32) -> bool, run: Range<u32>) -> [Block; 2] {
    let left: Vec<_> = (0..run.start).filter(|&vertex| is_inside(vertex)).collect();
    let right: Vec<_> = (run.end..graph.order as u32).rev().filter(|&vertex| is_inside(vertex)).collect();
    [
        graph.end(&left, |vertex| run.contains(&vertex).then(|| vertex - run.start)),
        graph.end(&right, |vertex| run.contains(&vertex).then(|| run.end - 1 - vertex)),
    ]
}
