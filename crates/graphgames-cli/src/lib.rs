//! The `graphgames` command, for the binary and the Python package of the same release. It is no library for others.

#![doc(hidden)]

mod allocator;
mod budget;
mod commands;
mod in_place;
mod input;
mod output;
mod picture;
mod position;
mod provenance;
mod question;
mod reading;
mod seats;
mod server;
mod session;
mod signals;
mod status;
mod terminal;
mod terminals;

use std::ffi::OsString;
use std::io;
use std::sync::atomic::Ordering::Relaxed;

pub use allocator::{Reporting, end_command};
pub use commands::verify::check;
pub use graphgames_check::Failure;
use output::Exit;
pub use picture::{picture_path, text_for as picture_text, write_text as write_picture};
pub use question::Connect;

/// Runs a command line, whose first word is the program's name. Returns the exit code.
pub fn run(words: impl IntoIterator<Item = OsString>, connect: Connect) -> u8 {
    allocator::IS_COMMAND.store(true, Relaxed);
    let words = Vec::from_iter(words);
    let (command, cli) = (provenance::command(&words), commands::Cli::read(words));
    let mut out = output::Output::new(cli.json);
    out.command = command;
    let exit = match cli.run(connect, &mut out).and_then(|exit| out.finish().map(|()| exit)) {
        Ok(exit) => exit,
        // Whoever was reading has all they want.
        Err(error) if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) => {
            Exit::Answered
        }
        Err(error) => {
            output::complain(&error);
            if error.is::<output::Usage>() { Exit::BadUsage } else { Exit::BadInput }
        }
    };
    exit as u8
}
