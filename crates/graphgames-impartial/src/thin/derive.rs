//! The types of fragment and their recurrence, from the rule.

use std::collections::HashMap;
use std::ops::Range;

use super::choice::{Choice, LEFT, Length, Part, RIGHT, Split, Sum, simplified};
use super::cut::{Gauge, Run, Sample};
use super::short::Short;
use super::{Block, MOST_ARMS, Shape, Unfit};
use crate::AnyRule;
use graphgames_core::budget::Budget;

/// The most vertices in a sample. The checker has the same limit.
const LARGEST: usize = 1024;
const MOST_TYPES: usize = 10_000;
/// The most vertices and edges to go over, summed over all moves. It takes a few seconds.
const MOST_WORK: usize = 200_000_000;

#[derive(Clone, Debug)]
pub(super) struct Type {
    pub(super) shape: Shape,
    pub(super) trims: Vec<Sum>,
    pub(super) splits: Vec<Split>,
    /// For each arm, what the type is with fewer links there than a sample has. They are then part of the core.
    pub(super) shortened: Vec<Vec<Sum>>,
}

/// The first type is the board itself.
#[derive(Clone, Debug)]
pub struct Recurrence {
    pub(super) types: Vec<Type>,
    /// For each arm of the board.
    pub(super) gauges: Vec<Gauge>,
    /// What each move of the board's sample stands for, by the vertices that it deletes.
    pub(super) moves: HashMap<Vec<u32>, Choice>,
}

/// Its short pieces wait for their values, since a family that is not thin should fail fast.
type Pending = (Vec<u32>, Choice, Vec<Block>);
type Unvalued = (Sum, Vec<Block>);

struct Deriver<'a> {
    gauges: Vec<Gauge>,
    short: Short<'a>,
    shapes: Vec<Shape>,
    numbers: HashMap<Shape, usize>,
}

impl Recurrence {
    pub fn derive(rule: &AnyRule, shape: &Shape, budget: &Budget) -> Result<Self, Unfit> {
        Self::derive_within(rule, shape, budget, MOST_WORK)
    }

    pub(super) fn derive_within(rule: &AnyRule, shape: &Shape, budget: &Budget, work: usize) -> Result<Self, Unfit> {
        let (meter, diameter) = (budget.start(), rule.diameter().ok_or(Unfit::Rule)?);
        let gauges = shape.arms.iter().map(|arm| Gauge::of(&arm.link, diameter)).collect::<Result<_, _>>()?;
        let short = Short::new(rule.rule(), &meter, budget.memory(), work);
        let mut deriver = Deriver { gauges, short, shapes: Vec::new(), numbers: HashMap::new() };
        if shape.arms.len() > MOST_ARMS {
            return Err(Unfit::Arms);
        }
        deriver.number(shape.clone())?;
        let mut pending = Vec::new();
        while let Some(shape) = deriver.shapes.get(pending.len()).cloned() {
            pending.push((deriver.choices(&shape)?, deriver.shortened(&shape)?));
        }
        let (mut types, mut choices) = (Vec::new(), Vec::new());
        for (shape, (options, arms)) in deriver.shapes.into_iter().zip(pending) {
            let mut valued = |sum: &mut Sum, rest| deriver.short.value(rest).map(|shift| sum.shift = shift);
            let mut own = Vec::new();
            for (deleted, mut choice, rest) in options {
                let (Choice::Trim(sum) | Choice::Split(Split { sum, .. })) = &mut choice;
                valued(sum, rest)?;
                own.push((deleted, choice));
            }
            let mut arm = |sums: Vec<Unvalued>| -> Result<_, Unfit> {
                sums.into_iter().map(|(mut sum, rest)| valued(&mut sum, rest).map(|()| sum)).collect()
            };
            let shortened = arms.into_iter().map(&mut arm).collect::<Result<_, _>>()?;
            types.push(Type { shape, trims: Vec::new(), splits: Vec::new(), shortened });
            choices.push(own);
        }
        for (at, own) in choices.iter().enumerate() {
            let shortened = |kind: usize, arm: usize, count: usize| -> &Sum { &types[kind].shortened[arm][count] };
            (types[at].trims, types[at].splits) = simplified(own.iter().map(|(_, choice)| choice), shortened);
        }
        Ok(Self { types, gauges: deriver.gauges, moves: choices.swap_remove(0).into_iter().collect() })
    }

    /// The links in a sample of one of the board's arms. The recurrence holds from here on.
    pub fn sample(&self, arm: usize) -> usize {
        self.gauges[arm].sample
    }

