//! A Maker–Breaker game in play, and its opponents.

use super::cells::{Cells, Setting};
use super::search::Searcher;
use super::{GREEDY, Positional, RANDOM, swap};
use crate::bits::Cell;
use crate::board::{BREAKER, MAKER};
use crate::engine::{AnyEngine, Request, engine};
use crate::rules::Claims;
use graphgames_core::budget::Budget;
use graphgames_core::{Graph, Move, VertexId};
use graphgames_model::family::{Game, Turn};
use graphgames_model::{Certainty, Choice, Options, Player, Position, Start};

pub(super) struct Playing {
    game: Positional,
    graph: Graph,
    terminals: Option<[VertexId; 2]>,
    cells: Cells,
    /// It only says when the game is over.
    referee: Box<dyn AnyEngine>,
    claims: Claims,
    history: Vec<Claims>,
    /// Whose turn it is, once the game has begun.
    mover: Player,
}

impl Playing {
    pub(super) fn new(game: Positional, position: &Position) -> Result<Self, String> {
        let Setting { rules, cells, claims } = Setting::new(game, position).map_err(|error| error.to_string())?;
        let (graph, terminals, mover) = (position.graph.clone(), position.start.terminals, position.mover);
        Ok(Self { game, graph, terminals, cells, referee: engine(rules), claims, history: Vec::new(), mover })
    }

    /// The stone that the mover may swap.
    fn swappable(&self) -> Option<Cell> {
        swap::stone(&self.claims).filter(|_| self.game == Positional::Swap && self.mover == Player::Two)
    }

    fn perfect(&self, engine: &mut dyn AnyEngine, role: usize, budget: &Budget) -> (Cell, &'static str, Certainty) {
        let (meter, order) = (budget.start(), self.cells.count);
        if self.game == Positional::Swap && role == MAKER && self.claims.iter().all(Vec::is_empty) {
            return (swap::even_opening(order), "a strong opening would be swapped", Certainty::Proved);
        }
        // Half of the time is kept for a guess.
        let half = budget.time().into_iter().fold(budget.clone(), |budget, time| budget.with_time(time / 2));
        let request = Request { claims: self.claims.clone(), starters: vec![role], all_moves: false };
        let found = engine.solve(&request, &Options::default(), None, &half).unwrap_or_default();
        let side = &found.sides[role];
        match (side.winning_moves.first(), side.winner, self.swappable()) {
            (Some(&cell), ..) => (cell, "it wins, whatever the replies", Certainty::Proved),
            (_, Some(_), Some(stone)) => (stone, "the opening wins, so it is swapped", Certainty::Proved),
            (_, Some(_), None) => (
                engine.guess(&self.claims, role, 2, &meter),
                "the position is lost, and this resists best",
                Certainty::Proved,
            ),
            (_, None, Some(stone)) if swap::looks_strong(stone, order) => {
                (stone, "a heuristic move: the opening looks strong, so it is swapped", Certainty::Heuristic)
            }
            _ => {
                let cell = engine.guess(&self.claims, role, usize::MAX, &meter);
                (cell, "a heuristic move, as the board is too large to solve in the time", Certainty::Heuristic)
            }
        }
    }
}

impl Game for Playing {
    fn winner(&self, _: Player) -> Option<Player> {
        self.referee.winner(&self.claims).map(|role| self.game.player(role))
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut cells = Vec::from_iter(self.cells.free(&self.claims).chain(self.swappable()));
        cells.sort_unstable();
        let is_on = self.winner(self.mover).is_none();
        cells.into_iter().filter(|_| is_on).map(|cell| Move::Vertex(self.cells.vertex(cell))).collect()
    }

    fn play(&mut self, mover: Player, made: &Move) -> Result<Move, String> {
        let (cell, mut next) = (self.cells.claimed_by(made, &self.graph)?, self.claims.clone());
        if self.winner(mover).is_some() {
            return Err("the game is over".into());
        } else if self.swappable() == Some(cell) {
            next = swap::swapped(cell, self.cells.count);
        } else if next.iter().any(|owned| owned.contains(&cell)) {
            return Err(format!("{} is already taken", made.name(&self.graph)));
        } else {
            next[self.game.role(mover)].push(cell);
        }
        self.history.push(std::mem::replace(&mut self.claims, next));
        self.mover = mover.other();
        Ok(made.clone())
    }

    fn undo(&mut self) {
        (self.claims, self.mover) = (self.history.pop().unwrap_or_default(), self.mover.other());
    }

    fn reached(&self) -> Start {
        let moves = |player| {
            self.claims[self.game.role(player)].iter().map(|&cell| Move::Vertex(self.cells.vertex(cell))).collect()
        };
        let [secured, deleted] = Player::BOTH.map(moves);
        Start { terminals: self.terminals, secured, deleted, ..Start::default() }
    }

    fn choose(&mut self, Turn { mover, level, solver, mut random, budget }: Turn) -> Choice {
        let (role, engine) = (self.game.role(mover), solver.search::<Searcher>().engine(self.referee.rules()));
        let strong = self.swappable().filter(|&stone| role == BREAKER && swap::looks_strong(stone, self.cells.count));
        let (cell, reason, certainty) = if *level == RANDOM {
            let free = Vec::from_iter(self.cells.free(&self.claims));
            (free[random.below(free.len())], "it was picked at random", Certainty::Heuristic)
        } else if *level != GREEDY {
            self.perfect(engine, role, budget)
        } else if let Some(stone) = strong {
            (stone, "the opening looks strong, so it is swapped", Certainty::Heuristic)
        } else {
            (
                engine.guess(&self.claims, role, 0, &budget.start()),
                "it matters most to both sides",
                Certainty::Heuristic,
            )
        };
        Choice { chosen: Move::Vertex(self.cells.vertex(cell)), reason: reason.into(), certainty }
    }
}
