//! How much memory the simulation may take when nothing says.

const MOST: u64 = 8 << 30;

/// Half of what there is, since a snapshot can be as large as the tiles.
pub(super) fn usual_limit() -> u64 {
    static LIMIT: std::sync::LazyLock<u64> = std::sync::LazyLock::new(|| share_of(limits()));
    *LIMIT
}

/// Rounded down, so that messages give a number that can be typed.
fn share_of(limits: impl IntoIterator<Item = u64>) -> u64 {
    let half = limits.into_iter().filter(|bytes| *bytes > 0).map(|bytes| bytes / 2).fold(MOST, u64::min);
    let unit = if half >= 2 << 30 { 512 << 20 } else { 1 << 20 };
    half / unit * unit
}

/// The machine's memory, and what a container, a scheduler or `ulimit -v` allows.
#[cfg(not(target_family = "wasm"))]
fn limits() -> Vec<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, own) = (System::new().ok(), sysinfo::Pid::from_u32(std::process::id()));
    let [machine, group] = system.as_mut().map_or([None; 2], |system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let only_its_id = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only_its_id);
        let group = system.process(own).and_then(sysinfo::Process::cgroup_limits);
        [Some(system.total_memory()), group.map(|group| group.total_memory)]
    });
    #[cfg(unix)]
    let addresses = nix::sys::resource::getrlimit(nix::sys::resource::Resource::RLIMIT_AS).ok().map(|(soft, _)| soft);
    #[cfg(not(unix))]
    let addresses = None;
    [machine, group, addresses].into_iter().flatten().collect()
}

/// A page states its own limit.
#[cfg(target_family = "wasm")]
fn limits() -> Vec<u64> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_half_of_the_tightest_limit_and_at_most_8g() {
        let shares = [vec![64 << 30], vec![7_900_000_000, u64::MAX], vec![16 << 30, 500 << 20], vec![0]].map(share_of);
        assert_eq!(shares, [8 << 30, 3584 << 20, 250 << 20, 8 << 30]);
    }
}
