//! The time that has passed.

use std::time::Duration;

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Duration);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> Self {
        Self(source::now())
    }

    /// The time since the start.
    pub fn elapsed(self) -> Duration {
        source::now().saturating_sub(self.0)
    }
}

pub use source::{count_work, sleep};

#[cfg(feature = "clock")]
mod source {
    use std::sync::LazyLock;
    use std::time::Duration;

    // That of `std`, but in a browser its clock.
    use web_time::Instant;

    pub fn now() -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }

    /// Says that work of about this length has been done. That is what moves the time where there is no clock.
    #[inline]
    pub fn count_work(_: Duration) {}

    /// Lets time pass.
    pub fn sleep(time: Duration) {
        std::thread::sleep(time);
    }
}

#[cfg(not(feature = "clock"))]
mod source {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    static NANOS: AtomicU64 = AtomicU64::new(0);

    pub fn now() -> Duration {
        Duration::from_nanos(NANOS.load(Relaxed))
    }

    /// Says that work of about this length has been done. That is what moves the time where there is no clock.
    #[inline]
    pub fn count_work(time: Duration) {
        NANOS.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// Lets time pass.
    pub fn sleep(time: Duration) {
        count_work(time);
    }
}
