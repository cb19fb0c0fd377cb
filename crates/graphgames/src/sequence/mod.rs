//! The values of a family of boards, along one parameter or two.

mod family;
mod period;
mod plot;
mod write;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::budget::{Budget, Stop};
use crate::formats::ReadOptions;
use crate::graph::TooLarge;
use crate::rulesets::{Answer, Options, Ruleset, SolveError, Solver};
use crate::service::Plan;
use crate::source;
use crate::text::{counted, printable};
use family::Axis;
pub use family::Family;
use period::Period;

/// Why there is no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SequenceError(String);

/// What one member is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
enum Term {
    Grundy(u32),
    Outcome(&'static str),
    /// Its budget ran out.
    Unknown,
    /// There is no such board, or no such position on it.
    Impossible,
}

impl Term {
    fn is_known(self) -> bool {
        self < Self::Unknown
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Grundy(value) => value.fmt(f),
            Self::Outcome(name) => f.pad(name),
            Self::Unknown => f.pad("?"),
            Self::Impossible => f.pad("x"),
        }
    }
}

/// A table of values.
#[derive(Clone, Debug)]
pub struct Sequence {
    ruleset: &'static Ruleset,
    is_misere: bool,
    /// Whether terms are Grundy values. If not, they are outcomes.
    is_numeric: bool,
    family: Family,
    /// Row by row. The last parameter runs along a row.
    terms: Vec<Term>,
    stopped: Option<Stop>,
    /// What is wrong with each impossible term, by its place.
    errors: BTreeMap<usize, String>,
}

/// Why a member has no answer.
enum Unsolved {
    Impossible(String),
    TooLarge(String),
    /// No other member would fare better.
    Fatal(String),
}

/// Solves every member with one table. The budget's time is each member's. `report` hears of each before it starts.
///
/// A member that is impossible gets a mark, and the rest go on. It is an error if they all are.
pub fn tabulate(
    plan: &Plan,
    family: &Family,
    threads: usize,
    budget: &Budget,
    mut report: impl FnMut(&str),
) -> Result<Sequence, SequenceError> {
    let ruleset = plan.ruleset().map_err(|error| SequenceError(error.to_string()))?;
    let options = Options { no_moves: true, all_moves: false, move_values: false, threads, ..plan.options() };
    let mut solver = Solver::new(ruleset);
    let mut solve = |name: &str, budget: &Budget| -> Result<Answer, Unsolved> {
        let blame = |why: &dyn fmt::Display| format!("{}: {why}", printable(name));
        let graph = source::open(name, &ReadOptions::default()).map_err(|error| match error.to_string() {
            why if why.contains(TooLarge::WORDS) => Unsolved::TooLarge(why),
            why => Unsolved::Impossible(why),
        })?;
        let start = plan.start(ruleset, &graph.graph).map_err(|why| Unsolved::Impossible(blame(&why)))?;
        solver.solve(&graph.graph, &start, &options, budget).map_err(|error| match error {
            SolveError::Position(_) if ruleset.is_searched => Unsolved::TooLarge(blame(&error)),
            SolveError::Position(_) => Unsolved::Impossible(blame(&error)),
            _ => Unsolved::Fatal(blame(&error)),
        })
    };
    // A range that ends past the limits should fail now, and not after an hour.
    if let Err(Unsolved::TooLarge(why) | Unsolved::Fatal(why)) =
        solve(&family.member(family.len() - 1), &budget.clone().with_time(Duration::ZERO))
    {
        return Err(SequenceError(why));
    }

    let is_numeric = !ruleset.is_partisan && !plan.outcome_only;
    let (mut terms, mut stopped, mut errors) = (vec![Term::Unknown; family.len()], None, BTreeMap::new());
    for (place, name) in family.members().enumerate() {
        report(&name);
        terms[place] = match solve(&name, budget) {
            Ok(answer) => {
                stopped = answer.stopped().or(stopped);
                match (answer.stopped(), answer.grundy()) {
                    (Some(_), _) => Term::Unknown,
                    (None, Some(grundy)) if is_numeric => Term::Grundy(grundy),
                    (None, _) => Term::Outcome(answer.outcome()),
                }
            }
            Err(Unsolved::Impossible(why) | Unsolved::TooLarge(why)) => {
                errors.insert(place, why);
                Term::Impossible
            }
            Err(Unsolved::Fatal(why)) => return Err(SequenceError(why)),
        };
        if budget.is_cancelled() && place + 1 < family.len() {
            stopped = Some(Stop::Cancelled);
            break;
        }
    }
    if errors.len() == terms.len() {
        return Err(SequenceError(errors.into_values().next_back().unwrap_or_default()));
    }
    Ok(Sequence { ruleset, is_misere: plan.misere, is_numeric, family: family.clone(), terms, stopped, errors })
}

impl Sequence {
    /// Why some terms are unknown, if any are.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// What is wrong with each member that could not be solved. The text names it.
    pub fn errors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.errors.values().map(String::as_str)
    }

    /// The parameter that runs along a row.
    fn along(&self) -> &Axis {
        &self.family.axes[self.family.axes.len() - 1]
    }

    /// The parameter that picks a row, if there are two.
    fn down(&self) -> Option<&Axis> {
        self.family.axes.first().filter(|_| self.family.axes.len() == 2)
    }

    fn rows(&self) -> impl Iterator<Item = &[Term]> {
        self.terms.chunks(self.along().len())
    }

    fn title(&self) -> String {
        let (what, play) =
            (if self.is_numeric { "Grundy values" } else { "Outcomes" }, if self.is_misere { "misère " } else { "" });
        format!("{what} of {play}{} on {}", self.ruleset.title, printable(&self.family.pattern))
    }

    /// What was seen of a row's period, as a sentence.
    fn remark(&self, row: &[Term]) -> String {
        let (Axis { name, first, .. }, known) = (self.along(), period::known(row).len());
        let terms = counted(known, "term");
        match Period::of(row) {
            Some(Period { length, preperiod }) => format!(
                "Period {length} from {name} = {}, after a preperiod of {preperiod}: observed over {terms}, not proved.",
                first + preperiod as u64
            ),
            None => format!("No period was observed over {terms}."),
        }
    }
}
