//! Doing a campaign's unfinished tasks.

use std::time::Duration;

use queens_campaign::{Ledger, Shard, work};
use queens_runtime::{Stopwatch, machine};

use super::remarks::DamageWatch;
use super::{Campaign, Summary, Total};
use crate::{Error, Hardware, Join, Progress};

/// Memory is set aside for the results to come, but one process never sees all those of the largest boards.
const MAX_RESERVED_TASKS: u64 = 10_000_000;

/// Work on a campaign's unfinished tasks, and its options. Stopping it in any way loses only the tasks in hand.
#[derive(Clone, Debug)]
#[must_use = "a worker does nothing until it is run"]
pub struct Worker {
    campaign: Campaign,
    shard: (u32, u32),
    max_tasks: Option<u64>,
    same_host: bool,
    host: Option<String>,
    hardware: Hardware,
}

/// A campaign that has its total may still have tasks for a second host.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Total,
    AllTasks,
}

/// What a worker did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worked {
    /// How many results it recorded.
    pub recorded: u64,
    /// Its shard afterwards, or the whole campaign if it had none.
    pub summary: Summary,
    /// What it counted on, as the records name it.
    pub engine: String,
    /// The threads used.
    pub threads: usize,
    /// The time taken.
    pub elapsed: Duration,
}

impl Worker {
    /// Works on all cores, until no task is left for this host.
    pub fn new(campaign: &Campaign) -> Self {
        let (campaign, hardware) = (campaign.clone(), Hardware::cpu());
        Self { campaign, shard: (0, 1), max_tasks: None, same_host: false, host: None, hardware }
    }

    /// Does only one of `count` parts of near-equal cost. They are numbered from 0.
    pub fn shard(self, index: u32, count: u32) -> Self {
        Self { shard: (index, count), ..self }
    }

    /// Stops after this many tasks.
    pub fn max_tasks(self, tasks: u64) -> Self {
        Self { max_tasks: Some(tasks), ..self }
    }

    /// If the plan wants two computations, lets this host make both. By default it leaves the second to another.
    pub fn same_host(self) -> Self {
        Self { same_host: true, ..self }
    }

    /// This machine's name in the records. The default is `$QUEENS_HOST`, or else its host name.
    pub fn host(self, name: &str) -> Self {
        Self { host: Some(name.into()), ..self }
    }

    /// What to count on. A software adapter is refused unless it is [named](Hardware::adapters).
    pub fn hardware(self, hardware: &Hardware) -> Self {
        Self { hardware: hardware.clone(), ..self }
    }

    /// Works, and returns when there is no more for it to do.
    ///
    /// # Errors
    /// [`Error::Invalid`] if an option is past its limit or the host is withdrawn, and [`Error::Machine`] if the
    /// self-test or the disk fails.
    pub fn run(&self) -> Result<Worked, Error> {
        self.run_with_progress(|_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread several times a second.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, mut on_progress: impl FnMut(Progress)) -> Result<Worked, Error> {
        self.hardware.check_for(self.campaign.asked())?;
        self.hardware.check_unattended()?;
        Ok(self.work(None, Goal::AllTasks, &mut on_progress)?.0)
    }

    /// For a count that someone watches, by any join.
    pub(crate) fn finish(
        &self,
        join: Option<Join>,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<(Worked, Total), Error> {
        let (worked, ledger) = self.work(join, Goal::Total, on_progress)?;
        Ok((worked, self.campaign.total_of(&ledger)?))
    }

    fn work(
        &self,
        join: Option<Join>,
        goal: Goal,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<(Worked, Ledger), Error> {
        let (start, Campaign { folder, cancel, warnings }) = (Stopwatch::start(), &self.campaign);
        let (plan, shard) = (folder.plan(), Shard::new(self.shard.0, self.shard.1).map_err(Error::Invalid)?);
        let expected = self.max_tasks.unwrap_or(u64::MAX).min(plan.len() / u64::from(shard.count));
        let reserved = Ledger::memory_for(folder, expected.min(MAX_RESERVED_TASKS));
        let engines = self.hardware.start(plan, folder.forced_join(join), reserved, warnings, cancel)?;
        let (engine, threads) = (engines[0].name().to_owned(), engines.len());

        let (mut ledger, mut damage) = (Ledger::read_shard(folder, shard, cancel)?, DamageWatch::default());
        damage.update(ledger.damage(), warnings);
        let (cost, at_start) = (plan.cost() / f64::from(shard.count), ledger.stretches().whole());
        let options = work::Options {
            host: super::host(self.host.as_deref()),
            max_tasks: if goal == Goal::Total && ledger.total().is_some() { Some(0) } else { self.max_tasks },
            seed: machine::fresh_seed(),
            same_host: self.same_host,
        };
        let recorded = work::run(&mut ledger, engines, &options, cancel, |ledger| {
            damage.update(ledger.damage(), warnings);
            let whole = ledger.stretches().whole();
            // Only this run's own part tells its pace.
            let fraction = (whole.cost_done - at_start.cost_done) / (cost - at_start.cost_done);
            let finished =
                (2 * whole.done + whole.once).saturating_sub(2 * at_start.done + at_start.once) / 2;
            let own = Progress::of_tasks(plan.means(), fraction, finished, start.elapsed());
            on_progress(Progress { fraction: (whole.cost_done / cost).min(1.0), ..own });
        })?;
        damage.update(ledger.damage(), warnings);

        let mut summary = Summary::of(&ledger);
        if shard.count > 1 {
            summary.tasks = (0..plan.len()).filter(|&task| ledger.scope().covers(task)).count() as u64;
            let is_done = summary.done == summary.tasks;
            summary.fraction =
                if is_done { 1.0 } else { (summary.fraction * f64::from(shard.count)).min(1.0 - 1e-9) };
        }
        Ok((Worked { recorded, summary, engine, threads, elapsed: start.elapsed() }, ledger))
    }
}
