//! Looks for the star join's best tuning: it tries each value of one part after another, and keeps the fastest.

use std::time::Duration;

use queens_count::Size;
use queens_count::colour_split::{Grain, Plan, sample};
use queens_runtime::Limits;

use super::unless_timed_out;
use crate::hardware::gpu::Chosen;
use crate::machine::Reporter;
use crate::project::gpu;
use crate::{CancelToken, Error, GpuTuning, Join};

const TASKS_PER_ENGINE: u32 = 12;

/// Tunings, and the time that each took over the same tasks. It stops at the time limit, with the trials so far.
pub fn search(
    n: usize,
    chosen: &Chosen<'_>,
    limits: &Limits,
    reporter: &mut dyn Reporter,
) -> Result<Vec<(GpuTuning, Duration)>, Error> {
    let (plan, mut trials, mut values) =
        (Plan::new(Size::new(n)?, Join::Star, Grain::OF_TRIALS), Vec::new(), None);
    let mut trial = |tuning: GpuTuning, cancel: &CancelToken| {
        let mut engines = chosen.open(Size::MAX, tuning, cancel)?;
        let draws = sample::draws(&plan, TASKS_PER_ENGINE * engines.len() as u32, 0);
        let tasks: Vec<_> = draws.map(|(number, _)| plan.task(number)).collect();
        let timed = gpu::time(&tasks, &mut engines, cancel, &mut |_| ())?;
        let found: Vec<_> = timed.tasks.into_iter().map(|(_, subtotals)| subtotals).collect();
        if *values.get_or_insert_with(|| found.clone()) != found {
            return Err(Error::Machine(format!(
                "the tuning {tuning} changes the value of a task of n = {n}"
            )));
        }
        Ok((tuning, timed.elapsed))
    };
    unless_timed_out(limits.apply(|cancel| {
        trials.push(trial(GpuTuning::default(), cancel)?);
        for part in 0..GpuTuning::PARTS {
            for tuning in fastest(&trials).alternatives(part) {
                reporter.progress(part as f64 / GpuTuning::PARTS as f64, format!("trying {tuning}"));
                trials.push(trial(tuning, cancel)?);
            }
        }
        Ok(())
    }))?;
    Ok(trials)
}

/// Without any trials, the default.
pub fn fastest(trials: &[(GpuTuning, Duration)]) -> GpuTuning {
    trials.iter().min_by_key(|&&(_, time)| time).map(|&(tuning, _)| tuning).unwrap_or_default()
}
