//! Filling in a table: by a derived recurrence where the family is thin, and otherwise by the search.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::{Value, json};

use super::derived::Derived;
use super::irregular::Survey;
use super::recognise::Obstacle;
use super::shelf::{Entry, Section, Shelf};
use super::theorem::Theorem;
use super::{Family, Method, Sequence, SequenceError, Term, UNSTEADY};
use crate::service::Plan;
use graphgames::rulesets::{Feature, Options, Question, Ruleset, SolveError, Solver};
use graphgames::source;
use graphgames_core::Graph;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::graph::TooLarge;
use graphgames_core::text::{grouped, printable};
use graphgames_formats::ReadOptions;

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
    family: &'a Family,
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
        obstacle: None,
        laws: None,
        survey: None,
        verdict: None,
        stopped: None,
        unproved: None,
        errors: BTreeMap::new(),
    };
    let (rows, solver) = (table.rows().count(), Solver::new(ruleset));
    let mut filler = Filler { plan, family, ruleset, options, solver, budget, shelf, report, is_ended: false, table };

    let (end, along) = (family.point(family.len() - 1), family.axes.len() - 1);
    let mut whole = Derived::new(plan, family, &end, 0, budget);
    // Where the family has no recurrence, its rows may each have one.
    let mut last = (whole.is_err() && family.is_grid()).then(|| Derived::new(plan, family, &end, along, budget));
    let best = last.as_ref().unwrap_or(&whole);
    match best.as_ref().map(|derived| derived.known.growth(family, &end, if last.is_some() { along } else { 0 })) {
        Err(why) if family.is_open => return Err(SequenceError(format!("no period can be proved, as {why}"))),
        Ok(None) if family.is_open => return Err(SequenceError(format!("no period can be proved, as {UNSTEADY}"))),
        // A range that ends past the limits should fail now, and not after an hour.
        Err(_) => {
            if let Err(Unsolved::TooLarge(why) | Unsolved::Fatal(why)) =
                filler.search(&end, &budget.clone().with_time(Duration::ZERO))
            {
                return Err(SequenceError(why));
            }
        }
        Ok(_) => {}
    }
    for row in 0..rows {
        let point = family.point((row + 1) * family.axes[along].len() - 1);
        match &mut whole {
            Ok(derived) if !family.is_grid() || derived.known.links(family, &point, true).is_some() => {
                filler.fill_row(Ok(derived), false)
            }
            Err(why) if !family.is_grid() => filler.fill_row(Err(why), false),
            _ => {
                let own = last
                    .take_if(|_| row + 1 == rows)
                    .unwrap_or_else(|| Derived::new(plan, family, &point, along, budget));
                filler.fill_row({ own }.as_mut(), family.is_open)
            }
        }?;
        if filler.is_ended {
            break;
        }
    }
    match whole {
        Ok(derived) => filler.conclude(derived)?,
        Err(why) => filler.table.obstacle = Some(why),
    }
    let mut table = filler.table;
    table.verdict = family.conjecture.as_ref().map(|conjecture| conjecture.judge(&table));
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
    fn fill_row(
        &mut self,
        mut derived: Result<&mut Derived, &mut Obstacle>,
        is_open: bool,
    ) -> Result<(), SequenceError> {
        let (family, start) = (self.family, self.table.done);
        for place in start..start + self.table.along().len() {
            self.tell(place, None);
            if self.is_ended {
                break;
            }
            let point = family.point(place);
            let found = match derived
                .as_mut()
                .ok()
                .and_then(|derived| Some((derived.known.links(family, &point, true)?, derived)))
            {
                Some((links, derived)) => self.derive(derived, &links),
                None => self.search(&point, self.budget),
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
        let method = match derived {
            Ok(derived) => {
                if is_open {
                    self.prove(derived)?;
                }
                derived.table.look();
                Method::Recurrence {
                    types: derived.table.recurrence().shapes().len(),
                    theorem: self.theorem(derived, start),
                }
            }
            Err(why) => Method::Search(why.clone()),
        };
        self.table.methods.push(method);
        Ok(())
    }

    /// The theorem of the row that starts at this place.
    ///
    /// The members just before the recurrence's first are searched, in the range or not, so that no theorem depends on it.
    fn theorem(&mut self, derived: &Derived, place: usize) -> Option<Theorem> {
        let point = self.family.point(place);
        derived.theorem(self.family, &point, self.table.is_numeric, |first| {
            let term = |n: u64| self.search(&[&point[..point.len() - 1], &[n]].concat(), self.budget).ok()?.ok();
            let mut terms = Vec::from_iter((0..first).rev().map_while(term));
            terms.reverse();
            terms
        })
    }

    /// Finds what the recurrence of the whole family says beyond the range.
    fn conclude(&mut self, mut derived: Derived) -> Result<(), SequenceError> {
        if self.family.is_open {
            self.prove(&mut derived)?;
            derived.table.look();
            for row in 0..self.table.methods.len() {
                if let Method::Recurrence { types, theorem: None } = self.table.methods[row] {
                    let theorem = self.theorem(&derived, row * self.table.along().len());
                    self.table.methods[row] = Method::Recurrence { types, theorem };
                }
            }
        }
        self.table.laws = derived.laws(self.family, self.table.is_numeric);
        if self.table.unproved.is_some() {
            self.table.survey = Survey::new(&derived, self.family, None);
        }
        self.table.derived = Some(derived);
        Ok(())
    }

    /// Widens the table until it proves a period along every arm. This has a budget of its own, like a member.
    fn prove(&mut self, derived: &mut Derived) -> Result<(), SequenceError> {
        let arms = derived.table.extents().len();
        if let Err(stop) = self.reach(derived, &vec![u64::MAX; arms], self.table.terms.len() - 1)? {
            derived.table.look();
            self.table.unproved =
                (0..arms).any(|arm| derived.table.repeat(arm).is_none()).then_some(stop).or(self.table.unproved);
        }
        Ok(())
    }

    fn reach(&mut self, derived: &mut Derived, links: &[u64], place: usize) -> Result<Result<(), Stop>, SequenceError> {
        let meter = self.budget.start();
        loop {
            match derived.advance(links, self.shelf, self.budget.memory())? {
                Ok(false) if derived.table.value(links).is_none() => self.tell(place, Some(derived.table.extents())),
                ended => return Ok(ended.map(drop)),
            }
            if let Some(stop) = meter.check().err().or(self.is_ended.then_some(Stop::Cancelled)) {
                return Ok(Err(stop));
            }
        }
    }

    /// `reached` is how far a recurrence has come on its way to the member.
    fn tell(&mut self, place: usize, reached: Option<&[usize]>) {
        let links = |extents: &[usize]| Vec::from_iter(extents.iter().map(grouped)).join(" by ");
        let way = || reached.map(|extents| format!(", at {} links", links(extents))).unwrap_or_default();
        self.is_ended |= (self.report)(&self.table, &|| self.family.label(place) + &way()).is_break();
    }

    fn derive(&mut self, derived: &mut Derived, links: &[u64]) -> Result<Result<Term, Stop>, Unsolved> {
        let ended =
            if derived.table.value(links).is_some() { Ok(()) } else { self.reach(derived, links, self.table.done)? };
        let term = derived.table.value(links).map(|value| self.table.term(value.into()));
        Ok(term.ok_or(ended.err().unwrap_or(Stop::Memory)))
    }

    fn search(&mut self, point: &[u64], budget: &Budget) -> Result<Result<Term, Stop>, Unsolved> {
        let name = &self.family.member(point).map_err(Unsolved::Impossible)?;
        let blame = |why: &dyn fmt::Display| format!("{}: {why}", printable(name));
        let graph = match self.family.graphs.as_ref().zip(self.family.place(point)) {
            Some((graphs, place)) => graphs[place].clone(),
            None => {
                let loaded = source::open_for(self.ruleset, name, &ReadOptions::default());
                let unsolved = |why: String| {
                    if why.contains(TooLarge::WORDS) { Unsolved::TooLarge(why) } else { Unsolved::Impossible(why) }
                };
                loaded.map_err(|error| unsolved(error.to_string()))?.graph
            }
        };
        let own = self.family.plan_at(self.plan, point).map_err(Unsolved::Impossible)?;
        let position = own.as_ref().unwrap_or(self.plan).position(self.ruleset, &graph);
        let position = position.map_err(|why| Unsolved::Impossible(blame(&why)))?;
        let marks = own.map(|plan| format!(" {}", json!(plan))).unwrap_or_default();
        let key = if self.shelf.is_real() { key(name, &graph) + &marks } else { String::new() };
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
