//! Counting on this machine: options, threads and progress around the engines.

mod job;
pub(crate) mod jump;
mod method;
mod natural;
mod per_square;
mod sample;
pub mod shares;
mod sum;
mod terms;
mod turns;
pub(crate) mod unique;
pub(crate) mod wish;

use std::path::{Path, PathBuf};
use std::time::Duration;

use job::Job;
pub(crate) use method::HOPELESS;
pub use method::Method;
pub use natural::{Natural, bytes_of};
pub use per_square::SquareCounts;
use queens_count::Size;
use queens_plan::choose::{Way, Wish};
use queens_plan::{Engine, Only, Question};
use queens_runtime::{Limits, Listener, Stopwatch};
pub use sample::Sampler;
use sum::Watch;
use turns::Share;

use crate::{CancelToken, Error, Hardware, Join, Kernel, Progress, Puzzle, Turn};

/// The number of solutions on a board of side `n`, counted on all cores.
///
/// # Errors
/// If `n` is above 32.
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new(n).run()?.solutions.try_into()
}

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
    puzzle: Result<Puzzle, Error>,
    unique: bool,
    turn: Option<Turn>,
    dark_rows: Option<u64>,
    row: Option<usize>,
    method: Option<Method>,
    join: Option<Join>,
    hardware: Hardware,
    ledger: Option<(PathBuf, AddUpIn)>,
    limits: Limits,
    warnings: Listener,
}

/// Only [`Counter::ledger`] names the campaigns' code, so a program that never calls it, as in a browser, has none.
type AddUpIn = fn(&Job<'_>, &Path, &Listener, &mut Watch<'_>) -> Result<job::Summed, Error>;

/// A finished count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The result.
    pub solutions: Natural,
    /// What has been published for the same question, if anything. It had no part in the result.
    pub published: Option<u128>,
    /// The method used.
    pub method: Method,
    /// The join used. Only the colour split has one.
    pub join: Option<Join>,
    /// The kernel used, on the processor. Formulas, the ladder and a search that is over at once name none.
    pub kernel: Option<Kernel>,
    /// What did the tasks, as a ledger would name it: such as `avx2` or `gpu-NVIDIA-H100`.
    pub engine: Option<String>,
    /// The threads used.
    pub threads: usize,
    /// The work done, in the method's own unit: squares tried, terms of a permanent, the tree join's tests of 512 pairs of
    /// placements each, or the star join's placements of all but two queens, say. It is 0 on GPUs and with a ledger.
    pub work: u128,
    /// The time taken.
    pub elapsed: Duration,
    pub(crate) work_is_known: bool,
}

impl Counter {
    /// Counts the solutions on a board of side `n`, from 0 to 32.
    pub fn new(n: usize) -> Self {
        Self::of(blank(n))
    }

    fn of(puzzle: Result<Puzzle, Error>) -> Self {
        Self {
            puzzle,
            unique: false,
            turn: None,
            dark_rows: None,
            row: None,
            method: None,
            join: None,
            hardware: Hardware::cpu(),
            ledger: None,
            limits: Limits::default(),
            warnings: Listener::default(),
        }
    }

