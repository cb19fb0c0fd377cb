//! The values of a family of boards, along up to three parameters.

mod blocks;
mod conjecture;
mod derived;
mod family;
mod fill;
mod formula;
mod irregular;
mod paper;
mod period;
mod plot;
mod recognise;
mod remarks;
mod shelf;
mod spelling;
mod stream;
mod template;
#[cfg(test)]
mod tests;
mod theorem;
mod tikz;
mod write;

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use conjecture::Verdict;
use derived::Derived;
pub use derived::underivable;
use family::Axis;
pub use family::Family;
pub use fill::tabulate;
use graphgames::rulesets::Ruleset;
use graphgames_core::budget::Stop;
use graphgames_core::text::printable;
use irregular::Survey;
use period::Period;
use recognise::Obstacle;
pub use shelf::{Entry, Section, Shelf};
pub use spelling::is_about;
pub use stream::Stream;
use theorem::{Law, Theorem, gcd};

/// Why a family with a recurrence can have no theorem.
const UNSTEADY: &str = "a length does not grow by a fixed amount with each parameter";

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

    fn winner(self) -> Option<&'static str> {
        match self {
            Self::Grundy(value) => Some(if value == 0 { "second" } else { "first" }),
            Self::Outcome(outcome) => Some(outcome),
            _ => None,
        }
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
    /// The recurrence of the whole family and its table, or else why there is none.
    derived: Option<Derived>,
    obstacle: Option<Obstacle>,
    /// What it proves of each parameter.
    laws: Option<Vec<Law>>,
    survey: Option<Survey>,
    verdict: Option<Verdict>,
    stopped: Option<Stop>,
    /// Why the hunt for a period ended without one.
    unproved: Option<Stop>,
    /// What is wrong with each impossible term, by its place.
    errors: BTreeMap<usize, String>,
}

/// How a row was filled in.
#[derive(Clone, Debug)]
enum Method {
    Recurrence { types: usize, theorem: Option<Theorem> },
    Search(Obstacle),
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

    /// The names of the parameters that pick a row, if there are several.
    fn down(&self) -> Option<String> {
        let leading = &self.family.axes[..self.family.axes.len() - 1];
        Some(Vec::from_iter(leading.iter().map(|axis| &*axis.name)).join(",")).filter(|_| !leading.is_empty())
    }

    /// Their values in a row.
    fn row_label(&self, row: usize) -> String {
        let point = self.family.point(row * self.along().len());
        Vec::from_iter(point[..point.len() - 1].iter().map(u64::to_string)).join(",")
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

    /// A row's period, in terms: the proved one, or else one that is observed.
    fn period(&self, row: usize) -> Option<Period> {
        let Some(&Theorem { law: Law { period, from, .. }, .. }) = self.theorem(row) else {
            return Period::of(self.row(row));
        };
        let &Axis { first, step, .. } = self.along();
        let (length, preperiod) =
            (period / gcd(period as u64, step) as usize, from.saturating_sub(first).div_ceil(step) as usize);
        Some(Period { length, preperiod: preperiod.max(period::known(self.row(row)).start) })
    }

    /// What is proved of every parameter.
    fn laws(&self) -> Option<Vec<Law>> {
        if self.family.is_grid() { self.laws.clone() } else { self.theorem(0).map(|theorem| vec![theorem.law]) }
    }

    /// Whether the laws leave out members of the range that are too small for the recurrence.
    fn is_narrow(&self, laws: &[Law]) -> bool {
        let is_below = |place: usize| self.family.point(place).iter().zip(laws).any(|(&value, law)| value < law.first);
        self.family.is_grid()
            && (0..self.terms.len()).any(|place| self.terms[place] != Term::Impossible && is_below(place))
    }

    fn term(&self, value: u32) -> Term {
        Term::Grundy(value).winner().filter(|_| !self.is_numeric).map_or(Term::Grundy(value), Term::Outcome)
    }

    /// The term of any member, from the range or else from the recurrence.
    fn term_at(&self, point: &[u64]) -> Option<Term> {
        let derived = || Some(self.term(self.derived.as_ref()?.value(&self.family, point)?));
        self.family.place(point).map(|place| self.terms[place]).or_else(derived)
    }
}
