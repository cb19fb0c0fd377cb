//! What solving a position gives, in the same form for every game.

use std::fmt;

use crate::family::Findings;
use crate::fields::Fields;
use crate::{Feature, Overlay, Player, Question, SolveError, Why};
use graphgames_core::Move;
use graphgames_core::budget::{Budget, Stop};
use graphgames_scene::{Layout, Role, Scene};

/// How far an answer can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// An exact solver found it.
    Proved,
    /// It is a rule of thumb's guess.
    Heuristic,
    /// The budget ran out, and there is no answer.
    Unknown,
}

/// An opponent's move.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The move.
    pub chosen: Move,
    /// Why, as a phrase for a person.
    pub reason: String,
    /// Proved if no other move has a better outcome, and otherwise heuristic.
    pub certainty: Certainty,
}

/// What has been proved, whether or not the search was stopped.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// One of the ruleset's outcomes.
    pub outcome: Option<&'static str>,
    /// Who wins from the position's turn, where that can be known without the outcome.
    pub winner: Option<Player>,
    /// With each side to start, how many moves the winner needs.
    pub moves_to_win: [Option<u32>; 2],
    /// The Grundy value.
    pub grundy: Option<u32>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
    /// How many positions were searched, if there was a search.
    pub positions: Option<u64>,
    /// Why the search ended early.
    pub stopped: Option<Stop>,
    /// Why the checkpoint could not be saved at the end, or why a cluster broke off the search.
    pub unsaved: Option<SolveError>,
}

/// What was proved about a position.
pub struct Answer {
    pub(crate) question: Question,
    pub(crate) known: Known,
    pub(crate) findings: Box<dyn Findings>,
    pub(crate) why: Option<Why>,
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Answer").field(&self.to_json()).finish()
    }
}

impl Answer {
    /// What was asked.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// What is proved, even if the search was stopped.
    pub fn known(&self) -> &Known {
        &self.known
    }

    /// `first` or `second` if that player wins whichever side starts, the winning side in lower case if it does not
    /// matter who starts, or `unknown` if the search was stopped.
    pub fn outcome(&self) -> &'static str {
        self.known.outcome.filter(|_| self.stopped().is_none()).unwrap_or("unknown")
    }

    /// The Grundy value, if the game has one and the search found it and was not stopped.
    pub fn grundy(&self) -> Option<u32> {
        self.known.grundy.filter(|_| self.stopped().is_none())
    }

    /// Why the search ended early, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.known.stopped
    }

    /// Why the checkpoint could not be saved at the end, or why a cluster broke off the search. The answer holds.
    pub fn unsaved(&self) -> Option<SolveError> {
        self.known.unsaved.clone()
    }

    /// Proved if it has all that was asked for.
    pub fn certainty(&self) -> Certainty {
        if self.stopped().is_none() { Certainty::Proved } else { Certainty::Unknown }
    }

    /// Who wins with best play from the position's turn, if that is proved.
    pub fn winner(&self) -> Option<Player> {
        let position = &self.question.position;
        self.known.winner.or_else(|| match self.known.outcome? {
            "first" => Some(position.mover),
            "second" => Some(position.mover.other()),
            side => position.ruleset.player(side).ok(),
        })
    }

    /// The moves that are proved to win for the player whose turn it is, ascending.
    pub fn winning_moves(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.findings.winning_moves(self.question.position.mover));
        moves.extend(self.move_values().into_iter().filter(|&(_, value)| value == 0).map(|(made, _)| made));
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// The value after each move, as far as those were asked for and found.
    pub fn move_values(&self) -> Vec<(Move, u32)> {
        self.findings.move_values()
    }

    /// The argument for it, if that was asked for and the search was not stopped.
    pub fn why(&self) -> Option<&Why> {
        self.why.as_ref()
    }

    /// The object that `graphgames solve --json` prints.
    pub fn to_json(&self) -> String {
        Fields::of(self).to_json()
    }

    /// Lines for a person. The wording may change between releases.
    pub fn explain(&self) -> Vec<String> {
        let mut lines = self.findings.explain(&self.question, None, 12);
        lines.extend(self.why.iter().flat_map(|why| [String::new()].into_iter().chain(why.explain())));
        lines
    }

    /// The same with every list whole.
    pub fn explain_whole(&self) -> Vec<String> {
        self.findings.explain(&self.question, None, usize::MAX)
    }

    /// Fewer lines, about the position's turn in a game. The first says who wins.
    pub fn explain_turn(&self) -> Vec<String> {
        self.findings.explain(&self.question, Some(self.question.position.mover), 8)
    }

    /// A picture of the answer, on a layout of the graph that was solved.
    pub fn scene(&self, layout: &Layout) -> Scene {
        let Question { position, options } = &self.question;
        let overlays = position.ruleset.overlays;
        let overlay = overlays.iter().find(|overlay| overlay.has_move_values == options.move_values);
        let mut scene = position.scene(&[], layout);
        match &self.why {
            Some(why) => {
                scene.caption = self.explain().swap_remove(0);
                why.draw(&mut scene);
            }
            None => self.draw(overlay.unwrap_or(&overlays[0]), &mut scene, &Budget::default()),
        }
        // Outside a game, a side that is named for when it moves would be taken for whoever began it.
        if !position.ruleset.has(Feature::Starter) {
            scene.caption = self.explain().swap_remove(0);
        }
        scene
    }

    /// Adds the winning moves and one of the ruleset's overlays to a picture of the position.
    pub fn draw(&self, overlay: &Overlay, scene: &mut Scene, budget: &Budget) {
        let position = &self.question.position;
        scene.caption = self.explain_turn().swap_remove(0);
        self.findings.overlay(overlay.name, position.mover, scene, budget);
        self.winning_moves().iter().for_each(|made| scene.mark_option(made, Role::Winning));
        match position.ruleset.has(Feature::Values) {
            true => scene.key(Role::Winning, "leaves the value 0"),
            false => scene.key(Role::Winning, format!("wins for {}", position.ruleset.side(position.mover))),
        }
        for (made, value) in self.move_values().iter().filter(|_| overlay.has_move_values) {
            scene.note_option(made, format!("→{value}"));
        }
    }
}
