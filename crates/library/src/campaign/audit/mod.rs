//! Checking a campaign, and the report on that.

mod json;
mod text;

use std::fmt;
use std::time::Duration;

use queens_campaign::Shard;
use queens_campaign::audit::{self, AuditMethod, Options, PieceCounter};
use queens_count::colour_split::other_join;
use queens_plan::{Plan, Processor, Reference, self_test};
use queens_runtime::{Limits, Resources, Stopwatch, machine};
use serde::{Serialize, Serializer};

use super::Campaign;
use super::recount::check_joins;
use crate::{CancelToken, Error, Join, Kernel, Progress};

/// An audit and its options. It checks every record, recounts a random sample by another method, and writes nothing.
#[derive(Clone, Debug)]
#[must_use = "an auditor does nothing until it is run"]
pub struct Auditor {
    campaign: Campaign,
    sample: Option<u64>,
    seed: Option<u64>,
    shard: (u32, u32),
    method: AuditMethod,
    threads: Option<usize>,
    time_limit: Option<Duration>,
}

/// What an audit found. It is displayed and serialised as `queens campaign audit` prints it.
#[derive(Debug)]
pub struct Audit {
    campaign: queens_campaign::Campaign,
    options: Options,
    /// That of the recounts, unless they were plain.
    join: Option<Join>,
    findings: audit::Audit,
    elapsed: Duration,
    recount_time: Duration,
}

impl Auditor {
    /// Audits with a sample that covers every host, within reason.
    pub fn new(campaign: &Campaign) -> Self {
        let (campaign, method) = (campaign.clone(), AuditMethod::Plain);
        Self { campaign, sample: None, seed: None, shard: (0, 1), method, threads: None, time_limit: None }
    }

    /// How many subtotals to recount, up to a million.
    pub fn sample(self, subtotals: u64) -> Self {
        Self { sample: Some(subtotals), ..self }
    }

    /// Which subtotals to recount. The default is a new seed, which the report names.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Recounts only one of `count` parts of the sample, numbered from 0. Every part needs the same seed.
    pub fn shard(self, index: u32, count: u32) -> Self {
        Self { shard: (index, count), ..self }
    }

    /// Recounts with the join that the workers do not use. It is mostly faster than the plain method, but less
    /// independent.
    pub fn other_join(self) -> Self {
        Self { method: AuditMethod::OtherJoin, ..self }
    }

    /// For the recounts, from 1 to 4,096. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Stops after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Audits. If it is stopped during the recounts, it reports what it has checked, and is not
    /// [complete](Audit::is_complete).
    ///
    /// # Errors
    /// [`Error::Invalid`] past a limit, and [`Error::TimedOut`] or [`Error::Cancelled`] before the recounts. A fault in
    /// the campaign is no error.
    pub fn run(&self) -> Result<Audit, Error> {
        self.run_with_progress(|_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread several times a second during the recounts.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, mut on_progress: impl FnMut(Progress)) -> Result<Audit, Error> {
        machine::check_threads(self.threads)?;
        let (start, Campaign { folder, cancel, warnings }) = (Stopwatch::start(), &self.campaign);
        let shard = Shard::new(self.shard.0, self.shard.1).map_err(Error::Invalid)?;
        let seed = self.seed.unwrap_or_else(machine::fresh_seed);
        if shard.count > 1 && self.seed.is_none() {
            warnings.tell(format_args!("the other shards need --seed {seed} to share this sample"));
        }
        let options = Options { sample: self.sample, seed, shard, method: self.method };
        let join = (self.method == AuditMethod::OtherJoin)
            .then(|| check_joins(folder).map(other_join))
            .transpose()?;
        Limits { time: self.time_limit, cancel: cancel.clone() }.apply(|stop| {
            let reference = Reference::new(folder.plan(), stop)?;
            let (mut findings, recounting) =
                (audit::Audit::check(folder, &reference, options, stop)?, Stopwatch::start());
            let counters = self.counters(&reference, join, findings.recounts.len())?;
            findings
                .recount(counters, stop, |share| on_progress(Progress::at(share, recounting.elapsed())))?;
            let (elapsed, recount_time) = (start.elapsed(), recounting.elapsed());
            Ok(Audit { campaign: folder.clone(), options, join, findings, elapsed, recount_time })
        })
    }

    /// One for each thread, and no more than are `wanted`.
    fn counters<'a>(
        &'a self,
        reference: &'a Reference<'_>,
        join: Option<Join>,
        wanted: usize,
    ) -> Result<Vec<PieceCounter<'a>>, Error> {
        let plan = self.campaign.folder.plan();
        let Resources { threads, memory_per_thread } =
            Resources::choose(plan.memory(), self.threads, None, 0)?;
        let counter = |_| match join {
            None => {
                Ok(Box::new(|task, piece, cancel: &CancelToken| reference.piece(task, piece, cancel)) as _)
            }
            Some(join) => by_join(plan, Processor::new(Kernel::best(), memory_per_thread, Some(join))?),
        };
        (0..threads.min(wanted)).map(counter).collect()
    }
}

/// Once the processor has passed the self-test.
fn by_join(plan: &Plan, mut processor: Processor) -> Result<PieceCounter<'_>, Error> {
    self_test(&mut processor, plan, &CancelToken::new())?;
    Ok(Box::new(move |task, piece, cancel| {
        let terms = plan.task(task).terms().expect("the plan has a join");
        Ok(processor.split().run(&terms.piece(piece), cancel, |_| ())?.value)
    }))
}

impl Audit {
    /// Whether any check failed.
    pub fn has_fault(&self) -> bool {
        self.findings.has_fault()
    }

    /// Whether the campaign is finished, and every check could be made.
    pub fn is_complete(&self) -> bool {
        self.findings.is_complete()
    }

    /// The time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The part of it that the recounts took.
    pub fn recount_time(&self) -> Duration {
        self.recount_time
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::Report {
            campaign: &self.campaign,
            options: &self.options,
            join: self.join,
            audit: &self.findings,
        }
        .fmt(formatter)
    }
}

impl Serialize for Audit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::report(&self.campaign, (&self.options, self.join), &self.findings, self.elapsed.as_secs_f64())
            .serialize(serializer)
    }
}
