//! What every call shares: exceptions, limits, and waiting in a way that Ctrl-C can end.

use std::fmt::Display;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use graphgames::budget::{Budget, Cancel};
use pyo3::exceptions::PyRuntimeError;
use pyo3::import_exception;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

import_exception!(graphgames._errors, InputError);
import_exception!(graphgames._errors, NotFoundError);
import_exception!(graphgames._errors, CertificateError);
import_exception!(graphgames._errors, BudgetError);
import_exception!(graphgames._errors, ResourceError);

/// How soon Ctrl-C is noticed.
pub(crate) const PATIENCE: Duration = Duration::from_millis(50);
/// The readers and layouts expect a main thread's stack.
const STACK_BYTES: usize = 8 << 20;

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
    let flag = cancel.clone();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(flag)).is_ok())?;
    wait(py, &mut result, Duration::MAX).unwrap_or_else(|interruption| {
        cancel.cancel();
        wait(py, &mut result, grace).and(Err(interruption))
    })
}

/// Work that cannot be cancelled is left to end on its own.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    waiting_up_to(py, Duration::from_millis(500), work)
}

/// The outer error is a signal's.
fn wait<T: Send>(py: Python, result: &mut Receiver<PyResult<T>>, mut left: Duration) -> PyResult<PyResult<T>> {
    loop {
        let result = &mut *result;
        match py.detach(move || result.recv_timeout(PATIENCE)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) if !left.is_zero() => left = left.saturating_sub(PATIENCE),
            Err(_) => return Ok(Err(PyRuntimeError::new_err("graphgames failed; please report this"))),
        }
        py.check_signals()?;
    }
}
