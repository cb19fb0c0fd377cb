//! Handing out chunks, and putting the answers back in order.
//!
//! Lines enter a window of bounded size, which they leave in order as rows. Chunks start at one line and grow until
//! one takes a set time, so a few hard graphs spread over the workers as well as a million easy ones do.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::time::Duration;

use super::CensusError;
use super::chunk::{ChunkSettings, Solutions};
use super::lines::{self, Splitter};
use super::store::Store;
use super::workers::{Event, Line, Workers};
use crate::service::batch::{Reported, Request, Row, Tally};
use graphgames::rulesets::Solver;
use graphgames_core::pool::Pool;
use graphgames_core::text::printable;

/// How long a chunk should take, and its most lines: on a thread, and on a pool.
const LOCAL: (Duration, usize) = (Duration::from_millis(10), 1 << 12);
const REMOTE: (Duration, usize) = (Duration::from_millis(400), 1 << 16);
/// The most text in the window.
const WINDOW_BYTES: usize = 64 << 20;
const BLOCK_BYTES: usize = 1 << 15;

/// Every `count`th line, from the one numbered `index + 1`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = CensusError;

    fn from_str(text: &str) -> Result<Self, CensusError> {
        match text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse())) {
            Some((Ok(index), Ok(count))) if index < count => Ok(Self { index, count }),
            _ => Err(CensusError("a shard is I/N, with I from 0 to N - 1".into())),
        }
    }
}

/// How a census is run.
pub struct Settings {
    /// The bytes for the table: here, or on each machine of the pool.
    pub memory: usize,
    /// The time for each graph.
    pub timeout: Option<Duration>,
    /// How many threads solve, without a pool.
    pub threads: usize,
    /// Which lines to take, if not all.
    pub shard: Option<Shard>,
    /// A file of earlier answers, to which new ones are added.
    pub store: Option<PathBuf>,
    /// If the process is another program's, which may have an SQLite of its own: a command that runs `keep_stores`.
    pub helper: Option<Vec<std::ffi::OsString>>,
    /// Somewhere else to solve.
    pub pool: Option<Arc<dyn Pool>>,
}

/// A census under way. Give it input, and call [`Census::step`] until that returns `None`.
pub struct Census {
    request: Request,
    tally: Tally,
    shard: Shard,
    splitter: Splitter,
    /// Blocks from a reading thread, and its source's name. An empty block ends them.
    source: Option<(Receiver<io::Result<Vec<u8>>>, String)>,
    /// Set at the end of the input, with the fault that ended it early, if any.
    ending: Option<Result<(), CensusError>>,
    /// Why the workers can do no more. It is reported after the rows that are ready.
    failure: Option<CensusError>,
    /// A place for each row that has not been given out, starting with row `given`.
    window: VecDeque<Option<Row>>,
    given: u64,
    window_bytes: usize,
    waiting: VecDeque<Line>,
    pace: (Duration, usize),
    chunk_size: usize,
    running: usize,
    slots: usize,
    workers: Workers,
    events: (Sender<Event>, Receiver<Event>),
    store: Option<Store>,
    recalled: u64,
}

