//! An impartial game in play.

use std::borrow::Cow;

use super::opponents::{Pick, Turn};
use super::{Adapter, MOVES, SIDES};
use crate::rulesets::{Analysis, Certainty, Choice, Game, Level, Player, Start};
use graphgames_core::budget::Budget;
use graphgames_core::options::Options;
use graphgames_core::random::Random;
use graphgames_core::text::{counted, listed, printable};
use graphgames_core::{Graph, Move, MoveKind};
use graphgames_impartial::solution::{Outcome, Solution, SolveError};
use graphgames_impartial::{AnyRule, Deletion, Engine, Position};
use graphgames_scene::{Layout, Scene};

struct Impartial {
    adapter: &'static Adapter,
    position: Position,
    /// The moves from here, where they are dear to list. Listing can fail, so it is done on arrival.
    listed: Option<Vec<Deletion>>,
    /// Each move, with the position before it.
    history: Vec<(Deletion, Position)>,
    /// The latest analysis of this position, which its overlays show.
    solved: Option<Solution>,
    engine: Engine,
}

pub(super) fn position(graph: &Graph, start: &Start) -> Result<Position, String> {
    Ok(Position::new(graph).without(start.only_removed()?.iter().copied()))
}

pub(super) fn start(adapter: &'static Adapter, graph: &Graph, start: &Start) -> Result<Box<dyn Game>, String> {
    let position = position(graph, start)?;
    let (listed, history, solved, engine) = Default::default();
    let mut game = Impartial { adapter, position: position.clone(), listed, history, solved, engine };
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
        self.solved = None;
        Ok(std::mem::replace(&mut self.position, position))
    }

    fn moves(&self) -> Cow<'_, [Deletion]> {
        self.listed.as_deref().map_or_else(|| self.list(&self.position).unwrap_or_default().into(), Cow::Borrowed)
    }

    fn outer(&self, moves: &[Deletion]) -> Vec<Move> {
        let mut moves = Vec::from_iter(moves.iter().map(|made| self.adapter.outer(made, self.position.graph())));
        moves.sort_unstable();
        moves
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
        let kind = if self.adapter.is_misere { "misère Grundy value" } else { "Grundy value" };
        let mut lines = vec![match (solution.outcome, solution.grundy) {
            (Some(outcome), _) if count == 0 => {
                return vec![format!("{} has won: there is no move left.", side(self.winner_by(outcome)))];
            }
            (Some(outcome), Some(grundy)) => {
                format!(
                    "{} wins: the {kind} is {grundy}, with {} to move.",
                    side(self.winner_by(outcome)),
                    side(self.mover())
                )
            }
            _ => "The winner is unknown: the board is too large to solve in the time.".into(),
        }];
        if count > 1 && !self.adapter.is_misere {
            let total = solution.grundy.map_or("?".into(), |value| value.to_string());
            lines.push(format!(
                "Its {} are separate games, whose values combine: {values} = {total}.",
                counted(count, "component")
            ));
        }
        let moves = listed(
            solution
                .winning_moves
                .iter()
                .map(|made| self.adapter.outer(made, self.position.graph()).name(self.position.graph())),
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
        self.moves().is_empty().then(|| if self.adapter.is_misere { self.mover() } else { self.mover().other() })
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.outer(&self.moves())
    }

    fn play(&mut self, made: &Move) -> Result<Move, String> {
        let made = self.inner(made)?;
        let (before, listed) =
            (self.go_to(self.position.after(&made))?, self.adapter.outer(&made, self.position.graph()));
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
        let outcome = self.solve(&Options { outcome_only: true, ..self.adapter.options() }, budget).ok()?.outcome?;
        Some(self.winner_by(outcome))
    }

    fn analyse(&mut self, budget: &Budget) -> Analysis {
        let options = Options { all_moves: true, ..self.adapter.options() };
        let finished = self.solved.take().filter(|solution| solution.stopped.is_none());
        let solution = match finished.map_or_else(|| self.solve(&options, budget), Ok) {
            Ok(solution) => solution,
            Err(error) => return Analysis::unknown(error),
        };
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
        let turn = Turn { game: self.adapter, position: &self.position, moves: &moves };
        let Pick { made, reason, certainty } = turn.choose(level, &mut self.engine, random, budget);
        Choice { chosen: self.adapter.outer(&made, self.position.graph()), reason, certainty }
    }

    fn scene(&self, layout: &Layout) -> Scene {
        self.adapter.picture(layout, &self.position, self.history.iter().map(|(made, _)| made))
    }

    fn overlay(&mut self, name: &str, scene: &mut Scene, budget: &Budget) {
        if self.solved.is_none() {
            self.analyse(budget);
        }
        let Some(solution) = &self.solved else { return };
        scene.caption = self.explain(solution).swap_remove(0);
        self.adapter.show_solution(scene, solution, name != MOVES.0);
        if name == MOVES.0 && solution.stopped.is_none() {
            let found = self.solve(&Options { move_values: true, ..self.adapter.options() }, budget);
            self.adapter.show_values(scene, &found.unwrap_or_default().move_values);
        }
    }
}
