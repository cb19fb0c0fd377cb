//! Finding the moves that changed who wins.

use super::Record;
use crate::rulesets::{Options, Player};
use graphgames_core::Move;
use graphgames_core::budget::Budget;
use graphgames_core::text::{counted, listed};

/// A move that turned a won position into a lost one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in [`Record::line`], from 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: Move,
    /// Moves that would have won.
    pub better: Vec<Move>,
}

/// What went wrong in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Each move that changed the outcome, in order.
    pub mistakes: Vec<Mistake>,
    /// How many opening moves the budget was too small to judge.
    pub unjudged: usize,
    /// The same as lines for a person.
    pub lines: Vec<String>,
}

impl Record {
    /// Judges each move from the start to here. It works backwards, so that a budget goes to what can be solved.
    pub fn review(&mut self, budget: &Budget) -> Review {
        let (meter, line) = (budget.start(), self.line());
        let (mut mistakes, end) = (Vec::new(), self.current());
        let mut later = self.verdict(budget);
        let mut unjudged = line.len();
        while let (Some(winner), Some(place)) = (later, unjudged.checked_sub(1)) {
            self.undo();
            let Some(before) = meter.check().ok().and_then(|()| self.verdict(budget)) else { break };
            if before != winner {
                let better = self.analyse(budget).map(|answer| answer.winning_moves()).unwrap_or_default();
                mistakes.push(Mistake { number: place + 1, player: before, played: line[place].clone(), better });
            }
            (later, unjudged) = (Some(before), place);
        }
        self.go_to(end).expect("a move that was taken back can be made again");
        mistakes.reverse();

        let side = |player| self.ruleset().side(player);
        let mut lines = vec![match (later, unjudged) {
            (Some(winner), 0) => format!("With best play {} wins from the start.", side(winner)),
            (Some(winner), _) => format!(
                "The first {} could not be judged in the time; after them {} was winning.",
                counted(unjudged, "move"),
                side(winner)
            ),
            (None, _) => "The position is too large to judge in the time.".into(),
        }];
        lines.extend(mistakes.iter().map(|mistake| self.describe(mistake)));
        if mistakes.is_empty() && unjudged < line.len() {
            lines.push(format!("No {}move changed that.", if unjudged > 0 { "later " } else { "" }));
        }
        Review { mistakes, unjudged, lines }
    }

    fn verdict(&mut self, budget: &Budget) -> Option<Player> {
        self.ask(Options { outcome_only: true, no_moves: true, ..Options::default() }, budget).ok()?.winner()
    }

    /// A mistake as a sentence.
    pub fn describe(&self, Mistake { number, player, played, better }: &Mistake) -> String {
        let (side, played) = (self.ruleset().side(*player), self.name_move(played));
        let lost = format!("Move {number}: {side}'s {played} gave up the win.");
        match better.len() {
            0 => lost,
            _ => format!("{lost} What would have won: {}.", listed(better.iter().map(|made| self.name_move(made)), 4)),
        }
    }
}
