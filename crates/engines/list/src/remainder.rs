//! What is left of a puzzle once its given queens stand.
//!
//! The rows and columns that are still open are numbered afresh from 0, so the cost of a search depends on
//! how many there are and not on the size of the board.

use queens_board::{Diagonal, Piece, Puzzle, Rules, check};

/// The most rows without a given queen that a search takes.
pub const MAX_OPEN_ROWS: usize = 1024;

/// Marks a row or a column that has no entry.
const NONE: u32 = u32::MAX;

/// A puzzle is past a limit. The text names it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TooLarge(pub(crate) String);

/// Whether it is certain without a search that there is no solution.
pub fn is_impossible(puzzle: &Puzzle) -> bool {
    let (n, rules) = (puzzle.size(), puzzle.rules());
    // On a torus, row + column runs through every residue. Adding them up shows that n is odd (Euler). If
    // row - column does too, adding up the squares shows that 3 does not divide n (Pólya).
    let wraps_badly = n.is_multiple_of(2) || rules.piece.attacks_falling() && n.is_multiple_of(3);
    rules.torus && n > 0 && wraps_badly || check::contradiction(puzzle).is_some()
}

pub(crate) struct Remainder {
    pub rules: Rules,
    /// The board's row for each open row.
    pub rows: Vec<u32>,
    /// The board's column for each open column.
    pub columns: Vec<u32>,
    /// For each row of the board, the given queen's column.
    pub given: Vec<u32>,
    /// For each column of the board, its number among the open ones.
    numbers: Vec<u32>,
}

impl Remainder {
    /// The puzzle must not be [impossible](is_impossible).
    pub fn new(puzzle: &Puzzle, limit: usize) -> Result<Self, TooLarge> {
        let (n, open) = (puzzle.size(), puzzle.size() - puzzle.queens().len());
        if open > limit {
            return Err(TooLarge(format!(
                "a board with {open} empty rows is too large for this: the limit is {limit}"
            )));
        }
        let (mut given, mut numbers) = (vec![NONE; n], vec![0; n]);
        for queen in puzzle.queens() {
            given[queen.row] = queen.column as u32;
            numbers[queen.column] = NONE;
        }
        let rows = (0..n as u32).filter(|&row| given[row as usize] == NONE).collect();
        let columns: Vec<u32> = (0..n as u32).filter(|&column| numbers[column as usize] != NONE).collect();
        for (number, &column) in columns.iter().enumerate() {
            numbers[column as usize] = number as u32;
        }
        Ok(Self { rules: puzzle.rules(), rows, columns, given, numbers })
    }

    /// How many rows are open, and so how many columns.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The number of a column of the board, if there is such a column and it is open.
    #[inline]
    pub fn open_column(&self, column: i64) -> Option<usize> {
        let number = *self.numbers.get(usize::try_from(column).ok()?)?;
        (number != NONE).then_some(number as usize)
    }

    /// The blocked squares that lie in an open row and an open column.
    pub fn blocked(&self, puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> {
        puzzle.blocked().iter().filter_map(|square| {
            Some((
                self.rows.binary_search(&(square.row as u32)).ok()?,
                self.open_column(square.column as i64)?,
            ))
        })
    }

    /// Calls `strike` with each open column that a piece in the board's `column` attacks, `down` rows below.
    #[inline]
    pub fn attacks(&self, column: u32, down: i64, mut strike: impl FnMut(usize)) {
        let (Rules { piece, torus, .. }, n) = (self.rules, self.given.len() as i64);
        let mut reach = |right: i64| {
            let target = i64::from(column) + right;
            if let Some(open) = self.open_column(if torus { target.rem_euclid(n) } else { target }) {
                strike(open);
            }
        };
        reach(0);
        if piece.attacks_rising() {
            reach(-down);
        }
        if piece.attacks_falling() {
            reach(down);
        }
        if piece.attacks_as_knight() && down.abs() <= 2 {
            reach(3 - down.abs());
            reach(down.abs() - 3);
        }
    }

    /// Calls `allow` with each open square on which a piece may stand beside the given ones.
    pub fn free_squares(&self, puzzle: &Puzzle, mut allow: impl FnMut(usize, usize)) {
        let (n, open, piece) = (self.given.len(), self.len(), self.rules.piece);
        let (mut rising, mut falling) = (vec![false; 2 * n], vec![false; 2 * n]);
        let close = |diagonals: &mut [bool], number: usize| {
            diagonals[number] = true;
            if self.rules.torus {
                diagonals[(number + n) % (2 * n)] = true;
            }
        };
        for queen in puzzle.queens() {
            if piece.attacks_rising() {
                close(&mut rising, queen.row + queen.column);
            }
            if piece.attacks_falling() {
                close(&mut falling, queen.row + n - 1 - queen.column);
            }
        }
        for &diagonal in puzzle.excluded() {
            match diagonal {
                Diagonal::Rising(number) => rising[number] = true,
                Diagonal::Falling(number) => falling[number] = true,
            }
        }
        let mut closed = vec![false; open * open];
        self.blocked(puzzle).for_each(|(row, column)| closed[row * open + column] = true);
        for (open_row, &row) in self.rows.iter().enumerate() {
            let (row, closed) = (row as usize, &mut closed[open_row * open..][..open]);
            if piece == Piece::Superqueen {
                for near in (row.saturating_sub(2)..n.min(row + 3)).filter(|&near| self.given[near] != NONE) {
                    self.attacks(self.given[near], row as i64 - near as i64, |column| closed[column] = true);
                }
            }
            for (open_column, &column) in self.columns.iter().enumerate() {
                let column = column as usize;
                if !(closed[open_column] || rising[row + column] || falling[row + n - 1 - column]) {
                    allow(open_row, open_column);
                }
            }
        }
    }
}
