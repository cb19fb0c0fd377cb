//! How large a graph may be, and whether there is memory for it.

use std::cell::Cell;
use std::collections::TryReserveError;

use crate::text::grouped;

// Both ends of every edge must be countable in 32 bits, with room to spare for the solvers' marks.
pub const MAX_VERTICES: usize = 100_000_000;
pub const MAX_EDGES: usize = 100_000_000;

// What a graph takes with its coordinates and the scratch space for making it.
pub(super) const VERTEX_BYTES: usize = 64;
const EDGE_BYTES: usize = 40;

/// A graph past the limit on vertices or edges, or one for which there is no memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TooLarge(Excess);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Excess {
    #[error("{}: the limit is {} {what}", TooLarge::WORDS, grouped(.limit))]
    Count { what: &'static str, limit: usize },
    #[error("{} for the memory available", TooLarge::WORDS)]
    Memory,
}

impl TooLarge {
    /// How its message starts, by which it is known inside a board's or a reader's error.
    pub const WORDS: &str = "the graph is too large";

    /// Whether a limit is the cause, and not the memory.
    pub fn is_past_limit(&self) -> bool {
        self.0 != Excess::Memory
    }
}

impl From<TryReserveError> for TooLarge {
    fn from(_: TryReserveError) -> Self {
        Self(Excess::Memory)
    }
}

/// The most vertices and edges that a graph may have.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub vertices: usize,
    pub edges: usize,
}

thread_local! {
    static MOST: Cell<Size> = const { Cell::new(Size { vertices: MAX_VERTICES, edges: MAX_EDGES }) };
}

impl Default for Size {
    fn default() -> Self {
        MOST.get()
    }
}

impl Size {
    /// The most for a board or a line whose components are then searched, and so must each be small.
    pub const SEARCHED: Self = Self { vertices: 1_000_000, edges: 10_000_000 };

    /// Runs `build` with this for the default limit. Every board checks its size against that before it is made.
    pub fn bounding<T>(self, build: impl FnOnce() -> T) -> T {
        let before = MOST.replace(self);
        let built = build();
        MOST.set(before);
        built
    }

    #[inline]
    pub fn admits(self, vertices: u128, edges: u128) -> Result<(), TooLarge> {
        if vertices > self.vertices as u128 {
            return Err(TooLarge(Excess::Count { what: "vertices", limit: self.vertices }));
        }
        if edges > self.edges as u128 {
            return Err(TooLarge(Excess::Count { what: "edges", limit: self.edges }));
        }
        Ok(())
    }

    /// Checks a claimed size against the limits and the memory, before anything is allocated for it.
    pub fn check(self, vertices: u128, edges: u128) -> Result<(), TooLarge> {
        self.admits(vertices, edges)?;
        check_room(
            (vertices as usize)
                .saturating_mul(VERTEX_BYTES)
                .saturating_add((edges as usize).saturating_mul(EDGE_BYTES)),
        )
    }
}

/// [`Size::check`] with the default limits.
pub fn check_size(vertices: u128, edges: u128) -> Result<(), TooLarge> {
    Size::default().check(vertices, edges)
}

/// Asks for `bytes` and hands them back untouched, so that work which cannot fit is refused before it can abort.
pub fn check_room(bytes: usize) -> Result<(), TooLarge> {
    if bytes >= 1 << 26 {
        let mut probe = Vec::<u8>::new();
        crate::memory::optionally(|| probe.try_reserve_exact(bytes))?;
        std::hint::black_box(&mut probe);
    }
    Ok(())
}
