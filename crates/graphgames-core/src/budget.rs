//! Limits on a long call: time, memory and cancellation. It also carries progress back.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use crate::clock::Instant;

/// What a long call may spend. The default is no time limit, and 1 GiB or what fits within a container's limit.
///
/// ```
/// use std::time::Duration;
///
/// let budget = graphgames::budget::Budget::default().with_time(Duration::from_secs(5)).with_memory(64 << 20);
/// ```
#[derive(Clone)]
pub struct Budget {
    time: Option<Duration>,
    memory: usize,
    cancel: Cancel,
    progress: Option<Arc<Listener>>,
    warnings: Option<Arc<WarningListener>>,
}

type Listener = dyn Fn(&Progress) + Send + Sync;
type WarningListener = dyn Fn(&str) + Send + Sync;

/// Stops calls from another thread. Clones share one flag, which stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks every call that holds this flag to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a call ended before its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    #[error("the time ran out")]
    Timeout,
    /// The system or the budget would not give the least memory needed.
    #[error("the memory ran out")]
    Memory,
    /// The call was cancelled.
    #[error("it was interrupted")]
    Cancelled,
}

/// How far a search has got.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The time since the call began.
    pub elapsed: Duration,
    /// The positions searched.
    pub positions: u64,
    /// The share of the memory budget's table that is in use, from 0 to 1.
    pub table_fill: f64,
    /// The component being solved has no value below this.
    pub at_least: u32,
    /// How much of a proof has been written. It is 0 during the search.
    pub proof_bytes: u64,
}

impl Default for Budget {
    fn default() -> Self {
        static MEMORY: LazyLock<usize> = LazyLock::new(|| crate::memory::affordable(1 << 30));
        Self { time: None, memory: *MEMORY, cancel: Cancel::default(), progress: None, warnings: None }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Budget").field("time", &self.time).field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl Budget {
    /// Limits the time of each call.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the memory of each call, in bytes.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Lets `cancel` stop each call.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Reports to `listener` a few times a second, from a thread of the search.
    pub fn with_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(listener)), ..self }
    }

    /// Tells `listener` at once of trouble that does not end the call, such as a checkpoint that could not be saved.
    pub fn with_warnings(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warnings: Some(Arc::new(listener)), ..self }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Starts the clock for one call.
    pub fn start(&self) -> Meter {
        Meter { budget: self.clone(), began: Instant::now(), reported: Duration::ZERO }
    }
}

/// A budget that is running.
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    began: Instant,
    reported: Duration,
}

impl Meter {
    pub fn check(&self) -> Result<(), Stop> {
        if self.budget.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        match self.budget.time {
            Some(time) if self.began.elapsed() >= time => Err(Stop::Timeout),
            _ => Ok(()),
        }
    }

    /// What is left, for another call.
    pub fn remainder(&self) -> Budget {
        Budget { time: self.budget.time.map(|time| time.saturating_sub(self.began.elapsed())), ..self.budget.clone() }
    }

    /// The same limits, for a thread that leaves the reporting to another.
    pub fn silent(&self) -> Self {
        Self { budget: Budget { progress: None, ..self.budget.clone() }, ..*self }
    }

    pub fn warn(&self, text: impl fmt::Display) {
        if let Some(listener) = &self.budget.warnings {
            listener(&text.to_string());
        }
    }

    /// Passes progress on, unless that was done a moment ago.
    pub fn report(&mut self, progress: impl FnOnce() -> Progress) {
        let Some(listener) = &self.budget.progress else { return };
        let elapsed = self.began.elapsed();
        if elapsed >= self.reported + Duration::from_millis(200) {
            self.reported = elapsed;
            listener(&Progress { elapsed, ..progress() });
        }
    }
}
