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

#![warn(missing_docs)]

pub mod impartial;
pub mod play;
pub mod rulesets;
pub mod source;

pub use graphgames_core::{EdgeId, Graph, Move, MoveKind, VertexId, budget, distance};
pub use graphgames_shannon::{matroid, network};

/// Named boards, and expressions over them.
pub mod boards {
    pub use graphgames_boards::{Board, BoardError, all, build};
}

/// Reading and writing graph files.
pub mod formats {
    pub use graphgames_formats::{
        Choice, Coordinates, Encoding, Excess, Fault, Format, Limits, Lines, Loaded, Mirrored, Notice, ReadError,
        ReadOptions, Remedy, Separator, Setting, Spellings, UnknownFormat, Wording, WriteError, csv_field,
        may_be_degrees, read, read_file, read_stream, write,
    };
}

/// An immutable multigraph with stable ids.
pub mod graph {
    pub use graphgames_core::graph::{
        Builder, EdgeId, Finder, Geometry, Graph, LookupError, Move, MoveKind, ParseEdgeError, TooLarge, VertexId,
    };
}

/// Layout, and pictures of positions.
pub mod scene {
    pub use graphgames_scene::{FONT, Figure, Labels, Layout, Look, Mark, Role, Scene, TooLargeToDraw, notices};
}

/// The Shannon switching game, as plain typed functions.
pub mod shannon {
    pub use graphgames_shannon::shannon::{
        EdgeState, Forests, Outcome, Position, PositionError, Side, Solution, Trees, solve,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/networks.md")]
struct Manual;
