//! How fast the GPU is: beside a core, and for a whole count.

use std::future::poll_fn;
use std::pin::pin;

use queens_board::CancelToken;
use queens_count::colour_split::sample::{self, small_part, some_columns};
use queens_count::colour_split::{Grain, Halt, Join, Joiner, Plan, Worker, least_memory};
use queens_count::{Kernel, Size};
use web_time::Instant;

use crate::card::Card;

const SAMPLES: u32 = 24;

/// The cost of the task that a race would like: enough to fill a GPU, and soon done on a core.
const RACE_COST: f64 = 2.0;

/// Browsers coarsen their clocks.
fn seconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64().max(1e-4)
}

pub async fn warm_up(card: &mut Card, plan: &Plan) -> Result<(), Halt> {
    for task in sample::draws(plan, SAMPLES, 0).map(|(number, _)| plan.task(number)) {
        card.compute(&small_part(&task, &some_columns(&task, 1))).await?;
    }
    Ok(())
}

pub async fn race(card: &mut Card, plan: &Plan, is_patient: bool) -> Result<f64, Halt> {
    let distance = |cost: f64| (cost / RACE_COST).ln().abs();
    let draw = sample::draws(plan, SAMPLES, 0).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    let (task, late) = (plan.task(draw.expect("there are samples").0), CancelToken::new());
    let mut core =
        Worker::new(Kernel::Simd128, 2 * least_memory(task.region().n)).expect("the module has it");
    let few = some_columns(&task, 1);
    core.compute(&small_part(&task, &few), &late)?;
    card.compute(&small_part(&task, &few)).await?;

    let start = Instant::now();
    let expected = core.compute(&task, &late)?;
    let (on_core, start, mut attempt) =
        (seconds_since(start), Instant::now(), pin!(card.attempt(&task, &late)));
    let watched = poll_fn(|context| {
        if !is_patient && seconds_since(start) > on_core {
            late.cancel();
        }
        attempt.as_mut().poll(context)
    });
    match watched.await {
        Ok(subtotals) if subtotals == expected => Ok(on_core / seconds_since(start)),
        Ok(_) => Err(Halt::Failed("it gave a wrong result for a task".into())),
        Err(Halt::Cancelled(_)) => Ok(0.0),
        Err(failure) => Err(failure),
    }
}

pub async fn project(card: &mut Card, size: Size) -> Result<[f64; 2], Halt> {
    let (plan, mut corrections) = (Plan::new(size, Join::Star, Grain::OF_TRIALS), Vec::new());
    warm_up(card, &plan).await?;
    for (number, guess) in sample::draws(&plan, SAMPLES, 0) {
        let start = Instant::now();
        card.compute(&plan.task(number)).await?;
        corrections.push(seconds_since(start) / guess);
    }
    Ok(sample::hours(&plan, &corrections))
}
