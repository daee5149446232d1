//! Rung 1: build every board with one queen in each row, then test it.
//!
//! It follows the puzzle's wording and nothing more. There are n^n such boards, and the test looks
//! from every queen along every line, as a person would.

use super::{Flow, Grid, Observer};

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    every_board(&mut vec![vec![false; n]; n], 0, is_solution, observer)
}

/// Fills the rows from `row` down in every way, and reports the boards that pass `test`.
pub(super) fn every_board(
    board: &mut Grid,
    row: usize,
    test: fn(&Grid) -> bool,
    observer: &mut impl Observer,
) -> Flow {
    if row == board.len() {
        return if test(board) { observer.solved(1) } else { Flow::Continue(()) };
    }
    for column in 0..board.len() {
        observer.tried(row, column)?;
        board[row][column] = true;
        observer.placed(row, column);
        every_board(board, row + 1, test, observer)?;
        board[row][column] = false;
        observer.removed(row, column);
    }
    Flow::Continue(())
}

fn is_solution(board: &Grid) -> bool {
    let mut attacks = 0;
    for row in 0..board.len() {
        for column in 0..board.len() {
            if board[row][column] {
                attacks += queens_in_sight(board, row, column);
            }
        }
    }
    attacks == 0
}

fn queens_in_sight(board: &Grid, row: usize, column: usize) -> usize {
    const DIRECTIONS: [(isize, isize); 8] =
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let mut queens = 0;
    for (down, right) in DIRECTIONS {
        let square = |distance| {
            board
                .get(row.checked_add_signed(down * distance)?)?
                .get(column.checked_add_signed(right * distance)?)
        };
        queens += (1..).map_while(square).filter(|&&queen| queen).count();
    }
    queens
}
