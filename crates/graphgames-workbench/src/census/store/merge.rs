//! Adding the answers of some stores to another.

use std::path::{Path, PathBuf};
use std::time::Instant;

use rusqlite::{Connection, OpenFlags};

use super::database::{
    COLUMNS, Fault, PATIENCE, Stored, Trouble, add_question, connect, find, insert, is_empty, use_log, write,
};
use super::keeper::{Ask, Helper, Keeper, Told};
use crate::census::CensusError;
use graphgames_core::text::{printable, quoted};

/// What a merge did.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct Merged {
    /// The answers that were new.
    pub added: u64,
    /// The answers that the target now holds.
    pub total: u64,
}

/// A fault in the target, or one that has been put down to a source.
#[derive(Debug, thiserror::Error)]
enum MergeFault {
    #[error(transparent)]
    Target(#[from] Fault),
    #[error(transparent)]
    Source(Trouble),
}

/// Adds every answer in `sources` to `target`, which is made if need be. If any disagrees, none is added.
///
/// It waits up to a minute for a store that another program has locked.
pub fn merge(target: &Path, sources: &[PathBuf], helper: Option<&Helper>) -> Result<Merged, CensusError> {
    match Keeper::new(helper)?.ask(&Ask::Merge(target.into(), sources.iter().map(Into::into).collect()))? {
        Told::Merged(merged) => Ok(merged),
        _ => Ok(Merged::default()),
    }
}

pub(super) fn merge_here(target: &Path, sources: &[&Path]) -> Result<Merged, Trouble> {
    let open = |path: &&Path| connect(path, OpenFlags::empty()).map_err(|fault| fault.at(path));
    sources.iter().try_for_each(|path| open(path).map(drop))?;
    let mut connection = connect(target, OpenFlags::SQLITE_OPEN_CREATE).map_err(|fault| fault.at(target))?;
    // SQLite gives up on this at once, since its own waiting could deadlock.
    let began = Instant::now();
    while let Err(fault) = use_log(&connection) {
        if !fault.is_busy() || began.elapsed() > PATIENCE {
            return Err(fault.at(target));
        }
        std::thread::sleep(PATIENCE / 1000);
    }
    let others = sources.iter().filter(|path| path.canonicalize().ok() != target.canonicalize().ok());
    let merged = write(&mut connection, |connection| {
        let mut added = 0;
        for path in others {
            added += copy(&open(path).map_err(MergeFault::Source)?, path, connection)?;
        }
        let count = connection.query_row("SELECT count(*) FROM results", [], |row| row.get(0));
        Ok(Merged { added, total: count.map(i64::unsigned_abs).map_err(Fault::from)? })
    });
    merged.map_err(|fault| match fault {
        MergeFault::Target(fault) => fault.at(target),
        MergeFault::Source(error) => error,
    })
}

fn copy(source: &Connection, path: &Path, target: &Connection) -> Result<u64, MergeFault> {
    let blame = |fault: Fault| MergeFault::Source(fault.at(path));
    if is_empty(source).map_err(blame)? {
        return Ok(0);
    }
    let query = format!("SELECT {COLUMNS}, graph, game, options FROM results JOIN questions ON question = id");
    let mut statement = source.prepare(&query).map_err(|error| blame(error.into()))?;
    let read = |row: &rusqlite::Row| Ok((Stored::read(row)?.checked()?, row.get(5)?, [row.get(6)?, row.get(7)?]));
    let (mut added, mut last) = (0, None);
    for row in statement.query_and_then([], read).map_err(|error| blame(error.into()))? {
        let (theirs, graph, asked): (Stored, String, [String; 2]) = row.map_err(blame)?;
        let question = match last.take() {
            Some((known, question)) if known == asked => question,
            _ => add_question(target, &asked[0], &asked[1])?,
        };
        last = Some((asked, question));
        if insert(target, question, &graph, &theirs)? {
            added += 1;
        } else if let Some(ours) = find(target, question, &graph)?
            && (&ours.outcome, ours.grundy) != (&theirs.outcome, theirs.grundy)
        {
            let cause = format!(
                "its answer for {} is {}, and another store's is {}",
                quoted(&graph),
                theirs.answer,
                ours.answer
            );
            let message = format!("{}: {cause}; nothing was merged", printable(&path.to_string_lossy()));
            return Err(MergeFault::Source(Trouble { message, is_busy: false }));
        }
    }
    Ok(added)
}
