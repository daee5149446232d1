//! How far some work has got.

use std::time::Duration;

/// A report on work that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1, weighted by cost.
    pub fraction: f64,
    /// An estimate of the time still needed. It improves as the work goes on, and is [`Duration::MAX`] if nothing tells
    /// it yet.
    pub time_left: Duration,
}

impl Progress {
    /// Costs are guesses, in seconds on one core. The pace so far corrects them.
    pub(crate) fn estimate(done: f64, cost: f64, threads: usize, elapsed: Duration) -> Self {
        // The first tasks may be unusually quick or slow, so the guess keeps a say until some are done.
        let trust = (0.02 * cost).clamp(f64::MIN_POSITIVE, 60.0 * threads as f64);
        let pace = (elapsed.as_secs_f64() + trust / threads as f64) / (done + trust);
        let time_left = Duration::try_from_secs_f64((cost - done).max(0.0) * pace).unwrap_or(Duration::MAX);
        Self { fraction: if done < cost { done / cost } else { 1.0 }, time_left }
    }

    /// For work whose pace is even.
    pub(crate) fn at(fraction: f64, elapsed: Duration) -> Self {
        let time_left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction);
        Self { fraction, time_left: time_left.unwrap_or(Duration::MAX) }
    }
}

/// Follows work that has several stages, on the thread that started it.
pub trait Reporter {
    /// Something worth a line of its own has happened.
    fn note(&mut self, text: &str);

    /// The present stage has got this far, from 0 to 1.
    fn progress(&mut self, fraction: f64, label: String);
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
