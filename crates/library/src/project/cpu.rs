//! Times sampled tasks on one core.

use std::time::Duration;

use queens_count::Size;
use queens_count::colour_split::{Grain, Plan, Step, Task, Worker, ample_memory, sample};
use queens_runtime::Stopwatch;

use super::{Projection, Projector};
use crate::{CancelToken, Error, Join, Progress};

/// A task is stopped once it has summed for this long, and its remainder is projected.
const SUMMING_TIME: Duration = Duration::from_millis(500);

pub(super) fn run(projector: &Projector, on_progress: &mut dyn FnMut(Progress)) -> Result<Projection, Error> {
    let (&Projector { n, samples, seed, .. }, join) = (projector, projector.chosen_join());
    let (size, kernel) = (Size::new(n)?, projector.hardware.chosen_kernel());
    // A task's first cells are no fair sample of it, so small tasks are drawn. The tree join's are each charged only
    // their share of the trees that a large one would build once. The star join's have fewer stars to share lists
    // than real ones from n = 27, which overstates their time by a few percent.
    let coarse = Grain::coarse(n, join);
    let fine = match join {
        Join::Tree => Grain { odd_rows: coarse.odd_rows.min(16), columns: coarse.columns.min(256), ..coarse },
        _ => Grain { even_rows: if n < 27 { coarse.even_rows } else { 4 }, odd_rows: 1, columns: 1 },
    };
    let share_of_trees = f64::from(fine.odd_rows) / f64::from(coarse.odd_rows);
    let (plan, mut worker) = (Plan::new(size, join, fine), Worker::new(kernel, ample_memory(n))?);
    let (start, mut corrections) = (Stopwatch::start(), Vec::new());
    for (number, guess) in sample::draws(&plan, samples, seed) {
        let [heavy_tree, lean_tree, summing] = seconds(&plan.task(number), &mut worker, &projector.cancel)?;
        corrections.push((share_of_trees * (heavy_tree + lean_tree) + summing) / guess);
        on_progress(Progress::at(corrections.len() as f64 / f64::from(samples), start.elapsed()));
    }
    Ok(projector.conclude(&plan, &corrections, kernel.name(), start.elapsed()))
}

/// The time that each kind of step takes, or would take if the task were not cut short. It is this thread's time on
/// the processor, which other programs do not add to.
fn seconds(task: &Task<'_>, worker: &mut Worker, cancel: &CancelToken) -> Result<[f64; 3], Error> {
    // For each kind of step: the time spent on it, and the cells that this served.
    let (mut spent, mut last_step, enough) =
        ([(Duration::ZERO, 0); 3], Stopwatch::of_thread(), cancel.child());
    let _ = worker.run(task, &enough, |step| {
        let (kind, cells) = match step {
            Step::StoredHeavy(cells) => (0, cells),
            Step::StoredLean(cells) => (1, cells),
            Step::Summed(cells) => (2, cells),
        };
        spent[kind] = (spent[kind].0 + last_step.elapsed(), spent[kind].1 + cells);
        last_step = Stopwatch::of_thread();
        if spent[2].0 >= SUMMING_TIME {
            enough.cancel();
        }
    });
    if cancel.is_cancelled() {
        return Err(Error::Cancelled);
    }
    Ok(spent.map(|(time, cells)| time.as_secs_f64() * task.cells() as f64 / cells.max(1) as f64))
}
