//! Which file a path names.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Equal for all the names of one file, whether or not it exists yet.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Identity {
    /// A device and an inode.
    #[cfg_attr(not(unix), allow(dead_code))]
    Node(u64, u64),
    Name(PathBuf),
}

impl Identity {
    /// `None` for what writing cannot destroy, such as a pipe or a terminal, and for a path that leads nowhere.
    pub(super) fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(file) if !file.is_file() => None,
            file => file.ok().as_ref().and_then(Self::node).or_else(|| resolve(path).ok().map(Self::Name)),
        }
    }

    #[cfg(unix)]
    fn node(file: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self::Node(file.dev(), file.ino()))
    }

    #[cfg(not(unix))]
    fn node(_: &Metadata) -> Option<Self> {
        None
    }
}

/// Whether `path` leads to an open file, if the system can tell.
pub(super) fn leads_to(path: &Path, file: &File) -> Option<bool> {
    let open = Identity::node(&file.metadata().ok()?)?;
    Some(fs::metadata(path).is_ok_and(|named| Identity::node(&named) == Some(open)))
}

/// The paths that a chain of symbolic links passes through, from `path` itself, each in its canonical folder.
fn chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut chain, mut path) = (Vec::new(), std::path::absolute(path)?);
    while chain.len() < MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = fs::canonicalize(folder)?;
        chain.push(folder.join(name));
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) if path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
                return Err(io::ErrorKind::NotADirectory.into());
            }
            Err(_) => return Ok(chain),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The path with no link in it. Its folder exists, and the file need not.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    Ok(chain(path)?.pop().unwrap_or_default())
}

/// Standard output and standard error, as files that share their offsets.
fn standard_streams() -> [Option<File>; 2] {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        [io::stdout().as_fd(), io::stderr().as_fd()].map(|stream| stream.try_clone_to_owned().ok().map(File::from))
    }
    #[cfg(not(unix))]
    [None, None]
}

/// Whether what is written to `path` goes to standard output.
pub fn is_standard_output(path: &Path) -> bool {
    let [output, _] = standard_streams();
    output.is_some_and(|output| leads_to(path, &output) == Some(true))
}

/// Whether writing to this path twice leaves only the second text, as it does not in a pipe or a terminal.
pub fn is_replaceable(path: &Path) -> bool {
    let is_plain = || fs::symlink_metadata(path).is_ok_and(|file| file.is_file()) && !is_standard_output(path);
    fs::symlink_metadata(path).is_err() || is_plain()
}

/// Opens a file that must not be replaced, because others hold it open or it is no ordinary file.
pub(super) fn open_stream(path: &Path) -> io::Result<Option<File>> {
    let Ok(file) = fs::metadata(path) else { return Ok(None) };
    let is_descriptor = |step: &PathBuf| {
        step.starts_with("/dev/fd") || (step.starts_with("/proc") && step.parent().is_some_and(|up| up.ends_with("fd")))
    };
    if file.is_file() && !chain(path)?.iter().any(is_descriptor) {
        return Ok(None);
    }
    match standard_streams().into_iter().flatten().find(|stream| leads_to(path, stream) == Some(true)) {
        Some(stream) if file.is_file() => Ok(Some(stream)),
        _ => File::options().write(true).append(file.is_file()).open(path).map(Some),
    }
}
