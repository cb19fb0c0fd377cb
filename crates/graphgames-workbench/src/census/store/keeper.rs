//! Who has the store's file open: this process, or a helper process that does nothing else.
//!
//! SQLite guards a file with POSIX locks, which belong to a process and all go when it closes the file anywhere. Two
//! copies of SQLite in one process therefore drop each other's locks, and corrupt the file. So inside another program,
//! such as Python with its `sqlite3`, our copy runs in a helper.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use serde::{Deserialize, Serialize};

use super::database::{self, Fault, Question, Stored, Trouble};
use super::merge::{Merged, merge_here};

/// The command line of a process that runs [`keep_stores`].
pub type Helper = Vec<OsString>;

#[derive(Deserialize, Serialize)]
pub(super) enum Ask {
    Open(OsString, Question),
    Find(i64, Vec<String>, Duration),
    Write(Question, Vec<(String, Stored)>, Duration),
    Merge(OsString, Vec<OsString>),
    Close,
}

#[derive(Deserialize, Serialize)]
pub(super) enum Told {
    /// The question's id, if the file has it.
    Question(Option<i64>),
    Found(Vec<Option<Stored>>),
    Merged(Merged),
}

pub(super) enum Keeper {
    Here(Option<(PathBuf, Connection)>),
    Apart(Child, ChildStdin, BufReader<ChildStdout>),
}

fn lost(error: impl std::fmt::Display) -> Trouble {
    Trouble { message: format!("the process that keeps the store failed: {error}"), is_busy: false }
}

impl Keeper {
    pub(super) fn new(helper: Option<&Helper>) -> Result<Self, Trouble> {
        let Some([program, arguments @ ..]) = helper.map(Vec::as_slice) else { return Ok(Self::Here(None)) };
        let mut command = Command::new(program);
        // Ctrl-C must leave it to take the last answers.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(lost)?;
        let (to, from) = child.stdin.take().zip(child.stdout.take()).ok_or_else(|| lost("it has no pipes"))?;
        Ok(Self::Apart(child, to, BufReader::new(from)))
    }

    pub(super) fn ask(&mut self, ask: &Ask) -> Result<Told, Trouble> {
        match (self, ask) {
            (Self::Apart(_, to, from), ask) => {
                let mut line = String::new();
                send(to, ask).and_then(|()| from.read_line(&mut line)).map_err(lost)?;
                serde_json::from_str(&line).map_err(|_| lost("it has ended"))?
            }
            (_, Ask::Merge(target, sources)) => {
                merge_here(target.as_ref(), &Vec::from_iter(sources.iter().map(Path::new))).map(Told::Merged)
            }
            (Self::Here(file), Ask::Open(path, question)) => {
                let open = || {
                    let connection = database::connect(path.as_ref(), OpenFlags::SQLITE_OPEN_CREATE)?;
                    Ok((question.look_up(&connection)?, connection))
                };
                let (known, connection) = open().map_err(|fault: Fault| fault.at(path.as_ref()))?;
                *file = Some((path.into(), connection));
                Ok(Told::Question(known))
            }
            (Self::Here(Some((path, connection))), Ask::Find(question, graphs, wait)) => {
                database::find_all(connection, *question, graphs, *wait)
                    .map(Told::Found)
                    .map_err(|fault| fault.at(path))
            }
            (Self::Here(Some((path, connection))), Ask::Write(question, rows, wait)) => {
                let written = database::insert_all(connection, question, rows, *wait);
                written.map(|id| Told::Question(Some(id))).map_err(|fault| fault.at(path))
            }
            _ => Err(lost("no store is open")),
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // A forked child may hold the pipe open, so its end is no signal. Waiting lets the log be folded into the file.
        if let Self::Apart(child, to, _) = self {
            let _ = send(to, &Ask::Close);
            let _ = child.wait();
        }
    }
}

fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all(&[serde_json::to_vec(message)?, b"\n".into()].concat()).and_then(|()| to.flush())
}

/// Serves as the helper of the process that holds its standard input and output.
pub fn keep_stores() -> io::Result<()> {
    let mut keeper = Keeper::Here(None);
    for line in io::stdin().lock().lines() {
        // A line that is cut off, or a pipe that is closed, means that the other process was killed.
        match serde_json::from_str(&line?) {
            Ok(Ask::Close) | Err(_) => break,
            Ok(ask) if send(&mut io::stdout(), &keeper.ask(&ask)).is_err() => break,
            Ok(_) => {}
        }
    }
    Ok(())
}
