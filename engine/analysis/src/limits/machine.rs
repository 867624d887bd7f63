//! Finds how much memory this process may count on.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// What a hosted CI runner has, for systems that do not tell.
const ASSUMED: usize = 7 << 30;

/// The machine's memory in bytes, or its container's if that is less.
pub fn memory() -> usize {
    static MEMORY: LazyLock<usize> = LazyLock::new(|| least_limit(|path| fs::read_to_string(path).ok()));
    *MEMORY
}

fn least_limit(read: impl Fn(&Path) -> Option<String>) -> usize {
    let total = read("/proc/meminfo".as_ref()).and_then(|text| {
        let kilobytes = text.lines().find_map(|line| line.strip_prefix("MemTotal:")?.strip_suffix("kB"))?;
        kilobytes.trim().parse::<usize>().ok()?.checked_mul(1024)
    });
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let own = Path::new(groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default());
    let root = Path::new("/sys/fs/cgroup");
    let files = own.ancestors().map(|group| root.join(group).join("memory.max"));
    let files = files.chain([root.join("memory/memory.limit_in_bytes")]);
    files.filter_map(|file| read(&file)?.trim().parse().ok()).fold(total.unwrap_or(ASSUMED), usize::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_of_the_machine_and_its_control_groups_counts() {
        let files = [
            ("/proc/meminfo", "MemTotal:    8000 kB\nMemFree: 1 kB\n"),
            ("/proc/self/cgroup", "0::/jobs/7\n"),
            ("/sys/fs/cgroup/jobs/7/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "4096\n"),
        ];
        let with_first = |count: usize| {
            least_limit(|path| files[..count].iter().find(|file| Path::new(file.0) == path).map(|file| file.1.into()))
        };
        assert_eq!([0, 3, 4].map(with_first), [ASSUMED, 8000 * 1024, 4096]);
    }
}
