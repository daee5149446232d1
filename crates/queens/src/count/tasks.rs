//! Each engine's work, as tasks for the pool.

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};

use queens_count::colour_split::{Engine, Halt, Plan, Step, Task, Worker};
use queens_count::ladder::{Flow, Observer, Rung};
use queens_count::symmetric::{self, Turn};
use queens_count::{CancelToken, Cancelled, Kernel, Size};
use queens_machine::Resources;

use super::pool::{self, Tally, Tasks, Watch};
use crate::Error;

/// The colour split, on the processor.
pub(super) struct Split {
    turns: Turns,
    kernel: Kernel,
    memory: u64,
}

/// The colour split, on engines that may fail.
pub(super) struct Delegated<'a> {
    turns: Turns,
    idle: Mutex<Vec<&'a mut dyn Engine>>,
    failure: OnceLock<Halt>,
}

/// A plan's tasks, in the order in which they are done.
struct Turns {
    plan: Plan,
    order: Order,
}

enum Order {
    /// Few tasks: the largest first, so that the threads end together.
    Listed(Vec<u64>),
    /// Many tasks: in strides through the plan, so that those done so far are a fair sample for the time left.
    Strided(u64),
}

impl Turns {
    fn new(plan: Plan, threads: usize) -> Self {
        let plan = if threads > 1 { plan.refined_to(6 * threads as u64) } else { plan };
        let order = if plan.len() <= 64 * threads as u64 {
            let mut numbers: Vec<u64> = (0..plan.len()).collect();
            numbers.sort_by(|&a, &b| plan.task(b).cost().total_cmp(&plan.task(a).cost()));
            Order::Listed(numbers)
        } else {
            Order::Strided(golden_stride(plan.len()))
        };
        Self { plan, order }
    }

    fn task(&self, turn: u64) -> Task<'_> {
        self.plan.task(match &self.order {
            Order::Listed(numbers) => numbers[turn as usize],
            Order::Strided(stride) => {
                (u128::from(turn + 1) * u128::from(*stride) % u128::from(self.plan.len())) as u64
            }
        })
    }
}

impl Split {
    /// `kernel` must be available.
    pub fn new(plan: Plan, kernel: Kernel, Resources { threads, memory_per_thread }: Resources) -> Self {
        Self { turns: Turns::new(plan, threads), kernel, memory: memory_per_thread }
    }
}

/// A stride that visits each of `len` places once, and spreads any run of visits evenly.
pub(super) fn golden_stride(len: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    ((len as f64 * 0.618_033_988_75) as u64..len).find(|&stride| gcd(stride, len) == 1).unwrap_or(1)
}

impl Tasks for Split {
    type Worker = Worker;

    fn len(&self) -> u64 {
        self.turns.plan.len()
    }

    fn cost(&self) -> f64 {
        self.turns.plan.cost()
    }

    fn worker(&self) -> Worker {
        Worker::new(self.kernel, self.memory).expect("the kernel was checked")
    }

    fn run(
        &self,
        worker: &mut Worker,
        turn: u64,
        cancel: &CancelToken,
        advance: &dyn Fn(f64),
    ) -> Result<Tally, Cancelled> {
        let task = self.turns.task(turn);
        let finished = worker.run(&task, cancel, |step| {
            if let Step::Summed(cells) = step {
                advance(task.cost() * cells as f64 / task.cells() as f64);
            }
        })?;
        Ok(Tally { solutions: finished.value, work: finished.work.into() })
    }
}

impl<'a> Delegated<'a> {
    pub fn new(plan: Plan, engines: Vec<&'a mut dyn Engine>) -> Self {
        Self { turns: Turns::new(plan, engines.len()), idle: Mutex::new(engines), failure: OnceLock::new() }
    }

    pub fn sum(self, watch: &mut Watch<'_>) -> Result<Tally, Error> {
        let threads = self.idle.lock().expect("nobody has held it").len();
        let outcome = pool::run(&self, threads, watch);
        self.failure.into_inner().map_or(outcome, |failure| Err(failure.into()))
    }
}

impl<'a> Tasks for Delegated<'a> {
    type Worker = &'a mut dyn Engine;

    fn len(&self) -> u64 {
        self.turns.plan.len()
    }

    fn cost(&self) -> f64 {
        self.turns.plan.cost()
    }

    fn worker(&self) -> Self::Worker {
        self.idle.lock().expect("popping cannot panic").pop().expect("there is an engine for each thread")
    }

