//! The lexicographically first solution of a blank board.
//!
//! Backtracking by rows spends nearly all its time below a few early queens that cannot be completed. Here the
//! rows are still settled from the top, but whether a queen can stay is put to a search that is free to work in
//! any order. The solution which that search finds is a witness: where it agrees with the next square to try,
//! no search is needed.

mod board;
mod relaxation;

use board::Board;
use queens_board::{Rules, Solution};
use queens_count::{CancelToken, Cancelled};
use relaxation::{Relaxation, Shares};

use crate::bits::ones;
use crate::complete::Outcome;

/// A row's squares fill a word at this size.
pub const MAX_SIZE: usize = 64;

/// With fewer open rows than this, searching is quicker than solving the relaxation.
const WORTH_RELAXING: u32 = 18;

/// The first solution for queens or superqueens on a board of side `n`, which is at most [`MAX_SIZE`].
pub fn first(n: usize, rules: Rules, cancel: &CancelToken) -> Result<Outcome, Cancelled> {
    let mut search = Search { witness: vec![0; n], steps: 0, relaxation: Relaxation::default(), cancel };
    let solution = search.settle_rows(Board::new(n, rules))?;
    Ok(Outcome { solution, method: "prefix-search", steps: search.steps })
}

struct Search<'a> {
    /// The last solution found. A search that fails leaves it alone.
    witness: Vec<u32>,
    steps: u64,
    relaxation: Relaxation,
    cancel: &'a CancelToken,
}

impl Search<'_> {
    fn settle_rows(&mut self, mut board: Board) -> Result<Option<Solution>, Cancelled> {
        if !self.completes(&board, None)? {
            return Ok(None);
        }
        for row in 0..self.witness.len() {
            for column in ones(board.open(row)) {
                if self.witness[row] as usize == column || self.completes_with(&board, row, column, None)? {
                    break;
                }
                board.close(row, column);
            }
            board = board.with_queen(row, self.witness[row] as usize);
        }
        Ok(Some(self.witness.clone().into()))
    }

    fn completes_with(
        &mut self,
        board: &Board,
        row: usize,
        column: usize,
        shares: Option<&Shares>,
    ) -> Result<bool, Cancelled> {
        self.steps += 1;
        let found = self.completes(&board.with_queen(row, column), shares)?;
        if found {
            self.witness[row] = column as u32;
        }
        Ok(found)
    }

    /// Whether the open rows can be filled. `shares` solve the relaxation of a board with a queen less.
    fn completes(&mut self, board: &Board, shares: Option<&Shares>) -> Result<bool, Cancelled> {
        self.cancel.check()?;
        let Some(line) = board.tightest_line() else { return Ok(true) };
        if line.choices > 1 && board.open_rows().count_ones() >= WORTH_RELAXING && !board.is_torus() {
            let Some(shares) = self.relaxation.solve(board, shares) else { return Ok(false) };
            let mut squares: Vec<_> = board.squares(line).collect();
            squares.sort_by(|&a, &b| shares.of(b).total_cmp(&shares.of(a)));
            return self.completes_with_any(board, squares.into_iter(), Some(&shares));
        }
        self.completes_with_any(board, board.squares(line), shares)
    }

    fn completes_with_any(
        &mut self,
        board: &Board,
        squares: impl Iterator<Item = (usize, usize)>,
        shares: Option<&Shares>,
    ) -> Result<bool, Cancelled> {
        for (row, column) in squares {
            if self.completes_with(board, row, column, shares)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
