//! Writing files.

use std::path::PathBuf;

use graphgames::files::{self, Roster};
use pyo3::prelude::*;

use crate::calls::{bad_input, failed};

/// The files that opening this graph reads.
#[pyfunction]
pub(crate) fn graph_files(name: PathBuf) -> Vec<PathBuf> {
    graphgames::source::files(&name)
}

/// Refuses an output that is one of the inputs. Each file comes after its role.
#[pyfunction]
pub(crate) fn check_output(role: &str, path: PathBuf, inputs: Vec<(String, PathBuf)>) -> PyResult<()> {
    let mut roster = Roster::default();
    roster.writes(role, path);
    inputs.into_iter().for_each(|(role, path)| roster.reads(&role, path));
    roster.check().map_err(failed)
}

/// Replaces a file atomically.
#[pyfunction]
pub(crate) fn save(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    let saved = py.detach(|| files::write_atomically(&path, |file| file.write_all(text.as_bytes())));
    saved.map_err(|error| failed(format_args!("cannot write {}: {error}", path.display())))
}

/// Writes a picture as SVG or PNG.
#[pyfunction]
pub(crate) fn draw(py: Python, path: &str, svg: &str) -> PyResult<()> {
    let path = graphgames_cli::picture_path(path).map_err(bad_input)?;
    py.detach(|| graphgames_cli::write_picture(svg, &path)).map_err(|error| failed(format_args!("{error:#}")))
}
