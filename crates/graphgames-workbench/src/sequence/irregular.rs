//! Where the terms break their pattern, as far as a hunt for a period has got.

use serde_json::{Value, json};

use super::Family;
use super::derived::Derived;
use super::theorem::{Law, Terms};
use graphgames_core::text::{counted, listed};

/// The longest period that is guessed at.
const LONGEST: usize = 4000;
/// How many irregular terms are named.
const SHOWN: usize = 8;

type Measure = fn(&[u64]) -> i64;

#[derive(Clone, Debug)]
pub(super) struct Survey {
    /// The box that was looked at.
    pub(super) firsts: Vec<u64>,
    pub(super) lasts: Vec<u64>,
    /// For each parameter, its proved period or the one that fits best. It is empty if none does.
    pub(super) periods: Vec<usize>,
    /// The places in the box of the terms that differ from the one a period later along some parameter, ascending.
    pub(super) strays: Vec<usize>,
    /// Those where that parameter is in the far half of the box, too late for a proof.
    late: Vec<Vec<u64>>,
}

/// The least period that fits the far half of the first and last lines about as well as any does.
fn likely(terms: &Terms, axis: usize) -> Option<usize> {
    let (size, stride) = (terms.sizes[axis], terms.stride(axis));
    let lines = [0, terms.terms.len() - 1 - (size - 1) * stride]
        .map(|start| Vec::from_iter(terms.terms[start..].iter().copied().step_by(stride).take(size).skip(size / 2)));
    let misses = |by: usize| lines.iter().flat_map(|line| line.iter().zip(&line[by..])).filter(|(a, b)| a != b).count();
    let misses = Vec::from_iter((1..=LONGEST.min(size / 4)).map(misses));
    let fewest = *misses.iter().min().filter(|&&fewest| 16 * fewest < size)?;
    misses.iter().position(|&count| count <= 2 * fewest + 4).map(|place| place + 1)
}

impl Survey {
    pub(super) fn new(derived: &Derived, family: &Family, laws: Option<&[Law]>) -> Option<Self> {
        let growth = derived.known.growth(family, &family.point(0), 0)?;
        let size = |axis: usize| {
            let arms =
                growth.lengths.iter().zip(derived.table.extents()).filter(|(length, _)| length.factors[axis] > 0);
            let sizes = arms.map(|(length, &extent)| {
                let all = length.factors.iter().map(|&factor| usize::from(factor)).sum::<usize>();
                extent.saturating_sub(length.at(&growth.firsts) as usize).div_ceil(all)
            });
            sizes.min().filter(|&size| size > 0)
        };
        let point = |steps: &[u64]| Vec::from_iter(steps.iter().zip(&growth.firsts).map(|(step, first)| first + step));
        let sizes = (0..growth.firsts.len()).map(size).collect::<Option<Vec<_>>>()?;
        let lasts = point(&Vec::from_iter(sizes.iter().map(|&size| size as u64 - 1)));
        let terms = Terms::new(sizes, |steps| growth.value(&derived.table, steps))?;
        let periods = match laws {
            Some(laws) => laws.iter().map(|law| law.period).collect(),
            None => (0..lasts.len()).map(|axis| likely(&terms, axis)).collect::<Option<Vec<_>>>().unwrap_or_default(),
        };
        let (mut strays, mut late) = (Vec::new(), Vec::new());
        let strides = Vec::from_iter((0..periods.len()).map(|axis| terms.stride(axis)));
        for (place, term) in terms.terms.iter().enumerate() {
            let step = |axis: usize| place / strides[axis] % terms.sizes[axis];
            let changes = |&axis: &usize| {
                step(axis) + periods[axis] < terms.sizes[axis]
                    && terms.terms[place + periods[axis] * strides[axis]] != *term
            };
            if (0..periods.len()).any(|axis| changes(&axis)) {
                let is_late = (0..periods.len()).filter(changes).any(|axis| 2 * step(axis) >= terms.sizes[axis]);
                late.extend(is_late.then(|| point(&Vec::from_iter((0..periods.len()).map(|axis| step(axis) as u64)))));
                strays.push(place);
            }
        }
        Some(Self { firsts: growth.firsts, lasts, periods, strays, late })
    }

    pub(super) fn is_stray(&self, point: &[u64]) -> bool {
        let place =
            point.iter().zip(self.firsts.iter().zip(&self.lasts)).try_fold(0, |place, (value, (first, last))| {
                (first..=last).contains(&value).then(|| place * (last - first + 1) + value - first)
            });
        place.is_some_and(|place| self.strays.binary_search(&(place as usize)).is_ok())
    }

    /// Such as `34 in m and 34 in n`.
    pub(super) fn periods_in(&self, family: &Family) -> String {
        let each = self.periods.iter().zip(&family.axes).map(|(period, axis)| format!("{period} in {}", axis.name));
        Vec::from_iter(each).join(" and ")
    }

    /// Where the late terms lie, if that is within a narrow band.
    fn band(&self, family: &Family) -> Option<String> {
        let ([down, along], width) = (&family.axes[..], (self.lasts[0] - self.firsts[0]) as i64 / 4) else {
            return None;
        };
        let measures: [(String, Measure); 3] = [
            (format!("near the diagonal, with {} − {}", along.name, down.name), |at| at[1] as i64 - at[0] as i64),
            (format!("in a few rows, with {}", down.name), |at| at[0] as i64),
            (format!("in a few columns, with {}", along.name), |at| at[1] as i64),
        ];
        measures.into_iter().find_map(|(place, measure)| {
            let mut all = Vec::from_iter(self.late.iter().map(|point| measure(point)));
            all.sort_unstable();
            all.dedup();
            match all[..] {
                [.., _] if all.len() <= SHOWN => Some(format!("{place} = {}", listed(&all, SHOWN))),
                [least, .., most] if most - least <= width => Some(format!("{place} from {least} to {most}")),
                _ => None,
            }
        })
    }

    /// What stands in the way of a proof.
    pub(super) fn remark(&self, family: &Family) -> String {
        if self.periods.is_empty() {
            return "No period comes near to fitting them.".into();
        }
        let fit = format!("They nearly fit the period {}", self.periods_in(family));
        let Some(last) = self.late.last() else {
            return format!(
                "Their far half has the period {}. A proof needs that of every type of fragment, which may settle later.",
                self.periods_in(family)
            );
        };
        let count = format!("{} in their far half", counted(self.late.len(), "term"));
        let place = match (family.is_grid(), self.band(family)) {
            (false, _) => {
                let shown = self.late.iter().rev().take(SHOWN).rev().map(|point| point[0].to_string());
                format!("The last are at {} = {}.", family.axes[0].name, Vec::from_iter(shown).join(", "))
            }
            (_, Some(band)) => format!("These irregular terms lie {band}. The last is at {}.", family.spelt(last)),
            (_, None) => format!("The last is at {}.", family.spelt(last)),
        };
        format!("{fit}, but for {count} the next period differs. {place}")
    }

    pub(super) fn to_json(&self, family: &Family) -> Value {
        let last = self.late.iter().rev().take(SHOWN).rev().map(|point| family.named(point));
        json!({"reached": family.named(&self.lasts), "period": (!self.periods.is_empty()).then(|| family.named(&self.periods)),
            "count": self.late.len(), "last": Value::from_iter(last)})
    }
}
