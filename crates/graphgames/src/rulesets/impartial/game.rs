//! An impartial game in play.

use std::borrow::Cow;

use super::handles::Handles;
use super::opponents::{Pick, Turn};
use super::{Adapter, MOVES, Notation, SIDES, picture};
use crate::budget::Budget;
use crate::impartial::solution::{Outcome, Solution, SolveError};
use crate::impartial::{AnyRule, Deletion, Engine, Position};
use crate::options::Options;
use crate::random::Random;
use crate::rulesets::{Analysis, Certainty, Choice, Game, Level, Player, Start, mark_move};
use crate::scene::{Layout, Role, Scene};
use crate::text::{counted, listed};
use crate::{Graph, Move, VertexId};

struct Impartial {
    adapter: &'static Adapter,
    position: Position,
    /// The moves from here, where they are dear to list or need handles. Listing can fail, so it is done on arrival.
    listed: Option<Vec<Deletion>>,
    handles: Handles,
    /// Each move, with the position before it.
    history: Vec<(Deletion, Position)>,
    /// The latest analysis of this position, which its overlays show.
    solved: Option<Solution>,
    engine: Engine,
}

pub(super) fn position(graph: &Graph, start: &Start) -> Result<Position, String> {
    Ok(Position::new(graph).without(start.only_removed()?.iter().copied()))
}

pub(crate) fn start(adapter: &'static Adapter, graph: &Graph, start: &Start) -> Result<Box<dyn Game>, String> {
    let (position, handles) = (position(graph, start)?, Handles::new(adapter.notation, graph));
    let (listed, history, solved, engine) = Default::default();
    let mut game = Impartial { adapter, position: position.clone(), listed, handles, history, solved, engine };
    game.go_to(position)?;
    Ok(Box::new(game))
}

impl Impartial {
    fn list(&self, position: &Position) -> Result<Vec<Deletion>, String> {
        self.adapter.rule.legal_moves(position, &Budget::default().start()).map_err(|error| error.to_string())
    }

    /// Returns the position that was left.
    fn go_to(&mut self, position: Position) -> Result<Position, String> {
        if self.adapter.notation == Notation::Set || matches!(self.adapter.rule, AnyRule::Listed(_)) {
            let moves = self.list(&position)?;
            self.handles.admit(&moves);
            self.listed = Some(moves);
        }
        self.solved = None;
        Ok(std::mem::replace(&mut self.position, position))
    }

    fn moves(&self) -> Cow<'_, [Deletion]> {
        self.listed.as_deref().map_or_else(|| self.list(&self.position).unwrap_or_default().into(), Cow::Borrowed)
    }

    fn outer(&self, moves: &[Deletion]) -> Vec<Move> {
        let mut moves: Vec<_> = moves.iter().map(|made| self.handles.outer(made)).collect();
        moves.sort_unstable();
        moves
    }

    /// What a move deletes, if it can be made.
    fn inner(&self, made: Move) -> Result<Deletion, String> {
        let (notation, Some(listed)) = (self.adapter.notation, &self.listed) else {
            return Ok(match (self.adapter.notation, made) {
                (Notation::Edge, Move::Edge(edge)) => self.position.edge_move(edge)?,
                (Notation::Edge, Move::Vertex(_)) => return Err("a move is an edge, not a vertex".into()),
                (_, Move::Vertex(vertex)) => self.position.star_move(vertex)?,
                (_, Move::Edge(_)) => return Err("a move is a vertex, not an edge".into()),
            });
        };
        let handled = self.handles.inner(made);
        let found = listed.iter().find(|&legal| Some(legal) == handled || notation.plain(legal) == Some(made));
        found.cloned().ok_or_else(|| self.refusal(&self.vertices_of(made, self.position.graph())))
    }

    /// Why these vertices are no move.
    fn refusal(&self, vertices: &[VertexId]) -> String {
        match vertices.iter().find(|&&vertex| !self.position.is_alive(vertex)) {
            Some(&gone) => format!("{} is already gone", Move::Vertex(gone).name(self.position.graph())),
            None => format!("that is not a move here. {}", self.adapter.about.trim_end_matches('.')),
        }
    }

    fn solve(&mut self, options: &Options, budget: &Budget) -> Result<Solution, SolveError> {
        self.engine.solve(&self.adapter.rule, &self.position, options, budget)
    }

    fn winner_by(&self, outcome: Outcome) -> Player {
        if outcome == Outcome::First { self.mover() } else { self.mover().other() }
    }

    fn explain(&self, solution: &Solution) -> Vec<String> {
        let side = |player: Player| SIDES[player.index()];
        let values = solution.components.iter().map(|part| part.grundy.map_or("?".into(), |value| value.to_string()));
        let (count, values) = (values.len(), values.take(12).collect::<Vec<_>>().join(" XOR "));
        let values = if count > 12 { values + " XOR …" } else { values };
        let mut lines = vec![match (solution.outcome, solution.grundy) {
            (Some(_), _) if count == 0 => {
                return vec![format!("{} has won: there is no move left.", side(self.mover().other()))];
            }
            (Some(outcome), Some(grundy)) => {
                format!(
                    "{} wins: the Grundy value is {grundy}, with {} to move.",
                    side(self.winner_by(outcome)),
                    side(self.mover())
                )
            }
            _ => "The winner is unknown: the board is too large to solve in the time.".into(),
        }];
        if count > 1 {
            let total = solution.grundy.map_or("?".into(), |value| value.to_string());
            lines.push(format!(
                "Its {} are separate games, whose values combine: {values} = {total}.",
                counted(count, "component")
            ));
        }
        let moves = listed(
            solution.winning_moves.iter().map(|made| self.adapter.notation.name(made, self.position.graph())),
            8,
        );
        match (solution.grundy, solution.stopped) {
            (Some(0), _) => lines.push("Every move leaves another value, and the reply can bring it back to 0.".into()),
            (Some(_), None) => lines.push(format!("Winning moves, which leave the value 0: {moves}.")),
            (Some(_), Some(_)) => lines.push(format!("Winning moves found in the time: {moves}.")),
            (None, _) => {}
        }
        lines
    }
}

