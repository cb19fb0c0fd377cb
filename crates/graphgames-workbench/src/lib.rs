//! What the command, the page and Python share: requests, censuses, sequences, stores and worksheets.
//!
//! It serves the front ends of the same release, and is no public interface.

pub mod app;
#[cfg(feature = "threads")]
pub mod census;
pub mod sequence;
pub mod service;
pub mod worksheet;
