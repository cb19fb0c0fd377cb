//! The command, run as a user runs it. One binary holds every test, to link once.

mod census;
mod certificates;
mod files;
mod graphs;
mod kayles;
mod networks;
mod octal;
mod pictures;
mod play;
#[cfg(unix)]
mod proofs;
mod screen;
mod sequences;
mod shannon;
#[cfg(unix)]
mod stores;
mod support;
