//! The section "Weights" of numberings 1 and 3, and the sum itself.

use queens_board::{CancelToken, Cancelled};

use super::colour::EvenRows;
use crate::plain::board::Board;
use crate::plain::lists::{Entry, Terms, Version};
use crate::plain::sets::{EVEN, ODD, every_line};

/// The sum of weight · T over the terms.
pub fn value(terms: Terms, cancel: &CancelToken) -> Result<u128, Cancelled> {
    slices(terms).map(|slice| slice.value(cancel)).sum()
}

/// Their value if every term were 1.
pub fn weight(terms: Terms) -> u128 {
    slices(terms).map(|slice| slice.weight()).sum()
}

/// The terms that have one given set of even rows.
struct Slice<'a> {
    board: &'a Board,
    version: Version,
    even_rows: Entry,
    odd_rows: &'a [Entry],
    even_columns: &'a [Entry],
    odd_columns: &'a [Entry],
}

fn slices(Terms { board, version, lists }: Terms<'_>) -> impl Iterator<Item = Slice<'_>> {
    let [even_rows, odd_rows, even_columns, odd_columns] = lists;
    even_rows.iter().map(move |&even_rows| Slice {
        board,
        version,
        even_rows,
        odd_rows,
        even_columns,
        odd_columns,
    })
}

impl Slice<'_> {
    fn value(&self, cancel: &CancelToken) -> Result<u128, Cancelled> {
        let (even, odd, e) =
            (EVEN & every_line(self.board.n), ODD & every_line(self.board.n), self.even_rows.set);
        let dark_is_heavier = 2 * e.count_ones() as usize > self.board.n / 2;
        let mut sum = 0;
        for x in self.even_columns.iter().filter(|x| self.column_weight(x) > 0) {
            let dark = EvenRows::new(self.board, e, x.set, cancel)?;
            for y in self.odd_columns.iter().filter(|y| self.column_weight(y) > 0) {
                // Light queens take the lines that dark ones leave, and stand in even rows on odd columns.
                let light = EvenRows::new(self.board, even ^ e, odd ^ y.set, cancel)?;
                for o in self.odd_rows.iter().filter(|o| self.row_weight(o) > 0) {
                    cancel.check()?;
                    let dark = || dark.with_odd_rows(o.set, y.set, cancel);
                    let light = || light.with_odd_rows(odd ^ o.set, even ^ x.set, cancel);
                    let term = if dark_is_heavier { product(dark, light)? } else { product(light, dark)? };
                    let weight = self.row_weight(o) * self.column_weight(x).min(self.column_weight(y));
                    sum += u128::from(weight) * term;
                }
            }
        }
        Ok(sum)
    }

    fn weight(&self) -> u128 {
        let rows: u32 = self.odd_rows.iter().map(|o| self.row_weight(o)).sum();
        let reaching = |list: &[Entry], w| list.iter().filter(|s| self.column_weight(s) >= w).count() as u128;
        // The lesser of two weights is the number of values from 1 up that both reach. None passes 4.
        let columns = (1..=4).map(|w| reaching(self.even_columns, w) * reaching(self.odd_columns, w));
        u128::from(rows) * columns.sum::<u128>()
    }

    fn row_weight(&self, odd_rows: &Entry) -> u32 {
        let has_a_say = self.version == Version::Three || self.board.n.is_multiple_of(2);
        self.even_rows.copies * if has_a_say { self.p(odd_rows) } else { 1 }
    }

    fn column_weight(&self, columns: &Entry) -> u32 {
        columns.copies * self.p(columns)
    }

    fn p(&self, entry: &Entry) -> u32 {
        if self.version == Version::Three && entry.rank == 0 { 1 } else { entry.p(self.even_rows.rank) }
    }
}

/// The heavier colour often cannot be placed at all, and then the other need not be counted.
fn product(
    first: impl FnOnce() -> Result<u64, Cancelled>,
    second: impl FnOnce() -> Result<u64, Cancelled>,
) -> Result<u128, Cancelled> {
    match first()? {
        0 => Ok(0),
        first => Ok(u128::from(first) * u128::from(second()?)),
    }
}
