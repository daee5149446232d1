//! Counting on this machine: options, threads and progress around the engines.

mod method;
mod natural;
mod pool;
mod progress;
mod puzzle;
mod tasks;

use std::time::{Duration, Instant};

pub(crate) use method::HOPELESS;
pub use method::Method;
pub use natural::Natural;
use pool::{Tally, Watch};
pub use progress::Progress;
use puzzle::Counted;
pub(crate) use puzzle::check_symmetric;
use queens_count::colour_split::{Engine, Join, Plan, fastest_join, least_memory};
use queens_count::symmetric::{self, Turn};
use queens_count::{CancelToken, Kernel, Size};
use queens_list::published;
use queens_machine::Resources;
use tasks::{Climb, Delegated, Split, Symmetric};

use crate::{Error, Piece, Puzzle, Rules};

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
    dark_rows: Option<u64>,
    method: Option<Method>,
    join: Option<Join>,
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
    pub solutions: Natural,
    /// What has been published for the same question, if anything. It had no part in the result.
    pub published: Option<u128>,
    /// The method used.
    pub method: Method,
    /// The join used. Only the colour split has one.
    pub join: Option<Join>,
    /// The kernel used. Only the colour split has one.
    pub kernel: Option<Kernel>,
    /// The threads used.
    pub threads: usize,
    /// The work done: squares tried, terms of a permanent, the tree join's tests of 512 pairs of placements
    /// each, or the star join's placements of all but two queens.
    pub work: u128,
    /// The time taken.
    pub elapsed: Duration,
}

impl Counter {
    /// Counts the solutions on a board of side `n`, from 0 to 32.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            special: None,
            unique: false,
            dark_rows: None,
            method: None,
            join: None,
            kernel: None,
            threads: None,
            memory: None,
            time_limit: None,
            cancel: None,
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

    /// Counts only the solutions whose queens on dark squares (row + column even, from 0) lie in exactly
    /// the rows of `mask`. Bit r is row r.
    pub fn dark_rows(self, mask: u64) -> Self {
        Self { dark_rows: Some(mask), ..self }
    }

    /// One of [`Method::ALL`], for a blank board of queens only. The default is the fastest.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// For the colour split only. The default is the faster one for the board.
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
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
    pub fn run_with_progress(&self, on_progress: impl FnMut(Progress)) -> Result<Count, Error> {
        self.run_on(Vec::new(), on_progress)
    }

    /// Refuses a count that [`run_on`](Self::run_on) cannot give to engines. It is no public interface.
    #[doc(hidden)]
    pub fn check_for_engines(&self) -> Result<(), Error> {
        self.validate()?;
        if self.special.is_some() || self.method.is_some_and(|method| method != Method::ColourSplit) {
            return Err(Error::Invalid("a GPU counts only a blank board of queens, by colour-split".into()));
        }
        self.plan(Size::new(self.n)?, Join::Tree).map(drop)
    }

