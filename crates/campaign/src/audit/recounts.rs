//! Recounts pieces on several threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use queens_count::colour_split::{self, Plan, Worker, self_test};
use queens_count::plain::Numbering;
use queens_count::{CancelToken, Cancelled, Kernel};

use super::Claim;
use crate::Error;

/// How often progress is reported while no piece ends.
const TICK: Duration = Duration::from_millis(200);

/// One thread's way to get the value of a task's piece.
pub(super) type Counter<'a> = Box<dyn FnMut(u64, usize, &CancelToken) -> Result<u128, Cancelled> + Send + 'a>;

pub(super) fn plain(numbering: &Numbering) -> Counter<'_> {
    Box::new(|task, piece, cancel| {
        let piece = numbering.task(task).and_then(|terms| terms.pieces().nth(piece));
        piece.expect("the numberings agree").value(cancel)
    })
}

/// With the join that the plan's tasks are not made for, once it has passed the self-test.
pub(super) fn other_join(plan: &Plan, memory: u64) -> Result<Counter<'_>, Error> {
    let mut worker = Worker::new(Kernel::best(), memory)
        .expect("the best kernel runs")
        .with_join(colour_split::other_join(plan.join()));
    self_test(&mut worker, plan.join(), &CancelToken::new())?;
    Ok(Box::new(move |task, piece, cancel| {
        Ok(worker.run(&plan.task(task).piece(piece), cancel, |_| ())?.value)
    }))
}

/// Fills in the values of `recounts`, which are in order of task and piece, until `cancel` stops it. Each counter
/// gets a thread.
pub(super) fn run(
    counters: Vec<Counter<'_>>,
    recounts: &mut [(Claim, Option<u128>)],
    cancel: &CancelToken,
    mut on_progress: impl FnMut(f64),
) -> Result<(), Error> {
    let (all, stop) = (recounts.len(), cancel.child());
    // Several hosts may vouch for one piece, and one recount serves them all.
    let queue = Mutex::new(recounts.chunk_by_mut(|(a, _), (b, _)| a.has_piece_of(b)));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |mut count: Counter<'_>, report: mpsc::Sender<usize>| {
        while let Some(claims) = next() {
            let Claim { task, piece, .. } = claims[0].0;
            let Ok(value) = count(task, piece, &stop) else { return };
            claims.iter_mut().for_each(|(_, found)| *found = Some(value));
            // The receiver outlives every thread.
            let _ = report.send(claims.len());
        }
    };
    let ((report, reports), mut done) = (mpsc::channel(), 0);
    std::thread::scope(|scope| {
        for (counter, report) in counters.into_iter().zip(std::iter::repeat(report)) {
            if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, || work(counter, report)) {
                stop.cancel();
                return Err(Error::Machine(format!("could not start a thread: {error}")));
            }
        }
        loop {
            match reports.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                finished => done += finished.unwrap_or(0),
            }
            on_progress(done as f64 / all as f64);
        }
    })
}
