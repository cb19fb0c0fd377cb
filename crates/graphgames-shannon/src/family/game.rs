//! The Shannon game in play.

use super::{SHANNON, edge, player, side};
use crate::shannon::strategy::perfect::Perfect;
use crate::shannon::strategy::referee::Referee;
use crate::shannon::strategy::{analog, minimax, simple};
use crate::shannon::{EdgeState, Position, PositionError, solve};
use graphgames_core::text::printable;
use graphgames_core::{EdgeId, Move};
use graphgames_model::family::{Game, Turn};
use graphgames_model::{Certainty, Choice, Player, Start};

pub(super) struct Shannon {
    position: Position,
    history: Vec<EdgeId>,
    /// The opponent's last edge in the set-up, which a reason may treat as its last move.
    prelude: Option<EdgeId>,
    referee: Referee,
    perfect: [Perfect; 2],
}

impl Shannon {
    pub(super) fn new(position: Position, prelude: Option<EdgeId>) -> Self {
        Self { referee: Referee::new(&position), position, history: Vec::new(), prelude, perfect: Default::default() }
    }
}

impl Game for Shannon {
    fn winner(&self, _: Player) -> Option<Player> {
        self.referee.winner().map(player)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves().into_iter().map(Move::Edge).collect()
    }

    fn play(&mut self, mover: Player, made: &Move) -> Result<Move, String> {
        let edge = edge(made)?;
        let allowed = self.referee.winner().map_or(Ok(()), |winner| Err(PositionError::GameOver(winner)));
        allowed.and_then(|()| self.position.take(side(mover), edge)).map_err(|error| error.to_string())?;
        self.referee.follow(&self.position, edge);
        self.perfect.iter_mut().for_each(|perfect| perfect.follow(&self.position, side(mover), edge));
        self.history.push(edge);
        Ok(Move::Edge(edge))
    }

    fn undo(&mut self) {
        self.history.pop().inspect(|&edge| self.position.set(edge, EdgeState::Free));
        (self.referee, self.perfect) = (Referee::new(&self.position), Default::default());
    }

    fn reached(&self) -> Start {
        let [secured, deleted] =
            [EdgeState::Secured, EdgeState::Deleted].map(|state| self.position.edges(state).map(Move::Edge).collect());
        let more_terminals = self.position.all_terminals().skip(2).collect();
        Start { terminals: Some(self.position.terminals()), more_terminals, secured, deleted, ..Start::default() }
    }

    fn choose(&mut self, Turn { mover, level, mut random, budget, .. }: Turn) -> Choice {
        // Among many terminals, the game is won or lost at the weakest pair. That changes, so no plan is kept.
        let weakest = self
            .position
            .has_many_terminals()
            .then(|| self.position.between(solve(&self.position).position().terminals()));
        let (position, side) = (weakest.as_ref().unwrap_or(&self.position), side(mover));
        let last = self.history.last().copied().or(self.prelude).filter(|_| weakest.is_none());
        let pick = match level.name {
            "random" => simple::random(position, &mut random),
            "greedy" => simple::greedy(position, side, &mut random),
            "tactical" => simple::tactical(position, side, &mut random),
            "minimax" => minimax::choose(position, side),
            "analog" => analog::choose(position, side, &mut random, budget),
            _ if weakest.is_some() => Perfect::default().choose(position, side, last, budget),
            _ => self.perfect[mover.index()].choose(position, side, last, budget),
        };
        let certainty = if level == SHANNON.strongest() { Certainty::Proved } else { Certainty::Heuristic };
        let names = weakest.as_ref().map(|pair| pair.terminals().map(|end| printable(position.graph().name(end))));
        let lead = names.map(|[s, t]| format!("between {s} and {t}, ")).unwrap_or_default();
        Choice { chosen: Move::Edge(pick.edge), reason: lead + &pick.reason, certainty }
    }
}
