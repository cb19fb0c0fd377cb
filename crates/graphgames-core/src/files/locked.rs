//! A checkpoint's file, which one process at a time may use, and which is replaced atomically.
//!
//! The lock is the system's, on the file itself, so it ends with its process and leaves nothing behind. A draft is locked
//! before it takes the file's place, so the name never leads to an unlocked file while its owner lives.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use super::{Kind, draft, identity};

/// Why a file could not be had.
#[derive(Debug, thiserror::Error)]
pub enum Locked {
    #[error("another search is using it")]
    InUse,
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Debug)]
pub struct LockedFile {
    file: File,
    /// False on a file system that has no locks.
    pub is_guarded: bool,
}

impl LockedFile {
    fn lock(file: File) -> Result<Self, Locked> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Locked::InUse),
            locked => Ok(Self { file, is_guarded: locked.is_ok() }),
        }
    }

    /// `None` if there is no such file.
    pub fn open(path: &Path) -> Result<Option<Self>, Locked> {
        Kind::Checkpoint.may_replace(path)?;
        // NFS locks only a file that is open for writing.
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => Self::lock(file?)?,
        };
        // If the name has moved on since, its owner has just replaced it.
        if identity::leads_to(path, &file.file) == Some(false) { Err(Locked::InUse) } else { Ok(Some(file)) }
    }

    /// Puts a new file at `path`, in the place of `held` or of whatever nobody holds.
    pub fn replace(
        path: &Path,
        held: Option<&Self>,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<Self, Locked> {
        let path = identity::resolve(path)?;
        let mut draft = draft(&path, Kind::Checkpoint, write)?;
        let new = Self::lock(draft.as_file().try_clone()?)?;
        let is_ours = held.is_some_and(|held| identity::leads_to(&path, &held.file) != Some(false));
        let stranger = if is_ours { None } else { Self::open(&path)? };
        let placed = if is_ours || stranger.is_some() {
            // On Windows `persist` cannot replace a file that is open, as this one is, and `rename` can.
            std::fs::rename(draft.path(), &path).map(|()| draft.disable_cleanup(true))
        } else {
            draft.persist_noclobber(&path).map(drop).map_err(|failure| failure.error)
        };
        match placed {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(Locked::InUse),
            placed => Ok(placed.map(|()| new)?),
        }
    }

    /// It stays readable after another has replaced it.
    pub fn file(&self) -> &File {
        &self.file
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        // Closing is not enough if a forked child shares the descriptor.
        let _ = self.file.unlock();
    }
}
