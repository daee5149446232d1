//! Adds up numbered tasks, and tells how far they have got.

use std::sync::Mutex;

use queens_runtime::{Stopwatch, parallel};

use crate::{CancelToken, Error, Progress};

/// Work that is expected to take less than this many seconds is not worth a thread.
pub(super) const INSTANT: f64 = 0.002;

/// What a task adds to the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub solutions: u128,
    pub work: u128,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        // Every total fits, but the parts of a permanent add up to it only modulo 2^128.
        self.solutions = self.solutions.wrapping_add(other.solutions);
        self.work += other.work;
    }
}

/// How much there is to do.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub tasks: u64,
    /// A guess at the time that all of them take, in seconds on one core.
    pub cost: f64,
}

impl Load {
    /// How many of the `available` threads it is worth.
    pub fn threads(self, available: usize) -> usize {
        if self.cost < INSTANT { 1 } else { available }
    }
}

/// One task, for the worker whose turn it is.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub number: u64,
    pub cancel: &'a CancelToken,
    /// To be told each part of the cost as it is done.
    pub advance: &'a dyn Fn(f64),
}

/// What can end a count early, and who hears of its progress.
pub(super) struct Watch<'a> {
    pub cancel: &'a CancelToken,
    pub on_progress: &'a mut dyn FnMut(Progress),
}

impl Watch<'_> {
    /// The sum of all the tasks, with a thread for each of `workers`. There is one only if every task finished.
    pub fn sum<W: Send>(
        &mut self,
        Load { tasks, cost }: Load,
        mut workers: Vec<W>,
        compute: impl Fn(&mut W, Assignment<'_>) -> Result<Tally, Error> + Sync,
    ) -> Result<Tally, Error> {
        let (cancel, threads, mut total) = (self.cancel, workers.len(), Tally::default());
        cancel.check()?;
        if cost < INSTANT {
            for number in 0..tasks {
                total += compute(&mut workers[0], Assignment { number, cancel, advance: &|_| () })?;
            }
            return Ok(total);
        }
        let (so_far, stopwatch) = (Mutex::new((total, 0.0)), Stopwatch::start());
        let so_far = || so_far.lock().expect("adding cannot panic");
        parallel::run_numbered(
            workers,
            tasks,
            cancel,
            |worker, number, context| {
                let advance = |cost: f64| {
                    so_far().1 += cost;
                    (context.tick)();
                };
                let tally =
                    compute(worker, Assignment { number, cancel: context.cancel, advance: &advance })?;
                so_far().0 += tally;
                Ok(())
            },
            || {
                let done = so_far().1;
                (self.on_progress)(Progress::estimate(done, cost, threads, stopwatch.elapsed()));
                Ok(())
            },
        )?;
        Ok(so_far().0)
    }
}

/// A stride that visits each of `len` places once, and spreads any run of visits evenly.
pub(super) fn golden_stride(len: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    ((len as f64 * 0.618_033_988_75) as u64..len).find(|&stride| gcd(stride, len) == 1).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of tasks with made-up values. `None` panics.
    fn sum(values: &[Option<u128>]) -> Result<u128, Error> {
        let mut watch = Watch { cancel: &CancelToken::new(), on_progress: &mut |_| () };
        let tally = watch.sum(Load { tasks: values.len() as u64, cost: 1.0 }, vec![(); 2], |(), task| {
            Ok(Tally { solutions: values[task.number as usize].expect("a made-up fault"), work: 1 })
        });
        Ok(tally?.solutions)
    }

    #[test]
    fn totals_pass_32_and_64_bits() {
        assert_eq!(sum(&[Some(1 << 32); 2]), Ok(8_589_934_592));
        assert_eq!(sum(&[Some(1 << 63); 3]), Ok(27_670_116_110_564_327_424));
    }

    #[test]
    fn a_panicked_task_gives_no_total() {
        let outcome = sum(&[Some(4), Some(8), None, Some(18)]);
        assert!(matches!(outcome, Err(Error::Machine(cause)) if cause.ends_with("a made-up fault")));
    }

    #[test]
    fn strides_visit_every_task_once() {
        for len in 1..300 {
            let mut visited: Vec<u64> = (1..=len).map(|turn| turn * golden_stride(len) % len).collect();
            visited.sort_unstable();
            assert!(visited.into_iter().eq(0..len));
        }
    }
}