    /// With any `engines`, each does the colour split's tasks on a thread of its own. This is for the `queens`
    /// program, and is no public interface.
    #[doc(hidden)]
    pub fn run_on(
        &self,
        engines: Vec<&mut dyn Engine>,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Count, Error> {
        let start = Instant::now();
        self.validate()?;
        let deadline = self.time_limit.and_then(|limit| start.checked_add(limit));
        let mut watch = Watch { cancel: self.cancel.as_ref(), deadline, on_progress: &mut on_progress };
        let join = self.chosen_join(!engines.is_empty());
        let (Counted { solutions, method, threads, work }, kernel) = match &self.special {
            Some(puzzle) => {
                let threads = self.threads.unwrap_or_else(queens_machine::cores);
                (puzzle::count(puzzle, self.unique, threads, &mut watch)?, None)
            }
            None => self.count_queens(engines, join, watch)?,
        };
        let published = self.published();
        let join = (method == Method::ColourSplit).then_some(join);
        Ok(Count { solutions, published, method, join, kernel, threads, work, elapsed: start.elapsed() })
    }

    fn count_queens(
        &self,
        engines: Vec<&mut dyn Engine>,
        join: Join,
        mut watch: Watch<'_>,
    ) -> Result<(Counted, Option<Kernel>), Error> {
        let (size, method) = (Size::new(self.n)?, self.method.unwrap_or_default());
        method.check_feasible(size)?;
        let (Tally { mut solutions, work }, kernel, threads) = match method.rung() {
            Some(rung) => (pool::run(&Climb { rung, size }, 1, &mut watch)?, None, 1),
            None if !engines.is_empty() => {
                let threads = engines.len();
                (Delegated::new(self.plan(size, join)?, engines).sum(&mut watch)?, None, threads)
            }
            None => {
                let (plan, kernel) = (self.plan(size, join)?, self.kernel.unwrap_or_else(Kernel::best));
                let resources = self.resources(&plan)?;
                let tally = pool::run(&Split::new(plan, kernel, resources), resources.threads, &mut watch)?;
                (tally, Some(kernel), resources.threads)
            }
        };
        if self.unique {
            solutions = distinct(size, solutions, threads, Watch { on_progress: &mut |_| (), ..watch })?;
        }
        Ok((Counted { solutions: solutions.into(), method, threads, work }, kernel))
    }

    fn published(&self) -> Option<u128> {
        let rules = match &self.special {
            Some(puzzle) => puzzle.is_blank().then(|| puzzle.rules())?,
            None => Rules::default(),
        };
        published::solutions(self.n, rules, self.unique).filter(|_| self.dark_rows.is_none())
    }

    fn validate(&self) -> Result<(), Error> {
        queens_machine::check_threads(self.threads)?;
        self.kernel.map_or(Ok(()), Kernel::check)?;
        if let Some(puzzle) = self.special.as_ref().filter(|_| self.unique) {
            check_symmetric(puzzle)?;
        }
        let special = self.special.as_ref().map(|puzzle| match puzzle.rules() {
            Rules { torus: true, .. } => "on a torus".into(),
            Rules { piece: Piece::Queen, .. } => "with given queens or forbidden squares".into(),
            Rules { piece, .. } => format!("for {piece}s"),
        });
        let reason = match (self.method, self.dark_rows, special) {
            (Some(method), ..) if !Method::ALL.contains(&method) => {
                format!("the {method} method cannot be asked for: it is chosen where it suits the board")
            }
            (_, Some(_), Some(special)) => {
                format!("dark rows are for a blank board of queens, and cannot be counted {special}")
            }
            (Some(method), _, Some(special)) => {
                format!(
                    "the {method} method is for a blank board of queens, and cannot count {special}; use auto"
                )
            }
            (_, Some(_), _) if self.unique => {
                "unique solutions cannot be counted by dark rows: a rotation changes them".into()
            }
            (Some(method), Some(_), _) if method != Method::ColourSplit => {
                format!("only colour-split can count by dark rows, not {method}")
            }
            (_, _, Some(special)) if self.join.is_some() => {
                format!("a join is for a blank board of queens, and cannot count {special}; use auto")
            }
            (Some(method), ..) if self.join.is_some() && method != Method::ColourSplit => {
                format!("only colour-split has a join, not {method}")
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid(reason))
    }

    /// A single row set leaves the star join's other 15 lanes empty.
    fn chosen_join(&self, on_engines: bool) -> Join {
        self.join.unwrap_or(if self.dark_rows.is_some() {
            Join::Tree
        } else {
            fastest_join(self.n, (!on_engines).then(|| self.kernel.unwrap_or_else(Kernel::best)))
        })
    }

    fn plan(&self, size: Size, join: Join) -> Result<Plan, Error> {
        Ok(match self.dark_rows {
            Some(mask) => Plan::of_dark_rows(size, join, mask)?,
            None => Plan::coarse(size, join),
        })
    }

    fn resources(&self, plan: &Plan) -> Result<Resources, Error> {
        let instant = plan.cost() < pool::INSTANT;
        if instant && self.memory.is_none() {
            // Asking the machine what it has would take longer than the count.
            return Ok(Resources { threads: 1, memory_per_thread: least_memory(self.n) });
        }
        let resources = Resources::choose(self.n, self.threads, self.memory, 0)?;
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
