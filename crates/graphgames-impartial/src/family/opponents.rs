//! The levels of an impartial game.

use super::{Adapter, ENDGAME, LOOKAHEAD, RANDOM, lookahead};
use crate::solution::Outcome;
use crate::{Deletion, Engine, Position};
use graphgames_core::budget::Budget;
use graphgames_core::random::Random;
use graphgames_core::text::counted;
use graphgames_model::{Certainty, Level, Options};

/// How many vertices are left when the level `endgame` starts to think.
const ENDGAME_ORDER: usize = 8;

/// A move and its reason.
pub(super) struct Pick {
    pub(super) made: Deletion,
    pub reason: String,
    pub(super) certainty: Certainty,
}

/// A position that has these moves, of which there is at least one.
pub(super) struct Prospect<'a> {
    pub(super) game: &'a Adapter,
    pub(super) position: &'a Position,
    pub(super) moves: &'a [Deletion],
}

impl Prospect<'_> {
    pub(super) fn choose(&self, level: &Level, engine: &mut Engine, random: &mut Random, budget: &Budget) -> Pick {
        if level.name == RANDOM.name || level.name == ENDGAME.name && self.position.survivors().count() > ENDGAME_ORDER
        {
            let made = self.moves[random.below(self.moves.len())].clone();
            return Pick { made, reason: "it was picked at random".into(), certainty: Certainty::Heuristic };
        }
        if level.name == LOOKAHEAD.name {
            lookahead::choose(self, random)
        } else {
            self.perfect(engine, random, budget)
        }
    }

    fn perfect(&self, engine: &mut Engine, random: &mut Random, budget: &Budget) -> Pick {
        let options = Options { outcome_only: true, ..Options::default() };
        let solution = engine.solve(&self.game.rule, self.position, &options, budget).ok();
        let (made, reason) = match solution.as_ref().map(|found| (found.winning_moves.first(), found.outcome)) {
            Some((Some(made), _)) => (made, "it leaves the Grundy value 0, from which every move loses".into()),
            Some((None, Some(Outcome::Second))) => self.swindle(engine, budget),
            _ => {
                let guess = lookahead::choose(self, random);
                let reason =
                    format!("a heuristic move, as the board is too large to solve in the time: {}", guess.reason);
                return if guess.certainty == Certainty::Proved { guess } else { Pick { reason, ..guess } };
            }
        };
        Pick { made: made.clone(), reason, certainty: Certainty::Proved }
    }

    /// In a lost position, the move after which the smallest share of the replies wins.
    fn swindle(&self, engine: &mut Engine, budget: &Budget) -> (&Deletion, String) {
        let (meter, options) = (budget.start(), Options { all_moves: true, ..Options::default() });
        let tried = self.moves.iter().take(64).map_while(|made| {
            let next = meter.check().ok().map(|()| self.position.after(made))?;
            let solution =
                engine.solve(&self.game.rule, &next, &options, budget).ok().filter(|found| found.stopped.is_none())?;
            Some((solution.winning_moves.len(), self.game.rule.legal_moves(&next, &meter).ok()?.len(), made))
        });
        match tried.min_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1))) {
            Some((wins, all, made)) => {
                (made, format!("the position is lost; it leaves {} out of {all}", counted(wins, "winning move")))
            }
            None => (&self.moves[0], "the position is lost, so every move is as good".into()),
        }
    }
}
