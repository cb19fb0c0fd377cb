//! What a game tells the engine.

use std::fmt::Display;
use std::ops::Range;

use super::kernel::compact::Compact;
use super::kernel::moves::MoveList;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::text::grouped;

/// The most moves that a listed position may have.
pub(crate) const MOST_MOVES: usize = 1_000_000;
/// How many moves, or steps towards one, go by between looks at the clock.
const STRIDE: usize = 1 << 10;

/// An impartial game in which a move deletes some vertices of one component.
///
/// The rule is shown one component at a time, as a simple graph. Its moves must follow from that graph's shape alone:
/// not from the vertices' numbers, and not from earlier calls. Renumbering the graph must renumber the moves likewise.
pub trait Rule: Send + Sync {
    /// The game's name in saved games and checkpoints. Choose another whenever the moves change.
    fn id(&self) -> &str;

    /// Adds each set of vertices that a move may delete.
    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError>;

    /// The reason why a shortcut is sound in this game, if it is. By default none is used.
    fn allows(&self, _shortcut: Shortcut) -> Option<&str> {
        None
    }

    /// The rules in a sentence, for players.
    fn about(&self) -> &str {
        "A move deletes some vertices."
    }
}

/// A way to search less, with what it needs of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortcut {
    /// Drops a vertex if each of its neighbours carries some other leaf. That must change no value.
    Leaves,
    /// Tries one of the moves that differ by twin vertices. It needs no more than every rule promises.
    Twins,
    /// Gives the value 0, in normal play, to a graph with an involution that sends no vertex to itself or a neighbour.
    /// The image of each move must be a reply that restores the symmetry.
    Pairing,
    /// Tabulates the values of paths, in normal play. It needs no more than every rule promises.
    Paths,
    /// Drops small components that equal a nim heap in every misère sum. It needs no more than every rule promises.
    Heaps,
}

impl Shortcut {
    pub(crate) const ALL: [Self; 5] = [Self::Leaves, Self::Twins, Self::Pairing, Self::Paths, Self::Heaps];
}

/// A connected simple graph: one component of a position. Its vertices count from 0, in no fixed order.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    graph: &'a Compact,
    /// The number in `graph` of vertex 0.
    first: usize,
    order: usize,
}

impl<'a> Piece<'a> {
    /// All of a graph, connected or not.
    pub(crate) fn whole(graph: &'a Compact) -> Self {
        Self { graph, first: 1, order: graph.order() }
    }

    /// The components of a graph that numbers them one after another, each breadth first.
    pub(crate) fn all(graph: &'a Compact) -> impl Iterator<Item = Self> {
        let mut next = 1;
        std::iter::from_fn(move || {
            let (first, mut last) = (next, Some(next).filter(|&first| first <= graph.order())?);
            while next <= last {
                last = graph.padded(next).fold(last, usize::max);
                next += 1;
            }
            Some(Self { graph, first, order: next - first })
        })
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Every vertex.
    pub fn vertices(&self) -> Range<usize> {
        0..self.order
    }

    /// The neighbours of a vertex.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + use<'a> {
        assert!(vertex < self.order, "a piece of {} vertices has no vertex {vertex}", self.order);
        let first = self.first;
        self.graph.neighbours(first + vertex).map(move |other| other - first)
    }

    /// The number of neighbours of a vertex.
    pub fn degree(&self, vertex: usize) -> usize {
        self.neighbours(vertex).count()
    }

    /// Each edge once.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> + use<'a> {
        let piece = *self;
        piece.vertices().flat_map(move |a| piece.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]))
    }
}

/// Collects the moves of one [`Piece`].
#[derive(Debug)]
pub struct Moves<'a> {
    list: &'a mut MoveList,
    piece: Piece<'a>,
    most: usize,
    meter: &'a Meter,
    steps: usize,
    set: Vec<u16>,
}

impl<'a> Moves<'a> {
    /// Adds to `list` until that has `most` moves.
    pub(crate) fn new(list: &'a mut MoveList, piece: Piece<'a>, most: usize, meter: &'a Meter) -> Self {
        Self { list, piece, most, meter, steps: 0, set: Vec::new() }
    }

    /// Adds the move that deletes these vertices, of which there is at least one.
    ///
    /// Pass an error on with `?`. It is also how a budget ends a long list.
    pub fn add(&mut self, vertices: impl IntoIterator<Item = usize>) -> Result<(), RuleError> {
        let Piece { first, order, .. } = self.piece;
        self.set.clear();
        for vertex in vertices {
            if vertex >= order {
                return Err(RuleError::new(format!(
                    "a move deletes {vertex}, and the vertices are 0 to {}",
                    order - 1
                )));
            }
            self.set.push((first + vertex) as u16);
        }
        if self.set.is_empty() {
            return Err(RuleError::new("a move deletes no vertex, so the game would never end"));
        }
        if self.list.len() >= self.most {
            return Err(RuleError(Cause::TooManyMoves));
        }
        self.set.sort_unstable();
        self.set.dedup();
        self.list.push_set(&self.set);
        self.step()
    }

    /// Counts work that may yield no move.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), RuleError> {
        self.steps += 1;
        if self.steps.is_multiple_of(STRIDE) { Ok(self.meter.check()?) } else { Ok(()) }
    }
}

/// Why a rule was refused, or could not list a position's moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RuleError(pub(crate) Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Failed(String),
    #[error("a position has more than {} moves, which is the limit for this game", grouped(MOST_MOVES))]
    TooManyMoves,
    #[error("a component has {} vertices, and the limit for this game is {}", grouped(.0), grouped(super::kernel::compact::MAX_ORDER))]
    TooLarge(usize),
    #[error(transparent)]
    Stopped(Stop),
}

impl RuleError {
    /// Why the budget ran out, if that is all that went wrong.
    pub fn stop(&self) -> Option<Stop> {
        if let Cause::Stopped(stop) = self.0 { Some(stop) } else { None }
    }

    /// A failure of the rule's own. It ends the search, and reaches whoever asked for that.
    pub fn new(reason: impl Display) -> Self {
        Self(Cause::Failed(reason.to_string()))
    }

    /// Whether the rule is at fault, and not the position.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self.0, Cause::Failed(_))
    }
}

impl From<Stop> for RuleError {
    fn from(stop: Stop) -> Self {
        Self(Cause::Stopped(stop))
    }
}
