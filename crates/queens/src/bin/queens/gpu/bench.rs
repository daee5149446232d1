//! `queens bench --device gpu`: verifies the adapters, and prints their figures within ten minutes.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use queens::{CancelToken, Count, Counter, Error, Kernel};
use queens_count::Size;
use queens_count::colour_split::{Engine, Grain, Join, Plan, Worker, ample_memory};
use queens_gpu::{GpuEngine, Traffic};
use serde_json::{Value, json};

use crate::bench::{self, projection};
use crate::console::Console;
use crate::count::Report;
use crate::deadline::within;
use crate::device::Adapters;
use crate::exit::{Failure, Verdict};
use crate::units;

/// The sizes that are counted whole, for as long as there is time.
const SIZES: std::ops::RangeInclusive<usize> = 14..=24;

/// A size takes up to this many times as long as the one before.
const GROWTH: u32 = 9;

/// The time from the start by which the counts must end, and the time for each projection.
const TIME_LIMITS: [Duration; 2] = [Duration::from_secs(360), Duration::from_secs(100)];

/// The sizes that are projected, on a GPU that counted at least the first of these.
const PROJECTED: (usize, [usize; 2]) = (22, [29, 30]);

pub fn run(
    choice: &Adapters,
    project: Option<(usize, (u32, u64))>,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Verdict, Failure> {
    let (start, adapters) = (Instant::now(), super::choose(choice, console)?);
    let mut engines = super::open(&adapters, Size::MAX, (None, None), console, cancel)?;
    let names: Vec<&str> = adapters.iter().map(|adapter| adapter.name.as_str()).collect();
    if let Some((n, sample)) = project {
        let (text, object) = projection(n, sample, &mut engines, adapters.len(), cancel)?;
        console.result(text, &object)?;
        console.note(format_args!("n = {n}: a projection with its standard error, on {}", names.join(", ")));
        return Ok(Verdict::Answer);
    }
    console.note(format_args!(
        "{} passed the self-test in {}.",
        names.join(", "),
        units::duration(start.elapsed())
    ));
    let each = engines.len() / adapters.len();
    engines.iter_mut().step_by(each).try_for_each(|engine| compare_with_the_cpu(engine, cancel))?;
    console.note("A small task of every size up to 32 agrees with the CPU.");

    let runs = whole_counts(&mut engines, start + TIME_LIMITS[0], console, cancel)?;
    let (mut text, mut projections) = (table(&runs), Vec::new());
    for n in PROJECTED.1.into_iter().filter(|_| runs.iter().any(|(n, ..)| *n == PROJECTED.0)) {
        let outcome = within(Some(TIME_LIMITS[1]), cancel, |cancel| {
            Ok(projection(n, (24, 0), &mut engines, adapters.len(), cancel)?)
        });
        if let Some((hours, object)) = unless_timed_out(outcome)? {
            text += &format!("\nQ({n}) is projected to take {hours}");
            projections.push(object);
        }
    }
    let object = |(n, count, traffic): &(usize, Count, Traffic)| {
        let mut object = json!(Report::on_engine(*n, count, engines[0].name()));
        object["pairs"] = json!(traffic.pairs.iter().sum::<u128>().to_string());
        object["bytes_tested"] = json!(traffic.bytes_tested.to_string());
        object["sparse_matches"] = json!(traffic.matches[1].to_string());
        object["submissions"] = json!(traffic.submissions);
        object["longest_wait_seconds"] = json!(traffic.longest.as_secs_f64());
        object["retries"] = json!(traffic.retries);
        object
    };
    let objects: Vec<Value> = runs.iter().map(object).collect();
    console.result(text, &json!({ "adapters": names, "runs": objects, "projections": projections }))?;
    Ok(bench::verdict(runs.iter().map(|(_, count, _)| count), console))
}

fn unless_timed_out<T>(outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match outcome {
        Err(Failure::Library(Error::TimedOut)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Each size needs kernels of its own, so this tries many that the self-test does not.
fn compare_with_the_cpu(engine: &mut GpuEngine, cancel: &CancelToken) -> Result<(), Error> {
    for n in 0..=Size::MAX {
        let grain = if n < 27 {
            Grain { even_rows: 3, odd_rows: 2, columns: 10 }
        } else {
            Grain { even_rows: 2, odd_rows: 1, columns: 4 }
        };
        let plan = Plan::new(Size::new(n)?, Join::Tree, grain);
        let (number, _) = plan.task_at(0.3).expect("a whole count has tasks");
        let (task, mut worker) = (plan.task(number), Worker::new(Kernel::best(), ample_memory(n))?);
        if engine.compute(&task, cancel)? != worker.compute(&task, cancel)? {
            return Err(Error::Machine(format!(
                "{} and the CPU disagree about a task of n = {n}",
                engine.name()
            )));
        }
    }
    Ok(())
}

fn whole_counts(
    engines: &mut [GpuEngine],
    deadline: Instant,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Vec<(usize, Count, Traffic)>, Failure> {
    let mut runs: Vec<(usize, Count, Traffic)> = Vec::new();
    for n in SIZES {
        let left = deadline.saturating_duration_since(Instant::now());
        if runs.last().is_some_and(|(_, count, _)| GROWTH * count.elapsed > left) {
            break;
        }
        engines.iter_mut().for_each(|engine| _ = engine.take_traffic());
        let counter = Counter::new(n).time_limit(left).cancel_token(cancel);
        let count = counter.run_on(
            engines.iter_mut().map(|engine| engine as _).collect(),
            console.progress("Ctrl-C stops it."),
        );
        let Some(count) = unless_timed_out(count.map_err(Failure::from))? else { break };
        runs.push((n, count, engines.iter_mut().map(GpuEngine::take_traffic).sum()));
    }
    Ok(runs)
}

fn table(runs: &[(usize, Count, Traffic)]) -> String {
    let rows = runs.iter().map(|(n, count, traffic)| {
        let billions_a_second =
            |amount: u128| units::number(amount as f64 / count.elapsed.as_secs_f64() / 1e9);
        [
            n.to_string(),
            count.solutions.to_string(),
            units::duration(count.elapsed),
            billions_a_second(traffic.bytes_tested),
            billions_a_second(traffic.matches[1]),
            traffic.submissions.to_string(),
            units::duration(traffic.longest),
            traffic.retries.to_string(),
        ]
    });
    bench::table(["n", "Q(n)", "time", "tests, GB/s", "matches, G/s", "waits", "longest", "retries"], rows)
}

/// Whole tasks, on all engines at once as in a real count. Each is charged its share of the time that they took.
fn projection(
    n: usize,
    (samples, seed): (u32, u64),
    engines: &mut [GpuEngine],
    gpus: usize,
    cancel: &CancelToken,
) -> Result<(String, Value), Error> {
    let (plan, start) = (Plan::for_campaign(Size::new(n)?, Join::Tree), Instant::now());
    let draws: Vec<(u64, f64)> = projection::draws(&plan, samples, seed).collect();
    let (turns, times) = (Mutex::new(draws.iter().enumerate()), Mutex::new(vec![0.0; draws.len()]));
    let work = |engine: &mut GpuEngine| -> Result<(), Error> {
        for (slice, &(number, _)) in std::iter::from_fn(|| turns.lock().ok()?.next()) {
            let start = Instant::now();
            engine.compute(&plan.task(number), cancel)?;
            times.lock().expect("storing cannot panic")[slice] = start.elapsed().as_secs_f64();
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = engines.iter_mut().map(|engine| scope.spawn(|| work(engine))).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    let (times, seconds) = (times.into_inner().expect("storing cannot panic"), start.elapsed().as_secs_f64());
    let share = gpus as f64 * seconds / times.iter().sum::<f64>();
    let corrections: Vec<f64> =
        times.iter().zip(&draws).map(|(time, (_, guess))| share * time / guess).collect();
    let [hours, error] = projection::hours(&plan, &corrections);
    let object = json!({
        "n": n, "gpu_hours": hours, "standard_error": error, "kernel": engines[0].name(),
        "tasks": plan.len(), "samples": samples, "seed": seed, "seconds": seconds,
    });
    Ok((projection::text([hours, error], "GPU"), object))
}
