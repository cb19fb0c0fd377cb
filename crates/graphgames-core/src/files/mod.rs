//! Writing files so that nothing is lost: atomically, never over an input or other work, and one process at a time.

mod draft;
mod identity;
mod kept;
mod locked;
mod roster;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use identity::{is_replaceable, is_standard_output};
pub use kept::Kind;
pub use locked::{Locked, LockedFile};
pub use roster::{Clash, Roster, graph_file, is_same_file};
use tempfile::NamedTempFile;

/// Replaces the file at `path` with what `write` produces. Readers, and a crash, see the old file or the new one.
///
/// A read-only file, and stored work of another `kind`, are refused. A symbolic link is followed, and an existing
/// file keeps its permissions. A pipe, a device, and a file that the shell has opened for this process, are written
/// where they stand.
pub fn write_atomically(
    path: &Path,
    kind: Kind,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    if let Some(stream) = identity::open_stream(path)? {
        return fill(&stream, write);
    }
    let path = identity::resolve(path)?;
    draft(&path, kind, write)?.persist(path).map(drop).map_err(|failure| failure.error)
}

fn fill(file: &File, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, file);
    write(&mut buffer)?;
    buffer.flush()
}

/// A whole file on the disk beside `path`, which has been resolved, ready to take its place.
fn draft(
    path: &Path,
    kind: Kind,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    kind.may_replace(path)?;
    let draft = draft::new(path.parent().unwrap_or(path))?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    fill(draft.as_file(), write)?;
    draft.as_file().sync_data()?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_atomically(&path, Kind::Other, |out| out.write_all(b"old")).unwrap();
        let failed =
            write_atomically(&path, Kind::Other, |out| out.write_all(&[0; 1 << 17]).and(Err(io::Error::other("full"))));
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_even_before_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        write_atomically(&link, Kind::Other, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && fs::read(folder.path().join("file")).unwrap() == b"new");
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        assert!(write_atomically(&circle, Kind::Other, |_| Ok(())).is_err() && circle.is_symlink());
    }
}
