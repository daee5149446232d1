//! Choosing the line whose squares are tried next.

use super::MAX_SIZE;
use super::board::{Board, Line, Widths};
use crate::bits::ones;

/// How much a rival's claim on a diagonal counts. Measured; anything from 0.1 to 0.6 does nearly as well.
const RIVALRY: f32 = 0.2;

/// A line with two open squares, else one with three, else the most crowded. `None` if the board is full.
#[inline(always)]
pub(super) fn choose(board: &Board, widths: &Widths) -> Option<Line> {
    let with_at_most = |squares: usize| {
        let column = ones(board.columns & !widths.columns[squares]).next().map(Line::Column);
        column.or_else(|| ones(board.rows & !widths.rows[squares]).next().map(Line::Row))
    };
    with_at_most(2).or_else(|| with_at_most(3)).or_else(|| most_crowded(board))
}

/// The line that promises the smallest search. A queen on diagonals that many other lines are counting on leaves
/// little to search, so such a square weighs less.
#[inline(never)]
fn most_crowded(board: &Board) -> Option<Line> {
    let (mut row_share, mut column_share) = ([0.0; MAX_SIZE], [0.0; MAX_SIZE]);
    ones(board.rows).for_each(|row| row_share[row] = 1.0 / board.open_columns(row).count_ones() as f32);
    ones(board.columns)
        .for_each(|column| column_share[column] = 1.0 / board.open_rows(column).count_ones() as f32);
    let squares = || ones(board.rows).flat_map(|row| board.squares(Line::Row(row)));

    let (mut rising, mut falling) = ([0.0; 2 * MAX_SIZE], [0.0; 2 * MAX_SIZE]);
    squares().for_each(|(row, column)| {
        let share = row_share[row] + column_share[column];
        rising[row + column] += share;
        falling[MAX_SIZE + row - column] += share;
    });

    let (mut row_weight, mut column_weight) = ([0.0f32; MAX_SIZE], [0.0f32; MAX_SIZE]);
    squares().for_each(|(row, column)| {
        let own = 2.0 * (row_share[row] + column_share[column]);
        let room = 1.0 / (1.0 + RIVALRY * (rising[row + column] + falling[MAX_SIZE + row - column] - own));
        let weight = (room * room) * (room * room);
        row_weight[row] += weight;
        column_weight[column] += weight;
    });

    let rows = ones(board.rows).map(|row| (row_weight[row], Line::Row(row)));
    let columns = ones(board.columns).map(|column| (column_weight[column], Line::Column(column)));
    rows.chain(columns).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line)
}
