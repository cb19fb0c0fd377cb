//! Somewhere else to run tasks. The Python package provides one on a Dask cluster.
//!
//! A task and its reply are JSON that only the same release understands. [`Worker`](graphgames_workbench::census::Worker) runs them.

/// Takes a task's reply, or the reason why there will be none.
pub type Reply = Box<dyn FnOnce(Result<String, String>) + Send>;

/// Stands for a task. Dropping it cancels the task, if that has not ended.
pub type Ticket = Box<dyn Send>;

/// Runs tasks, and runs them again if it loses a machine.
pub trait Pool: Send + Sync {
    /// How many tasks can run at once just now.
    fn slots(&self) -> usize;

    /// About how long a task takes on top of its own work. What is quicker than that is better done here.
    fn overhead(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }

    /// Starts a task without waiting for it.
    fn submit(&self, task: String, reply: Reply) -> Ticket;
}
