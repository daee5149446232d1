//! Remarks for whoever started the work.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A function that is told lines of text, on any thread. The default drops them.
#[derive(Clone, Default)]
pub struct Listener(Option<Arc<AssertUnwindSafe<Box<Hear>>>>);

type Hear = dyn Fn(&str) + Send + Sync;

impl Listener {
    /// `hear` gets each line.
    pub fn new(hear: impl Fn(&str) + Send + Sync + 'static) -> Self {
        // The builders that hold one are promised to be unwind-safe, and none of their state lies in it.
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(hear)))))
    }

    /// Passes on one line.
    pub fn tell(&self, text: impl fmt::Display) {
        if let Some(hear) = &self.0 {
            (hear.0)(&text.to_string());
        }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Listener")
    }
}
