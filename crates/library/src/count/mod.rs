//! Counting on this machine: options, threads and progress around the engines.

pub(crate) mod jump;
mod ladder;
mod method;
mod natural;
mod per_square;
mod puzzle;
mod refusals;
mod sample;
pub mod shares;
mod split;
mod sum;
pub(crate) mod unique;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use method::HOPELESS;
pub use method::Method;
pub use natural::{Natural, bytes_of};
pub use per_square::SquareCounts;
use puzzle::Counted;
pub(crate) use puzzle::check_symmetric;
use queens_board::published;
use queens_count::Size;
use queens_count::colour_split::{Engine, Plan, fastest_join, least_memory};
use queens_runtime::{Limits, Listener, Resources, Stopwatch, machine};
pub use refusals::why_no_ledger;
pub use sample::Sampler;
use sum::{Tally, Watch};

use crate::campaign::{Planner, Worker};
use crate::{CancelToken, Error, Hardware, Join, Kernel, Progress, Puzzle, Rules, Turn};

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
    n: usize,
    /// The puzzle, unless it is a blank board of queens.
    special: Option<Puzzle>,
    unique: bool,
    turn: Option<Turn>,
    dark_rows: Option<u64>,
    method: Option<Method>,
    join: Option<Join>,
    hardware: Hardware,
    ledger: Option<PathBuf>,
    limits: Limits,
    warnings: Listener,
}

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
    /// The kernel used. Only the colour split on the processor has one.
    pub kernel: Option<Kernel>,
    /// What did the colour split, as a ledger would name it: such as `avx2` or `gpu-NVIDIA-H100`.
    pub engine: Option<String>,
    /// The threads used.
    pub threads: usize,
    /// The work done: squares tried, terms of a permanent, the tree join's tests of 512 pairs of placements
    /// each, or the star join's placements of all but two queens. It is 0 on GPUs, with a ledger and for
    /// [symmetric](Counter::symmetric) solutions.
    pub work: u128,
    /// The time taken.
    pub elapsed: Duration,
    pub(crate) work_is_known: bool,
}

