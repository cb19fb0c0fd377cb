//! Asking for memory that the caller can do without.
//!
//! An allocator cannot tell `try_reserve` from an allocation whose failure aborts the process. The command's allocator
//! ends the process with a message on any failure, but for those that are marked here.

use std::cell::Cell;

thread_local! {
    static IS_OPTIONAL: Cell<bool> = const { Cell::new(false) };
}

/// Runs a `try_reserve` whose failure is no reason to end.
pub(crate) fn optionally<T>(reserve: impl FnOnce() -> T) -> T {
    let before = IS_OPTIONAL.replace(true);
    let result = reserve();
    IS_OPTIONAL.set(before);
    result
}

/// Whether this thread can do without what it is asking for. It allocates nothing.
pub fn is_optional() -> bool {
    IS_OPTIONAL.get()
}