    /// Counts the solutions of a puzzle, with any rules and constraints.
    ///
    /// The limit is 32 rows for a blank board and 1,024 rows without a given queen otherwise, or 100,000
    /// for rooks.
    ///
    /// ```
    /// use queens::{Counter, Puzzle, Square};
    ///
    /// let puzzle = Puzzle::new(8)?.place([Square::new(3, 3), Square::new(4, 1)])?;
    /// assert_eq!(Counter::for_puzzle(&puzzle).run()?.solutions, 2);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self::of(Ok(puzzle.clone()))
    }

    /// Counts solutions that are rotations or reflections of each other as one. The puzzle must have all eight
    /// symmetries, which semiqueens lack.
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts only the solutions that `turn` leaves unchanged. The turn must leave the puzzle unchanged too. A blank board
    /// may then have 48 rows for a half turn, and 64 for a quarter.
    pub fn symmetric(self, turn: Turn) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// Counts only the solutions whose queens on dark squares (row + column even, from 0) lie in exactly
    /// the rows of `mask`. Bit r is row r.
    pub fn dark_rows(self, mask: u64) -> Self {
        Self { dark_rows: Some(mask), ..self }
    }

    /// One of [`Method::ALL`], for a blank board of queens. The colour split also takes constraints and semiqueens.
    /// The default is the fastest.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// For the colour split only. The default is the faster one for the board.
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
    }

    /// The default is the fastest that this processor has.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { hardware: self.hardware.kernel(kernel), ..self }
    }

    /// From 1 to 4,096. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { hardware: self.hardware.threads(threads), ..self }
    }

    /// A budget for all threads together. The default respects the machine and its control group.
    pub fn memory(self, bytes: u64) -> Self {
        Self { hardware: self.hardware.memory(bytes), ..self }
    }

    /// What to count on. A kernel, threads or memory that it leaves open stay as they were set.
    pub fn hardware(self, hardware: &Hardware) -> Self {
        Self { hardware: hardware.or(&self.hardware), ..self }
    }

    /// Keeps the work in this folder, and goes on from there if an earlier count was stopped. The folder is a
    /// [campaign](crate::campaign). It goes with all but [`dark_rows`](Self::dark_rows) and the methods for learning.
    pub fn ledger(self, dir: impl AsRef<Path>) -> Self {
        Self {
            ledger: Some((dir.as_ref().into(), |job, dir, warnings, watch| {
                job.add_up_in(dir, warnings, watch)
            })),
            ..self
        }
    }

    /// Calls `hear`, on any thread, with each problem that does not stop the count: a GPU that failed and was opened
    /// again, say, or a damaged line in a ledger.
    pub fn on_warning(self, hear: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warnings: Listener::new(hear), ..self }
    }

    /// Gives up with [`Error::TimedOut`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: Limits { time: Some(limit), ..self.limits }, ..self }
    }

    /// Gives up with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { limits: Limits { cancel: token.clone(), ..self.limits }, ..self }
    }

    /// Counts, and returns when it is done.
    ///
    /// # Errors
    /// [`Error::Invalid`] at once, if an option is past its limit or does not go with another. With a ledger,
    /// also as for [`Campaign::total`](crate::campaign::Campaign::total).
    pub fn run(&self) -> Result<Count, Error> {
        self.run_with_progress(|_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread several times a second.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, mut on_progress: impl FnMut(Progress)) -> Result<Count, Error> {
        self.run_anywhere(&mut on_progress)
    }

    /// It is not generic, so that the engines are compiled once, and not in the caller's crate.
    fn run_anywhere(&self, on_progress: &mut dyn FnMut(Progress)) -> Result<Count, Error> {
        let job = self.job()?;
        if self.row.is_some() {
            return Err(Error::Invalid("a row is for a per-square table".into()));
        }
        let mut gpus = Vec::new();
        if self.hardware.is_gpu()
            && self.ledger.is_none()
            && let Way::Tasks(plan) = job.way(&self.limits.cancel)?
        {
            gpus = self.hardware.start(&plan, None, 0, &self.warnings, &self.limits.cancel)?;
        }
        self.carry_out(&job, gpus, on_progress)
    }

    /// On GPUs that are open already.
    #[cfg(feature = "gpu")]
    pub(crate) fn run_on(
        &self,
        gpus: Vec<Box<dyn Engine + '_>>,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Count, Error> {
        self.carry_out(&Job { hardware: &Hardware::gpu(), ..self.job()? }, gpus, on_progress)
    }

    fn carry_out(
        &self,
        job: &Job<'_>,
        gpus: Vec<Box<dyn Engine + '_>>,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Count, Error> {
        self.limits.apply(|cancel| {
            let (stopwatch, watch) = (Stopwatch::start(), &mut Watch { cancel, on_progress });
            let summed = match &self.ledger {
                Some((dir, add_up)) => add_up(job, dir, &self.warnings, watch)?,
                None => job.add_up(Share::WHOLE, gpus, watch)?,
            };
            job.conclude(summed, cancel, || stopwatch.elapsed())
        })
    }

    /// The only place where the options are checked against each other.
    fn job(&self) -> Result<Job<'_>, Error> {
        self.hardware.check()?;
        let only = Only::of(self.unique, self.turn, self.dark_rows)?;
        let question = Question::new(self.puzzle.as_ref().map_err(Clone::clone)?, only)?;
        let wish = wish::wish_for(&question, self.method, self.join)?;
        self.hardware.check_for(&question)?;
        self.hardware.check_join(self.join)?;
        match why_no_ledger(self).filter(|_| self.ledger.is_some()) {
            Some(reason) => Err(Error::Invalid(format!("a ledger {reason}"))),
            None if self.hardware.is_gpu() && matches!(wish, Wish::Ladder(_)) => {
                Err(Error::Invalid("a GPU counts only a blank board of queens, by colour-split".into()))
            }
            None => Ok(Job { question, wish, hardware: &self.hardware }),
        }
    }
}

/// Past the limit of any puzzle, it names that of a count.
pub(crate) fn blank(n: usize) -> Result<Puzzle, Error> {
    Puzzle::new(n).or_else(|error| Size::new(n).map_err(Error::from).and(Err(error.into())))
}

/// Why this count could not keep a ledger, if it could not. It completes the sentence "a ledger ...".
pub fn why_no_ledger(counter: &Counter) -> Option<&'static str> {
    if counter.dark_rows.is_some() {
        Some("is not for the solutions with given dark rows")
    } else {
        counter.method.and_then(Method::rung).map(|_| "is not for the methods for learning")
    }
}
