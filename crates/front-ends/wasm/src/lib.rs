//! The counting engine as a WebAssembly module, for `web/volunteer/engine/engine.js` in `pages`.
//!
//! `scripts/build-wasm` builds it, and `tests/web/engine.test.js` tests it. For other targets it is empty.
#![cfg(target_arch = "wasm32")]

mod host;

use std::error::Error;

use queens_board::CancelToken;
use queens_plan::{Engine, Kernel, Memory, Plan, PlanFile, Processor, self_test};

const KERNEL: Kernel = Kernel::Simd128;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A plan, and an engine that has passed the self-test.
struct Session {
    plan: Plan,
    processor: Processor,
}

impl Session {
    fn start(description: &str, memory: u64) -> Outcome<Self> {
        let plan = PlanFile::of_campaign(description)?.plan;
        let Memory { n, least, .. } = plan.memory();
        if memory < least {
            return Err(format!("n = {n} needs at least {} MB of memory for each core", least >> 20).into());
        }
        let mut processor = Processor::new(KERNEL, memory, None)?;
        self_test(&mut processor, &plan, &CancelToken::new())?;
        Ok(Self { plan, processor })
    }

    /// A task's subtotals. `on_progress` gets the share of it that is done.
    fn compute(&mut self, number: u64, on_progress: impl Fn(f64)) -> Outcome<Vec<u128>> {
        if number >= self.plan.len() {
            return Err(format!("there is no task {number} in a plan of {}", self.plan.len()).into());
        }
        let mut done = 0.0;
        let on_share = &mut |share: f64| {
            if share > 0.0 {
                done += share;
                on_progress(done.min(1.0));
            }
        };
        Ok(self.processor.compute(self.plan.task(number), &CancelToken::new(), on_share)?.subtotals)
    }
}
