//! One model of a game, which every front end is written against and every family of games implements.
//!
//! A [`Position`] of a [`Ruleset`], with [`Options`], is a [`Question`]. A [`Solver`] makes an [`Answer`] of it, of which
//! JSON, prose, pictures and the [`Certificate`] are views.

#![warn(missing_docs)]

mod answer;
mod certificate;
pub mod family;
pub mod fields;
mod position;
mod question;
mod ruleset;
mod solver;
mod symmetry;
mod why;

pub use answer::{Answer, Certainty, Choice, Known};
pub use certificate::{Certificate, CertificateError};
pub use position::{Player, Position, Start};
pub use question::{Options, Question};
pub use ruleset::{Feature, Level, MISERE, Overlay, Ruleset, UnknownName};
pub use solver::{SolveError, Solver};
pub use why::{Step, Why};
