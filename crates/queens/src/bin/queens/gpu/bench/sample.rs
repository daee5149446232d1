//! Times some tasks on all engines at once, as in a real count.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use queens::{CancelToken, Error};
use queens_count::colour_split::{Engine, RankedSet, Task};
use queens_gpu::{Gpu, GpuEngine};

pub struct Timed {
    /// For each task: how long its engine took, beside the others, and its subtotals.
    pub tasks: Vec<(Duration, Vec<u128>)>,
    pub elapsed: Duration,
}

/// Up to `most` of a task's sets of even columns, from all over its list.
pub fn some_columns(task: &Task<'_>, most: usize) -> Vec<RankedSet> {
    let all = task.region().columns[0];
    all.iter().rev().step_by(all.len().div_ceil(most)).copied().collect()
}

/// The terms of a task that have those even columns, and its first set of odd rows and of odd columns.
pub fn small_part<'a>(task: &Task<'a>, even_columns: &'a [RankedSet]) -> Task<'a> {
    let mut region = task.region();
    (region.odd_rows, region.columns) = (&region.odd_rows[..1], [even_columns, &region.columns[1][..1]]);
    task.part(region)
}

pub fn time(tasks: &[Task<'_>], engines: &mut [GpuEngine], cancel: &CancelToken) -> Result<Timed, Error> {
    // A kernel is compiled when it is first needed, which should not be timed.
    for engine in engines.iter_mut().step_by(Gpu::ENGINES) {
        for task in tasks {
            engine.compute(&small_part(task, &some_columns(task, 1)), cancel)?;
        }
    }
    let (turns, start) = (Mutex::new(tasks.iter().enumerate()), Instant::now());
    let results = Mutex::new(vec![Default::default(); tasks.len()]);
    let work = |engine: &mut GpuEngine| -> Result<(), Error> {
        for (place, task) in std::iter::from_fn(|| turns.lock().ok()?.next()) {
            let start = Instant::now();
            let subtotals = engine.compute(task, cancel)?;
            results.lock().expect("storing cannot panic")[place] = (start.elapsed(), subtotals);
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = engines.iter_mut().map(|engine| scope.spawn(|| work(engine))).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(Timed { tasks: results.into_inner().expect("storing cannot panic"), elapsed: start.elapsed() })
}
