//! Times sampled tasks on all the engines of some GPUs at once, as in a real count.

use std::sync::Mutex;
use std::time::Duration;

use queens_count::Size;
use queens_count::colour_split::sample::{self, small_part, some_columns};
use queens_count::colour_split::{Joiner, Plan, Task};
use queens_gpu::GpuEngine;
use queens_runtime::{Stopwatch, parallel};

use super::{Projection, Projector};
use crate::hardware::gpu::Chosen;
use crate::{CancelToken, Error, Progress};

/// For each engine.
const WARM_UP: Duration = Duration::from_millis(400);

pub(super) fn run(projector: &Projector, on_progress: &mut dyn FnMut(Progress)) -> Result<Projection, Error> {
    let Projector { hardware, warnings, cancel, .. } = projector;
    let (size, chosen) = (Size::new(projector.n)?, Chosen::new(hardware, warnings)?);
    let mut engines = chosen.open(size.get(), hardware.tuning.unwrap_or_default(), cancel)?;
    run_on(projector, &mut engines, chosen.adapters.len(), on_progress)
}

/// Each task is charged its share of the time that they took together.
pub fn run_on(
    projector: &Projector,
    engines: &mut [GpuEngine],
    gpus: usize,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Projection, Error> {
    let plan = Plan::for_campaign(Size::new(projector.n)?, projector.chosen_join());
    let draws = sample::draws(&plan, projector.samples, projector.seed);
    let tasks: Vec<_> = draws.map(|(number, _)| plan.task(number)).collect();
    let timed = time(&tasks, engines, &projector.cancel, on_progress)?;
    let times = timed.tasks.iter().map(|(time, _)| time.as_secs_f64());
    let share = gpus as f64 * timed.elapsed.as_secs_f64() / times.clone().sum::<f64>();
    let corrections: Vec<f64> = times.zip(&tasks).map(|(time, task)| share * time / task.cost()).collect();
    Ok(projector.conclude(&plan, &corrections, engines[0].name(), timed.elapsed))
}

pub struct Timed {
    /// For each task: how long its engine took, beside the others, and its subtotals.
    pub tasks: Vec<(Duration, Vec<u128>)>,
    pub elapsed: Duration,
}

pub fn time(
    tasks: &[Task<'_>],
    engines: &mut [GpuEngine],
    cancel: &CancelToken,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Timed, Error> {
    warm_up(tasks, engines, cancel)?;
    let (results, start) = (Mutex::new(vec![None; tasks.len()]), Stopwatch::start());
    let results = || results.lock().expect("storing cannot panic");
    parallel::run_numbered(
        engines,
        tasks.len() as u64,
        cancel,
        |engine, place, context| {
            let start = Stopwatch::start();
            let subtotals = engine.compute(&tasks[place as usize], context.cancel)?;
            results()[place as usize] = Some((start.elapsed(), subtotals));
            Ok(())
        },
        || {
            let done = results().iter().flatten().count();
            on_progress(Progress::at(done as f64 / tasks.len() as f64, start.elapsed()));
            Ok(())
        },
    )?;
    Ok(Timed { elapsed: start.elapsed(), tasks: results().drain(..).flatten().collect() })
}

/// Kernels are compiled when they are first needed, and an engine's passes and buffers start small. None of that should
/// be timed.
fn warm_up(tasks: &[Task<'_>], engines: &mut [GpuEngine], cancel: &CancelToken) -> Result<(), Error> {
    for engine in engines {
        for task in tasks {
            engine.compute(&small_part(task, &some_columns(task, 1)), cancel)?;
        }
        let start = Stopwatch::start();
        for task in tasks.iter().take_while(|_| start.elapsed() < WARM_UP) {
            engine.compute(task, cancel)?;
        }
    }
    Ok(())
}
