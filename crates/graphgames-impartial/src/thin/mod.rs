//! Thin graphs: a small core with long arms, where every move in the middle of an arm cuts it in two.
//!
//! Every position is then a sum of short pieces and of fragments, which are again a core with arms. There are finitely
//! many types of fragment, and their values obey a recurrence in the arms' lengths. `docs/certificates.md` has the
//! argument, and fixes the constants that the checker must share.
//!
//! | File | Job |
//! | --- | --- |
//! | `block.rs`, `shape.rs` | Small graphs; a core with arms, and the graphs that it makes |
//! | `short.rs` | Moves, and the values of short pieces |
//! | `cut.rs`, `derive.rs`, `choice.rs` | What a move leaves; the types and their recurrence; an option's form |
//! | `grid.rs`, `table.rs`, `period.rs` | One type's values; filling them in; Guy and Smith's test |
//! | `find.rs`, `solve.rs` | The arms of any position, and its answer from the tables |
//! | `print.rs` | The recurrence for a paper |

mod block;
mod choice;
mod cut;
mod derive;
mod find;
mod grid;
mod period;
mod print;
mod shape;
mod short;
mod solve;
mod table;

pub use block::Block;
pub use derive::Recurrence;
use graphgames_core::budget::Stop;
pub use period::Repeat;
pub use shape::{Arm, Shape};
pub(crate) use solve::{Outline, Shortening};
pub use table::Table;

/// The most arms on a fragment. Cutting a cycle adds one.
pub const MOST_ARMS: usize = 4;

/// Why a shape has no recurrence. Each is one check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("a rule of your own need not be local")]
    Rule,
    #[error("the links do not form one connected strip")]
    Apart,
    #[error("the family is not thin: a move in the middle need not cut it in two")]
    Thick,
    #[error("a fragment would have more than {MOST_ARMS} arms, since cutting a cycle adds one")]
    Arms,
    #[error("a sample of a fragment would have more than 1,024 vertices")]
    Sample,
    #[error("there would be more than 10,000 types of fragment")]
    Types,
    #[error("the core and the short pieces take too long to play out")]
    Work,
    #[error("{0} while deriving a recurrence")]
    Stopped(#[from] Stop),
}
