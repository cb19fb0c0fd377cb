//! Checkpoints: resuming from a file, and saving to it.
//!
//! A save holds every fact in the table. A full table forgets, so the file that was resumed stays open, and a save
//! copies from it whatever the table has lost. The file is locked from the resume to the last save.

mod format;
mod rekey;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::games::with_tuned;
use super::knowledge::Knowledge;
use super::solution::SolveError;
use super::table::{Cursor, Hash, Table};
use super::{AnyRule, Position};
use format::{Fault, Records, Subject, Writer};
use graphgames_core::budget::{Instant, Meter, Stop};
use graphgames_core::files::{Locked, LockedFile};
use graphgames_core::random::mix;
use graphgames_core::text::printable;
use graphgames_model::Options;
use rekey::Rekeyer;

const INTERVAL: Duration = Duration::from_secs(300);
/// The longest wait after a save that failed.
const RETRY: Duration = Duration::from_secs(10);

pub(crate) struct Saver {
    path: PathBuf,
    rule: AnyRule,
    subject: Subject,
    interval: Duration,
    may_trim: bool,
    /// `None` if this call made the file.
    resumed: Option<Resumed>,
    last: Mutex<LastSave>,
}

struct Resumed {
    file: LockedFile,
    records: Records,
    /// [`Table::losses`] before the file was loaded.
    losses: usize,
}

struct LastSave {
    /// The newest file that this call has written.
    file: Option<LockedFile>,
    ended: Instant,
    /// How long the search runs before the next.
    pause: Duration,
    /// What the user has been warned of, until a save succeeds.
    failure: Option<SolveError>,
}

impl Saver {
    pub(crate) fn new(rule: &AnyRule, key_head: u64, position: &Position, options: &Options) -> Option<Self> {
        let (path, graph) = (options.checkpoint.clone()?, position.graph());
        let ends = graph.edges().map(|edge| graph.ends(edge).map(|end| end.index() as u64));
        let edges = ends.map(|[a, b]| mix(a.min(b) << 32 | a.max(b)));
        let fingerprint = edges.fold(graph.vertex_count() as u64, u64::wrapping_add);
        let subject = Subject { rules: (key_head, rule.table_owner().map(String::from)), fingerprint };
        let interval = options.checkpoint_interval.unwrap_or(INTERVAL);
        let last = LastSave { file: None, ended: Instant::now(), pause: interval, failure: None }.into();
        Some(Self {
            path,
            rule: rule.clone(),
            subject,
            interval,
            may_trim: options.checkpoint_trim,
            resumed: None,
            last,
        })
    }

    fn last(&self) -> MutexGuard<'_, LastSave> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Once true, this stays true until the next save.
    pub(crate) fn is_due(&self) -> bool {
        let last = self.last();
        last.ended.elapsed() >= last.pause
    }

    fn error(&self, cause: impl ToString) -> SolveError {
        SolveError::Resource(format!("{}: {}", printable(&self.path.to_string_lossy()), cause.to_string()))
    }

    /// Locks and loads the file. If there is none it is started, so that a bad path shows now and not after an hour.
    pub(crate) fn resume(&mut self, table: &mut Table, meter: &Meter) -> Result<Result<(), Stop>, SolveError> {
        if std::fs::metadata(&self.path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(self.error("a checkpoint must be an ordinary file"));
        }
        let found = LockedFile::open(&self.path).map_err(|error| match error {
            Locked::InUse => self.error("another search is using this checkpoint; wait for it, or name another file"),
            Locked::Io(error) => self.error(error),
        })?;
        match found.map(|file| self.load(file, table, meter)).transpose() {
            Ok(None) => self.save(table, Some(meter))?,
            Ok(resumed) => self.resumed = resumed,
            Err(Fault::Stopped(stop)) => return Ok(Err(stop)),
            Err(Fault::Refused(cause)) => return Err(self.error(cause + "; the file was left as it is")),
        }
        if self.held(&self.last()).is_some_and(|file| !file.is_guarded) {
            meter.warn(self.error("this file system has no locks, so see that no other search uses the checkpoint"));
        }
        if self.lost_facts(table).is_some() {
            meter.warn(
                self.error("the checkpoint has more facts than fit in this much memory; the file keeps them all"),
            );
        }
        Ok(Ok(()))
    }

