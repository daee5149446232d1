//! Looks for the star join's best tuning: it tries each value of one part after another, and keeps the fastest.

use std::time::Duration;

use queens::{CancelToken, Error, Join};
use queens_count::Size;
use queens_count::colour_split::{Grain, Plan};
use queens_gpu::{GpuEngine, Tuning};
use serde_json::{Value, json};

use super::{sample, unless_timed_out};
use crate::bench::{self, projection};
use crate::console::Console;
use crate::deadline::within;
use crate::exit::Failure;
use crate::units;

/// Tasks of this grain are large enough to fill a GPU, and small enough for a dozen trials.
const GRAIN: Grain = Grain { even_rows: 1, odd_rows: 1, columns: 16 };

const TASKS_PER_ENGINE: u32 = 4;

/// Tunings, and the time that each took over the same tasks.
#[derive(Default)]
pub struct Trials {
    n: usize,
    times: Vec<(Tuning, Duration)>,
}

/// Stops at `limit`, with the trials so far. `open` starts engines with a tuning.
pub fn search(
    n: usize,
    open: impl Fn(Tuning, &CancelToken) -> Result<Vec<GpuEngine>, Error>,
    limit: Duration,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Trials, Failure> {
    let plan = Plan::new(Size::new(n).map_err(Error::from)?, Join::Star, GRAIN);
    let (mut trials, mut values, mut bar) = (Trials { n, times: Vec::new() }, None, console.bar());
    let mut trial = |tuning: Tuning, cancel: &CancelToken| {
        let mut engines = open(tuning, cancel)?;
        let draws = projection::draws(&plan, TASKS_PER_ENGINE * engines.len() as u32, 0);
        let tasks: Vec<_> = draws.map(|(number, _)| plan.task(number)).collect();
        // The first run lets the engines find the sizes of their passes and submissions.
        sample::time(&tasks, &mut engines, cancel)?;
        let timed = sample::time(&tasks, &mut engines, cancel)?;
        let found: Vec<_> = timed.tasks.into_iter().map(|(_, subtotals)| subtotals).collect();
        if *values.get_or_insert_with(|| found.clone()) != found {
            return Err(Error::Machine(format!(
                "the tuning {tuning} changes the value of a task of n = {n}"
            )));
        }
        Ok((tuning, timed.elapsed))
    };
    unless_timed_out(within(Some(limit), cancel, |cancel| {
        trials.times.push(trial(Tuning::default(), cancel)?);
        for part in 0..Tuning::PARTS {
            for tuning in trials.best().unwrap_or_default().alternatives(part) {
                bar.show(part as f64 / Tuning::PARTS as f64, format!("trying {tuning}"));
                trials.times.push(trial(tuning, cancel)?);
            }
        }
        Ok(())
    }))?;
    Ok(trials)
}

impl Trials {
    pub fn best(&self) -> Option<Tuning> {
        self.times.iter().min_by_key(|&&(_, time)| time).map(|&(tuning, _)| tuning)
    }

    /// It starts with a line break, unless it is empty.
    pub fn text(&self) -> String {
        let rows = self.times.iter().map(|&(tuning, time)| [tuning.to_string(), units::duration(time)]);
        let table = bench::table(["tuning", &format!("some tasks of n = {}", self.n)], rows);
        self.best().map_or(String::new(), |best| format!("\n\n{table}\n\nThe fastest was --tuning {best}"))
    }

    pub fn objects(&self) -> Vec<Value> {
        let object = |(tuning, time): &(Tuning, Duration)| json!({ "tuning": tuning.to_string(), "n": self.n, "seconds": time.as_secs_f64() });
        self.times.iter().map(object).collect()
    }
}
