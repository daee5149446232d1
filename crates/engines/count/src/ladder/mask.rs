//! Rung 5: the array, plus a table of the squares still free.
//!
//! Most squares tried are attacked. Crossing them out once, when a queen is placed, makes each test a
//! single look-up. Every step works on its own copy of the table, so backtracking has nothing to undo.

use super::{Flow, Observer};
use crate::size::Size;

type FreeSquares = [[bool; Size::MAX]; Size::MAX];

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    fill(n, &mut Vec::with_capacity(n), &[[true; Size::MAX]; Size::MAX], observer)
}

fn fill(n: usize, columns: &mut Vec<usize>, free: &FreeSquares, observer: &mut impl Observer) -> Flow {
    let row = columns.len();
    if row == n {
        return observer.solved(1);
    }
    for column in 0..n {
        observer.tried(row, column)?;
        if free[row][column] {
            let mut still_free = *free;
            cross_out(&mut still_free[row + 1..n], n, column);
            columns.push(column);
            observer.placed(row, column);
            fill(n, columns, &still_free, observer)?;
            columns.pop();
            observer.removed(row, column);
        }
    }
    Flow::Continue(())
}

/// Crosses out what a queen in `column` attacks in the rows below her.
fn cross_out(rows_below: &mut [[bool; Size::MAX]], n: usize, column: usize) {
    for (distance, free) in (1..).zip(rows_below) {
        free[column] = false;
        if column >= distance {
            free[column - distance] = false;
        }
        if column + distance < n {
            free[column + distance] = false;
        }
    }
}
