//! The command, run as a user runs it. One binary holds every test, to link once.

mod census;
mod certificates;
#[cfg(unix)]
mod checkpoints;
mod files;
mod graphs;
mod kayles;
#[cfg(unix)]
mod kept;
mod lessons;
#[cfg(target_os = "linux")]
mod memory;
mod networks;
mod octal;
#[cfg(unix)]
mod outputs;
mod pictures;
mod play;
#[cfg(unix)]
mod proofs;
mod screen;
mod sequences;
mod server;
mod shannon;
#[cfg(unix)]
mod stores;
mod support;
