//! Testing a formula against the terms, and against all members if it repeats as a proved period does.

use serde_json::json;

use super::formula::{Formula, Sign, Value};
use super::theorem::{Law, lcm};
use super::{Family, Sequence, Term};
use crate::service::Plan;
use graphgames::rulesets::Feature;
use graphgames_core::text::{counted, printable, quoted};

/// The names for a member's own term.
const OWN: [&str; 2] = ["value", "winner"];
/// The most members that are tried beyond the range.
const MOST_MEMBERS: u64 = 1 << 24;

#[derive(Clone, Debug)]
pub(super) struct Conjecture {
    text: String,
    formula: Formula,
    outcomes: &'static [&'static str],
}

#[derive(Clone, Debug)]
pub(super) enum Verdict {
    /// The least counterexample, its term, and what the formula gives there or why it gives nothing.
    Refuted(Vec<u64>, Term, Result<Value, String>),
    /// It holds for this many members of the range, and so many others have no known term.
    Checked(usize, usize),
    Follows,
}

/// Once a parameter is at least `from`, adding `period` to it adds `rise` to a formula.
#[derive(Clone, Copy)]
struct Rhythm {
    period: u64,
    from: u64,
    rise: i128,
}

const STILL: Rhythm = Rhythm { period: 1, from: 0, rise: 0 };

impl Rhythm {
    /// Both, over one period.
    fn beside(self, other: Self) -> Option<[Self; 2]> {
        let (period, from) = (lcm(self.period, other.period)?, self.from.max(other.from));
        let over = |own: Self| Some(Self { period, from, rise: own.rise.checked_mul((period / own.period).into())? });
        Some([over(self)?, over(other)?])
    }
}

/// `own` is that of the terms, along the parameter `name`.
fn rhythm(formula: &Formula, name: &str, family: &Family, own: Rhythm) -> Option<Rhythm> {
    fn is_polynomial(formula: &Formula, family: &Family) -> bool {
        match formula {
            Formula::Pair(Sign::Plus | Sign::Minus | Sign::Times, parts) => {
                parts.iter().all(|part| is_polynomial(part, family))
            }
            Formula::Pair(Sign::Power, parts) => is_polynomial(&parts[0], family) && parts[1].names().is_empty(),
            Formula::Name(name) => family.axes.iter().any(|axis| axis.name == *name),
            other => other.names().is_empty(),
        }
    }
    let of = |part: &Formula| rhythm(part, name, family, own);
    let constant = |part: &Formula| part.value(&|_| None).and_then(Value::number).ok();
    let level = || {
        let both = |all: Rhythm, part| Some(all.beside(of(part).filter(|part| part.rise == 0)?)?[0]);
        formula.parts().into_iter().try_fold(STILL, both)
    };
    let (sign, [left, right]) = match formula {
        Formula::Name(other) if other == name => return Some(Rhythm { rise: 1, ..STILL }),
        Formula::Name(other) if family.axes.iter().all(|axis| axis.name != *other) => return Some(own),
        Formula::Pair(sign, parts) => (*sign, &**parts),
        _ => return level(),
    };
    let divisor = constant(right).and_then(|number| u64::try_from(number).ok()).filter(|&number| number > 0);
    level().or_else(|| match sign {
        Sign::Plus => {
            of(left)?.beside(of(right)?).and_then(|[a, b]| Some(Rhythm { rise: a.rise.checked_add(b.rise)?, ..a }))
        }
        Sign::Minus => {
            of(left)?.beside(of(right)?).and_then(|[a, b]| Some(Rhythm { rise: a.rise.checked_sub(b.rise)?, ..a }))
        }
        Sign::Times => {
            let (factor, part) =
                constant(left).map(|factor| (factor, right)).or(constant(right).map(|factor| (factor, left)))?;
            of(part).and_then(|part| Some(Rhythm { rise: part.rise.checked_mul(factor)?, ..part }))
        }
        Sign::Modulo if is_polynomial(left, family) => Some(Rhythm { period: divisor?, ..STILL }),
        Sign::Over | Sign::Modulo => {
            let Rhythm { period, from, rise } = of(left)?;
            Some(Rhythm {
                period: period.checked_mul(divisor?)?,
                from,
                rise: if sign == Sign::Over { rise } else { 0 },
            })
        }
        // A line in this parameter alone stays on one side of 0 once it has crossed.
        Sign::Equal | Sign::Unequal | Sign::AtMost | Sign::AtLeast | Sign::Below | Sign::Above => {
            let gap = Formula::Pair(Sign::Minus, Box::new([left.clone(), right.clone()])).affine(&[name], &|_| None)?;
            let crossing = gap[1].unsigned_abs().checked_div(gap[0].unsigned_abs()).unwrap_or(0);
            Some(Rhythm { from: u64::try_from(crossing).ok()?.checked_add(1)?, ..STILL })
        }
        _ => None,
    })
}

