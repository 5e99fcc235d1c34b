use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use crate::{Cache, Error, Progress, Result};

/// Is told of slow work, from any thread, and returns whether to go on.
pub type Observer = Arc<dyn Fn(Event) -> bool + Send + Sync>;

pub(crate) type Report<'a> = &'a (dyn Fn(Event) -> bool + Sync);

/// How a [`Solver`](crate::Solver) works. No option changes an answer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// By default, as many as the machine runs at once.
    pub threads: Option<NonZero<usize>>,
    /// Bytes that a build stays within. By default half of what is available, container limits included.
    pub memory: Option<u64>,
    /// Where tables are kept between runs.
    pub cache: Cache,
    /// How long to search for each board. Five minutes by default.
    pub time_limit: Option<Duration>,
    /// The library prints nothing; this is how it reports.
    pub observer: Option<Observer>,
}

/// Slow work that is under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A build has started.
    Building {
        /// Which table, in words.
        table: &'a str,
        /// Whether a question needs it, as opposed to its having been asked for.
        first_use: bool,
    },
    /// A build has come this far.
    Progress(Progress),
    /// A search goes on.
    Searching {
        /// No solution is shorter than this.
        bound: u16,
        /// The time spent on this board.
        elapsed: Duration,
        /// Whether large pattern tables, which have not been built, would speed it up.
        large_patterns_help: bool,
    },
    /// Comes many times a second during a build or a search, always on the thread that asked for it.
    Waiting,
    /// The build or search is over.
    Finished,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: None,
            memory: None,
            cache: Cache::default(),
            time_limit: Some(Duration::from_secs(300)),
            observer: None,
        }
    }
}

impl Options {
    pub(crate) fn thread_count(&self) -> usize {
        /// More threads would only cost memory.
        const MAX_THREADS: usize = 1024;
        /// Finding it out reads several files.
        static AVAILABLE: LazyLock<Option<NonZero<usize>>> = LazyLock::new(|| thread::available_parallelism().ok());
        self.threads.or_else(|| *AVAILABLE).map_or(1, NonZero::get).min(MAX_THREADS)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        const IF_UNKNOWN: u64 = 2 << 30;
        self.memory.unwrap_or_else(|| {
            let Ok(mut system) = sysinfo::System::new() else { return IF_UNKNOWN };
            system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
            let machine = system.available_memory();
            // The container's free memory would count its page cache as taken.
            let container =
                system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
            (machine.min(container) / 2).max(retrotable_generator::MIN_MEMORY)
        })
    }

    pub(crate) fn report(&self, event: Event) -> bool {
        self.observer.as_ref().is_none_or(|observer| observer(event))
    }

    /// Runs slow work on a thread of its own, and gives it a way to report. Once the observer has said to stop,
    /// every report does. A thread of the caller's own pool must not take on other work here, which may wait for this.
    pub(crate) fn watched<T: Send>(&self, work: impl FnOnce(Report) -> Result<T> + Send) -> Result<T> {
        const HEARTBEAT: Duration = Duration::from_millis(50);
        let stopped = AtomicBool::new(false);
        let report = |event: Event| {
            if !self.report(event) {
                stopped.store(true, Relaxed);
            }
            !stopped.load(Relaxed)
        };
        let outcome = thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, || (work(&report), drop(running)).0);
            let worker = worker.map_err(|error| Error::Threads(error.to_string()))?;
            while ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                report(Event::Waiting);
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        self.report(Event::Finished);
        if stopped.into_inner() { Err(Error::Interrupted) } else { outcome }
    }

    /// Runs `work` in a pool that lasts only as long, so that a process may fork between calls.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build();
        pool.map_err(|error| Error::Threads(error.to_string()))?.install(work)
    }
}
