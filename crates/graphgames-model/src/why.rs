//! An argument for an answer, whose steps can each be asked about again.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Answer, Feature, Options, Player, Position, Question, SolveError, Solver};
use graphgames_core::budget::{Budget, Meter};
use graphgames_core::text::counted;
use graphgames_scene::Scene;

/// How many steps of one argument are written out.
const SHOWN: usize = 64;
/// How many steps one call explains in turn.
const MOST_STEPS: usize = 2000;

/// Why a position has its answer.
pub struct Why {
    /// What sort of argument it is, such as `pairing`.
    pub kind: &'static str,
    /// The argument, as sentences that lead up to its steps.
    pub lines: Vec<String>,
    /// The facts that it leaves to other arguments.
    pub steps: Vec<Step>,
    /// What JSON calls the steps, and its other fields.
    steps_name: &'static str,
    fields: Map<String, Value>,
    draw: Box<dyn Fn(&mut Scene) + Send + Sync>,
}

/// A fact about another position.
pub struct Step {
    /// The fact, as a sentence.
    pub text: String,
    /// The position that it is about.
    pub position: Position,
    /// Its own argument, if the depth reached it.
    pub why: Option<Why>,
    fields: Value,
}

impl Step {
    /// `fields` is an object for JSON.
    pub fn new(text: String, position: Position, fields: Value) -> Self {
        Self { text, position, why: None, fields }
    }
}

impl Why {
    /// An argument with no steps and no picture.
    pub fn new(kind: &'static str, lines: impl IntoIterator<Item = String>) -> Self {
        let lines = lines.into_iter().collect();
        Self { kind, lines, steps: Vec::new(), steps_name: "steps", fields: Map::new(), draw: Box::new(|_| {}) }
    }

    /// The confession that only a search is behind an answer. `what` is what it showed.
    pub fn searched(what: &str, positions: u64) -> Self {
        let size = if positions > 0 {
            format!("A search of {}", counted(positions as usize, "new position"))
        } else {
            "The search".into()
        };
        Self::new("search", [format!("No short argument was found. {size} shows that {what}.")])
            .with("positions", positions)
    }

    /// Adds a field of its JSON.
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.insert(name.into(), json!(value));
        self
    }

    /// Gives it steps, and their name in JSON.
    pub fn with_steps(self, steps_name: &'static str, steps: impl IntoIterator<Item = Step>) -> Self {
        Self { steps_name, steps: steps.into_iter().collect(), ..self }
    }

    /// Adds to what it draws on a picture of its position.
    pub fn drawing(self, draw: impl Fn(&mut Scene) + Send + Sync + 'static) -> Self {
        let before = self.draw;
        let draw = Box::new(move |scene: &mut Scene| {
            before(scene);
            draw(scene);
        });
        Self { draw, ..self }
    }

    /// Shows it on a picture of its position.
    pub fn draw(&self, scene: &mut Scene) {
        (self.draw)(scene);
    }

    /// Lines for a person, with each step's own argument indented below it.
    pub fn explain(&self) -> Vec<String> {
        let mut lines = self.lines.clone();
        for Step { text, why, .. } in self.steps.iter().take(SHOWN) {
            lines.push(format!("  - {text}"));
            lines.extend(why.iter().flat_map(Self::explain).map(|line| format!("      {line}")));
        }
        let hidden = self.steps.len().checked_sub(SHOWN).filter(|&count| count > 0);
        lines.extend(hidden.map(|count| format!("  and {count} more")));
        lines
    }

    /// The field `why` of an answer's JSON.
    pub fn to_json(&self) -> Value {
        let step = |Step { text, why, fields, .. }: &Step| {
            let mut fields = fields.clone();
            fields["text"] = json!(text);
            why.iter().for_each(|why| fields["why"] = why.to_json());
            fields
        };
        let mut fields = json!({"kind": self.kind, "text": self.lines.join("\n")});
        self.fields.iter().for_each(|(name, value)| fields[name] = value.clone());
        if !self.steps.is_empty() {
            fields[self.steps_name] = self.steps.iter().map(step).collect();
        }
        fields
    }
}

impl Solver {
    /// The argument for a whole answer, to the depth that its question asks for.
    pub(crate) fn argue(&mut self, answer: &Answer, budget: &Budget) -> Why {
        let (Question { position, options }, meter) = (&answer.question, budget.start());
        let (ruleset, room) = (position.ruleset, &mut { MOST_STEPS });
        let is_open = ruleset.has(Feature::Starter) && !options.turn_only;
        let mut of = |mover: Player| {
            let question = Question { position: Position { mover, ..position.clone() }, options: options.clone() };
            let why = answer.findings.why(&question, self, &meter.remainder());
            self.deepen(why, options, options.why - 1, &meter, room)
        };
        match ruleset.player(answer.outcome()) {
            _ if !is_open => of(position.mover),
            // A side that wins going second wins going first.
            Ok(winner) => of(winner.other()),
            Err(_) => {
                let steps = Player::BOTH.map(|mover| {
                    let (side, position) = (ruleset.side(mover), Position { mover, ..position.clone() });
                    let step =
                        Step::new(format!("If {side} starts:"), position, json!({"starter": side.to_lowercase()}));
                    Step { why: Some(of(mover)), ..step }
                });
                let shown = answer.findings.why(&answer.question, self, &meter.remainder());
                Why::new("either", []).with_steps("starters", steps).drawing(move |scene| shown.draw(scene))
            }
        }
    }

    fn deepen(&mut self, mut why: Why, options: &Options, depth: usize, meter: &Meter, room: &mut usize) -> Why {
        for step in why.steps.iter_mut().take(if depth == 0 { 0 } else { SHOWN }) {
            let Some(left) = room.checked_sub(1).filter(|_| meter.check().is_ok()) else { break };
            let own = self.why_step(step, options.threads, &meter.remainder()).ok().and_then(|answer| answer.why);
            *room = left;
            step.why = own.map(|own| self.deepen(own, options, depth - 1, meter, room));
        }
        why
    }

    /// Solves the position of a step. Unless the budget ends first, the answer has its [argument](Answer::why).
    pub fn why_step(&mut self, step: &Step, threads: usize, budget: &Budget) -> Result<Answer, SolveError> {
        let options =
            Options { why: 1, is_step: true, turn_only: true, threads, starts_alone: true, ..Options::default() };
        self.answer(Question { position: step.position.clone(), options }, budget)
    }
}
