//! Time limits and cancellation for engines, which watch a token and know no clock.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use queens_board::{CancelToken, Deadline};

use crate::{Error, Serial, no_thread};

/// What may end a piece of work early.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// From the start of the work.
    pub time: Option<Duration>,
    /// The caller's own token.
    pub cancel: CancelToken,
}

/// Limits that are in force, until this is dropped.
#[derive(Debug)]
pub struct Running {
    /// Cancelled when either limit is reached.
    pub token: CancelToken,
    cancel: CancelToken,
    /// Dropping it releases the thread that watches the time.
    _timer: Option<mpsc::Sender<()>>,
}

impl Limits {
    /// The time runs from now.
    pub fn start(&self) -> Result<Running, Error> {
        let (mut token, mut timer) = (self.cancel.child(), None);
        match (self.time, Serial::current()) {
            (None, _) => {}
            (Some(Duration::ZERO), _) => token.cancel(),
            (Some(time), Some(Serial { clock, .. })) => {
                token = Deadline { clock, at: clock().saturating_add(time) }.child_of(&self.cancel);
            }
            (Some(time), None) => timer = Some(cancel_after(time, token.clone())?),
        }
        Ok(Running { token, cancel: self.cancel.clone(), _timer: timer })
    }

    /// Runs `work` on this thread, with a token that is cancelled when either limit is reached.
    pub fn apply<T>(&self, work: impl FnOnce(&CancelToken) -> Result<T, Error>) -> Result<T, Error> {
        let running = self.start()?;
        work(&running.token).map_err(|error| running.explain(error))
    }
}

impl Running {
    /// Turns a cancellation that the time limit caused into [`Error::TimedOut`].
    pub fn explain(&self, error: Error) -> Error {
        // Work may also break off by itself, as a trace does.
        let timed_out = error == Error::Cancelled && self.token.is_cancelled() && !self.cancel.is_cancelled();
        if timed_out { Error::TimedOut } else { error }
    }
}

fn cancel_after(time: Duration, token: CancelToken) -> Result<mpsc::Sender<()>, Error> {
    let (release, released) = mpsc::channel();
    let watch = move || {
        if released.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
            token.cancel();
        }
    };
    std::thread::Builder::new().spawn(watch).map(|_| release).map_err(no_thread)
}
