//! Counts of the work that a device does, for benchmarks and for finding its bottleneck.

use std::ops::AddAssign;
use std::time::Duration;

use crate::kernel::counter;
use crate::stream::Reply;

/// What a device has done for one engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Placements that were stored or listed. Each is generated twice.
    pub placements: u64,
    /// Pairs of placements that the dense join tested, then the sparse one, empty lanes included.
    pub pairs: [u128; 2],
    /// The bytes of workgroup memory that those tests read.
    pub bytes_tested: u128,
    /// The pairs that matched in the dense join, then in the sparse one.
    pub matches: [u128; 2],
    /// The star join's work. All before this is the tree join's.
    pub star: StarTraffic,
    /// The terms of the dot products.
    pub cells: u64,
    /// Bytes sent to the device, then read back.
    pub bytes_moved: [u64; 2],
    /// How many times the host waited for the device.
    pub submissions: u64,
    /// The longest of those waits.
    pub longest: Duration,
    /// How many tasks were begun again after a failure.
    pub retries: u64,
}

/// What the star join has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StarTraffic {
    /// The masks that were read and tested for the stored levels, then for the heads.
    pub tested: [u128; 2],
    /// The masks that passed the last of those tests.
    pub heads: u128,
    /// The steps of up to 32 heads in which their tails were counted.
    pub steps: u128,
    /// The lists that had any heads.
    pub lists: u128,
    /// The runs of dispatches that make lists and count their tails.
    pub passes: u64,
    /// The passes that ran out of room.
    pub overflows: u64,
}

impl StarTraffic {
    pub(crate) fn add(&mut self, reply: &Reply, passes: usize) {
        let [heads, steps, lists] = [0, 1, 2].map(|figure| reply.counters[counter::HEADS + figure]);
        let tested = [0, 1].map(|kind| reply.counters[counter::TESTED + kind]);
        *self += Self { tested, heads, steps, lists, passes: passes as u64, overflows: 0 };
    }
}

fn add_each<T: AddAssign>(totals: &mut [T; 2], more: [T; 2]) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}

impl AddAssign for StarTraffic {
    fn add_assign(&mut self, more: Self) {
        add_each(&mut self.tested, more.tested);
        self.heads += more.heads;
        self.steps += more.steps;
        self.lists += more.lists;
        self.passes += more.passes;
        self.overflows += more.overflows;
    }
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, more: Self) {
        self.placements += more.placements;
        add_each(&mut self.pairs, more.pairs);
        self.bytes_tested += more.bytes_tested;
        add_each(&mut self.matches, more.matches);
        self.star += more.star;
        self.cells += more.cells;
        add_each(&mut self.bytes_moved, more.bytes_moved);
        self.submissions += more.submissions;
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
