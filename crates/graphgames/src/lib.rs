//! Exact solvers for games on graphs.
//!
//! ```
//! use graphgames::{boards, distance};
//!
//! let map = boards::build("risk")?;
//! let alaska = map.find("alaska")?;
//! assert_eq!(distance::shell(&map, alaska, 1).len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod boards;
pub mod budget;
mod certificate;
mod clock;
pub mod distance;
pub mod formats;
pub mod graph;
pub mod impartial;
pub mod matroid;
pub mod network;
mod options;
pub mod play;
mod random;
pub mod rulesets;
pub mod scene;
pub mod shannon;
pub mod source;
mod sparsity;
#[cfg(test)]
mod testing;
mod union_find;

// These serve the command and the Python package of the same release, and are no part of the library's interface.
#[doc(hidden)]
pub mod app;
#[cfg(feature = "threads")]
#[doc(hidden)]
pub mod census;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod pool;
#[doc(hidden)]
pub mod sequence;
#[doc(hidden)]
pub mod service;
#[doc(hidden)]
pub mod text;

pub use graph::{EdgeId, Graph, Move, MoveKind, VertexId};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/networks.md")]
struct Manual;
