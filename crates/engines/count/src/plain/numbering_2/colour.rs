//! Counts the ways to place one colour's queens, for every set of even columns at once.
//!
//! Backtracking first fills the given odd columns. It goes on with every even column allowed, and tallies
//! each placement under the even columns that it used. Columns are [`packed`] throughout.

use queens_board::{CancelToken, Cancelled};

use crate::plain::board::Board;
use crate::plain::sets::{EVEN, ODD, Set, every_line, lines, lines_from_the_middle, packed, table_length};

/// A search with fewer rows left than this ends soon enough without looking for a cancellation.
const DEEP: usize = 5;

/// All the lines of one colour's queens, but for their even columns.
pub struct Colour<'a> {
    pub board: &'a Board,
    pub odd_columns: Set,
    pub rows_on_odd_columns: Set,
    pub rows_on_even_columns: Set,
}

/// The number of placements for each set of even columns. They are counted one by one, so they fit.
pub struct Counts(Vec<u64>);

impl Counts {
    pub fn on(&self, even_columns: Set) -> u64 {
        self.0[packed(even_columns)]
    }

    pub fn are_all_zero(&self) -> bool {
        self.0.iter().all(|&count| count == 0)
    }
}

impl Colour<'_> {
    pub fn queens(&self) -> u32 {
        (self.rows_on_odd_columns | self.rows_on_even_columns).count_ones()
    }

    pub fn count(&self, cancel: &CancelToken) -> Result<Counts, Cancelled> {
        // Rows nearest the middle come first, since they fail soonest.
        let rows = |set, column| -> Vec<_> {
            lines_from_the_middle(self.board.n, set)
                .into_iter()
                .map(|row| Row::new(self.board, row, column))
                .collect()
        };
        let (first_rows, last_rows) = (rows(self.rows_on_odd_columns, 1), rows(self.rows_on_even_columns, 0));
        let (odd, even) = (packed(self.odd_columns) as u32, packed(EVEN & every_line(self.board.n)) as u32);
        let mut counts = vec![0; table_length(self.board.n)];
        place(&first_rows, odd, Taken::default(), cancel, &mut |_, taken| {
            place(&last_rows, even, taken, cancel, &mut |unused, _| {
                counts[(even ^ unused) as usize] += 1;
                Ok(())
            })
        })?;
        Ok(Counts(counts))
    }
}

/// The diagonals that queens hold. A colour has only every second diagonal, so these are bit
/// (row + column) / 2 of `sums`, and bit (31 + column − row) / 2 of `differences`.
#[derive(Clone, Copy, Default)]
struct Taken {
    sums: u32,
    differences: u32,
}

/// A row, as the bits of [`Taken`] for its first cell of the colour. Each later cell's are one higher.
#[derive(Clone, Copy)]
struct Row {
    sum: usize,
    difference: usize,
    open: u32,
}

impl Row {
    fn new(board: &Board, row: usize, first_column: usize) -> Self {
        let open = packed(board.open[row] & [EVEN, ODD][first_column]) as u32;
        Self { sum: (row + first_column) / 2, difference: (31 + first_column - row) / 2, open }
    }
}

impl Taken {
    fn with(self, row: Row, column: usize) -> Self {
        let Self { sums, differences } = self;
        Self { sums: sums | 1 << column << row.sum, differences: differences | 1 << column << row.difference }
    }

    /// Those of `columns` where a queen in `row` is not attacked.
    fn safe(self, row: Row, columns: u32) -> impl Iterator<Item = usize> {
        lines(columns & row.open & !(self.sums >> row.sum) & !(self.differences >> row.difference))
    }
}

/// Puts a queen in each of `rows` in every way, and gives `found` the unused columns and the diagonals.
fn place(
    rows: &[Row],
    columns: u32,
    taken: Taken,
    cancel: &CancelToken,
    found: &mut impl FnMut(u32, Taken) -> Result<(), Cancelled>,
) -> Result<(), Cancelled> {
    let Some((&row, later_rows)) = rows.split_first() else { return found(columns, taken) };
    if rows.len() >= DEEP {
        cancel.check()?;
    }
    for column in taken.safe(row, columns) {
        let (columns, taken) = (columns ^ 1 << column, taken.with(row, column));
        // Most calls would find no row, or no safe cell, and looking first is cheaper than calling.
        match later_rows.first() {
            None => found(columns, taken)?,
            Some(&next) if taken.safe(next, columns).next().is_none() => {}
            Some(_) => place(later_rows, columns, taken, cancel, found)?,
        }
    }
    Ok(())
}
