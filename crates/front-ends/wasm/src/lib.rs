//! The counting engine as a WebAssembly module, for `web/volunteer/engine/engine.js` in `pages`.
//!
//! `scripts/build-wasm` builds it, and `tests/web/engine.test.js` tests it. For other targets it is empty.
#![cfg(target_arch = "wasm32")]

mod host;

use std::error::Error;

use queens_board::CancelToken;
use queens_count::colour_split::{Grain, Plan, Step, Worker, join_of_numbering, least_memory, self_test};
use queens_count::{Kernel, Size};

const KERNEL: Kernel = Kernel::Simd128;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A plan, and a worker that has passed the self-test.
struct Session {
    plan: Plan,
    worker: Worker,
}

impl Session {
    /// `tasks` is how many the campaign has. Any other number means that it is not the same plan.
    fn start(n: usize, numbering: u32, grain: Grain, tasks: u64, memory: u64) -> Outcome<Self> {
        let join = join_of_numbering(numbering).ok_or_else(|| {
            format!("the campaign has numbering {numbering}, which this engine does not know")
        })?;
        let plan = Plan::new(Size::new(n)?, join, grain);
        if plan.len() != tasks {
            return Err(
                format!("the campaign has {tasks} tasks, but this engine makes {}", plan.len()).into()
            );
        }
        if memory < least_memory(n) {
            let megabytes = least_memory(n) >> 20;
            return Err(format!("n = {n} needs at least {megabytes} MB of memory for each core").into());
        }
        let mut worker = Worker::new(KERNEL, memory)?;
        self_test(&mut worker, join, &CancelToken::new())?;
        Ok(Self { plan, worker })
    }

    /// A task's subtotals. `on_progress` gets the share of its cells that have been summed.
    fn compute(&mut self, number: u64, on_progress: impl Fn(f64)) -> Outcome<Vec<u128>> {
        if number >= self.plan.len() {
            return Err(format!("there is no task {number} in a plan of {}", self.plan.len()).into());
        }
        let (task, mut summed) = (self.plan.task(number), 0);
        let finished = self.worker.run(&task, &CancelToken::new(), |step| {
            if let Step::Summed(cells) = step {
                summed += cells;
                on_progress(summed as f64 / task.cells() as f64);
            }
        })?;
        Ok(finished.subtotals)
    }
}
