//! What is left of a board once the given queens stand on it, in memory linear in its side.

use queens_board::{Diagonal, Puzzle, Solution, Square};

use super::geometry::{Direction, Geometry};

/// In place of a row or a column.
pub const NONE: u32 = u32::MAX;

/// A square is open if it is neither forbidden nor attacked by a given queen.
#[derive(Clone)]
pub struct OpenBoard<'a> {
    pub geometry: Geometry,
    /// The column of each row's given queen.
    given: Vec<u32>,
    closed_columns: Vec<bool>,
    /// By the numbers of a flat board, since an excluded diagonal never wraps.
    closed_rising: Vec<bool>,
    closed_falling: Vec<bool>,
    blocked: &'a [Square],
    /// Where each row starts in `blocked`, and where the last one ends. Empty if nothing is blocked.
    row_starts: Vec<usize>,
}

/// Two queens that attack each other, or one on a forbidden square.
pub struct Clash(pub Vec<Square>);

impl<'a> OpenBoard<'a> {
    /// The puzzle's board, with `queens` in place of its own.
    pub fn new(puzzle: &'a Puzzle, queens: &[Square]) -> Result<Self, Clash> {
        let mut board = Self::without_queens(puzzle);
        for (index, &queen) in queens.iter().enumerate() {
            if !board.is_open(queen) {
                let attacker = queens[..index].iter().find(|&&other| board.geometry.attacks(other, queen));
                return Err(Clash(attacker.copied().into_iter().chain([queen]).collect()));
            }
            board.give(queen);
        }
        Ok(board)
    }

    pub fn without_queens(puzzle: &'a Puzzle) -> Self {
        let (n, blocked) = (puzzle.size(), puzzle.blocked());
        let mut board = Self {
            geometry: Geometry::of(puzzle),
            given: vec![NONE; n],
            closed_columns: vec![false; n],
            closed_rising: vec![false; 2 * n],
            closed_falling: vec![false; 2 * n],
            blocked,
            row_starts: Vec::new(),
        };
        for &diagonal in puzzle.excluded() {
            match diagonal {
                Diagonal::Rising(number) => board.closed_rising[number] = true,
                Diagonal::Falling(number) => board.closed_falling[number] = true,
            }
        }
        if !blocked.is_empty() {
            board.row_starts =
                (0..=n).map(|row| blocked.partition_point(|square| square.row < row)).collect();
        }
        board
    }

    /// Adds a given queen, on an open square.
    pub fn give(&mut self, queen: Square) {
        self.given[queen.row] = queen.column as u32;
        self.closed_columns[queen.column] = true;
        for &direction in self.geometry.directions() {
            let closed = match direction {
                Direction::Rising => &mut self.closed_rising,
                Direction::Falling => &mut self.closed_falling,
                Direction::Row | Direction::Column => continue,
            };
            let number = self.geometry.line(direction, queen);
            closed[number] = true;
            if self.geometry.rules.torus {
                closed[number + self.geometry.n] = true;
            }
        }
    }

    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        let Square { row, column } = square;
        !(self.closed_rising[row + column]
            | self.closed_falling[row + self.geometry.n - 1 - column]
            | self.closed_columns[column]
            | (self.given[row] != NONE))
            && !self.is_blocked(square)
            && !self.geometry.leaps(square).any(|from| self.is_given(from))
    }

    pub fn is_given(&self, square: Square) -> bool {
        self.given[square.row] == square.column as u32
    }

    fn is_blocked(&self, Square { row, column }: Square) -> bool {
        !self.blocked.is_empty()
            && self.blocked[self.row_starts[row]..self.row_starts[row + 1]]
                .binary_search_by_key(&column, |square| square.column)
                .is_ok()
    }

    /// The rows without a given queen, in order.
    pub fn empty_rows(&self) -> Vec<u32> {
        (0..).zip(&self.given).filter(|&(_, &column)| column == NONE).map(|(row, _)| row).collect()
    }

    /// The columns without a given queen, in order.
    pub fn empty_columns(&self) -> Vec<u32> {
        (0..).zip(&self.closed_columns).filter(|&(_, &closed)| !closed).map(|(column, _)| column).collect()
    }

    /// The given queens together with those that fill the empty rows.
    pub fn solution(&self, queens: &[Square]) -> Solution {
        let mut columns = self.given.clone();
        for queen in queens {
            columns[queen.row] = queen.column as u32;
        }
        columns.into()
    }
}

#[inline]
pub fn square(row: u32, column: u32) -> Square {
    Square::new(row as usize, column as usize)
}
