//! Runs work on several threads, while the calling thread reports progress.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use queens_board::CancelToken;

use crate::{Error, Serial, Stopwatch, no_thread};

/// How often `on_tick` is called.
const TICK: Duration = Duration::from_millis(50);

/// What a worker is given.
pub struct Context<'a> {
    /// Cancelled along with the caller's token, and when anything fails.
    pub cancel: &'a CancelToken,
    /// Work that has got on should call this. Where the worker has the only thread, it gives `on_tick` its turn.
    pub tick: &'a dyn Fn(),
}

type Job<'a> = Box<dyn FnOnce(&Context<'_>) -> Result<(), Error> + Send + 'a>;
type OnTick<'a> = &'a mut dyn FnMut() -> Result<(), Error>;

/// Runs `work` with each of `workers`, on a thread each, and calls `on_tick` on this thread several times a second.
///
/// An error from either stops all the rest, and is returned once they have ended. A panic in `work`, or a thread that
/// cannot be started, is an [`Error::Machine`]. In [`Serial`], the workers run here, one after another.
pub fn run<W: Send>(
    workers: impl IntoIterator<Item = W>,
    cancel: &CancelToken,
    work: impl Fn(W, &Context<'_>) -> Result<(), Error> + Sync,
    mut on_tick: impl FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let work = &work;
    let jobs =
        workers.into_iter().map(|worker| -> Job<'_> { Box::new(move |context| work(worker, context)) });
    let run = if Serial::current().is_some() { run_here } else { run_on_threads };
    run(jobs.collect(), cancel, &mut on_tick)
}

/// Like [`run`], and hands out the numbers below `tasks`, in order. It succeeds only if each was done, once.
pub fn run_numbered<W: Send>(
    workers: impl IntoIterator<Item = W>,
    tasks: u64,
    cancel: &CancelToken,
    work: impl Fn(&mut W, u64, &Context<'_>) -> Result<(), Error> + Sync,
    on_tick: impl FnMut() -> Result<(), Error>,
) -> Result<(), Error> {
    let next = AtomicU64::new(0);
    let take_turns = |mut worker: W, context: &Context<'_>| loop {
        let task = next.fetch_add(1, Ordering::Relaxed);
        if task >= tasks {
            return Ok(());
        }
        context.cancel.check()?;
        work(&mut worker, task, context)?;
        (context.tick)();
    };
    run(workers, cancel, take_turns, on_tick)?;
    if next.into_inner() < tasks {
        return Err(Error::Machine("there was no worker for the tasks, which is a bug".into()));
    }
    Ok(())
}

/// How a run has gone so far. Dropping it stops the workers, so that a panic in `on_tick` does not wait for them.
struct Outcome {
    stop: CancelToken,
    result: Result<(), Error>,
}

impl Outcome {
    fn note(&mut self, result: Result<(), Error>) {
        if result.is_err() {
            self.stop.cancel();
            // The first failure is the cause of the cancellations.
            if matches!(self.result, Ok(()) | Err(Error::Cancelled)) {
                self.result = result;
            }
        }
    }
}

impl Drop for Outcome {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

fn run_on_threads(jobs: Vec<Job<'_>>, cancel: &CancelToken, on_tick: OnTick<'_>) -> Result<(), Error> {
    let (stop, (report, reports)) = (&cancel.child(), mpsc::channel());
    std::thread::scope(|scope| {
        let mut outcome = Outcome { stop: stop.clone(), result: Ok(()) };
        for (job, report) in jobs.into_iter().zip(std::iter::repeat(report)) {
            let work = move || {
                let result = guarded(job, &Context { cancel: stop, tick: &|| () });
                let failed = result.is_err();
                // Told first, so that it comes before the cancellations that it causes.
                let _ = report.send(result);
                if failed {
                    stop.cancel();
                }
            };
            if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, work) {
                outcome.note(Err(no_thread(error)));
                break;
            }
        }
        loop {
            match reports.recv_timeout(TICK) {
                Ok(result) => outcome.note(result),
                Err(RecvTimeoutError::Timeout) if outcome.result.is_ok() => outcome.note(on_tick()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome.result.clone(),
            }
        }
    })
}

fn run_here(jobs: Vec<Job<'_>>, cancel: &CancelToken, on_tick: OnTick<'_>) -> Result<(), Error> {
    let stop = cancel.child();
    let state = RefCell::new((Outcome { stop: stop.clone(), result: Ok(()) }, on_tick, Stopwatch::start()));
    let tick = || {
        let (outcome, on_tick, since) = &mut *state.borrow_mut();
        if since.elapsed() >= TICK && outcome.result.is_ok() {
            outcome.note(on_tick());
            *since = Stopwatch::start();
        }
    };
    for job in jobs {
        let result = guarded(job, &Context { cancel: &stop, tick: &tick });
        state.borrow_mut().0.note(result);
    }
    state.into_inner().0.result.clone()
}

fn guarded(job: Job<'_>, context: &Context<'_>) -> Result<(), Error> {
    // Nothing that the job touched is used as a result once it has failed.
    catch_unwind(AssertUnwindSafe(|| job(context))).unwrap_or_else(|panic| Err(crashed(&*panic)))
}

fn crashed(panic: &(dyn Any + Send)) -> Error {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    Error::Machine(format!("a thread crashed, which is a bug: {}", cause.unwrap_or("it gave no cause")))
}
