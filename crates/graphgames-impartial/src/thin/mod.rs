//! Thin families: two ends with n equal links between them, where every move in the middle cuts the board in two.
//!
//! Every position is then a sum of short pieces and of fragments, which are an end, some links and an end. There are
//! finitely many types of fragment, and their values obey a recurrence. `docs/certificates.md` has the argument, and
//! fixes the numbering and the constants that the checker must share.
//!
//! | File | Job |
//! | --- | --- |
//! | `strip.rs` | Links, ends, and the graphs that they make |
//! | `short.rs` | Moves, and the values of short pieces |
//! | `derive.rs` | The types and their recurrence, from the rule |
//! | `table.rs` | Filling in the values, and Guy and Smith's test for a period |
//! | `print.rs`, `proof.rs` | The recurrence for a paper, and the period for the checker |

mod derive;
mod print;
mod proof;
mod short;
mod strip;
mod table;

pub use derive::{Recurrence, Unfit};
pub use strip::{Block, Fragment, Strip};
pub use table::{Repeat, Table};
