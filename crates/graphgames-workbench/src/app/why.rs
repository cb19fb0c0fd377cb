//! The argument for the position on the board, or for one of its steps.

use serde_json::{Value, json};

use super::{Refusal, view};
use graphgames::play::Record;
use graphgames::rulesets::{Options, Question, Solver};
use graphgames_core::budget::Budget;

/// How many steps the page lists.
const SHOWN: usize = 64;

/// `path` has the place of a step in each argument on the way down.
pub(super) fn reply(record: &mut Record, path: &[usize], budget: &Budget) -> Result<Value, Refusal> {
    let (mut solver, meter) = (Solver::new(record.ruleset()), budget.start());
    let options = Options { why: 1, turn_only: true, ..Options::default() };
    let mut answer = solver.answer(Question { position: record.position(), options }, budget)?;
    for &place in path {
        let Some(why) = answer.why() else { break };
        answer = solver.why_step(why.steps.get(place).ok_or("there is no such step")?, 1, &meter.remainder())?;
    }
    let why = answer.why().ok_or_else(|| {
        format!("no argument was found: {}", answer.stopped().map_or_else(String::new, |stop| stop.to_string()))
    })?;
    let scene = record.scene().map(|own| {
        let mut scene = if path.is_empty() { own } else { answer.question().position.scene(&[], own.layout()) };
        scene.caption =
            if path.is_empty() { answer.explain_turn().swap_remove(0) } else { "A step of the argument".into() };
        why.draw(&mut scene);
        scene
    });
    let steps = Vec::from_iter(why.steps.iter().take(SHOWN).map(|step| &step.text));
    Ok(
        json!({"lines": why.lines, "steps": steps, "hidden": why.steps.len() - steps.len(), "picture": view::picture(scene)}),
    )
}
