//! A board as someone wrote it down.

use crate::reading::Reading;
use crate::{Diagonal, InvalidPuzzle, Puzzle, Rules, Solution, Square};

/// A row of `columns` that has no queen.
pub(crate) const NO_QUEEN: u32 = u32::MAX;

/// Any queens and forbidden squares on a board: a solution, an attempt at one, or a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Board {
    pub(crate) n: usize,
    /// The queens are either here, at four bytes each, or in `squares`, where a row may have several.
    pub(crate) columns: Vec<u32>,
    pub(crate) squares: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
    pub(crate) excluded: Vec<Diagonal>,
    /// Those that its text names.
    pub(crate) rules: Option<Rules>,
    pub(crate) line: usize,
    pub(crate) reading: Reading,
}

impl Board {
    /// A board of side `n` with these queens. One that is given twice counts once.
    ///
    /// # Errors
    /// If one is off the board, or `n` is above [`Puzzle::MAX_SIZE`].
    pub fn new(n: usize, queens: impl IntoIterator<Item = Square>) -> Result<Self, InvalidPuzzle> {
        Ok(Self { n, squares: Puzzle::new(n)?.place(queens)?.queens().to_vec(), ..Self::default() })
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.n
    }

    /// The queens, by row and then column.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        let rows = self.columns.iter().enumerate().filter(|&(_, &column)| column != NO_QUEEN);
        rows.map(|(row, &column)| Square::new(row, column as usize)).chain(self.squares.iter().copied())
    }

    /// The blocked squares, as they were written.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The excluded diagonals, as they were written.
    pub fn excluded(&self) -> &[Diagonal] {
        &self.excluded
    }

    /// The line of the text on which the board starts, from 1, if it was read from one.
    pub fn line(&self) -> Option<usize> {
        (self.line > 0).then_some(self.line)
    }

    /// The same board with only the first `count` of its excluded diagonals.
    ///
    /// # Errors
    /// If it has fewer.
    pub fn first_diagonals(mut self, count: usize) -> Result<Self, InvalidPuzzle> {
        let listed = self.excluded.len();
        if count > listed {
            return Err(InvalidPuzzle(format!(
                "{count} excluded diagonals were asked for, of only {listed}"
            )));
        }
        self.excluded.truncate(count);
        Ok(self)
    }

    /// The piece and the torus, if its text names them, as JSON can.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// The puzzle of completing this board: for queens, unless it has other [rules](Self::rules).
    pub fn puzzle(&self) -> Puzzle {
        Puzzle::new(self.n)
            .map(|puzzle| puzzle.with_rules(self.rules.unwrap_or_default()))
            .and_then(|puzzle| puzzle.place(self.queens()))
            .and_then(|puzzle| puzzle.block(self.blocked.iter().copied()))
            .and_then(|puzzle| puzzle.exclude(self.excluded.iter().copied()))
            .expect("all that a board holds is on it")
    }
}

impl Reading {
    /// How a board was read, if it was.
    pub fn of(board: &Board) -> Self {
        board.reading
    }
}

impl From<&Puzzle> for Board {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            n: puzzle.size(),
            squares: puzzle.queens().into(),
            blocked: puzzle.blocked().into(),
            excluded: puzzle.excluded().into(),
            rules: Some(puzzle.rules()),
            ..Self::default()
        }
    }
}

/// Fails if a column is off the board.
impl TryFrom<Solution> for Board {
    type Error = InvalidPuzzle;

    fn try_from(solution: Solution) -> Result<Self, InvalidPuzzle> {
        let n = Puzzle::new(solution.columns().len())?.size();
        let stray = solution.queens().find(|queen| queen.column >= n);
        match stray {
            Some(queen) => Self::new(n, [queen]),
            None => Ok(Self { n, columns: solution.into_columns(), ..Self::default() }),
        }
    }
}
