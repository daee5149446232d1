//! Rung 4: store each row's column instead of a whole board.
//!
//! The search is the same, but the test compares numbers and no longer walks over empty squares. Two
//! queens share a diagonal when they are as many rows apart as columns.

use super::{Flow, Observer};

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    fill(n, &mut Vec::with_capacity(n), observer)
}

fn fill(n: usize, columns: &mut Vec<usize>, observer: &mut impl Observer) -> Flow {
    let row = columns.len();
    if row == n {
        return observer.solved(1);
    }
    for column in 0..n {
        observer.tried(row, column)?;
        if passes_rook_test(columns, column) && passes_diagonal_test(columns, column) {
            columns.push(column);
            observer.placed(row, column);
            fill(n, columns, observer)?;
            columns.pop();
            observer.removed(row, column);
        }
    }
    Flow::Continue(())
}

fn passes_rook_test(columns: &[usize], column: usize) -> bool {
    !columns.contains(&column)
}

fn passes_diagonal_test(columns: &[usize], column: usize) -> bool {
    let row = columns.len();
    columns
        .iter()
        .enumerate()
        .all(|(other_row, other_column)| row - other_row != other_column.abs_diff(column))
}
