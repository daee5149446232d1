//! Superqueens: three staircases that step three columns a row, and a few pieces found by search.
//!
//! Whether a staircase attacks a square is a matter of arithmetic, so the search takes the same time on any
//! board. It shortens the staircases until some way to lay them leaves room for the other pieces. On a large
//! board only n mod 12 matters to that. On a small one they shrink to nothing and the search is exhaustive, so
//! a failure is a proof.

use super::Run;

const STEP: i64 = 3;

/// Pieces in consecutive rows, [`STEP`] columns apart.
#[derive(Clone, Copy)]
struct Stairs {
    row: i64,
    column: i64,
    length: i64,
}

pub(super) fn runs(n: u32) -> Option<Vec<Run>> {
    let n = i64::from(n);
    let mut laid = Vec::new();
    (0..=n / STEP).rev().find(|&length| lay_stairs(n, length, &mut laid))?;
    laid.sort_by_key(|stairs| stairs.row);
    let run = |stairs: &Stairs| Run {
        column: stairs.column as u32,
        step: STEP as u32,
        length: stairs.length as u32,
    };
    Some(laid.iter().map(run).collect())
}

/// Lays the staircases that are still missing, from the top down, and then the single pieces.
fn lay_stairs(n: i64, length: i64, laid: &mut Vec<Stairs>) -> bool {
    let missing = STEP - laid.len() as i64;
    if missing == 0 || length == 0 {
        let rows = gaps(n, laid);
        // The staircases fill all the columns in the middle.
        let margin = (n - STEP * (length - 1)).min(n);
        let columns: Vec<_> = (0..margin).chain((n - margin).max(margin)..n).collect();
        return fill(&rows, &columns, laid);
    }
    let top = laid.last().map_or(0, |above| above.row + length);
    (top..=n - missing * length).any(|row| {
        (0..n - STEP * (length - 1))
            .any(|column| try_with(Stairs { row, column, length }, laid, |laid| lay_stairs(n, length, laid)))
    })
}

/// The rows between the staircases.
fn gaps(n: i64, laid: &[Stairs]) -> Vec<i64> {
    let starts = [0].into_iter().chain(laid.iter().map(|stairs| stairs.row + stairs.length));
    let ends = laid.iter().map(|stairs| stairs.row).chain([n]);
    starts.zip(ends).flat_map(|(start, end)| start..end).collect()
}

fn fill(rows: &[i64], columns: &[i64], laid: &mut Vec<Stairs>) -> bool {
    let Some((&row, below)) = rows.split_first() else { return true };
    columns
        .iter()
        .any(|&column| try_with(Stairs { row, column, length: 1 }, laid, |laid| fill(below, columns, laid)))
}

/// Adds `new` if it is safe, and keeps it if `finish` then succeeds.
fn try_with(new: Stairs, laid: &mut Vec<Stairs>, finish: impl FnOnce(&mut Vec<Stairs>) -> bool) -> bool {
    // Two progressions of one step and length meet only if an end of one lies in the other. A knight's move
    // reaches two rows into a staircase from above, and `new` is a single piece or below all the others.
    let ends = [0, 1.min(new.length - 1), new.length - 1].map(|i| (new.row + i, new.column + STEP * i));
    if laid.iter().any(|stairs| ends.iter().any(|&(row, column)| stairs.attacks(row, column))) {
        return false;
    }
    laid.push(new);
    finish(laid) || {
        laid.pop();
        false
    }
}

impl Stairs {
    /// Whether one of these pieces attacks a square in another row.
    fn attacks(self, row: i64, column: i64) -> bool {
        let (down, right) = (row - self.row, column - self.column);
        let has = |index: i64| (0..self.length).contains(&index);
        let on_line = |offset: i64, step: i64| offset % step == 0 && has(offset / step);
        let by_knight =
            |(rows, columns): (i64, i64)| has(down + rows) && (STEP * (down + rows) - right).abs() == columns;
        on_line(right, STEP)
            || on_line(right + down, STEP + 1)
            || on_line(right - down, STEP - 1)
            || [(-2, 1), (-1, 2), (1, 2), (2, 1)].into_iter().any(by_knight)
    }
}
