//! Keeps submissions short on any device, by giving each a budget of work that follows the time taken.

use std::time::Duration;

/// Submissions grow while they take less than the first time, and shrink past the second. Windows resets a
/// GPU that is busy for two seconds.
const TIMES: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(80)];

/// Each join has its own, in its own unit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace(u64);

impl Pace {
    /// The work that the next submission may hold.
    pub fn budget(&mut self, [least, most]: [u64; 2]) -> u64 {
        self.0 = self.0.clamp(least, most);
        self.0
    }

    /// A budget grows only once it has been tried.
    pub fn learn(&mut self, spent: u64, elapsed: Duration) {
        if elapsed > TIMES[1] {
            self.0 = self.0.min(spent) / 2;
        } else if elapsed < TIMES[0] {
            self.0 = self.0.max(2 * spent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_follows_the_time_taken() {
        let after = |spent, milliseconds| {
            let mut pace = Pace(100);
            pace.learn(spent, Duration::from_millis(milliseconds));
            pace.budget([20, 190])
        };
        assert_eq!([after(90, 1), after(10, 1), after(90, 50), after(90, 500)], [180, 100, 100, 45]);
        assert_eq!([after(100, 1), after(10, 500)], [190, 20]);
    }
}
