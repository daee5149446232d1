//! `queens estimate`.

use std::time::Duration;

use queens::{Estimate, Estimator};
use serde::Serialize;

use crate::console::Console;
use crate::exit::{Failure, Verdict};
use crate::signals::Signals;
use crate::{args, units};

/// Past this relative error, a few batches dominate and the error bar itself is unsure.
const ROUGH: f64 = 0.15;

/// Estimate the number of solutions by sampling, with a standard error
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens estimate 100                             in a second or so
  queens estimate 30 --time-limit 60              as well as a minute allows
  queens estimate 50 --samples 1000000 --seed 7   the same result every time"
)]
pub struct Args {
    /// The side of the board, from 0 to 1,000
    #[arg(value_parser = args::whole_number::<usize>)]
    n: usize,
    /// How many boards to sample [default: a few seconds' worth, or all that --time-limit allows]
    #[arg(long, value_name = "K", value_parser = args::whole_number::<u64>)]
    samples: Option<u64>,
    /// Which boards to sample [default: a new seed, named in the summary]
    #[arg(long, value_name = "S", value_parser = args::whole_number::<u64>)]
    seed: Option<u64>,
    /// Stop sampling after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
}

/// What `--json` prints. Numbers that may not fit a float are strings.
#[derive(Serialize)]
pub struct Report {
    n: usize,
    estimate: String,
    standard_error: String,
    relative_error: f64,
    method: &'static str,
    samples: u64,
    seed: String,
    seconds: f64,
}

impl Report {
    pub fn new(n: usize, estimate: &Estimate) -> Self {
        Self {
            n,
            estimate: from_logarithm(estimate.log10, 6),
            standard_error: from_logarithm(estimate.log10 + estimate.relative_error.log10(), 3),
            relative_error: estimate.relative_error,
            method: "sequential-monte-carlo",
            samples: estimate.samples,
            seed: estimate.seed.to_string(),
            seconds: estimate.elapsed.as_secs_f64(),
        }
    }
}

pub fn run(args: &Args, console: &Console, signals: &Signals) -> Result<Verdict, Failure> {
    let mut estimator = Estimator::new(args.n).cancel_token(&signals.catch()?);
    estimator = args.samples.into_iter().fold(estimator, Estimator::samples);
    estimator = args.seed.into_iter().fold(estimator, Estimator::seed);
    estimator = args.time_limit.into_iter().fold(estimator, Estimator::time_limit);
    let mut bar = console.bar();
    let estimate = estimator.run_with_progress(move |fraction| bar.show(fraction, String::new()))?;
    let report = Report::new(args.n, &estimate);
    console.result(format_args!("{} ± {}", report.estimate, report.standard_error), &report)?;
    console.note(format_args!(
        "n = {}: an estimate with a standard error of {:.3}%, in {} (--samples {} --seed {})",
        args.n,
        100.0 * estimate.relative_error,
        units::duration(estimate.elapsed),
        estimate.samples,
        estimate.seed
    ));
    if estimate.relative_error > ROUGH {
        console.warning("with so few samples the true error may be larger still; take more");
    }
    Ok(Verdict::Answer)
}

/// A number of any size, to `digits` significant digits.
fn from_logarithm(log10: f64, digits: usize) -> String {
    // Up to a million it reads better in full.
    let shift = if log10 < 6.0 { 0.0 } else { log10.floor() };
    let rounded = format!("{:.*e}", digits - 1, 10f64.powf(log10 - shift));
    match rounded.split_once('e') {
        Some((mantissa, carry)) if shift > 0.0 => format!("{mantissa}e{}", shift + f64::from(carry == "1")),
        _ => rounded.parse::<f64>().map_or(rounded, |number| number.to_string()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_from_their_logarithms() {
        let logs = [f64::NEG_INFINITY, 0.0, 92f64.log10(), 0.012_345f64.log10(), 2158.5, 116.999_999_9];
        assert_eq!(
            logs.map(|log| super::from_logarithm(log, 3)),
            ["0", "1", "92", "0.0123", "3.16e2158", "1.00e117"]
        );
    }
}
