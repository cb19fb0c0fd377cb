//! The table behind its locks. Searches hold it for reading, so they run together; upkeep needs it alone.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::Table;

#[derive(Debug)]
pub(crate) struct Shared {
    table: RwLock<Table>,
    /// Held by the thread that is seeing to the table.
    upkeep: Mutex<()>,
    /// The memory budget that the table was made for.
    memory: AtomicUsize,
    /// Whose facts it holds, for good.
    owner: OnceLock<Option<String>>,
}

impl Default for Shared {
    fn default() -> Self {
        Self { table: Table::new(0).into(), upkeep: Mutex::new(()), memory: 0.into(), owner: OnceLock::new() }
    }
}

impl Shared {
    /// Whether the table is this owner's. The first to ask gets it.
    pub(crate) fn claim(&self, owner: Option<&str>) -> bool {
        self.owner.get_or_init(|| owner.map(String::from)).as_deref() == owner
    }

    /// Takes a budget, and says whether the facts from before have stayed.
    pub(crate) fn fit(&self, memory: usize) -> bool {
        let is_fitted = || self.memory.load(Relaxed) == memory;
        is_fitted() || {
            let _turn = self.take_turn();
            let has_kept = is_fitted() || self.write().limit(memory - memory / 16);
            self.memory.store(memory, Relaxed);
            has_kept
        }
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Table> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Table> {
        self.table.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn take_turn(&self) -> MutexGuard<'_, ()> {
        self.upkeep.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
