//! Guessing a period from finitely many terms.

use std::ops::Range;

use super::Term;

/// Fewer repeats than this are too likely to be chance.
const FEWEST_REPEATS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Period {
    pub(super) length: usize,
    /// How many terms come before the first period.
    pub(super) preperiod: usize,
}

/// The first run of known terms. It starts after any impossible ones, as where a family has no member for 0.
pub(super) fn known(terms: &[Term]) -> Range<usize> {
    let start = terms.iter().take_while(|&&term| term == Term::Impossible).count();
    start..start + terms[start..].iter().take_while(|term| term.is_known()).count()
}

impl Period {
    /// The shortest description of the [`known`] run whose periodic part has two whole periods and half of its terms,
    /// and that no later term refutes.
    pub(super) fn of(terms: &[Term]) -> Option<Self> {
        let (Range { start, end }, mut best) = (known(terms), None::<Self>);
        let (run, size) = (&terms[start..end], |period: Self| period.preperiod + period.length);
        for length in 1..=run.len() / 2 {
            if best.is_some_and(|best| size(best) <= start + length) {
                break;
            }
            let repeats = run.iter().rev().zip(run.iter().rev().skip(length)).take_while(|(a, b)| a == b).count();
            let found = Self { length, preperiod: end - length - repeats };
            let is_convincing = repeats >= length.max(FEWEST_REPEATS) && 2 * (found.preperiod - start) <= run.len();
            let mut later = terms[end..].iter().zip(terms[end - length..end].iter().cycle());
            if is_convincing
                && best.is_none_or(|best| size(found) < size(best))
                && later.all(|(term, predicted)| term == predicted || !term.is_known())
            {
                best = Some(found);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_need_evidence() {
        for (digits, expected) in [
            ("0000", None),
            ("00000", Some((1, 0))),
            ("7012012012", Some((3, 1))),
            ("012340123", None),
            ("98765432100000", None),
            ("01110111011101110111", Some((4, 0))),
            ("010101?22222222", None),
            ("010101?10?0", Some((2, 0))),
            ("010101?11", None),
            ("00000x0?1", None),
            ("xx7010101", Some((2, 3))),
            ("?0000000", None),
        ] {
            let gap = |c| if c == 'x' { Term::Impossible } else { Term::Unknown };
            let terms: Vec<_> = digits.chars().map(|c| c.to_digit(10).map_or(gap(c), Term::Grundy)).collect();
            assert_eq!(Period::of(&terms).map(|period| (period.length, period.preperiod)), expected, "{digits}");
        }
    }
}
