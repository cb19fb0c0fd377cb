//! The store's file and its statements. `docs/research.md` gives the schema.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, TransactionBehavior, params};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::census::CensusError;
use crate::service::batch::{Request, Solved};
use graphgames::rulesets::fields::Fields;
use graphgames_core::text::{printable, quoted};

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
pub(super) const COLUMNS: &str = "vertices, edges, outcome, grundy, answer";

/// How long to wait for another program, where there is nothing else to do.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// Why a file was refused or a statement failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}; the file was left as it is")]
    Refused(String),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
}

/// A [`Fault`] in a named file, in a form that can come from another process.
#[derive(Debug, Deserialize, Serialize, thiserror::Error)]
#[error("{message}")]
pub(super) struct Trouble {
    pub(super) message: String,
    /// Whether another program holds the file for now.
    pub(super) is_busy: bool,
}

impl From<Trouble> for CensusError {
    fn from(trouble: Trouble) -> Self {
        Self(trouble.message)
    }
}

const NOT_A_STORE: &str = "this is not a graphgames result store";
pub(super) const BUSY: &str = "another program, such as a notebook with an open cursor, has the store locked";

impl Fault {
    fn code(&self) -> Option<ErrorCode> {
        if let Self::Sql(error) = self { error.sqlite_error_code() } else { None }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.code() == Some(ErrorCode::DatabaseBusy)
    }

    pub(super) fn at(self, path: &Path) -> Trouble {
        let cause = match self.code() {
            Some(ErrorCode::DatabaseBusy) => BUSY.into(),
            Some(ErrorCode::NotADatabase) => Self::Refused(NOT_A_STORE.into()).to_string(),
            Some(ErrorCode::DatabaseCorrupt) => Self::Refused("the store is damaged or cut off".into()).to_string(),
            Some(ErrorCode::CannotOpen) => "the file cannot be opened".into(),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
                format!("{self}; what was saved is kept, so make room and run the same command again")
            }
            _ => self.to_string(),
        };
        Trouble { message: format!("{}: {cause}", printable(&path.to_string_lossy())), is_busy: self.is_busy() }
    }
}

/// Opens a file that is a store or is empty.
pub(super) fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Fault> {
    // SQLite gives some relative names a meaning, such as `:memory:`.
    let path = Path::new(".").join(path);
    // SQLite would take a file of one byte for an empty one, and write over it.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(Fault::Refused(NOT_A_STORE.into()));
    }
    let is_complete = path.is_file() && !["-wal", "-journal"].iter().any(|log| has_beside(&path, log));
    // The system would let root write to it all the same.
    let is_fixed = path.metadata().is_ok_and(|file| file.permissions().readonly());
    match open(
        &path,
        if is_fixed { OpenFlags::SQLITE_OPEN_READ_ONLY } else { flags | OpenFlags::SQLITE_OPEN_READ_WRITE },
    ) {
        // Reading takes a log beside the file, which a read-only folder cannot have, unless the file is taken as fixed.
        Err(fault) if is_complete && matches!(fault.code(), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)) => {
            let name: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
            let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
            open(format!("file:{name}?immutable=1").as_ref(), flags)
        }
        opened => opened,
    }
}

fn has_beside(path: &Path, suffix: &str) -> bool {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string();
    name.push(suffix);
    Path::new(&name).exists()
}

fn open(path: &Path, flags: OpenFlags) -> Result<Connection, Fault> {
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "cache_size", -32 * 1024)?;
    is_empty(&connection)?;
    Ok(connection)
}