impl Counter {
    /// Counts the solutions on a board of side `n`, from 0 to 32.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            special: None,
            unique: false,
            turn: None,
            dark_rows: None,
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
        let ordinary = puzzle.is_blank() && puzzle.rules() == Rules::default();
        Self { special: (!ordinary).then(|| puzzle.clone()), ..Self::new(puzzle.size()) }
    }

    /// Counts solutions that are rotations or reflections of each other as one. The board must be blank,
    /// and not for semiqueens.
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts only the solutions that `turn` leaves unchanged. It is for a blank board of queens.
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
    /// [campaign](crate::campaign). It is for all solutions of a blank board of queens.
    pub fn ledger(self, dir: impl AsRef<Path>) -> Self {
        Self { ledger: Some(dir.as_ref().into()), ..self }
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
        self.validate()?;
        if let Some(dir) = &self.ledger {
            return self.limits.apply(|cancel| self.count_in(dir, cancel, on_progress));
        }
        let mut engines = Vec::new();
        if self.hardware.is_gpu() {
            self.validate_for_gpus()?;
            engines = self.hardware.start(self.n, None, 0, &self.warnings, &self.limits.cancel)?;
        }
        self.run_on(engines.iter_mut().map(|engine| engine.as_mut() as _).collect(), on_progress)
    }

    /// With any `engines`, each does the colour split's tasks on a thread of its own.
    pub(crate) fn run_on(
        &self,
        engines: Vec<&mut dyn Engine>,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Count, Error> {
        let (join, lent) =
            (self.chosen_join(!engines.is_empty()), engines.first().map(|engine| engine.name().to_owned()));
        self.limits.apply(|cancel| {
            cancel.check()?;
            let (stopwatch, watch) = (Stopwatch::start(), &mut Watch { cancel, on_progress });
            let Counted { solutions, method, join, threads, work } = match &self.special {
                Some(puzzle) => puzzle::count(self, puzzle, watch)?,
                None => self.count_queens(engines, join, watch)?,
            };
            let kernel = (join.is_some() && lent.is_none()).then(|| self.hardware.chosen_kernel());
            Ok(Count {
                solutions,
                published: self.published(),
                method,
                join,
                kernel,
                work_is_known: lent.is_none() && self.turn.is_none(),
                engine: lent.or(kernel.map(|kernel| kernel.name().into())),
                threads,
                work,
                elapsed: stopwatch.elapsed(),
            })
        })
    }

    fn count_queens(
        &self,
        engines: Vec<&mut dyn Engine>,
        join: Join,
        watch: &mut Watch<'_>,
    ) -> Result<Counted, Error> {
        let (size, method) = (Size::new(self.n)?, self.method.unwrap_or_default());
        method.check_feasible(size)?;
        if let Some(turn) = self.turn {
            let (solutions, threads) =
                unique::unchanged_by(turn, size, machine::threads(self.hardware.threads)?, watch)?;
            return Ok(Counted {
                solutions: solutions.into(),
                method: Method::Search,
                join: None,
                threads,
                work: 0,
            });
        }
        let (threads, Tally { mut solutions, work }) = match method.rung() {
            Some(rung) => (1, ladder::count(rung, size, watch)?),
            None if !engines.is_empty() => {
                (engines.len(), split::on_engines(self.plan(size, join)?, engines, watch)?)
            }
            None => {
                let plan = self.plan(size, join)?;
                let resources = self.resources(&plan)?;
                (resources.threads, split::on_cpu(plan, self.hardware.chosen_kernel(), resources, watch)?)
            }
        };
        if self.unique {
            solutions = unique::count(size, solutions, threads, watch.cancel)?;
        }
        let join = (method == Method::ColourSplit).then_some(join);
        Ok(Counted { solutions: solutions.into(), method, join, threads, work })
    }

    fn count_plan(&self, plan: Plan, resources: Resources, watch: &mut Watch<'_>) -> Result<Counted, Error> {
        let join = Some(plan.join());
        let Tally { solutions, work } = split::on_cpu(plan, self.hardware.chosen_kernel(), resources, watch)?;
        Ok(Counted {
            solutions: solutions.into(),
            method: Method::ColourSplit,
            join,
            threads: resources.threads,
            work,
        })
    }

    /// Plans, resumes and totals a campaign.
    fn count_in(
        &self,
        dir: &Path,
        cancel: &CancelToken,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Count, Error> {
        let campaign = Planner::new(self.n).preferring(self.join).plan_in(dir)?;
        let campaign = campaign.cancel_token(cancel).with_warnings(&self.warnings);
        let (worked, mut total) =
            Worker::new(&campaign).hardware(&self.hardware).finish(self.join, on_progress)?;
        let stopwatch = Stopwatch::start();
        if self.unique {
            total = campaign.unique_of(total, self.hardware.threads)?;
        }
        Ok(Count {
            solutions: total.solutions.into(),
            published: total.published,
            method: Method::ColourSplit,
            join: self.join.or(Some(campaign.join())),
            kernel: (!self.hardware.is_gpu()).then(|| self.hardware.chosen_kernel()),
            engine: Some(worked.engine),
            threads: worked.threads,
            work: 0,
            elapsed: worked.elapsed + stopwatch.elapsed(),
            work_is_known: false,
        })
    }

    fn published(&self) -> Option<u128> {
        let rules = match &self.special {
            Some(puzzle) => puzzle.is_blank().then(|| puzzle.rules())?,
            None => Rules::default(),
        };
        match self.turn {
            Some(Turn::Half) => published::half_turn_solutions(self.n),
            Some(Turn::Quarter) => published::quarter_turn_solutions(self.n),
            None => {
                published::solutions_under(self.n, rules, self.unique).filter(|_| self.dark_rows.is_none())
            }
        }
    }

    /// A single row set leaves the star join's other 15 lanes empty.
    fn chosen_join(&self, on_engines: bool) -> Join {
        self.join.unwrap_or(if self.dark_rows.is_some() {
            Join::Tree
        } else {
            fastest_join(self.n, (!on_engines).then(|| self.hardware.chosen_kernel()))
        })
    }

    fn plan(&self, size: Size, join: Join) -> Result<Plan, Error> {
        Ok(match self.dark_rows {
            Some(mask) => Plan::of_dark_rows(size, join, mask)?,
            None => Plan::coarse(size, join),
        })
    }

    fn resources(&self, plan: &Plan) -> Result<Resources, Error> {
        let instant = plan.cost() < sum::INSTANT;
        if instant && self.hardware.memory.is_none() {
            // Asking the machine what it has would take longer than the count.
            return Ok(Resources { threads: 1, memory_per_thread: least_memory(self.n) });
        }
        let resources = Resources::choose(self.n, self.hardware.threads, self.hardware.memory, 0)?;
        Ok(Resources { threads: if instant { 1 } else { resources.threads }, ..resources })
    }
}
