//! Reading requests.

use queens_library::{Error, Puzzle, Square};
use serde::{Deserialize, Serialize};

/// The largest board that can be played on.
pub const MAX_POSITION: usize = 1000;

/// A board with some queens and blocked squares, each a row and a column from 0.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub n: usize,
    #[serde(default)]
    pub queens: Vec<[usize; 2]>,
    #[serde(default)]
    pub blocked: Vec<[usize; 2]>,
}

impl Position {
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.puzzle_up_to(MAX_POSITION)
    }

    pub fn puzzle_up_to(&self, limit: usize) -> Result<Puzzle, Error> {
        let squares = |pairs: &[[usize; 2]]| {
            pairs.iter().map(|&[row, column]| Square::new(row, column)).collect::<Vec<_>>()
        };
        Ok(Puzzle::new(at_most("the board's size", self.n, limit)?)?
            .place(squares(&self.queens))?
            .block(squares(&self.blocked))?)
    }
}

pub fn at_most(what: &str, value: usize, limit: usize) -> Result<usize, Error> {
    if value <= limit {
        Ok(value)
    } else {
        Err(Error::Invalid(format!("{what} may be at most {limit} here, not {value}")))
    }
}

/// Squares as the API writes them.
pub fn pairs(squares: impl IntoIterator<Item = Square>) -> Vec<[usize; 2]> {
    squares.into_iter().map(|square| [square.row, square.column]).collect()
}