impl Census {
    /// Opens the store and starts the workers.
    pub fn new(request: Request, settings: Settings) -> Result<Self, CensusError> {
        let Settings { memory, timeout, threads, shard, store, helper, pool } = settings;
        request.ruleset().allow(pool.is_some(), graphgames::rulesets::Feature::Cluster).map_err(CensusError)?;
        let store = store.map(|path| Store::open(&path, &request, helper.as_ref())).transpose()?;
        let (pace, events) = (if pool.is_some() { REMOTE } else { LOCAL }, channel());
        // A store gets whole answers, since it may serve any later request.
        let (plan, is_brief) = (request.plan().clone(), request.is_brief() && store.is_none());
        let settings = ChunkSettings { plan, is_brief, memory, timeout, slice: 4 * pace.0 };
        let workers = match pool {
            Some(pool) => {
                Workers::Pool { pool, settings: settings.into(), events: events.0.clone(), tickets: Default::default() }
            }
            None => Workers::threads(threads.max(1), &Solver::new(request.ruleset()), &settings, &events.0)
                .map_err(CensusError)?,
        };
        Ok(Self {
            request,
            tally: Tally::default(),
            shard: shard.unwrap_or(Shard { index: 0, count: 1 }),
            splitter: Splitter::default(),
            source: None,
            ending: None,
            failure: None,
            window: VecDeque::new(),
            given: 0,
            window_bytes: 0,
            waiting: VecDeque::new(),
            pace,
            chunk_size: 1,
            running: 0,
            slots: workers.slots(),
            workers,
            events,
            store,
            recalled: 0,
        })
    }

    /// Takes all the input from a stream, which is read on a thread of its own.
    pub fn read_from(&mut self, stream: Box<dyn Read + Send>, name: &str) -> Result<(), CensusError> {
        let ((blocks, source), events) = (sync_channel(2), self.events.0.clone());
        let send = move |block| blocks.send(block).is_ok() && events.send(Event::Input).is_ok();
        let read = move || {
            let pass_on = || {
                let (mut stream, mut block) = (lines::unpacked(stream)?, vec![0; BLOCK_BYTES]);
                loop {
                    match stream.read(&mut block) {
                        Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                        Ok(count @ 1..) if send(Ok(block[..count].to_vec())) => {}
                        ended => return ended.map(|_| Vec::new()),
                    }
                }
            };
            let ending = pass_on();
            send(ending);
        };
        std::thread::Builder::new()
            .spawn(read)
            .map_err(|error| CensusError(format!("cannot start a thread: {error}")))?;
        self.source = Some((source, printable(name).into()));
        Ok(())
    }

    /// Whether more input would be of use now.
    pub fn has_room(&self) -> bool {
        let wanted = 2 * self.slots * self.chunk_size;
        self.ending.is_none()
            && self.waiting.len() < wanted.max(256)
            && self.window.len() < 8 * self.slots * self.pace.1
            && self.window_bytes < WINDOW_BYTES
            && !self.store.as_ref().is_some_and(Store::is_full)
    }

