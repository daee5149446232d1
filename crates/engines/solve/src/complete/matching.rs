//! Pairing the empty rows with the empty columns on open squares.
//!
//! That is the whole problem for rooks. For other pieces it finds k rows that share fewer than k columns,
//! which would take backtracking and SAT solvers exponential time.

use queens_board::{CancelToken, Cancelled, Square};

use super::open::{NONE, OpenBoard, square};

/// Grows `start`, a partial pairing, to a whole one if there is any.
pub fn pair_up(
    board: &OpenBoard,
    start: &[Square],
    cancel: &CancelToken,
) -> Result<Option<Vec<Square>>, Cancelled> {
    let n = board.geometry.n;
    let (mut column_of, mut row_of) = (vec![NONE; n], vec![NONE; n]);
    for pair in start {
        column_of[pair.row] = pair.column as u32;
        row_of[pair.column] = pair.row as u32;
    }
    let (rows, columns) = (board.empty_rows(), board.empty_columns());
    let mut reached_from = vec![NONE; n];
    for &root in &rows {
        if column_of[root as usize] != NONE {
            continue;
        }
        // A breadth-first search for an unpaired column. Each row looks only at the columns not reached yet,
        // so the search is linear in the columns and the closed squares that it meets.
        let mut unreached = columns.clone();
        let mut queue = std::collections::VecDeque::from([root]);
        let mut end = NONE;
        while end == NONE {
            cancel.check()?;
            let Some(row) = queue.pop_front() else { return Ok(None) };
            unreached.retain(|&column| {
                let open = board.is_open(square(row, column));
                if open {
                    reached_from[column as usize] = row;
                    match row_of[column as usize] {
                        NONE => end = column,
                        next => queue.push_back(next),
                    }
                }
                !open
            });
        }
        while end != NONE {
            let row = reached_from[end as usize];
            row_of[end as usize] = row;
            end = std::mem::replace(&mut column_of[row as usize], end);
        }
    }
    Ok(Some(rows.iter().map(|&row| square(row, column_of[row as usize])).collect()))
}
