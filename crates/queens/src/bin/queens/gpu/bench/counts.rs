//! Whole counts of growing boards, for as long as there is time.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use queens::{CancelToken, Count, Counter, Join};
use queens_gpu::{GpuEngine, Traffic};
use serde_json::{Value, json};

use super::unless_timed_out;
use crate::console::Console;
use crate::count::Report;
use crate::exit::Failure;
use crate::{bench, units};

/// A size takes up to this many times as long as the one before.
const GROWTH: u32 = 9;

/// The time for a count that is repeated by the star join.
const REPEAT: Duration = Duration::from_secs(30);

pub struct Counts<'a> {
    console: &'a Console,
    cancel: &'a CancelToken,
    runs: Vec<Run>,
}

struct Run {
    n: usize,
    is_repeat: bool,
    count: Count,
    traffic: Traffic,
}

impl<'a> Counts<'a> {
    pub fn new(console: &'a Console, cancel: &'a CancelToken) -> Self {
        Self { console, cancel, runs: Vec::new() }
    }

    fn latest(&self) -> Option<&Run> {
        self.runs.iter().rfind(|run| !run.is_repeat)
    }

    pub fn largest(&self) -> Option<usize> {
        self.latest().map(|run| run.n)
    }

    pub fn all(&self) -> impl Iterator<Item = &Count> {
        self.runs.iter().map(|run| &run.count)
    }

    /// Counts those of `sizes` that follow on from the last, and should end by `deadline`.
    pub fn extend(
        &mut self,
        sizes: RangeInclusive<usize>,
        engines: &mut [GpuEngine],
        deadline: Instant,
    ) -> Result<(), Failure> {
        for n in sizes {
            let left = deadline.saturating_duration_since(Instant::now());
            let is_too_large = |last: &Run| last.n + 1 < n || GROWTH * last.count.elapsed > left;
            if self.latest().is_some_and(is_too_large) || !self.count(n, None, engines, left)? {
                break;
            }
        }
        Ok(())
    }

    /// Shows whether the star join should take over sooner than it does.
    pub fn repeat_by_the_star_join(&mut self, engines: &mut [GpuEngine]) -> Result<(), Failure> {
        let quick = self.runs.iter().rfind(|run| GROWTH * run.count.elapsed < REPEAT).map(|run| run.n);
        quick.map_or(Ok(()), |n| self.count(n, Some(Join::Star), engines, REPEAT).map(drop))
    }

    /// Returns whether it ended in time.
    fn count(
        &mut self,
        n: usize,
        join: Option<Join>,
        engines: &mut [GpuEngine],
        limit: Duration,
    ) -> Result<bool, Failure> {
        engines.iter_mut().for_each(|engine| _ = engine.take_traffic());
        let counter =
            join.into_iter().fold(Counter::new(n).time_limit(limit).cancel_token(self.cancel), Counter::join);
        let lent = engines.iter_mut().map(|engine| engine as _).collect();
        let count = counter.run_on(lent, self.console.progress("Ctrl-C stops it."));
        let Some(count) = unless_timed_out(count.map_err(Failure::from))? else { return Ok(false) };
        let traffic = engines.iter_mut().map(GpuEngine::take_traffic).sum();
        self.runs.push(Run { n, is_repeat: join.is_some(), count, traffic });
        Ok(true)
    }

    pub fn text(&self) -> String {
        let rows = self.runs.iter().map(|Run { n, count, traffic, .. }| {
            let billions_a_second =
                |amount: u128| units::number(amount as f64 / count.elapsed.as_secs_f64() / 1e9);
            [
                n.to_string(),
                count.solutions.to_string(),
                units::duration(count.elapsed),
                billions_a_second(traffic.bytes_tested),
                billions_a_second(traffic.matches[1]),
                traffic.submissions.to_string(),
                units::duration(traffic.longest),
                traffic.retries.to_string(),
                count.join.map_or("", Join::name).into(),
                billions_a_second(traffic.star.heads),
            ]
        });
        let head = [
            "n",
            "Q(n)",
            "time",
            "tests, GB/s",
            "matches, G/s",
            "waits",
            "longest",
            "retries",
            "join",
            "heads, G/s",
        ];
        bench::table(head, rows)
    }

    pub fn objects(&self, kernel: &str, repeats: bool) -> Vec<Value> {
        let object = |Run { n, count, traffic, .. }: &Run| {
            let mut object = json!(Report::on_engine(*n, count, kernel));
            object["pairs"] = json!(traffic.pairs.iter().sum::<u128>().to_string());
            object["bytes_tested"] = json!(traffic.bytes_tested.to_string());
            object["sparse_matches"] = json!(traffic.matches[1].to_string());
            object["heads"] = json!(traffic.star.heads.to_string());
            object["submissions"] = json!(traffic.submissions);
            object["longest_wait_seconds"] = json!(traffic.longest.as_secs_f64());
            object["retries"] = json!(traffic.retries);
            object
        };
        self.runs.iter().filter(|run| run.is_repeat == repeats).map(object).collect()
    }
}
