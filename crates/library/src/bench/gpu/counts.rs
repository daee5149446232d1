//! Whole counts of growing boards, for as long as there is time.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use queens_gpu::{GpuEngine, Traffic};

use super::{show, unless_timed_out};
use crate::bench::GpuRun;
use crate::machine::Reporter;
use crate::{CancelToken, Counter, Error};

/// A size takes up to this many times as long as the one before.
const GROWTH: u32 = 9;

pub struct Counts<'a> {
    cancel: &'a CancelToken,
    pub runs: Vec<GpuRun>,
}

impl<'a> Counts<'a> {
    pub fn new(cancel: &'a CancelToken) -> Self {
        Self { cancel, runs: Vec::new() }
    }

    pub fn largest(&self) -> Option<usize> {
        self.runs.last().map(|run| run.n)
    }

    /// Counts those of `sizes` that follow on from the last, and should end by `deadline`.
    pub fn extend(
        &mut self,
        sizes: RangeInclusive<usize>,
        engines: &mut [GpuEngine],
        deadline: Instant,
        reporter: &mut dyn Reporter,
    ) -> Result<(), Error> {
        for n in sizes {
            let left = deadline.saturating_duration_since(Instant::now());
            let is_too_large = |last: &GpuRun| last.n + 1 < n || GROWTH * last.count.elapsed > left;
            if self.runs.last().is_some_and(is_too_large) || !self.count(n, engines, left, reporter)? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether it ended in time.
    fn count(
        &mut self,
        n: usize,
        engines: &mut [GpuEngine],
        limit: Duration,
        reporter: &mut dyn Reporter,
    ) -> Result<bool, Error> {
        engines.iter_mut().for_each(|engine| _ = engine.take_traffic());
        let counter = Counter::new(n).time_limit(limit).cancel_token(self.cancel);
        let lent = engines.iter_mut().map(|engine| Box::new(queens_plan::Device(engine)) as _).collect();
        let Some(count) = unless_timed_out(counter.run_on(lent, &mut show(reporter)))? else {
            return Ok(false);
        };
        let traffic: Traffic = engines.iter_mut().map(GpuEngine::take_traffic).sum();
        self.runs.push(GpuRun {
            n,
            count,
            heads: traffic.heads,
            per_dispatch: traffic.submitting.div_f64(traffic.dispatches.max(1) as f64),
            submissions: traffic.submissions,
            longest_wait: traffic.longest,
            retries: traffic.retries,
        });
        Ok(true)
    }
}
