//! The sentences under a table: its periods, how its terms were found, and the verdict on a conjecture.

use std::collections::BTreeMap;

use super::period::{self, Period};
use super::theorem::{Law, Theorem};
use super::{Axis, Method, Sequence};
use graphgames::rulesets::Feature;
use graphgames_core::text::{counted, listed};

/// How many exceptions or rows a sentence names.
const SHOWN: usize = 60;

impl Sequence {
    /// What is known of a row's period.
    pub(super) fn remark(&self, row: usize) -> String {
        let (along @ Axis { name, step, .. }, terms) =
            (self.along(), counted(period::known(self.row(row)).len(), "term"));
        match (self.theorem(row), self.period(row)) {
            (Some(Theorem { law, .. }), _) => format!("Period {} for every {name} ≥ {}: proved.", law.period, law.from),
            (_, Some(Period { length, preperiod })) => {
                let (length, from) = (length as u64 * step, along.at(preperiod));
                format!("Period {length} from {name} = {from}: observed over {terms}, not proved.")
            }
            (_, None) => format!("No period was observed over {terms}."),
        }
    }

    /// The theorem in several parameters.
    pub(super) fn law_remark(&self, laws: &[Law]) -> String {
        let each = laws.iter().zip(&self.family.axes);
        let periods = each
            .clone()
            .map(|(law, Axis { name, .. })| format!("{} in {name} for every {name} ≥ {}", law.period, law.from));
        let bounds = Vec::from_iter(each.map(|(law, axis)| format!("{} ≥ {}", axis.name, law.first))).join(" and ");
        format!("Period {}: proved, for all {bounds}.", Vec::from_iter(periods).join(", and "))
    }

    fn period_remarks(&self) -> Vec<String> {
        let (name, mut lines) = (&self.along().name, Vec::new());
        if let Some(down) = self.down() {
            // A theorem about every row stands for theirs.
            let laws = self.laws.as_deref().filter(|laws| !self.is_narrow(laws));
            let periodic = (0..self.methods.len()).filter(|&row| laws.is_none() && self.period(row).is_some());
            lines.extend(periodic.map(|row| format!("{down} = {}: {}", self.row_label(row), self.remark(row))));
            lines.extend(self.laws.as_deref().map(|laws| self.law_remark(laws)));
            let obstacle = self.obstacle.as_ref().filter(|_| self.family.is_open);
            lines.extend(obstacle.map(|why| format!("No period can be proved for all rows at once, as {why}.")));
        } else {
            lines.push(self.remark(0));
            lines.extend(self.theorem(0).map(|Theorem { law: Law { first, .. }, exceptions }| match &exceptions[..] {
                [] => format!("From {name} = {first} on there is no exception."),
                all => format!("From {name} = {first} on, the only exceptions are at {name} = {}.", listed(all, SHOWN)),
            }));
        }
        lines.extend(self.unproved.map(|stop| match &self.survey {
            Some(survey) => {
                let (last, why) = (self.family.spelt(&survey.lasts), survey.remark(&self.family));
                format!("The terms up to {last} prove no period: {stop}. {why}")
            }
            None => format!("The terms that were reached prove no period: {stop}."),
        }));
        lines
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let (mut lines, mut rows) = (self.period_remarks(), BTreeMap::<String, Vec<String>>::new());
        for (row, method) in self.methods.iter().enumerate() {
            let how = match method {
                Method::Recurrence { .. } if self.derived.is_none() => "Found by a derived recurrence".into(),
                Method::Recurrence { types, .. } => {
                    format!("Found by a derived recurrence, with {} of fragment", counted(*types, "type"))
                }
                Method::Search(_) if !self.ruleset.has(Feature::Search) => "Solved board by board".into(),
                Method::Search(_) if !self.ruleset.has(Feature::Values) => "Found by search".into(),
                Method::Search(why) => format!("Found by search, as {why}"),
            };
            let label = self.row_label(row);
            rows.entry(how).or_default().push(if label.contains(',') { format!("({label})") } else { label });
        }
        lines.extend(rows.iter().map(|(how, labels)| match self.down().filter(|_| rows.len() > 1) {
            Some(down) => format!("{down} = {}: {how}.", listed(labels, SHOWN)),
            None => format!("{how}."),
        }));
        lines.extend(self.stopped.map(|stop| format!("The terms marked ? are unknown: {stop}.")));
        let first = self.errors().next();
        lines.extend(first.map(|why| format!("The terms marked x could not be solved. The first: {why}.")));
        let judged = self.family.conjecture.as_ref().zip(self.verdict.as_ref());
        lines.extend(judged.map(|(conjecture, verdict)| conjecture.remark(verdict, &self.family)));
        lines
    }
}