impl Conjecture {
    pub(super) fn new(text: &str, family: &Family, plan: &Plan) -> Result<Self, String> {
        let blame = |why: String| format!("in the conjecture {}: {why}", quoted(text));
        let ruleset = plan.ruleset().map_err(|error| error.to_string())?;
        if plan.moves_to_win {
            return Err("a conjecture is about values or winners, and not numbers of moves".into());
        }
        let own = Self {
            text: text.into(),
            formula: Formula::parse(text.trim()).map_err(blame)?,
            outcomes: ruleset.outcomes,
        };
        let term = if ruleset.has(Feature::Values) && !plan.outcome_only {
            Term::Grundy(0)
        } else {
            Term::Outcome(own.outcomes[0])
        };
        let point = family.point(0);
        if let Some(name) =
            own.formula.names().into_iter().find(|name| own.meaning(family, &point, term, name).is_none())
        {
            let all = family.axes.iter().map(|axis| &*axis.name).chain(OWN).chain(own.outcomes.iter().copied());
            let known = Vec::from_iter(all.filter(|name| own.meaning(family, &point, term, name).is_some()));
            return Err(blame(format!("{} is none of {}", quoted(name), known.join(", "))));
        }
        match (own.formula.value(&|name| own.meaning(family, &point, term, name)), term) {
            (Ok(Value::Number(_)), Term::Outcome(_)) => {
                Err(blame("it gives a number, and the terms are winners".into()))
            }
            _ => Ok(own),
        }
    }

    fn meaning(&self, family: &Family, point: &[u64], term: Term, name: &str) -> Option<Value> {
        family.meaning(point)(name).or_else(|| match (name, term) {
            ("value", Term::Grundy(value)) => Some(Value::Number(value.into())),
            ("winner", _) => term.winner().map(Value::Word),
            _ => self.outcomes.iter().copied().find(|outcome| *outcome == name).map(Value::Word),
        })
    }

    /// Whether it speaks of a member's own term, and so is a statement about it.
    fn is_statement(&self, family: &Family) -> bool {
        self.formula.names().iter().any(|name| OWN.contains(name) && family.axes.iter().all(|axis| axis.name != *name))
    }

    /// The verdict, if this member refutes it.
    fn refutation(&self, family: &Family, is_statement: bool, point: &[u64], term: Term) -> Option<Verdict> {
        let meaning = |name: &str| self.meaning(family, point, term, name);
        let (found, winner) = (self.formula.value(&meaning), term.winner());
        let holds = match found {
            Ok(Value::Truth(truth)) => truth == (is_statement || winner == Some("first")),
            Ok(Value::Word(word)) => winner == Some(word),
            Ok(Value::Number(number)) => number.try_into().is_ok_and(|value| term == Term::Grundy(value)),
            Err(_) => false,
        };
        (!holds).then(|| Verdict::Refuted(point.to_vec(), term, found))
    }

