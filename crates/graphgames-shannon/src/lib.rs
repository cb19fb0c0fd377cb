//! The Shannon switching game, on graphs and on matroids, and the network reports. All take polynomial time.

mod family;
pub mod matroid;
pub mod network;
pub mod shannon;
mod sparsity;

pub use family::SHANNON;
