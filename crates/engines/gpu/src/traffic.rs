//! Counts of the work that a device does, for benchmarks and for finding its bottleneck.

use std::ops::AddAssign;
use std::time::Duration;

use crate::counters::HEADS;
use crate::stream::Reply;

/// What a device has done for one engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// The heads whose tails were counted.
    pub heads: u128,
    /// The runs of dispatches that make lists and count their tails.
    pub passes: u64,
    /// The passes that ran out of room.
    pub overflows: u64,
    /// The runs of one kernel.
    pub dispatches: u64,
    /// How many times the host waited for the device.
    pub submissions: u64,
    /// The host's time to encode and submit them.
    pub submitting: Duration,
    /// The longest of those waits.
    pub longest: Duration,
    /// How many tasks were begun again after a failure.
    pub retries: u64,
}

impl Traffic {
    pub(crate) fn add_passes(&mut self, reply: &Reply, passes: usize) {
        self.heads += reply.counters[HEADS];
        self.passes += passes as u64;
    }
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, more: Self) {
        self.heads += more.heads;
        self.passes += more.passes;
        self.overflows += more.overflows;
        self.dispatches += more.dispatches;
        self.submissions += more.submissions;
        self.submitting += more.submitting;
        self.longest = self.longest.max(more.longest);
        self.retries += more.retries;
    }
}

impl std::iter::Sum for Traffic {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut total = Self::default();
        all.for_each(|more| total += more);
        total
    }
}
