//! `queens campaign slurm`.

use std::path::{Path, PathBuf};

use queens_library::campaign::slurm::{self, Jobs, Request};
use queens_library::machine::short_seed;
use queens_library::units;
use queens_library::{CancelToken, Error, Kernel};
use serde_json::json;

use crate::options::campaign;
use crate::options::hardware::DeviceArgs;
use crate::options::values::{self, Auto};
use crate::terminal::{Console, Failure, Verdict};

/// Print a Slurm job array for what is left of a campaign, or submit it
///
/// Each job does one shard, with the threads and memory that it is allocated. Jobs survive pre-emption and
/// time limits, and write their logs in DIR/logs. Run the command again to submit only what is missing
/// and not queued.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign slurm q27 --submit -- --cpus-per-task=16 --time=4:00:00
  queens campaign slurm q27 --jobs 40 -- --exclusive --mem=0 > q27.sbatch
  queens campaign slurm q27 --device gpu --submit -- --gpus-per-node=1 --cpus-per-task=2
  queens campaign slurm q27 --audit 500 --submit -- --cpus-per-task=8"
)]
pub struct Args {
    /// The campaign's folder, at the same path on every node
    dir: PathBuf,
    /// How many jobs share the campaign [default: one for every ten core-minutes, from 2 to 100; with --audit, one for every eight subtotals]
    #[arg(long, value_name = "K", value_parser = jobs)]
    jobs: Option<u64>,
    /// Audit a sample of K subtotals instead; each job's log has its report
    #[arg(long, value_name = "K", value_parser = values::whole_number::<u64>)]
    #[arg(conflicts_with_all = ["same_host", "kernel", "DeviceArgs"])]
    audit: Option<u64>,
    /// With --audit: which subtotals [default: a new seed]
    #[arg(long, value_name = "S", requires = "audit", value_parser = values::whole_number::<u64>)]
    #[arg(conflicts_with_all = ["same_host", "kernel", "DeviceArgs"])]
    seed: Option<u64>,
    /// Submit the script with sbatch, and print the job's id
    #[arg(long)]
    submit: bool,
    /// With a --twice plan, let one node make both computations of a task
    #[arg(long)]
    same_host: bool,
    /// The instruction set of the workers; auto is each node's best
    #[arg(long, value_name = "K", default_value = "auto", value_parser = values::kernel())]
    kernel: Auto<Kernel>,
    #[command(flatten)]
    device: DeviceArgs,
    /// Options for sbatch, such as --partition and --time
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    sbatch_options: Vec<String>,
}

fn jobs(text: &str) -> Result<u64, &'static str> {
    Some(values::whole_number(text)?).filter(|&jobs| jobs > 0).ok_or("it must be at least 1")
}

pub fn run(
    args: &Args,
    launcher: Option<&Path>,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Verdict, Failure> {
    let (hardware, campaign) =
        (&args.device.hardware(args.kernel)?, campaign::open(&args.dir, console, cancel)?);
    let program = &launcher
        .map_or_else(std::env::current_exe, std::path::absolute)
        .map_err(|error| Error::Machine(format!("could not find this program's path: {error}")))?;
    let request = Request {
        program,
        jobs: args.jobs,
        hardware,
        same_host: args.same_host,
        sbatch_options: &args.sbatch_options,
        submit: args.submit,
    };
    let (n, question) = (campaign.size(), campaign.question());
    let (summary, jobs) = match args.audit {
        None => slurm::array(&campaign, request)?,
        Some(sample) => slurm::audit(&campaign, request, sample, args.seed.unwrap_or_else(short_seed))
            .map(|(summary, jobs)| (summary, Some(jobs)))?,
    };
    summary.obstacle.iter().for_each(|obstacle| console.warning(obstacle));
    let Some(Jobs { indices, shards, script, logs, id: job_id }) = jobs else {
        if console.json {
            let object = json!({ "n": n, "shards": null, "indices": [], "script": null, "job_id": null });
            console.result("", &object)?;
        }
        console.note(format_args!("{question}: nothing to submit; {summary}"));
        return Ok(if summary.obstacle.is_some() { Verdict::No } else { Verdict::Answer });
    };
    if console.json || job_id.is_some() || !args.submit {
        let object =
            json!({ "n": n, "shards": shards, "indices": indices, "script": script, "job_id": job_id });
        console.result(job_id.as_deref().unwrap_or(script.trim_end()), &object)?;
    }
    let action = match (&job_id, args.submit) {
        (Some(_), _) => "submitted",
        (None, true) => "sbatch accepted",
        (None, false) => "a script for",
    };
    let share = match (args.audit, shards) {
        (Some(sample), _) => format!("sharing an audit of {}", units::several(sample.into(), "subtotal")),
        (None, Some(shards)) => format!("one for each unfinished shard of {shards}"),
        (None, None) => "sharing all tasks".into(),
    };
    let jobs = units::several(indices.len() as u128, "job");
    console.note(format_args!("{question}: {action} {jobs}, {share}; logs go to {}", logs.display()));
    Ok(Verdict::Answer)
}
