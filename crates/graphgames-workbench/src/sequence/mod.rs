//! The values of a family of boards, along one parameter or two.

mod derived;
mod family;
mod fill;
mod paper;
mod period;
mod plot;
mod recognise;
mod shelf;
mod stream;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

pub use derived::can_derive;
use derived::{Derived, Theorem};
use family::Axis;
pub use family::Family;
pub use fill::tabulate;
use graphgames::rulesets::{Feature, Ruleset};
use graphgames_core::budget::Stop;
use graphgames_core::text::{counted, listed, printable};
use graphgames_impartial::thin::Unfit;
pub use paper::strip_of;
use period::Period;
pub use shelf::{Entry, Section, Shelf};
pub use stream::Stream;

/// How many exceptions a sentence names.
const SHOWN: usize = 60;

/// Why there is no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SequenceError(pub(crate) String);

/// What one member is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
enum Term {
    Grundy(u32),
    Outcome(&'static str),
    /// How many the winner needs, with each side to start.
    Moves([u32; 2]),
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
            Self::Moves([one, two]) => f.pad(&format!("{one}/{two}")),
            Self::Unknown => f.pad("?"),
            Self::Impossible => f.pad("x"),
        }
    }
}

/// A table of values.
#[derive(Clone, Debug)]
pub struct Sequence {
    ruleset: &'static Ruleset,
    /// Whether terms are Grundy values. If not, they are outcomes.
    is_numeric: bool,
    /// Or else they are numbers of moves.
    counts_moves: bool,
    family: Family,
    /// Row by row. The last parameter runs along a row.
    terms: Vec<Term>,
    /// How many terms have had their turn.
    done: usize,
    /// For each row that has been begun.
    methods: Vec<Method>,
    /// The recurrence and its table, with one parameter.
    derived: Option<Derived>,
    stopped: Option<Stop>,
    /// Why the hunt for a period ended without one, and the last member that it reached.
    unproved: Option<(Stop, u64)>,
    /// What is wrong with each impossible term, by its place.
    errors: BTreeMap<usize, String>,
}

/// How a row was filled in.
#[derive(Clone, Debug)]
enum Method {
    Recurrence { types: usize, theorem: Option<Theorem> },
    Search(Unfit),
}

impl Sequence {
    /// Why some terms are unknown, if any are.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// Whether a proved period was asked for, and the budget ended first.
    pub fn is_unproved(&self) -> bool {
        self.unproved.is_some()
    }

    /// What is wrong with each member that could not be solved. The text names it.
    pub fn errors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.errors.values().map(String::as_str)
    }

    /// How many terms have had their turn, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.done, self.terms.len()]
    }

    /// Whether any term is known.
    pub fn has_terms(&self) -> bool {
        self.terms[..self.done].iter().any(|term| term.is_known())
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
        let [one, two] = self.ruleset.sides;
        let moves = format!("Moves to win ({one} starts/{two} starts)");
        let what = if self.counts_moves {
            &moves
        } else if self.is_numeric {
            "Grundy values"
        } else {
            "Outcomes"
        };
        format!("{what} of {} on {}", self.ruleset.title, printable(&self.family.pattern))
    }

    fn row(&self, row: usize) -> &[Term] {
        &self.terms[row * self.along().len()..][..self.along().len()]
    }

    fn theorem(&self, row: usize) -> Option<&Theorem> {
        if let Some(Method::Recurrence { theorem, .. }) = self.methods.get(row) { theorem.as_ref() } else { None }
    }

    /// A row's period: the proved one, or else one that is observed.
    fn period(&self, row: usize) -> Option<Period> {
        let Some(&Theorem { period, from, .. }) = self.theorem(row) else { return Period::of(self.row(row)) };
        let preperiod = from.saturating_sub(self.along().first) as usize;
        Some(Period { length: period, preperiod: preperiod.max(period::known(self.row(row)).start) })
    }

    /// What is known of a row's period, as a sentence.
    fn remark(&self, row: usize) -> String {
        let (Axis { name, first, .. }, known) = (self.along(), period::known(self.row(row)).len());
        let terms = counted(known, "term");
        match (self.theorem(row), self.period(row)) {
            (Some(Theorem { period, from, .. }), _) => format!("Period {period} for every {name} ≥ {from}: proved."),
            (_, Some(Period { length, preperiod })) => format!(
                "Period {length} from {name} = {}: observed over {terms}, not proved.",
                first + preperiod as u64
            ),
            (_, None) => format!("No period was observed over {terms}."),
        }
    }

    /// The sentences under the table: the periods, and how the terms were found.
    fn remarks(&self) -> Vec<String> {
        let (name, mut lines) = (&self.along().name, Vec::new());
        if let Some(down) = self.down() {
            let periodic = (0..down.len()).zip(down.first..=down.last).filter(|&(row, _)| self.period(row).is_some());
            lines.extend(periodic.map(|(row, number)| format!("{} = {number}: {}", down.name, self.remark(row))));
        } else {
            lines.push(self.remark(0));
            lines.extend(self.theorem(0).map(|Theorem { first, exceptions, .. }| match &exceptions[..] {
                [] => format!("From {name} = {first} on there is no exception."),
                all => format!("From {name} = {first} on, the only exceptions are at {name} = {}.", listed(all, SHOWN)),
            }));
        }
        lines.extend(
            self.unproved.map(|(stop, last)| format!("The terms up to {name} = {last} prove no period: {stop}.")),
        );
        let mut rows: BTreeMap<String, Vec<u64>> = BTreeMap::new();
        for (method, number) in self.methods.iter().zip(self.down().map_or(0..=0, |down| down.first..=down.last)) {
            let how = match method {
                Method::Recurrence { .. } if self.family.is_grid() => "Found by a derived recurrence".into(),
                Method::Recurrence { types, .. } => {
                    format!("Found by a derived recurrence, with {} of fragment", counted(*types, "type"))
                }
                Method::Search(_) if !self.ruleset.has(Feature::Search) => "Solved board by board".into(),
                Method::Search(_) if !self.ruleset.has(Feature::Values) => "Found by search".into(),
                Method::Search(why) => format!("Found by search, as {why}"),
            };
            rows.entry(how).or_default().push(number);
        }
        lines.extend(rows.iter().map(|(how, numbers)| match self.down().filter(|_| rows.len() > 1) {
            Some(down) => format!("{} = {}: {how}.", down.name, listed(numbers, SHOWN)),
            None => format!("{how}."),
        }));
        lines.extend(self.stopped.map(|stop| format!("The terms marked ? are unknown: {stop}.")));
        let first = self.errors().next();
        lines.extend(first.map(|why| format!("The terms marked x could not be solved. The first: {why}.")));
        lines
    }
}
