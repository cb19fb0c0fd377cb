//! A solution in sentences.

use super::Deletion;
use super::solution::{Outcome, Solution};
use graphgames_core::Graph;
use graphgames_core::options::Options;
use graphgames_core::text::{counted, listed};

/// Where the moves are the answer, more of them are named than in other lists.
const MOVES_SHOWN: usize = 40;

impl Solution {
    /// Lines for a person, which name up to `most` components.
    pub fn explain(
        &self,
        graph: &Graph,
        options: &Options,
        most: usize,
        name: impl Fn(&Deletion) -> String,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(stop) = self.stopped {
            let positions = counted(self.positions as usize, "position");
            let state = if self.outcome.is_some() { "incomplete" } else { "unknown" };
            lines.push(format!("The answer is {state}: {stop} after {positions}. This much is proved."));
        }
        let kind = if options.misere { "misère Grundy value" } else { "Grundy value" };
        // In a game under way, "the first player" would be taken for whoever began it.
        let fate = if self.outcome == Some(Outcome::Second) { "loses" } else { "wins" };
        lines.extend(match (self.outcome, self.grundy, self.at_least) {
            (Some(_), Some(grundy), _) => Some(format!("The player to move {fate}. The {kind} is {grundy}.")),
            (Some(_), None, least) => Some(format!("The player to move {fate}. The {kind} is at least {least}.")),
            (None, _, least) => {
                (options.misere || self.components.len() == 1).then(|| format!("The {kind} is at least {least}."))
            }
        });
        let moves = self.winning_moves.iter().map(&name);
        lines.extend(match moves.len() {
            0 if self.stopped.is_some() => None,
            0 if self.components.is_empty() => Some("There is no move to make.".into()),
            0 => {
                (self.grundy == Some(0)).then(|| "Every move leaves a value other than 0, so every move loses.".into())
            }
            _ if options.all_moves => {
                Some(format!("Winning moves, which leave the value 0: {}.", listed(moves, MOVES_SHOWN)))
            }
            _ => Some(format!("A winning move, which leaves the value 0: {}.", listed(moves, 1))),
        });
        let mut by_value = self.move_values.clone();
        by_value.sort_by_key(|&(_, value)| value);
        for equal in by_value.chunk_by(|a, b| a.1 == b.1) {
            let moves = listed(equal.iter().map(|(made, _)| name(made)), MOVES_SHOWN);
            lines.push(format!("Moves that leave the value {}: {moves}.", equal[0].1));
        }
        if !options.misere && self.components.len() > 1 {
            self.explain_sum(graph, most, &mut lines);
        }
        lines
    }

    fn explain_sum(&self, graph: &Graph, most: usize, lines: &mut Vec<String>) {
        let count = self.components.len();
        lines.push(format!("The value is the XOR of the values of {}:", counted(count, "component")));
        for component in self.components.iter().take(most) {
            let value =
                component.grundy.map_or_else(|| format!("at least {}", component.at_least), |value| value.to_string());
            let vertices = component.vertices.iter().map(|&vertex| graph.name(vertex));
            lines.push(format!("  Value {value}: {}", listed(vertices, most / 2)));
        }
        if count > most {
            lines.push(format!("  and {}", counted(count - most, "more component")));
        }
    }
}
