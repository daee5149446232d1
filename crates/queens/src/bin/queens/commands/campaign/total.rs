//! `queens campaign total`.

use std::path::PathBuf;

use queens::CancelToken;
use queens::campaign::Total;
use queens_library::units;
use serde_json::json;

use crate::options::campaign;
use crate::terminal::{Console, Failure, Verdict, compare};

/// Print a finished campaign's count
///
/// The exit status is 3 while tasks are missing, and 1 while records conflict.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens campaign total q24")]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let campaign = campaign::open(&args.dir, console, cancel)?;
    let (n, tasks, Total { solutions: total, published, .. }) =
        (campaign.size(), campaign.tasks(), campaign.total()?);
    let object = json!({
        "n": n, "count": total.to_string(), "published": published.map(|published| published.to_string()),
        "matches_published": published.map(|published| published == total), "method": "colour-split",
        "tasks": tasks, "fingerprint": campaign.fingerprint(),
    });
    console.result(total, &object)?;
    let (solutions, tasks) = (units::several(total, "solution"), units::several(tasks.into(), "task"));
    let matches = if published == Some(total) { "; matches the published value" } else { "" };
    console.note(format_args!("n = {n}: {solutions}, from {tasks}{matches}"));
    Ok(compare(total, published, console))
}
