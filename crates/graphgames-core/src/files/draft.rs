//! The hidden file in which an output is made, before it takes its name.
//!
//! Its writer locks it, and a kill ends the lock. So a later write to the same folder can tell which were left behind.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::identity;

const PREFIX: &str = ".graphgames-";
/// Another machine's locks may not show on a shared folder, so its drafts are left until they are idle for this long.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

/// How the names of this machine's drafts start.
static OURS: LazyLock<String> = LazyLock::new(|| {
    let host = fs::read_to_string("/proc/sys/kernel/hostname").or_else(|_| std::env::var("HOSTNAME"));
    format!("{PREFIX}{:08x}-", crc32fast::hash(host.unwrap_or_default().as_bytes()))
});

/// An empty draft in `folder`.
pub(super) fn new(folder: &Path) -> io::Result<NamedTempFile> {
    // Once is enough, and a program that writes many files to one folder must not list it each time.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        sweep(folder);
    }
    loop {
        let draft = tempfile::Builder::new().prefix(&*OURS).make_in(folder, |name| File::create_new(name))?;
        // Another process may have swept it before it was locked.
        if draft.as_file().lock().is_err() || identity::leads_to(draft.path(), draft.as_file()) != Some(false) {
            return Ok(draft);
        }
    }
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| name.starts_with(PREFIX)) else { continue };
        let Some(about) = entry.metadata().ok().filter(fs::Metadata::is_file) else { continue };
        let is_old = || about.modified().ok().and_then(|time| time.elapsed().ok()) > Some(ABANDONED);
        let is_draft = matches!(name.len() - PREFIX.len(), 6 | 15) && !name[1..].contains('.');
        if is_draft
            && (name.starts_with(&*OURS) || is_old())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_that_nobody_is_writing_are_swept() {
        let folder = tempfile::tempdir().unwrap();
        let (live, dead) = (new(folder.path()).unwrap(), new(folder.path()).unwrap().keep().unwrap().1);
        let [recent, old, notes] =
            ["abcdef", "ghijkl", "notes.txt"].map(|end| folder.path().join(format!("{PREFIX}{end}")));
        File::create(&recent).unwrap();
        for path in [&old, &notes] {
            File::create(path).unwrap().set_modified(std::time::SystemTime::now() - 2 * ABANDONED).unwrap();
        }
        sweep(folder.path());
        assert_eq!([live.path(), &recent, &notes, &dead, &old].map(Path::exists), [true, true, true, false, false]);
    }
}
