//! Keeps submissions short on any device, by giving each a budget of work that follows the time taken.

use std::time::Duration;

/// Submissions grow while they take less than the first time, and shrink past the second. Windows resets a GPU that is
/// busy for two seconds, and a browser's user should not lose more than a frame.
const MILLISECONDS: [u64; 2] = if cfg!(target_arch = "wasm32") { [7, 16] } else { [20, 80] };

/// Up to this much of each wait may be the way to the device and back, which is slow in a browser.
const LONGEST_TRIP: Duration = Duration::from_millis(16);

pub(crate) struct Pace {
    budget: u64,
    /// The shortest wait so far.
    trip: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { budget: 0, trip: LONGEST_TRIP }
    }
}

impl Pace {
    /// The work that the next submission may hold.
    pub fn budget(&mut self, [least, most]: [u64; 2]) -> u64 {
        self.budget = self.budget.clamp(least, most);
        self.budget
    }

    /// A budget grows only once it has been tried.
    pub fn learn(&mut self, spent: u64, wait: Duration) {
        self.trip = self.trip.min(wait);
        let [short, long] = MILLISECONDS.map(|time| self.trip + Duration::from_millis(time));
        if wait > long {
            self.budget = self.budget.min(spent) / 2;
        } else if wait < short {
            self.budget = self.budget.max(2 * spent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_follows_the_time_taken() {
        let after = |spent, milliseconds, trip| {
            let mut pace = Pace { budget: 100, trip: Duration::from_millis(trip) };
            pace.learn(spent, Duration::from_millis(milliseconds));
            pace.budget([20, 190])
        };
        assert_eq!(
            [after(90, 1, 0), after(10, 1, 0), after(90, 30, 0), after(90, 500, 0)],
            [180, 100, 100, 45]
        );
        assert_eq!([after(100, 1, 0), after(10, 500, 0), after(90, 30, 16)], [190, 20, 180]);
    }
}
