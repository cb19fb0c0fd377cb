//! Starting the threads.

const MOST: usize = if cfg!(feature = "threads") { 256 } else { 1 };

/// How many threads will search when this many are asked for.
pub(crate) fn count(asked: usize) -> usize {
    asked.clamp(1, MOST)
}

/// Runs `work` on each of `inputs` at once, for a search of up to `order` vertices. Returns what those that the system
/// would start have given.
#[cfg(feature = "threads")]
pub(crate) fn run<I: Send, T: Send>(inputs: Vec<I>, order: usize, work: &(dyn Fn(I) -> T + Sync)) -> Vec<T> {
    use std::thread;

    /// The search recurses once a move. Up to this order, any thread's stack will do.
    const SHALLOW_ORDER: usize = 128;
    const STACK_BYTES: usize = 32 << 20;

    if inputs.len() == 1 && order <= SHALLOW_ORDER {
        return inputs.into_iter().map(work).collect();
    }
    thread::scope(|scope| {
        let start =
            |input| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(input)).ok();
        let started: Vec<_> = inputs.into_iter().map_while(start).collect();
        started.into_iter().map(|thread| thread.join().unwrap_or_else(|p| std::panic::resume_unwind(p))).collect()
    })
}

/// The one input runs on the caller's stack.
#[cfg(not(feature = "threads"))]
pub(crate) fn run<I, T>(inputs: Vec<I>, _: usize, work: &dyn Fn(I) -> T) -> Vec<T> {
    inputs.into_iter().map(work).collect()
}