    /// Takes the next bytes of the input.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), CensusError> {
        let (Shard { index, count }, mut fresh) = (self.shard, Vec::new());
        self.splitter.push(bytes, |number, text| {
            if (number - 1) % count != index {
                return;
            }
            if text.len() > lines::LONGEST {
                let result = Err(format!("the line is longer than the limit of {} MiB", lines::LONGEST >> 20));
                let graph: String = text.chars().take(60).chain(['…']).collect();
                self.window_bytes += graph.len();
                return self.window.push_back(Some(Row { line: number, graph, result }));
            }
            fresh.push(Line { place: self.given + self.window.len() as u64, number, graph: text.into() });
            self.window_bytes += text.len();
            self.window.push_back(None);
        });
        let Some(store) = &mut self.store else {
            self.waiting.extend(fresh);
            return Ok(());
        };
        for (known, line) in store.recall(fresh.iter().map(|line| line.graph.as_str()))?.into_iter().zip(fresh) {
            match known {
                None => self.waiting.push_back(line),
                Some(solved) => {
                    self.recalled += 1;
                    self.fill(line.place, Row { line: line.number, graph: line.graph, result: Ok(solved) });
                }
            }
        }
        Ok(())
    }

    /// Says that the input has ended.
    pub fn end_input(&mut self) -> Result<(), CensusError> {
        self.ending = Some(Ok(()));
        self.feed(b"\n")
    }

    /// The rows to report among those that are ready within about `wait`, or `None` when all are done and saved.
    pub fn step(&mut self, wait: Duration) -> Result<Option<Vec<Reported>>, CensusError> {
        if let Some(failure) = self.failure.clone() {
            self.tally.summary.stop("failure");
            return self.save().and(Err(failure));
        }
        self.take_input()?;
        self.hand_out();
        if let (Some(ending), true) = (self.ending.clone(), self.window.is_empty()) {
            let is_saved = self.store.as_mut().map_or(Ok(true), |store| store.try_save(wait))?;
            return if is_saved { ending.map(|()| None) } else { Ok(Some(Vec::new())) };
        }
        let wait = if matches!(self.window.front(), Some(Some(_))) { Duration::ZERO } else { wait };
        let mut event = self.events.1.recv_timeout(wait).ok();
        while let Some(happened) = event {
            match happened {
                Event::Returned(lines, Ok(solutions)) => self.take_back(lines, solutions),
                Event::Returned(_, Err(why)) => _ = self.failure.get_or_insert(CensusError(why)),
                Event::Input => {}
            }
            event = self.events.1.try_recv().ok();
        }
        self.hand_out();
        if let Some(store) = self.store.as_mut().filter(|store| store.is_due()) {
            store.try_save(Duration::ZERO)?;
        }
        let ready = self.window.iter().take_while(|row| row.is_some()).count();
        self.given += ready as u64;
        let rows = self.window.drain(..ready).flatten().inspect(|row| self.window_bytes -= row.graph.len());
        Ok(Some(rows.filter_map(|row| self.request.sift(row, &mut self.tally)).collect()))
    }

    /// What the rows so far add up to.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Writes the answers that the store does not have yet.
    pub fn save(&mut self) -> Result<(), CensusError> {
        self.store.as_mut().map_or(Ok(()), Store::save)
    }

    /// Saves, and marks the summary as that of a run which was cut short.
    pub fn interrupt(&mut self) -> Result<(), CensusError> {
        self.tally.summary.stop("cancelled");
        self.save()
    }

    /// Trouble that the user should hear of now, though the census goes on.
    pub fn take_warning(&mut self) -> Option<String> {
        self.store.as_mut().and_then(Store::take_warning)
    }

    /// How many rows came from the store.
    pub fn recalled(&self) -> u64 {
        self.recalled
    }

    fn take_input(&mut self) -> Result<(), CensusError> {
        while let (Some((source, name)), true) = (&self.source, self.has_room()) {
            match source.try_recv() {
                Ok(Ok(block)) if block.is_empty() => self.end_input()?,
                Ok(Ok(block)) => self.feed(&block)?,
                Ok(Err(error)) => self.ending = Some(Err(CensusError(format!("{name}: {error}")))),
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Each worker gets a chunk, and a full one to follow it.
    fn hand_out(&mut self) {
        self.slots = self.workers.slots();
        while !self.waiting.is_empty()
            && self.running < self.slots * if self.waiting.len() >= self.chunk_size { 2 } else { 1 }
        {
            let count = self.chunk_size.min(self.waiting.len());
            self.workers.start(self.waiting.drain(..count).collect());
            self.running += 1;
        }
    }

    fn take_back(&mut self, lines: Vec<Line>, Solutions { results, elapsed }: Solutions) {
        self.running -= 1;
        self.workers.forget(&lines);
        let at_this_rate = results.len() as f64 * self.pace.0.div_duration_f64(elapsed);
        self.chunk_size = (at_this_rate as usize).clamp(1, (16 * self.chunk_size).min(self.pace.1));
        let mut lines = lines.into_iter();
        for (result, Line { place, number, graph }) in results.into_iter().zip(lines.by_ref()) {
            if let (Some(store), Ok(solved)) = (&mut self.store, &result) {
                store.add(&graph, solved);
            }
            self.fill(place, Row { line: number, graph, result });
        }
        lines.rev().for_each(|line| self.waiting.push_front(line));
    }

    fn fill(&mut self, place: u64, row: Row) {
        self.window[(place - self.given) as usize] = Some(row);
    }
}
