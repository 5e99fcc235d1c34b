//! How much memory this process can have.

/// The least that the machine, the process's container and its resource limits leave.
#[cfg(feature = "files")]
pub fn available() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new().ok()?;
    let id = sysinfo::get_current_pid().ok()?;
    let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, only_memory);
    let process = system.process(id);

    let limits = process.and_then(|process| process.cgroup_limits()).or_else(|| system.cgroup_limits());
    // The container's free memory would count its page cache as taken.
    let container = limits.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    let addresses = address_limit().saturating_sub(process.map_or(0, |process| process.virtual_memory()));
    Some(system.available_memory().min(container).min(addresses))
}

/// Only files tell.
#[cfg(not(feature = "files"))]
pub fn available() -> Option<u64> {
    None
}

#[cfg(all(feature = "files", unix))]
fn address_limit() -> u64 {
    use rlimit::Resource;
    let limits = [Resource::AS, Resource::DATA].map(|resource| resource.get_soft().unwrap_or(u64::MAX));
    limits.into_iter().fold(usize::MAX as u64, u64::min)
}

#[cfg(all(feature = "files", not(unix)))]
fn address_limit() -> u64 {
    usize::MAX as u64
}
