//! Ending with one line, in place of an abort, when the system refuses memory.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::output::Exit;

const COMPLAINT: &str = "error: the memory ran out; the system would give this process no more\n";
const UNKNOWN: &str = "{\"outcome\":\"unknown\",\"stopped\":\"memory\"}\n";

/// Whether a command is running. A program that only imports the Python package is not ours to end.
pub(crate) static IS_COMMAND: AtomicBool = AtomicBool::new(false);
/// Whether `--json` was given and nothing has been printed yet.
pub(crate) static OWES_JSON: AtomicBool = AtomicBool::new(false);

/// An allocator that calls a function when it is refused memory that its caller cannot do without, and then tries again.
pub struct Reporting<A>(pub A, pub fn());

impl<A> Reporting<A> {
    #[inline]
    fn checked(&self, allocate: impl Fn() -> *mut u8) -> *mut u8 {
        let memory = allocate();
        if !memory.is_null() || graphgames_core::memory::is_optional() {
            return memory;
        }
        self.1();
        allocate()
    }
}

/// Ends the command, if one is running, with the exit code of a spent budget.
///
/// It may not allocate, nor take a lock that the failed thread could hold, so it goes straight to the system.
#[cold]
#[allow(unsafe_code)]
pub fn end_command() {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if !IS_COMMAND.load(Relaxed) {
        return;
    }
    // The first thread to fail speaks for all.
    while IS_ENDING.swap(true, Relaxed) {
        std::thread::yield_now();
    }
    // SAFETY: each call is given a whole static string.
    unsafe {
        if OWES_JSON.load(Relaxed) {
            libc::write(1, UNKNOWN.as_ptr().cast(), UNKNOWN.len() as _);
        }
        libc::write(2, COMPLAINT.as_ptr().cast(), COMPLAINT.len() as _);
        libc::_exit(Exit::Exhausted as _);
    }
}

// SAFETY: every call is passed on as it came, and returns what the inner allocator returned.
#[allow(unsafe_code)]
unsafe impl<A: GlobalAlloc> GlobalAlloc for Reporting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.checked(|| unsafe { self.0.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.checked(|| unsafe { self.0.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.checked(|| unsafe { self.0.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(memory, layout) }
    }
}
