//! A board as the sets of its lines that have no queen.

use super::MAX_SIZE;
use crate::bits::ones;

const LAST: usize = MAX_SIZE - 1;

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub rows: u64,
    pub columns: u64,
    /// Bit row + column.
    rising: u128,
    /// Bit `LAST` + column - row.
    falling: u128,
    /// The same diagonals in reverse, for reading a column.
    falling_reversed: u128,
}

/// A line that needs a queen.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Row(usize),
    Column(usize),
}

/// Bit l of word k: row or column l has more than k open squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Widths {
    pub rows: [u64; 4],
    pub columns: [u64; 4],
}

impl Board {
    pub fn new(n: usize) -> Self {
        let all = ((1u128 << n) - 1) as u64;
        Self { rows: all, columns: all, rising: !0, falling: !0, falling_reversed: !0 }
    }

    /// The columns where this row is not attacked.
    #[inline(always)]
    pub fn open_columns(&self, row: usize) -> u64 {
        self.columns & (self.rising >> (row & LAST)) as u64 & (self.falling >> (!row & LAST)) as u64
    }

    /// The rows where this column is not attacked.
    #[inline(always)]
    pub fn open_rows(&self, column: usize) -> u64 {
        self.rows
            & (self.rising >> (column & LAST)) as u64
            & (self.falling_reversed >> (!column & LAST)) as u64
    }

    /// The open squares of a line, as row and column.
    #[inline(always)]
    pub fn squares(&self, line: Line) -> impl Iterator<Item = (usize, usize)> + use<> {
        let across = match line {
            Line::Row(row) => self.open_columns(row),
            Line::Column(column) => self.open_rows(column),
        };
        ones(across).map(move |other| match line {
            Line::Row(row) => (row, other),
            Line::Column(column) => (other, column),
        })
    }

    #[inline(always)]
    pub fn with_queen(&self, (row, column): (usize, usize)) -> Self {
        Self {
            rows: self.rows ^ 1 << row,
            columns: self.columns ^ 1 << column,
            rising: self.rising ^ 1 << (row + column),
            falling: self.falling ^ 1 << (LAST + column - row),
            falling_reversed: self.falling_reversed ^ 1 << (LAST + row - column),
        }
    }

    /// Counts the open squares of all lines at once.
    #[inline(always)]
    pub fn widths(&self) -> Widths {
        let add = |[a, b, c, d]: [u64; 4], squares: u64| {
            [a | squares, b | a & squares, c | b & squares, d | c & squares]
        };
        ones(self.rows).zip(ones(self.columns)).fold(Widths::default(), |widths, (row, column)| Widths {
            rows: add(widths.rows, self.open_rows(column)),
            columns: add(widths.columns, self.open_columns(row)),
        })
    }
}
