//! `queens bench --device gpu`: verifies the adapters, tunes them and prints their figures, within ten minutes.

mod counts;
mod projection;
mod sample;
mod tuning;
mod verify;

use std::time::{Duration, Instant};

use counts::Counts;
use queens::{CancelToken, Error};
use queens_count::Size;
use queens_count::colour_split::{Engine, fastest_join};
use queens_gpu::{GpuEngine, Tuning};
use serde_json::json;

use crate::bench::{self, Project};
use crate::console::Console;
use crate::deadline::within;
use crate::device::Gpus;
use crate::exit::{Failure, Verdict};
use crate::units;

/// The sizes that are counted whole before the tuning and after it, each with the time from the start by which
/// those counts must end.
const COUNTS: [(std::ops::RangeInclusive<usize>, Duration); 2] =
    [(14..=23, Duration::from_secs(160)), (24..=25, Duration::from_secs(430))];

/// An adapter that counts this size in that time is fast enough for tasks of the largest boards.
const FAST: usize = 22;

/// The sizes that are then projected. The first is the one that is tuned for.
const PROJECTED: [usize; 2] = [29, 30];

/// The time for the tuning, and for each projection.
const STAGE: Duration = Duration::from_secs(80);

pub fn run(
    choice: &Gpus,
    project: Option<Project>,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Verdict, Failure> {
    let (start, given, adapters) = (Instant::now(), super::tuning(choice)?, super::choose(choice, console)?);
    let open = |tuning: Tuning, cancel: &CancelToken| -> Result<Vec<GpuEngine>, Error> {
        super::open(&adapters, tuning, Size::MAX, (None, None), console, cancel)
    };
    let mut engines = open(given.unwrap_or_default(), cancel)?;
    let names: Vec<&str> = adapters.iter().map(|adapter| adapter.name.as_str()).collect();
    if let Some(project) = project {
        let (text, object) = projection::run(project, &mut engines, adapters.len(), cancel)?;
        console.result(text, &object)?;
        let Project { n, join, .. } = project;
        let names = names.join(", ");
        console.note(format_args!(
            "n = {n}: a projection with its standard error, for the {join} join on {names}"
        ));
        return Ok(Verdict::Answer);
    }
    console.note(format_args!(
        "{} passed the self-test in {}.",
        names.join(", "),
        units::duration(start.elapsed())
    ));
    let (each, kernel) = (engines.len() / adapters.len(), engines[0].name().to_owned());
    for (engine, adapter) in engines.iter_mut().step_by(each).zip(&adapters) {
        verify::against_the_cpu(engine, adapter.kind, cancel)?;
    }
    console.note("A small task of each join and of every size up to 32 agrees with the CPU.");

    let (mut counts, [before, after]) = (Counts::new(console, cancel), COUNTS);
    counts.extend(before.0, &mut engines, start + before.1)?;
    let is_fast = counts.largest() >= Some(FAST);
    // Their memory is needed for the engines that follow.
    drop(engines);
    let trials = match given {
        Some(_) => tuning::Trials::default(),
        None => tuning::search(if is_fast { PROJECTED[0] } else { 13 }, open, STAGE, console, cancel)?,
    };
    let best = given.or(trials.best()).unwrap_or_default();
    let mut engines = open(best, cancel)?;
    counts.repeat_by_the_star_join(&mut engines)?;
    counts.extend(after.0, &mut engines, start + after.1)?;

    let (mut text, mut projections) = (counts.text() + &trials.text(), Vec::new());
    for n in PROJECTED.into_iter().filter(|_| is_fast) {
        let project = Project { n, join: fastest_join(n, None), samples: 24, seed: 0 };
        let projected =
            |cancel: &CancelToken| Ok(projection::run(project, &mut engines, adapters.len(), cancel)?);
        if let Some((hours, object)) = unless_timed_out(within(Some(STAGE), cancel, projected))? {
            text += &format!("\nQ({n}) is projected to take {hours}");
            projections.push(object);
        }
    }
    let object = json!({
        "adapters": names, "runs": counts.objects(&kernel, false), "star_join_runs": counts.objects(&kernel, true),
        "tuning": best.to_string(), "trials": trials.objects(), "projections": projections,
    });
    console.result(text, &object)?;
    Ok(bench::verdict(counts.all(), console))
}

fn unless_timed_out<T>(outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match outcome {
        Err(Failure::Library(Error::TimedOut)) => Ok(None),
        outcome => outcome.map(Some),
    }
}
