//! The race of the methods.

use std::time::Duration;

use queens_count::Size;

use crate::{CancelToken, Count, Counter, Error, Kernel, Method, Progress};

/// Each method's count on one thread, from the slowest up, unless it takes longer than `limit` or is clearly going to.
pub fn ladder(
    n: usize,
    kernel: Kernel,
    limit: Duration,
    cancel: &CancelToken,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<(Method, Option<Count>)>, Error> {
    // Checked here, so that a refusal further down can only mean a method too slow for this size.
    Size::new(n)?;
    kernel.check()?;
    let race = |&method: &Method| {
        let (counter, give_up) = (Counter::new(n).method(method).kernel(kernel).threads(1), cancel.child());
        let outcome = counter.time_limit(limit).cancel_token(&give_up).run_with_progress(|progress| {
            if progress.time_left > limit.saturating_mul(4) {
                give_up.cancel()
            } else {
                on_progress(progress)
            }
        });
        match outcome {
            _ if cancel.is_cancelled() => Err(Error::Cancelled),
            Err(Error::Invalid(_) | Error::TimedOut | Error::Cancelled) => Ok((method, None)),
            outcome => Ok((method, Some(outcome?))),
        }
    };
    Method::ALL.iter().map(race).collect()
}
