//! Finding one solution: the options, and the choice of an engine for them.

mod found;
mod random;
mod trace;

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

pub use found::Found;
use queens_board::{CancelToken, Puzzle, Rules, Square, check};
use queens_runtime::{Limits, Stopwatch};
use queens_solve::complete::{self, Halt, Outcome};
use queens_solve::{construct, first};
pub use trace::Step;

use crate::{Error, Method};

/// A search for one solution, and its options.
///
/// ```
/// use queens::{Puzzle, Solver, Square};
///
/// let puzzle = Puzzle::new(8)?.place([Square::new(4, 1), Square::new(3, 3)])?;
/// let found = Solver::for_puzzle(&puzzle).first().run()?.solution.expect("Nauck's puzzle has two");
/// assert!(found.columns().eq([4, 0, 7, 3, 1, 6, 2, 5]));
/// assert!(Solver::new(Puzzle::new(3)?).run()?.solution.is_none());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a solver does nothing until it is run"]
pub struct Solver {
    puzzle: Puzzle,
    goal: Goal,
    limits: Limits,
}

#[derive(Clone, Copy, Debug)]
enum Goal {
    Any,
    First,
    Random { seed: u64 },
    Climb(Method),
}

/// A finished search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The solution. `None` means that there is proved to be none.
    pub solution: Option<Found>,
    /// Why there is none, where a theorem or a clash among the given queens shows it without a search.
    pub reason: Option<String>,
    /// Whether the solution was drawn at random with every solution equally likely.
    pub uniform: bool,
    /// The name of the method that gave the answer. More may be added.
    pub method: &'static str,
    /// The work done, in that method's own unit. For a rung of the ladder it is the squares tried.
    pub steps: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Solver {
    /// Finds any solution, in the quickest way. That of a blank board comes from a formula, at any size.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, goal: Goal::Any, limits: Limits::default() }
    }

    /// Like [`new`](Self::new), with a copy of `puzzle`, as a counter, a lister and a checker take it.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.clone())
    }

    /// Finds the lexicographically first solution. The last call of this, [`random`](Self::random) and
    /// [`method`](Self::method) counts.
    pub fn first(self) -> Self {
        Self { goal: Goal::First, ..self }
    }

    /// Finds a solution that varies with `seed`, and is the same on every platform. [`Solved::uniform`] tells
    /// whether all were equally likely. The board's side may be up to 10^8.
    pub fn random(self, seed: u64) -> Self {
        Self { goal: Goal::Random { seed }, ..self }
    }

    /// Finds the first solution with a rung of the ladder: any method but the colour split. The rungs take
    /// queens on a blank, flat board, with a side of up to 32.
    pub fn method(self, method: Method) -> Self {
        Self { goal: Goal::Climb(method), ..self }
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

    /// The puzzle to be solved.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Searches, and returns when there is an answer. What a search finds has passed the checker.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the puzzle is past a limit or does not go with the options, and
    /// [`Error::GaveUp`] if a search ended with neither a solution nor a proof.
    pub fn run(&self) -> Result<Solved, Error> {
        if let (Goal::Climb(method), None) = (self.goal, self.limits.time) {
            trace::check_feasible(&self.puzzle, method)?;
        }
        self.timed(|cancel| match (self.goal, self.evident_fault()) {
            (Goal::Climb(method), _) => {
                self.checked(trace::climb(&self.puzzle, method, cancel, |_| ControlFlow::Continue(()))?)
            }
            (_, Some(fault)) => Ok(Solved::ruled_out(fault)),
            (Goal::Any, None) => self.any(cancel),
            (Goal::First, None) => self.first_solution(cancel),
            (Goal::Random { seed }, None) => {
                let (outcome, uniform) = random::draw(&self.puzzle, seed, cancel)?;
                Ok(Solved { uniform, ..self.checked(outcome)? })
            }
        })
    }

    /// Runs the chosen [`method`](Self::method), or else [`Method::Pruned`], and calls `on_step` on this thread
    /// for all that it does. The search waits for each call, so a viewer can pause it or step through it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::{Puzzle, Solver, Step};
    ///
    /// let mut tries = 0;
    /// Solver::new(Puzzle::new(8)?).run_with_trace(|step| {
    ///     tries += u32::from(matches!(step, Step::Try(_)));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(tries, 876);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run), and [`Error::Cancelled`] if `on_step` breaks off.
    pub fn run_with_trace(&self, mut on_step: impl FnMut(Step) -> ControlFlow<()>) -> Result<Solved, Error> {
        let method = match self.goal {
            Goal::Climb(method) => method,
            Goal::Any | Goal::First => Method::Pruned,
            Goal::Random { .. } => return Err(Error::Invalid("a random search cannot be traced".into())),
        };
        // Kept apart from the limits, which would take it for the end of the time.
        let mut broke_off = false;
        let solved = self.timed(|cancel| {
            let watch = |step| {
                broke_off = on_step(step).is_break();
                if broke_off { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            self.checked(trace::climb(&self.puzzle, method, cancel, watch)?)
        });
        if broke_off { Err(Error::Cancelled) } else { solved }
    }

    /// Some of the given queens that already cannot be completed, of which none can be left out. The list is
    /// empty if there is no solution even without them, and `None` if the puzzle can be solved.
    ///
    /// ```
    /// use queens::{Puzzle, Solver, Square};
    ///
    /// let puzzle = Puzzle::new(4)?.place([Square::new(0, 0), Square::new(1, 3)])?;
    /// assert_eq!(Solver::new(puzzle).explain()?, Some(vec![Square::new(0, 0)]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn explain(&self) -> Result<Option<Vec<Square>>, Error> {
        let (n, rules) = (self.puzzle.size(), self.puzzle.rules());
        match construct::construct(n, rules) {
            None => Ok(Some(Vec::new())),
            Some(_) if self.puzzle.is_blank() => Ok(None),
            Some(_) => self.limits.apply(|cancel| complete::explain(&self.puzzle, cancel).map_err(halted)),
        }
    }

    /// Writes the puzzle as a formula in DIMACS CNF, so that any SAT solver can confirm an answer.
    ///
    /// # Errors
    /// That of `sink`, or one that wraps an [`Error`] if the puzzle is too large or the work is stopped.
    pub fn write_dimacs(&self, sink: impl io::Write) -> io::Result<()> {
        let written = self.limits.apply(|cancel| {
            let mut sink = io::BufWriter::new(Stoppable { sink, cancel });
            match complete::write_dimacs(&self.puzzle, &mut sink)
                .and_then(|()| io::Write::flush(&mut sink).map_err(Halt::Output))
            {
                Ok(()) => Ok(Ok(())),
                Err(Halt::Output(_)) if cancel.is_cancelled() => Err(Error::Cancelled),
                Err(Halt::Output(error)) => Ok(Err(error)),
                Err(halt) => Err(halted(halt)),
            }
        });
        written.map_err(io::Error::other)?
    }

    fn timed(&self, work: impl FnOnce(&CancelToken) -> Result<Solved, Error>) -> Result<Solved, Error> {
        let start = Stopwatch::start();
        self.limits.cancel.check()?;
        let solved = self.limits.apply(work)?;
        Ok(Solved { elapsed: start.elapsed(), ..solved })
    }

    /// What rules out a solution without a search: the name of the method, and the reason.
    fn evident_fault(&self) -> Option<(&'static str, String)> {
        let clash = check::contradiction(&self.puzzle).map(|clash| ("check", clash));
        let theorem = || construct::obstruction(self.puzzle.size(), self.puzzle.rules());
        clash.or_else(|| Some(("theorem", theorem()?.into())))
    }

    fn any(&self, cancel: &CancelToken) -> Result<Solved, Error> {
        if !self.puzzle.is_blank() {
            return self.checked(complete::complete(&self.puzzle, None, cancel).map_err(halted)?);
        }
        let construction = construct::construct(self.puzzle.size(), self.puzzle.rules());
        Ok(Solved::new(construction.map(Found::constructed), "construction", 0))
    }

    fn first_solution(&self, cancel: &CancelToken) -> Result<Solved, Error> {
        let (n, rules, blank) = (self.puzzle.size(), self.puzzle.rules(), self.puzzle.is_blank());
        if blank && construct::is_diagonal(rules) {
            self.any(cancel)
        } else if blank && rules == Rules::default() && n <= first::MAX_SIZE {
            self.checked(first::first(n, cancel)?)
        } else {
            self.checked(complete::first(&self.puzzle, cancel).map_err(halted)?)
        }
    }

    /// The only way for a search's board to leave this module.
    fn checked(&self, Outcome { solution, method, steps }: Outcome) -> Result<Solved, Error> {
        if solution.as_ref().is_some_and(|solution| !check::solves(&self.puzzle, solution)) {
            return Err(Error::Machine(format!("the {method} method found a board that is not a solution")));
        }
        Ok(Solved::new(solution.map(Found::stored), method, steps))
    }
}

impl Solved {
    fn new(solution: Option<Found>, method: &'static str, steps: u64) -> Self {
        Self { solution, reason: None, uniform: false, method, steps, elapsed: Duration::ZERO }
    }

    fn ruled_out((method, reason): (&'static str, String)) -> Self {
        Self { reason: Some(reason), ..Self::new(None, method, 0) }
    }
}

fn halted(halt: Halt) -> Error {
    match halt {
        Halt::Cancelled => Error::Cancelled,
        Halt::GaveUp(reason) => Error::GaveUp(reason),
        Halt::TooLarge(reason) => Error::Invalid(reason),
        Halt::Output(error) => Error::Machine(error.to_string()),
    }
}

/// A sink that fails once its token is cancelled.
struct Stoppable<'a, W> {
    sink: W,
    cancel: &'a CancelToken,
}

impl<W: io::Write> io::Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.cancel.check().map_err(io::Error::other)?;
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_board_from_an_engine_is_never_returned() {
        let solution = Some(vec![1, 3, 5, 7, 0, 2, 4, 6].into());
        let checked =
            Solver::new(Puzzle::new(8).unwrap()).checked(Outcome { solution, method: "", steps: 0 });
        assert!(matches!(checked, Err(Error::Machine(_))));
    }

    #[test]
    fn a_trace_stops_at_the_step_that_breaks_off() {
        let solver = Solver::new(Puzzle::new(4).unwrap()).time_limit(Duration::from_secs(3600));
        // 26 tries, 8 queens placed and 4 taken back.
        for last in 1..=38 {
            let mut steps = 0;
            let stopped = solver.run_with_trace(|_| {
                steps += 1;
                if steps == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            assert_eq!((stopped.err(), steps), (Some(Error::Cancelled), last));
        }
    }

    #[test]
    fn a_cancelled_token_stops_a_formula() {
        let token = CancelToken::new();
        token.cancel();
        let error = Solver::new(Puzzle::new(8).unwrap()).cancel_token(&token).write_dimacs(io::sink());
        assert_eq!(error.unwrap_err().downcast::<Error>().ok(), Some(Error::Cancelled));
    }
}
