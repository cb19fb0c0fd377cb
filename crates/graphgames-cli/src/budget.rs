//! `--memory` and `--timeout`.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use graphgames::budget::{Budget, Progress};
use graphgames_core::memory;
use graphgames_core::text::grouped;

use crate::output::notice;
use crate::signals::on_interrupt;
use crate::status::{Status, megabytes};

/// What the process takes before it searches, with the slack of huge pages.
const PROCESS_BYTES: usize = 16 << 20;

#[derive(Args)]
pub(crate) struct BudgetArgs {
    /// The most memory to use, such as 512M or 4G. A full table slows the search and never changes the answer
    /// [default: 2G, or what fits within a container's or Slurm's limit]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<usize>,
    /// Give up after this long, such as 90s or 10m, and say what was proved
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(crate) timeout: Option<Duration>,
}

/// The bytes that are left for the work, of those that were `given` or else of what fits of the `usual`.
pub(crate) fn for_work(given: Option<usize>, usual: usize) -> usize {
    if let Some(limit) = memory::limit().filter(|&limit| given > Some(limit)) {
        notice(format_args!(
            "--memory is above the {} that this process may have before it is killed",
            megabytes(limit as u64)
        ));
    }
    let memory = given.unwrap_or_else(|| memory::affordable(usual));
    memory - PROCESS_BYTES.min(memory / 4 * 3)
}

pub(crate) fn size(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    bytes.and_then(|bytes| bytes.try_into().ok()).ok_or_else(|| "expected a size such as 512M or 4G".into())
}

/// A bare number counts seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok()).ok_or_else(|| "expected a time such as 90s or 10m".into())
}

impl BudgetArgs {
    /// The bytes that are left for the search.
    pub(crate) fn memory(&self) -> usize {
        for_work(self.memory, 2 << 30)
    }

    /// A budget that Ctrl-C, SIGTERM and SIGHUP cancel.
    pub(crate) fn silent(&self) -> Budget {
        let budget = Budget::default().with_memory(self.memory()).with_cancel(on_interrupt());
        self.timeout.into_iter().fold(budget, Budget::with_time)
    }

    /// The same with a progress line, which dropping it clears.
    pub(crate) fn start(&self) -> Budget {
        let status = Arc::new(Status::new(true));
        let above = status.clone();
        let budget = self.silent().with_warnings(move |text| above.notice(text));
        budget.with_progress(move |progress| status.show(|| describe(progress)))
    }
}

fn describe(progress: &Progress) -> String {
    if progress.proof_bytes > 0 {
        return format!("solved; {} of the proof written", megabytes(progress.proof_bytes));
    }
    let ruled_out = match progress.at_least {
        0 => "no value".into(),
        1 => "value 0".into(),
        least => format!("values 0 to {}", least - 1),
    };
    format!(
        "{ruled_out} ruled out, {} positions ({} a second), table {:.0}% full",
        grouped(progress.positions),
        grouped((progress.positions as f64 / progress.elapsed.as_secs_f64()) as u64),
        100.0 * progress.table_fill,
    )
}
