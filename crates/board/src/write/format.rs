//! The ways to write a board.

use std::fmt;

use crate::Puzzle;

/// A way to write a board. The examples are the first solution for n = 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A drawing in text, with coordinates.
    Board,
    /// `2 4 1 3`: each row's column, from 1.
    #[default]
    List,
    /// `[1,3,0,2]`: each row's column, from 0.
    Array,
    /// `[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]`.
    Matrix,
    /// `b4 d3 a2 c1`, as in chess.
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1`, as in chess.
    Fen,
    /// A picture. It is the one format that cannot be read back.
    Svg,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Board, Self::List, Self::Array, Self::Matrix, Self::Algebraic, Self::Fen, Self::Svg];

    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::List => "list",
            Self::Array => "array",
            Self::Matrix => "matrix",
            Self::Algebraic => "algebraic",
            Self::Fen => "fen",
            Self::Svg => "svg",
        }
    }

    /// The side of the largest board that can be written, and read back.
    pub fn max_size(self) -> usize {
        match self {
            Self::Board | Self::Matrix | Self::Svg => 5_000,
            Self::Algebraic | Self::Fen => 10_000_000,
            Self::List | Self::Array => Puzzle::MAX_SIZE,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
