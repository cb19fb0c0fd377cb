//! What solving a position gives, in the same form for every game.

use std::{fmt, io};

use super::fields::Fields;
use super::{Options, Start};
use crate::Graph;
use crate::budget::{Budget, Stop};
use crate::certificate::{ADVICE, ProofError};
use crate::kayles;
use crate::pool::Pool;
use crate::scene::{Layout, Scene};

/// How many items a list in an explanation names.
const SHOWN: usize = 12;

/// A position that cannot be solved as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The game's solver lacks something that the options ask for.
    #[error("{0}")]
    Unsupported(String),
    /// The position is impossible or too large.
    #[error("{0}")]
    Position(String),
    /// A checkpoint or a cluster failed.
    #[error("{0}")]
    Resource(String),
    /// A user's rule failed. Nothing that rests on the failed call has been kept.
    #[error("the rule failed: {0}")]
    Rule(String),
}

impl From<kayles::SolveError> for SolveError {
    fn from(error: kayles::SolveError) -> Self {
        match error {
            kayles::SolveError::Checkpoint { .. } | kayles::SolveError::Cluster(_) => Self::Resource(error.to_string()),
            kayles::SolveError::Rule(error) if error.is_own() => Self::Rule(error.to_string()),
            _ => Self::Position(error.to_string()),
        }
    }
}

/// Why there is no certificate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// The game has no JSON certificates.
    #[error("this game has no JSON certificates; {ADVICE}")]
    Unsupported,
    /// The game is a user's rule.
    #[error("a rule from your own code can have no certificate, since the checker does not have that code")]
    UsersRule,
    /// The proof would pass this limit.
    #[error("{0}")]
    #[non_exhaustive]
    Limit(String),
    /// The proof is too large, or the budget ran out.
    #[error(transparent)]
    Proof(#[from] ProofError),
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The two kinds of certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    Json,
    Proof,
}

/// Everything that a ruleset's solver is given.
pub(crate) struct Question<'a> {
    pub(super) graph: &'a Graph,
    pub(super) start: &'a Start,
    pub(super) options: &'a Options,
    pub(super) budget: &'a Budget,
    /// What will be asked for afterwards, so that a position which cannot have it is refused at once.
    pub(super) expected: Option<Evidence>,
    pub(super) pool: Option<&'a dyn Pool>,
}

/// A game's own form of an answer. Nothing is formatted, drawn or proved until it is asked for.
pub(super) enum Solved {
    Shannon(crate::shannon::Solution),
    Impartial(super::impartial::Solved),
}

/// What every game's answer offers.
pub(super) trait GameAnswer {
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
}

/// What was proved about a position.
pub struct Answer(pub(super) Box<Solved>);

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Answer").field(&self.to_json()).finish()
    }
}

impl Answer {
    fn inner(&self) -> &dyn GameAnswer {
        match &*self.0 {
            Solved::Shannon(solution) => solution,
            Solved::Impartial(solved) => solved,
        }
    }

    /// `first` or `second` if that player wins whichever side starts, the winning side in lower case if it does not
    /// matter who starts, or `unknown` if the search was stopped.
    pub fn outcome(&self) -> &'static str {
        self.inner().outcome().filter(|_| self.stopped().is_none()).unwrap_or("unknown")
    }

    /// The Grundy value, if the game has one and the search found it and was not stopped.
    pub fn grundy(&self) -> Option<u32> {
        self.inner().grundy().filter(|_| self.stopped().is_none())
    }

    /// Why the search ended early, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.inner().stopped()
    }

    /// Marks the answer as incomplete, because its certificate's budget ran out.
    #[doc(hidden)]
    pub fn stop(&mut self, stop: Stop) {
        if let Solved::Impartial(solved) = &mut *self.0 {
            solved.solution.stopped = Some(stop);
        }
    }

    /// Why the checkpoint could not be saved at the end, or why a cluster broke off the search. The answer holds.
    pub fn unsaved(&self) -> Option<SolveError> {
        self.inner().unsaved()
    }

    /// The object that `graphgames solve --json` prints, with the winning moves.
    pub fn to_json(&self) -> String {
        self.fields().to_json()
    }

    /// What [`Answer::to_json`] writes.
    #[doc(hidden)]
    pub fn fields(&self) -> Fields {
        self.inner().fields()
    }

    /// Lines for a person. The wording may change between releases.
    pub fn explain(&self) -> Vec<String> {
        self.inner().explain(SHOWN)
    }

    /// The same with every list whole.
    pub(crate) fn explain_whole(&self) -> Vec<String> {
        self.inner().explain(usize::MAX)
    }

    /// A picture of the answer, on a layout of the graph that was solved.
    pub fn scene(&self, layout: &Layout) -> Scene {
        self.inner().scene(layout)
    }
}
