//! Verifies some adapters, tunes them and times them.

mod counts;
mod tuning;
mod verify;

use std::time::{Duration, Instant};

use counts::Counts;
use queens_count::Size;
use queens_runtime::{Limits, Listener};

use super::GpuFigures;
use crate::hardware::gpu::Chosen;
use crate::machine::Reporter;
use crate::{CancelToken, Error, Hardware, Progress, Projector, project, units};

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

pub(super) fn run(
    hardware: &Hardware,
    warnings: &Listener,
    reporter: &mut dyn Reporter,
    cancel: &CancelToken,
) -> Result<GpuFigures, Error> {
    hardware.check()?;
    let (start, given, chosen) = (Instant::now(), hardware.tuning, Chosen::new(hardware, warnings)?);
    let mut engines = chosen.open(Size::MAX, given.unwrap_or_default(), cancel)?;
    let adapters: Vec<String> = chosen.adapters.iter().map(|adapter| adapter.name.clone()).collect();
    reporter.note(&format!(
        "{} passed the self-test in {}.",
        adapters.join(", "),
        units::duration(start.elapsed())
    ));
    let each = engines.len() / adapters.len();
    for (engine, adapter) in engines.iter_mut().step_by(each).zip(&chosen.adapters) {
        verify::against_the_cpu(engine, adapter.kind, cancel)?;
    }
    reporter.note("A small task of every size up to 32 agrees with the CPU.");

    let (mut counts, [before, after]) = (Counts::new(cancel), COUNTS);
    counts.extend(before.0, &mut engines, start + before.1, reporter)?;
    let is_fast = counts.largest() >= Some(FAST);
    // Their memory is needed for the engines that follow.
    drop(engines);
    let (stage, trial_size) =
        (Limits { time: Some(STAGE), cancel: cancel.clone() }, if is_fast { PROJECTED[0] } else { 13 });
    let trials =
        if given.is_some() { Vec::new() } else { tuning::search(trial_size, &chosen, &stage, reporter)? };
    let best = given.unwrap_or(tuning::fastest(&trials));
    let mut engines = chosen.open(Size::MAX, best, cancel)?;
    counts.extend(after.0, &mut engines, start + after.1, reporter)?;

    let mut projections = Vec::new();
    for n in PROJECTED.into_iter().filter(|_| is_fast) {
        projections.extend(unless_timed_out(stage.apply(|cancel| {
            let projector = Projector::new(n).samples(24).hardware(hardware).cancel_token(cancel);
            project::gpu::run_on(&projector, &mut engines, adapters.len(), &mut show(reporter))
        }))?);
    }
    Ok(GpuFigures { adapters, runs: counts.runs, tuning: best, trial_size, trials, projections })
}

fn show(reporter: &mut dyn Reporter) -> impl FnMut(Progress) {
    |progress| reporter.progress(progress.fraction, units::time_left(progress.time_left))
}

fn unless_timed_out<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::TimedOut) => Ok(None),
        outcome => outcome.map(Some),
    }
}
