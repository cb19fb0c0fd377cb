//! [`App::respond`] as a WebAssembly module, for `web/site/worker.js`. On any other target this crate is empty.
//!
//! Only bytes cross the boundary, so there are no generated bindings, and building needs no tool but Cargo.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use graphgames::budget::Budget;
use graphgames_check::Failure;
use graphgames_workbench::app::{App, Verdict, progress_report};

static APP: LazyLock<App> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|fault| send(on_panic, &fault.to_string())));
    App::new(check, graphgames_check::challenge)
});
static REQUEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());

// SAFETY: the worker only reads the bytes, and copies them before it returns.
#[link(wasm_import_module = "graphgames")]
unsafe extern "C" {
    safe fn on_progress(text: *const u8, length: usize);
    safe fn on_reply(text: *const u8, length: usize);
    safe fn on_panic(text: *const u8, length: usize);
}

fn send(to: extern "C" fn(*const u8, usize), text: &str) {
    to(text.as_ptr(), text.len());
}

fn check(certificate: &[u8], memory: usize, go_on: &dyn Fn() -> bool) -> Verdict {
    match graphgames_check::verify_stream(certificate, memory, |_| go_on()) {
        Ok(claim) => Verdict::Valid(claim.to_string()),
        Err(Failure::Rejected(why)) => Verdict::Invalid(why.to_string()),
        Err(failure) => Verdict::Unknown(failure.to_string()),
    }
}

/// Makes room for the next request, and returns where to write it.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut request = REQUEST.lock().unwrap_or_else(PoisonError::into_inner);
    *request = vec![0; length];
    request.as_mut_ptr()
}

/// Answers the request that was written, within a time and a number of bytes.
#[unsafe(no_mangle)]
pub extern "C" fn respond(seconds: u32, memory: usize) {
    let request = std::mem::take(&mut *REQUEST.lock().unwrap_or_else(PoisonError::into_inner));
    let budget = Budget::default().with_time(Duration::from_secs(seconds.into())).with_memory(memory);
    let budget = budget.with_progress(|progress| send(on_progress, &progress_report(progress)));
    send(on_reply, &APP.respond(&request, &budget));
}
