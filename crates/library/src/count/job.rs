//! A count whose options have been resolved: a question, a method and the hardware.

use std::path::Path;
use std::time::Duration;

use queens_campaign::Proposal;
use queens_list::rooks::BigUint;
use queens_plan::choose::{self, INSTANT, Machine, Way, Wish};
use queens_plan::{Engine, Means, Only, Plan, Question};
use queens_runtime::{Listener, Resources, machine};

use super::sum::{Sum, Watch};
use super::turns::{Share, Turns};
use super::{Count, Method, Natural, unique};
use crate::campaign::{Campaign, Worker};
use crate::{CancelToken, Error, Hardware, Join, Piece};

#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub question: Question,
    pub wish: Wish,
    pub hardware: &'a Hardware,
}

/// What a question's tasks added up to, and how.
pub(super) struct Summed {
    pub solutions: BigUint,
    pub means: Means,
    /// Its name, unless the means make no use of its kernel.
    pub engine: Option<String>,
    pub threads: usize,
    pub work: Option<u128>,
}

impl Job<'_> {
    pub(super) fn way(&self, cancel: &CancelToken) -> Result<Way, Error> {
        let (kernel, is_gpu) = (Some(self.hardware.chosen_kernel()), self.hardware.is_gpu());
        let machine = Machine { kernel, memory: self.memory(), is_gpu };
        Ok(choose::way(&self.question, self.wish_for_a_plan(), machine, cancel)?)
    }

    fn wish_for_a_plan(&self) -> Wish {
        if self.hardware.is_gpu() { Wish::Split(Some(Join::Star)) } else { self.wish }
    }

    /// The most that a thread may take, if a budget is given. Unless their number is given too, one may have it all.
    fn memory(&self) -> Option<u64> {
        self.hardware.memory.map(|all| all / self.hardware.threads.unwrap_or(1) as u64)
    }

    /// On the processor, or on any `lent` engines.
    pub(super) fn add_up(
        &self,
        share: Share,
        mut lent: Vec<Box<dyn Engine + '_>>,
        watch: &mut Watch<'_>,
    ) -> Result<Summed, Error> {
        watch.cancel.check()?;
        let mut plan = match self.way(watch.cancel)? {
            Way::Tasks(plan) => plan,
            Way::Known { solutions, means, work } => {
                return Ok(Summed { solutions, means, engine: None, threads: 1, work: Some(work.into()) });
            }
        };
        if lent.is_empty() {
            plan = self.fitted(plan)?;
            lent = self.hardware.start(&plan, None, 0, &Listener::default(), watch.cancel)?;
        }
        let (threads, means) = (lent.len(), plan.means());
        let engine = means.has_kernel().then(|| lent[0].name().to_owned());
        let workers = threads as u64 * u64::from(share.of);
        let plan = if workers > 1 { plan.refined_to(6 * workers) } else { plan };
        let Sum { solutions, work } = watch.sum(&plan, &Turns::new(&plan, share, threads), lent)?;
        Ok(Summed { solutions: solutions.into(), means, engine, threads, work })
    }

    /// In tasks so small that every thread can have one.
    fn fitted(&self, plan: Plan) -> Result<Plan, Error> {
        if plan.cost() < INSTANT {
            return Ok(plan);
        }
        Ok(plan.within(
            Resources::budget(self.hardware.memory) / machine::threads(self.hardware.threads)? as u64,
        ))
    }

    /// Plans, resumes and totals a campaign.
    pub(super) fn add_up_in(
        &self,
        dir: &Path,
        warnings: &Listener,
        watch: &mut Watch<'_>,
    ) -> Result<Summed, Error> {
        let (question, cancel) = (&self.question, watch.cancel);
        if question.puzzle().rules().piece == Piece::Rook
            && choose::for_campaign(question, self.wish, cancel)?.is_none()
        {
            warnings.tell("a formula gives this count at once, so the ledger is not used");
            return self.add_up(Share::WHOLE, Vec::new(), watch);
        }
        // A blank board has one plan, whatever is asked of its total.
        let planned = if question.is_of_blank_board() { question.summed() } else { question.clone() };
        let (wish, memory) = (self.wish_for_a_plan(), self.memory());
        let proposal = Proposal { wish, memory, is_strict: false, ..Proposal::of(planned) };
        let campaign =
            Campaign::plan_in(dir, &proposal, cancel)?.cancel_token(cancel).with_warnings(warnings);
        let (worked, total) =
            Worker::new(&campaign).hardware(self.hardware).finish(self.wish.join(), watch.on_progress)?;
        let means = match (campaign.means(), self.wish.join()) {
            (Means::Split(_), Some(join)) => Means::Split(join),
            (means, _) => means,
        };
        let engine = means.has_kernel().then_some(worked.engine);
        Ok(Summed { solutions: total.solutions.into(), means, engine, threads: worked.threads, work: None })
    }

    /// The answer to the question. `elapsed` is asked last.
    pub(super) fn conclude(
        &self,
        summed: Summed,
        cancel: &CancelToken,
        elapsed: impl FnOnce() -> Duration,
    ) -> Result<Count, Error> {
        let Summed { mut solutions, means, engine, threads, work } = summed;
        if self.question.only() == Only::Unique {
            solutions = unique::classes(&self.question, solutions, self.hardware, cancel)?;
        }
        Ok(Count {
            solutions: Natural(solutions),
            published: self.question.published(),
            method: Method::of(means),
            join: means.join(),
            kernel: (engine.is_some() && !self.hardware.is_gpu()).then(|| self.hardware.chosen_kernel()),
            engine,
            threads,
            work: work.unwrap_or(0),
            elapsed: elapsed(),
            work_is_known: work.is_some(),
        })
    }
}
