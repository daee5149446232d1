//! A limit on the memory that the bodies of many requests hold together.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Kind, Refusal};

/// A body of up to this many bytes is less than its connection holds anyway. It needs no share, so that large ones
/// cannot keep it out.
const SMALL: usize = 4 << 10;

/// Enough for the requests that a page has just cancelled to give up their shares.
const PATIENCE: Duration = Duration::from_secs(2);

/// Clones share it.
#[derive(Clone)]
pub struct Budget(Arc<Semaphore>);

/// A part of a budget, until it is dropped.
pub struct Share {
    _permit: Option<OwnedSemaphorePermit>,
}

impl Budget {
    /// Of so many megabytes.
    pub fn new(megabytes: usize) -> Self {
        Self(Semaphore::new(megabytes << 20).into())
    }

    /// Whether nobody has a share, or waits for one.
    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    /// Waits a little for room for a body of this many bytes.
    pub async fn share(&self, bytes: usize) -> Result<Share, Refusal> {
        if bytes <= SMALL {
            return Ok(Share { _permit: None });
        }
        match tokio::time::timeout(PATIENCE, Arc::clone(&self.0).acquire_many_owned(bytes as u32)).await {
            Ok(Ok(permit)) => Ok(Share { _permit: Some(permit) }),
            _ => Err(Refusal::new(Kind::Busy, "too many large requests are under way").retry_after(1)),
        }
    }
}
