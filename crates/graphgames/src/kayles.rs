//! Arc Kayles and Node Kayles, as plain typed functions over the [engine](crate::impartial).
//!
//! ```
//! use graphgames::budget::Budget;
//! use graphgames::kayles::{self, Options, Position, Variant};
//!
//! let cram = Position::new(&graphgames::boards::build("grid:4x5")?, Variant::Arc);
//! let solution = kayles::solve(&cram, &Options::default(), &Budget::default())?;
//! assert_eq!(solution.grundy, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use super::certificate::ProofError;
pub use super::impartial::proof::json::Proof;
pub use super::impartial::solution::{Component, Outcome, SolveError};
pub use super::options::Options;
use crate::budget::{Budget, Stop};
use crate::impartial::proof::json;
use crate::impartial::{self, AnyRule, Deletion, Engine};
use crate::{Graph, Move, VertexId};

/// Which game is played. In both, whoever cannot move loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// A move removes both ends of an edge. On a grid this is Cram.
    Arc,
    /// A move removes a vertex and its neighbours.
    Node,
}

impl Variant {
    fn rule(self) -> AnyRule {
        match self {
            Self::Arc => AnyRule::Arc,
            Self::Node => AnyRule::Node,
        }
    }
}

fn as_move(made: Deletion) -> Move {
    match made {
        Deletion::Edge(edge) => Move::Edge(edge),
        Deletion::Star(vertex) => Move::Vertex(vertex),
        Deletion::Set(_) => unreachable!("neither game lists its moves as sets"),
    }
}

/// A move that the position does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(&'static str);

/// A graph and its surviving vertices.
#[derive(Clone, Debug)]
pub struct Position {
    variant: Variant,
    inner: impartial::Position,
}

impl Position {
    /// The start of a game: every vertex survives.
    pub fn new(graph: &Graph, variant: Variant) -> Self {
        Self { variant, inner: impartial::Position::new(graph) }
    }

    /// Sets up a position by removing any vertices.
    pub fn without(mut self, removed: impl IntoIterator<Item = VertexId>) -> Self {
        self.inner = self.inner.without(removed);
        self
    }

    /// The board.
    pub fn graph(&self) -> &Graph {
        self.inner.graph()
    }

    /// The game.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether a vertex survives.
    pub fn is_alive(&self, vertex: VertexId) -> bool {
        self.inner.is_alive(vertex)
    }

    /// Every move, ascending.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.variant.rule().legal_moves(&self.inner, &Budget::default().start());
        moves.expect("neither game can fail to list its moves").into_iter().map(as_move).collect()
    }

    /// Makes a move.
    pub fn play(&mut self, made: Move) -> Result<(), IllegalMove> {
        let made = match (self.variant, made) {
            (Variant::Arc, Move::Edge(edge)) => self.inner.edge_move(edge),
            (Variant::Node, Move::Vertex(vertex)) => self.inner.star_move(vertex),
            (Variant::Arc, Move::Vertex(_)) => Err("a move is an edge, not a vertex"),
            (Variant::Node, Move::Edge(_)) => Err("a move is a vertex, not an edge"),
        };
        self.inner.make(&made.map_err(IllegalMove)?);
        Ok(())
    }
}

/// What a search proved. Unless it was stopped, that is all it was asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins, if that was proved.
    pub outcome: Option<Outcome>,
    /// The Grundy value, if that was found.
    pub grundy: Option<u32>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
    /// Moves proved to win, ascending.
    pub winning_moves: Vec<Move>,
    /// With [`Options::move_values`], moves in ascending order and the value of the whole position after each.
    pub move_values: Vec<(Move, u32)>,
    /// The components that hold a move, in order of their first vertex.
    pub components: Vec<Component>,
    /// How many positions were searched.
    pub positions: u64,
    /// Why the search ended early, if it did.
    pub stopped: Option<Stop>,
    /// Why the checkpoint could not be saved at the end, if it could not. The rest of the solution holds.
    pub unsaved: Option<SolveError>,
}

/// Finds the outcome, the Grundy value and the winning moves, as far as the budget allows.
pub fn solve(position: &Position, options: &Options, budget: &Budget) -> Result<Solution, SolveError> {
    Solver::new().solve(position, options, budget)
}

/// A solver that keeps what it learns.
///
/// Its table is keyed by graphs up to isomorphism, so it serves later positions, other graphs, both games and both
/// conventions. It is emptied when a call brings a different memory budget.
///
/// ```
/// use graphgames::budget::Budget;
/// use graphgames::kayles::{Options, Position, Solver, Variant};
///
/// let mut solver = Solver::new();
/// let mut solve = |board| {
///     let position = Position::new(&graphgames::boards::build(board).unwrap(), Variant::Arc);
///     solver.solve(&position, &Options::default(), &Budget::default()).unwrap()
/// };
/// assert!(solve("spider:3,4,5").positions > 0);
/// assert_eq!(solve("spider:5,3,4").positions, 0);
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    engine: Engine,
}

impl Solver {
    /// A solver that knows nothing yet. It takes memory as it needs it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Another solver with the same table, for another thread. Give both the same memory budget.
    pub fn share(&self) -> Self {
        Self { engine: self.engine.share() }
    }

    /// Does what [`solve`] does, with the help of earlier calls.
    pub fn solve(&mut self, position: &Position, options: &Options, budget: &Budget) -> Result<Solution, SolveError> {
        let found = self.engine.solve(&position.variant.rule(), &position.inner, options, budget)?;
        Ok(Solution {
            outcome: found.outcome,
            grundy: found.grundy,
            at_least: found.at_least,
            winning_moves: found.winning_moves.into_iter().map(as_move).collect(),
            move_values: found.move_values.into_iter().map(|(made, value)| (as_move(made), value)).collect(),
            components: found.components,
            positions: found.positions,
            stopped: found.stopped,
            unsaved: found.unsaved,
        })
    }

    /// Proves the value, or with [`Options::outcome_only`] the outcome. Only that option and `misere` matter here.
    ///
    /// The limits are 128 surviving vertices, three million facts, and five million positions searched for them.
    pub fn prove(&mut self, position: &Position, options: &Options, budget: &Budget) -> Result<Proof, ProofError> {
        let proof =
            json::prove(&mut self.engine, &position.variant.rule(), &position.inner, options, budget, json::LIMITS);
        proof.expect("the format has both games")
    }
}
