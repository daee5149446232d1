//! The squares that are still open, a word for each row.

use queens_board::Rules;

use super::MAX_SIZE;
use crate::bits::ones;

#[derive(Clone)]
pub(super) struct Board {
    n: usize,
    rules: Rules,
    /// Bit c is column c. Only the words of open rows mean anything.
    open: [u64; MAX_SIZE],
    open_rows: u64,
    /// For each of [`Slant::ALL`], the lines that have no queen.
    open_lines: [u64; 3],
}

/// A line that needs a queen.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// How many of its squares are open.
    pub choices: u32,
    /// `None` for a row.
    slant: Option<Slant>,
    number: usize,
}

/// The direction of a line that crosses every row. A line is numbered by its column in the top row.
#[derive(Clone, Copy)]
enum Slant {
    Column,
    Rising,
    Falling,
}

impl Slant {
    /// Only on a torus does every diagonal need a queen.
    const ALL: [Self; 3] = [Self::Column, Self::Rising, Self::Falling];

    /// What to add to a column of this row, mod n, to get the number of its line.
    fn shift(self, row: usize, n: usize) -> usize {
        match self {
            Self::Column => 0,
            Self::Rising => row,
            Self::Falling => n - row,
        }
    }
}

impl Board {
    pub fn new(n: usize, rules: Rules) -> Self {
        let all = ((1u128 << n) - 1) as u64;
        Self { n, rules, open: [all; MAX_SIZE], open_rows: all, open_lines: [all; 3] }
    }

    pub fn is_torus(&self) -> bool {
        self.rules.torus
    }

    pub fn open_rows(&self) -> u64 {
        self.open_rows
    }

    pub fn open(&self, row: usize) -> u64 {
        self.open[row]
    }

    pub fn close(&mut self, row: usize, column: usize) {
        self.open[row] &= !(1 << column);
    }

    pub fn with_queen(&self, row: usize, column: usize) -> Self {
        let (mut next, queen) = (self.clone(), 1 << column);
        next.open_rows &= !(1 << row);
        for &slant in self.slants() {
            next.open_lines[slant as usize] &= !self.rotate(queen, slant.shift(row, self.n));
        }
        for other in ones(next.open_rows) {
            let distance = row.abs_diff(other);
            let diagonals = if self.rules.torus {
                self.rotate(queen, distance) | self.rotate(queen, self.n - distance)
            } else {
                queen << distance | queen >> distance
            };
            next.open[other] &= !(queen | diagonals);
        }
        if self.rules.piece.attacks_as_knight() {
            for other in (row.saturating_sub(2)..self.n.min(row + 3)).filter(|&other| other != row) {
                let sideways = 3 - row.abs_diff(other);
                next.open[other] &= !(queen << sideways | queen >> sideways);
            }
        }
        next
    }

    /// The line with the fewest open squares, or `None` if the board is full. Lines that cross the rows are
    /// counted up to three squares only.
    pub fn tightest_line(&self) -> Option<Line> {
        let row = |number: usize| Line { choices: self.open[number].count_ones(), slant: None, number };
        let mut best = ones(self.open_rows).map(row).min_by_key(|line| line.choices)?;
        for &slant in self.slants() {
            if best.choices == 0 {
                break;
            }
            // Bit l of word k: line l has more than k open squares.
            let mut more_than = [0; 4];
            for row in ones(self.open_rows) {
                let lines = self.rotate(self.open[row], slant.shift(row, self.n));
                let [a, b, c, d] = more_than;
                more_than = [a | lines, b | a & lines, c | b & lines, d | c & lines];
            }
            for (choices, wider) in (0..best.choices).zip(more_than) {
                if let Some(number) = ones(self.open_lines[slant as usize] & !wider).next() {
                    best = Line { choices, slant: Some(slant), number };
                    break;
                }
            }
        }
        Some(best)
    }

    /// The open squares of a line, as row and column.
    pub fn squares(&self, line: Line) -> impl Iterator<Item = (usize, usize)> {
        let square = move |index: usize| match line.slant {
            None => (line.number, index),
            Some(Slant::Column) => (index, line.number),
            Some(slant) => (index, (line.number + self.n - slant.shift(index, self.n)) % self.n),
        };
        let indices = match line.slant {
            _ if line.choices == 0 => 0,
            None => self.open[line.number],
            Some(_) => {
                ones(self.open_rows).fold(0, |rows, row| rows | (self.open[row] >> square(row).1 & 1) << row)
            }
        };
        ones(indices).map(square)
    }

    fn slants(&self) -> &'static [Slant] {
        &Slant::ALL[..if self.rules.torus { 3 } else { 1 }]
    }

    /// Moves a row's bits from 0 to n columns to the right, around the edge. No torus has a side of 64.
    fn rotate(&self, bits: u64, by: usize) -> u64 {
        if by == 0 { bits } else { (bits << by | bits >> (self.n - by)) & ((1 << self.n) - 1) }
    }
}
