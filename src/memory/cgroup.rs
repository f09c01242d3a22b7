//! The memory limits of Linux control groups, which containers and service managers set.

use std::path::Path;

use super::proc_file::read_number;

/// Where one version of control groups keeps its numbers.
struct Version {
    /// The hierarchy's folder, under the one where all are mounted.
    folder: &'static str,
    limit_file: &'static str,
    /// The line of `memory.stat` that counts what the group and those below it cannot give back.
    used_label: &'static str,
}

const V1: Version = Version { folder: "memory", limit_file: "memory.limit_in_bytes", used_label: "total_rss " };
const V2: Version = Version { folder: "", limit_file: "memory.max", used_label: "anon " };

/// The bytes left under the tightest limit of this process's groups.
pub fn available() -> Option<usize> {
    let membership = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    available_in(Path::new("/sys/fs/cgroup"), &membership)
}

/// `membership` has a line `ID:CONTROLLERS:PATH` for each hierarchy.
fn available_in(mount: &Path, membership: &str) -> Option<usize> {
    let in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let version = match controllers {
            "" => V2,
            _ if controllers.split(',').any(|name| name == "memory") => V1,
            _ => return None,
        };
        // A container may see its own group as the root, so the folders on the way there need not exist.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| version.left_in(&mount.join(version.folder).join(group))).min()
    };
    membership.lines().filter_map(in_hierarchy).min()
}

impl Version {
    fn left_in(&self, group: &Path) -> Option<usize> {
        let limit = read_number(group.join(self.limit_file), "")?;
        let used = read_number(group.join("memory.stat"), self.used_label).unwrap_or(0);
        Some(limit.saturating_sub(used))
    }
}

#[test]
fn the_tightest_group_on_the_way_to_the_root_counts() {
    let mount = std::env::temp_dir().join(format!("destrier-groups-{}", std::process::id()));
    for (file, text) in [
        ("a/memory.max", "1000\n"),
        ("a/memory.stat", "inactive_anon 7\nanon 300\n"),
        ("a/b/memory.max", "900\n"),
        ("a/b/c/memory.max", "max\n"),
        ("free/memory.max", "max\n"),
        ("memory/memory.limit_in_bytes", "5000\n"),
        ("memory/job/memory.limit_in_bytes", "600\n"),
        ("memory/job/memory.stat", "rss 1\ntotal_rss_huge 2\ntotal_rss 100\n"),
    ] {
        let path = mount.join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    assert_eq!(available_in(&mount, "0::/a/b/c\n"), Some(700));
    assert_eq!(available_in(&mount, "0::/free\n"), None);
    assert_eq!(available_in(&mount, "5:cpu:/a\n4:blkio,memory:/job\n0::/\n"), Some(500));
    assert_eq!(available_in(&mount, "4:memory:/docker/unseen\n"), Some(5000));
    std::fs::remove_dir_all(mount).unwrap();
}
