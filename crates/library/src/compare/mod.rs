//! Measuring methods against each other, over many runs.

mod chart;
mod comparison;

use std::sync::Mutex;
use std::time::Duration;

use comparison::RunSums;
pub use comparison::{Comparison, Performance, success_interval};
use queens_runtime::{Limits, Stopwatch, machine, parallel};
use queens_solve::course::End;
use queens_solve::random::Dice;

use crate::solve::{Search, Tuning, check_board, tuning_options};
use crate::{CancelToken, Error, Method, Progress, Puzzle};

const MAX_RUNS: u64 = 1_000_000_000;
/// Each thread holds a board.
const MAX_SIZE: usize = 1_000_000;
/// A systematic method could take years on a board that the others solve at once.
const SYSTEMATIC_STEPS: u64 = 1_000_000;
/// Runs are handed out and timed in about this many batches, since one may be shorter than a tick of the clock.
const BATCHES: u64 = 256;
/// A method with no randomness is repeated only until it has been timed for this long.
const ENOUGH_TO_TIME: Duration = Duration::from_millis(10);

/// A comparison of methods, and its options. Each option goes to the methods that take it.
///
/// ```
/// use queens::{Comparer, Method};
///
/// let comparison = Comparer::new(8).methods([Method::HillClimbing]).runs(10_000).seed(1).run()?;
/// assert!((0.13..0.15).contains(&comparison.methods[0].rate));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a comparer does nothing until it is run"]
pub struct Comparer {
    puzzle: Result<Puzzle, Error>,
    methods: Option<Vec<Method>>,
    runs: u64,
    seed: Option<u64>,
    threads: Option<usize>,
    tuning: Tuning,
    limits: Limits,
}

impl crate::solve::Tunable for Comparer {
    fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }
}

impl Comparer {
    /// Compares methods on the blank board of side `n`, which may be up to 10^6.
    pub fn new(n: usize) -> Self {
        let (puzzle, tuning) = (Puzzle::new(n).map_err(Error::from), Tuning::default());
        Self {
            puzzle,
            methods: None,
            runs: 1000,
            seed: None,
            threads: None,
            tuning,
            limits: Limits::default(),
        }
    }

    /// Compares them on `puzzle`.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self { puzzle: Ok(puzzle.clone()), ..Self::new(0) }
    }

    /// Any of [`Method::SOLVING`]. The default is those of [`Method::COURSE`] that take the board.
    ///
    /// One that is not [local](Method::is_local) always runs alike, so one run stands for all. Unless
    /// [`max_steps`](Self::max_steps) is set, it gives up after a million steps.
    pub fn methods(self, methods: impl IntoIterator<Item = Method>) -> Self {
        Self { methods: Some(methods.into_iter().collect()), ..self }
    }

    /// How often each method is run, from 1 to 10^9. The default is 1,000.
    pub fn runs(self, runs: u64) -> Self {
        Self { runs, ..self }
    }

    /// Fixes every figure but the times. The default is a new seed each time.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    tuning_options!();

    /// From 1 to 4,096. The default is one for each core. It makes a difference only to the times.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Gives up with [`Error::TimedOut`] after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Gives up with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.limits.cancel = token.clone();
        self
    }

    /// Makes all the runs. One counts as solved only if its board has passed the checker.
    ///
    /// # Errors
    /// [`Error::Invalid`] past a limit, if a method does not take the board, or if an option suits none of them.
    pub fn run(&self) -> Result<Comparison, Error> {
        self.run_with_progress(|_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread several times a second.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, mut on_progress: impl FnMut(Progress)) -> Result<Comparison, Error> {
        self.compare(&mut on_progress)
    }

    fn compare(&self, on_progress: &mut dyn FnMut(Progress)) -> Result<Comparison, Error> {
        let puzzle = self.puzzle.as_ref().map_err(Error::clone)?;
        let (searches, threads) = (self.searches(puzzle)?, machine::threads(self.threads)?);
        let seed = self.seed.unwrap_or_else(machine::short_seed);
        // Runs take the seeds that follow this one, so that comparisons with the seeds 1 and 2 share none.
        let first_seed = Dice::new(seed).seed();
        let mut methods = Vec::new();
        self.limits.apply(|cancel| {
            for (done, search) in searches.iter().enumerate() {
                let start = Stopwatch::start();
                let mut report = |fraction: f64| {
                    // The methods to come may take any time, so the time left is only this one's.
                    let progress = Progress::at(fraction, start.elapsed());
                    on_progress(Progress {
                        fraction: (done as f64 + fraction) / searches.len() as f64,
                        ..progress
                    });
                };
                let sums = self.measure(search, first_seed, threads, cancel, &mut report)?;
                methods.push(sums.performance(search.method, self.runs));
            }
            Ok(())
        })?;
        Ok(Comparison { n: puzzle.size(), seed, methods })
    }

    fn searches<'a>(&self, puzzle: &'a Puzzle) -> Result<Vec<Search<'a>>, Error> {
        let (n, runs) = (puzzle.size(), self.runs);
        if n > MAX_SIZE {
            return Err(Error::Invalid(format!(
                "a board of size {n} is too large to compare on: the limit is {MAX_SIZE}"
            )));
        }
        if !(1..=MAX_RUNS).contains(&runs) {
            return Err(Error::Invalid(format!(
                "the number of runs must be from 1 to {MAX_RUNS}, not {runs}"
            )));
        }
        let methods = self.methods.clone().unwrap_or_else(|| {
            let able: Vec<_> =
                Method::COURSE.iter().copied().filter(|&it| check_board(puzzle, it).is_ok()).collect();
            // If none is able, the first will say why.
            if able.is_empty() { Method::COURSE.to_vec() } else { able }
        });
        if methods.is_empty() {
            return Err(Error::Invalid("there must be a method to compare".into()));
        }
        let search = |&method: &Method| {
            let max_steps = self.tuning.max_steps.or((!method.is_local()).then_some(SYSTEMATIC_STEPS));
            Search::new(puzzle, method, Tuning { max_steps, ..self.tuning })
        };
        let searches = methods.iter().map(search).collect::<Result<_, _>>()?;
        self.tuning.check_suits(&methods)?;
        Ok(searches)
    }

    fn measure(
        &self,
        search: &Search<'_>,
        first_seed: u64,
        threads: usize,
        cancel: &CancelToken,
        on_progress: &mut dyn FnMut(f64),
    ) -> Result<RunSums, Error> {
        let is_random = search.method.is_local();
        let size = if is_random { self.runs.div_ceil(BATCHES) } else { self.runs };
        let (batches, total) = (self.runs.div_ceil(size), Mutex::new(RunSums::default()));
        let total = || total.lock().expect("adding cannot panic");
        let batch = |_: &mut u64, number: u64, context: &parallel::Context<'_>| {
            let (mut sums, clock) = (RunSums::default(), Stopwatch::of_thread());
            for run in number * size..self.runs.min((number + 1) * size) {
                let ran = search.run(first_seed.wrapping_add(run), context.cancel, None)?;
                if let End::Cancelled = ran.end {
                    return Err(Error::Cancelled);
                }
                sums.add_run(matches!(ran.end, End::Solved(_)), ran.steps, ran.starts);
                if !is_random && clock.elapsed() >= ENOUGH_TO_TIME {
                    break;
                }
            }
            total().add(&sums, clock.elapsed());
            Ok(())
        };
        parallel::run_numbered(0..batches.min(threads as u64), batches, cancel, batch, || {
            let runs = total().runs();
            on_progress(runs as f64 / self.runs as f64);
            Ok(())
        })?;
        Ok(*total())
    }
}
