//! How much memory this process may use.

use std::fs::read_to_string;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// What the machine has free, or the limit of this process's control group, if that is less.
pub(super) fn free_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    available.into_iter().chain(group_limit(Path::new("/sys/fs/cgroup"), &groups)).min()
}

/// The least limit on the way from our group up to the root. Slurm sets it on a job's group, above the
/// task's, where `sysinfo` does not look.
fn group_limit(root: &Path, groups: &str) -> Option<u64> {
    let limit_on_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        // "max" means no limit, and does not parse.
        let limit =
            |group: &Path| read_to_string(mount.join(group).join(file)).ok()?.trim().parse::<u64>().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(limit_on_line).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_inherited_in_both_versions_of_control_groups() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "4096\n"),
            ("job/task/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "512\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, limit).unwrap();
        }
        assert_eq!(group_limit(root.path(), "0::/job/task\n"), Some(4096));
        assert_eq!(group_limit(root.path(), "5:cpu,cpuacct:/\n4:memory:/job/task\n0::/\n"), Some(512));
        assert_eq!(group_limit(root.path(), "0::/other\n"), None);
    }
}
