//! Counting on this machine: options, threads and progress around the engines.

mod machine;
mod method;
mod pool;
mod progress;
mod resources;
mod tasks;

use std::time::{Duration, Instant};

pub use method::Method;
use pool::{Tally, Watch};
pub use progress::Progress;
use queens_board::published;
use queens_count::colour_split::{Grain, Plan, least_memory};
use queens_count::symmetric::{self, Turn};
use queens_count::{CancelToken, Kernel, Size};
use resources::Resources;
use tasks::{Climb, Split, Symmetric};

use crate::Error;

/// A count and its options.
///
/// ```
/// let count = queens::Counter::new(8).unique().threads(1).run()?;
/// assert_eq!(count.solutions, 12);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a counter does nothing until it is run"]
pub struct Counter {
    n: usize,
    unique: bool,
    dark_rows: Option<u64>,
    method: Method,
    kernel: Option<Kernel>,
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<Duration>,
    cancel: Option<CancelToken>,
}

/// A finished count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The result.
    pub solutions: u128,
    /// What has been published for the same question, if anything. It had no part in the result.
    pub published: Option<u128>,
    /// The method used.
    pub method: Method,
    /// The kernel used. Only the colour split has one.
    pub kernel: Option<Kernel>,
    /// The threads used.
    pub threads: usize,
    /// The work done: squares tried or, for the colour split, tests of 512 pairs of placements each.
    pub work: u128,
    /// The time taken.
    pub elapsed: Duration,
}

impl Counter {
    /// Counts the solutions on a board of side `n`, from 0 to 32.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            unique: false,
            dark_rows: None,
            method: Method::default(),
            kernel: None,
            threads: None,
            memory: None,
            time_limit: None,
            cancel: None,
        }
    }

    /// Counts solutions that are rotations or reflections of each other as one.
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts only the solutions whose queens on dark squares (row + column even, from 0) lie in exactly
    /// the rows of `mask`. Bit r is row r.
    pub fn dark_rows(self, mask: u64) -> Self {
        Self { dark_rows: Some(mask), ..self }
    }

    /// The default is the fastest.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The default is the fastest that this processor has.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// From 1 to 4,096. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// A budget for all threads together. The default respects the machine and its control group.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Gives up with [`Error::TimedOut`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Gives up with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: Some(token.clone()), ..self }
    }

    /// Counts, and returns when it is done.
    ///
    /// # Errors
    /// [`Error::Invalid`] at once, if an option is past its limit or does not go with another.
    pub fn run(&self) -> Result<Count, Error> {
        self.run_with_progress(|_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread several times a second.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, mut on_progress: impl FnMut(Progress)) -> Result<Count, Error> {
        let (start, size) = (Instant::now(), self.validate()?);
        let deadline = self.time_limit.and_then(|limit| start.checked_add(limit));
        let mut watch = Watch { cancel: self.cancel.as_ref(), deadline, on_progress: &mut on_progress };
        let (Tally { mut solutions, work }, kernel, threads) = match self.method.rung() {
            Some(rung) => (pool::run(&Climb { rung, size }, 1, &mut watch)?, None, 1),
            None => {
                let (plan, kernel) = (self.plan(size)?, self.kernel.unwrap_or_else(Kernel::best));
                let resources = self.resources(&plan)?;
                let tally = pool::run(&Split::new(plan, kernel, resources), resources.threads, &mut watch)?;
                (tally, Some(kernel), resources.threads)
            }
        };
        let mut published = published::solutions(self.n).filter(|_| self.dark_rows.is_none());
        if self.unique {
            solutions = distinct(size, solutions, threads, Watch { on_progress: &mut |_| (), ..watch })?;
            published = published::distinct_solutions(self.n);
        }
        Ok(Count {
            solutions,
            published,
            method: self.method,
            kernel,
            threads,
            work,
            elapsed: start.elapsed(),
        })
    }

    fn validate(&self) -> Result<Size, Error> {
        let size = Size::new(self.n)?;
        resources::check_threads(self.threads)?;
        self.kernel.map_or(Ok(()), Kernel::check)?;
        if self.dark_rows.is_some() && self.unique {
            return Err(Error::Invalid(
                "unique solutions cannot be counted by dark rows: a rotation changes them".into(),
            ));
        }
        if self.dark_rows.is_some() && self.method != Method::ColourSplit {
            return Err(Error::Invalid(format!(
                "only colour-split can count by dark rows, not {}",
                self.method
            )));
        }
        self.method.check_feasible(size)?;
        Ok(size)
    }

    fn plan(&self, size: Size) -> Result<Plan, Error> {
        Ok(match self.dark_rows {
            Some(mask) => Plan::of_dark_rows(size, mask)?,
            None => Plan::new(size, Grain::coarse(self.n)),
        })
    }

    fn resources(&self, plan: &Plan) -> Result<Resources, Error> {
        let instant = plan.cost() < pool::INSTANT;
        if instant && self.memory.is_none() {
            // Asking the machine what it has would take longer than the count.
            return Ok(Resources { threads: 1, memory_per_thread: least_memory(self.n) });
        }
        let resources = Resources::choose(self.n, self.threads, self.memory)?;
        Ok(Resources { threads: if instant { 1 } else { resources.threads }, ..resources })
    }
}

fn distinct(size: Size, total: u128, threads: usize, mut watch: Watch<'_>) -> Result<u128, Error> {
    let mut unchanged_by =
        |turn| pool::run(&Symmetric { turn, size }, threads, &mut watch).map(|tally| tally.solutions);
    let (half, quarter) = (unchanged_by(Turn::Half)?, unchanged_by(Turn::Quarter)?);
    symmetric::distinct(size, total, half, quarter).ok_or_else(|| {
        Error::Machine(format!(
            "a count is wrong: {total} solutions, {half} unchanged by a half turn and {quarter} by a quarter turn \
             do not make whole classes"
        ))
    })
}