    /// The board's own comes first.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &Shape> {
        self.types.iter().map(|kind| &kind.shape)
    }
}

impl Deriver<'_> {
    fn samples(&self, shape: &Shape) -> Vec<usize> {
        shape.arms.iter().map(|arm| self.gauges[arm.origin].sample).collect()
    }

    fn number(&mut self, shape: Shape) -> Result<usize, Unfit> {
        if let Some(&number) = self.numbers.get(&shape) {
            return Ok(number);
        }
        if shape.spans(&self.samples(&shape)).last().is_some_and(|last| last.end as usize > LARGEST) {
            return Err(Unfit::Sample);
        }
        if self.shapes.len() == MOST_TYPES {
            return Err(Unfit::Types);
        }
        self.numbers.insert(shape.clone(), self.shapes.len());
        self.shapes.push(shape);
        Ok(self.shapes.len() - 1)
    }

    fn sum(&mut self, fragments: Vec<(Shape, Vec<Run>)>, length: impl Fn(&Run) -> Length) -> Result<Sum, Unfit> {
        let mut parts = Vec::new();
        for (shape, runs) in fragments {
            parts.push(Part { kind: self.number(shape)?, lengths: runs.iter().map(&length).collect() });
        }
        parts.sort_unstable();
        Ok(Sum { parts, shift: 0 })
    }

    fn choices(&mut self, shape: &Shape) -> Result<Vec<Pending>, Unfit> {
        let (counts, mut found) = (self.samples(shape), Vec::new());
        let sample = Sample::new(shape, &counts);
        let gauges = Vec::from_iter(shape.arms.iter().map(|arm| self.gauges[arm.origin]));
        for deleted in self.short.moves(&sample.graph)? {
            let long = |arm: usize| gauges[arm].stretches(&sample.spans[arm], shape.arms[arm].link.order, &deleted);
            let stretches = Vec::from_iter((0..counts.len()).map(long));
            let cut = stretches.iter().position(|long| long.len() == 2);
            // Of the moves between two long stretches, and of those in a ring, one place stands for all.
            let last = deleted[deleted.len() - 1] as usize / shape.arms[0].link.order;
            let is_turned =
                shape.arms[0].ring && (deleted[0] as usize >= shape.arms[0].link.order || last > gauges[0].reach);
            if is_turned || cut.is_some_and(|arm| stretches[arm][0].len() > gauges[arm].long) {
                continue;
            }
            let (rest, fragments) = sample.cut(&deleted, &stretches)?;
            let trimmed = |run: &Run| Length { of: run.arm, cost: counts[run.arm] - run.links };
            let Some(arm) = cut else {
                found.push((deleted, Choice::Trim(self.sum(fragments, trimmed)?), rest));
                continue;
            };
            let runs = fragments.iter().flat_map(|(_, runs)| runs).filter(|run| run.arm == arm);
            let mut sides = Vec::from_iter(runs.map(|run| (run.vertices.start, run.links)));
            sides.sort_unstable();
            let side = |run: &Run| Length { of: if run.vertices.start == sides[0].0 { LEFT } else { RIGHT }, cost: 0 };
            let sum = self.sum(fragments, |run| if run.arm == arm { side(run) } else { trimmed(run) })?;
            let least = [sides[0].1, sides[1].1 - (stretches[arm][1].len() - gauges[arm].long)];
            let mut split = Split { arm, cost: counts[arm] - sides[0].1 - sides[1].1, sum, least };
            split.sort(false);
            found.push((deleted, Choice::Split(split), rest));
        }
        Ok(found)
    }

    fn shortened(&mut self, shape: &Shape) -> Result<Vec<Vec<Unvalued>>, Unfit> {
        let (counts, mut all) = (self.samples(shape), vec![Vec::new(); shape.arms.len()]);
        for (arm, count) in counts.iter().enumerate().flat_map(|(arm, &most)| (0..most).map(move |count| (arm, count)))
        {
            let mut fewer = counts.clone();
            let mut stretches = Vec::from_iter(counts.iter().map(|&end| vec![Range { start: 0, end }]));
            (fewer[arm], stretches[arm]) = (count, Vec::new());
            let (rest, fragments) = Sample::new(shape, &fewer).cut(&[], &stretches)?;
            let sum = self.sum(fragments, |run| Length { of: run.arm, cost: counts[run.arm] - run.links })?;
            all[arm].push((sum, rest));
        }
        Ok(all)
    }
}
