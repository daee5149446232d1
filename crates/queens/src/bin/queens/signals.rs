//! Turns Ctrl-C and SIGTERM into a request to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use queens::{CancelToken, Error};
use signal_hook::consts::{SIGINT, SIGTERM};

/// The last signal caught.
#[derive(Default)]
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on, either signal cancels the token instead of killing the process.
    pub fn catch(&self) -> Result<CancelToken, Error> {
        let caught = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&self.0), signal as usize)
                .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&caught)))
                .map_err(|error| Error::Machine(format!("could not catch signals: {error}")))?;
        }
        Ok(caught.into())
    }

    /// What a shell reports for a process that the signal killed.
    pub fn exit_status(&self) -> u8 {
        128 + self.0.load(Ordering::SeqCst) as u8
    }
}
