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

/// Declares a request that is a [`Position`] with more keys. `serde(flatten)` would do that too, but it first copies
/// the whole body into a tree, at thirty times its size.
macro_rules! position_with {
    (pub struct $name:ident { $($fields:tt)* }) => {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            n: usize,
            #[serde(default)]
            queens: Vec<[usize; 2]>,
            #[serde(default)]
            blocked: Vec<[usize; 2]>,
            $($fields)*
        }

        impl $name {
            fn take_position(&mut self) -> $crate::request::Position {
                let [queens, blocked] = [&mut self.queens, &mut self.blocked].map(std::mem::take);
                $crate::request::Position { n: self.n, queens, blocked }
            }
        }
    };
}
pub(crate) use position_with;

impl Position {
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.puzzle_up_to(MAX_POSITION)
    }

    pub fn puzzle_up_to(&self, limit: usize) -> Result<Puzzle, Error> {
        let square = |&[row, column]: &[usize; 2]| Square::new(row, column);
        Ok(Puzzle::new(at_most("the board's size", self.n, limit)?)?
            .place(self.queens.iter().map(square))?
            .block(self.blocked.iter().map(square))?)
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
