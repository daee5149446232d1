//! `queens bench --device gpu`.

use queens_library::bench::{self, GpuFigures, GpuRun};
use queens_library::machine::Listener;
use queens_library::report::CountReport;
use queens_library::units;
use queens_library::{CancelToken, Hardware};
use serde_json::{Value, json};

use super::projection;
use crate::terminal::{Console, Failure, Verdict, table};

pub fn run(hardware: &Hardware, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let figures = bench::gpus(hardware, &Listener::new(console.warnings()), &mut console.bar(), cancel)?;
    console.result(text(&figures), &object(&figures))?;
    Ok(super::verdict(figures.runs.iter().map(|run| &run.count), console))
}

fn text(figures: &GpuFigures) -> String {
    let row = |run: &GpuRun| {
        [
            run.n.to_string(),
            run.count.solutions.to_string(),
            units::duration(run.count.elapsed),
            units::number(run.heads as f64 / run.count.elapsed.as_secs_f64() / 1e9),
            units::duration(run.per_dispatch),
            run.submissions.to_string(),
            units::duration(run.longest_wait),
            run.retries.to_string(),
        ]
    };
    let head = ["n", "Q(n)", "time", "heads, G/s", "host, a dispatch", "waits", "longest", "retries"];
    let mut text = table(head, figures.runs.iter().map(row));
    if !figures.trials.is_empty() {
        let rows = figures.trials.iter().map(|(tuning, time)| [tuning.to_string(), units::duration(*time)]);
        let trials = table(["tuning", &format!("some tasks of n = {}", figures.trial_size)], rows);
        text += &format!("\n\n{trials}\n\nThe fastest was --tuning {}", figures.tuning);
    }
    for projected in &figures.projections {
        text += &format!("\nQ({}) is projected to take {}", projected.n, projection::text(projected));
    }
    text
}

fn object(GpuFigures { adapters, runs, tuning, trial_size, trials, projections }: &GpuFigures) -> Value {
    let run = |run: &GpuRun| {
        let mut object = json!(CountReport::new(run.n, &run.count));
        object["dispatch_seconds"] = json!(run.per_dispatch.as_secs_f64());
        object["heads"] = json!(run.heads.to_string());
        object["submissions"] = json!(run.submissions);
        object["longest_wait_seconds"] = json!(run.longest_wait.as_secs_f64());
        object["retries"] = json!(run.retries);
        object
    };
    let trials: Value = trials
        .iter()
        .map(|(tuning, time)| json!({ "tuning": tuning.to_string(), "n": trial_size, "seconds": time.as_secs_f64() }))
        .collect();
    json!({
        "adapters": adapters, "runs": runs.iter().map(run).collect::<Value>(), "tuning": tuning.to_string(), "trials": trials,
        "projections": projections.iter().map(projection::object).collect::<Value>(),
    })
}
