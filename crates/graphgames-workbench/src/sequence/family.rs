//! A board's name with parameters, such as `spider:1,2,{n}`, and their ranges.

use std::sync::Arc;

use super::SequenceError;
use super::conjecture::Conjecture;
use super::formula::{Formula, Value};
use super::template::{Hole, Template};
use crate::service::Plan;
use graphgames_core::Graph;
use graphgames_core::text::{grouped, made_by, quoted};

const MOST_MEMBERS: u64 = 1_000_000;
const MOST_PARAMETERS: usize = 3;

/// A parameter and its values.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) first: u64,
    pub(super) last: u64,
    #[serde(skip_serializing_if = "is_one")]
    pub(super) step: u64,
}

fn is_one(step: &u64) -> bool {
    *step == 1
}

impl Axis {
    pub(super) fn len(&self) -> usize {
        ((self.last - self.first) / self.step) as usize + 1
    }

    pub(super) fn at(&self, place: usize) -> u64 {
        self.first + place as u64 * self.step
    }

    pub(super) fn values(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.len()).map(|place| self.at(place))
    }

    /// Its name is empty if the text has none.
    fn parse(text: &str) -> Result<Self, String> {
        let (name, rest) = text.split_once('=').filter(|(name, _)| !name.contains("..")).unwrap_or(("", text));
        let (ends, step) = [":", "step", "by"].iter().find_map(|sign| rest.split_once(sign)).unwrap_or((rest, "1"));
        let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
        match [first, last.trim_start_matches('='), step].map(|number| number.trim().parse::<u64>()) {
            [Ok(first), Ok(last), Ok(step @ 1..)] if first <= last => {
                Ok(Self { name: name.trim().into(), first, last: last - (last - first) % step, step })
            }
            _ => Err(format!(
                "{} is not a range; write it like 1..200 or n=1..200, with the lower end first, or 1..200:2 for a step of 2",
                quoted(text)
            )),
        }
    }
}

/// The boards to solve.
#[derive(Clone, Debug)]
pub struct Family {
    pub(super) pattern: String,
    pub(super) template: Template,
    /// The members, where the pattern only names them.
    pub(super) graphs: Option<Arc<[Graph]>>,
    /// In the order in which they are first named. The last runs along a row.
    pub(super) axes: Vec<Axis>,
    /// Whether a recurrence goes on past the range until it proves a period.
    pub(super) is_open: bool,
    pub(super) conjecture: Option<Conjecture>,
    /// What its files say made them.
    pub(super) made_by: String,
}

impl Family {
    /// A range includes both its ends. Ranges with no name go to the parameters in order, and one alone serves all.
    ///
    /// A parameter that only the plan's vertices have needs a range by its name.
    pub fn new(pattern: &str, ranges: &[String], plan: &Plan) -> Result<Self, SequenceError> {
        Self::parse(pattern, ranges, plan).map_err(SequenceError)
    }

