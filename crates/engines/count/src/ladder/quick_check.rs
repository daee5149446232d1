//! Rung 2: the same n^n boards, with a cheaper test.
//!
//! An attack is mutual, so it is enough to look upwards. And one attack settles the matter, so the test
//! stops at the first. Most boards fail within their top rows.

use super::brute_force::every_board;
use super::{Flow, Grid, Observer};

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    every_board(&mut vec![vec![false; n]; n], 0, is_solution, observer)
}

fn is_solution(board: &Grid) -> bool {
    (0..board.len())
        .all(|row| (0..board.len()).all(|column| !board[row][column] || is_safe(board, row, column)))
}

/// Whether no queen in the rows above attacks this square.
pub(super) fn is_safe(board: &Grid, row: usize, column: usize) -> bool {
    (1..=row).all(|up| {
        let above = &board[row - up];
        let left = column >= up && above[column - up];
        let right = column + up < above.len() && above[column + up];
        !(left || above[column] || right)
    })
}
