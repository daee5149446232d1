//! Deciding beforehand how many queens stand above the main diagonal.
//!
//! The first solution's top queens take the middle falling diagonals, so the others stand in two blocks, on either
//! side of those. The sum of their diagonals' numbers is fixed, and for a hard board it is right if, say, 15½ queens
//! stand above. Shares of queens can do that, so the proofs that rest on shares find nothing. But with 15 queens there,
//! or 16, they have little room or none.
//!
//! Deciding the number of queens of each colour too helps some boards fivefold, but costs others more.

use super::board::{Board, Family, Line, Square, Survey};
use super::budget::Budgets;

/// With more cases than this, none is much tighter than the board itself.
const MOST_CASES: usize = 2;

/// Some open diagonals, in order, and how many of them will have a queen.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub open: &'a [Line],
    pub queens: usize,
}

/// A family of diagonals as two sides, or `None` if they cannot hold their queens. Unless they are the falling ones and
/// the number above is decided, the second is empty.
#[inline(always)]
pub(super) fn sides(survey: &Survey, family: Family) -> Option<[Side<'_>; 2]> {
    let (open, main) = (survey.open(family), survey.layout.through((0, 0))[3]);
    let (lower, above) = match survey.above.filter(|_| family == Family::Falling) {
        Some(above) => (open.partition_point(|&line| line <= main), above.try_into().ok()?),
        None => (open.len(), 0),
    };
    let sides = [
        Side { open: &open[..lower], queens: survey.open(Family::Rows).len().checked_sub(above)? },
        Side { open: &open[lower..], queens: above },
    ];
    sides.iter().all(|side| side.queens <= side.open.len()).then_some(sides)
}

/// Those of a board whose budgets have been drawn up.
#[inline(always)]
pub(super) fn sound_sides(survey: &Survey, family: Family) -> [Side<'_>; 2] {
    sides(survey, family).expect("the budgets would have refuted the board")
}

/// Boards that share out the completions with a queen on this square. The one with the most slack is last.
pub(super) fn cases(board: Board, square @ (row, column): Square) -> Vec<Board> {
    let (mut survey, mut budgets) = (Survey::default(), Budgets::default());
    survey.look_at(&board.with_queen(square));
    let queens = survey.open(Family::Rows).len() as isize;
    let slack = |above| {
        survey.above = Some(above);
        budgets.draw_up(&survey).then_some((budgets.quadratic.slack, above + isize::from(column > row)))
    };
    let mut cases: Vec<_> = (0..=queens).filter_map(slack).take(MOST_CASES + 1).collect();
    if cases.len() > MOST_CASES {
        return vec![board];
    }
    cases.sort_unstable();
    cases.into_iter().map(|(_, above)| Board { above: Some(above), ..board.clone() }).collect()
}
