//! A solution in sentences.

use super::answer::Solved;
use crate::Deletion;
use crate::solution::{Component, Outcome, Solution};
use graphgames_core::text::{counted, listed};
use graphgames_model::{Player, Question};

/// Where the moves are the answer, more of them are named than in other lists.
const MOVES_SHOWN: usize = 40;

impl Solved {
    /// Who wins, the moves, and up to `most` components.
    pub(super) fn lines(&self, question: &Question, mover: Option<Player>, most: usize) -> Vec<String> {
        let (Self { adapter, position, solution }, options) = (self, &question.options);
        let name = |made: &Deletion| adapter.outer(made, position.graph()).name(position.graph());
        let shown = if mover.is_some() { most } else { most.max(MOVES_SHOWN) };
        let mut lines = vec![self.verdict(question, mover)];
        if let Some(stop) = solution.stopped {
            let positions = counted(solution.positions as usize, "position");
            let state = if solution.outcome.is_some() { "incomplete" } else { "unknown" };
            lines.push(format!("The answer is {state}: {stop} after {positions}. All that is said here is proved."));
        }
        let moves = solution.winning_moves.iter().map(name);
        // An argument follows, and says the rest.
        let is_argued = options.why > 0 && solution.stopped.is_none();
        lines.extend(match moves.len() {
            0 if is_argued => None,
            0 if solution.components.is_empty() => {
                solution.stopped.is_none().then(|| "There is no move to make.".into())
            }
            0 => (solution.grundy == Some(0))
                .then(|| "Every move leaves a value other than 0, so every move loses.".into()),
            1 if !options.all_moves || solution.stopped.is_some() => {
                Some(format!("A winning move, which leaves the value 0: {}.", listed(moves, 1)))
            }
            _ => {
                let which = if solution.stopped.is_some() { "Some winning" } else { "Winning" };
                Some(format!("{which} moves, which leave the value 0: {}.", listed(moves, shown)))
            }
        });
        let mut by_value = solution.move_values.clone();
        by_value.sort_by_key(|&(_, value)| value);
        for equal in by_value.chunk_by(|a, b| a.1 == b.1) {
            let moves = listed(equal.iter().map(|(made, _)| name(made)), shown);
            lines.push(format!("Moves that leave the value {}: {moves}.", equal[0].1));
        }
        if !is_argued && !position.misere && solution.components.len() > 1 {
            self.explain_sum(most, &mut lines);
        }
        lines
    }

    fn verdict(&self, question: &Question, mover: Option<Player>) -> String {
        let Solution { outcome, grundy, at_least, ref components, stopped, .. } = self.solution;
        let kind = if self.position.misere { "misère Grundy value" } else { "Grundy value" };
        let value = grundy.map_or_else(|| format!("at least {at_least}"), |grundy| grundy.to_string());
        let side = |player| question.position.ruleset.side(player);
        let Some(wins) = outcome.map(|outcome| outcome == Outcome::First) else {
            return "The winner is unknown.".into();
        };
        match mover.map(|mover| (side(if wins { mover } else { mover.other() }), side(mover))) {
            Some((winner, _)) if components.is_empty() && stopped.is_none() => format!("{winner} has won."),
            Some((winner, mover)) => format!("{winner} wins: the {kind} is {value}, with {mover} to move."),
            // In a game under way, "the first player" would be taken for whoever began it.
            None => format!("The player to move {}. The {kind} is {value}.", if wins { "wins" } else { "loses" }),
        }
    }

    fn explain_sum(&self, most: usize, lines: &mut Vec<String>) {
        let (graph, count) = (self.position.graph(), self.solution.components.len());
        lines.push(format!("The value is the XOR of the values of {}:", counted(count, "component")));
        for Component { vertices, grundy, at_least } in self.solution.components.iter().take(most) {
            let value = grundy.map_or_else(|| format!("at least {at_least}"), |value| value.to_string());
            let names = vertices.iter().map(|&vertex| graph.name(vertex));
            lines.push(format!("  Value {value}: {}", listed(names, most / 2)));
        }
        if count > most {
            lines.push(format!("  and {}", counted(count - most, "more component")));
        }
    }
}
