//! What solving a position gives, in the same form for every game.

use std::{fmt, io};

use super::fields::Fields;
use super::{Options, SolveError, Start};
use graphgames_core::Graph;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::pool::Pool;
use graphgames_impartial::Engine;
use graphgames_scene::{Layout, Scene};

/// How many items a list in an explanation names.
const SHOWN: usize = 12;

/// Why there is no certificate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// The game is a user's rule.
    #[error("a rule from your own code can have no certificate, since the checker does not have that code")]
    UsersRule,
    /// The proof would pass this limit.
    #[error("{0}")]
    #[non_exhaustive]
    Limit(String),
    /// The budget ran out.
    #[error("the proof is unfinished: {0}")]
    Stopped(Stop),
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Everything that a ruleset's solver is given.
pub(crate) struct Question<'a> {
    pub(super) graph: &'a Graph,
    pub(super) start: &'a Start,
    pub(super) options: &'a Options,
    pub(super) budget: &'a Budget,
    /// Whether a certificate will be asked for, so that a position which cannot have one is refused at once.
    pub(super) expects_proof: bool,
    pub(super) pool: Option<&'a dyn Pool>,
}

/// A game's own form of an answer. Nothing is formatted, drawn or proved until it is asked for.
pub(super) trait GameAnswer: Send + Sync {
    fn outcome(&self) -> Option<&'static str>;

    fn grundy(&self) -> Option<u32> {
        None
    }

    fn stopped(&self) -> Option<Stop> {
        None
    }

    fn unsaved(&self) -> Option<SolveError> {
        None
    }

    fn fields(&self) -> Fields;

    /// A list names at most `most` items.
    fn explain(&self, most: usize) -> Vec<String>;

    fn scene(&self, layout: &Layout) -> Scene;

    fn prove(
        &self,
        engine: &mut Engine,
        out: &mut (dyn io::Write + Send),
        budget: &Budget,
    ) -> Result<(), CertificateError>;
}

/// What was proved about a position.
pub struct Answer(pub(super) Box<dyn GameAnswer>);

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Answer").field(&self.to_json()).finish()
    }
}

impl Answer {
    /// `first` or `second` if that player wins whichever side starts, the winning side in lower case if it does not
    /// matter who starts, or `unknown` if the search was stopped.
    pub fn outcome(&self) -> &'static str {
        self.0.outcome().filter(|_| self.stopped().is_none()).unwrap_or("unknown")
    }

    /// The Grundy value, if the game has one and the search found it and was not stopped.
    pub fn grundy(&self) -> Option<u32> {
        self.0.grundy().filter(|_| self.stopped().is_none())
    }

    /// Why the search ended early, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.stopped()
    }

    /// Why the checkpoint could not be saved at the end, or why a cluster broke off the search. The answer holds.
    pub fn unsaved(&self) -> Option<SolveError> {
        self.0.unsaved()
    }

    /// The object that `graphgames solve --json` prints, with the winning moves.
    pub fn to_json(&self) -> String {
        self.fields().to_json()
    }

    /// What [`Answer::to_json`] writes.
    pub fn fields(&self) -> Fields {
        self.0.fields()
    }

    /// Lines for a person. The wording may change between releases.
    pub fn explain(&self) -> Vec<String> {
        self.0.explain(SHOWN)
    }

    /// The same with every list whole.
    pub fn explain_whole(&self) -> Vec<String> {
        self.0.explain(usize::MAX)
    }

    /// A picture of the answer, on a layout of the graph that was solved.
    pub fn scene(&self, layout: &Layout) -> Scene {
        self.0.scene(layout)
    }
}
