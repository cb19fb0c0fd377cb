//! From the periods of the arms to those of the parameters.

use super::derived::{Derived, Growth};
use super::{Family, Term};
use graphgames_impartial::thin::Repeat;

/// The most terms that are looked at to find the least periods.
const MOST_TERMS: u64 = 1 << 28;

/// Adding `period` to a parameter changes no term once it is at least `from`, while each is at least its `first`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Law {
    pub(super) period: usize,
    pub(super) from: u64,
    pub(super) first: u64,
}

/// The law of a row, and the values of its parameter before `from` whose terms break the pattern.
#[derive(Clone, Debug)]
pub(super) struct Theorem {
    pub(super) law: Law,
    pub(super) exceptions: Vec<u64>,
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(super) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

/// The terms in a box, row by row.
pub(super) struct Terms {
    pub(super) sizes: Vec<usize>,
    pub(super) terms: Vec<u32>,
}

impl Terms {
    pub(super) fn new(sizes: Vec<usize>, term: impl Fn(&[u64]) -> Option<u32>) -> Option<Self> {
        let count = sizes
            .iter()
            .try_fold(1, |count: u64, &size| count.checked_mul(size as u64))
            .filter(|&count| count <= MOST_TERMS)?;
        let (mut steps, mut terms) = (vec![0; sizes.len()], Vec::new());
        for _ in 0..count {
            terms.push(term(&steps)?);
            for (step, &size) in steps.iter_mut().zip(&sizes).rev() {
                *step = (*step + 1) % size as u64;
                if *step > 0 {
                    break;
                }
            }
        }
        Some(Self { sizes, terms })
    }

    pub(super) fn stride(&self, axis: usize) -> usize {
        self.sizes[axis + 1..].iter().product()
    }

    /// The first step along an axis from which going `by` further changes no term.
    fn settled(&self, axis: usize, by: usize) -> usize {
        let stride = self.stride(axis);
        let last = |slab: &[u32]| slab.iter().zip(&slab[by * stride..]).rposition(|(a, b)| a != b);
        self.terms.chunks(self.sizes[axis] * stride).filter_map(last).max().map_or(0, |place| place / stride + 1)
    }

    /// The least period along an axis whose last two lengths of `period` repeat for ever, and where it starts.
    fn law(&self, axis: usize, period: usize, first: u64) -> Law {
        let holds = |&by: &usize| period.is_multiple_of(by) && self.settled(axis, by) <= self.sizes[axis] - 2 * period;
        let period = (1..period).find(holds).unwrap_or(period);
        Law { period, from: first + self.settled(axis, period) as u64, first }
    }
}

impl Derived {
    /// The terms from the first on until each parameter has had two periods, and those periods. They are not the least.
    fn settle(&self, growth @ Growth { lengths, firsts }: &Growth, is_numeric: bool) -> Option<(Terms, Vec<usize>)> {
        let (mut sizes, mut periods) = (Vec::new(), Vec::new());
        for axis in 0..firsts.len() {
            let (mut own, mut settled) = (1, 0);
            for (arm, length) in lengths.iter().enumerate().filter(|(_, length)| length.factors[axis] > 0) {
                let (Repeat { period, start }, factor) = (self.table.repeat(arm)?, u64::from(length.factors[axis]));
                own = lcm(own, period as u64 / gcd(period as u64, factor)).filter(|&own| own < MOST_TERMS)?;
                settled = settled.max((start as u64).saturating_sub(length.at(firsts) as u64).div_ceil(factor));
            }
            sizes.push((settled + 2 * own) as usize);
            periods.push(own as usize);
        }
        let term =
            |steps: &[u64]| growth.value(&self.table, steps).map(|value| if is_numeric { value } else { value.min(1) });
        Some((Terms::new(sizes, term)?, periods))
    }

    /// The law of every parameter, if all are proved.
    pub(super) fn laws(&self, family: &Family, is_numeric: bool) -> Option<Vec<Law>> {
        let growth = self.known.growth(family, &family.point(0), 0)?;
        let (terms, periods) = self.settle(&growth, is_numeric)?;
        Some((0..periods.len()).map(|axis| terms.law(axis, periods[axis], growth.firsts[axis])).collect())
    }

    /// The theorem of the row through a point, if one is proved. `earlier` searches the terms just before a first one.
    pub(super) fn theorem(
        &self,
        family: &Family,
        point: &[u64],
        is_numeric: bool,
        earlier: impl FnOnce(u64) -> Vec<Term>,
    ) -> Option<Theorem> {
        let growth = self.known.growth(family, point, point.len() - 1)?;
        let (Terms { terms, .. }, periods) = self.settle(&growth, is_numeric)?;
        let number =
            |term| if let Term::Grundy(value) = term { value } else { u32::from(term == Term::Outcome("first")) };
        let earlier = Vec::from_iter(earlier(growth.firsts[0]).into_iter().map(number));
        let (first, terms) = (growth.firsts[0] - earlier.len() as u64, [earlier, terms].concat());
        let row = Terms { sizes: vec![terms.len()], terms };
        let law = row.law(0, periods[0], first);
        let start = (law.from - first) as usize;
        let is_exception = |&at: &usize| row.terms[at] != row.terms[at + (start - at).next_multiple_of(law.period)];
        Some(Theorem { law, exceptions: (0..start).filter(is_exception).map(|at| first + at as u64).collect() })
    }
}
