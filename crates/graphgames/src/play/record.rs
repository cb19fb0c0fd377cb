//! The move tree, and the game at its current node.

use std::fmt;

use super::PlayError;
use crate::rulesets::{Answer, Choice, Feature, Level, Options, Player, Position, Question, Ruleset, Solver};
use graphgames_core::budget::Budget;
use graphgames_core::random::{Random, mix};
use graphgames_core::{Graph, Move};
use graphgames_model::family::{Game, Turn};
use graphgames_scene::{Layout, Role, Scene, TooLargeToDraw};

/// Everything about a game that is settled before its first move.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game, the board, and who moves first.
    pub position: Position,
    /// What to call the board. If it is a built-in board's name, share codes are short.
    pub name: String,
    /// The level that plays each side, or `None` for a person.
    pub seats: [Option<&'static Level>; 2],
    /// The opponents' moves depend only on this and the position.
    pub seed: u64,
}

impl Setup {
    /// Two people at the start of a game, with [`Player::One`] to move.
    pub fn new(ruleset: &'static Ruleset, graph: &Graph) -> Self {
        Self::at(Position::new(ruleset, graph))
    }

    /// Two people at a position.
    pub fn at(position: Position) -> Self {
        Self { position, name: String::new(), seats: [None; 2], seed: 0 }
    }
}

/// A position in the move tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// The parent and the move from it, except at the root, which is node 0.
    pub from: Option<(usize, Move)>,
    /// The moves that have been tried from here, oldest first.
    pub children: Vec<usize>,
    /// The child that redo goes to: the last one visited.
    pub ahead: Option<usize>,
    /// How many moves lead here.
    pub ply: usize,
}

impl Node {
    /// The node before it.
    pub fn parent(&self) -> Option<usize> {
        self.from.as_ref().map(|&(parent, _)| parent)
    }

    /// The move that leads here.
    pub fn made(&self) -> Option<&Move> {
        self.from.as_ref().map(|(_, made)| made)
    }
}

/// A game with all its variations. Undo loses nothing: another move starts a variation.
pub struct Record {
    setup: Setup,
    pub(super) nodes: Vec<Node>,
    pub(super) current: usize,
    game: Box<dyn Game>,
    solver: Solver,
    /// The latest analysis of the current position, which its overlays show.
    analysis: Option<Answer>,
    /// The layout for its pictures. The first picture makes one, unless it is given here.
    pub layout: Option<Layout>,
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Record").field("game", &self.ruleset().name).field("line", &self.line()).finish_non_exhaustive()
    }
}

impl Record {
    /// Starts a game.
    pub fn new(mut setup: Setup) -> Result<Self, PlayError> {
        let ruleset = setup.position.ruleset;
        ruleset.allow(setup.position.mover != Player::One, Feature::Starter).map_err(PlayError)?;
        if let Some(level) = setup.seats.iter().flatten().find(|level| !ruleset.levels.contains(level)) {
            return Err(PlayError(format!("{} is a level of another game", level.name)));
        }
        let (game, solver) = (setup.position.begin().map_err(PlayError)?, Solver::new(ruleset));
        let root = Node { from: None, children: Vec::new(), ahead: None, ply: 0 };
        Ok(Self { setup, nodes: vec![root], current: 0, game, solver, analysis: None, layout: None })
    }