    /// How many steps of each range show every case, since both the terms and the formula then repeat.
    fn sizes(formula: &Formula, family: &Family, laws: &[Law]) -> Option<Vec<u64>> {
        let size = |(axis, law): (&super::Axis, &Law)| {
            let own = Rhythm { period: lcm(law.period as u64, axis.step)?, from: law.from, rise: 0 };
            let [both, _] = rhythm(formula, &axis.name, family, own).filter(|found| found.rise == 0)?.beside(own)?;
            let end = both.from.max(axis.first).checked_add(both.period).filter(|_| axis.first >= law.first)?;
            Some((end - axis.first).div_ceil(axis.step))
        };
        let sizes = family.axes.iter().zip(laws).map(size).collect::<Option<Vec<_>>>()?;
        (sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size)) <= MOST_MEMBERS).then_some(sizes)
    }

    pub(super) fn judge(&self, table: &Sequence) -> Verdict {
        let (family, is_statement) = (&table.family, self.is_statement(&table.family));
        let known = table.terms.iter().enumerate().filter(|(_, term)| term.is_known());
        let within = known
            .clone()
            .filter_map(|(place, &term)| self.refutation(family, is_statement, &family.point(place), term));
        let sizes = |formula: &Formula| table.laws().and_then(|laws| Self::sizes(formula, family, &laws));
        let mut is_covered = sizes(&self.formula).is_some();
        // A formula that does not repeat may still fail within the terms' first period.
        let sizes = sizes(&self.formula).or_else(|| sizes(&Formula::Number(0)));
        let beyond = sizes.iter().flat_map(|sizes| (0..sizes.iter().product()).map(move |place: u64| (sizes, place)));
        let beyond = beyond.filter_map(|(sizes, place)| {
            let step = |axis: usize| place / sizes[axis + 1..].iter().product::<u64>() % sizes[axis];
            let point = Vec::from_iter(family.axes.iter().enumerate().map(|(at, axis)| axis.at(step(at) as usize)));
            let term = table.term_at(&point).filter(|&term| term != Term::Unknown);
            is_covered &= term.is_some();
            self.refutation(family, is_statement, &point, term.filter(|term| term.is_known())?)
        });
        let size = |verdict: &Verdict| match verdict {
            Verdict::Refuted(point, ..) => (point.iter().map(|&value| u128::from(value)).sum(), point.clone()),
            _ => (0u128, Vec::new()),
        };
        match within.chain(beyond).min_by_key(size) {
            Some(refuted) => refuted,
            None if is_covered => Verdict::Follows,
            None => Verdict::Checked(known.count(), table.terms.iter().filter(|&&term| term == Term::Unknown).count()),
        }
    }

    pub(super) fn remark(&self, verdict: &Verdict, family: &Family) -> String {
        let bound = |axis: &super::Axis| match axis.step {
            1 => format!("{} ≥ {}", axis.name, axis.first),
            step => format!("{} ≥ {} in steps of {step}", axis.name, axis.first),
        };
        let rest = match verdict {
            Verdict::Refuted(point, term, found) => {
                let found = match found {
                    Ok(Value::Truth(_)) if self.is_statement(family) => String::new(),
                    Ok(Value::Truth(wins)) => {
                        format!(", and it says that the first player {}", if *wins { "wins" } else { "does not win" })
                    }
                    Ok(value) => format!(", and it gives {value}"),
                    Err(why) => format!(", and {why}"),
                };
                format!("is false. The least counterexample is {}: the term is {term}{found}", family.spelt(point))
            }
            Verdict::Checked(count, unknown) => {
                let (last, members) = (family.spelt(&family.point(family.len() - 1)), counted(*count, "member"));
                let gaps = if *unknown > 0 { format!(", which leaves {unknown} unknown") } else { String::new() };
                format!("holds for the {members} that were solved, up to {last}{gaps}. It is not proved beyond them")
            }
            Verdict::Follows => {
                let bounds = Vec::from_iter(family.axes.iter().map(bound)).join(" and ");
                format!("is true for every {bounds}: it follows from the proved period")
            }
        };
        format!("The conjecture {} {rest}.", printable(&self.text))
    }

    pub(super) fn to_json(&self, verdict: &Verdict, family: &Family) -> serde_json::Value {
        let mut fields = json!({"formula": self.text, "counterexample": null, "term": null, "checked": null});
        fields["status"] = match verdict {
            Verdict::Refuted(point, term, _) => {
                (fields["counterexample"], fields["term"]) = (family.named(point), json!(term));
                "refuted".into()
            }
            Verdict::Checked(count, _) => {
                fields["checked"] = json!(count);
                "checked".into()
            }
            Verdict::Follows => "proved".into(),
        };
        fields
    }
}
