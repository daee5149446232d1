//! A Slurm job array for what is left of a campaign, or for its audit.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use queens_campaign::audit::MAX_SAMPLE;
use queens_campaign::slurm::{Job, JobArray, LOGS, Queued, SQUEUE_OPTIONS, most_jobs, queued};
use queens_campaign::{Ledger, work};

use super::{Campaign, Summary};
use crate::{CancelToken, Error, Hardware};

/// The array that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The absolute path of `queens`, on the nodes.
    pub program: &'a Path,
    /// How many jobs share the campaign. The default depends on its cost.
    pub jobs: Option<u64>,
    /// The workers' device. The nodes judge it, since they may differ from this machine.
    pub hardware: &'a Hardware,
    /// Whether a node may make both computations of a task, if the plan wants two.
    pub same_host: bool,
    /// More words for sbatch.
    pub sbatch_options: &'a [String],
    /// Whether to give the script to sbatch.
    pub submit: bool,
}

/// An array that has been written, and perhaps submitted.
#[derive(Debug)]
pub struct Jobs {
    /// Those of the jobs that have work.
    pub indices: Vec<u32>,
    /// How many shards there are, unless all jobs share all tasks.
    pub shards: Option<u32>,
    /// For sbatch.
    pub script: String,
    /// The folder of the logs, which has been made.
    pub logs: PathBuf,
    /// What sbatch printed, if it did.
    pub id: Option<String>,
}

/// How the campaign stands, and the array unless there is nothing left to do that a queued job will not.
pub fn array(campaign: &Campaign, request: Request<'_>) -> Result<(Summary, Option<Jobs>), Error> {
    let Request { hardware, same_host, .. } = request;
    hardware.check_for(campaign.asked())?;
    let (mut work_options, ledger) = (hardware.device_options()?, campaign.ledger_to_change()?);
    work_options.extend(same_host.then(|| "--same-host".into()));
    let mut unfinished =
        (0..campaign.tasks()).filter(|&task| work::is_unfinished(&ledger, task, same_host)).peekable();
    if unfinished.peek().is_none() {
        return Ok((Summary::of(&ledger), None));
    }
    // The default does not depend on what is done, so that a second run deals the same shards.
    let usual = ((campaign.folder.cost() / 600.0) as u64).clamp(2, 100);
    let (mut indices, shards) = deal(&ledger, unfinished, array_size(campaign, request.jobs, usual)?);
    let dir = &absolute(campaign)?;
    let taken = queued_indices(campaign, dir, shards);
    indices.retain(|index| !taken.contains(index));
    if indices.is_empty() {
        return Ok((Summary::of(&ledger), None));
    }
    let takes_gpus = hardware.takes_gpus_for(campaign.folder.plan(), None, &campaign.warnings);
    let job = if takes_gpus { Job::WorkOnGpus } else { Job::Work };
    Ok((Summary::of(&ledger), Some(issue(campaign, request, (job, &work_options), (indices, shards))?)))
}

/// How the campaign stands, and an array whose jobs share the recounts of one `sample`, drawn with `seed`.
pub fn audit(
    campaign: &Campaign,
    request: Request<'_>,
    sample: u64,
    seed: u64,
) -> Result<(Summary, Jobs), Error> {
    if !(1..=MAX_SAMPLE).contains(&sample) {
        return Err(Error::Invalid(format!(
            "an audit's array needs a sample of 1 to {MAX_SAMPLE} subtotals"
        )));
    }
    let summary = Summary::of(&campaign.ledger()?);
    if summary.done < summary.tasks {
        campaign
            .warnings
            .tell("the campaign is unfinished, and the jobs share a sample only while no result is added");
    }
    let size = array_size(campaign, request.jobs.map(|jobs| jobs.min(sample)), sample.div_ceil(8).min(100))?;
    let options = [format!("--sample={sample}"), format!("--seed={seed}")];
    Ok((summary, issue(campaign, request, (Job::Audit, &options), ((0..size).collect(), Some(size)))?))
}

/// Writes the script, and submits it if that is asked.
fn issue(
    campaign: &Campaign,
    Request { program, sbatch_options, submit: is_to_submit, .. }: Request<'_>,
    (job, options): (Job, &[String]),
    (indices, shards): (Vec<u32>, Option<u32>),
) -> Result<Jobs, Error> {
    let dir = &absolute(campaign)?;
    let array = JobArray {
        n: campaign.size(),
        program,
        dir,
        indices: &indices,
        shards,
        job,
        options,
        sbatch_options,
    };
    let script = array.script().map_err(|unwritable| Error::Invalid(unwritable.to_string()))?;
    let logs = make_logs(dir)?;
    let id = if is_to_submit { submit(&script, sbatch_options, &campaign.cancel)? } else { None };
    Ok(Jobs { indices, shards, script, logs, id })
}

/// Links are kept: what they lead to may have another path on the nodes.
fn absolute(campaign: &Campaign) -> Result<PathBuf, Error> {
    std::path::absolute(campaign.dir()).map_err(cannot("find the folder's absolute path"))
}

/// The indices that this user's queued jobs have, with the same shards. It warns of every array that is still queued.
fn queued_indices(campaign: &Campaign, dir: &Path, shards: Option<u32>) -> BTreeSet<u32> {
    let mut squeue = Command::new("squeue");
    // They would filter the list.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
        squeue.env_remove(name);
    }
    // Without Slurm, this machine only writes the script.
    let Ok(output) = squeue.args(SQUEUE_OPTIONS).output() else { return BTreeSet::new() };
    if !output.status.success() {
        campaign
            .warnings
            .tell(format_args!("squeue failed ({}), so queued jobs may be doubled", output.status));
    }
    let jobs = queued(&String::from_utf8_lossy(&output.stdout), dir);
    let is_alike = |job: &Queued| job.shards == shards;
    for (array, is_alike) in jobs.iter().map(|job| (job.array, is_alike(job))).collect::<BTreeSet<_>>() {
        let effect =
            if is_alike { "so they are left out" } else { "with other shards, and will share the work" };
        campaign.warnings.tell(format_args!(
            "jobs of array {array} are still queued or running, {effect}; `scancel {array}` ends them"
        ));
    }
    jobs.into_iter().filter(is_alike).map(|job| job.index).collect()
}

fn array_size(campaign: &Campaign, asked: Option<u64>, usual: u64) -> Result<u32, Error> {
    let config = Command::new("scontrol").args(["show", "config"]).output().map(|output| output.stdout);
    let most = most_jobs(&String::from_utf8_lossy(&config.unwrap_or_default()));
    if most == 0 {
        return Err(Error::Invalid("this cluster allows no job arrays: its MaxArraySize is 0".into()));
    }
    if asked.is_some_and(|asked| asked > most.into()) {
        campaign.warnings.tell(format_args!(
            "MaxArraySize and max_array_tasks allow an array of {most}, so that many jobs share all the work"
        ));
    }
    Ok(asked.unwrap_or(usual).min(most.into()) as u32)
}

/// The indices of the jobs that have work, and the number of shards if there are any.
fn deal(ledger: &Ledger, unfinished: impl Iterator<Item = u64>, size: u32) -> (Vec<u32>, Option<u32>) {
    // A shard would have both computations of its tasks on one node.
    if ledger.campaign().twice() {
        let jobs = 2 * unfinished.take(size as usize).count() as u32;
        return ((0..jobs.min(size)).collect(), None);
    }
    let shards = ledger.campaign().plan().shards(size);
    let unfinished: BTreeSet<u32> = unfinished.map(|task| shards.of(task)).collect();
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
