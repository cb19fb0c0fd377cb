//! Answers kept in SQLite. `docs/research.md` gives the schema.
//!
//! An answer is filed under its question and its graph's text, so it cannot be doubled, and it serves any input that
//! has that line. Every write is a transaction, so a kill or a full disk loses only what was not yet saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, TransactionBehavior, params};
use serde::de::IgnoredAny;

use super::CensusError;
use crate::budget::Instant;
use crate::rulesets::fields::Fields;
use crate::service::Plan;
use crate::service::batch::{Request, Solved};
use crate::text::{printable, quoted};

/// "ggrs" in ASCII.
const APPLICATION_ID: i32 = 0x6767_7273;
const VERSION: i32 = 1;
const SCHEMA: &str = "
CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    UNIQUE (game, options)
) STRICT;
CREATE TABLE results (
    question INTEGER NOT NULL REFERENCES questions,
    graph TEXT NOT NULL,
    vertices INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    grundy INTEGER,
    answer TEXT NOT NULL,
    PRIMARY KEY (question, graph)
) STRICT, WITHOUT ROWID;";
const COLUMNS: &str = "vertices, edges, outcome, grundy, answer";

/// Answers are saved after this long, or when they take this many bytes.
const SAVE_AFTER: (Duration, usize) = (Duration::from_millis(500), 8 << 20);
/// How long to wait for another process that is writing.
const PATIENCE: Duration = Duration::from_secs(60);

/// Why a file was refused or a statement failed.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}; the file was left as it is")]
    Refused(String),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
}

const NOT_A_STORE: &str = "this is not a graphgames result store";

impl Fault {
    fn at(self, path: &Path) -> CensusError {
        let code = if let Self::Sql(error) = &self { error.sqlite_error_code() } else { None };
        let cause = match code {
            Some(ErrorCode::NotADatabase) => Self::Refused(NOT_A_STORE.into()).to_string(),
            Some(ErrorCode::DatabaseCorrupt) => Self::Refused("the store is damaged or cut off".into()).to_string(),
            Some(ErrorCode::CannotOpen) => "the file cannot be opened".into(),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
                format!("{self}; what was saved is kept, so make room and run the same command again")
            }
            _ => self.to_string(),
        };
        CensusError(format!("{}: {cause}", printable(&path.to_string_lossy())))
    }
}

/// Opens a file that is a store or is empty.
fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Fault> {
    // SQLite gives some relative names a meaning, such as `:memory:`.
    let path = Path::new(".").join(path);
    // SQLite would take a file of one byte for an empty one, and write over it.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(Fault::Refused(NOT_A_STORE.into()));
    }
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "cache_size", -32 * 1024)?;
    is_empty(&connection)?;
    Ok(connection)
}

fn is_empty(connection: &Connection) -> Result<bool, Fault> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
        FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
        (0, 0, 0) => Ok(true),
        (APPLICATION_ID, VERSION, _) => Ok(false),
        (APPLICATION_ID, version, _) => {
            Err(Fault::Refused(format!("the store has version {version}, and this release reads {VERSION}")))
        }
        _ => Err(Fault::Refused(NOT_A_STORE.into())),
    }
}

/// Runs `work` in a transaction, on a file that has the schema.
fn write<T, E: From<Fault>>(
    connection: &mut Connection,
    work: impl FnOnce(&Connection) -> Result<T, E>,
) -> Result<T, E> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Fault::from)?;
    if is_empty(&transaction)? {
        let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        transaction.execute_batch(&(marks + SCHEMA)).map_err(Fault::from)?;
    }
    let result = work(&transaction)?;
    transaction.commit().map_err(Fault::from)?;
    Ok(result)
}

fn find_question(connection: &Connection, game: &str, options: &str) -> Result<Option<i64>, Fault> {
    let query = "SELECT id FROM questions WHERE game = ?1 AND options = ?2";
    Ok(connection.query_row(query, [game, options], |row| row.get(0)).optional()?)
}

fn add_question(connection: &Connection, game: &str, options: &str) -> Result<i64, Fault> {
    let query = "INSERT INTO questions (game, options) VALUES (?1, ?2) RETURNING id";
    let add = || Ok(connection.query_row(query, [game, options], |row| row.get(0))?);
    find_question(connection, game, options)?.map_or_else(add, Ok)
}

/// [`COLUMNS`], with the answer as its text. A merge copies that as it is.
struct Stored {
    vertices: u32,
    edges: u32,
    outcome: String,
    grundy: Option<u32>,
    answer: String,
}

impl Stored {
    /// The answer's text is checked by whoever uses it, so that it is parsed once.
    fn read(row: &rusqlite::Row) -> Result<Self, Fault> {
        let (outcome, answer) = (row.get(2)?, row.get(4)?);
        let stored = Self { vertices: row.get(0)?, edges: row.get(1)?, outcome, grundy: row.get(3)?, answer };
        if stored.outcome.bytes().all(|byte| byte.is_ascii_lowercase()) { Ok(stored) } else { Err(stored.damaged()) }
    }