    /// After a rule has failed, a file that this call made goes again.
    pub(crate) fn abandon(&self) {
        if self.resumed.is_none() {
            let _ = std::fs::remove_file(&self.path);
        }
    }

    fn load(&self, file: LockedFile, table: &mut Table, meter: &Meter) -> Result<Resumed, Fault> {
        // Nothing enters the table until the whole file has passed.
        let records = format::check(file.file(), &self.subject, meter)?;
        let (losses, mut cursor) = (table.losses(), Cursor::default());
        self.read(&file, &records, Some(meter), |hash, key, known| {
            if table.put(&mut cursor, hash, key, known, known) { Ok(table.tidy(meter)?) } else { Ok(()) }
        })?;
        Ok(Resumed { file, records, losses })
    }

    /// Calls `visit` with each fact of a file, under this release's key.
    fn read(
        &self,
        file: &LockedFile,
        records: &Records,
        meter: Option<&Meter>,
        mut visit: impl FnMut(Hash, &[u64], Knowledge) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if records.has_our_keys {
            return format::read(file.file(), records, meter, visit);
        }
        let mut rekeyer = Rekeyer::default();
        format::read(file.file(), records, meter, |_, key, known| {
            let keyed = with_tuned!(&self.rule, rule => rekeyer.rekey(rule, key));
            keyed.map_or(Ok(()), |(hash, key)| visit(hash, key, known))
        })
    }

    /// The file that the path should lead to.
    fn held<'a>(&'a self, last: &'a LastSave) -> Option<&'a LockedFile> {
        last.file.as_ref().or(self.resumed.as_ref().map(|resumed| &resumed.file))
    }

    /// The file that was resumed, if it may have facts that the table lacks and they are to be kept.
    fn lost_facts(&self, table: &Table) -> Option<&Resumed> {
        self.resumed.as_ref().filter(|resumed| !self.may_trim && resumed.losses != table.losses())
    }

    /// Saves during the search, which goes on whatever happens. The user hears when saving fails, and when it recovers.
    pub(crate) fn save_on_the_way(&self, table: &mut Table, meter: &Meter) {
        let failure = self.save(table, Some(meter)).err();
        if meter.check().is_err() || std::mem::replace(&mut self.last().failure, failure.clone()) == failure {
            return;
        }
        match failure {
            Some(error) => meter.warn(format_args!("{error}; the search goes on, and will keep trying")),
            None => meter.warn(self.error("the checkpoint is being saved again")),
        }
    }

    /// Replaces the file. A stop of `meter` leaves the old one.
    pub(crate) fn save(&self, table: &mut Table, meter: Option<&Meter>) -> Result<(), SolveError> {
        let (began, mut last) = (Instant::now(), self.last());
        let write = |out: &mut (dyn Write + Send)| self.write(table, meter, out).map_err(io::Error::other);
        let written = LockedFile::replace(&self.path, self.held(&last), write).map(|file| last.file = Some(file));
        let interval = if written.is_ok() { self.interval } else { self.interval.min(RETRY) };
        // However short the interval, saving takes no more than a fifth of the time.
        (last.pause, last.ended) = (interval.max(4 * began.elapsed()), Instant::now());
        written.map_err(|error| self.error(format_args!("cannot write the checkpoint: {error}")))
    }

    fn write(&self, table: &mut Table, meter: Option<&Meter>, out: &mut dyn Write) -> Result<(), Fault> {
        let mut writer = Writer::new(out, &self.subject, meter);
        // These go first, since a table that overflows as it loads prefers the later of equal facts.
        if let Some(Resumed { file, records, .. }) = self.lost_facts(table) {
            self.read(file, records, meter, |hash, key, known| match table.get(hash, key) {
                kept if kept.and(known) == kept => Ok(()),
                _ => writer.add(hash, key, known),
            })?;
        }
        table.try_for_each(|hash, key, known| writer.add(hash, key, known))?;
        writer.finish()
    }
}
