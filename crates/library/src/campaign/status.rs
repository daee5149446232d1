//! A campaign's progress, rate, time left, workers and estimated total.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use queens_campaign::ledger::{Estimate, Pace, Support};
use queens_campaign::status_file::{self, Activity};
use queens_campaign::{Ledger, store};
use serde::Serialize;

use super::{Campaign, Summary, remarks};
use crate::{Error, units};

/// The text names this many hosts; the JSON has them all.
const MAX_HOSTS_SHOWN: usize = 10;

/// A campaign in full. It is displayed and serialised as `queens campaign status` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Status {
    #[serde(skip)]
    summary: Summary,
    #[serde(skip)]
    description: String,
    #[serde(skip)]
    extrapolated: Option<Estimate>,
    n: usize,
    question: String,
    fingerprint: String,
    twice: bool,
    tasks: u64,
    done: u64,
    computed_once: u64,
    on_one_host: u64,
    self_signed: u64,
    /// Tasks with a volunteer's result that is not accepted yet.
    awaiting: u64,
    volunteers_online: u64,
    conflicts: Vec<u64>,
    damaged: u64,
    progress: f64,
    complete: bool,
    total: Option<String>,
    estimate: Option<String>,
    standard_error: Option<String>,
    tasks_per_second: f64,
    seconds_left: Option<f64>,
    core_seconds: f64,
    /// Processes that have recorded a result lately.
    workers: usize,
    hosts: Vec<Host>,
    withdrawn_hosts: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Host {
    host: String,
    workers: usize,
    tasks: u64,
    core_seconds: f64,
    seconds_ago: f64,
}

impl Campaign {
    /// How it stands now.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn status(&self) -> Result<Status, Error> {
        let ledger = Ledger::read_shard(&self.folder, super::Shard::WHOLE, &self.cancel)?;
        let ledger = self.guarded(ledger, Ledger::safeguard_conflicts)?;
        let (mut total, mut estimate) = (ledger.total(), ledger.estimate());
        if self.is_unique() {
            total = total.map(|all| self.classes(all)).transpose()?;
            // Nearly every class has eight solutions.
            estimate = estimate
                .map(|it| Estimate { value: it.value / 8.0, standard_error: it.standard_error / 8.0 });
        }
        Ok(Status::new(&ledger, total, estimate))
    }
}

