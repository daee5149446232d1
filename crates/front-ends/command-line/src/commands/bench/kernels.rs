//! The fixed workload: one count on each kernel, then on all cores.

use queens_library::report::CountReport;
use queens_library::units;
use queens_library::{CancelToken, Counter, Kernel};
use serde_json::json;

use crate::terminal::{Console, Failure, Verdict, table};

const N: usize = 19;

pub fn run(only: Option<Kernel>, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let kernels: Vec<Kernel> = only.map_or_else(|| Kernel::available().collect(), |kernel| vec![kernel]);
    let counter = |kernel| Counter::new(N).kernel(kernel).cancel_token(cancel);
    let counters = kernels.iter().map(|&kernel| counter(kernel).threads(1)).chain([counter(kernels[0])]);
    let counts = counters
        .map(|counter| counter.run_with_progress(console.progress("Ctrl-C stops it.")))
        .collect::<Result<Vec<_>, _>>()?;
    let rows = counts.iter().map(|count| {
        let billions_a_second =
            count.solutions.to_u128().unwrap_or_default() as f64 / count.elapsed.as_secs_f64() / 1e9;
        [
            count.kernel.map_or("", Kernel::name).to_owned(),
            count.threads.to_string(),
            count.solutions.to_string(),
            units::duration(count.elapsed),
            format!("{} billion", units::number(billions_a_second)),
        ]
    });
    let text = table(["kernel", "threads", &format!("Q({N})"), "time", "solutions a second"], rows);
    console.result(
        text,
        &json!({ "runs": counts.iter().map(|count| CountReport::new(N, count)).collect::<Vec<_>>() }),
    )?;
    Ok(super::verdict(counts.iter(), console))
}
