//! What is wanted of a census: which rows, in how much detail, and what they add up to.
//!
//! A row with no answer, because its line is bad or its budget ran out, is never dropped, since it might have met the
//! conditions. It is reported, and a summary counts it in a group of its own.

mod condition;
mod row;
mod summary;

pub use condition::Condition;
pub use row::{Row, Solved};
pub use summary::Summary;

use super::{BadRequest, Plan};
use graphgames::rulesets::Ruleset;

/// What is wanted of the graphs that meet the conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Their whole answers.
    Answers,
    /// Their lines, with outcomes and values only.
    Lines,
    /// Their counts.
    Summary,
}

/// A question about many graphs, which is known to make sense.
#[derive(Clone, Debug)]
pub struct Request {
    plan: Plan,
    ruleset: &'static Ruleset,
    conditions: Vec<Condition>,
    detail: Detail,
}

/// A row that the caller should hear of.
#[derive(Clone, Debug)]
pub struct Reported {
    /// The row.
    pub row: Row,
    /// Whether it was asked for. If not, it is reported only because it has no answer.
    pub is_wanted: bool,
}

/// What the rows so far add up to.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How many there were, wanted or not.
    pub rows: usize,
    /// How many of them are bad lines.
    pub bad: usize,
    /// How many of them ran out of budget.
    pub unknown: usize,
    /// The line of the last.
    pub last_line: u64,
    /// Empty unless a summary was asked for.
    pub summary: Summary,
}

impl Request {
    /// Refuses a plan that the game cannot answer, and a condition that the plan cannot decide.
    pub fn new(plan: Plan, conditions: Vec<Condition>, detail: Detail) -> Result<Self, BadRequest> {
        let ruleset = plan.ruleset().map_err(|error| BadRequest(error.to_string()))?;
        conditions.iter().try_for_each(|condition| condition.check(ruleset, &plan))?;
        Ok(Self { plan: plan.about(ruleset), ruleset, conditions, detail })
    }

    /// What is asked of each graph, with the game under its canonical name.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The game.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.ruleset
    }

    /// Whether outcomes and values are enough.
    pub fn is_brief(&self) -> bool {
        self.detail != Detail::Answers
    }

    /// Counts the next row, and hands it back if the caller should hear of it.
    pub fn sift(&self, row: Row, tally: &mut Tally) -> Option<Reported> {
        let has_failed = row.failure().is_some();
        (tally.rows, tally.last_line) = (tally.rows + 1, row.line);
        tally.bad += usize::from(row.result.is_err());
        tally.unknown += usize::from(has_failed && row.result.is_ok());
        let holds = |condition: &Condition| row.result.as_ref().is_ok_and(|solved| condition.holds(solved));
        let is_match = self.conditions.iter().all(holds);
        if self.detail == Detail::Summary && (is_match || has_failed) {
            tally.summary.add(&row);
        }
        let is_wanted = is_match && self.detail != Detail::Summary;
        (is_wanted || has_failed).then_some(Reported { row, is_wanted })
    }
}
