//! What every other crate of graphgames stands on: graphs, moves, budgets and files. It knows no game.

pub mod budget;
pub mod certificate;
mod clock;
pub mod distance;
pub mod files;
pub mod graph;
pub mod memory;
pub mod pool;
pub mod random;
pub mod symmetry;
pub mod tex;
pub mod text;
pub mod union_find;

pub use graph::{EdgeId, Graph, Move, MoveKind, VertexId};
