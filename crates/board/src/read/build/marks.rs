//! What a grid's unusual marks mean, where the grid itself shows that.

use std::collections::BTreeMap;

use crate::read::cell::{BLANK, EMPTY, QUEEN, is_number, unknown_mark};
use crate::read::options::Purpose;

/// The mark of the queens, if it is an unknown one. Every other unknown mark is then an empty square. The error has
/// the row of a mark that may be anything.
pub fn queen_mark(rows: &[&[u32]], purpose: Purpose) -> Result<Option<u32>, (usize, String)> {
    let all = || rows.iter().flat_map(|row| row.iter().copied());
    let mut counts = BTreeMap::new();
    all().filter(|&cell| unknown_mark(cell).is_some()).for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
    let Some((&rarest, &count)) = counts.iter().min_by_key(|&(_, count)| count) else { return Ok(None) };
    let is_queen = |cell| cell == QUEEN || cell == 1;
    let has_queens = all().any(is_queen);
    let once_a_row = rows.iter().all(|row| row.iter().filter(|&&cell| cell == rarest).count() == 1);
    // In a puzzle, the rarest mark may as well be the blocked squares.
    let may_be_queens = purpose.is_verdict() || purpose == Purpose::Any && once_a_row;
    let queen = (!has_queens).then_some(rarest);
    if (has_queens || may_be_queens && 2 * count < rows.len().pow(2))
        && is_plain_ground(rows, |cell| is_queen(cell) || Some(cell) == queen)
    {
        return Ok(queen);
    }
    let (row, mark) =
        (rows.iter().position(|row| row.contains(&rarest)), unknown_mark(rarest).unwrap_or_default());
    let cause = format!(
        "it is ambiguous whether {mark:?} is a queen or a blocked square: give --queen-mark {mark:?} or --block-mark {mark:?}"
    );
    Err((row.unwrap_or(0), cause))
}

/// Whether all the squares without a queen look alike, or like those of a chessboard.
fn is_plain_ground(rows: &[&[u32]], is_queen: impl Fn(u32) -> bool) -> bool {
    let is_padded =
        rows.iter().all(|row| [0, rows.len()].contains(&row.iter().filter(|&&cell| cell != BLANK).count()));
    let mut ground = [None; 2];
    rows.iter().enumerate().all(|(row, cells)| {
        let cells = cells.iter().filter(|&&cell| !(is_padded && cell == BLANK));
        cells.enumerate().filter(|&(_, &cell)| !is_queen(cell)).all(|(column, &cell)| {
            let cell = if is_number(cell) { EMPTY } else { cell };
            *ground[(row + column) % 2].get_or_insert(cell) == cell
        })
    })
}
