//! Certificates, as `docs/certificates.md` specifies them.
//!
//! A `.ggproof` comes from a walk down from the root, with the search as its oracle. So it holds only the facts that
//! the answer needs, costs a plain solve nothing, and does not care how the table was filled or what it has forgotten.

mod bits;
mod claims;
mod facts;
mod ledger;
mod misere;
mod normal;
mod prover;

pub(crate) use claims::{Fault, Statement, table_share};
pub(crate) use facts::{Facts, Sent};
