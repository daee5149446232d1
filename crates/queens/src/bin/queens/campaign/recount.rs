//! `queens campaign recount`.

use std::path::PathBuf;

use queens::{CancelToken, Error, Join, Kernel};
use queens_campaign::format::Record;
use queens_campaign::recount::{Recounter, Settled};
use queens_campaign::{Campaign, Ledger};
use queens_count::colour_split::Engine;
use queens_machine::Resources;
use serde_json::json;

use super::remarks;
use super::work::HostArg;
use crate::args::{self, Auto};
use crate::console::Console;
use crate::engines::worker;
use crate::exit::{Failure, Verdict};

/// Do tasks again, and strike out the results that disagree
///
/// Before it overrules a result, the recount must agree with another host's result, or with a second count
/// on another kernel. The overruled records are kept.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign recount q24                 every task that is in conflict
  queens campaign recount q24 17 305          these two
  queens campaign recount q29 17 --join tree  by the join that the workers did not use"
)]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
    /// The tasks' numbers [default: those in conflict]
    #[arg(value_name = "TASK", value_parser = args::whole_number::<u64>)]
    tasks: Vec<u64>,
    /// The instruction set to count with
    #[arg(long, value_name = "K", default_value = "auto", value_parser = args::kernel())]
    kernel: Auto<Kernel>,
    /// The join to count with. The one that the tasks were not made for is slower, but shares no joining code
    #[arg(long, value_name = "J", default_value = "auto", value_parser = args::join())]
    join: Auto<Join>,
    #[command(flatten)]
    host: HostArg,
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let campaign = Campaign::open(&args.dir)?;
    args.tasks.iter().try_for_each(|&task| campaign.check_task(task))?;
    let mut ledger = Ledger::read(&campaign, cancel)?;
    remarks::warn_of_damage(ledger.damage(), console);
    let tasks = if args.tasks.is_empty() {
        ledger.tally().conflicts().clone()
    } else {
        args.tasks.iter().copied().collect()
    };
    let mut recounter = Recounter::new(
        &mut ledger,
        args.host.word(),
        engines(&campaign, args.kernel.0, args.join.0)?,
        cancel,
    )?;
    let mut results = Vec::new();
    for &task in &tasks {
        let Settled { value, overruled } = recounter.settle(task, cancel)?;
        let overruled: Vec<_> =
            overruled.iter().map(|(value, origins)| (value.to_string(), Record::list(origins))).collect();
        if !console.json {
            let losers: String = overruled
                .iter()
                .map(|(value, origins)| format!("; overrules {value} from {origins}"))
                .collect();
            console.write(format!("task {task}: {value}{losers}\n").as_bytes())?;
        }
        let overruled: Vec<_> =
            overruled.iter().map(|(value, origins)| json!({ "value": value, "origins": origins })).collect();
        results.push(json!({ "task": task, "value": value.to_string(), "overruled": overruled }));
    }
    drop(recounter);
    if console.json {
        console.result("", &json!({ "recounted": results, "conflicts": ledger.tally().conflicts() }))?;
    }
    let nothing = if tasks.is_empty() { "no task is in conflict; " } else { "" };
    console.note(format_args!("n = {}: {nothing}{}", campaign.n(), remarks::progress(&ledger)));
    remarks::obstacle(&ledger).inspect(|obstacle| console.warning(obstacle));
    Ok(Verdict::Answer)
}

/// The kernel and the join asked for; then the campaign's own join, on the best of the other kernels if there is one.
pub fn engines(
    campaign: &Campaign,
    kernel: Option<Kernel>,
    join: Option<Join>,
) -> Result<[Box<dyn Engine>; 2], Error> {
    let first = kernel.unwrap_or_else(Kernel::best);
    let second = Kernel::available().find(|&other| other != first).unwrap_or(first);
    let memory = Resources::choose(campaign.n(), Some(2), None, 0)?.memory_per_thread;
    Ok([
        worker(first, join.filter(|&join| join != campaign.plan().join()), memory)?,
        worker(second, None, memory)?,
    ])
}
