//! Filling in a table: by a derived recurrence where the family is thin, and otherwise by the search.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::{Value, json};

use super::derived::Derived;
use super::shelf::{Entry, Section, Shelf};
use super::{Family, Method, Sequence, SequenceError, Term};
use crate::service::Plan;
use graphgames::rulesets::{Feature, Options, Question, Ruleset, SolveError, Solver};
use graphgames::source;
use graphgames_boards::LENGTH;
use graphgames_core::Graph;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::graph::TooLarge;
use graphgames_core::text::printable;
use graphgames_formats::ReadOptions;
use graphgames_impartial::thin::Unfit;

/// Why a member has no answer.
enum Unsolved {
    Impossible(String),
    TooLarge(String),
    /// No other member would fare better.
    Fatal(String),
}

impl From<SequenceError> for Unsolved {
    fn from(SequenceError(why): SequenceError) -> Self {
        Self::Fatal(why)
    }
}

/// Hears of the table so far and of the board in hand, and may end the run.
type Report<'a> = &'a mut dyn FnMut(&Sequence, &dyn Fn() -> String) -> ControlFlow<()>;

struct Filler<'a> {
    plan: &'a Plan,
    ruleset: &'static Ruleset,
    options: Options,
    solver: Solver,
    budget: &'a Budget,
    shelf: &'a mut dyn Shelf,
    report: Report<'a>,
    is_ended: bool,
    table: Sequence,
}

/// Solves every member. The budget's time is each member's. `report` is called before each, and within a long one.
///
/// A member that is impossible gets a mark, and the rest go on. It is an error if they all are.
pub fn tabulate(
    plan: &Plan,
    family: &Family,
    threads: usize,
    budget: &Budget,
    shelf: &mut dyn Shelf,
    report: Report,
) -> Result<Sequence, SequenceError> {
    let ruleset = plan.ruleset().map_err(|error| SequenceError(error.to_string()))?;
    let options = Options { no_moves: true, all_moves: false, move_values: false, threads, ..plan.options() };
    let table = Sequence {
        ruleset,
        is_numeric: ruleset.has(Feature::Values) && !plan.outcome_only,
        counts_moves: plan.moves_to_win,
        family: family.clone(),
        terms: vec![Term::Unknown; family.len()],
        done: 0,
        methods: Vec::new(),
        derived: None,
        stopped: None,
        unproved: None,
        errors: BTreeMap::new(),
    };
    let (rows, solver) = (table.rows().count(), Solver::new(ruleset));
    let mut filler = Filler { plan, ruleset, options, solver, budget, shelf, report, is_ended: false, table };

    let derive = |row| Derived::new(plan, &family.row_pattern(row), budget);
    let last = derive(rows - 1);
    if let (true, Err(why)) = (family.is_open, &last) {
        return Err(SequenceError(format!("no period can be proved, as {why}")));
    }
    // A range that ends past the limits should fail now, and not after an hour.
    if last.is_err()
        && let Err(Unsolved::TooLarge(why) | Unsolved::Fatal(why)) =
            filler.search(&family.member(family.len() - 1), &budget.clone().with_time(Duration::ZERO))
    {
        return Err(SequenceError(why));
    }
    for (row, derived) in (0..rows - 1).map(derive).chain([last]).enumerate() {
        filler.fill_row(row, derived)?;
        if filler.is_ended {
            break;
        }
    }
    let table = filler.table;
    if table.errors.len() == table.terms.len() {
        return Err(SequenceError(table.errors.into_values().next_back().unwrap_or_default()));
    }
    Ok(table)
}

/// What a store knows a board by. A name is enough unless it reads a file, which may change.
fn key(name: &str, graph: &Graph) -> String {
    if source::files(name.as_ref()).is_empty() {
        return name.into();
    }
    let vertices = Vec::from_iter(graph.vertices().map(|vertex| [graph.id(vertex), graph.name(vertex)]));
    json!([vertices, Vec::from_iter(graph.edges().map(|edge| graph.ends(edge).map(|end| end.0)))]).to_string()
}

