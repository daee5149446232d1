//! Doing tasks again, to settle conflicts.

use std::collections::BTreeSet;

use queens_campaign::format::Record;
use queens_campaign::recount::{self, Settled};
use queens_campaign::store::Writer;
use queens_plan::{Engine, Processor};
use queens_runtime::Resources;

use super::{Campaign, Summary};
use crate::{Error, Join, Kernel, Method, Piece};

/// A recount of some tasks, which overrules the results that disagree with it, and its options.
///
/// Before it overrules one, it must agree with another host's result, or with a second count: on another kernel, if
/// the processor has one. The overruled records are kept.
#[derive(Clone, Debug)]
#[must_use = "a recounter does nothing until it is run"]
pub struct Recounter {
    campaign: Campaign,
    tasks: Option<BTreeSet<u64>>,
    kernel: Option<Kernel>,
    join: Option<Join>,
    host: Option<String>,
}

/// A finished recount.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recount {
    /// In order of their numbers.
    pub tasks: Vec<Recounted>,
    /// The campaign afterwards.
    pub summary: Summary,
}

/// One task of a recount.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recounted {
    /// Its number.
    pub task: u64,
    /// Its value.
    pub value: u128,
    /// The value of each result that no longer counts, and its origins as the ledger writes them.
    pub overruled: Vec<(u128, String)>,
}

impl Recounter {
    /// Recounts the tasks that are in conflict.
    pub fn new(campaign: &Campaign) -> Self {
        Self { campaign: campaign.clone(), tasks: None, kernel: None, join: None, host: None }
    }

    /// Recounts these tasks instead.
    pub fn tasks(self, tasks: impl IntoIterator<Item = u64>) -> Self {
        Self { tasks: Some(tasks.into_iter().collect()), ..self }
    }

    /// The default is the fastest that this processor has.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// The default is the one that the tasks are made for. The other is slower, but shares no joining code with it.
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
    }

    /// As for a [worker](super::Worker::host).
    pub fn host(self, name: &str) -> Self {
        Self { host: Some(name.into()), ..self }
    }

    /// Recounts on this thread, and returns when it is done.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is no task's, and [`Error::Machine`] if the two counts disagree.
    pub fn run(&self) -> Result<Recount, Error> {
        self.run_with_results(|_| ())
    }

    /// Like [`run`](Self::run), and shows each task to `on_result` as soon as it is recorded.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_results(&self, mut on_result: impl FnMut(&Recounted)) -> Result<Recount, Error> {
        let Campaign { folder, cancel, .. } = &self.campaign;
        self.tasks.iter().flatten().try_for_each(|&task| folder.check_task(task))?;
        let (mut ledger, engines) =
            (self.campaign.ledger_to_change()?, recounting_engines(folder, self.kernel, self.join)?);
        let mut recounter =
            recount::Recounter::new(&ledger, super::host(self.host.as_deref()), engines, cancel)?;
        let (mut writer, mut tasks) = (Writer::new(folder), Vec::new());
        for task in self.tasks.as_ref().unwrap_or(ledger.stretches().conflicts()).clone() {
            let Settled { value, overruled } = recounter.settle(&mut ledger, &mut writer, task, cancel)?;
            let overruled =
                overruled.iter().map(|(value, origins)| (*value, Record::list(origins))).collect();
            let recounted = Recounted { task, value, overruled };
            on_result(&recounted);
            tasks.push(recounted);
        }
        Ok(Recount { tasks, summary: Summary::of(&ledger) })
    }
}

/// The kernel and the join asked for; then the campaign's own join, on the best of the other kernels if there is one.
pub fn recounting_engines(
    campaign: &queens_campaign::Campaign,
    kernel: Option<Kernel>,
    join: Option<Join>,
) -> Result<[Box<dyn Engine>; 2], Error> {
    if join.is_some() {
        check_joins(campaign)?;
    }
    let first = kernel.unwrap_or_else(Kernel::best);
    let second = Kernel::available().find(|&other| other != first).unwrap_or(first);
    let memory = Resources::choose(campaign.plan().memory(), Some(2), None, 0)?.memory_per_thread;
    Ok([
        Box::new(Processor::new(first, memory, campaign.forced_join(join))?),
        Box::new(Processor::new(second, memory, None)?),
    ])
}

/// The join that the tasks are made for, if either can do them.
pub(super) fn check_joins(campaign: &queens_campaign::Campaign) -> Result<Join, Error> {
    let plan = campaign.plan();
    plan.means().join().filter(|_| plan.question().puzzle().rules().piece == Piece::Queen).ok_or_else(|| {
        Error::Invalid(format!(
            "there is no choice of join for {}, counted by {}",
            plan.question(),
            Method::of(plan.means())
        ))
    })
}
