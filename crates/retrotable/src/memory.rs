//! How much memory this process can have.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The least that the machine, the process's container and its resource limits leave.
pub(crate) fn available() -> Option<u64> {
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

#[cfg(unix)]
fn address_limit() -> u64 {
    use rlimit::Resource;
    let limits = [Resource::AS, Resource::DATA].map(|resource| resource.get_soft().unwrap_or(u64::MAX));
    limits.into_iter().fold(usize::MAX as u64, u64::min)
}

#[cfg(not(unix))]
fn address_limit() -> u64 {
    usize::MAX as u64
}
