//! What every call shares: exceptions, limits, and waiting in a way that Ctrl-C can end.

use std::fmt::Display;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use graphgames::budget::{Budget, Cancel};
use graphgames_workbench::service::Plan;
use pyo3::exceptions::PyRuntimeError;
use pyo3::import_exception;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::memory::{OutOfMemoryError, Watch, out_of_memory};

import_exception!(graphgames._errors, InputError);
import_exception!(graphgames._errors, NotFoundError);
import_exception!(graphgames._errors, CertificateError);
import_exception!(graphgames._errors, BudgetError);
import_exception!(graphgames._errors, ResourceError);

/// How soon Ctrl-C is noticed.
pub(crate) const PATIENCE: Duration = Duration::from_millis(50);
/// The readers and layouts expect a main thread's stack.
const STACK_BYTES: usize = 8 << 20;
/// How long Ctrl-C waits for work that has nothing to save.
pub(crate) const GRACE: Duration = Duration::from_millis(500);
/// Work on fewer vertices and edges than this is not worth a thread.
const SMALL: usize = 4096;

pub(crate) fn bad_input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub(crate) fn exhausted(error: impl Display) -> PyErr {
    BudgetError::new_err(error.to_string())
}

pub(crate) fn failed(error: impl Display) -> PyErr {
    ResourceError::new_err(error.to_string())
}

/// Issues a Python warning, from any thread.
pub(crate) fn warn(text: &str) {
    Python::try_attach(|py| {
        // A filter may turn it into an exception, which this thread has nobody to raise to.
        if let Err(error) = py.import("warnings").and_then(|warnings| warnings.call_method1("warn", (text,))) {
            error.write_unraisable(py, None);
        }
    });
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    // By way of a value, so that the message gives no place in a text that the caller never saw.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(bad_input)
}

/// A game's name, and the rest of a plan as JSON.
#[derive(FromPyObject)]
pub(crate) struct Asked(String, String);

pub(crate) fn plan(Asked(game, rest): Asked) -> PyResult<Plan> {
    Ok(parse::<Plan>(&rest)?.about(graphgames::rulesets::find(&game).map_err(bad_input)?))
}

/// Bytes and time.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Limits(pub(crate) usize, pub(crate) Option<Duration>);

impl Limits {
    pub(crate) fn budget(self, cancel: Cancel) -> Budget {
        let budget = Budget::default().with_memory(self.0).with_cancel(cancel).with_warnings(warn);
        self.1.into_iter().fold(budget, Budget::with_time)
    }
}

/// Runs `work` on a thread, without the GIL. Ctrl-C cancels it and waits up to `grace` for it to end.
pub(crate) fn waiting_up_to<T: Send + 'static>(
    py: Python,
    grace: Duration,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, mut result), cancel) = (channel(), Cancel::default());
    let (flag, watch) = (cancel.clone(), Watch::new()?);
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || sender.send(work(flag)).is_ok()).map_err(|_| out_of_memory())?;
    wait(py, &mut result, Duration::MAX, watch).unwrap_or_else(|interruption| {
        cancel.cancel();
        wait(py, &mut result, grace, watch).and(Err(interruption))
    })
}

/// Work that cannot be cancelled is left to end on its own.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    waiting_up_to(py, GRACE, work)
}

/// Runs work whose time and memory go with `size`, without the GIL.
pub(crate) fn sized<T: Send + 'static>(
    py: Python,
    size: usize,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    if size < SMALL { Watch::new().and_then(|_| py.detach(work)) } else { interruptibly(py, |_| work()) }
}

pub(crate) fn size_of_graph(graph: &graphgames::Graph) -> usize {
    graph.vertex_count() + graph.edge_count()
}

/// A value that calls take turns with. Its lock is never awaited under the GIL, since another thread may be thinking.
pub(crate) struct Shared<T> {
    value: Arc<Mutex<T>>,
    size: usize,
    /// Whether a call has run out of memory, whose thread may sleep with the lock.
    has_failed: AtomicBool,
}

impl<T: Send + 'static> Shared<T> {
    pub(crate) fn new(value: T, size: usize) -> Self {
        Self { value: Arc::new(value.into()), size, has_failed: false.into() }
    }

    fn guarded<R>(&self, py: Python, call: impl FnOnce(Arc<Mutex<T>>) -> PyResult<R>) -> PyResult<R> {
        if self.has_failed.load(Relaxed) && self.value.try_lock().is_err() {
            return Err(OutOfMemoryError::new_err("the memory ran out in an earlier call, which left this unusable"));
        }
        let result = call(self.value.clone());
        self.has_failed
            .store(result.as_ref().is_err_and(|error| error.is_instance_of::<OutOfMemoryError>(py)), Relaxed);
        result
    }

    pub(crate) fn with<R: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&mut T) -> PyResult<R> + Send + 'static,
    ) -> PyResult<R> {
        self.guarded(py, |value| sized(py, self.size, move || work(&mut lock(&value))))
    }

    /// For work that may take long however small the value is.
    pub(crate) fn think<R: Send + 'static>(
        &self,
        py: Python,
        grace: Duration,
        work: impl FnOnce(&mut T, Cancel) -> PyResult<R> + Send + 'static,
    ) -> PyResult<R> {
        self.guarded(py, |value| waiting_up_to(py, grace, move |cancel| work(&mut lock(&value), cancel)))
    }
}

/// The outer error is a signal's, or a refusal of memory.
fn wait<T: Send>(
    py: Python,
    result: &mut Receiver<PyResult<T>>,
    mut left: Duration,
    watch: Watch,
) -> PyResult<PyResult<T>> {
    loop {
        let result = &mut *result;
        match py.detach(move || result.recv_timeout(PATIENCE)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) if !left.is_zero() => left = left.saturating_sub(PATIENCE),
            Err(_) => return Ok(Err(PyRuntimeError::new_err("graphgames failed; please report this"))),
        }
        watch.check()?;
        py.check_signals()?;
    }
}
