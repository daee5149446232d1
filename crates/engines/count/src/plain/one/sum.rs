//! The section "Weights" of numbering 1, and the sum itself.

use queens_board::{CancelToken, Cancelled};

use super::colour::EvenRows;
use crate::plain::lists::{Entry, Lists};
use crate::plain::sets::{EVEN, ODD, every_line};

/// The sum of weight · T over the terms of these lists.
pub fn value(n: usize, lists: Lists, cancel: &CancelToken) -> Result<u128, Cancelled> {
    slices(n, lists).map(|slice| slice.value(cancel)).sum()
}

/// Their value if every term were 1.
pub fn weight(n: usize, lists: Lists) -> u128 {
    slices(n, lists).map(|slice| slice.weight()).sum()
}

/// The terms that have one given set of even rows.
struct Slice<'a> {
    n: usize,
    even_rows: Entry,
    odd_rows: &'a [Entry],
    even_columns: &'a [Entry],
    odd_columns: &'a [Entry],
}

fn slices(n: usize, lists: Lists<'_>) -> impl Iterator<Item = Slice<'_>> {
    let [even_rows, odd_rows, even_columns, odd_columns] = lists;
    even_rows.iter().map(move |&even_rows| Slice { n, even_rows, odd_rows, even_columns, odd_columns })
}

impl Slice<'_> {
    fn value(&self, cancel: &CancelToken) -> Result<u128, Cancelled> {
        let (even, odd, e) = (EVEN & every_line(self.n), ODD & every_line(self.n), self.even_rows.set);
        let dark_is_heavier = 2 * e.count_ones() as usize > self.n / 2;
        let mut sum = 0;
        for x in self.even_columns.iter().filter(|x| self.column_weight(x) > 0) {
            let dark = EvenRows::new(e, x.set, cancel)?;
            for y in self.odd_columns.iter().filter(|y| self.column_weight(y) > 0) {
                // Light queens take the lines that dark ones leave, and stand in even rows on odd columns.
                let light = EvenRows::new(even ^ e, odd ^ y.set, cancel)?;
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
        self.even_rows.copies * if self.n.is_multiple_of(2) { odd_rows.p(self.even_rows.rank) } else { 1 }
    }

    fn column_weight(&self, columns: &Entry) -> u32 {
        columns.copies * columns.p(self.even_rows.rank)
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
