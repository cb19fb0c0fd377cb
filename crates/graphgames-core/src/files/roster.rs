//! The files of one call, checked against each other before any work.

use std::path::{Path, PathBuf};

use super::Kind;
use super::identity::{Identity, open_stream};
use crate::text::printable;

/// What a call reads and writes. Each file has a role, such as "the graph", by which a refusal names it.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    read: Vec<(String, PathBuf)>,
    written: Vec<(String, PathBuf, Kind)>,
}

/// An output that would destroy another file of the same call, or earlier work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Clash(String);

/// The file that opening this graph would read, if any.
pub fn graph_file(name: &Path) -> Option<PathBuf> {
    let formula = || name.to_str()?.split_once(':').filter(|(family, _)| family.eq_ignore_ascii_case("cnf"));
    let file = if name.exists() { name } else { Path::new(formula()?.1) };
    std::path::absolute(file).ok()
}

impl Roster {
    /// Adds an input.
    pub fn reads(&mut self, role: &str, path: impl Into<PathBuf>) {
        self.read.push((role.into(), path.into()));
    }

    /// Adds an output.
    pub fn writes(&mut self, role: &str, kind: Kind, path: impl Into<PathBuf>) {
        self.written.push((role.into(), path.into(), kind));
    }

    /// Refuses an output that is also an input or another output, by whatever path or link, or that may not be replaced.
    pub fn check(&self) -> Result<(), Clash> {
        for (place, (role, path, kind)) in self.written.iter().enumerate() {
            let Some(identity) = Identity::of(path) else { continue };
            let clash = |why: String| Clash(format!("{}: {why}", printable(&path.to_string_lossy())));
            let earlier = self.written[..place].iter().map(|(role, path, _)| (role, path));
            let mut others = self.read.iter().map(|(role, path)| (role, path)).chain(earlier);
            if let Some((other, _)) = others.find(|(_, other)| Identity::of(other).as_ref() == Some(&identity)) {
                return Err(clash(format!("{other} and {role} need a file each; nothing was written")));
            }
            if matches!(open_stream(path), Ok(None)) {
                kind.may_replace(path).map_err(|error| clash(format!("{error}; name another file for {role}")))?;
            }
        }
        Ok(())
    }
}

/// Whether two paths lead to one ordinary file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    Identity::of(one).is_some_and(|identity| Identity::of(other) == Some(identity))
}
