//! Completing a puzzle with given queens, blocked squares and excluded diagonals, under any rules.
//!
//! The problem is NP-complete and no one search suits every board, so several take turns.
//! Turns are counted in steps, never in seconds: the same question gets the same answer on every machine.

mod bitmask;
mod clauses;
mod cover;
mod dimacs;
mod explain;
mod first;
mod geometry;
mod matching;
mod open;
mod repair;
mod sat;
mod schedule;
#[cfg(test)]
mod tests;
mod torus;

use std::io;

use queens_board::{CancelToken, Cancelled, Puzzle, Solution, Square};

pub use dimacs::write_dimacs;
pub use explain::explain;
pub use first::first;

/// The largest side of a board that can be completed.
pub const MAX_SIZE: usize = 10_000_000;

/// A definite answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A solution, or `None` if it is proved that there is none.
    pub solution: Option<Solution>,
    /// What settled the question.
    pub method: &'static str,
    /// The squares tried, queens placed and conflicts met by all the searches together.
    pub steps: u64,
}

/// Why there is no answer. None of these says that there is no solution.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// The token was cancelled.
    #[error("the work was cancelled")]
    Cancelled,
    /// Local search failed, on a board too large for the searches that can prove a "no".
    #[error("{0}")]
    GaveUp(String),
    /// The puzzle is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// The sink refused what was written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// What a search knows at the end of its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Verdict {
    /// These queens fill the empty rows.
    Solved(Vec<Square>),
    Impossible,
    Undecided,
}

/// Finds some solution, or proves that there is none. Different seeds give varied solutions, though not
/// uniformly.
///
/// # Errors
/// If the board is larger than [`MAX_SIZE`], the search gives up, or it is cancelled.
pub fn complete(puzzle: &Puzzle, seed: Option<u64>, cancel: &CancelToken) -> Result<Outcome, Halt> {
    schedule::decide(puzzle, puzzle.queens(), seed.unwrap_or(0), cancel)
}

fn check_size(puzzle: &Puzzle) -> Result<(), Halt> {
    match puzzle.size() {
        n if n > MAX_SIZE => Err(Halt::TooLarge(format!(
            "a board of size {n} is too large to search: the limit is {MAX_SIZE}"
        ))),
        _ => Ok(()),
    }
}
