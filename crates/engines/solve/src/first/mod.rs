//! The lexicographically first solution for queens on a blank, flat board.
//!
//! Backtracking by rows spends nearly all its time below a few early queens that cannot be completed. Here the
//! rows are still settled from the top, but whether a queen can stay is put to a search that is free to work in
//! any order. The solution which that search finds is a witness: where it agrees with the next square to try,
//! no search is needed.

mod board;
mod branching;
mod relaxation;

use board::{Board, Line, Widths};
use queens_board::{CancelToken, Cancelled, Solution};
use relaxation::{Relaxation, Shares};

use crate::bits::ones;
use crate::complete::Outcome;

/// A row's squares fill a word at this size.
pub const MAX_SIZE: usize = 64;

/// With fewer open rows than this, searching is quicker than solving the relaxation.
const WORTH_RELAXING: u32 = 20;

/// The first solution for queens on a flat board of side `n`, which is at most [`MAX_SIZE`].
pub fn first(n: usize, cancel: &CancelToken) -> Result<Outcome, Cancelled> {
    let mut search = Search { witness: [0; MAX_SIZE], steps: 0, relaxation: Relaxation::default(), cancel };
    let solution = search.settle_rows(n)?;
    Ok(Outcome { solution, method: "prefix-search", steps: search.steps })
}

struct Search<'a> {
    /// After a search that succeeds, the columns of the rows that it filled. One that fails leaves rubbish.
    witness: [u8; MAX_SIZE],
    steps: u64,
    relaxation: Relaxation,
    cancel: &'a CancelToken,
}

impl Search<'_> {
    fn settle_rows(&mut self, n: usize) -> Result<Option<Solution>, Cancelled> {
        let (mut board, mut best) = (Board::new(n), None::<[u8; MAX_SIZE]>);
        let mut columns = Vec::with_capacity(n);
        'rows: for row in 0..n {
            for square @ (_, column) in board.squares(Line::Row(row)) {
                if best.is_none_or(|best| usize::from(best[row]) != column) {
                    let next = self.place(&board, square);
                    if !self.completes(next, None)? {
                        continue;
                    }
                    best = Some(self.witness);
                }
                board = board.with_queen(square);
                columns.push(column as u32);
                continue 'rows;
            }
            return Ok(None);
        }
        Ok(Some(columns.into()))
    }

    /// Whether the open rows can be filled. `shares` solve the relaxation of a board with fewer queens.
    fn completes(&mut self, mut board: Board, shares: Option<&Shares>) -> Result<bool, Cancelled> {
        self.cancel.check()?;
        let Some(widths) = self.propagate(&mut board) else { return Ok(false) };
        if board.rows.count_ones() < WORTH_RELAXING {
            return Ok(self.branch_quickly(&board, &widths));
        }
        let Some(shares) = self.relaxation.solve(&board, shares) else { return Ok(false) };
        let Some(line) = branching::choose(&board, &widths) else { return Ok(true) };
        let mut squares: Vec<_> = board.squares(line).collect();
        squares.sort_by(|&a, &b| shares.of(b).total_cmp(&shares.of(a)));
        for square in squares {
            let next = self.place(&board, square);
            if self.completes(next, Some(&shares))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same for a few open rows, after propagation. It ends too soon to need a look at the token.
    fn branch_quickly(&mut self, board: &Board, widths: &Widths) -> bool {
        let Some(line) = branching::choose(board, widths) else { return true };
        board.squares(line).any(|square| {
            let mut next = self.place(board, square);
            self.propagate(&mut next).is_some_and(|widths| self.branch_quickly(&next, &widths))
        })
    }

    /// Fills every line that has one open square. `None` if a line is left with none.
    #[inline(always)]
    fn propagate(&mut self, board: &mut Board) -> Option<Widths> {
        loop {
            let widths = board.widths();
            if (board.rows & !widths.rows[0]) | (board.columns & !widths.columns[0]) != 0 {
                return None;
            }
            let (rows, mut columns) = (board.rows & !widths.rows[1], board.columns & !widths.columns[1]);
            if rows | columns == 0 {
                return Some(widths);
            }
            for row in ones(rows) {
                *board = self.place(board, board.squares(Line::Row(row)).next()?);
            }
            columns &= board.columns;
            for column in ones(columns) {
                *board = self.place(board, board.squares(Line::Column(column)).next()?);
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, board: &Board, square @ (row, column): (usize, usize)) -> Board {
        self.steps += 1;
        self.witness[row] = column as u8;
        board.with_queen(square)
    }
}
