//! A solution in words.

use super::{EdgeState, Forests, Outcome, Side, Solution, Trees};
use graphgames_core::EdgeId;
use graphgames_core::text::{conjoined, counted, listed, printable};

impl Solution {
    /// Lines for a person: who wins, with which moves, and why. A list names at most `most` items.
    ///
    /// The wording may change between releases.
    pub fn explain(&self, most: usize) -> Vec<String> {
        let [s, t] = self.position.terminals().map(|terminal| printable(self.position.graph().name(terminal)));
        let (graph, has_many) = (self.position.graph(), self.position.has_many_terminals());
        let all = || {
            conjoined(
                self.position
                    .all_terminals()
                    .collect::<std::collections::BTreeSet<_>>()
                    .into_iter()
                    .map(|end| printable(graph.name(end))),
                most,
            )
        };
        let mut lines = vec![match (self.outcome(), self.is_over()) {
            (Outcome::Short, true) if has_many => return vec![format!("Short has won: secured edges join {}.", all())],
            (Outcome::Short, _) if has_many => format!("Short wins whoever starts: {} can all be kept joined.", all()),
            (Outcome::First, _) if has_many => format!("Whoever starts wins, among {}.", all()),
            (Outcome::Short, true) => return vec![format!("Short has won: secured edges join {s} to {t}.")],
            (_, true) => return vec![format!("Cut has won: no path is left from {s} to {t}.")],
            (Outcome::Short, _) => format!("Short wins whoever starts: {s} can be kept joined to {t}."),
            (Outcome::Cut, _) => format!("Cut wins whoever starts: {s} can be cut off from {t}."),
            (Outcome::First, _) => format!("Whoever starts wins, between {s} and {t}."),
        }];
        lines.extend([Side::Short, Side::Cut].map(|side| self.moves_line(side, most)));
        self.trees().inspect(|trees| self.explain_trees(trees, most, &mut lines));
        self.forests().inspect(|forests| self.explain_forests(forests, most, &mut lines));
        lines
    }

    /// The same for a game in progress, where only the side that wins with `mover` to move matters.
    pub fn explain_turn(&self, mover: Side, most: usize) -> Vec<String> {
        if self.is_over() {
            return self.explain(most);
        }
        let winner = self.outcome().winner(mover);
        let mut lines = match self.outcome() {
            Outcome::First => vec![format!("Whoever moves wins, and it is {mover}'s turn.")],
            _ => vec![format!("{winner} wins, whoever moves.")],
        };
        lines.extend((winner == mover).then(|| self.moves_line(mover, most)));
        lines.extend(self.explain_proof(winner, most));
        lines
    }

    /// The paragraph on one side's trees or forests, if it has them.
    pub(crate) fn explain_proof(&self, side: Side, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        match side {
            Side::Short => self.trees().into_iter().for_each(|trees| self.explain_trees(trees, most, &mut lines)),
            Side::Cut => self.forests().into_iter().for_each(|forests| self.explain_forests(forests, most, &mut lines)),
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    fn moves_line(&self, side: Side, most: usize) -> String {
        let free = self.position.edges(EdgeState::Free).count();
        match self.winning_moves(side) {
            moves if moves.len() == free && free > 1 => {
                format!("Winning moves for {side}: any of the {}.", counted(free, "free edge"))
            }
            moves => format!("Winning moves for {side}: {}.", self.edge_list(moves, most)),
        }
    }

    fn edge_list(&self, edges: &[EdgeId], most: usize) -> String {
        listed(edges.iter().map(|&edge| self.position.graph().edge_name(edge)), most)
    }

    /// The start of a side's paragraph.
    fn lead(&self, side: Side, opening: Option<EdgeId>) -> String {
        let verb = if side == Side::Short { "securing" } else { "deleting" };
        match opening {
            Some(edge) => {
                format!("Why {side} wins going first: after {verb} {},", self.position.graph().edge_name(edge))
            }
            None => format!("Why {side} wins:"),
        }
    }

    fn explain_trees(&self, Trees { opening, trees }: &Trees, most: usize, lines: &mut Vec<String>) {
        let lead = self.lead(Side::Short, *opening);
        lines.push(String::new());
        if trees[0].is_empty() {
            return lines.push(format!("{lead} the terminals are joined."));
        }
        let any_secured = opening.is_some() || self.position.edges(EdgeState::Secured).next().is_some();
        let help = if any_secured { ", with the secured edges," } else { "" };
        let all = if self.position.has_many_terminals() { "all the" } else { "both" };
        lines.push(format!(
            "{lead} two trees that share no free edge{help} span the same vertices and {all} terminals."
        ));
        lines.push(format!("  First tree:  {}", self.edge_list(&trees[0], most)));
        lines.push(format!("  Second tree: {}", self.edge_list(&trees[1], most)));
        lines.push("Whenever Cut splits one tree, Short secures an edge of the other that rejoins it.".into());
    }

    fn explain_forests(&self, proof: &Forests, most: usize, lines: &mut Vec<String>) {
        let lead = self.lead(Side::Cut, proof.opening);
        lines.push(String::new());
        let links = proof.forests.iter().map(Vec::len).sum();
        if links == 0 {
            return lines.push(format!("{lead} no path is left."));
        }
        let (graph, parts) = (self.position.graph(), proof.parts(&self.position));
        let (count, links, needed) = (counted(parts.len(), "part"), counted(links, "link"), 2 * parts.len() - 2);
        lines.push(format!(
            "{lead} the graph falls into {count} with only {links} between them; two trees need {needed}."
        ));
        for (number, part) in (1..).zip(&parts).take(most) {
            let names = listed(part.iter().map(|&vertex| printable(graph.name(vertex))), most.div_ceil(2));
            lines.push(format!("  Part {number}: {names}"));
        }
        if parts.len() > most {
            lines.push(format!("  and {}", counted(parts.len() - most, "more part")));
        }
        let [s, t] = self.position.terminals().map(|end| printable(graph.name(end)));
        let pair = if self.position.has_many_terminals() { format!("{s} to {t}") } else { "the terminals".into() };
        lines.push(format!("The links form two forests, and neither joins {pair}."));
        lines.push(format!("  First forest:  {}", self.edge_list(&proof.forests[0], most)));
        lines.push(format!("  Second forest: {}", self.edge_list(&proof.forests[1], most)));
        lines.push(
            "Whenever Short secures a link of one forest, Cut breaks the cycle or path that it completes in the other."
                .into(),
        );
    }
}
