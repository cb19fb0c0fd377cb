//! What every game offers to playing and showing. No solver goes through it.

use super::Level;
use graphgames_core::budget::Budget;
use graphgames_core::random::Random;
use graphgames_core::{EdgeId, Graph, Move, VertexId};
use graphgames_scene::{Layout, Scene};

/// One of the two players, in the order of [`Ruleset::sides`](super::Ruleset::sides).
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

/// A position to start from. A game refuses the parts that it has no use for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The terminals, if they are not the vertices named `s` and `t`.
    pub terminals: Option<[VertexId; 2]>,
    /// Edges that Short has secured.
    pub secured: Vec<EdgeId>,
    /// Edges that Cut has deleted.
    pub deleted: Vec<EdgeId>,
    /// Vertices that are gone.
    pub removed: Vec<VertexId>,
}

impl Start {
    /// Refuses vertices of another graph. Each game checks the rest.
    pub(crate) fn check(&self, graph: &Graph) -> Result<(), String> {
        match self.terminals.iter().flatten().chain(&self.removed).all(|vertex| vertex.index() < graph.vertex_count()) {
            true => Ok(()),
            false => Err("the position names a vertex that the graph does not have".into()),
        }
    }

    /// The vertices that are gone, for a game whose positions are nothing more.
    pub(crate) fn only_removed(&self) -> Result<&[VertexId], String> {
        match self.terminals.is_none() && self.secured.is_empty() && self.deleted.is_empty() {
            true => Ok(&self.removed),
            false => Err("this game has no terminals and no secured or deleted edges; remove vertices instead".into()),
        }
    }
}

/// How far an answer can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// An exact solver found it.
    Proved,
    /// It is a rule of thumb's guess.
    Heuristic,
    /// The budget ran out, and there is no answer.
    Unknown,
}

/// Who wins a position, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the winner and the list of moves are proved and complete.
    pub certainty: Certainty,
    /// Who wins with best play, if that is proved.
    pub winner: Option<Player>,
    /// The Grundy value, if the game is impartial and that is proved.
    pub grundy: Option<u32>,
    /// Moves that are proved to win for the player to move, ascending.
    pub winning_moves: Vec<Move>,
    /// The reasons, as lines for a person.
    pub lines: Vec<String>,
}

impl Analysis {
    pub(crate) fn unknown(why: impl std::fmt::Display) -> Self {
        let lines = vec![format!("The winner is unknown: {why}.")];
        Self { certainty: Certainty::Unknown, winner: None, grundy: None, winning_moves: Vec::new(), lines }
    }
}

/// An opponent's move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub chosen: Move,
    /// Why, as a phrase for a person.
    pub reason: String,
    /// Proved if no other move has a better outcome, and otherwise heuristic.
    pub certainty: Certainty,
}

pub(crate) trait Game: Send {
    fn mover(&self) -> Player;

    /// Who has won, if the game is over.
    fn winner(&self) -> Option<Player>;

    /// Ascending, and empty exactly when the game is over.
    fn legal_moves(&self) -> Vec<Move>;

    /// Makes a move, or says why not. Returns the form of it that `legal_moves` lists.
    fn play(&mut self, made: &Move) -> Result<Move, String>;

    /// Takes back the last move. There is one.
    fn undo(&mut self);

    /// The current position, as a start for another game.
    fn position(&self) -> Start;

    /// Who wins with best play, if the budget suffices.
    fn verdict(&mut self, budget: &Budget) -> Option<Player> {
        self.analyse(budget).winner
    }

    fn analyse(&mut self, budget: &Budget) -> Analysis;

    /// `level` is one of the ruleset's, and the game is still on.
    fn choose(&mut self, level: &Level, random: &mut Random, budget: &Budget) -> Choice;

    fn scene(&self, layout: &Layout) -> Scene;

    /// Adds one of the ruleset's overlays to a scene of this position.
    fn overlay(&mut self, name: &str, scene: &mut Scene, budget: &Budget);
}
