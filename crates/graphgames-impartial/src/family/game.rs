//! An impartial game in play.

use std::borrow::Cow;

use super::Adapter;
use super::opponents::{Pick, Prospect};
use super::search::Searcher;
use crate::{AnyRule, Deletion, Position};
use graphgames_core::budget::Budget;
use graphgames_core::text::printable;
use graphgames_core::{Move, MoveKind};
use graphgames_model::family::{Game, Turn};
use graphgames_model::{Choice, Player, Start};

struct Impartial {
    adapter: &'static Adapter,
    position: Position,
    /// The moves from here, where they are dear to list. Listing can fail, so it is done on arrival.
    listed: Option<Vec<Deletion>>,
    /// The position before each move.
    history: Vec<Position>,
}

pub(super) fn start(adapter: &'static Adapter, position: Position) -> Result<Box<dyn Game>, String> {
    let mut game = Impartial { adapter, position: position.clone(), listed: None, history: Vec::new() };
    game.go_to(position)?;
    Ok(Box::new(game))
}

impl Impartial {
    fn list(&self, position: &Position) -> Result<Vec<Deletion>, String> {
        self.adapter.rule.legal_moves(position, &Budget::default().start()).map_err(|error| error.to_string())
    }

    /// Returns the position that was left.
    fn go_to(&mut self, position: Position) -> Result<Position, String> {
        if self.adapter.moves == MoveKind::Set || matches!(self.adapter.rule, AnyRule::Listed(_)) {
            self.listed = Some(self.list(&position)?);
        }
        Ok(std::mem::replace(&mut self.position, position))
    }

    fn moves(&self) -> Cow<'_, [Deletion]> {
        self.listed.as_deref().map_or_else(|| self.list(&self.position).unwrap_or_default().into(), Cow::Borrowed)
    }

    /// What a move deletes, if it can be made.
    fn inner(&self, made: &Move) -> Result<Deletion, String> {
        let (graph, kind) = (self.position.graph(), self.adapter.moves);
        let mut vertices = match (kind, made, &self.listed) {
            (MoveKind::Edge, &Move::Edge(edge), _) => return Ok(self.position.edge_move(edge)?),
            (MoveKind::Vertex, &Move::Vertex(vertex), None) => return Ok(self.position.star_move(vertex)?),
            (MoveKind::Vertex, &Move::Vertex(vertex), _) => vec![vertex],
            (MoveKind::Set, Move::Set(set), _) => set.to_vec(),
            _ => return Err(kind.expected().into()),
        };
        vertices.sort_unstable();
        if vertices.last().is_some_and(|last| last.index() >= graph.vertex_count()) {
            return Err("the move names a vertex that the graph does not have".into());
        }
        if let Some(legal) = self.listed.iter().flatten().find(|legal| legal.named(graph) == vertices) {
            return Ok(legal.clone());
        }
        let (twice, gone) = (
            vertices.windows(2).find(|pair| pair[0] == pair[1]),
            vertices.iter().find(|&&vertex| !self.position.is_alive(vertex)),
        );
        Err(match (twice, gone) {
            (Some(pair), _) => format!("the move names {} twice", printable(graph.name(pair[0]))),
            (_, Some(&gone)) => format!("{} is already gone", printable(graph.name(gone))),
            _ => format!("that is not a move here. {}", self.adapter.about.trim_end_matches('.')),
        })
    }
}

impl Game for Impartial {
    fn winner(&self, mover: Player) -> Option<Player> {
        self.moves().is_empty().then(|| if self.position.misere { mover } else { mover.other() })
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.moves().iter().map(|made| self.adapter.outer(made, self.position.graph())));
        moves.sort_unstable();
        moves
    }

    fn play(&mut self, _: Player, made: &Move) -> Result<Move, String> {
        let made = self.inner(made)?;
        let before = self.go_to(self.position.after(&made))?;
        self.history.push(before);
        Ok(self.adapter.outer(&made, self.position.graph()))
    }

    fn undo(&mut self) {
        if let Some(before) = self.history.pop()
            && self.go_to(before.clone()).is_err()
        {
            // Only a user's rule can fail where it once succeeded, and then it offers no move.
            (self.position, self.listed) = (before, Some(Vec::new()));
        }
    }

    fn reached(&self) -> Start {
        Start { removed: self.position.removed().collect(), ..Start::default() }
    }

    fn choose(&mut self, Turn { level, solver, mut random, budget, .. }: Turn) -> Choice {
        let prospect = Prospect { game: self.adapter, position: &self.position, moves: &self.moves() };
        let engine = &mut solver.search::<Searcher>().engine;
        let Pick { made, reason, certainty } = prospect.choose(level, engine, &mut random, budget);
        Choice { chosen: self.adapter.outer(&made, self.position.graph()), reason, certainty }
    }
}
