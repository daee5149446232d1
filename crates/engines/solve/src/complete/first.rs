//! The lexicographically first solution.
//!
//! Take the leftmost open square of each row in turn. If that fills the board, nothing comes before it.
//! If not, the longest start of it that can be completed is also the start of the first solution, and the
//! square after that is not in it. So keep the one, block the other, and go again.

use std::collections::VecDeque;

use queens_board::{CancelToken, Cancelled, Puzzle, Solution, Square};

use super::open::{OpenBoard, square};
use super::schedule::decide;
use super::{Halt, Outcome, complete};

/// Finds the solution that row-by-row backtracking would meet first, or proves that there is none.
///
/// # Errors
/// As for [`complete`].
pub fn first(puzzle: &Puzzle, cancel: &CancelToken) -> Result<Outcome, Halt> {
    let (mut witness, mut steps) = match complete(puzzle, None, cancel)? {
        Outcome { solution: Some(solution), steps, .. } => (solution, steps),
        none => return Ok(none),
    };
    let mut queens = puzzle.queens().to_vec();
    let mut narrowed = puzzle.without_queens();
    loop {
        let settled = queens.len();
        if let Some(solution) = extend_leftmost(&narrowed, &mut queens, cancel)? {
            return Ok(Outcome { solution: Some(solution), method: "leftmost", steps });
        }
        // The first `possible` queens can be completed, and the first `impossible` cannot.
        let agrees = |queen: &&Square| witness.columns()[queen.row] as usize == queen.column;
        let mut possible = settled + queens[settled..].iter().take_while(agrees).count();
        let mut impossible = queens.len();
        // Long starts leave few rows, so their questions are the cheap ones: back off from that end.
        let mut stride = 1;
        while impossible - possible > 1 {
            let length = impossible - stride.min((impossible - possible) / 2);
            let outcome = decide(&narrowed, &queens[..length], 0, cancel)?;
            steps += outcome.steps;
            match outcome.solution {
                Some(solution) => (possible, witness) = (length, solution),
                None => (impossible, stride) = (length, 2 * stride),
            }
        }
        narrowed = narrowed.block([queens[possible]]).expect("an open square is on the board");
        queens.truncate(possible);
    }
}

/// Adds the leftmost open square of each empty row, until a row has none or the board is solved.
fn extend_leftmost(
    puzzle: &Puzzle,
    queens: &mut Vec<Square>,
    cancel: &CancelToken,
) -> Result<Option<Solution>, Cancelled> {
    let Ok(mut board) = OpenBoard::new(puzzle, queens) else { unreachable!("these queens can be completed") };
    let mut columns = VecDeque::from(board.empty_columns());
    for row in board.empty_rows() {
        cancel.check()?;
        let leftmost = columns.iter().position(|&column| board.is_open(square(row, column)));
        let Some(column) = leftmost.and_then(|index| columns.remove(index)) else { return Ok(None) };
        board.give(square(row, column));
        queens.push(square(row, column));
    }
    Ok(Some(board.solution(&[])))
}
