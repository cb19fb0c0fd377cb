//! The search that each thread runs: questions about values, and the order in which to ask them.

mod centre;
mod cost;
pub(crate) mod frame;
pub(crate) mod misere;
pub(crate) mod odds;
pub(crate) mod ordering;
mod questions;
pub(crate) mod root;
mod sums;
pub(crate) mod worker;