    /// How the game began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.setup.position.ruleset
    }

    /// The board.
    pub fn graph(&self) -> &Graph {
        &self.setup.position.graph
    }

    /// The move tree. Node 0 is the start, and a parent comes before its children.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The node on the board.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The same tree, node for node, from another setup.
    pub fn replayed(&self, setup: Setup) -> Result<Self, PlayError> {
        let mut record = Self::new(setup)?;
        for (parent, made) in self.nodes.iter().filter_map(|node| node.from.clone()) {
            record.go_to(parent)?;
            record.play(made)?;
        }
        record.go_to(self.current)?;
        record.nodes.iter_mut().zip(&self.nodes).for_each(|(node, old)| node.ahead = old.ahead);
        Ok(record)
    }

    /// Changes who plays a side: one of the ruleset's levels by name, or `None` for a person.
    pub fn seat(&mut self, player: Player, level: Option<&str>) -> Result<(), PlayError> {
        let level = level.map(|name| self.ruleset().level(name)).transpose();
        self.setup.seats[player.index()] = level.map_err(|error| PlayError(error.to_string()))?;
        Ok(())
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        Player::BOTH[(self.setup.position.mover.index() + self.nodes[self.current].ply) % 2]
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.game.winner(self.mover())
    }

    /// Every move, ascending. There is none exactly when the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.game.legal_moves()
    }

    /// The current position.
    pub fn position(&self) -> Position {
        Position { start: self.game.reached(), mover: self.mover(), ..Position::new(self.ruleset(), self.graph()) }
    }

    /// The moves from the start to here.
    pub fn line(&self) -> Vec<Move> {
        self.path_to(self.current).into_iter().filter_map(|node| self.nodes[node].made().cloned()).collect()
    }

    /// The moves that have been tried from here, oldest first.
    pub fn variations(&self) -> Vec<Move> {
        self.nodes[self.current].children.iter().filter_map(|&node| self.nodes[node].made().cloned()).collect()
    }

    /// Makes a move. If it has been tried from here before, its variation is entered again.
    pub fn play(&mut self, made: Move) -> Result<(), PlayError> {
        let made = self.game.play(self.mover(), &made).map_err(PlayError)?;
        self.analysis = None;
        let (parent, fresh) = (self.current, self.nodes.len());
        let from = Some((parent, made));
        self.current =
            self.nodes[parent].children.iter().copied().find(|&node| self.nodes[node].from == from).unwrap_or(fresh);
        if self.current == fresh {
            self.nodes.push(Node { from, children: Vec::new(), ahead: None, ply: self.nodes[parent].ply + 1 });
            self.nodes[parent].children.push(fresh);
        }
        self.nodes[parent].ahead = Some(self.current);
        Ok(())
    }

    /// Takes back the last move and returns it, unless this is the start.
    pub fn undo(&mut self) -> Option<Move> {
        let (parent, made) = self.nodes[self.current].from.clone()?;
        self.game.undo();
        (self.current, self.analysis) = (parent, None);
        Some(made)
    }

    /// Makes the move that was last taken back here, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        let made = self.nodes[self.nodes[self.current].ahead?].made()?.clone();
        self.play(made.clone()).ok().map(|()| made)
    }

    /// Goes to a node by way of the nearest common ancestor.
    pub fn go_to(&mut self, node: usize) -> Result<(), PlayError> {
        if node >= self.nodes.len() {
            return Err(PlayError(format!("the game has no move {node}")));
        }
        let (mut target, mut ahead) = (node, Vec::new());
        while target != self.current {
            match self.nodes[target].from.clone() {
                Some((parent, made)) if self.nodes[target].ply >= self.nodes[self.current].ply => {
                    ahead.push(made);
                    target = parent;
                }
                _ => _ = self.undo(),
            }
        }
        ahead.into_iter().rev().try_for_each(|made| self.play(made))
    }

    /// The nodes from the root to `node`.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<_> = std::iter::successors(Some(node), |&node| self.nodes[node].parent()).collect();
        path.reverse();
        path
    }

    /// The move that `level` would make, unless the game is over. A level of another game plays as the strongest.
    pub fn choose(&mut self, level: &Level, budget: &Budget) -> Option<Choice> {
        let random = Random::new(mix(self.setup.seed) ^ mix(!(self.nodes[self.current].ply as u64)));
        let (is_on, mover) = (self.winner().is_none(), self.mover());
        is_on.then(|| self.game.choose(Turn { mover, level, solver: &mut self.solver, random, budget }))
    }

    /// Answers a question about the current position.
    pub(super) fn ask(&mut self, options: Options, budget: &Budget) -> Result<Answer, PlayError> {
        let question = Question { position: self.position(), options: Options { turn_only: true, ..options } };
        self.solver.answer(question, budget).map_err(|error| PlayError(error.to_string()))
    }

    /// Who wins from here, with every winning move. A whole answer is kept until the position changes.
    pub fn analyse(&mut self, budget: &Budget) -> Result<&Answer, PlayError> {
        self.analyse_with(false, budget)
    }

    /// The same, with all that one of the ruleset's overlays shows.
    pub fn analyse_for(&mut self, overlay: &str, budget: &Budget) -> Result<&Answer, PlayError> {
        let overlay = self.ruleset().overlay(overlay).map_err(|error| PlayError(error.0))?;
        self.analyse_with(overlay.has_move_values, budget)
    }

    fn analyse_with(&mut self, move_values: bool, budget: &Budget) -> Result<&Answer, PlayError> {
        let serves = |old: &Answer| old.stopped().is_none() && old.question().options.move_values == move_values;
        let answer = match self.analysis.take().filter(serves) {
            Some(answer) => answer,
            None => self.ask(Options { all_moves: true, move_values, ..Options::default() }, budget)?,
        };
        Ok(self.analysis.insert(answer))
    }

    /// Whose turn it is or who has won, as a phrase.
    pub fn status(&self) -> String {
        let side = |player| self.ruleset().side(player);
        self.winner()
            .map_or_else(|| format!("{} to move", side(self.mover())), |winner| format!("{} wins", side(winner)))
    }

    /// A picture of the position, with the last move marked. The first call lays the graph out.
    pub fn scene(&mut self) -> Result<Scene, TooLargeToDraw> {
        let layout = self.layout.take().map_or_else(|| Layout::new(self.graph()), Ok)?;
        let mut scene = self.position().scene(&self.line(), &layout);
        self.layout = Some(layout);
        self.nodes[self.current].made().inspect(|made| scene.mark_move(made, Role::Last));
        scene.caption = self.status();
        Ok(scene)
    }

    /// The picture with one of the ruleset's overlays, by name. It shows the last analysis here, if that has enough.
    pub fn scene_with(&mut self, overlay: &str, budget: &Budget) -> Result<Scene, PlayError> {
        let overlay = self.ruleset().overlay(overlay).map_err(|error| PlayError(error.0))?;
        let mut scene = self.scene().map_err(|error| PlayError(error.to_string()))?;
        let answer = match &self.analysis {
            Some(old) if old.question().options.move_values >= overlay.has_move_values => old,
            _ => self.analyse_with(overlay.has_move_values, budget)?,
        };
        answer.draw(overlay, &mut scene, budget);
        Ok(scene)
    }
}
