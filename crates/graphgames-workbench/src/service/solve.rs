//! Solving one position, and then proving the answer.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Plan;
use graphgames::rulesets::{Answer, CertificateError, Options, Ruleset, SolveError, Solver, Start};
use graphgames_core::Graph;
use graphgames_core::budget::{Budget, Instant};
use graphgames_core::files::{Kind, write_atomically};
use graphgames_core::pool::Pool;

/// One position to solve.
pub struct Request {
    /// The game and what to find. The position is `start`'s, and not the plan's.
    pub plan: Plan,
    /// The board.
    pub graph: Graph,
    /// The position on it.
    pub start: Start,
    /// The time for the search and the proof together.
    pub timeout: Option<Duration>,
    /// As in [`Options`].
    pub threads: usize,
    /// Whether a search starts on one thread, and takes the others only once it has proved long.
    pub starts_alone: bool,
    /// As in [`Options`].
    pub checkpoint: Option<PathBuf>,
    /// As in [`Options`].
    pub checkpoint_interval: Option<Duration>,
    /// As in [`Options`].
    pub checkpoint_trim: bool,
    /// Somewhere else to search.
    pub pool: Option<Arc<dyn Pool>>,
    /// Where a proof should go, if one is wanted.
    pub certificate: Option<Destination>,
}

/// Where a certificate goes.
#[derive(Clone, Debug)]
pub enum Destination {
    /// A file, which is replaced only by a whole certificate.
    File(PathBuf),
    /// The reply, for up to this many bytes.
    Reply(usize),
}

/// A certificate's bytes, which are none if they went to a file.
pub type Certified = Result<Vec<u8>, CertificateError>;

/// An answer, which is given even if its certificate failed, since it may have taken hours.
#[derive(Debug)]
pub struct Reply {
    /// The game.
    pub ruleset: &'static Ruleset,
    /// What was found.
    pub answer: Answer,
    /// Whether the search stopped early, and its checkpoint lets the same request go on from there.
    pub is_resumable: bool,
    /// What became of the certificate, if one was wanted.
    pub certificate: Option<Certified>,
}

impl Request {
    /// A request for the answer alone, on one thread.
    pub fn new(plan: Plan, graph: Graph, start: Start) -> Self {
        Self {
            plan,
            graph,
            start,
            timeout: None,
            threads: 1,
            starts_alone: false,
            checkpoint: None,
            checkpoint_interval: None,
            checkpoint_trim: false,
            pool: None,
            certificate: None,
        }
    }

    /// Solves the position. A proof then reuses the search's table, and has the time that is left.
    pub fn run(self, budget: &Budget) -> Result<Reply, SolveError> {
        let ruleset = self.plan.ruleset()?;
        let Self { threads, starts_alone, checkpoint, checkpoint_interval, checkpoint_trim, .. } = self;
        let options = self.plan.options();
        let options = Options { threads, starts_alone, checkpoint, checkpoint_interval, checkpoint_trim, ..options };
        let solver = Solver::new(ruleset).with_pool(self.pool);
        let mut solver = if self.certificate.is_some() { solver.expecting_proof() } else { solver };
        let began = Instant::now();
        let left = || {
            let time = self.timeout.map(|time| time.saturating_sub(began.elapsed()));
            time.into_iter().fold(budget.clone(), Budget::with_time)
        };

        let answer = solver.solve(&self.graph, &self.start, &options, &left())?;
        let is_resumable = options.checkpoint.is_some() && answer.stopped().is_some() && answer.unsaved().is_none();
        let certificate = self.certificate.map(|destination| destination.fill(&mut solver, &answer, &left()));
        Ok(Reply { ruleset, answer, is_resumable, certificate })
    }
}

impl Reply {
    /// Proves the answer afterwards. A reply keeps no table, so a searched game is searched again.
    pub fn certify(&self, destination: &Destination, budget: &Budget) -> Certified {
        destination.fill(&mut Solver::new(self.ruleset), &self.answer, budget)
    }
}

impl Destination {
    /// Every front end's certificates are written here.
    fn fill(&self, solver: &mut Solver, answer: &Answer, budget: &Budget) -> Certified {
        let (mut write, mut bytes) = (|out: &mut (dyn Write + Send)| solver.prove(answer, out, budget), Vec::new());
        match self {
            &Self::Reply(most) => write(&mut Bounded(&mut bytes, most))?,
            Self::File(path) => write_atomically(path, Kind::Certificate, |file| write(file).map_err(io::Error::other))
                .map_err(|error| error.downcast().unwrap_or_else(CertificateError::Io))?,
        }
        Ok(bytes)
    }
}

struct Bounded<'a>(&'a mut Vec<u8>, usize);

impl Write for Bounded<'_> {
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
