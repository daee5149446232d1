//! Counts the ways to fill a board's last few rows exactly. Chance matters most there, and a search costs least.

use super::lines::Lines;
use crate::bits::ones;

/// The most rows that are searched: their squares in the free columns make one 64-bit board.
pub(super) const ROWS: usize = 8;

const FIRST_COLUMN: u64 = u64::MAX / 255;

pub(super) struct Endgame {
    /// The rows that are left.
    rows: Vec<usize>,
    /// For each column of the board, offset by n: its bit among the free columns, or 0.
    column_bits: Vec<u8>,
    /// The free columns, offset by n so that a diagonal's step never leaves `column_bits`.
    columns: [usize; ROWS],
}

impl Endgame {
    pub fn new(n: usize, rows: &[usize]) -> Self {
        Self { rows: rows.to_vec(), column_bits: vec![0; 3 * n], columns: [0; ROWS] }
    }

    pub fn completions(&mut self, lines: &Lines<'_>) -> u64 {
        let n = self.column_bits.len() / 3;
        for (index, column) in lines.free(0).enumerate() {
            (self.columns[index], self.column_bits[n + column]) = (n + column, 1 << index);
        }
        // Byte i is the i-th row that is left, and bit j of it the j-th free column.
        let mut free = 0;
        for (index, &row) in self.rows.iter().enumerate() {
            lines.for_each_free_square(row, |column| {
                free |= u64::from(self.column_bits[n + column]) << (8 * index)
            });
        }
        let count = self.search(free, 0);
        self.columns[..self.rows.len()].iter().for_each(|&column| self.column_bits[column] = 0);
        count
    }

    fn search(&self, free: u64, depth: usize) -> u64 {
        if depth == self.rows.len() {
            return 1;
        }
        let mut count = 0;
        for index in ones((free >> (8 * depth)) as u8) {
            let (mut free, column) = (free & !(FIRST_COLUMN << index), self.columns[index]);
            let mut every_row_has_room = true;
            for later in depth + 1..self.rows.len() {
                let distance = self.rows[later].abs_diff(self.rows[depth]);
                free &=
                    !(u64::from(self.column_bits[column - distance] | self.column_bits[column + distance])
                        << (8 * later));
                every_row_has_room &= (free >> (8 * later)) as u8 != 0;
            }
            if every_row_has_room {
                count += self.search(free, depth + 1);
            }
        }
        count
    }
}
