//! A count by the colour split, on the processor or on any engines.

use std::sync::Mutex;

use queens_count::colour_split::{Engine, Plan, Step, Task, Worker};
use queens_runtime::Resources;

use super::sum::{Assignment, Load, Tally, Watch, golden_stride};
use crate::{CancelToken, Error, Kernel, Square};

/// Unlike other engines, the processor's tell their work, and their progress within a task.
pub(super) fn on_cpu(
    plan: Plan,
    kernel: Kernel,
    resources: Resources,
    watch: &mut Watch<'_>,
) -> Result<Tally, Error> {
    share_on_cpu(plan, Share::WHOLE, kernel, resources, watch)
}

pub(super) fn share_on_cpu(
    plan: Plan,
    share: Share,
    kernel: Kernel,
    resources: Resources,
    watch: &mut Watch<'_>,
) -> Result<Tally, Error> {
    each_task(plan, share, kernel, resources, watch, |worker, task, cancel, on_step| {
        let finished = worker.run(task, cancel, on_step)?;
        Ok(Tally { solutions: finished.value, work: finished.work.into() })
    })
}

/// For each of `squares`, as for [`Worker::by_squares`].
pub(super) fn by_squares(
    plan: Plan,
    squares: &[Square],
    kernel: Kernel,
    resources: Resources,
    watch: &mut Watch<'_>,
) -> Result<Vec<u128>, Error> {
    let counts = Mutex::new(vec![0; squares.len()]);
    each_task(plan, Share::WHOLE, kernel, resources, watch, |worker, task, cancel, on_step| {
        let own = worker.by_squares(task, squares, cancel, on_step)?;
        counts.lock().expect("adding cannot panic").iter_mut().zip(own).for_each(|(all, own)| *all += own);
        Ok(Tally::default())
    })?;
    Ok(counts.into_inner().expect("adding cannot panic"))
}

fn each_task(
    plan: Plan,
    share: Share,
    kernel: Kernel,
    resources: Resources,
    watch: &mut Watch<'_>,
    compute: impl Fn(&mut Worker, &Task<'_>, &CancelToken, &mut dyn FnMut(Step)) -> Result<Tally, Error> + Sync,
) -> Result<Tally, Error> {
    let turns = Turns::new(plan, share, resources.threads);
    let workers = (0..resources.threads).map(|_| Worker::new(kernel, resources.memory_per_thread));
    watch.sum(
        turns.load(),
        workers.collect::<Result<_, _>>()?,
        |worker, Assignment { number, cancel, advance }| {
            let task = turns.task(number);
            compute(worker, &task, cancel, &mut |step| {
                if let Step::Summed(cells) = step {
                    advance(task.cost() * cells as f64 / task.cells() as f64);
                }
            })
        },
    )
}

pub(super) fn on_engines(
    plan: Plan,
    engines: Vec<&mut dyn Engine>,
    watch: &mut Watch<'_>,
) -> Result<Tally, Error> {
    let turns = Turns::new(plan, Share::WHOLE, engines.len());
    watch.sum(turns.load(), engines, |engine, Assignment { number, cancel, advance }| {
        let task = turns.task(number);
        let subtotals = engine.compute(&task, cancel)?;
        advance(task.cost());
        Ok(Tally { solutions: subtotals.iter().sum(), work: 0 })
    })
}

/// One of several that take a plan's tasks in turn.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// From 0.
    pub index: u8,
    /// How many there are.
    pub of: u8,
}

impl Share {
    const WHOLE: Self = Self { index: 0, of: 1 };
}

/// A share of a plan's tasks, in the order in which they are done.
struct Turns {
    plan: Plan,
    share: Share,
    order: Order,
}

enum Order {
    /// Few tasks: the largest first, so that the threads end together.
    Listed(Vec<u64>),
    /// Many tasks: in strides through the plan, so that those done so far are a fair sample for the time left.
    Strided(u64),
}

impl Turns {
    fn new(plan: Plan, share: Share, threads: usize) -> Self {
        let threads = threads * usize::from(share.of);
        let plan = if threads > 1 { plan.refined_to(6 * threads as u64) } else { plan };
        let order = if plan.len() <= 64 * threads as u64 {
            let mut numbers: Vec<u64> = (0..plan.len()).collect();
            numbers.sort_by(|&a, &b| plan.task(b).cost().total_cmp(&plan.task(a).cost()));
            Order::Listed(numbers)
        } else {
            Order::Strided(golden_stride(plan.len()))
        };
        Self { plan, share, order }
    }

    fn load(&self) -> Load {
        let Share { index, of } = self.share;
        let tasks = self.plan.len().saturating_sub(index.into()).div_ceil(of.into());
        Load { tasks, cost: self.plan.cost() / f64::from(of) }
    }

    fn task(&self, turn: u64) -> Task<'_> {
        let turn = turn * u64::from(self.share.of) + u64::from(self.share.index);
        self.plan.task(match &self.order {
            Order::Listed(numbers) => numbers[turn as usize],
            Order::Strided(stride) => {
                (u128::from(turn + 1) * u128::from(*stride) % u128::from(self.plan.len())) as u64
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use queens_count::Size;
    use queens_count::colour_split::Halt;

    use super::*;
    use crate::Join;

    /// Fails on its third task.
    struct Failing(Worker, u32);

    impl Engine for Failing {
        fn name(&self) -> &str {
            "failing"
        }

        fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
            self.1 += 1;
            if self.1 == 3 { Err(Halt::Failed("it broke".into())) } else { self.0.compute(task, cancel) }
        }
    }

    #[test]
    fn an_engine_that_fails_gives_no_count() {
        let count = |tasks_done| {
            let mut engines =
                [(); 2].map(|()| Failing(Worker::new(Kernel::best(), 1 << 24).unwrap(), tasks_done));
            crate::Counter::new(16)
                .run_on(engines.iter_mut().map(|engine| engine as _).collect(), &mut |_| ())
        };
        assert_eq!(count(0), Err(Error::Machine("it broke".into())));
        assert_eq!(count(3).unwrap().solutions, 14_772_512);
    }

    #[test]
    fn a_plan_of_many_tasks_gives_the_same_count() {
        let plan = || Plan::coarse(Size::new(15).unwrap(), Join::Tree).refined_to(500);
        assert!(matches!(Turns::new(plan(), Share::WHOLE, 2).order, Order::Strided(_)));
        let mut watch = Watch { cancel: &CancelToken::new(), on_progress: &mut |_| () };
        let resources = Resources { threads: 2, memory_per_thread: 1 << 24 };
        assert_eq!(on_cpu(plan(), Kernel::best(), resources, &mut watch).unwrap().solutions, 2_279_184);
    }
}
