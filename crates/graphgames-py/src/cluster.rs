//! Both ends of a pool that Python provides. `_cluster.py` joins them through Dask.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use graphgames::budget::Cancel;
use graphgames_core::pool::{Pool, Reply, Ticket};
use graphgames_workbench::census;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::calls::{failed, interruptibly, lock};

/// An object with `slots()`, an `overhead`, and `submit(task, callback)`, which returns a function that cancels the task.
struct Foreign(Py<PyAny>);

pub(crate) fn pool(object: Py<PyAny>) -> Arc<dyn Pool> {
    Arc::new(Foreign(object))
}

/// Takes a task's reply. Only its first call counts.
#[pyclass(frozen)]
struct Callback(Mutex<Option<Reply>>);

#[pymethods]
impl Callback {
    fn __call__(&self, has_succeeded: bool, text: String) {
        if let Some(reply) = lock(&self.0).take() {
            reply(if has_succeeded { Ok(text) } else { Err(text) });
        }
    }
}

struct Canceller(Py<PyAny>);

impl Drop for Canceller {
    fn drop(&mut self) {
        // If this fails the cluster is gone, and the task with it.
        Python::try_attach(|py| self.0.call0(py).is_ok());
    }
}

impl Pool for Foreign {
    fn slots(&self) -> usize {
        Python::try_attach(|py| self.0.call_method0(py, "slots").ok()?.extract(py).ok()).flatten().unwrap_or(1)
    }

    fn overhead(&self) -> Duration {
        Python::try_attach(|py| self.0.getattr(py, "overhead").ok()?.extract(py).ok()).flatten().unwrap_or_default()
    }

    fn submit(&self, task: String, reply: Reply) -> Ticket {
        let submit = |py: Python| {
            let callback = Py::new(py, Callback(Some(reply).into())).ok()?;
            let cancel = self.0.call_method1(py, "submit", (task, &callback));
            cancel.inspect_err(|error| callback.get().__call__(false, error.to_string())).ok().map(Canceller)
        };
        Box::new(Python::try_attach(submit))
    }
}

/// Stops a running task.
#[pyclass(frozen)]
pub(crate) struct Flag(Cancel);

#[pymethods]
impl Flag {
    #[new]
    fn new() -> Self {
        Self(Cancel::default())
    }

    fn cancel(&self) {
        self.0.cancel();
    }
}

#[pyclass(frozen)]
pub(crate) struct Worker(Arc<census::Worker>);

#[pymethods]
impl Worker {
    #[new]
    fn new() -> Self {
        Self(Arc::default())
    }

    fn limit_memory(&self, py: Python, size: usize) {
        py.detach(|| self.0.limit_memory(size));
    }

    fn run(&self, py: Python, task: PyBackedStr, flag: &Flag) -> PyResult<String> {
        let (worker, cancel) = (self.0.clone(), flag.0.clone());
        interruptibly(py, move |_| worker.run(&task, cancel).map_err(failed))
    }
}
