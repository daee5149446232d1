//! `queens campaign slurm`.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use queens::{CancelToken, Error, Kernel};
use queens_campaign::slurm::{JobArray, LOGS, most_jobs};
use queens_campaign::{Campaign, Ledger, State};
use queens_count::colour_split::Shards;
use serde_json::json;

use super::remarks;
use crate::args::{self, Auto};
use crate::console::Console;
use crate::device::DeviceArgs;
use crate::exit::{Failure, Verdict};
use crate::{gpu, units};

/// Print a Slurm job array for what is left of a campaign, or submit it
///
/// Each job does one shard, with the threads and memory that it is allocated. Jobs survive pre-emption and
/// time limits, and write their logs in DIR/logs. Run the command again to submit only what is missing.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign slurm q27 --submit -- --cpus-per-task=16 --time=4:00:00
  queens campaign slurm q27 --jobs 40 -- --exclusive --mem=0 > q27.sbatch
  queens campaign slurm q27 --device gpu --submit -- --gpus-per-node=1 --cpus-per-task=4"
)]
pub struct Args {
    /// The campaign's folder, at the same path on every node
    dir: PathBuf,
    /// How many jobs share the campaign [default: one for every ten core-minutes, from 2 to 100]
    #[arg(long, value_name = "K", value_parser = jobs)]
    jobs: Option<u64>,
    /// Submit the script with sbatch, and print the job's id
    #[arg(long)]
    submit: bool,
    /// The instruction set of the workers; auto is each node's best
    #[arg(long, value_name = "K", default_value = "auto", value_parser = args::kernel())]
    kernel: Auto<Kernel>,
    #[command(flatten)]
    device: DeviceArgs,
    /// Options for sbatch, such as --partition and --time
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    sbatch_options: Vec<String>,
}

impl Args {
    /// What is passed on to `campaign work`. The nodes judge it, since they may differ from this machine.
    fn work_options(&self) -> Result<Vec<String>, Error> {
        match self.device.gpus(self.kernel.0)? {
            // The nodes run this very program.
            Some(gpus) => gpu::check(&gpus).map(|()| gpus.options()),
            None => Ok(self
                .kernel
                .0
                .iter()
                .flat_map(|kernel| ["--kernel", kernel.name()])
                .map(String::from)
                .collect()),
        }
    }
}

fn jobs(text: &str) -> Result<u64, &'static str> {
    Some(args::whole_number(text)?).filter(|&jobs| jobs > 0).ok_or("it must be at least 1")
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let (work_options, campaign) = (&args.work_options()?, Campaign::open(&args.dir)?);
    let ledger = Ledger::read(&campaign, cancel)?;
    remarks::warn_of_damage(ledger.damage(), console);
    let obstacle = remarks::obstacle(&ledger).inspect(|obstacle| console.warning(obstacle));
    let n = campaign.n();

    if unfinished_tasks(&ledger).next().is_none() {
        if console.json {
            let object = json!({ "n": n, "shards": null, "indices": [], "script": null, "job_id": null });
            console.result("", &object)?;
        }
        console.note(format_args!("n = {n}: nothing to submit; {}", remarks::progress(&ledger)));
        return Ok(if obstacle.is_some() { Verdict::No } else { Verdict::Answer });
    }

    let (indices, shards) = deal(&ledger, array_size(&campaign, args.jobs, console)?);
    // Links are kept: what they lead to may have another path on the nodes.
    let dir = &std::path::absolute(&args.dir).map_err(cannot("find the folder's absolute path"))?;
    let program = &std::env::current_exe().map_err(cannot("find this program's path"))?;
    let sbatch_options = &args.sbatch_options;
    let on_gpus = args.device.gpus(args.kernel.0)?.is_some();
    let array =
        JobArray { n, program, dir, indices: &indices, shards, work_options, on_gpus, sbatch_options };
    let script = array.script().map_err(|unwritable| Error::Invalid(unwritable.to_string()))?;
    let logs = make_logs(dir)?;

    let job_id = args.submit.then(|| submit(&script, sbatch_options, cancel)).transpose()?.flatten();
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
    let share = shards
        .map_or("sharing all tasks".into(), |shards| format!("one for each unfinished shard of {shards}"));
    let jobs = units::several(indices.len() as u128, "job");
    console.note(format_args!("n = {n}: {action} {jobs}, {share}; logs go to {}", logs.display()));
    Ok(Verdict::Answer)
}

