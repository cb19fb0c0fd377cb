//! The options of a type, in terms of its arms' lengths.

use std::collections::BTreeSet;

use super::MOST_ARMS;

/// The links in each arm of a fragment, and then those at [`LEFT`] and [`RIGHT`].
pub(super) type Cell = [usize; MOST_ARMS + 2];
/// The two sides of an arm that a move has cut.
pub(super) const LEFT: usize = MOST_ARMS;
pub(super) const RIGHT: usize = MOST_ARMS + 1;

/// The number at this place of a [`Cell`], less a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Length {
    pub(super) cost: usize,
    pub(super) of: usize,
}

/// A fragment that an option leaves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) lengths: Vec<Length>,
    pub(super) kind: usize,
}

/// Fragments, beside short pieces worth `shift`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    pub(super) parts: Vec<Part>,
    pub(super) shift: u16,
}

/// The options that cut an arm, and leave all but `cost` of its links on the two sides, with at least `least` on each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Split {
    pub(super) arm: usize,
    pub(super) cost: usize,
    /// The part with the left side comes first, and then that with the right, if it is another.
    pub(super) sum: Sum,
    pub(super) least: [usize; 2],
}

/// What a move of a sample stands for.
#[derive(Clone, Debug)]
pub(super) enum Choice {
    Trim(Sum),
    Split(Split),
}

impl Part {
    /// Which of its arms has its length from this place.
    pub(super) fn arm(&self, of: usize) -> Option<usize> {
        self.lengths.iter().position(|length| length.of == of)
    }
}

impl Split {
    /// The option with `count` links on one side. `shortened` gives a type's worth with so few links in one arm.
    fn at<'a>(&self, side: usize, count: usize, shortened: impl Fn(usize, usize, usize) -> &'a Sum) -> Sum {
        let mut sum = Sum { parts: Vec::new(), shift: self.sum.shift };
        let other = Length { of: self.arm, cost: self.cost + count };
        for part in &self.sum.parts {
            let length = |arm: usize| Some(part.lengths[arm]).filter(|length| length.of < LEFT).unwrap_or(other);
            let Some(arm) = part.arm(LEFT + side) else {
                sum.parts.push(Part { lengths: (0..part.lengths.len()).map(length).collect(), ..*part });
                continue;
            };
            let Sum { parts, shift } = shortened(part.kind, arm, count);
            let inner = |inner: &Length| Length { cost: length(inner.of).cost + inner.cost, ..length(inner.of) };
            sum.parts
                .extend(parts.iter().map(|part| Part { lengths: part.lengths.iter().map(inner).collect(), ..*part }));
            sum.shift ^= shift;
        }
        sum.parts.sort_unstable();
        sum
    }

    /// Whether the two sides are in different fragments.
    pub(super) fn is_apart(&self) -> bool {
        self.sum.parts[0].arm(RIGHT).is_none()
    }

    /// Puts the parts in their order, with the lower type on the left.
    pub(super) fn sort(&mut self, may_mirror: bool) {
        self.sum.parts.sort_by_key(|part| (part.arm(LEFT).is_none(), part.arm(RIGHT).is_none()));
        if may_mirror && self.is_apart() && self.sum.parts[0].kind > self.sum.parts[1].kind {
            let lengths = self.sum.parts.iter_mut().flat_map(|part| &mut part.lengths);
            lengths.filter(|length| length.of >= LEFT).for_each(|length| length.of = LEFT + RIGHT - length.of);
            self.sum.parts.swap(0, 1);
            self.least.reverse();
        }
    }
}

/// The same options, with each split run on towards the ends for as long as it meets trims, which it then replaces.
pub(super) fn simplified<'a, 'b>(
    choices: impl Iterator<Item = &'a Choice>,
    shortened: impl Fn(usize, usize, usize) -> &'b Sum + Copy,
) -> (Vec<Sum>, Vec<Split>) {
    let (mut all, mut long) = (BTreeSet::new(), BTreeSet::new());
    for choice in choices {
        match choice {
            Choice::Trim(sum) => all.insert(sum.clone()),
            Choice::Split(split) => long.insert(split.clone()),
        };
    }
    let (mut trims, mut splits) = (all.clone(), BTreeSet::new());
    for mut split in long {
        for side in [0, 1] {
            while let Some(count) = split.least[side].checked_sub(1) {
                let trim = split.at(side, count, shortened);
                if !all.contains(&trim) {
                    break;
                }
                trims.remove(&trim);
                split.least[side] = count;
            }
        }
        split.sort(true);
        splits.insert(split);
    }
    (trims.into_iter().collect(), splits.into_iter().collect())
}
