//! A result store as the shelf of a sequence. Its questions are marked, so no census takes its rows for its own.

use std::path::Path;
use std::time::Duration;

use super::Store;
use super::database::Stored;
use crate::census::CensusError;
use crate::sequence::{Entry, Section, SequenceError, Shelf};
use crate::service::Plan;
use crate::service::batch::{Detail, Request};

/// Entries that come faster than this share a transaction.
const SAVE_AFTER: Duration = Duration::from_millis(100);

/// One store for each [`Section`], in one file.
pub struct Terms([Store; 2]);

fn failed(error: CensusError) -> SequenceError {
    SequenceError(error.0)
}

impl Terms {
    /// Opens a store, or makes one.
    pub fn open(path: &Path, plan: &Plan) -> Result<Self, CensusError> {
        let request =
            Request::new(plan.clone(), Vec::new(), Detail::Lines).map_err(|why| CensusError(why.to_string()))?;
        let open = |section: &str, plan: Plan| {
            let mut options = plan.filed();
            options["sequence"] = section.into();
            Store::open_as(path, &request, options, None)
        };
        Ok(Self([open("boards", plan.clone())?, open("fragments", Plan::default())?]))
    }

    /// Saves what still waits.
    pub fn save(&mut self) -> Result<(), CensusError> {
        self.0.iter_mut().try_for_each(Store::save)
    }
}

impl Shelf for Terms {
    fn is_real(&self) -> bool {
        true
    }

    /// What cannot be read for a lock is found again.
    fn recall(&mut self, section: Section, key: &str) -> Result<Option<Entry>, SequenceError> {
        let found = self.0[section as usize].find(vec![key.into()]).map_err(failed)?.pop().flatten();
        Ok(found.map(|Stored { vertices, edges, outcome, grundy, answer }| Entry {
            vertices,
            edges,
            outcome,
            grundy,
            answer,
        }))
    }

    fn keep(&mut self, section: Section, key: &str, entry: Entry) -> Result<(), SequenceError> {
        let (store, Entry { vertices, edges, outcome, grundy, answer }) = (&mut self.0[section as usize], entry);
        store.unsaved.push((key.into(), Stored { vertices, edges, outcome, grundy, answer }));
        if store.tried_at.elapsed() > SAVE_AFTER {
            store.try_save(Duration::ZERO).map_err(failed)?;
        }
        Ok(())
    }
}
