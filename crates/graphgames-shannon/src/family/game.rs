//! The Shannon game in play.

use super::{SHANNON, edge, player, side};
use crate::shannon::strategy::perfect::Perfect;
use crate::shannon::strategy::referee::Referee;
use crate::shannon::strategy::{analog, minimax, simple};
use crate::shannon::{EdgeState, Position, PositionError};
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
        Start { terminals: Some(self.position.terminals()), secured, deleted, ..Start::default() }
    }

    fn choose(&mut self, Turn { mover, level, mut random, budget, .. }: Turn) -> Choice {
        let (position, side, last) = (&self.position, side(mover), self.history.last().copied().or(self.prelude));
        let pick = match level.name {
            "random" => simple::random(position, &mut random),
            "greedy" => simple::greedy(position, side, &mut random),
            "tactical" => simple::tactical(position, side, &mut random),
            "minimax" => minimax::choose(position, side),
            "analog" => analog::choose(position, side, &mut random, budget),
            _ => self.perfect[mover.index()].choose(position, side, last, budget),
        };
        let certainty = if level == SHANNON.strongest() { Certainty::Proved } else { Certainty::Heuristic };
        Choice { chosen: Move::Edge(pick.edge), reason: pick.reason, certainty }
    }
}