pub(super) fn is_empty(connection: &Connection) -> Result<bool, Fault> {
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

/// Takes up the write-ahead log, with which readers and the writer do not wait for each other.
pub(super) fn use_log(connection: &Connection) -> Result<(), Fault> {
    Ok(connection.pragma_update(None, "journal_mode", "WAL")?)
}

/// Runs `work` in a transaction, on a file that has the schema.
pub(super) fn write<T, E: From<Fault>>(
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

/// What a set of answers is filed under.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Question {
    pub(super) game: String,
    /// An object. For a user's rule it has the `fingerprint` of its moves.
    pub(super) options: Value,
}

impl Question {
    /// Its id, if the store has it. A rule whose moves are not those stored under its name is refused.
    pub(super) fn look_up(&self, connection: &Connection) -> Result<Option<i64>, Fault> {
        let find = |options: &Value| find_question(connection, &self.game, &options.to_string());
        let (false, Some(ours)) = (is_empty(connection)?, self.options["fingerprint"].as_str()) else {
            return if is_empty(connection)? { Ok(None) } else { find(&self.options) };
        };
        let query = "SELECT count(*), total(json_extract(options, '$.fingerprint') = ?2) FROM questions \
            WHERE game = ?1 AND json_extract(options, '$.fingerprint') IS NOT NULL";
        let (all, same): (i64, f64) =
            connection.query_row(query, [&self.game, ours], |row| Ok((row.get(0)?, row.get(1)?)))?;
        if all > 0 && same == 0.0 {
            let cause = format!(
                "the rule {} had other moves when its answers were stored, so give it a new id",
                quoted(&self.game)
            );
            return Err(Fault::Refused(cause));
        }
        // Answers that were filed with no fingerprint serve whoever gives their id.
        let mut bare = self.options.clone();
        bare.as_object_mut().map(|options| options.shift_remove("fingerprint"));
        find(&self.options)?.map_or_else(|| find(&bare), |id| Ok(Some(id)))
    }
}

fn find_question(connection: &Connection, game: &str, options: &str) -> Result<Option<i64>, Fault> {
    let query = "SELECT id FROM questions WHERE game = ?1 AND options = ?2";
    Ok(connection.query_row(query, [game, options], |row| row.get(0)).optional()?)
}

pub(super) fn add_question(connection: &Connection, game: &str, options: &str) -> Result<i64, Fault> {
    let query = "INSERT INTO questions (game, options) VALUES (?1, ?2) RETURNING id";
    let add = || Ok(connection.query_row(query, [game, options], |row| row.get(0))?);
    find_question(connection, game, options)?.map_or_else(add, Ok)
}

/// [`COLUMNS`], with the answer as its text. A merge copies that as it is.
#[derive(Deserialize, Serialize)]
pub(super) struct Stored {
    pub(super) vertices: u32,
    pub(super) edges: u32,
    pub(super) outcome: String,
    pub(super) grundy: Option<u32>,
    pub(super) answer: String,
}

impl Stored {
    /// The answer's text is checked by whoever uses it, so that it is parsed once.
    pub(super) fn read(row: &rusqlite::Row) -> Result<Self, Fault> {
        let (outcome, answer) = (row.get(2)?, row.get(4)?);
        let stored = Self { vertices: row.get(0)?, edges: row.get(1)?, outcome, grundy: row.get(3)?, answer };
        if stored.outcome.bytes().all(|byte| byte.is_ascii_lowercase()) { Ok(stored) } else { Err(stored.damaged()) }
    }

    fn damaged(&self) -> Fault {
        Fault::Refused(format!("the store is damaged: {} is no answer", quoted(&self.answer)))
    }

    /// Refuses an answer that is not one object on one line.
    pub(super) fn checked(self) -> Result<Self, Fault> {
        let is_object = self.answer.starts_with("{\"") && serde_json::from_str::<IgnoredAny>(&self.answer).is_ok();
        if is_object && !self.answer.contains(char::is_control) { Ok(self) } else { Err(self.damaged()) }
    }

    pub(super) fn solved(self, request: &Request) -> Result<Solved, Fault> {
        let whole = |Self { vertices, edges, outcome, grundy, .. }, answer| Solved {
            vertices,
            edges,
            outcome: outcome.into(),
            grundy,
            answer,
        };
        if request.is_brief() {
            return Ok(whole(self.checked()?, None));
        }
        let fields: Fields = serde_json::from_str(&self.answer).map_err(|_| self.damaged())?;
        Ok(whole(self, Some(fields.into())))
    }
}

pub(super) fn find(connection: &Connection, question: i64, graph: &str) -> Result<Option<Stored>, Fault> {
    let query = "SELECT vertices, edges, outcome, grundy, answer FROM results WHERE question = ?1 AND graph = ?2";
    connection.prepare_cached(query)?.query(params![question, graph])?.next()?.map(Stored::read).transpose()
}

/// Returns whether the answer is new.
pub(super) fn insert(connection: &Connection, question: i64, graph: &str, stored: &Stored) -> Result<bool, Fault> {
    let Stored { vertices, edges, outcome, grundy, answer } = stored;
    let mut statement =
        connection.prepare_cached("INSERT OR IGNORE INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")?;
    Ok(statement.execute(params![question, graph, vertices, edges, outcome, grundy, answer])? == 1)
}

pub(super) fn find_all(
    connection: &mut Connection,
    question: i64,
    graphs: &[String],
    wait: Duration,
) -> Result<Vec<Option<Stored>>, Fault> {
    connection.busy_timeout(wait)?;
    let transaction = connection.transaction()?;
    graphs.iter().map(|graph| find(&transaction, question, graph)).collect()
}

/// Returns the question's id.
pub(super) fn insert_all(
    connection: &mut Connection,
    question: &Question,
    rows: &[(String, Stored)],
    wait: Duration,
) -> Result<i64, Fault> {
    connection.busy_timeout(wait)?;
    use_log(connection)?;
    write(connection, |connection| {
        let add = || add_question(connection, &question.game, &question.options.to_string());
        let id = question.look_up(connection)?.map_or_else(add, Ok)?;
        rows.iter().try_for_each(|(graph, stored)| insert(connection, id, graph, stored).map(drop)).map(|()| id)
    })
}
