//! The section "Weights" of numbering 2, and the sum itself.

use queens_board::{CancelToken, Cancelled};

use super::colour::Colour;
use crate::plain::board::Board;
use crate::plain::lists::{Entry, Terms};
use crate::plain::sets::{EVEN, ODD, complement};

/// The sum of weight · T over the terms of these lists.
pub fn value(Terms { board, lists, .. }: Terms, cancel: &CancelToken) -> Result<u128, Cancelled> {
    let [even_rows, odd_rows, even_columns, odd_columns] = lists;
    let mut sum = 0;
    for e in even_rows {
        for o in odd_rows {
            for y in odd_columns {
                cancel.check()?;
                let weight = o.copies * y.copies * e.p(y.rank).min(o.p(y.rank));
                if weight > 0 {
                    sum += u128::from(weight) * over_even_columns(board, [e, o, y], even_columns, cancel)?;
                }
            }
        }
    }
    Ok(sum)
}

/// The value if every term were 1. The odd columns are all of one pivot, so they have one rank.
pub fn weight(Terms { board, lists, .. }: Terms) -> u128 {
    let (n, [even_rows, odd_rows, even_columns, odd_columns]) = (board.n, lists);
    let Some(&Entry { rank, .. }) = odd_columns.first() else { return 0 };
    // The lesser of p(e) and p(o) is the number of values from 1 up that both reach.
    let reaching = |w| {
        total(even_rows, |e| u32::from(e.p(rank) >= w))
            * total(odd_rows, |o| o.copies * u32::from(o.p(rank) >= w))
    };
    let columns = total(even_columns, |x| even_column_weight(n, x, rank)) * total(odd_columns, |y| y.copies);
    (reaching(1) + reaching(2)) * columns
}

fn total(list: &[Entry], each: impl Fn(&Entry) -> u32) -> u128 {
    list.iter().map(each).sum::<u32>().into()
}

fn even_column_weight(n: usize, x: &Entry, rank: u32) -> u32 {
    if n.is_multiple_of(2) { x.p(rank) } else { 1 }
}

/// The sum of T over the even columns, each times its own factor of the weight.
fn over_even_columns(
    board: &Board,
    [e, o, y]: [&Entry; 3],
    even_columns: &[Entry],
    cancel: &CancelToken,
) -> Result<u128, Cancelled> {
    let n = board.n;
    let dark = Colour { board, odd_columns: y.set, rows_on_odd_columns: o.set, rows_on_even_columns: e.set };
    // Light queens take the lines that dark ones leave, and stand in even rows on odd columns.
    let light = Colour {
        board,
        odd_columns: complement(n, ODD, y.set),
        rows_on_odd_columns: complement(n, EVEN, e.set),
        rows_on_even_columns: complement(n, ODD, o.set),
    };
    // The heavier colour often cannot be placed at all, and then the other need not be counted.
    let dark_is_heavier = dark.queens() >= light.queens();
    let (heavier, other) = if dark_is_heavier { (dark, light) } else { (light, dark) };
    let heavier = heavier.count(cancel)?;
    if heavier.are_all_zero() {
        return Ok(0);
    }
    let other = other.count(cancel)?;
    let (dark, light) = if dark_is_heavier { (heavier, other) } else { (other, heavier) };
    let weighted = |x: &Entry| {
        let term = u128::from(dark.on(x.set)) * u128::from(light.on(complement(n, EVEN, x.set)));
        u128::from(even_column_weight(n, x, y.rank)) * term
    };
    Ok(even_columns.iter().map(weighted).sum())
}
