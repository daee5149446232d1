//! The race of the methods.

use std::time::Duration;

use queens_library::report::CountReport;
use queens_library::{CancelToken, Kernel};
use queens_library::{bench, units};
use serde_json::json;

use crate::terminal::{Console, Failure, Verdict, table};

pub fn run(
    n: usize,
    kernel: Kernel,
    limit: Duration,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Verdict, Failure> {
    let results = bench::ladder(n, kernel, limit, cancel, &mut console.progress("Ctrl-C stops it."))?;
    let counts = || results.iter().filter_map(|(_, count)| count.as_ref());
    let slowest = counts().next().map_or(0.0, |count| count.elapsed.as_secs_f64());
    let rows = results.iter().map(|(method, count)| match count {
        Some(count) => [
            method.to_string(),
            count.solutions.to_string(),
            units::duration(count.elapsed),
            format!(
                "{} {}",
                units::grouped(count.work),
                if count.kernel.is_some() { "tests" } else { "tries" }
            ),
            format!("{}x", units::number(slowest / count.elapsed.as_secs_f64())),
        ],
        None => [method.to_string(), "-".into(), "too slow".into(), "-".into(), "-".into()],
    });
    let runs: Vec<_> = counts().map(|count| CountReport::new(n, count)).collect();
    let too_slow: Vec<_> =
        results.iter().filter(|(_, count)| count.is_none()).map(|(method, _)| method.name()).collect();
    let text = table(["method", "count", "time", "work", "speed-up"], rows);
    console.result(text, &json!({ "runs": runs, "too_slow": too_slow }))?;
    console
        .note("A try is one square. A test is one placement of a quarter of the board against 512 others.");
    if !too_slow.is_empty() {
        console.note(format_args!(
            "Too slow means more than {}; --time-limit changes that.",
            units::rough_duration(limit)
        ));
    }
    Ok(super::verdict(counts(), console))
}