    fn parse(pattern: &str, ranges: &[String], plan: &Plan) -> Result<Self, String> {
        let template = Template::parse(pattern)?;
        let mut ranges = ranges.iter().map(|text| Axis::parse(text)).collect::<Result<Vec<_>, _>>()?;
        let marks = Vec::from_iter(plan.clone().vertices().filter_map(|name| Template::parse(name).ok()));
        let is_needed = |name: &&str| template.holes.is_empty() || ranges.iter().any(|range| range.name == *name);
        let mut names = Vec::new();
        for name in template.names().chain(marks.iter().flat_map(Template::names).filter(is_needed)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        if !(1..=MOST_PARAMETERS).contains(&names.len()) {
            let like = "like path:{n} or grid:{r}x{c}";
            return Err(format!("{} must have one, two or three parameters, {like}", quoted(pattern)));
        }
        if ranges.len() == 1 && ranges[0].name.is_empty() {
            ranges.resize(names.len(), ranges[0].clone());
        }
        let mismatch = || format!("give one range for each of the parameters of {}", quoted(pattern));
        let mut axes = Vec::new();
        for name in names {
            let place = [name, ""].iter().find_map(|&name| ranges.iter().position(|range| range.name == name));
            axes.push(Axis { name: name.into(), ..ranges.remove(place.ok_or_else(mismatch)?) });
        }
        if !ranges.is_empty() {
            return Err(mismatch());
        }
        let count = |axis: &Axis| ((axis.last - axis.first) / axis.step).saturating_add(1);
        if axes.iter().map(count).fold(1, u64::saturating_mul) > MOST_MEMBERS {
            return Err(format!("the ranges are too long: the limit is {} boards", grouped(MOST_MEMBERS)));
        }
        Ok(Self {
            pattern: pattern.into(),
            template,
            graphs: None,
            axes,
            is_open: false,
            conjecture: None,
            made_by: made_by(None),
        })
    }

    /// Takes these graphs for its members, row by row.
    pub fn of_graphs(self, graphs: Vec<Graph>) -> Result<Self, SequenceError> {
        match graphs.len() == self.len() {
            true => Ok(Self { graphs: Some(graphs.into()), ..self }),
            false => Err(SequenceError("there must be one graph for each member".into())),
        }
    }

    /// Asks for a proved period, however far past the range its proof lies.
    pub fn proving(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    /// Names the command that its files are to say made them.
    pub fn asked_by(self, command: &str) -> Self {
        Self { made_by: made_by(Some(command)), ..self }
    }

    /// Asks whether a formula gives the terms of the plan's question.
    pub fn testing(self, formula: Option<&str>, plan: &Plan) -> Result<Self, SequenceError> {
        let conjecture = formula.map(|text| Conjecture::new(text, &self, plan)).transpose();
        Ok(Self { conjecture: conjecture.map_err(SequenceError)?, ..self })
    }

    /// Whether it has several parameters.
    pub fn is_grid(&self) -> bool {
        self.axes.len() > 1
    }

    /// Whether it has one parameter, which takes every value in its range.
    pub fn is_list(&self) -> bool {
        !self.is_grid() && self.axes[0].step == 1
    }

    pub(super) fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    /// The parameters of a member, counting row by row.
    pub(super) fn point(&self, mut place: usize) -> Vec<u64> {
        let mut point = vec![0; self.axes.len()];
        for (value, axis) in point.iter_mut().zip(&self.axes).rev() {
            (*value, place) = (axis.at(place % axis.len()), place / axis.len());
        }
        point
    }

    /// The place of a member, if it is in the ranges.
    pub(super) fn place(&self, point: &[u64]) -> Option<usize> {
        self.axes.iter().zip(point).try_fold(0, |place, (axis, &value)| {
            let is_in = (axis.first..=axis.last).contains(&value) && (value - axis.first).is_multiple_of(axis.step);
            is_in.then(|| place * axis.len() + ((value - axis.first) / axis.step) as usize)
        })
    }

    /// Such as `m = 1, n = 2`. The point may leave out the last parameters.
    pub(super) fn spelt(&self, point: &[u64]) -> String {
        Vec::from_iter(self.axes.iter().zip(point).map(|(axis, value)| format!("{} = {value}", axis.name))).join(", ")
    }

    /// A JSON object with a number for each parameter.
    pub(super) fn named(&self, numbers: &[impl serde::Serialize]) -> serde_json::Value {
        self.axes.iter().zip(numbers).map(|(axis, number)| (&axis.name, serde_json::json!(number))).collect()
    }

    pub(super) fn meaning<'a>(&'a self, point: &'a [u64]) -> impl Fn(&str) -> Option<Value> + 'a {
        move |name| Some(Value::Number(point[self.axes.iter().position(|axis| axis.name == name)?].into()))
    }

    pub(super) fn number(&self, formula: &Formula, point: &[u64]) -> Result<i128, String> {
        formula.value(&self.meaning(point))?.number()
    }

    pub(super) fn filling<'a>(&'a self, point: &'a [u64]) -> impl Fn(&Hole) -> Result<String, String> + 'a {
        move |Hole { formula, text, .. }| {
            let blame = |why| format!("{text} has no value for {}: {why}", self.spelt(point));
            self.number(formula, point).map(|number| number.to_string()).map_err(blame)
        }
    }

    /// The name of a member's board or file.
    pub(super) fn member(&self, point: &[u64]) -> Result<String, String> {
        self.template.filled(self.filling(point))
    }

    /// The same, for a message.
    pub(super) fn label(&self, place: usize) -> String {
        let point = self.point(place);
        let name = self
            .member(&point)
            .ok()
            .filter(|_| self.axes.iter().all(|axis| self.template.names().any(|name| name == axis.name)));
        name.unwrap_or_else(|| format!("{} with {}", self.pattern, self.spelt(&point)))
    }

    /// The names of its boards or files, row by row.
    pub fn members(&self) -> impl Iterator<Item = String> {
        (0..self.len()).filter_map(|place| self.member(&self.point(place)).ok())
    }

    /// The question about one member, if its vertices have parameters in their names.
    pub(super) fn plan_at(&self, plan: &Plan, point: &[u64]) -> Result<Option<Plan>, String> {
        let (mut own, mut is_changed) = (plan.clone(), false);
        let is_ours = |mark: &Template| {
            mark.names().next().is_some() && mark.names().all(|name| self.meaning(point)(name).is_some())
        };
        for name in own.vertices() {
            if let Some(mark) = Template::parse(name).ok().filter(is_ours) {
                (*name, is_changed) = (mark.filled(self.filling(point))?, true);
            }
        }
        Ok(is_changed.then_some(own))
    }
}
