//! Solving many graphs: lines of graph6 or sparse6 go in, and rows come out in the same order.

mod chunk;
mod lines;
mod pipeline;
#[cfg_attr(not(feature = "store"), path = "no_store.rs")]
mod store;
mod workers;

pub use pipeline::{Census, Settings, Shard};
#[cfg(feature = "store")]
pub use store::{Helper, Merged, Terms, keep_stores, merge};
pub use workers::Worker;

/// Why a census cannot go on. A line that cannot be solved is not such a reason: it gets a row.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CensusError(String);
