//! Rung 3: backtracking. Test each queen as it is placed, not the board when it is full.
//!
//! Two queens that attack each other spoil every board that has them, so none of those is built.
//! At n = 8 this tries 15,720 squares, where the rungs below try 19 million.

use super::quick_check::is_safe;
use super::{Flow, Grid, Observer};

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    fill(&mut vec![vec![false; n]; n], 0, observer)
}

fn fill(board: &mut Grid, row: usize, observer: &mut impl Observer) -> Flow {
    if row == board.len() {
        return observer.solved(1);
    }
    for column in 0..board.len() {
        observer.tried(row, column)?;
        if is_safe(board, row, column) {
            board[row][column] = true;
            observer.placed(row, column);
            fill(board, row + 1, observer)?;
            board[row][column] = false;
            observer.removed(row, column);
        }
    }
    Flow::Continue(())
}
