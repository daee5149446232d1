//! Projects the time of a whole count from a random sample of its tasks.
//!
//! The plan is cut into equal slices of guessed cost, and one task is drawn from each. What it really
//! takes, over what was guessed, corrects the guess for its slice.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use queens::{CancelToken, Error, Join, Kernel};
use queens_count::Size;
use queens_count::colour_split::{Grain, Plan, Step, Task, Worker, ample_memory};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::json;

use super::Project;
use crate::console::Console;
use crate::exit::{Failure, Verdict};
use crate::units;

/// A task is stopped once it has summed for this long, and its remainder is projected.
const SUMMING_TIME: Duration = Duration::from_millis(500);

pub fn run(
    Project { n, join, samples, seed }: Project,
    kernel: Kernel,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Verdict, Failure> {
    // A task's first cells are no fair sample of it, so small tasks are drawn. The tree join's are each charged only
    // their share of the trees that a large one would build once. The star join's have fewer stars to share lists
    // than real ones from n = 27, which overstates their time by a few percent.
    let coarse = Grain::coarse(n, join);
    let fine = match join {
        Join::Tree => Grain { odd_rows: coarse.odd_rows.min(16), columns: coarse.columns.min(256), ..coarse },
        _ => Grain { even_rows: if n < 27 { coarse.even_rows } else { 4 }, odd_rows: 1, columns: 1 },
    };
    let share_of_trees = f64::from(fine.odd_rows) / f64::from(coarse.odd_rows);
    let plan = Plan::new(Size::new(n).map_err(Error::from)?, join, fine);
    let mut worker = Worker::new(kernel, ample_memory(n)).map_err(Error::from)?;
    let (mut bar, start, mut corrections) = (console.bar(), Instant::now(), Vec::new());
    for (slice, (number, guess)) in (0..samples).zip(draws(&plan, samples, seed)) {
        let [heavy_tree, lean_tree, summing] = seconds(&plan.task(number), &mut worker, cancel)?;
        corrections.push((share_of_trees * (heavy_tree + lean_tree) + summing) / guess);
        bar.show(f64::from(slice + 1) / f64::from(samples), format!("task {} of {samples}", slice + 1));
    }
    drop(bar);
    let [hours, error] = hours(&plan, &corrections);
    let object = json!({
        "n": n, "core_hours": hours, "standard_error": error, "join": join.name(), "kernel": kernel.name(),
        "tasks": plan.len(), "samples": samples, "seed": seed, "seconds": start.elapsed().as_secs_f64(),
    });
    console.result(text([hours, error], "core"), &object)?;
    let (tasks, time) = (units::several(plan.len().into(), "task"), units::duration(start.elapsed()));
    console.note(format_args!(
        "n = {n}: a projection with its standard error, from {samples} samples of {tasks}, in {time} ({join} join, {kernel}, 1 thread)"
    ));
    Ok(Verdict::Answer)
}

/// A task from each of `samples` equal slices of the plan's cost, with its guessed cost.
pub fn draws(plan: &Plan, samples: u32, seed: u64) -> impl Iterator<Item = (u64, f64)> {
    let mut random = Pcg64::seed_from_u64(seed);
    (0..samples).map(move |slice| {
        let share = (f64::from(slice) + random.next_u64() as f64 / u64::MAX as f64) / f64::from(samples);
        plan.task_at(share).expect("a whole count has tasks")
    })
}

/// The plan's time and its standard error, from each draw's time over its guess.
pub fn hours(plan: &Plan, corrections: &[f64]) -> [f64; 2] {
    mean_and_error(corrections).map(|correction| correction * plan.cost() / 3600.0)
}

/// Such as "2.1 ± 0.1 core-hours".
pub fn text(hours: [f64; 2], device: &str) -> String {
    let (scale, unit) = if hours[0] < 1.0 { (3600.0, "seconds") } else { (1.0, "hours") };
    let [time, error] = hours.map(|hours| units::number(scale * hours));
    format!("{time} ± {error} {device}-{unit}")
}

/// The time that each kind of step takes, or would take if the task were not cut short. It is this thread's time on
/// the processor, which other programs do not add to.
fn seconds(task: &Task<'_>, worker: &mut Worker, cancel: &CancelToken) -> Result<[f64; 3], Error> {
    // For each kind of step: the time spent on it, and the cells that this served.
    let (mut spent, mut last_step, enough) = ([(Duration::ZERO, 0); 3], ThreadTime::now(), cancel.child());
    let _ = worker.run(task, &enough, |step| {
        let (kind, cells) = match step {
            Step::StoredHeavy(cells) => (0, cells),
            Step::StoredLean(cells) => (1, cells),
            Step::Summed(cells) => (2, cells),
        };
        spent[kind] = (spent[kind].0 + last_step.elapsed(), spent[kind].1 + cells);
        last_step = ThreadTime::now();
        if spent[2].0 >= SUMMING_TIME {
            enough.cancel();
        }
    });
    if cancel.is_cancelled() {
        return Err(Error::Cancelled);
    }
    Ok(spent.map(|(time, cells)| time.as_secs_f64() * task.cells() as f64 / cells.max(1) as f64))
}

/// With one draw from each slice, the differences between neighbours stand in for the spread within one.
fn mean_and_error(draws: &[f64]) -> [f64; 2] {
    let len = draws.len() as f64;
    let variance =
        draws.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum::<f64>() / (2.0 * (len - 1.0));
    [draws.iter().sum::<f64>() / len, (variance / len).sqrt()]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_error_comes_from_neighbours() {
        assert_eq!(super::mean_and_error(&[2.0; 8]), [2.0, 0.0]);
        assert_eq!(super::mean_and_error(&[1.0, 3.0]), [2.0, 1.0]);
    }
}
