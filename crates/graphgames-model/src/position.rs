//! A game with its convention, a graph, and what has been played on it.

use crate::family::Game;
use crate::{Feature, Ruleset};
use graphgames_core::{Graph, Move, VertexId};
use graphgames_scene::{Layout, Scene};

/// One of the two players, in the order of [`Ruleset::sides`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Short, or the first player of an impartial game.
    One,
    /// Cut, or the second player of an impartial game.
    Two,
}

impl Player {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The other player.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// What has been marked on a graph. A game refuses the parts that it has no [`Feature`] for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The terminals, if they are not the graph's own.
    pub terminals: Option<[VertexId; 2]>,
    /// Further vertices that must be joined to them.
    pub more_terminals: Vec<VertexId>,
    /// What the first side has claimed, such as the edges that Short has secured.
    pub secured: Vec<Move>,
    /// What the second side has claimed, such as the edges that Cut has deleted.
    pub deleted: Vec<Move>,
    /// Vertices that are gone.
    pub removed: Vec<VertexId>,
}

impl Start {
    /// Every terminal that it names.
    pub fn all_terminals(&self) -> Vec<VertexId> {
        self.terminals.iter().flatten().chain(&self.more_terminals).copied().collect()
    }

    /// Takes two or more terminals.
    pub fn set_terminals(&mut self, all: &[VertexId]) -> Result<(), &'static str> {
        let (&pair, more) = all.split_first_chunk().ok_or("there must be at least two terminals")?;
        (self.terminals, self.more_terminals) = (Some(pair), more.into());
        Ok(())
    }
}

/// A position of any game.
#[derive(Clone, Debug)]
pub struct Position {
    /// The game.
    pub ruleset: &'static Ruleset,
    /// The board.
    pub graph: Graph,
    /// What has been marked on it.
    pub start: Start,
    /// Whose turn it is.
    pub mover: Player,
}

impl Position {
    /// The bare board, with [`Player::One`] to move.
    pub fn new(ruleset: &'static Ruleset, graph: &Graph) -> Self {
        Self { ruleset, graph: graph.clone(), start: Start::default(), mover: Player::One }
    }

    /// Whether the game needs terminals, and neither the start nor the graph names any.
    pub fn lacks_terminals(&self) -> bool {
        self.ruleset.has(Feature::Terminals)
            && self.start.terminals.or_else(|| self.graph.default_terminals()).is_none()
    }

    /// Takes the graph's own terminals if it needs them, and refuses marks of another game or another graph.
    pub fn check(&mut self) -> Result<(), String> {
        let Self { ruleset, graph, start, .. } = self;
        let is_claimed = !(start.secured.is_empty() && start.deleted.is_empty());
        ruleset.allow(start.terminals.is_some(), Feature::Terminals)?;
        ruleset.allow(!start.more_terminals.is_empty(), Feature::ManyTerminals)?;
        ruleset.allow(is_claimed, Feature::Claims)?;
        ruleset.allow(!start.removed.is_empty(), Feature::Removed)?;
        if ruleset.has(Feature::Terminals) && start.terminals.is_none() {
            let missing = || format!("{} needs two terminals", ruleset.title);
            start.terminals = Some(graph.default_terminals().ok_or_else(missing)?);
        }
        match start
            .terminals
            .iter()
            .flatten()
            .chain(&start.more_terminals)
            .chain(&start.removed)
            .all(|vertex| vertex.index() < graph.vertex_count())
        {
            true => Ok(()),
            false => Err("the position names a vertex that the graph does not have".into()),
        }
    }

    /// Checks the position, and begins a game from it.
    pub fn begin(&mut self) -> Result<Box<dyn Game>, String> {
        self.check()?;
        self.ruleset.family.start(self)
    }

    /// A picture of a checked position, on a layout of its graph. The moves `played` have led to it.
    pub fn scene(&self, played: &[Move], layout: &Layout) -> Scene {
        self.ruleset.family.picture(self, played, layout)
    }
}