    fn damaged(&self) -> Fault {
        Fault::Refused(format!("the store is damaged: {} is no answer", quoted(&self.answer)))
    }

    /// Refuses an answer that is not one object on one line.
    fn checked(self) -> Result<Self, Fault> {
        let is_object = self.answer.starts_with("{\"") && serde_json::from_str::<IgnoredAny>(&self.answer).is_ok();
        if is_object && !self.answer.contains(char::is_control) { Ok(self) } else { Err(self.damaged()) }
    }

    fn solved(self, request: &Request) -> Result<Solved, Fault> {
        let whole = |Self { vertices, edges, outcome, grundy, .. }, answer| Solved {
            vertices,
            edges,
            outcome: outcome.into(),
            grundy,
            answer,
        };
        let fields = match request.ruleset().is_partisan {
            _ if request.is_brief() => return Ok(whole(self.checked()?, None)),
            true => serde_json::from_str(&self.answer).map(Fields::Shannon),
            false => serde_json::from_str(&self.answer).map(Fields::Impartial),
        };
        let fields = fields.map_err(|_| self.damaged())?;
        Ok(whole(self, Some(fields.into())))
    }
}

fn find(connection: &Connection, question: i64, graph: &str) -> Result<Option<Stored>, Fault> {
    let query = "SELECT vertices, edges, outcome, grundy, answer FROM results WHERE question = ?1 AND graph = ?2";
    connection.prepare_cached(query)?.query(params![question, graph])?.next()?.map(Stored::read).transpose()
}

/// Returns whether the answer is new.
fn insert(connection: &Connection, question: i64, graph: &str, stored: &Stored) -> Result<bool, Fault> {
    let Stored { vertices, edges, outcome, grundy, answer } = stored;
    let mut statement =
        connection.prepare_cached("INSERT OR IGNORE INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")?;
    Ok(statement.execute(params![question, graph, vertices, edges, outcome, grundy, answer])? == 1)
}

/// The answers to one question. Dropping it saves what it can.
pub(super) struct Store {
    path: PathBuf,
    connection: Connection,
    request: Request,
    question: i64,
    unsaved: Vec<(String, Stored)>,
    unsaved_bytes: usize,
    saved_at: Instant,
}

impl Store {
    pub(super) fn open(path: &Path, request: &Request) -> Result<Self, CensusError> {
        let plan = request.plan();
        let options = serde_json::json!(Plan { game: String::new(), ..plan.clone() }).to_string();
        let open = || {
            let mut connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
            // A store that has the question is not written to, so a finished one may be read-only.
            let known = if is_empty(&connection)? { None } else { find_question(&connection, &plan.game, &options)? };
            let add = || write(&mut connection, |connection| add_question(connection, &plan.game, &options));
            Ok((known.map_or_else(add, Ok)?, connection))
        };
        let (question, connection) = open().map_err(|fault: Fault| fault.at(path))?;
        Ok(Self {
            path: path.into(),
            connection,
            request: request.clone(),
            question,
            unsaved: Vec::new(),
            unsaved_bytes: 0,
            saved_at: Instant::now(),
        })
    }

    pub(super) fn recall<'a>(
        &mut self,
        graphs: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Option<Solved>>, CensusError> {
        let read = || {
            let transaction = self.connection.transaction()?;
            let solved = |stored: Stored| stored.solved(&self.request);
            graphs
                .map(|graph| find(&transaction, self.question, graph)?.map(solved).transpose())
                .collect::<Result<_, Fault>>()
        };
        read().map_err(|fault| fault.at(&self.path))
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
        self.unsaved_bytes > SAVE_AFTER.1 || self.saved_at.elapsed() > SAVE_AFTER.0
    }

    pub(super) fn save(&mut self) -> Result<(), CensusError> {
        let mut rows = std::mem::take(&mut self.unsaved);
        if !rows.is_empty() {
            // In the order of the key, each page is touched once.
            rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            let add = |connection: &Connection| {
                rows.iter().try_for_each(|(graph, stored)| insert(connection, self.question, graph, stored).map(drop))
            };
            write(&mut self.connection, add).map_err(|fault| fault.at(&self.path))?;
        }
        (self.unsaved_bytes, self.saved_at) = (0, Instant::now());
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // Whatever ended the census is being reported, and these rows can be found again.
        let _ = self.save();
    }
}

/// What a merge did.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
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
    Source(CensusError),
}

/// Adds every answer in `sources` to `target`, which is made if need be. If any disagrees, none is added.
pub fn merge(target: &Path, sources: &[PathBuf]) -> Result<Merged, CensusError> {
    let open = |path: &PathBuf| connect(path, OpenFlags::empty()).map_err(|fault| fault.at(path));
    sources.iter().try_for_each(|path| open(path).map(drop))?;
    let mut connection = connect(target, OpenFlags::SQLITE_OPEN_CREATE).map_err(|fault| fault.at(target))?;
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
            return Err(MergeFault::Source(CensusError(format!(
                "{}: {cause}; nothing was merged",
                printable(&path.to_string_lossy())
            ))));
        }
    }
    Ok(added)
}
