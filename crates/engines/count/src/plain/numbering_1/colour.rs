//! Counts the ways to put one colour's queens on given rows and columns.
//!
//! The placements on the even rows are listed, one bit each. The odd rows are then filled by backtracking,
//! and each queen there strikes out the listed placements that it attacks.

use queens_board::{CancelToken, Cancelled};

use crate::plain::board::Board;
use crate::plain::sets::{Set, lines};

/// A search with fewer rows left than this ends soon enough without looking for a cancellation.
const DEEP: usize = 7;

/// Every placement on some even rows and some columns of one parity. At most there are the 14,772,512
/// solutions for 16 queens, which take 120 MB.
pub(super) struct EvenRows<'a> {
    board: &'a Board,
    /// For each diagonal, a bit for each placement: whether it has a queen there. A colour has only every
    /// second diagonal, so diagonal d is at d / 2.
    on_sum: [Vec<u64>; 32],
    on_difference: [Vec<u64>; 32],
    all: Vec<Word>,
}

/// A word of a set of placements, 64 to the word. A set leaves out its empty words.
#[derive(Clone, Copy, Default)]
struct Word {
    index: usize,
    bits: u64,
}

/// The diagonals that queens hold: bit row + column of `sums`, and bit 31 + column − row of `differences`.
#[derive(Clone, Copy, Default)]
struct Taken {
    sums: u64,
    differences: u64,
}

impl Taken {
    fn with(self, board: &Board, row: usize, column: usize) -> Self {
        let Self { sums, differences } = self;
        Self {
            sums: sums | 1 << (row + column),
            differences: differences | u64::from(board.has_queens) << (31 + column - row),
        }
    }

    /// Those of `columns` where a queen in `row` is not attacked.
    fn safe(self, row: usize, columns: Set) -> impl Iterator<Item = usize> {
        lines(columns & !(self.sums >> row) as Set & !(self.differences >> (31 - row)) as Set)
    }
}

impl<'a> EvenRows<'a> {
    pub fn new(board: &'a Board, rows: Set, columns: Set, cancel: &CancelToken) -> Result<Self, Cancelled> {
        let (on_sum, on_difference) = Default::default();
        let mut listed = Self { board, on_sum, on_difference, all: Vec::new() };
        listed.list(&lines(rows).collect::<Vec<_>>(), columns, Taken::default(), cancel)?;
        Ok(listed)
    }

    fn list(
        &mut self,
        rows: &[usize],
        columns: Set,
        taken: Taken,
        cancel: &CancelToken,
    ) -> Result<(), Cancelled> {
        let Some((&row, later_rows)) = rows.split_first() else {
            self.push(taken);
            return Ok(());
        };
        if rows.len() >= DEEP {
            cancel.check()?;
        }
        for column in taken.safe(row, columns & self.board.open[row]) {
            self.list(later_rows, columns ^ 1 << column, taken.with(self.board, row, column), cancel)?;
        }
        Ok(())
    }

    fn push(&mut self, taken: Taken) {
        if self.all.last().is_none_or(|word| word.bits == u64::MAX) {
            self.all.push(Word { index: self.all.len(), bits: 0 });
            self.on_sum.iter_mut().chain(&mut self.on_difference).for_each(|words| words.push(0));
        }
        let word = self.all.last_mut().expect("there is a word with room");
        let bit = word.bits.trailing_ones();
        word.bits |= 1 << bit;
        lines(taken.sums).for_each(|sum| self.on_sum[sum / 2][word.index] |= 1 << bit);
        lines(taken.differences)
            .for_each(|difference| self.on_difference[difference / 2][word.index] |= 1 << bit);
    }

    /// In how many ways a listed placement goes with one on these odd rows and columns. Neither side has
    /// 2^24 placements, so the count fits.
    pub fn with_odd_rows(&self, rows: Set, columns: Set, cancel: &CancelToken) -> Result<u64, Cancelled> {
        let rows: Vec<_> = lines(rows).collect();
        let mut room = vec![Word::default(); rows.len() * self.all.len()];
        self.search(&rows, columns, Taken::default(), &self.all, &mut room, cancel)
    }

    /// `alive` holds the listed placements that no queen so far attacks; `room` is for the deeper levels'.
    fn search(
        &self,
        rows: &[usize],
        columns: Set,
        taken: Taken,
        alive: &[Word],
        room: &mut [Word],
        cancel: &CancelToken,
    ) -> Result<u64, Cancelled> {
        let Some((&row, later_rows)) = rows.split_first() else {
            return Ok(alive.iter().map(|word| u64::from(word.bits.count_ones())).sum());
        };
        if rows.len() >= DEEP {
            cancel.check()?;
        }
        let ((survivors, room), mut count) = (room.split_at_mut(alive.len()), 0);
        for column in taken.safe(row, columns & self.board.open[row]) {
            let on_sum = &self.on_sum[(row + column) / 2][..];
            let on_difference = &self.on_difference[(31 + column - row) / 2][..];
            let mut kept = 0;
            for &Word { index, bits } in alive {
                let bits = bits & !on_sum[index] & !on_difference[index];
                // The next word overwrites an empty one.
                survivors[kept] = Word { index, bits };
                kept += usize::from(bits != 0);
            }
            if kept > 0 {
                let (columns, taken) = (columns ^ 1 << column, taken.with(self.board, row, column));
                count += self.search(later_rows, columns, taken, &survivors[..kept], room, cancel)?;
            }
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::sets::{EVEN, ODD};

    #[test]
    fn dark_cells_of_the_largest_boards() {
        let cancel = CancelToken::new();
        for (rows, columns, expected) in [(0xf882177, 0xe1b0c5b, 5_688), (0xf50a10bf, 0xf8b1124f, 70_692)] {
            let board = Board::blank(32);
            let listed = EvenRows::new(&board, rows & EVEN, columns & EVEN, &cancel).unwrap();
            assert_eq!(listed.with_odd_rows(rows & ODD, columns & ODD, &cancel), Ok(expected));
        }
    }

    #[test]
    fn both_searches_can_be_cancelled_within_a_term() {
        let (cancel, even, odd) = (CancelToken::new(), EVEN & 0xffff, ODD & 0xffff);
        let board = Board::blank(32);
        let listed = EvenRows::new(&board, even, even, &cancel).unwrap();
        cancel.cancel();
        assert_eq!(listed.with_odd_rows(odd, odd, &cancel), Err(Cancelled));
        assert!(EvenRows::new(&board, even, even, &cancel).is_err());
    }
}
