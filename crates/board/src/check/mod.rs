//! The independent checker: plain coordinate arithmetic that shares nothing with any solver.
//!
//! For each direction it marks the line of every piece in a bit set, so the verdict takes linear time. Only where a line is met
//! twice does it sort those lines, to count and name the pairs.

mod attacks;
mod fault;

pub use fault::{Fault, Line};

use crate::{Diagonal, Puzzle, Solution, Square};

/// How many faults are named. The rest are only counted.
pub const MAX_NAMED: usize = 100;

/// What is wrong with a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    /// The first [`MAX_NAMED`].
    pub named: Vec<Fault>,
    /// How many attacks there are: one for each pair of pieces and line that they share.
    pub attacks: u64,
    /// How many pieces stand on forbidden squares, and how many given ones are missing.
    pub breaches: u64,
}

/// Whether `solution` has a piece in every row, and meets every rule and constraint of `puzzle`.
pub fn solves(puzzle: &Puzzle, solution: &Solution) -> bool {
    let (n, columns) = (puzzle.size(), solution.columns());
    columns.len() == n
        && columns.iter().all(|&column| (column as usize) < n)
        && faults(puzzle, solution.queens()).named.is_empty()
}

/// Names the first pair of given queens that attack each other, or else a given queen on a forbidden square.
pub fn contradiction(puzzle: &Puzzle) -> Option<String> {
    let faults = faults(puzzle, puzzle.queens().iter().copied());
    let (fault, piece) = (faults.named.first()?, puzzle.rules().piece);
    let plural = if matches!(fault, Fault::Attack { .. }) { "s" } else { "" };
    Some(format!("the given {piece}{plural} {}", fault.describe(puzzle.size())))
}

/// The faults of `queens`, which must be on the board, distinct, and in order of row and then column.
pub fn faults(puzzle: &Puzzle, queens: impl Iterator<Item = Square> + Clone) -> Faults {
    let mut faults = attacks::find(puzzle.size(), puzzle.rules(), queens.clone());
    if puzzle.is_blank() {
        return faults;
    }
    let mut record = |fault| {
        faults.breaches += 1;
        if faults.named.len() < MAX_NAMED {
            faults.named.push(fault);
        }
    };
    let mut is_blocked = membership(puzzle.blocked().iter().copied());
    for queen in queens.clone() {
        if is_blocked(queen) {
            record(Fault::Blocked(queen));
        } else if is_excluded(puzzle, queen) {
            record(Fault::Excluded(queen));
        }
    }
    let mut is_taken = membership(queens);
    puzzle
        .queens()
        .iter()
        .filter(|&&given| !is_taken(given))
        .for_each(|&given| record(Fault::Missing(given)));
    faults
}

pub(crate) fn is_excluded(puzzle: &Puzzle, Square { row, column }: Square) -> bool {
    [Diagonal::Rising(row + column), Diagonal::Falling(row + puzzle.size() - 1 - column)]
        .iter()
        .any(|diagonal| puzzle.excluded().binary_search(diagonal).is_ok())
}

/// Tells whether a square is among the sorted `squares`. It must be asked in order, and so reads them once.
fn membership(squares: impl Iterator<Item = Square>) -> impl FnMut(Square) -> bool {
    let mut squares = squares.peekable();
    move |wanted| {
        while squares.next_if(|&square| square < wanted).is_some() {}
        squares.peek() == Some(&wanted)
    }
}
