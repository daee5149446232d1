//! Compares an adapter with the CPU. Each size has its own kernels, so this tries many that the self-test does not.

use queens_count::Size;
use queens_count::colour_split::sample::{small_part, some_columns};
use queens_count::colour_split::{Grain, Joiner, Plan, Worker, ample_memory};
use queens_gpu::GpuEngine;

use crate::{AdapterKind, CancelToken, Error, Join, Kernel};

pub fn against_the_cpu(engine: &mut GpuEngine, kind: AdapterKind, cancel: &CancelToken) -> Result<(), Error> {
    for n in 0..=Size::MAX {
        let plan = Plan::new(Size::new(n)?, Join::Star, Grain { even_rows: 1, odd_rows: 1, columns: 1 });
        let whole = plan.task(plan.task_at(0.3).expect("a whole count has tasks").0);
        // A whole tile of a large board would take software minutes.
        let few = some_columns(&whole, 2);
        let task = if kind == AdapterKind::Software { small_part(&whole, &few) } else { whole };
        let expected = Worker::new(Kernel::best(), ample_memory(n))?.compute(&task, cancel)?;
        if engine.compute(&task, cancel)? != expected {
            let name = engine.name();
            return Err(Error::Machine(format!("{name} and the CPU disagree about a task of n = {n}")));
        }
    }
    Ok(())
}
