//! `queens campaign work`, and `queens count --ledger`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use queens::{CancelToken, Error, Join};
use queens_campaign::format::Word;
use queens_campaign::{Campaign, Ledger, Proposal, Shard, work};
use queens_count::Size;
use serde_json::json;

use super::{remarks, total};
use crate::console::Console;
use crate::engines::EngineArgs;
use crate::exit::{Failure, Verdict};
use crate::{args, units};

/// Do a campaign's unfinished tasks
///
/// Any number of these may share a folder, on one machine or on a network file system. Stopping one in any
/// way loses only the tasks in hand.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign work q24                 on all cores, until every task is done
  queens campaign work q24 --shard 2/8     the third of eight parts of near-equal cost
  queens campaign work q29 --max-tasks 1   one task, to see what it takes"
)]
pub struct Args {
    /// The campaign's folder
    dir: PathBuf,
    /// Do only part I of K, counted from 0
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Stop after this many tasks
    #[arg(long, value_name = "M", value_parser = args::whole_number::<u64>)]
    max_tasks: Option<u64>,
    /// With a --twice plan, also repeat this host's own tasks, as when the other hosts have left
    #[arg(long)]
    same_host: bool,
    #[command(flatten)]
    host: HostArg,
    #[command(flatten)]
    engines: EngineArgs,
}

#[derive(clap::Args, Default)]
pub struct HostArg {
    /// This machine's name in the records [default: $QUEENS_HOST, or its host name]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    host: Option<String>,
}

impl HostArg {
    pub fn word(&self) -> Word {
        let named =
            self.host.clone().or_else(|| std::env::var("QUEENS_HOST").ok().filter(|name| !name.is_empty()));
        Word::new(&named.unwrap_or_else(queens_machine::host_name))
    }
}

/// A spell of work on a ledger.
pub struct Spell {
    pub ledger: Ledger,
    pub tasks: u64,
    pub join: Join,
    pub kernel: String,
    pub threads: usize,
    pub elapsed: Duration,
}

pub fn run(args: &Args, console: &Console, cancel: &CancelToken) -> Result<Verdict, Failure> {
    let (campaign, shard) = (Campaign::open(&args.dir)?, args.shard.unwrap_or(Shard::WHOLE));
    args.engines.check_unattended()?;
    let options =
        work::Options { max_tasks: args.max_tasks, same_host: args.same_host, ..options(&args.host) };
    let Spell { ledger, tasks, kernel, threads, elapsed, .. } =
        spell(&campaign, shard, None, &args.engines, &options, console, cancel)?;
    let (whole, share) = (ledger.tally().whole(), Share::of(&ledger));
    if console.json {
        let object = json!({
            "n": campaign.n(), "shard": shard.to_string(), "recorded": tasks, "tasks": share.tasks, "done": whole.done,
            "complete": whole.done == share.tasks, "kernel": kernel, "threads": threads, "seconds": elapsed.as_secs_f64(),
        });
        console.result("", &object)?;
    }
    let standing = match args.shard {
        Some(shard) => format!(
            "{} of the {} of shard {shard} done",
            units::grouped(whole.done.into()),
            units::several(share.tasks.into(), "task")
        ),
        None => remarks::progress(&ledger),
    };
    let (tasks, time, threads) = (
        units::several(tasks.into(), "task"),
        units::duration(elapsed),
        units::several(threads as u128, "thread"),
    );
    console.note(format_args!(
        "n = {}: recorded {tasks} in {time} ({kernel}, {threads}); {standing}",
        campaign.n()
    ));
    if whole.once > 0 && args.max_tasks.is_none() {
        console.note(format_args!(
            "{} left for another host to compute again; --same-host does that here",
            units::several(whole.once.into(), "task")
        ));
    }
    remarks::obstacle(&ledger).inspect(|obstacle| console.warning(obstacle));
    Ok(Verdict::Answer)
}

/// `count --ledger`: plans, resumes and totals. Where there is no total, it says why and gives the verdict.
pub fn count(
    n: usize,
    dir: &Path,
    join: Option<Join>,
    engines: &EngineArgs,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Result<(u128, Spell), Verdict>, Failure> {
    let size = Size::new(n).map_err(Error::from)?;
    engines.check()?;
    let usual = Proposal::of(size);
    let campaign = Campaign::plan_in(
        dir,
        Proposal { default_numbering: join.unwrap_or(usual.default_numbering), ..usual },
    )?;
    let spell =
        spell(&campaign, Shard::WHOLE, join, engines, &options(&HostArg::default()), console, cancel)?;
    Ok(total::of(&spell.ledger, console).map(|total| (total, spell)))
}

fn options(host: &HostArg) -> work::Options {
    work::Options { host: host.word(), max_tasks: None, seed: queens_machine::fresh_seed(), same_host: false }
}

fn spell(
    campaign: &Campaign,
    shard: Shard,
    join: Option<Join>,
    engines: &EngineArgs,
    options: &work::Options,
    console: &Console,
    cancel: &CancelToken,
) -> Result<Spell, Failure> {
    let start = Instant::now();
    let expected = options.max_tasks.unwrap_or(u64::MAX).min(campaign.plan().len() / u64::from(shard.count));
    let native = campaign.plan().join();
    let join = join.unwrap_or(native);
    let engines = engines.start(
        campaign.n(),
        (join != native).then_some(join),
        Ledger::memory_for(campaign, expected.min(MAX_RESERVED_TASKS)),
        console,
        cancel,
    )?;
    let (kernel, threads) = (engines[0].name().to_owned(), engines.len());
    let mut ledger = Ledger::read_shard(campaign, shard, cancel)?;
    remarks::warn_of_damage(ledger.damage(), console);
    let (share, at_start, mut bar) = (Share::of(&ledger), ledger.tally().whole().cost_done, console.bar());
    let tasks = work::run(&mut ledger, engines, options, cancel, |ledger| {
        let done = ledger.tally().whole().cost_done;
        let left = Duration::try_from_secs_f64(
            start.elapsed().as_secs_f64() * (share.cost - done) / (done - at_start),
        );
        bar.show(
            done / share.cost,
            left.map(|left| format!("{} left", units::rough_duration(left))).unwrap_or_default(),
        );
    });
    drop(bar);
    if tasks == Err(queens_campaign::Error::Cancelled) {
        console.note(format_args!(
            "All finished tasks are kept in {}; the same command goes on from there.",
            campaign.dir().display()
        ));
    }
    Ok(Spell { tasks: tasks?, ledger, join, kernel, threads, elapsed: start.elapsed() })
}

/// Memory is set aside for the results to come, but one process never sees all those of the largest boards.
const MAX_RESERVED_TASKS: u64 = 10_000_000;

/// How much of a campaign falls to a ledger's shard.
struct Share {
    tasks: u64,
    cost: f64,
}

impl Share {
    fn of(ledger: &Ledger) -> Self {
        let (plan, scope) = (ledger.campaign().plan(), ledger.scope());
        let shards = scope.shard().count;
        let tasks = if shards == 1 {
            plan.len()
        } else {
            (0..plan.len()).filter(|&task| scope.covers(task)).count() as u64
        };
        Self { tasks, cost: plan.cost() / f64::from(shards) }
    }
}
