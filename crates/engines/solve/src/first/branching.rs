//! Choosing the line whose squares are tried next.
//!
//! A square's weight guesses the size of the search below it, and the lightest line is taken. A queen leaves
//! little to search if scaling gives it a small share, if it spends much of the slack, or if many other
//! squares are counting on its diagonals. The constants were fitted to boards of 36 to 62 rows.

use super::board::{Board, Family, Numbers, Square, Survey};
use super::budget::Budgets;

const RIVALRY: f32 = 0.07;
/// The part of its weight that a square loses if it spends the whole slack of each budget.
const THRIFT: [f32; 2] = [0.97, 0.5];

/// The squares to try, with the most promising last. `widths` has the number of open squares of each open line,
/// and `sums` gets its weight.
#[inline(always)]
pub(super) fn choose(
    board: &Board,
    (survey, budgets): (&mut Survey, &Budgets),
    widths: &[f32],
    sums: &mut [f32],
) -> Vec<Square> {
    let weights = weights(board, (survey, budgets), widths, sums);
    survey.sum(Family::Rows, &weights, sums);
    survey.sum(Family::Columns, &weights, sums);
    survey.sum(Family::Rising, &weights, sums);
    survey.sum(Family::Falling, &weights, sums);
    let mut lightest = (f32::INFINITY, Family::Rows, survey.open(Family::Rows)[0]);
    for family in Family::ALL {
        for &line in survey.open(family) {
            sums[line] *= weights[line];
            if sums[line] < lightest.0 && budgets.need_queen(family, line) {
                lightest = (sums[line], family, line);
            }
        }
    }
    let weight = |square| board.layout.through(square).iter().map(|&line| weights[line]).product::<f32>();
    let mut squares: Vec<_> = board.squares(lightest.1, lightest.2).collect();
    squares.sort_by(|&a, &b| weight(a).total_cmp(&weight(b)));
    squares
}

/// A square weighs the product of its lines' numbers.
#[inline(always)]
fn weights(
    board: &Board,
    (survey, budgets): (&mut Survey, &Budgets),
    widths: &[f32],
    claims: &mut [f32],
) -> Numbers {
    // Rows and columns claim their squares in equal parts.
    let mut weights = board.layout.zeros();
    for family in Family::ALL {
        let is_diagonal = Family::DIAGONALS.contains(&family);
        for &line in survey.open(family) {
            weights[line] = if is_diagonal { 1.0 } else { 1.0 / widths[line].sqrt() };
        }
    }
    survey.sum(Family::Rising, &weights, claims);
    survey.sum(Family::Falling, &weights, claims);

    for (weight, scale) in weights.iter_mut().zip(&board.scales) {
        *weight = scale.sqrt().sqrt();
    }
    for family in Family::DIAGONALS {
        for &line in survey.open(family) {
            let rivals = claims[line] * (1.0 - 1.0 / widths[line]);
            let crowding = 1.0 + RIVALRY * rivals;
            let spent = budgets.both().map(|budget| budget.if_used[line] as f32 / (budget.slack + 1) as f32);
            let left = (1.0 - THRIFT[0] * spent[0]) * (1.0 - THRIFT[1] * spent[1]);
            weights[line] *= left / ((crowding * crowding) * (crowding * crowding));
        }
    }
    weights
}