    fn run(
        &self,
        engine: &mut Self::Worker,
        turn: u64,
        cancel: &CancelToken,
        advance: &dyn Fn(f64),
    ) -> Result<Tally, Cancelled> {
        let task = self.turns.task(turn);
        let subtotals = engine.compute(&task, cancel).map_err(|halt| {
            if matches!(halt, Halt::Failed(_)) {
                self.failure.get_or_init(|| halt);
                cancel.cancel();
            }
            Cancelled
        })?;
        advance(task.cost());
        Ok(Tally { solutions: subtotals.iter().sum(), work: 0 })
    }
}

/// A rung of the ladder: one task.
pub(super) struct Climb {
    pub rung: Rung,
    pub size: Size,
}

struct Onlooker<'a> {
    solutions: u128,
    tries: u64,
    cancel: &'a CancelToken,
    advance: &'a dyn Fn(f64),
    /// Each square of the top two rows stands for an equal share of the cost.
    cost_per_square: f64,
    n: usize,
    top_column: usize,
    squares_passed: usize,
}

impl Observer for Onlooker<'_> {
    #[inline]
    fn tried(&mut self, row: usize, column: usize) -> Flow {
        self.tries += 1;
        if row == 0 {
            self.top_column = column;
        } else if row == 1 {
            let passed = self.top_column * self.n + column;
            (self.advance)((passed - self.squares_passed) as f64 * self.cost_per_square);
            self.squares_passed = passed;
        }
        if self.cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn solved(&mut self, copies: u64) -> Flow {
        self.solutions += u128::from(copies);
        ControlFlow::Continue(())
    }
}

impl Tasks for Climb {
    type Worker = ();

    fn len(&self) -> u64 {
        1
    }

    fn cost(&self) -> f64 {
        self.rung.cost(self.size)
    }

    fn worker(&self) {}

    fn run(
        &self,
        (): &mut (),
        _: u64,
        cancel: &CancelToken,
        advance: &dyn Fn(f64),
    ) -> Result<Tally, Cancelled> {
        let n = self.size.get();
        let top_squares = if self.rung == Rung::Symmetry { n.div_ceil(2) } else { n };
        let cost_per_square = self.cost() / (top_squares * n) as f64;
        let mut onlooker = Onlooker {
            solutions: 0,
            tries: 0,
            cancel,
            advance,
            cost_per_square,
            n,
            top_column: 0,
            squares_passed: 0,
        };
        self.rung.search(self.size, &mut onlooker).continue_value().ok_or(Cancelled)?;
        Ok(Tally { solutions: onlooker.solutions, work: onlooker.tries.into() })
    }
}

/// The search for solutions that a turn leaves unchanged.
pub(super) struct Symmetric {
    pub turn: Turn,
    pub size: Size,
}

impl Tasks for Symmetric {
    type Worker = ();

    fn len(&self) -> u64 {
        symmetric::parts(self.size) as u64
    }

    fn cost(&self) -> f64 {
        // A fit to the half turn, which is by far the slower.
        0.05 * 3.0f64.powi(self.size.get() as i32 - 20)
    }

    fn worker(&self) {}

    fn run(&self, (): &mut (), turn: u64, cancel: &CancelToken, _: &dyn Fn(f64)) -> Result<Tally, Cancelled> {
        Ok(Tally { solutions: symmetric::count_part(self.size, self.turn, turn as usize, cancel)?, work: 0 })
    }
}

#[cfg(test)]
mod tests {
    use queens_count::colour_split::Join;

    use super::*;

    #[test]
    fn strides_visit_every_task_once() {
        for len in 1..300 {
            let mut visited: Vec<u64> = (1..=len).map(|turn| turn * golden_stride(len) % len).collect();
            visited.sort_unstable();
            assert!(visited.into_iter().eq(0..len));
        }
    }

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
            crate::Counter::new(16).run_on(engines.iter_mut().map(|engine| engine as _).collect(), |_| ())
        };
        assert_eq!(count(0), Err(Error::Machine("it broke".into())));
        assert_eq!(count(3).unwrap().solutions, 14_772_512);
    }

    #[test]
    fn a_plan_of_many_tasks_gives_the_same_count() {
        let plan = Plan::coarse(Size::new(15).unwrap(), Join::Tree).refined_to(500);
        let split = Split::new(plan, Kernel::best(), Resources { threads: 2, memory_per_thread: 1 << 24 });
        assert!(matches!(split.turns.order, Order::Strided(_)));
        let mut watch = Watch { cancel: None, deadline: None, on_progress: &mut |_| () };
        assert_eq!(pool::run(&split, 2, &mut watch).unwrap().solutions, 2_279_184);
    }
}
