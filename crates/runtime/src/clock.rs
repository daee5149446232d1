//! Measuring time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::Serial;

/// Tells the time since it was started. Unlike an `Instant`, it also works in [`Serial`].
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    clock: fn() -> Duration,
    start: Duration,
}

impl Stopwatch {
    /// By the clock on the wall.
    pub fn start() -> Self {
        Self::by(wall_time)
    }

    /// By this thread's time on the processor, which other programs do not add to.
    pub fn of_thread() -> Self {
        Self::by(thread_time)
    }

    fn by(clock: fn() -> Duration) -> Self {
        let clock = Serial::current().map_or(clock, |serial| serial.clock);
        Self { clock, start: clock() }
    }

    /// The time so far.
    pub fn elapsed(&self) -> Duration {
        (self.clock)().saturating_sub(self.start)
    }
}

fn wall_time() -> Duration {
    static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST.elapsed()
}

fn thread_time() -> Duration {
    #[cfg(any(unix, windows))]
    return cpu_time::ThreadTime::now().as_duration();
    #[cfg(not(any(unix, windows)))]
    wall_time()
}
