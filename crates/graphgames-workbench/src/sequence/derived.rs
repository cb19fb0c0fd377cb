//! The terms of a family, or of one row of it, by a derived recurrence.

use serde::Serialize;

use super::Family;
use super::formula::Formula;
use super::recognise::{Form, Obstacle, recognise};
use super::template::Hole;
use crate::service::Plan;
use graphgames::rulesets::Feature;
use graphgames_boards::expression::LENGTHS;
use graphgames_core::budget::Budget;
use graphgames_impartial::AnyRule;
use graphgames_impartial::thin::{MOST_ARMS, Recurrence, Table, Unfit};

/// A family's shape, in terms of its parameters.
#[derive(Clone, Debug)]
pub(super) struct Recognised {
    /// The family's name, with [`LENGTHS`] for the formulas that vary.
    pub(super) pattern: String,
    formulas: Vec<Formula>,
    pub(super) form: Form,
}

#[derive(Clone, Debug)]
pub(super) struct Derived {
    pub(super) known: Recognised,
    pub(super) table: Table,
}

/// The links in an arm: a multiple of each parameter that varies, and a constant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
pub(super) struct Length {
    pub(super) factors: Vec<u16>,
    pub(super) constant: i64,
}

/// Arms whose links never fall as the last parameters grow from `firsts`.
pub(super) struct Growth {
    pub(super) lengths: Vec<Length>,
    pub(super) firsts: Vec<u64>,
}

impl Length {
    pub(super) fn at(&self, point: &[u64]) -> i64 {
        self.constant
            + self.factors.iter().zip(point).map(|(&factor, &value)| i64::from(factor) * value as i64).sum::<i64>()
    }
}

impl Growth {
    /// The value of the member that is these steps past the first, if the table or its periods have got that far.
    pub(super) fn value(&self, table: &Table, steps: &[u64]) -> Option<u32> {
        let mut links = [0; MOST_ARMS];
        for (links, length) in links.iter_mut().zip(&self.lengths) {
            *links = (length.at(&self.firsts) + length.at(steps) - length.constant) as u64;
        }
        table.value(&links).map(u32::from)
    }
}

fn rule(plan: &Plan) -> Result<&'static AnyRule, Obstacle> {
    let ruleset = plan.ruleset().ok().filter(|ruleset| ruleset.has(Feature::Values)).ok_or(Obstacle::Game)?;
    match graphgames_impartial::rule_of(ruleset) {
        _ if ruleset.is_misere => Err(Obstacle::Misere),
        _ if !plan.removed.is_empty() => Err(Obstacle::Removed),
        rule => rule.filter(|rule| rule.is_built_in()).ok_or(Unfit::Rule.into()),
    }
}

/// Why no recurrence can answer the question, whatever the family.
pub fn underivable(plan: &Plan) -> Option<String> {
    rule(plan).err().map(|why| why.to_string())
}

impl Recognised {
    /// The parameters before `free` keep their values at `point`.
    pub(super) fn new(family: &Family, point: &[u64], free: usize) -> Result<Self, Obstacle> {
        family.graphs.is_none().then_some(()).ok_or(Obstacle::Function)?;
        let is_free = |hole: &Hole| family.axes[free..].iter().any(|axis| hole.formula.names().contains(&&*axis.name));
        let holes = Vec::from_iter(family.template.holes.iter().filter(|hole| is_free(hole)));
        let mut lengths = LENGTHS.get(..holes.len()).ok_or(Obstacle::Many)?.iter();
        let pattern = family.template.filled(|hole| match is_free(hole).then(|| lengths.next()).flatten() {
            Some(length) => Ok(length.to_string()),
            None => family.filling(point)(hole),
        });
        let pattern = pattern.map_err(|_| Obstacle::Unbuilt)?;
        let form = recognise(&pattern, &Vec::from_iter(holes.iter().map(|hole| &*hole.text)))?;
        Ok(Self { pattern, formulas: holes.iter().map(|hole| hole.formula.clone()).collect(), form })
    }

    /// The links in each arm of a member, if the shape fits it. With `is_real`, there must also be such a board.
    pub(super) fn links(&self, family: &Family, point: &[u64], is_real: bool) -> Option<Vec<u64>> {
        let links = |&(length, offset): &(usize, u64)| {
            let (value, (first, is_built)) =
                (family.number(&self.formulas[length], point).ok()?, self.form.firsts[length]);
            u64::try_from(value)
                .ok()
                .filter(|&value| value >= first + u64::from(is_real && !is_built))
                .map(|value| value - offset)
        };
        self.form.arms.iter().map(links).collect()
    }

    /// How the arms grow with the parameters from `free` on, if a period of each arm would give one of each of those.
    pub(super) fn growth(&self, family: &Family, point: &[u64], free: usize) -> Option<Growth> {
        let names = Vec::from_iter(family.axes[free..].iter().map(|axis| &*axis.name));
        let (mut lengths, mut firsts) = (Vec::new(), vec![0; names.len()]);
        for &(length, offset) in &self.form.arms {
            let form = self.formulas[length].affine(&names, &family.meaning(point))?;
            let factors = form[..names.len()].iter().map(|&factor| factor.try_into().ok()).collect::<Option<_>>()?;
            let own = Length { factors, constant: i64::from(i32::try_from(form[names.len()]).ok()?) - offset as i64 };
            if let Ok(missing @ 1..) = u64::try_from((self.form.firsts[length].0 - offset) as i64 - own.at(&firsts)) {
                let axis = own.factors.iter().rposition(|&factor| factor > 0)?;
                firsts[axis] += missing.div_ceil(own.factors[axis].into());
            }
            lengths.push(own);
        }
        Some(Growth { lengths, firsts })
    }
}

impl Derived {
    /// The parameters before `free` keep their values at `point`.
    pub(super) fn new(
        plan: &Plan,
        family: &Family,
        point: &[u64],
        free: usize,
        budget: &Budget,
    ) -> Result<Self, Obstacle> {
        let (rule, known) = (rule(plan)?, Recognised::new(family, point, free)?);
        Ok(Self { table: Table::new(Recurrence::derive(rule, &known.form.shape, budget)?), known })
    }

    /// The value of a member, if the shape fits it and the table or its periods have got that far.
    pub(super) fn value(&self, family: &Family, point: &[u64]) -> Option<u32> {
        self.table.value(&self.known.links(family, point, false)?).map(u32::from)
    }
}
