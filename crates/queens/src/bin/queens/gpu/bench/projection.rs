//! Projects a whole count from whole tasks. Each is charged its share of the time that they took together.

use queens::{CancelToken, Error};
use queens_count::Size;
use queens_count::colour_split::{Engine, Plan};
use queens_gpu::GpuEngine;
use serde_json::{Value, json};

use super::sample;
use crate::bench::{Project, projection};

pub fn run(
    Project { n, join, samples, seed }: Project,
    engines: &mut [GpuEngine],
    gpus: usize,
    cancel: &CancelToken,
) -> Result<(String, Value), Error> {
    let plan = Plan::for_campaign(Size::new(n)?, join);
    let tasks: Vec<_> =
        projection::draws(&plan, samples, seed).map(|(number, _)| plan.task(number)).collect();
    let timed = sample::time(&tasks, engines, cancel)?;
    let (times, seconds) =
        (timed.tasks.iter().map(|(time, _)| time.as_secs_f64()), timed.elapsed.as_secs_f64());
    let share = gpus as f64 * seconds / times.clone().sum::<f64>();
    let corrections: Vec<f64> = times.zip(&tasks).map(|(time, task)| share * time / task.cost()).collect();
    let [hours, error] = projection::hours(&plan, &corrections);
    let object = json!({
        "n": n, "gpu_hours": hours, "standard_error": error, "join": join.name(), "kernel": engines[0].name(),
        "tasks": plan.len(), "samples": samples, "seed": seed, "seconds": seconds,
    });
    Ok((projection::text([hours, error], "GPU"), object))
}
