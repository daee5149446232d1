//! Does a ledger's unfinished tasks, on several engines at once.

mod desk;
mod queue;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use desk::Desk;
use queens_count::CancelToken;
use queens_count::colour_split::{Engine, Halt, Plan, self_test};

use crate::format::{Origin, Word};
use crate::{Error, Ledger};

/// How often progress is reported.
const TICK: Duration = Duration::from_millis(100);

/// How a process works.
#[derive(Clone, Debug)]
pub struct Options {
    /// The name that its results carry.
    pub host: Word,
    /// It stops after this many tasks.
    pub max_tasks: Option<u64>,
    /// Decides the order of the tasks. Processes that share a folder need different ones.
    pub seed: u64,
    /// Compute a task of a `--twice` plan for the second time on the same host, even though there are others.
    pub same_host: bool,
}

/// Computes and records tasks until none is left for this host, and returns how many. `on_tick` is called
/// on this thread several times a second.
///
/// Whatever the outcome, all that was finished is in the folder and in `ledger`.
pub fn run(
    ledger: &mut Ledger,
    engines: Vec<Box<dyn Engine + '_>>,
    options: &Options,
    cancel: &CancelToken,
    mut on_tick: impl FnMut(&Ledger),
) -> Result<u64, Error> {
    check_host(ledger, &options.host)?;
    let (campaign, stop) = (ledger.campaign().clone(), cancel.child());
    let desk = Mutex::new(Desk::new(ledger, options, engines.len(), &stop));
    let (report, reports) = mpsc::channel();
    let mut outcome = Ok(());
    let mut note = |result: Result<(), Error>| {
        if let Err(error) = result {
            stop.cancel();
            // The first failure is the cause of the cancellations.
            if matches!(outcome, Ok(()) | Err(Error::Cancelled)) {
                outcome = Err(error);
            }
        }
    };
    std::thread::scope(|scope| {
        for (mut engine, report) in engines.into_iter().zip(std::iter::repeat(report)) {
            let (desk, plan, stop) = (&desk, campaign.plan(), &stop);
            let job = move || {
                let _guard = queens_machine::StopOnPanic(stop);
                report.send(labour(desk, plan, engine.as_mut(), &options.host, stop))
            };
            let started = std::thread::Builder::new().spawn_scoped(scope, job);
            note(
                started
                    .map(drop)
                    .map_err(|error| Error::Machine(format!("could not start a thread: {error}"))),
            );
        }
        loop {
            match reports.recv_timeout(TICK) {
                Ok(result) => note(result),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    let mut desk = lock(&desk);
                    note(desk.keep_up());
                    on_tick(desk.ledger());
                }
            }
        }
    });
    let recorded = lock(&desk).close()?;
    outcome.map(|()| recorded)
}

/// Refuses a host whose results would not count.
pub fn check_host(ledger: &Ledger, host: &Word) -> Result<(), Error> {
    if ledger.withdrawn_hosts().contains(host) {
        return Err(Error::Invalid(format!(
            "the host {host} is withdrawn from this campaign; once it is mended, give it a new name with --host"
        )));
    }
    Ok(())
}

fn labour(
    desk: &Mutex<Desk<'_>>,
    plan: &Plan,
    engine: &mut dyn Engine,
    host: &Word,
    stop: &CancelToken,
) -> Result<(), Error> {
    let (origin, mut tested) = (Origin::new(host, engine.name()), false);
    loop {
        let Some((task, wanted)) = lock(desk).take()? else { return Ok(()) };
        if !std::mem::replace(&mut tested, true) {
            self_test(engine, plan.join(), stop)?;
        }
        let start = Instant::now();
        match engine.compute(&plan.task(task), &wanted) {
            Ok(subtotals) => {
                let seconds = start.elapsed().as_secs_f64();
                lock(desk).hand_in(task, &subtotals, seconds, &origin)?;
            }
            // Another process has finished it.
            Err(Halt::Cancelled(_)) if !stop.is_cancelled() => lock(desk).give_up(task),
            Err(halt) => return Err(halt.into()),
        }
    }
}

/// A panic is passed on when the threads are joined.
fn lock<'a, 'b>(desk: &'a Mutex<Desk<'b>>) -> MutexGuard<'a, Desk<'b>> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}
