//! The progress line.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish};

use crate::output::notice;

/// A live line on a terminal, and otherwise a notice every half minute. Dropping it clears the line.
pub(crate) struct Status {
    line: Option<ProgressBar>,
    began: Instant,
    /// The last period in which there was a report.
    reported: AtomicU64,
}

impl Status {
    /// `is_alone` says that nothing else will be written to the terminal meanwhile.
    pub(crate) fn new(is_alone: bool) -> Self {
        let is_live = is_alone && std::io::stderr().is_terminal();
        let line = is_live.then(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        Self { line, began: Instant::now(), reported: 0.into() }
    }

    pub(crate) fn show(&self, text: impl FnOnce() -> String) {
        let elapsed = self.began.elapsed();
        let period = elapsed.as_millis() as u64 / if self.line.is_some() { 150 } else { 30_000 };
        if self.reported.fetch_max(period, Ordering::Relaxed) < period {
            let text = format!("{} s: {}", elapsed.as_secs(), text());
            self.line.as_ref().map_or_else(|| notice(&text), |line| line.set_message(text.clone()));
        }
    }

    /// Prints a notice above the line.
    pub(crate) fn notice(&self, text: impl std::fmt::Display) {
        self.line.as_ref().map_or_else(|| notice(&text), |line| line.suspend(|| notice(&text)));
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