/// The tasks that a worker would take.
fn unfinished_tasks(ledger: &Ledger) -> impl Iterator<Item = u64> {
    (0..ledger.campaign().plan().len())
        .filter(|&task| matches!(ledger.state(task), State::Missing | State::Once(_)))
}

/// The default does not depend on what is done, so that a second run deals the same shards.
fn array_size(campaign: &Campaign, asked: Option<u64>, console: &Console) -> Result<u32, Error> {
    let core_seconds = campaign.plan().cost() * if campaign.twice() { 2.0 } else { 1.0 };
    let wanted = asked.unwrap_or(((core_seconds / 600.0) as u64).clamp(2, 100));
    let config = Command::new("scontrol").args(["show", "config"]).output().map(|output| output.stdout);
    let most = most_jobs(&String::from_utf8_lossy(&config.unwrap_or_default()));
    if most == 0 {
        return Err(Error::Invalid("this cluster allows no job arrays: its MaxArraySize is 0".into()));
    }
    if asked.is_some_and(|asked| asked > most.into()) {
        console.warning(format_args!(
            "MaxArraySize and max_array_tasks allow an array of {most}, so that many jobs share all the work"
        ));
    }
    Ok(wanted.min(most.into()) as u32)
}

/// The indices of the jobs that have work, and the number of shards if there are any.
fn deal(ledger: &Ledger, size: u32) -> (Vec<u32>, Option<u32>) {
    // A shard would have both computations of its tasks on one node.
    if ledger.campaign().twice() {
        let jobs = 2 * unfinished_tasks(ledger).take(size as usize).count() as u32;
        return ((0..jobs.min(size)).collect(), None);
    }
    let shards = Shards::new(ledger.campaign().plan(), size);
    let unfinished: BTreeSet<u32> = unfinished_tasks(ledger).map(|task| shards.of(task)).collect();
    (unfinished.into_iter().collect(), Some(size))
}

/// A job whose log cannot be opened fails without a word.
fn make_logs(dir: &Path) -> Result<PathBuf, Error> {
    let logs = dir.join(LOGS);
    std::fs::create_dir_all(&logs).map_err(cannot(&format!("make the folder {logs:?}")))?;
    Ok(logs)
}

/// Returns the job's id, which `--test-only` and `--quiet` leave out. sbatch's own messages go to standard error.
fn submit(script: &str, options: &[String], cancel: &CancelToken) -> Result<Option<String>, Error> {
    if cancel.is_cancelled() {
        return Err(Error::Cancelled);
    }
    let mut command = Command::new("sbatch");
    // The options are in the script too, but only here do they prevail over SBATCH_* variables.
    command.arg("--parsable").args(options).stdin(Stdio::piped()).stdout(Stdio::piped());
    // The first would replace the array. The rest are set inside an allocation, and the jobs would inherit them.
    for name in ["SBATCH_ARRAY_INX", "SLURM_CPUS_PER_TASK", "SLURM_MEM_PER_CPU", "SLURM_MEM_PER_NODE"] {
        command.env_remove(name);
    }
    let mut sbatch = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::Invalid(
            "sbatch is not on the PATH; run this on a login node, or leave out --submit to get the script"
                .into(),
        ),
        _ => cannot("run sbatch")(error),
    })?;
    // One that refuses its options does not read the script, and its exit status tells more than this would.
    let _ = sbatch.stdin.take().expect("it is piped").write_all(script.as_bytes());
    let output = sbatch.wait_with_output().map_err(cannot("run sbatch"))?;
    // The cluster's name may follow the id.
    let printed = String::from_utf8_lossy(&output.stdout);
    let mut words = printed.lines().filter_map(|line| line.split(';').next());
    let id = words.rfind(|word| word.parse::<u64>().is_ok()).map(String::from);
    match id {
        _ if output.status.success() => Ok(id),
        _ if cancel.is_cancelled() => Err(Error::Cancelled),
        // With --wait, the status is the jobs'.
        Some(id) => Err(Error::Machine(format!("job {id} was submitted, but failed ({})", output.status))),
        None => Err(Error::Invalid(format!("sbatch refused the job array ({})", output.status))),
    }
}

fn cannot(action: &str) -> impl FnOnce(std::io::Error) -> Error {
    move |error| Error::Machine(format!("could not {action}: {error}"))
}
