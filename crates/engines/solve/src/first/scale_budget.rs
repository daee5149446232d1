//! The proof of [scaling](super::scaling) as a budget, for the endgame.
//!
//! In logarithms, a queen costs as much as her square is lighter than the heaviest of her row, and an empty diagonal as
//! much as its scale is below its ceiling. Every solution spends exactly the board's room. Where that is a few bits, few
//! squares can be afforded, and the endgame refutes in microseconds what scaling would take milliseconds over.
//!
//! The sums are exact, so it does not matter that the logarithms are rough.

use super::board::{Board, Family, Survey};
use super::budget::{Budget, Budgets};
use super::sides::{Side, sound_sides};

/// Logarithms are in units of 2^-12 bits.
const FRACTION: u32 = 12;

/// The cost of a closed line, and of emptying one that needs a queen. It is above any slack, and three do not overflow.
const CLOSED: i32 = 1 << 28;

/// For a board whose open rows all have an open square. Any scales will do.
#[inline(always)]
pub(super) fn draw_up(budget: &mut Budget, board: &Board, (survey, budgets): (&Survey, &Budgets)) {
    budget.start(survey, 0);
    let (Budget { slack, if_used, if_empty }, n) = (budget, board.layout.n);
    for (cost, &scale) in if_used.iter_mut().zip(&board.scales) {
        *cost = if scale > 0.0 { -log(scale) } else { CLOSED };
    }
    let ([rising, _], [lower, upper]) =
        (sound_sides(survey, Family::Rising), sound_sides(survey, Family::Falling));
    let runs = [
        (Family::Rising, rising, 1.0),
        (Family::Falling, lower, board.ceilings[0]),
        (Family::Falling, upper, board.ceilings[1]),
    ];
    for (family, Side { open, queens }, ceiling) in runs {
        *slack += (open.len() - queens) as i32 * log(ceiling);
        for &line in open {
            if budgets.need_queen(family, line) {
                if_empty[line] = CLOSED;
            } else {
                if_used[line] = if_used[line].max(-log(ceiling));
                if_empty[line] = if_used[line] + log(ceiling);
            }
            *slack += if_used[line];
        }
    }
    *slack += survey.open(Family::Columns).iter().map(|&column| if_used[column]).sum::<i32>();
    for &row in survey.open(Family::Rows) {
        let [_, columns, rising, falling] =
            board.layout.through((row, 0)).map(|first| &if_used[first..][..n]);
        let cheapest =
            (0..n).map(|column| columns[column] + rising[column] + falling[column]).fold(CLOSED, i32::min);
        if_used[row] = -cheapest;
        *slack -= cheapest;
    }
}

/// To base 2, within 0.01 bits, and alike on every machine.
#[inline(always)]
fn log(number: f32) -> i32 {
    let straight = (number.to_bits() >> (23 - FRACTION)) as i32 - (127 << FRACTION);
    let fraction = straight & ((1 << FRACTION) - 1);
    straight + ((fraction * ((1 << FRACTION) - fraction) * 355) >> (FRACTION + 10))
}
