//! An answer's proof, on its way to a file or into memory.

use std::io::{self, Write};
use std::path::Path;

use crate::{Answer, Solver};
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::files::{Kind, write_atomically};

/// Why there is no certificate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// The game has none, or the proof would pass a limit.
    #[error("{0}")]
    Limit(String),
    /// The budget ran out.
    #[error("the proof is unfinished: {0}")]
    Stopped(Stop),
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The certificate of an answer. It is found as it is written, from what `solver` knows.
#[derive(Debug)]
pub struct Certificate<'a> {
    /// What to prove.
    pub answer: &'a Answer,
    /// The solver that found it. Any other must search again.
    pub solver: &'a mut Solver,
    /// What the proof may spend.
    pub budget: &'a Budget,
}

impl Certificate<'_> {
    /// Writes a file, which is replaced only by a whole certificate.
    pub fn save(self, path: &Path) -> Result<(), CertificateError> {
        let Self { answer, solver, budget } = self;
        write_atomically(path, Kind::Certificate, |file| solver.prove(answer, file, budget).map_err(io::Error::other))
            .map_err(|error| error.downcast().unwrap_or_else(CertificateError::Io))
    }

    /// Its bytes, unless there are more than `most`.
    pub fn to_bytes(self, most: usize) -> Result<Vec<u8>, CertificateError> {
        let mut bounded = Bounded(Vec::new(), most);
        self.solver.prove(self.answer, &mut bounded, self.budget).map(|()| bounded.0)
    }
}

struct Bounded(Vec<u8>, usize);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > self.1 {
            let why = format!("the proof is over {} MiB; the command line writes longer ones", self.1 >> 20);
            return Err(io::Error::other(why));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
