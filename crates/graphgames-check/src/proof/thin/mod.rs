//! Proofs about a core with long arms. The file gives the shape, and the checker derives its moves and fills in its tables.
//!
//! | File | Job |
//! | --- | --- |
//! | `shape.rs` | Cores and arms, and the graphs that they make. No reasoning. |
//! | `moves.rs` | What the moves leave of a shape |
//! | `tables.rs` | The values of every type of fragment, and their periods |
//! | `period.rs`, `strip.rs`, `theorem.rs` | The proof of a period; version 2 of it; what it says of the family |
//! | `placed.rs` | The components of a position that have such a shape |

mod moves;
pub(super) mod period;
pub(super) mod placed;
mod shape;
pub(super) mod strip;
mod tables;
mod theorem;