impl Game for Impartial {
    fn mover(&self) -> Player {
        Player::BOTH[self.history.len() % 2]
    }

    fn winner(&self) -> Option<Player> {
        self.moves().is_empty().then(|| self.mover().other())
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.outer(&self.moves())
    }

    fn play(&mut self, made: Move) -> Result<Move, String> {
        let made = self.inner(made)?;
        let (before, listed) = (self.go_to(self.position.after(&made))?, self.handles.outer(&made));
        self.history.push((made, before));
        Ok(listed)
    }

    fn undo(&mut self) {
        if let Some((_, before)) = self.history.pop()
            && self.go_to(before.clone()).is_err()
        {
            // Only a user's rule can fail where it once succeeded, and then it offers no move.
            (self.position, self.listed, self.solved) = (before, Some(Vec::new()), None);
        }
    }

    fn position(&self) -> Start {
        Start { removed: self.position.removed().collect(), ..Start::default() }
    }

    fn verdict(&mut self, budget: &Budget) -> Option<Player> {
        let outcome = self.solve(&Options { outcome_only: true, ..Options::default() }, budget).ok()?.outcome?;
        Some(self.winner_by(outcome))
    }

    fn analyse(&mut self, budget: &Budget) -> Analysis {
        let options = Options { all_moves: true, ..Options::default() };
        let finished = self.solved.take().filter(|solution| solution.stopped.is_none());
        let solution = match finished.map_or_else(|| self.solve(&options, budget), Ok) {
            Ok(solution) => solution,
            Err(error) => return Analysis::unknown(error),
        };
        self.handles.admit(&solution.winning_moves);
        let analysis = Analysis {
            certainty: if solution.stopped.is_none() { Certainty::Proved } else { Certainty::Unknown },
            winner: solution.outcome.map(|outcome| self.winner_by(outcome)),
            grundy: solution.grundy,
            winning_moves: self.outer(&solution.winning_moves),
            lines: self.explain(&solution),
        };
        self.solved = Some(solution);
        analysis
    }

    fn choose(&mut self, level: &Level, random: &mut Random, budget: &Budget) -> Choice {
        let moves = self.moves().into_owned();
        let turn = Turn { rule: &self.adapter.rule, position: &self.position, moves: &moves };
        let Pick { made, reason, certainty } = turn.choose(level, &mut self.engine, random, budget);
        self.handles.admit(std::slice::from_ref(&made));
        Choice { chosen: self.handles.outer(&made), reason, certainty }
    }

    fn scene(&self, layout: &Layout) -> Scene {
        picture::position(layout, self.adapter.notation, &self.position, self.history.iter().map(|(made, _)| made))
    }

    fn overlay(&mut self, name: &str, scene: &mut Scene, budget: &Budget) {
        if self.solved.is_none() {
            self.analyse(budget);
        }
        let (Some(solution), notation) = (&self.solved, self.adapter.notation) else { return };
        scene.caption = self.explain(solution).swap_remove(0);
        picture::show_solution(scene, notation, solution, name != MOVES.0);
        if name == MOVES.0 && solution.stopped.is_none() {
            let found = self.solve(&Options { move_values: true, ..Options::default() }, budget);
            picture::show_values(scene, notation, &found.unwrap_or_default().move_values);
        }
    }

    fn vertices_of(&self, made: Move, graph: &Graph) -> Vec<VertexId> {
        self.handles.inner(made).map_or_else(|| made.vertices(graph), |made| made.named(graph))
    }

    fn move_of(&self, vertices: &[VertexId]) -> Result<Move, String> {
        self.handles.find(vertices).ok_or_else(|| self.refusal(vertices))
    }

    fn name(&self, made: Move, graph: &Graph) -> String {
        self.handles.inner(made).map_or_else(|| made.name(graph), |made| self.adapter.notation.name(made, graph))
    }

    fn mark(&self, scene: &mut Scene, made: Move, role: Role) {
        match self.handles.inner(made) {
            Some(made) => picture::mark(scene, self.adapter.notation, made, role),
            None => mark_move(scene, made).add(role),
        }
    }
}
