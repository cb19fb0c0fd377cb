//! Writing files.

use std::path::PathBuf;

use graphgames_core::files::{self, Kind, Roster};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::calls::{bad_input, failed, interruptibly};

/// The files that opening this graph reads.
#[pyfunction]
pub(crate) fn graph_files(name: PathBuf) -> Vec<PathBuf> {
    graphgames::source::files(&name)
}

/// Refuses an output that is one of the inputs, or that would replace work of another kind. Each file comes after its role.
#[pyfunction]
pub(crate) fn check_output(role: &str, path: PathBuf, inputs: Vec<(String, PathBuf)>) -> PyResult<()> {
    let mut roster = Roster::default();
    let kind = match role {
        "the certificate" => Kind::Certificate,
        "the saved game" => Kind::Game,
        _ => Kind::Other,
    };
    roster.writes(role, kind, path);
    inputs.into_iter().for_each(|(role, path)| roster.reads(&role, path));
    roster.check().map_err(failed)
}

#[pyfunction]
pub(crate) fn save_certificate(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    let saved = py.detach(|| files::write_atomically(&path, Kind::Certificate, |file| file.write_all(text.as_bytes())));
    saved.map_err(|error| failed(format_args!("cannot write {}: {error}", path.display())))
}

/// Writes the text of a picture, or a PNG made from it.
#[pyfunction]
pub(crate) fn draw(py: Python, path: &str, text: PyBackedStr) -> PyResult<()> {
    let path = graphgames_cli::picture_path(path).map_err(bad_input)?;
    interruptibly(py, move |_| {
        graphgames_cli::write_picture(&text, &path).map_err(|error| failed(format_args!("{error:#}")))
    })
}
