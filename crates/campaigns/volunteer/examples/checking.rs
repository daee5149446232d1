//! Whether leases and recounts keep pace with a crowd, for `scripts/bench checking`. The coordinator, the ledger and the
//! database are real. The times and the results are made up: a task takes its predicted cost on a native core.
//!
//! `checking BROWSERS GPUS TRUSTED_CORES MINUTES` prints, for each minute, the tasks that are done, the recounts that are
//! due, and the share of that minute in which the GPUs had work.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::error::Error;

use queens_board::CancelToken;
use queens_campaign::format::{Origin, Word};
use queens_campaign::recount::Recounted;
use queens_campaign::{Campaign, Ledger, Proposal, Shard};
use queens_plan::Question;
use queens_protocol::{LeaseRequest, Report, TaskResult};
use queens_volunteer::{Coordinator, Database, Settings};

type Outcome<T> = Result<T, Box<dyn Error>>;

const CORES_EACH: usize = 4;

/// How much slower a browser's core counts, as `scripts/bench wasm` measures.
const BROWSER: f64 = 2.1;

/// A GPU is 300 times as fast as all of a browser's cores.
const GPU: f64 = BROWSER / CORES_EACH as f64 / 300.0;

/// As in the page: the milliseconds between two requests for tasks, those of work that it keeps in reserve, and the most
/// tasks that it holds.
const PAGE: (u64, u64, usize) = (500, 3000, 256);

/// One core or GPU.
struct Device {
    /// The server's own has none.
    token: Option<String>,
    slowness: f64,
    /// Each task in hand, and when it will be done.
    tasks: VecDeque<(u64, u64)>,
    /// The milliseconds of work that it has been given.
    given: u64,
}

fn main() -> Outcome<()> {
    let numbers: Vec<usize> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [browsers, gpus, trusted_cores, minutes] =
        <[usize; 4]>::try_from(numbers).or(Err("usage: checking BROWSERS GPUS TRUSTED_CORES MINUTES"))?;
    let dir = tempfile::tempdir()?;
    let campaign = Campaign::plan_in(dir.path(), &Proposal::of(Question::blank(29)?), &CancelToken::new())?;
    let database = Database::open(&Database::usual_path(&campaign), &campaign)?;
    let (_, trusted) = database.invite("trusted", true)?;
    let settings = Settings { shard: Shard::WHOLE, open: true, lease: 3_600_000, check_share: 0.02, seed: 1 };
    let mut coordinator =
        Coordinator::new(Ledger::read(&campaign, &CancelToken::new())?, database, settings, 0)?;

    let mut devices = Vec::new();
    for number in 0..gpus + browsers {
        let token = coordinator.register(&format!("simulated {number}"), 0)?.token;
        let (count, slowness) = if number < gpus { (1, GPU) } else { (CORES_EACH, BROWSER) };
        devices.extend((0..count).map(|_| Device::new(Some(&token), slowness)));
    }
    devices.extend((0..trusted_cores).map(|_| Device::new(Some(&trusted), 1.0)));
    devices.push(Device::new(None, 1.0));
    let mut due: BinaryHeap<_> = (0..devices.len()).map(|device| Reverse((0, device))).collect();
    for minute in 1..=minutes as u64 {
        while let Some(Reverse((now, device))) = due.peek().copied().filter(|next| next.0.0 < 60_000 * minute)
        {
            due.pop();
            due.push(Reverse((devices[device].take_turn(&mut coordinator, &campaign, now)?, device)));
        }
        let given: u64 = devices[..gpus].iter_mut().map(|gpu| std::mem::take(&mut gpu.given)).sum();
        let busy = given as f64 / (60_000 * gpus.max(1)) as f64;
        println!("{} {} {busy:.2}", coordinator.overview().done, coordinator.checks_due());
    }
    Ok(())
}

impl Device {
    fn new(token: Option<&str>, slowness: f64) -> Self {
        Self { token: token.map(String::from), slowness, tasks: VecDeque::new(), given: 0 }
    }

    /// Hands in what it has finished, and takes more. Returns when it is next heard from.
    fn take_turn(&mut self, coordinator: &mut Coordinator, campaign: &Campaign, now: u64) -> Outcome<u64> {
        let (plan, (spacing, reserve, most)) = (campaign.plan(), PAGE);
        let milliseconds = |cost: f64| 1 + (1e3 * self.slowness * cost) as u64;
        let finished = self.tasks.partition_point(|&(_, end)| end <= now);
        let finished = self.tasks.drain(..finished);
        let finished = finished.map(|(task, _)| (task, vec![u128::from(task); plan.task(task).pieces()]));
        let fresh: Vec<u64> = if let Some(token) = &self.token {
            let results = finished.map(|(task, subtotals)| TaskResult {
                task,
                subtotals: subtotals.iter().map(u128::to_string).collect(),
                seconds: 1.0,
            });
            let (fingerprint, label) = (campaign.fingerprint().to_string(), String::from("simulated"));
            let report =
                Report { fingerprint, version: label.clone(), kernel: label, results: results.collect() };
            coordinator.report(token, &report, now)?;
            let enough = most.min(1 + (reserve / milliseconds(plan.cost() / plan.len() as f64)) as usize);
            let request =
                LeaseRequest { count: (enough - self.tasks.len()) as u32, ..LeaseRequest::default() };
            coordinator.lease(token, &request, now)?.leases.iter().map(|lease| lease.task).collect()
        } else {
            for (task, subtotals) in finished {
                let origins = vec![Origin::new(&Word::new("server"), "simulated")];
                coordinator.checked(&Recounted { task, subtotals, seconds: 1.0, origins }, now)?;
            }
            coordinator.next_check().map(|check| check.task).into_iter().collect()
        };
        for task in fresh {
            let (start, time) =
                (self.tasks.back().map_or(now, |last| last.1), milliseconds(plan.task(task).cost()));
            self.tasks.push_back((task, start + time));
            self.given += time;
        }
        Ok(self.tasks.front().map_or(now, |first| first.1).max(now + spacing))
    }
}
