//! Stopping work that is under way.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A flag that stops work. Clones share it, so one thread can cancel another's.
#[derive(Clone, Debug, Default)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    inherited: Vec<Arc<AtomicBool>>,
    deadline: Option<Deadline>,
}

/// A time at which a token cancels itself. It is for where no other thread can, since each look reads the clock.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    /// The time since any fixed moment.
    pub clock: fn() -> Duration,
    /// What the clock will say.
    pub at: Duration,
}

impl Deadline {
    /// A child of `token` that is also cancelled at this time.
    pub fn child_of(self, token: &CancelToken) -> CancelToken {
        let deadline = token.deadline.filter(|inherited| inherited.at < self.at).or(Some(self));
        CancelToken { deadline, ..token.child() }
    }
}

/// The work was cancelled, so it has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that is cancelled along with this one, and can also be cancelled on its own.
    #[must_use]
    pub fn child(&self) -> Self {
        let inherited = self.inherited.iter().chain([&self.flag]).cloned().collect();
        Self { flag: Arc::default(), inherited, deadline: self.deadline }
    }

    /// Stops all work that holds this token, a clone or a child, within a fraction of a second.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether this token or an ancestor has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.inherited.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|Deadline { clock, at }| clock() >= at)
    }

    /// The same, for use with `?`.
    ///
    /// # Errors
    /// If it has been cancelled.
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// A token that is cancelled when the flag is set, as a signal handler can do.
impl From<Arc<AtomicBool>> for CancelToken {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, inherited: Vec::new(), deadline: None }
    }
}
