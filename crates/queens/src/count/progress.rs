//! How far a count has got.

use std::time::Duration;

/// A report on a running count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1, weighted by cost.
    pub fraction: f64,
    /// An estimate of the time still needed. It improves as the count goes on.
    pub time_left: Duration,
}

impl Progress {
    /// Costs are guesses, in seconds on one core. The pace so far corrects them.
    pub(super) fn estimate(done: f64, cost: f64, threads: usize, elapsed: Duration) -> Self {
        // The first tasks may be unusually quick or slow, so the guess keeps a say until some are done.
        let trust = (0.02 * cost).clamp(f64::MIN_POSITIVE, 60.0 * threads as f64);
        let pace = (elapsed.as_secs_f64() + trust / threads as f64) / (done + trust);
        let time_left = Duration::try_from_secs_f64((cost - done).max(0.0) * pace).unwrap_or(Duration::MAX);
        Self { fraction: if done < cost { done / cost } else { 1.0 }, time_left }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_starts_from_the_guess_and_moves_to_the_measured_pace() {
        let left = |done, seconds| {
            Progress::estimate(done, 10_000.0, 2, Duration::from_secs(seconds)).time_left.as_secs()
        };
        assert!((4990..=5010).contains(&left(0.0, 0)));
        // Half done in three times the time guessed.
        assert!((7300..=7500).contains(&left(5000.0, 7500)));
        assert_eq!(left(10_001.0, 15_000), 0);
    }
}
