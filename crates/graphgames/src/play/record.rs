//! The move tree, and the game at its current node.

use std::fmt;

use super::PlayError;
use crate::rulesets::{Analysis, Choice, Game, Level, Player, Ruleset, Start};
use graphgames_core::budget::Budget;
use graphgames_core::random::{Random, mix};
use graphgames_core::text::{listed, quoted};
use graphgames_core::{Graph, Move};
use graphgames_scene::{Layout, Role, Scene, TooLargeToDraw};

/// Everything about a game that is settled before its first move.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game.
    pub ruleset: &'static Ruleset,
    /// The board.
    pub graph: Graph,
    /// What to call the board. If it is a built-in board's name, share codes are short.
    pub name: String,
    /// The starting position.
    pub start: Start,
    /// Who moves first.
    pub first: Player,
    /// The level that plays each side, or `None` for a person.
    pub seats: [Option<&'static Level>; 2],
    /// The opponents' moves depend only on this and the position.
    pub seed: u64,
}

impl Setup {
    /// Two people at the start of a game, with [`Player::One`] to move.
    pub fn new(ruleset: &'static Ruleset, graph: &Graph) -> Self {
        let (name, start) = (String::new(), Start::default());
        Self { ruleset, graph: graph.clone(), name, start, first: Player::One, seats: [None; 2], seed: 0 }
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
    pub(crate) game: Box<dyn Game>,
    /// The layout for its pictures. The first picture makes one, unless it is given here.
    pub layout: Option<Layout>,
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Record")
            .field("game", &self.setup.ruleset.name)
            .field("line", &self.line())
            .finish_non_exhaustive()
    }
}

impl Record {
    /// Starts a game.
    pub fn new(setup: Setup) -> Result<Self, PlayError> {
        let mut setup = setup;
        // A saved graph has no marks, so the start must carry them.
        setup.start.terminals = setup.start.terminals.or(setup.graph.terminals.filter(|_| setup.ruleset.has_terminals));
        let Setup { ruleset, graph, start, first, seats, .. } = &setup;
        start.check(graph).map_err(PlayError)?;
        if !ruleset.is_partisan && *first != Player::One {
            return Err(PlayError(format!("in {} the player called {} starts", ruleset.title, ruleset.sides[0])));
        }
        if let Some(level) = seats.iter().flatten().find(|level| !ruleset.levels.contains(level)) {
            return Err(PlayError(format!("{} is a level of another game", level.name)));
        }
        let game = ruleset.start(graph, start, *first).map_err(PlayError)?;
        let root = Node { from: None, children: Vec::new(), ahead: None, ply: 0 };
        Ok(Self { setup, nodes: vec![root], current: 0, game, layout: None })
    }

    /// How the game began.
    pub fn setup(&self) -> &Setup {
        &self.setup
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
        let level = level.map(|name| self.setup.ruleset.level(name)).transpose();
        self.setup.seats[player.index()] = level.map_err(|error| PlayError(error.to_string()))?;
        Ok(())
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.game.mover()
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.game.winner()
    }

    /// Every move, ascending. There is none exactly when the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.game.legal_moves()
    }

    /// The current position, in the form that starts a game or a solve.
    pub fn position(&self) -> Start {
        self.game.position()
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
        let made = self.game.play(&made).map_err(PlayError)?;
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
        self.current = parent;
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
        let mut random = Random::new(mix(self.setup.seed) ^ mix(!(self.nodes[self.current].ply as u64)));
        self.winner().is_none().then(|| self.game.choose(level, &mut random, budget))
    }

    /// Who wins from here, with which moves, and why.
    pub fn analyse(&mut self, budget: &Budget) -> Analysis {
        self.game.analyse(budget)
    }

    /// Whose turn it is or who has won, as a phrase.
    pub fn status(&self) -> String {
        let side = |player| self.setup.ruleset.side(player);
        self.winner()
            .map_or_else(|| format!("{} to move", side(self.mover())), |winner| format!("{} wins", side(winner)))
    }

    /// A picture of the position, with the last move marked. The first call lays the graph out.
    pub fn scene(&mut self) -> Result<Scene, TooLargeToDraw> {
        let layout = self.layout.take().map_or_else(|| Layout::new(&self.setup.graph), Ok)?;
        let mut scene = self.game.scene(self.layout.insert(layout));
        self.nodes[self.current].made().inspect(|made| scene.mark_move(made, Role::Last));
        scene.caption = self.status();
        Ok(scene)
    }

    /// The picture with one of the ruleset's overlays, by name. It shows what the last analysis here found.
    pub fn scene_with(&mut self, overlay: &str, budget: &Budget) -> Result<Scene, PlayError> {
        let names = self.setup.ruleset.overlays.iter().map(|&(name, _)| name);
        if !names.clone().any(|name| name == overlay) {
            return Err(PlayError(format!(
                "there is no overlay {}; choose from {}",
                quoted(overlay),
                listed(names, 9)
            )));
        }
        let mut scene = self.scene().map_err(|error| PlayError(error.to_string()))?;
        self.game.overlay(overlay, &mut scene, budget);
        Ok(scene)
    }
}
