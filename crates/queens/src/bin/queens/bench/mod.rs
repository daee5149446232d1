//! `queens bench`: this machine's speed.

mod kernels;
mod ladder;
pub mod projection;

use std::time::Duration;

use queens::{CancelToken, Error, Join, Kernel};
use queens_count::colour_split::fastest_join;

use crate::args::{self, Auto};
use crate::console::Console;
use crate::device::DeviceArgs;
use crate::exit::{Failure, Verdict};
use crate::gpu;

/// Measure this machine's speed
///
/// Without options, it times a fixed count on each kernel and on all cores, and checks the results.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens bench               each kernel, on a fixed count
  queens bench --ladder 8    each method, from brute force up
  queens bench --project 29  the core-hours that Q(29) would take here
  queens bench --device gpu  verifies, tunes and times the GPU, within ten minutes"
)]
#[command(group = clap::ArgGroup::new("mode").args(["ladder", "project"]))]
pub struct Args {
    /// Race every method on a board of this size, on one thread
    #[arg(long, value_name = "N", value_parser = args::whole_number::<usize>)]
    ladder: Option<usize>,
    /// Time a random sample of this size's tasks, and project the whole count
    #[arg(long, value_name = "N", value_parser = args::whole_number::<usize>)]
    project: Option<usize>,
    /// The instruction set for colour-split
    #[arg(long, value_name = "K", default_value = "auto", value_parser = args::kernel())]
    kernel: Auto<Kernel>,
    #[command(flatten)]
    device: DeviceArgs,
    /// With --ladder: give up on a method after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "ladder", value_parser = args::seconds)]
    time_limit: Duration,
    /// With --project: the join to time
    #[arg(long, value_name = "J", default_value = "auto", requires = "project", value_parser = args::join())]
    join: Auto<Join>,
    /// With --project: how many tasks to sample, from 2 to 100,000
    #[arg(long, value_name = "K", default_value_t = 48, requires = "project", value_parser = clap::value_parser!(u32).range(2..=100_000))]
    samples: u32,
    /// With --project: which tasks to sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "project", value_parser = args::whole_number::<u64>)]
    seed: u64,
}

/// What `--project` asks for.
#[derive(Clone, Copy)]
pub struct Project {
    pub n: usize,
    pub join: Join,
    pub samples: u32,
    pub seed: u64,
}

impl Args {
    fn project(&self, kernel: Option<Kernel>) -> Option<Project> {
        let Self { project, join, samples, seed, .. } = *self;
        project.map(|n| Project { n, join: join.0.unwrap_or(fastest_join(n, kernel)), samples, seed })
    }
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    if let Some(gpus) = args.device.gpus(args.kernel.0)? {
        if args.ladder.is_some() {
            return Err(Error::Invalid(
                "--ladder races the processor's methods, so it cannot have --device gpu".into(),
            )
            .into());
        }
        return gpu::bench(&gpus, args.project(None), console, cancel);
    }
    let kernel = args.kernel.0.unwrap_or_else(Kernel::best);
    match (args.ladder, args.project(Some(kernel))) {
        (Some(n), _) => ladder::run(n, kernel, args.time_limit, console, cancel),
        (_, Some(project)) => projection::run(project, kernel, console, cancel),
        _ => kernels::run(args.kernel.0, console, cancel),
    }
}

/// Rows of cells as lines of text: the first column flush left, the others flush right.
pub fn table<const COLUMNS: usize>(
    head: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let rows: Vec<_> = std::iter::once(head.map(String::from)).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &[String; COLUMNS]| {
        let rest: String =
            (1..COLUMNS).map(|column| format!("  {:>1$}", row[column], width(column))).collect();
        format!("{:1$}{rest}", row[0], width(0)).trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Checks every count, so that each wrong one gets its warning.
pub fn verdict<'a>(counts: impl Iterator<Item = &'a queens::Count>, console: &Console) -> Verdict {
    let wrong = counts
        .filter(|count| crate::count::compare(&count.solutions, count.published, console) == Verdict::No)
        .count();
    if wrong == 0 { Verdict::Answer } else { Verdict::No }
}
