use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use retrotable_generator::Progress;
use retrotable_platform::clock::{self, Stopwatch};
use retrotable_platform::{memory, threads};
use retrotable_query::GoOn;

use crate::cache::Cache;
use crate::error::{Error, Result};

/// Is told of slow work, from any thread, and returns whether to go on.
pub type Observer = Arc<dyn Fn(Event) -> bool + Send + Sync>;

const HEARTBEAT: Duration = Duration::from_millis(50);

/// How slow work reaches the observer. Once that has said to stop, it stays said.
#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    options: &'a Options,
    stopped: &'a AtomicBool,
}

impl Report<'_> {
    /// Returns whether to go on.
    pub fn tell(self, event: Event) -> bool {
        if !self.options.report(event) {
            self.stopped.store(true, Relaxed);
        }
        self.goes_on()
    }

    pub fn goes_on(self) -> bool {
        !self.stopped.load(Relaxed)
    }
}

/// How a [`Solver`](crate::Solver) works. No option changes a distance or a shortest solution.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// By default, as many as the machine runs at once.
    pub threads: Option<NonZero<usize>>,
    /// Bytes that a build stays within. By default half of what is available to the process.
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
    /// Another process is building a table that is needed, and this one waits for it.
    Blocked {
        /// Which table, in words.
        table: &'a str,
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
    /// Comes many times a second during any slow work, always on the thread that asked for it.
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
        self.threads.map_or_else(threads::available, NonZero::get).min(MAX_THREADS)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        const IF_UNKNOWN: u64 = 4 << 30;
        let half = || memory::available().unwrap_or(IF_UNKNOWN) / 2;
        self.memory.unwrap_or_else(|| half().max(retrotable_generator::MIN_MEMORY))
    }

    pub(crate) fn report(&self, event: Event) -> bool {
        self.observer.as_ref().is_none_or(|observer| observer(event))
    }

    /// Lets a little time pass, unless the observer says to stop.
    pub(crate) fn pause(&self) -> Result<()> {
        clock::sleep(Duration::from_millis(2));
        if self.report(Event::Waiting) { Ok(()) } else { Err(Error::Interrupted) }
    }

    /// Runs work on this thread. Whenever that asks whether to go on, and a heartbeat is due, the observer decides.
    pub(crate) fn interruptible<T>(&self, work: impl FnOnce(GoOn) -> Result<T>) -> Result<T> {
        let started = Stopwatch::start();
        let last_beat = AtomicU64::new(0);
        work(GoOn(&|| {
            let beat = started.elapsed().div_duration_f64(HEARTBEAT) as u64;
            last_beat.swap(beat, Relaxed) == beat || self.report(Event::Waiting)
        }))
    }

    /// Runs slow work on a thread of its own, and gives it a way to report.
    pub(crate) fn watched<T: Send>(&self, work: impl FnOnce(Report) -> Result<T> + Send) -> Result<T> {
        self.watched_with(|report, _| work(report), |()| Ok(()))
    }

    /// The same, and the work can send messages to `receive`, on this thread. An error there stops the work.
    pub(crate) fn watched_with<Message: Send, T: Send>(
        &self,
        work: impl FnOnce(Report, &(dyn Fn(Message) + Sync)) -> Result<T> + Send,
        mut receive: impl FnMut(Message) -> Result<()>,
    ) -> Result<T> {
        let stopped = AtomicBool::new(false);
        let report = Report { options: self, stopped: &stopped };
        let mut received = Ok(());
        let mut last_beat = Stopwatch::start();
        let watch = |message: Option<Message>| {
            if let Some(message) = message.filter(|_| report.goes_on()) {
                received = receive(message);
                stopped.fetch_or(received.is_err(), Relaxed);
            }
            if last_beat.elapsed() >= HEARTBEAT {
                last_beat = Stopwatch::start();
                report.tell(Event::Waiting);
            }
        };
        let outcome = threads::watched(HEARTBEAT, |send| work(report, send), watch);
        self.report(Event::Finished);
        received?;
        if !report.goes_on() {
            return Err(Error::Interrupted);
        }
        outcome.map_err(Error::no_threads)?
    }

    /// Runs `work` in a pool of its own.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        threads::in_pool(self.thread_count(), work).map_err(Error::no_threads)?
    }
}
