//! The first solution by a rung of the ladder, step by step.

use queens_board::{CancelToken, Puzzle, Rules, Square};
use queens_count::Size;
use queens_count::ladder::{Flow, Observer, Rung};
use queens_solve::complete::Outcome;

use crate::count::HOPELESS;
use crate::{Error, Method};

/// One thing that a rung of the ladder does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The square is tested. The two rungs with bit masks never look at an attacked one.
    Try(Square),
    /// A queen is put on it. The two lowest rungs do that whether or not it is attacked.
    Place(Square),
    /// That queen is taken back.
    Remove(Square),
}

impl Step {
    /// The step's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Try(_) => "try",
            Self::Place(_) => "place",
            Self::Remove(_) => "remove",
        }
    }

    /// Where it happens.
    pub fn square(self) -> Square {
        let (Self::Try(square) | Self::Place(square) | Self::Remove(square)) = self;
        square
    }
}

pub(super) fn climb(
    puzzle: &Puzzle,
    method: Method,
    cancel: &CancelToken,
    on_step: impl FnMut(Step) -> Flow,
) -> Result<Outcome, Error> {
    let (rung, size) = rung(puzzle, method)?;
    let mut follower =
        Follower { columns: Vec::new(), tries: 0, flow: Flow::Continue(()), solved: false, cancel, on_step };
    if rung.search(size, &mut follower).is_break() && !follower.solved {
        return Err(Error::Cancelled);
    }
    let solution = follower.solved.then(|| follower.columns.into());
    Ok(Outcome { solution, method: method.name(), steps: follower.tries })
}

pub(super) fn check_feasible(puzzle: &Puzzle, method: Method) -> Result<(), Error> {
    let ((rung, size), n) = (rung(puzzle, method)?, puzzle.size());
    // The first solution starts with columns 0 and 2 at the earliest, so 2 / n^2 of all boards come before it.
    if matches!(rung, Rung::BruteForce | Rung::QuickCheck)
        && 2.0 * rung.cost(size) > HOPELESS * (n * n).max(1) as f64
    {
        let faster = Method::Bitmask;
        return Err(Error::Invalid(format!(
            "the {method} method would take weeks or longer at n = {n}; use {faster}"
        )));
    }
    Ok(())
}

fn rung(puzzle: &Puzzle, method: Method) -> Result<(Rung, Size), Error> {
    let (n, rules) = (puzzle.size(), puzzle.rules());
    let fault = match (method.rung(), Size::new(n)) {
        (None, _) => "counts solutions without ever building one".into(),
        _ if rules.torus => "does not take a torus".into(),
        _ if rules != Rules::default() => format!("does not take a {}", rules.piece),
        _ if !puzzle.is_blank() => "does not take given queens or forbidden squares".into(),
        (_, Err(_)) => format!("does not take a board of size {n}: the limit is {}", Size::MAX),
        (Some(rung), Ok(size)) => return Ok((rung, size)),
    };
    Err(Error::Invalid(format!("the {method} method {fault}")))
}

/// Keeps the board of a search, and ends it at the first solution.
struct Follower<'a, F> {
    columns: Vec<u32>,
    tries: u64,
    /// A rung can be stopped only when it tries a square, so a wish to stop is kept until then.
    flow: Flow,
    solved: bool,
    cancel: &'a CancelToken,
    on_step: F,
}

impl<F: FnMut(Step) -> Flow> Follower<'_, F> {
    fn report(&mut self, step: Step) {
        if self.flow.is_continue() {
            self.flow = (self.on_step)(step);
        }
    }
}

impl<F: FnMut(Step) -> Flow> Observer for Follower<'_, F> {
    fn tried(&mut self, row: usize, column: usize) -> Flow {
        if self.cancel.is_cancelled() {
            return Flow::Break(());
        }
        self.tries += 1;
        self.report(Step::Try(Square::new(row, column)));
        self.flow
    }

    fn placed(&mut self, row: usize, column: usize) {
        self.columns.push(column as u32);
        self.report(Step::Place(Square::new(row, column)));
    }

    fn removed(&mut self, row: usize, column: usize) {
        self.columns.pop();
        self.report(Step::Remove(Square::new(row, column)));
    }

    fn solved(&mut self, _: u64) -> Flow {
        self.solved = true;
        Flow::Break(())
    }
}
