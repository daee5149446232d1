//! The time left, at the rate of the last hour.

use std::collections::VecDeque;

/// In milliseconds, like the two below.
const WINDOW: u64 = 3_600_000;

/// The count has stopped if nothing is done for ten times the usual wait, within these bounds.
const SILENCE: (u64, u64) = (10_000, 900_000);

/// The times at which the progress went up, and what it came to, since the count last stopped or fell back.
#[derive(Default)]
pub(super) struct Rate {
    rises: VecDeque<(u64, f64)>,
    progress: Option<f64>,
}

impl Rate {
    pub fn note(&mut self, now: u64, progress: f64) {
        let before = self.progress.replace(progress).unwrap_or(progress);
        if progress < before || self.has_stopped(now) {
            self.rises.clear();
        }
        if progress > before {
            self.rises.push_back((now, progress));
        }
        self.rises.retain(|&(time, _)| time + WINDOW >= now);
    }

    fn has_stopped(&self, now: u64) -> bool {
        let Some((&(first, _), &(last, _))) = self.rises.front().zip(self.rises.back()) else { return false };
        let usual = (last - first).checked_div(self.rises.len() as u64 - 1).unwrap_or(SILENCE.1);
        now - last > (10 * usual).clamp(SILENCE.0, SILENCE.1)
    }

    /// It changes only when something is done, so it does not grow while nobody counts.
    pub fn seconds_left(&self) -> Option<f64> {
        let (&(first, before), &(last, progress)) = self.rises.front().zip(self.rises.back())?;
        (last > first).then(|| (last - first) as f64 / 1e3 * (1.0 - progress) / (progress - before))
    }
}
