//! A count by a rung of the ladder, which is one task.

use std::ops::ControlFlow;

use queens_count::Size;
use queens_count::ladder::{Flow, Observer, Rung};

use super::sum::{Assignment, Load, Tally, Watch};
use crate::{CancelToken, Error};

pub(super) fn count(rung: Rung, size: Size, watch: &mut Watch<'_>) -> Result<Tally, Error> {
    let (n, cost) = (size.get(), rung.cost(size));
    let top_squares = if rung == Rung::Symmetry { n.div_ceil(2) } else { n };
    watch.sum(Load { tasks: 1, cost }, vec![()], |(), Assignment { cancel, advance, .. }| {
        let mut counter = RungCounter {
            solutions: 0,
            tries: 0,
            cancel,
            advance,
            cost_per_square: cost / (top_squares * n) as f64,
            n,
            top_column: 0,
            squares_passed: 0,
        };
        rung.search(size, &mut counter).continue_value().ok_or(Error::Cancelled)?;
        Ok(Tally { solutions: counter.solutions, work: counter.tries.into() })
    })
}

struct RungCounter<'a> {
    solutions: u128,
    tries: u64,
    cancel: &'a CancelToken,
    advance: &'a dyn Fn(f64),
    /// Each square of the top two rows stands for an equal share of the cost.
    cost_per_square: f64,
    n: usize,
    top_column: usize,
    squares_passed: usize,
}

impl Observer for RungCounter<'_> {
    #[inline]
    fn tried(&mut self, row: usize, column: usize) -> Flow {
        self.tries += 1;
        if row == 0 {
            self.top_column = column;
        } else if row == 1 {
            let passed = self.top_column * self.n + column;
            (self.advance)((passed - self.squares_passed) as f64 * self.cost_per_square);
            self.squares_passed = passed;
        }
        // The rungs race each other, so they are not slowed by a look at the token for every square.
        if self.tries.is_multiple_of(1024) && self.cancel.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn solved(&mut self, copies: u64) -> Flow {
        self.solutions += u128::from(copies);
        ControlFlow::Continue(())
    }
}