impl Filler<'_> {
    fn fill_row(&mut self, row: usize, mut derived: Result<Derived, Unfit>) -> Result<(), SequenceError> {
        let (along, start) = (self.table.along().clone(), self.table.done);
        let pattern = self.table.family.row_pattern(row);
        for (place, n) in (start..).zip(along.first..=along.last) {
            self.tell(place, None);
            if self.is_ended {
                self.table.stopped = Some(Stop::Cancelled);
                break;
            }
            let found = match &mut derived {
                Ok(derived) if n >= derived.strip.first.max(1) => self.derive(derived, &pattern, n),
                _ => self.search(&self.table.family.member(place), self.budget),
            };
            self.table.terms[place] = match found {
                Ok(Ok(term)) => term,
                Ok(Err(stop)) => {
                    self.table.stopped = Some(stop);
                    Term::Unknown
                }
                Err(Unsolved::Impossible(why) | Unsolved::TooLarge(why)) => {
                    self.table.errors.insert(place, why);
                    Term::Impossible
                }
                Err(Unsolved::Fatal(why)) => return Err(SequenceError(why)),
            };
            self.table.done += 1;
            self.is_ended |= self.budget.is_cancelled() && self.table.done < self.table.terms.len();
        }
        if self.is_ended {
            self.table.stopped = Some(Stop::Cancelled);
        }
        let method = match &mut derived {
            Ok(derived) => {
                derived.look();
                if self.table.family.is_open {
                    self.table.unproved = self.prove(derived, &pattern)?.err().map(|stop| (stop, derived.reached()));
                }
                let earlier = self.earlier(derived, &pattern);
                let theorem = derived.theorem(|value| self.term(value), &earlier);
                Method::Recurrence { types: derived.table.recurrence().type_count(), theorem }
            }
            Err(why) => Method::Search(*why),
        };
        self.table.methods.push(method);
        self.table.derived = derived.ok().filter(|_| !self.table.family.is_grid());
        Ok(())
    }

    /// Lengthens the table until it proves a period. This has a budget of its own, like a member.
    fn prove(&mut self, derived: &mut Derived, pattern: &str) -> Result<Result<(), Stop>, SequenceError> {
        let meter = self.budget.start();
        while derived.repeat.is_none() {
            let grown = match meter.check().err().or(self.is_ended.then_some(Stop::Cancelled)) {
                Some(stop) => Err(stop),
                None => derived.advance(pattern, self.shelf, self.budget)?,
            };
            if let Err(stop) = grown {
                derived.look();
                return Ok(derived.repeat.map(drop).ok_or(stop));
            }
            self.tell(self.table.terms.len() - 1, Some(derived.reached()));
        }
        Ok(Ok(()))
    }

    /// The members just before the recurrence's first, in the range or not, so that no theorem depends on the range.
    fn earlier(&mut self, derived: &Derived, pattern: &str) -> Vec<Term> {
        let first = if derived.repeat.is_some() { derived.strip.first } else { 0 };
        let term = |n: u64| self.search(&pattern.replace(LENGTH, &n.to_string()), self.budget).ok()?.ok();
        let mut terms = Vec::from_iter((1..first).rev().map_while(term));
        terms.reverse();
        terms
    }

    /// `reached` is how far a recurrence has come on its way to the member.
    fn tell(&mut self, place: usize, reached: Option<u64>) {
        let (table, name) = (&self.table, &self.table.along().name);
        let way = || reached.map(|n| format!(", at {name} = {n}")).unwrap_or_default();
        self.is_ended |= (self.report)(table, &|| table.family.member(place) + &way()).is_break();
    }

    fn term(&self, value: u32) -> Term {
        match value {
            _ if self.table.is_numeric => Term::Grundy(value),
            0 => Term::Outcome("second"),
            _ => Term::Outcome("first"),
        }
    }

    fn derive(&mut self, derived: &mut Derived, pattern: &str, n: u64) -> Result<Result<Term, Stop>, Unsolved> {
        if let Some(value) = derived.value(n) {
            return Ok(Ok(self.term(value)));
        }
        let meter = self.budget.start();
        loop {
            if let Err(stop) = derived.advance(pattern, self.shelf, self.budget)? {
                return Ok(Err(stop));
            }
            if let Some(value) = derived.value(n) {
                return Ok(Ok(self.term(value)));
            }
            self.tell(self.table.done, Some(derived.reached()));
            if let Some(stop) = meter.check().err().or(self.is_ended.then_some(Stop::Cancelled)) {
                return Ok(Err(stop));
            }
        }
    }

    fn search(&mut self, name: &str, budget: &Budget) -> Result<Result<Term, Stop>, Unsolved> {
        let blame = |why: &dyn fmt::Display| format!("{}: {why}", printable(name));
        let loaded =
            source::open_for(self.ruleset, name, &ReadOptions::default()).map_err(|error| match error.to_string() {
                why if why.contains(TooLarge::WORDS) => Unsolved::TooLarge(why),
                why => Unsolved::Impossible(why),
            });
        let graph = loaded?.graph;
        let position = self.plan.position(self.ruleset, &graph).map_err(|why| Unsolved::Impossible(blame(&why)))?;
        let key = if self.shelf.is_real() { key(name, &graph) } else { String::new() };
        let (is_numeric, counts_moves, outcomes) =
            (self.table.is_numeric, self.table.counts_moves, self.ruleset.outcomes);
        let moves =
            |text: &str| serde_json::from_value(serde_json::from_str::<Value>(text).ok()?["moves_to_win"].take()).ok();
        let term = |entry: &Entry| match () {
            () if counts_moves => moves(&entry.answer).map(Term::Moves),
            () if is_numeric => entry.grundy.map(Term::Grundy),
            () => outcomes.iter().copied().find(|&known| known == entry.outcome).map(Term::Outcome),
        };
        if let Some(term) = self.shelf.recall(Section::Boards, &key)?.as_ref().and_then(term) {
            return Ok(Ok(term));
        }
        let question = Question { position, options: self.options.clone() };
        let answer = self.solver.answer(question, budget).map_err(|error| match error {
            SolveError::TooLarge(_) => Unsolved::TooLarge(blame(&error)),
            SolveError::Position(_) => Unsolved::Impossible(blame(&error)),
            _ => Unsolved::Fatal(blame(&error)),
        })?;
        if let Some(stop) = answer.stopped() {
            return Ok(Err(stop));
        }
        let (outcome, grundy) = (answer.outcome(), answer.grundy().filter(|_| is_numeric));
        let (vertices, edges) = (graph.vertex_count() as u32, graph.edge_count() as u32);
        let mut fields = json!({"outcome": outcome, "grundy": grundy});
        if counts_moves {
            fields["moves_to_win"] = json!(answer.known().moves_to_win);
        }
        let entry = Entry { vertices, edges, outcome: outcome.into(), grundy, answer: fields.to_string() };
        let found = term(&entry).unwrap_or(Term::Outcome(outcome));
        self.shelf.keep(Section::Boards, &key, entry)?;
        Ok(Ok(found))
    }
}
