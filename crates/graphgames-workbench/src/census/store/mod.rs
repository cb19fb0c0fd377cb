//! Answers kept in SQLite.
//!
//! An answer is filed under its question and its graph's text, so it cannot be doubled, and it serves any input that
//! has that line. Every write is a transaction, so a kill or a full disk loses only what was not yet saved. While another
//! program has the file locked, answers wait in memory.

mod database;
mod keeper;
mod merge;
mod terms;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::CensusError;
use crate::service::batch::{Request, Solved};
use database::{BUSY, Question, Stored, Trouble};
use graphgames_core::budget::Instant;
use graphgames_core::text::{counted, printable};
use keeper::{Ask, Keeper, Told};
pub use keeper::{Helper, keep_stores};
pub use merge::{Merged, merge};
pub use terms::Terms;

/// Answers are saved after this long, or when they take this many bytes.
const SAVE_AFTER: (Duration, usize) = (Duration::from_millis(500), 8 << 20);
/// The most bytes of answers that wait for a lock.
const MOST_UNSAVED: usize = 256 << 20;
/// A lock that is held for less than this is routine, as when two runs share a store.
const BRIEF: Duration = Duration::from_secs(2);
/// How long a run that is cut short waits for a lock. Slurm allows 30 seconds by default.
const LAST_CHANCE: Duration = Duration::from_secs(10);

/// The answers to one question. Dropping it saves what it can.
pub(super) struct Store {
    path: PathBuf,
    keeper: Keeper,
    request: Request,
    asked: Question,
    /// `None` until the file has it.
    question: Option<i64>,
    unsaved: Vec<(String, Stored)>,
    unsaved_bytes: usize,
    tried_at: Instant,
    /// Since when the file has been locked, and whether the user has heard of that.
    locked: Option<(Instant, bool)>,
}

impl Store {
    pub(super) fn open(path: &Path, request: &Request, helper: Option<&Helper>) -> Result<Self, CensusError> {
        Self::open_as(path, request, request.plan().filed(), helper)
    }

    fn open_as(
        path: &Path,
        request: &Request,
        mut options: serde_json::Value,
        helper: Option<&Helper>,
    ) -> Result<Self, CensusError> {
        if let Some(fingerprint) = request.ruleset().fingerprint {
            options["fingerprint"] = fingerprint.into();
        }
        let (mut keeper, asked) = (Keeper::new(helper)?, Question { game: request.plan().game.clone(), options });
        let question =
            if let Told::Question(id) = keeper.ask(&Ask::Open(path.into(), asked.clone()))? { id } else { None };
        let mut store = Self {
            path: path.into(),
            keeper,
            request: request.clone(),
            asked,
            question,
            unsaved: Vec::new(),
            unsaved_bytes: 0,
            tried_at: Instant::now(),
            locked: None,
        };
        // A new question is written now, so that a store that cannot take it fails before any work. A store that has
        // the question is not written to, so a finished one may be read-only.
        store.try_save(Duration::ZERO)?;
        Ok(store)
    }

    /// What cannot be read for a lock is missing, and so is solved again.
    fn find(&mut self, graphs: Vec<String>) -> Result<Vec<Option<Stored>>, CensusError> {
        let count = graphs.len();
        match self.question.map(|question| self.keeper.ask(&Ask::Find(question, graphs, BRIEF))) {
            Some(Ok(Told::Found(found))) => Ok(found),
            Some(Err(trouble)) if !trouble.is_busy => Err(trouble.into()),
            _ => Ok((0..count).map(|_| None).collect()),
        }
    }

    pub(super) fn recall<'a>(
        &mut self,
        graphs: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Option<Solved>>, CensusError> {
        let found = self.find(graphs.map(String::from).collect())?;
        let solved = |stored: Stored| stored.solved(&self.request).map_err(|fault| fault.at(&self.path).into());
        found.into_iter().map(|stored| stored.map(solved).transpose()).collect()
    }

    /// An unknown answer is left out, so that the next run tries again.
    pub(super) fn add(&mut self, graph: &str, solved: &Solved) {
        if let (Some(fields), false) = (&solved.answer, solved.is_unknown()) {
            let Solved { vertices, edges, grundy, .. } = *solved;
            let stored =
                Stored { vertices, edges, outcome: solved.outcome.to_string(), grundy, answer: fields.to_json() };
            self.unsaved_bytes += graph.len() + stored.answer.len() + size_of::<(String, Stored)>();
            self.unsaved.push((graph.into(), stored));
        }
    }

    pub(super) fn is_due(&self) -> bool {
        (self.unsaved_bytes > SAVE_AFTER.1 && self.locked.is_none()) || self.tried_at.elapsed() > SAVE_AFTER.0
    }

    /// Whether no more answers should be found until these are saved.
    pub(super) fn is_full(&self) -> bool {
        self.unsaved_bytes > MOST_UNSAVED
    }

    /// Says once that the file stays locked.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        let (_, is_told) = self.locked.as_mut().filter(|(since, is_told)| !is_told && since.elapsed() > BRIEF)?;
        *is_told = true;
        let path = self.path.to_string_lossy();
        Some(format!(
            "{}: {BUSY}; the run goes on, and will save its answers and end when that lets go",
            printable(&path)
        ))
    }

    /// Returns whether all is saved. It is not if the file stays locked for `wait`.
    pub(super) fn try_save(&mut self, wait: Duration) -> Result<bool, CensusError> {
        let began = Instant::now();
        let written = if self.unsaved.is_empty() && self.question.is_some() { Ok(()) } else { self.write(wait) };
        self.tried_at = Instant::now();
        match written {
            Ok(()) => (self.unsaved, self.unsaved_bytes, self.locked) = (Vec::new(), 0, None),
            Err(trouble) if trouble.is_busy => {
                self.locked.get_or_insert((began, false));
                // SQLite gives up at once where its waiting could deadlock.
                std::thread::sleep(wait.saturating_sub(began.elapsed()));
            }
            Err(trouble) => return Err(trouble.into()),
        }
        Ok(self.unsaved.is_empty())
    }

    /// The save of a run that is cut short, which cannot wait long.
    pub(super) fn save(&mut self) -> Result<(), CensusError> {
        let began = Instant::now();
        while !self.try_save(LAST_CHANCE / 100)? {
            if began.elapsed() > LAST_CHANCE {
                let (path, lost) = (self.path.to_string_lossy(), counted(self.unsaved.len(), "answer"));
                return Err(CensusError(format!("{}: {BUSY}, so {lost} could not be saved", printable(&path))));
            }
        }
        Ok(())
    }

    fn write(&mut self, wait: Duration) -> Result<(), Trouble> {
        // In the order of the key, each page is touched once.
        self.unsaved.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let ask = Ask::Write(self.asked.clone(), std::mem::take(&mut self.unsaved), wait);
        let told = self.keeper.ask(&ask);
        if let Ask::Write(_, rows, _) = ask {
            self.unsaved = rows;
        }
        if let Told::Question(id) = told? {
            self.question = id;
        }
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // Whatever ended the census is being reported, and these rows can be found again.
        let _ = self.try_save(BRIEF);
    }
}
