//! How much memory there is, and asking for some that the caller can do without.
//!
//! An allocator cannot tell `try_reserve` from an allocation whose failure aborts the process. The command's allocator
//! ends the process with a message on any failure, but for those that are marked here.

use std::cell::Cell;
use std::path::Path;
use std::sync::LazyLock;

thread_local! {
    static IS_OPTIONAL: Cell<bool> = const { Cell::new(false) };
}

/// Runs a `try_reserve` whose failure is no reason to end.
pub fn optionally<T>(reserve: impl FnOnce() -> T) -> T {
    let before = IS_OPTIONAL.replace(true);
    let result = reserve();
    IS_OPTIONAL.set(before);
    result
}

/// Whether this thread can do without what it is asking for. It allocates nothing.
pub fn is_optional() -> bool {
    IS_OPTIONAL.get()
}

/// The most that this process may have before it is killed: the least of its cgroups' limits, Slurm's and the machine's.
///
/// The system does not refuse memory past these, so nothing can be saved once they are reached.
pub fn limit() -> Option<usize> {
    static LIMIT: LazyLock<Option<u64>> =
        LazyLock::new(|| limit_from(Path::new("/"), &|name| std::env::var(name).ok()));
    LIMIT.and_then(|bytes| bytes.try_into().ok())
}

/// `wanted`, or three quarters of the room that is left below the [`limit`] if that is less.
pub fn affordable(wanted: usize) -> usize {
    let Some(limit) = limit().filter(|&limit| limit / 4 < wanted) else { return wanted };
    let used = kilobytes(Path::new("/proc/self/status"), "RssAnon:").unwrap_or(0) as usize;
    // In steps, so that a table which was sized for one call still fits the next.
    wanted.min((limit.saturating_sub(used) / 4 * 3).max(16 << 20) >> 24 << 24)
}

fn kilobytes(file: &Path, key: &str) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    value.split_whitespace().next()?.parse::<u64>().ok()?.checked_mul(1024)
}

fn limit_from(root: &Path, variable: &dyn Fn(&str) -> Option<String>) -> Option<u64> {
    let groups = std::fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let cgroups = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|one| one == "memory") => ("sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        // The limit may be set on any group above, and a container sees its own as the top.
        let limits =
            Path::new(group.trim_start_matches('/')).ancestors().map(|above| root.join(mount).join(above).join(file));
        limits.filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse::<u64>().ok()).min()
    });
    // Slurm gives megabytes, and 0 for all that the node has.
    let number = |name| variable(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    let by_cores = || number("SLURM_MEM_PER_CPU")?.checked_mul(number("SLURM_CPUS_ON_NODE").unwrap_or(1));
    let slurm = number("SLURM_MEM_PER_NODE").or_else(by_cores).and_then(|megabytes| megabytes.checked_mul(1 << 20));
    cgroups.chain(slurm).chain(kilobytes(&root.join("proc/meminfo"), "MemTotal:")).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        let put = |path: &str, text: &str| {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
            limit_from(root.path(), &|_| None)
        };
        assert_eq!(put("proc/self/cgroup", "7:cpu,memory:/job/step\n0::/job/step\n"), None);
        assert_eq!(put("proc/meminfo", "MemTotal:  8388608 kB\n"), Some(8 << 30));
        assert_eq!(put("sys/fs/cgroup/job/step/memory.max", "max\n"), Some(8 << 30));
        assert_eq!(put("sys/fs/cgroup/job/memory.max", "1073741824\n"), Some(1 << 30));
        assert_eq!(put("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n"), Some(512 << 20));
        let slurm = |name: &str| {
            [("SLURM_MEM_PER_CPU", "100"), ("SLURM_CPUS_ON_NODE", "2")]
                .iter()
                .find(|one| one.0 == name)
                .map(|one| one.1.into())
        };
        assert_eq!(limit_from(root.path(), &slurm), Some(200 << 20));
    }
}