impl Status {
    /// The same in brief.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    fn new(ledger: &Ledger, total: Option<u128>, estimate: Option<Estimate>) -> Self {
        let (campaign, whole, pace) = (ledger.campaign(), ledger.stretches().whole(), ledger.pace());
        let hosts = hosts(&pace);
        let mut withdrawn_hosts: Vec<_> = ledger.withdrawn_hosts().iter().map(ToString::to_string).collect();
        withdrawn_hosts.sort();
        let Activity { awaiting, online } = status_file::read_all(campaign);
        let Support { on_one_host, self_signed } = ledger.support();
        Self {
            summary: Summary::of(ledger),
            description: campaign.description(),
            extrapolated: estimate,
            n: campaign.n(),
            question: campaign.plan().question().to_string(),
            fingerprint: campaign.fingerprint().to_string(),
            twice: campaign.twice(),
            tasks: whole.tasks,
            done: whole.done,
            computed_once: whole.once,
            on_one_host,
            self_signed,
            // Workers may have done those tasks since a server stopped.
            awaiting: awaiting.min(whole.tasks - whole.done),
            volunteers_online: online,
            conflicts: ledger.stretches().conflicts().iter().copied().collect(),
            damaged: ledger.damage().count,
            progress: ledger.progress(),
            complete: total.is_some(),
            total: total.map(|total| total.to_string()),
            estimate: total
                .map(|total| total.to_string())
                .or(estimate.map(|estimate| format!("{:.0}", estimate.value))),
            standard_error: estimate.map(|estimate| format!("{:.0}", estimate.standard_error)),
            tasks_per_second: pace.tasks_per_second,
            seconds_left: pace.time_left.map(|left| left.as_secs_f64()),
            core_seconds: hosts.iter().fold(0.0, |sum, host| sum + host.core_seconds),
            workers: hosts.iter().map(|host| host.workers).sum(),
            hosts,
            withdrawn_hosts,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![
            ("Campaign", format!("{}; fingerprint {}", self.description, self.fingerprint)),
            ("Progress", self.summary.to_string()),
        ];
        if self.computed_once > 0 {
            rows.push((
                "Waiting",
                format!(
                    "{} computed once so far, for a second host",
                    units::several(self.computed_once.into(), "task")
                ),
            ));
        }
        if self.awaiting > 0 {
            let (tasks, verb) = (
                units::several(self.awaiting.into(), "task"),
                if self.awaiting == 1 { "awaits" } else { "await" },
            );
            rows.push(("Awaiting", format!("{tasks} with a volunteer's result {verb} a second opinion")));
        }
        if self.awaiting > 0 || self.volunteers_online > 0 {
            rows.push(("Volunteers", format!("{} online", units::grouped(self.volunteers_online.into()))));
        }
        if !self.conflicts.is_empty() {
            rows.push(("Conflicts", units::several(self.conflicts.len() as u128, "task")));
        }
        let support = Support { on_one_host: self.on_one_host, self_signed: self.self_signed };
        rows.extend(remarks::weaknesses(support).map(|weakness| ("Caution", weakness)));
        if !self.hosts.is_empty() {
            let (rate, spent) =
                (units::rate(self.tasks_per_second, "tasks"), units::core_time(self.core_seconds));
            rows.push(("Rate", format!("{rate} while working; {spent} so far")));
        }
        if let Some(left) = self.seconds_left.filter(|_| !self.complete) {
            rows.push(("Time left", format!("about {} at that rate", rough(left))));
        }
        rows.push(match (&self.total, self.extrapolated) {
            (Some(total), _) => ("Total", total.clone()),
            (None, Some(estimate)) => ("Estimate", describe(estimate)),
            (None, None) => ("Estimate", "none until more tasks are done".into()),
        });
        rows.push(("Workers", format!("{} in the last 15 minutes", units::grouped(self.workers as u128))));
        rows.extend(self.hosts.iter().take(MAX_HOSTS_SHOWN).map(|host| {
            let (tasks, time) =
                (units::several(host.tasks.into(), "task"), units::core_time(host.core_seconds));
            ("", format!("{}: {tasks} in {time}, the latest {} ago", host.host, rough(host.seconds_ago)))
        }));
        if let Some(more @ 1..) = self.hosts.len().checked_sub(MAX_HOSTS_SHOWN) {
            rows.push(("", format!("and {}", units::several(more as u128, "other host"))));
        }
        if !self.withdrawn_hosts.is_empty() {
            rows.push(("Withdrawn", self.withdrawn_hosts.join(", ")));
        }
        let lines: Vec<_> = rows.iter().map(|(label, text)| format!("{label:11}{text}")).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

/// The latest first.
fn hosts(pace: &Pace) -> Vec<Host> {
    let (mut hosts, now) = (BTreeMap::new(), store::now());
    for worker in &pace.workers {
        let name = &worker.origin.host;
        let seconds_ago = now.saturating_sub(worker.last) as f64 / 1e3;
        let host = hosts.entry(name).or_insert_with(|| Host {
            host: name.to_string(),
            seconds_ago,
            ..Host::default()
        });
        host.workers += usize::from(worker.is_recent(now));
        host.tasks += worker.tasks;
        host.core_seconds += worker.seconds;
    }
    let mut hosts: Vec<Host> = hosts.into_values().collect();
    hosts.sort_by(|a, b| a.seconds_ago.total_cmp(&b.seconds_ago));
    hosts
}

fn describe(Estimate { value, standard_error }: Estimate) -> String {
    if standard_error == 0.0 {
        return format!("{value:.0}");
    }
    format!("{value:.4e} ± {standard_error:.1e} (one standard error)")
}

fn rough(seconds: f64) -> String {
    units::rough_duration(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
