//! What a family of games implements. Hot code is monomorphic, and no search goes through these traits.

use std::any::Any;
use std::io::Write;

use crate::fields::Component;
use crate::{
    CertificateError, Choice, Known, Level, Player, Position, Question, Ruleset, SolveError, Solver, Start, Why,
};
use graphgames_core::budget::Budget;
use graphgames_core::pool::Pool;
use graphgames_core::random::Random;
use graphgames_core::{Graph, Move};
use graphgames_scene::{Layout, Scene};

/// How the games of one family are played and solved. It is given only positions that have been checked.
pub trait Family: Any + std::fmt::Debug + Sync {
    /// Begins a game.
    fn start(&'static self, position: &Position) -> Result<Box<dyn Game>, String>;

    /// A search that knows nothing yet.
    fn search(&'static self) -> Box<dyn Search>;

    /// A picture of a position, which the moves `played` have led to.
    fn picture(&self, position: &Position, played: &[Move], layout: &Layout) -> Scene;

    /// The same game in misère play, if it has that and is not that already.
    fn misere(&self, _: &Ruleset) -> Option<Ruleset> {
        None
    }

    /// What the game ignores of a graph, if anything.
    fn ignores(&self, _: &Graph) -> Option<String> {
        None
    }
}

/// A game in play.
pub trait Game: Send {
    /// Who has won if the game is over, with `mover` to move.
    fn winner(&self, mover: Player) -> Option<Player>;

    /// Ascending, and empty exactly when the game is over.
    fn legal_moves(&self) -> Vec<Move>;

    /// Makes a move, or says why not. Returns the form of it that `legal_moves` lists.
    fn play(&mut self, mover: Player, made: &Move) -> Result<Move, String>;

    /// Takes back the last move. There is one.
    fn undo(&mut self);

    /// What has been played, as a start for another game.
    fn reached(&self) -> Start;

    /// An opponent's move. The game is still on.
    fn choose(&mut self, turn: Turn) -> Choice;
}

/// What an opponent is given.
pub struct Turn<'a> {
    /// Whose move it makes.
    pub mover: Player,
    /// One of the ruleset's.
    pub level: &'a Level,
    /// The solver that also analyses this game.
    pub solver: &'a mut Solver,
    /// For every choice that is left to chance.
    pub random: Random,
    /// What it may spend.
    pub budget: &'a Budget,
}

/// A family's solver, with what it has learnt.
pub trait Search: Any + Send {
    /// The question asks for no feature that the game lacks.
    fn solve(
        &mut self,
        question: &Question,
        pool: Option<&dyn Pool>,
        budget: &Budget,
    ) -> Result<Box<dyn Findings>, SolveError>;

    /// Another search with the same table, for another thread.
    fn share(&self) -> Box<dyn Search>;

    /// Runs a task that `solve` gave to a pool, and returns its reply.
    fn serve(&mut self, _task: &str, _: &Budget) -> Result<String, String> {
        Err("this game gives no tasks to a cluster".into())
    }
}

/// What a search found. Nothing is listed, worded, drawn or proved until it is asked for.
pub trait Findings: Send + Sync {
    /// The part that is cheap to give.
    fn known(&self) -> Known;

    /// The moves that are proved to win for `mover`.
    fn winning_moves(&self, mover: Player) -> Box<dyn Iterator<Item = Move> + '_>;

    /// The value after each move, as far as those were found.
    fn move_values(&self) -> Vec<(Move, u32)> {
        Vec::new()
    }

    /// The parts that are separate games.
    fn components(&self) -> Vec<Component> {
        Vec::new()
    }

    /// Lines for a person, in which a list names at most `most` items. With a `mover`, they are about that turn of a
    /// game, and the first says who wins.
    fn explain(&self, question: &Question, mover: Option<Player>, most: usize) -> Vec<String>;

    /// The shortest argument that it has for a finished search, with the question's side to move. `solver` is of this
    /// game. A step needs an argument for the value.
    fn why(&self, question: &Question, solver: &mut Solver, budget: &Budget) -> Why;

    /// Adds one of the ruleset's overlays to a picture of the position. The winning moves are not its to mark.
    fn overlay(&self, name: &str, mover: Player, scene: &mut Scene, budget: &Budget);

    /// Writes a certificate of a finished search. `solver` is of this game.
    fn prove(
        &self,
        question: &Question,
        solver: &mut Solver,
        out: &mut (dyn Write + Send),
        budget: &Budget,
    ) -> Result<(), CertificateError>;
}
