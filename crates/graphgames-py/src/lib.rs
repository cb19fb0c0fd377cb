//! `graphgames._native`, which only the package in `python/` uses. `_native.pyi` there gives its types.
//!
//! A vertex crosses as its index, an edge as its number from 1, and a report as the JSON that the command prints.

mod calls;
mod census;
mod cluster;
mod files;
mod graph;
mod memory;
mod network;
mod reading;
mod record;
mod rule;
mod solve;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        census::{Census, Sequence, keep_stores, merge},
        cluster::{Flag, Worker},
        files::{check_output, draw, graph_files, save_certificate},
        graph::Graph,
        memory::affordable,
        network::{Network, Reinforcement},
        record::Record,
        rule::{register, ruleset, rulesets},
        solve::{Answer, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Escapes what could drive a terminal.
    #[pyfunction]
    fn printable(text: &str) -> String {
        graphgames_core::text::printable(text).into()
    }

    /// Runs the command. `connect` takes a scheduler's address and returns a pool.
    #[pyfunction]
    fn main(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
        let connect = |address: &str| {
            Python::attach(|py| match connect.call1(py, (address,)) {
                Ok(pool) => Ok(super::cluster::pool(pool)),
                Err(error) => Err(error.value(py).to_string()),
            })
        };
        py.detach(|| graphgames_cli::run(words, &connect))
    }
}
