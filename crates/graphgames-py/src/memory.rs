//! Raising an exception, in place of an abort, when the system refuses memory.
//!
//! Rust cannot unwind out of a failed allocation. So work whose size the caller decides runs on threads of our own, and
//! one that is refused sleeps for good while the caller's thread raises. What the sleeper holds is never freed.

use std::alloc::System;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use graphgames_cli::Reporting;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(graphgames._errors, OutOfMemoryError);

// A test harness is not linked with Python.
#[cfg_attr(not(test), global_allocator)]
#[cfg_attr(test, allow(dead_code))]
static ALLOCATOR: Reporting<System> = Reporting(System, refused);

static REFUSALS: AtomicUsize = AtomicUsize::new(0);
/// Address space that is given back at a refusal, so that there is room to raise. It is never touched.
static SPARE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
const SPARE_BYTES: usize = 32 << 20;

#[allow(unsafe_code)]
fn refused() {
    graphgames_cli::end_command();
    drop(SPARE.try_lock().map(|mut spare| std::mem::take(&mut *spare)));
    // SAFETY: it reads a thread-local, and needs no GIL.
    if unsafe { pyo3::ffi::PyGILState_GetThisThreadState() }.is_null() {
        REFUSALS.fetch_add(1, Relaxed);
        loop {
            std::thread::sleep(Duration::from_secs(3600));
        }
    }
}

pub(crate) fn out_of_memory() -> PyErr {
    OutOfMemoryError::new_err("the memory ran out; the system would give this process no more")
}

/// Tells whether a thread has been refused since it was made.
#[derive(Clone, Copy)]
pub(crate) struct Watch(usize);

impl Watch {
    pub(crate) fn new() -> PyResult<Self> {
        let refusals = REFUSALS.load(Relaxed);
        if let Ok(mut spare) = SPARE.try_lock() {
            // Each refusal leaves some of it for later calls, since a sleeper may hold all the rest.
            let bytes = SPARE_BYTES >> refusals.min(5);
            graphgames_core::memory::optionally(|| spare.try_reserve_exact(bytes)).map_err(|_| out_of_memory())?;
        }
        Ok(Self(refusals))
    }

    pub(crate) fn check(self) -> PyResult<()> {
        if REFUSALS.load(Relaxed) == self.0 { Ok(()) } else { Err(out_of_memory()) }
    }
}

/// A list's items. Python's own thread cannot be put to sleep, so their room is asked for in a way that may fail.
pub(crate) fn items<'py, T: FromPyObjectOwned<'py>>(list: &Bound<'py, PyAny>) -> PyResult<Vec<T>> {
    let (mut items, count) = (Vec::new(), list.len()?);
    graphgames_core::memory::optionally(|| items.try_reserve_exact(count)).map_err(|_| out_of_memory())?;
    for item in list.try_iter()? {
        items.push(item?.extract().map_err(Into::into)?);
    }
    Ok(items)
}

/// `wanted` bytes, or what fits within a container's or Slurm's limit.
#[pyfunction]
pub(crate) fn affordable(wanted: usize) -> usize {
    graphgames_core::memory::affordable(wanted)
}
