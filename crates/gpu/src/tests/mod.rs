//! These run the real shaders on the first adapter. `scripts/test` makes that SwiftShader if there is no GPU.

mod failures;
mod tasks;

use std::sync::LazyLock;

use queens_count::colour_split::{Engine, Grain, Join, Plan, Task, Worker};
use queens_count::{CancelToken, Kernel, Size};

use crate::device::Setup;
use crate::tuning::Tuning;
use crate::{Adapter, Gpu, GpuEngine};

static ADAPTER: LazyLock<Adapter> = LazyLock::new(|| {
    crate::adapters().into_iter().next().expect("there is no adapter: `scripts/test` provides a software one")
});

/// Shared, since compiling the kernels takes longer than most tests.
static GPU: LazyLock<Gpu> = LazyLock::new(|| open(Setup::default()));

fn never() -> CancelToken {
    CancelToken::new()
}

fn open(setup: Setup) -> Gpu {
    Gpu::open_with(&ADAPTER, setup, &never()).unwrap()
}

fn engine(gpu: &Gpu, tune: impl Fn(Tuning) -> Tuning + Send + 'static) -> GpuEngine {
    let mut engine = gpu.engine(Gpu::AMPLE_MEMORY);
    engine.tune = Box::new(tune);
    engine
}

fn plan(n: usize, [even_rows, odd_rows, columns]: [u16; 3]) -> Plan {
    Plan::new(Size::new(n).unwrap(), Join::Tree, Grain { even_rows, odd_rows, columns })
}

fn on_the_cpu(task: &Task<'_>) -> Vec<u128> {
    Worker::new(Kernel::best(), 1 << 28).unwrap().compute(task, &never()).unwrap()
}

/// Checks a task against the CPU, and returns its value.
fn compare(engine: &mut GpuEngine, task: &Task<'_>) -> u128 {
    let (retries, subtotals) = (engine.stream.traffic.retries, engine.compute(task, &never()).unwrap());
    assert_eq!((&subtotals, engine.stream.traffic.retries), (&on_the_cpu(task), retries), "{task:?}");
    subtotals.iter().sum()
}

fn total(engine: &mut GpuEngine, plan: &Plan) -> u128 {
    (0..plan.len()).map(|number| compare(engine, &plan.task(number))).sum()
}
