//! Running with no threads and no operating system.

use std::cell::Cell;
use std::time::Duration;

thread_local! {
    static CURRENT: Cell<Option<Serial>> = const { Cell::new(None) };
}

/// All that the runtime would otherwise ask of the machine.
#[derive(Clone, Copy, Debug)]
pub struct Serial {
    /// The time since any fixed moment.
    pub clock: fn() -> Duration,
    /// The bytes that a count may use.
    pub memory: u64,
    /// A new random number at each call.
    pub seed: fn() -> u64,
}

impl Serial {
    /// Whatever `work` counts, solves, lists or estimates runs on this thread alone.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Serial>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _restore = Restore(CURRENT.replace(Some(self)));
        work()
    }

    pub(crate) fn current() -> Option<Self> {
        CURRENT.get()
    }
}
