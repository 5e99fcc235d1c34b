//! With the feature `threads`. The *pool* is the one that the calling thread runs in.

use std::io;
use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;

/// Whether other threads can be started.
pub const EXIST: bool = true;

/// How many threads the machine runs at once.
pub fn available() -> usize {
    /// Finding it out reads several files.
    static AVAILABLE: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *AVAILABLE
}

/// Runs `work` in a pool that lasts only as long, so that a process may fork between calls.
pub fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
    Ok(pool.install(work))
}

/// How many threads the pool has: 1 outside any.
pub fn pool_size() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}

/// Runs `work` once on each thread of the pool.
pub fn on_each(work: impl Fn() + Sync) {
    if pool_size() > 1 {
        rayon::broadcast(|_| work());
    } else {
        work();
    }
}

/// Runs `work` here, and `helpers` more times on whichever threads of the pool become free.
pub fn with_helpers(helpers: usize, work: impl Fn() + Sync) {
    if helpers == 0 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| work());
        }
        work();
    });
}

/// What `work` makes of each item, in order. Items that one thread takes in a row share their `scratch`.
/// Outside a pool, it uses all the machine's threads.
pub fn map<Item: Send, Scratch, T: Send>(
    items: Vec<Item>,
    scratch: impl Fn() -> Scratch + Send + Sync,
    work: impl Fn(&mut Scratch, Item) -> T + Send + Sync,
) -> Vec<T> {
    items.into_par_iter().map_init(scratch, work).collect()
}

/// Tells a forked child, which has none of its parent's threads, from that parent. Never 0.
pub fn process_id() -> u32 {
    std::process::id()
}

/// Starts a thread that nobody waits for.
pub fn detach(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// Runs `work` on a thread of its own. Meanwhile `watch` gets the messages that it sends, on this thread, and `None`
/// after each `silence` without one. A thread of the caller's own pool takes on no other work here.
pub fn watched<Message: Send, T: Send>(
    silence: Duration,
    work: impl FnOnce(&(dyn Fn(Message) + Sync)) -> T + Send,
    mut watch: impl FnMut(Option<Message>),
) -> io::Result<T> {
    thread::scope(|scope| {
        let (sender, messages) = mpsc::channel();
        let run = || work(&move |message| _ = sender.send(message));
        let worker = thread::Builder::new().spawn_scoped(scope, run)?;
        loop {
            match messages.recv_timeout(silence) {
                Err(RecvTimeoutError::Disconnected) => break,
                received => watch(received.ok()),
            }
        }
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
