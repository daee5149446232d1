//! Turns Ctrl-C and SIGTERM into a request to stop, and the signals of a system's limits into errors.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use queens_library::{CancelToken, Error};
use signal_hook::consts::{SIGINT, SIGTERM};

/// The last signal caught.
#[derive(Default)]
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on, a write past `ulimit -f` fails like any other. A failed allocation, which Rust reports before it
    /// aborts, ends the program as a failure of the machine.
    pub fn survive_limits(&self) -> Result<(), Error> {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGABRT, SIGXFSZ};
            signal_hook::flag::register(SIGXFSZ, Arc::default()).map_err(cannot_catch)?;
            signal_hook::flag::register_conditional_shutdown(SIGABRT, 4, Arc::new(true.into()))
                .map_err(cannot_catch)?;
        }
        Ok(())
    }

    /// From now on, either signal cancels the token instead of killing the process.
    pub fn catch(&self) -> Result<CancelToken, Error> {
        let caught = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.0), signal as usize)
                .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&caught)))
                .map_err(cannot_catch)?;
        }
        Ok(caught.into())
    }

    /// From now on, either signal ends the program on the spot. For commands with nothing to finish.
    pub fn exit_at_once(&self) -> Result<(), Error> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, Arc::new(true.into()))
                .map_err(cannot_catch)?;
        }
        Ok(())
    }

    /// A write to a pipe that nobody reads never returns, and a signal must end the program all the same.
    pub fn exit_if_stuck<T>(&self, cancel: &CancelToken, work: impl FnOnce() -> T) -> T {
        const PATIENCE: Duration = Duration::from_millis(300);
        let (working, finished) = mpsc::channel::<()>();
        let watch = move || {
            let mut overdue = false;
            while finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                if overdue {
                    std::process::exit(self.exit_status().into());
                }
                overdue = cancel.is_cancelled();
            }
        };
        std::thread::scope(|scope| {
            // The work is worth having even if the machine refuses a thread.
            let _ = std::thread::Builder::new().spawn_scoped(scope, watch);
            let _working = working;
            work()
        })
    }

    /// What a shell reports for a process that the signal killed.
    pub fn exit_status(&self) -> u8 {
        128 + self.0.load(Ordering::SeqCst) as u8
    }
}

/// While this lives, Ctrl-C and SIGTERM end the program with their statuses. A read that waits for input cannot
/// watch a token, and has no work to save.
pub struct StopAtOnce(Arc<AtomicBool>);

impl StopAtOnce {
    pub fn new() -> Result<Self, Error> {
        let armed = Arc::new(AtomicBool::new(true));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&armed))
                .map_err(cannot_catch)?;
        }
        Ok(Self(armed))
    }
}

impl Drop for StopAtOnce {
    fn drop(&mut self) {
        self.0.store(false, Ordering::SeqCst);
    }
}

fn cannot_catch(error: std::io::Error) -> Error {
    Error::Machine(format!("could not catch signals: {error}"))
}
