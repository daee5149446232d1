//! `queens campaign status`.

use std::path::PathBuf;

use queens_library::CancelToken;

use crate::options::campaign;
use crate::terminal::{Console, Failure, Verdict};

/// Show a campaign's progress, rate, time left, workers and estimated total
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens campaign status q24\n  queens campaign status q24 --json")]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let status = campaign::open(&args.dir, console, cancel)?.status()?;
    console.result(&status, &status)?;
    status.summary().obstacle.iter().for_each(|obstacle| console.warning(obstacle));
    Ok(Verdict::Answer)
}
