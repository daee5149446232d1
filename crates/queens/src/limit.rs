//! Time limits and cancellation for engines, which watch a token and know no clock.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use queens_count::CancelToken;

use crate::Error;

/// What may end a piece of work early.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub cancel: CancelToken,
}

impl Limits {
    /// Runs `work` on this thread, with a token that is cancelled when either limit is reached.
    pub fn apply<T>(&self, work: impl FnOnce(&CancelToken) -> Result<T, Error>) -> Result<T, Error> {
        let Some(time) = self.time else { return work(&self.cancel) };
        let (token, (working, finished)) = (&self.cancel.child(), mpsc::channel::<()>());
        let outcome = std::thread::scope(|scope| {
            scope.spawn(move || {
                if finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                    token.cancel();
                }
            });
            // Dropped even if the work panics, which releases the timer.
            let _working = working;
            work(token)
        });
        match outcome {
            Err(Error::Cancelled) if !self.cancel.is_cancelled() => Err(Error::TimedOut),
            outcome => outcome,
        }
    }
}
