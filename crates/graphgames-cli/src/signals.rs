//! Ctrl-C, and the signals that a job scheduler or a closed terminal sends.

use graphgames::budget::Cancel;

/// A flag that they all set, so that the work can save and report. A second Ctrl-C ends the process.
pub(crate) fn on_interrupt() -> Cancel {
    let cancel = Cancel::default();
    let flag = cancel.clone();
    // Without a handler Ctrl-C still ends the process, only with no report.
    let _ = ctrlc::set_handler(move || if flag.is_cancelled() { std::process::exit(130) } else { flag.cancel() });
    #[cfg(unix)]
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        cancel_on(signal, cancel.clone());
    }
    cancel
}

/// A repeat does no more, since a closing terminal and `timeout` both send theirs twice, and the save must finish.
/// A signal that is ignored, as under `nohup`, stays so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn cancel_on(signal: libc::c_int, cancel: Cancel) {
    // SAFETY: zeros are a valid `sigaction`, which the call only fills in. The handler only stores to an atomic.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present);
        if present.sa_sigaction != libc::SIG_IGN {
            let _ = signal_hook_registry::register(signal, move || cancel.cancel());
        }
    }
}
