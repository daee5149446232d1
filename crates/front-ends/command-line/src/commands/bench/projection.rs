//! `queens bench --project`.

use queens_library::units;
use queens_library::{Projection, Projector};
use serde_json::{Value, json};

use crate::terminal::{Console, Failure, Verdict};

pub fn run(projector: Projector, console: &Console) -> Result<Verdict, Failure> {
    let mut bar = console.bar();
    let projection =
        projector.on_warning(console.warnings()).run_with_progress(move |progress| bar.show(progress))?;
    console.result(text(&projection), &object(&projection))?;
    let Projection { n, samples, join, engine, .. } = &projection;
    let (tasks, time) =
        (units::several(projection.tasks.into(), "task"), units::duration(projection.elapsed));
    let thread = if projection.on_gpu { "" } else { ", 1 thread" };
    console.note(format_args!(
        "n = {n}: a projection with its standard error, from {samples} samples of {tasks}, in {time} ({join} join, {engine}{thread})"
    ));
    Ok(Verdict::Answer)
}

/// Such as "2.1 ± 0.1 core-hours".
pub fn text(projection: &Projection) -> String {
    let (scale, unit) = if projection.hours < 1.0 { (3600.0, "seconds") } else { (1.0, "hours") };
    let [time, error] =
        [projection.hours, projection.standard_error].map(|hours| units::number(scale * hours));
    format!("{time} ± {error} {}-{unit}", if projection.on_gpu { "GPU" } else { "core" })
}

pub fn object(projection: &Projection) -> Value {
    let Projection { n, hours, standard_error, join, engine, tasks, samples, seed, elapsed, .. } = projection;
    let key = if projection.on_gpu { "gpu_hours" } else { "core_hours" };
    json!({
        "n": n, key: hours, "standard_error": standard_error, "join": join.name(), "kernel": engine,
        "tasks": tasks, "samples": samples, "seed": seed, "seconds": elapsed.as_secs_f64(),
    })
}
